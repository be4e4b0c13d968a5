import { AddressBar, addressOf } from "./address.js";
import { bind, restoreDrafts } from "./binder.js";
import { all, hit, setAttribute } from "./dom.js";
import { Player } from "./player/player.js";
import { Service } from "./service.js";
import { browserValues, clearStorage, files } from "./storage.js";
import { PRESENTING, Visited } from "./visited.js";

/**
 * A page to ask Python for: that of an address, of the page on screen after an action or an upload, or of Undo or Redo.
 * Actions of one `gesture`, such as a drag, are undone together, and only the latest of them waits its turn.
 * @typedef {{ address?: string, action?: Action, file?: File, walk?: "undo" | "redo", gesture?: object }} Change
 */

const CANCELLED = new DOMException("The user has gone to another address.", "AbortError");
const FORGOTTEN = "Your files and answers have been removed from this browser.";

/** Keeps the address bar and the screen equal. Python turns an address and an action into the next page. */
export class App {
  /** The first is being worked on. @type {(Change & { request: AbortController, resolve(error: unknown): void })[]} */
  #queue = [];
  /** @type {object | undefined} */
  #lastGesture;
  #visited;
  /** Tells this app's other tabs to forget, since each has drafts and addresses of its own. */
  #otherTabs;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.bar = new AddressBar(host);
    this.service = new Service(host);
    this.#visited = new Visited("");
    this.#otherTabs = new BroadcastChannel(host.base);
    this.#otherTabs.onmessage = () => this.#forgetHere();
    this.player = new Player({
      frames: (side, steps, fast, placed) =>
        this.service.ask("frames", {
          address: this.address,
          side,
          steps,
          fast,
          placed,
          answers: this.#answers(this.address),
        }),
      act: (action, gesture) => this.act(action, gesture),
      takeBack: (gesture) => this.#fromScreen({ walk: "undo", gesture }),
      moved: (isChanging) => this.#write(isChanging),
    });
    bind(this.player, this);
    addEventListener("popstate", () => this.follow());
    // The host's own links leave the page without asking, so the address must be current before a link acts.
    addEventListener("click", (event) => hit(event, "a") && this.bar.flush(), true);
    addEventListener("pagehide", () => this.#visited.save());

    let wasPlaying = false;
    this.service.addEventListener("lost", () => {
      wasPlaying = this.player.playhead.playing;
      this.player.playhead.pause();
      this.player.notices.fail("The connection is lost. Trying again…", true);
    });
    this.service.addEventListener("back", () => {
      this.player.notices.fail();
      if (wasPlaying) this.player.playhead.play();
    });
  }

  /** The address of what is on screen. */
  get address() {
    const { view, position } = this.player;
    return view ? addressOf(view, position) : "";
  }

  /** Shows what the address bar says. Within a visit, a page's bare address returns to where that page was left. */
  follow(isFirst = false) {
    if (!this.bar.takeMove()) return;
    const { current } = this.bar;
    const [page, query] = current.split("?");
    this.#visited.save();
    this.#visited = new Visited(page);
    for (const { request } of this.#queue) request.abort(CANCELLED);
    this.#enqueue({ address: (!query && !isFirst && this.#visited.lists.address) || current });
    this.player.playhead.pause();
    for (const dialog of this.player.root.querySelectorAll("dialog")) dialog.close();
  }

  /** Follows a link within the app, as Back and Forward would. @param {string} address */
  visit(address) {
    this.bar.flush();
    history.pushState(null, "", this.bar.url(address));
    dispatchEvent(new PopStateEvent("popstate"));
  }

  /**
   * Waits until what the user has done so far is on screen, so that a link or a file can take it along.
   * Gives false if they have gone to another address meanwhile.
   */
  async catchUp() {
    const visited = this.#visited;
    await this.host.catchUp?.();
    if (this.player.busy) await this.refresh();
    return visited === this.#visited;
  }

  /** Gives the refusal, if there is one, once it has been shown. @param {Action} action @param {object} [gesture] */
  act(action, gesture) {
    return this.#fromScreen({ action, gesture });
  }

  /** For the host's own widgets, which can be ahead of the screen or behind it. @param {string} page @param {Action} action */
  async actOn(page, action) {
    if (page === this.bar.current.split("?")[0]) await this.#enqueue({ action });
  }

  /** @param {"undo" | "redo"} direction */
  walk(direction) {
    return this.#fromScreen({ walk: direction });
  }

  /** A piece of HTML, such as a dialog. @param {string} name @param {Record<string, string>} fields @returns {Promise<string>} */
  part(name, fields) {
    return this.service.ask("part", { address: this.address, name, fields, recent: this.#visited.recent });
  }

  /** Opens a file that the user chose. @param {File} file */
  open(file) {
    return this.#enqueue({ file });
  }

  /** Removes files, answers, drafts and earlier addresses. The server is told too, whenever it can be reached. */
  async forget() {
    this.service.ask("forget", { files: files.list() }).catch((error) => this.player.notices.fail(error));
    this.#otherTabs.postMessage("forget");
    await this.#forgetHere();
  }

  async #forgetHere() {
    for (const { request } of this.#queue) request.abort(CANCELLED);
    const cleared = clearStorage();
    this.#visited = new Visited(this.#visited.page);
    await cleared;
    // Without the server, the page cannot be made again, and it may still show the file.
    this.player.notices.note(FORGOTTEN, "Close this tab to clear the screen too.");
    if (!(await this.refresh())) this.player.notices.note(FORGOTTEN);
  }

  /** Asks for the page on screen again. */
  refresh() {
    return this.#enqueue({});
  }

  /** What is done to a page that is about to be left must not reach the next one. @param {Change} change */
  async #fromScreen(change) {
    const isLeaving = this.player.view && this.#queue.some(({ address }) => address);
    return isLeaving ? CANCELLED : this.#enqueue(change);
  }

  /** @param {Change} change @returns {Promise<unknown>} */
  #enqueue(change) {
    const queue = this.#queue;
    if (queue.length > 1 && change.gesture && change.gesture === queue.at(-1)?.gesture) queue.pop()?.resolve(null);
    return new Promise((resolve) => {
      queue.push({ ...change, resolve, request: new AbortController() });
      this.#showBusy();
      if (queue.length === 1) this.#work();
    });
  }

  /** A page that is only fetching more of itself is not out of date. */
  #showBusy() {
    this.player.busy = this.#queue.some(({ address, action, file, walk }) => address ?? action ?? file ?? walk);
  }

