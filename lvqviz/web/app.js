import { AddressBar, addressOf, pageOf } from "./address.js";
import { bindApp } from "./binder.js";
import { all, capture, setAttribute, targetOf } from "./dom.js";
import { files } from "./files.js";
import { bindForms, restoreDrafts } from "./forms.js";
import { showError, showNotes } from "./notices.js";
import { Player } from "./player/player.js";
import { Service } from "./service.js";
import { bindSharing } from "./share.js";
import { browserValues, tabValues } from "./storage.js";
import { Visited } from "./visited.js";

/**
 * A reason to ask Python for a page: a new address, an action, an upload, or Undo or Redo. With none, the page on
 * screen is asked for again. The actions of one `gesture`, such as a slide, are undone together.
 * @typedef {{ address?: string, action?: Action, file?: File, direction?: "undo" | "redo", gesture?: object }} Change
 */

const CANCELLED = new DOMException("The user has gone to another address.", "AbortError");
const FORGOTTEN = "Your files and answers have been removed from this browser.";

/** Keeps the address bar and the screen equal. Python turns an address and an action into the next page. */
export class App {
  /** Changes are sent one at a time. @type {(Change & { request: AbortController, resolve(error: unknown): void })[]} */
  #queue = [];
  /** The gesture, if any, that last changed the experiment. @type {object | undefined} */
  #lastGesture;
  #visited;
  /** Tells the app's other tabs to forget, because each has drafts and addresses of its own. */
  #otherTabs;
  #wasPlaying = false;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.bar = new AddressBar(host);
    this.service = new Service(host, (isLost) => this.#showConnection(isLost));
    this.#visited = new Visited("");
    this.#otherTabs = new BroadcastChannel(host.base);
    this.#otherTabs.onmessage = () => this.#forgetInThisTab();
    this.player = new Player({
      frames: (wanted) => this.service.ask("frames", { ...wanted, ...withAnswers(this.address) }),
      glide: (wanted) => this.service.ask("glide", { ...wanted, address: this.address }),
      change: (change) => this.change(change),
      positionChanged: (isChanging) => this.#recordPosition(isChanging),
    });
    for (const bind of [bindApp, bindForms, bindSharing]) bind(this);
    addEventListener("popstate", () => this.followAddressBar());
    // The host's own links leave the page without asking, so the address must be current before a link acts.
    capture(["click"], (event) => targetOf(event, "a") && this.bar.flush());
    addEventListener("pagehide", () => this.#visited.save());
  }

  /** The address of what is on screen. */
  get address() {
    const { view, position } = this.player;
    return view ? addressOf(view, position) : "";
  }

  /** After the first page, an address with no query leads back to where the user left that page. */
  followAddressBar(isFirst = false) {
    if (!this.bar.takeNavigation()) return;
    const { current } = this.bar;
    const [page, query] = current.split("?");
    this.#visited.save();
    this.#visited = new Visited(page);
    for (const { request } of this.#queue) request.abort(CANCELLED);
    this.enqueue({ address: (!query && !isFirst && this.#visited.lists.address) || current });
    this.player.playhead.pause();
    this.player.root.querySelector("dialog")?.close();
  }

  /** Follows a link within the app, as Back and Forward would. @param {string} address */
  visit(address) {
    this.bar.flush();
    history.pushState(null, "", this.bar.url(address));
    dispatchEvent(new PopStateEvent("popstate"));
  }

  /** Waits until all that the user has done is on screen. Gives false if they have gone elsewhere meanwhile. */
  async waitForChanges() {
    const visited = this.#visited;
    await this.host.waitForChanges?.();
    if (this.player.busy) await this.refresh();
    return visited === this.#visited;
  }

  /** Asks for a piece of HTML, such as a dialog. @param {string} name @param {object} fields @returns {Promise<string>} */
  part(name, fields) {
    return this.service.ask("part", { address: this.address, name, fields, recent: this.#visited.recent });
  }

  /** Removes files, answers, drafts and earlier addresses. The server is told too, whenever it can be reached. */
  async forget() {
    this.service.ask("forget", { files: files.list() }).catch(showError);
    this.#otherTabs.postMessage("forget");
    await this.#forgetInThisTab();
  }

  refresh() {
    return this.enqueue({});
  }

  /** Queues a change to the page on screen. If that page is being left, the change is dropped. @param {Change} change */
  async change(change) {
    const isLeaving = this.player.view && this.#queue.some(({ address }) => address);
    return isLeaving ? CANCELLED : this.enqueue(change);
  }

  /** Resolves once the change is on screen, with its error if it had one. @param {Change} change @returns {Promise<unknown>} */
  enqueue(change) {
    const queue = this.#queue;
    // A later action of the same gesture replaces one that is still waiting, so that a slider builds no queue.
    if (queue.length > 1 && change.gesture && change.gesture === queue.at(-1)?.gesture) queue.pop()?.resolve(null);
    return new Promise((resolve) => {
      queue.push({ ...change, resolve, request: new AbortController() });
      this.player.busy = queue.some(replacesPage);
      if (queue.length === 1) this.#workThroughQueue();
    });
  }

  async #workThroughQueue() {
    const { player } = this;
    while (this.#queue.length) {
      const change = this.#queue[0];
      const error = await this.#load(change, change.request.signal).catch((error) => error);
      // A form shows its own refusal.
      if (error && change.action?.kind !== "submit") showError(error, !player.view);
      if (error && player.view) player.show(player.view);
      else if (player.view?.unfinished && this.#queue.length === 1) this.refresh();
      this.#queue.shift();
      player.busy = this.#queue.some(replacesPage);
      change.resolve(error);
      if (player.busy || !player.view) continue;
      this.#recordPosition(Boolean(change.gesture));
      this.#visited.save();
      this.host.shown?.(player.view);
    }
  }

  /** @param {Change} change @param {AbortSignal} signal */
  async #load({ action, file, direction, gesture, address }, signal) {
    const { player } = this;
    if (file) action = await this.#upload(file, signal);
    signal.throwIfAborted();
    const { bare, slide } = player.position;
    if (direction) address = this.#visited.lists[direction].at(-1)?.concat(bare ? `&bare=1&slide=${slide}` : "");
    /** @type {Record<string, unknown>} */
    const sent = { ...player.position };
    const recent = action ? this.#visited.recent : [];
    const message = { ...withAnswers(address ?? this.address), action, recent, with_settings: this.host.drawsSettings };
    /** @type {PageView} */
    const view = await this.service.ask("page", message, signal);
    if (view.answers) browserValues.set(`answers ${view.page}`, view.answers);
    // The user may have stepped or zoomed meanwhile, so only what Python changed of the position is taken over.
    const changed = Object.entries(view.position).filter(([name, value]) => address || `${value}` !== `${sent[name]}`);
    const reason = direction && address ? direction : gesture && gesture === this.#lastGesture ? "replace" : "new";
    if (view.query !== player.view?.query) this.#lastGesture = gesture;
    if (address || action) showError(null);
    const before = player.playhead.frames;
    player.show(view, Object.fromEntries(changed), Boolean(address) && !direction);
    if (view.glide.length) player.playhead.glideFrom(before, () => view.glide);
    restoreDrafts(player.root);
    this.#record(view, reason, Boolean(gesture));
  }

  /** @param {File} file @param {AbortSignal} signal @returns {Promise<Action>} */
  async #upload(file, signal) {
    // One byte past the limit is enough for Python to refuse the file.
    const content = await file.slice(0, (this.player.view?.upload_bytes ?? 0) + 1).arrayBuffer();
    const known = files.list().map(({ key }) => key);
    const stored = await this.service.upload(file.name, content, signal);
    return { kind: "open", file: stored, is_new: !known.includes(stored.key) };
  }

  /** @param {boolean} isChanging */
  #recordPosition(isChanging) {
    const { view, busy } = this.player;
    if (view?.page === this.#visited.page && !busy) this.#record(view, "replace", isChanging);
  }

  /** @param {PageView} view @param {import("./visited.js").Reason} reason @param {boolean} isChanging */
  #record(view, reason, isChanging) {
    this.#visited.record(view, this.address, reason);
    this.bar.write(this.address, isChanging);
    for (const direction of /** @type {const} */ (["undo", "redo"]))
      for (const button of all(this.player.root, `[data-walk=${direction}]`))
        setAttribute(button, "aria-disabled", !this.#visited.lists[direction].length);
  }

  async #forgetInThisTab() {
    for (const { request } of this.#queue) request.abort(CANCELLED);
    for (const values of [tabValues, browserValues]) values.clear();
    this.#visited = new Visited(this.#visited.page);
    await files.clear();
    // The page may still show the file, and it cannot be made again while the server is away.
    showNotes(FORGOTTEN, "Close this tab to clear the screen too.");
    if (!(await this.refresh())) showNotes(FORGOTTEN);
  }

  /** @param {boolean} isLost */
  #showConnection(isLost) {
    const { playhead } = this.player;
    showError(isLost ? "The connection is lost. Trying again…" : null, isLost);
    if (isLost) {
      this.#wasPlaying = playhead.playing;
      playhead.pause();
    } else if (this.#wasPlaying) playhead.play();
  }
}

/** A refresh only fetches more of the same page, which therefore stays usable. @param {Change} change */
const replacesPage = ({ address, action, file, direction }) => address ?? action ?? file ?? direction;

/** Pairs an address with what the learner has answered on its page. @param {string} address */
const withAnswers = (address) => ({ address, answers: browserValues.get(`answers ${pageOf(address)}`, {}) });