  async #work() {
    const { player } = this;
    while (this.#queue.length) {
      const change = this.#queue[0];
      const error = await this.#load(change, change.request.signal).catch((error) => error);
      if (error && change.action?.kind !== "submit") player.notices.fail(error, !player.view);
      if (error && player.view) player.show(player.view);
      else if (player.view?.unfinished && this.#queue.length === 1) this.refresh();
      this.#queue.shift();
      this.#showBusy();
      change.resolve(error);
      if (player.busy || !player.view) continue;
      this.#write(Boolean(change.gesture));
      this.#visited.save();
      this.host.shown?.(player.view);
    }
  }

  /** @param {File} file @param {AbortSignal} signal @returns {Promise<Action>} */
  async #upload(file, signal) {
    // One byte past the limit is enough for Python to refuse it.
    const content = await file.slice(0, (this.player.view?.upload_bytes ?? 0) + 1).arrayBuffer();
    const known = files.list().map(({ key }) => key);
    const stored = await this.service.upload(file.name, content, signal);
    return { kind: "open", file: stored, is_new: !known.includes(stored.key) };
  }

  /** @param {Change} change @param {AbortSignal} signal */
  async #load({ action, file, walk, gesture, address }, signal) {
    if (file) action = await this.#upload(file, signal);
    signal.throwIfAborted();
    if (walk && gesture && gesture !== this.#lastGesture) return; // The gesture changed nothing to take back.
    if (walk) address = this.#visited.lists[walk].at(-1)?.concat(this.player.position.bare ? PRESENTING : "");
    const sent = structuredClone(this.player.position);
    /** @type {PageView} */
    const view = await this.service.ask(
      "page",
      {
        address: address ?? this.address,
        action,
        recent: action && action.kind !== "drag" ? this.#visited.recent : [],
        answers: this.#answers(address ?? this.address),
        with_settings: this.host.drawsSettings,
      },
      signal,
    );
    if (view.answers) browserValues.set(`answers ${view.page}`, view.answers);
    // The user may have stepped or zoomed meanwhile. That stands, unless the action changed the same thing.
    const changed = Object.entries(view.position).filter(
      ([name, value]) => address || String(value) !== String(sent[/** @type {keyof Position} */ (name)]),
    );
    const reason = walk && address ? walk : gesture && gesture === this.#lastGesture ? "same gesture" : "new";
    if (view.query !== this.player.view?.query) this.#lastGesture = gesture;
    if (address || action) this.player.notices.fail();
    this.player.show(view, Object.fromEntries(changed), Boolean(address) && !walk);
    restoreDrafts(this.player.root);
    this.#visited.record(view, this.address, reason);
    this.bar.write(this.address, Boolean(gesture));
    this.#showWalks();
  }

  /** @param {boolean} isChanging */
  #write(isChanging) {
    const { view } = this.player;
    if (!view || this.player.busy || view.page !== this.#visited.page) return;
    this.#visited.record(view, this.address, "same gesture");
    this.bar.write(this.address, isChanging);
    this.#showWalks();
  }

  /** What the learner has answered on a page. @param {string} address */
  #answers(address) {
    return browserValues.get(`answers ${address.split("?")[0]}`, {});
  }

  #showWalks() {
    for (const direction of /** @type {const} */ (["undo", "redo"]))
      for (const button of all(this.player.root, `[data-walk=${direction}]`))
        setAttribute(button, "aria-disabled", !this.#visited.lists[direction].length);
  }
}
