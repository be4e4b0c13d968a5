import { AddressBar, addressOf } from "./address.js";
import { bind } from "./binder.js";
import { all } from "./dom.js";
import { Player } from "./player/player.js";
import { Service } from "./service.js";
import { browserValues, files } from "./storage.js";
import { Visited } from "./visited.js";

/**
 * A page to ask Python for: that of an address, of the page on screen after an action, or of Undo or Redo.
 * Actions of one `gesture`, such as a drag, are undone together, and only the latest of them waits its turn.
 * @typedef {{ address?: string, action?: Action, walk?: "undo" | "redo", gesture?: object }} Change
 */

/** Keeps the address bar and the screen equal. Python turns an address and an action into the next page. */
export class App {
  /** @type {(Change & { resolve(error: unknown): void })[]} */
  #waiting = [];
  /** Cancels the request that is out, if there is one. @type {AbortController | null} */
  #request = null;
  /** The address that was last asked for or written. */
  #address = "";
  /** @type {object | undefined} */
  #lastGesture;
  #visited = new Visited("");

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.bar = new AddressBar(host);
    this.service = new Service(host);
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
      moved: (isChanging) => this.#write(isChanging),
    });
    bind(this.player, this);
    addEventListener("popstate", () => this.follow());
    // The host's own links leave the page without asking, so the address must be current before any click acts.
    addEventListener("click", () => this.bar.flush(), true);
    addEventListener("pagehide", () => this.#visited.save());

    let wasPlaying = false;
    this.service.addEventListener("lost", () => {
      wasPlaying = this.player.playhead.playing;
      this.player.playhead.pause();
      this.player.notices.fail("The connection is lost. Trying again…");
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
    const { current } = this.bar;
    const [page, query] = current.split("?");
    if (current === this.#address) return;
    this.bar.release();
    this.#visited.save();
    this.#visited = new Visited(page);
    this.#address = current;
    this.player.playhead.pause();
    for (const { resolve } of this.#waiting.splice(0)) resolve(null);
    this.#request?.abort();
    this.#enqueue({ address: (!query && !isFirst && this.#visited.lists.address) || current });
  }

  /** Follows a link within the app, as Back and Forward would. @param {string} address */
  visit(address) {
    history.pushState(null, "", this.bar.url(address));
    dispatchEvent(new PopStateEvent("popstate"));
  }

  /** Gives the refusal, if there is one, once it has been shown. @param {Action} action @param {object} [gesture] */
  act(action, gesture) {
    return this.#enqueue({ action, gesture });
  }

  /** @param {"undo" | "redo"} direction */
  walk(direction) {
    return this.#enqueue({ walk: direction });
  }

  /** A piece of HTML, such as a dialog. @param {string} name @param {Record<string, string>} fields @returns {Promise<string>} */
  part(name, fields) {
    return this.service.ask("part", { address: this.address, name, fields, recent: this.#visited.recent });
  }

  /** Opens a file that the user chose. @param {File} file */
  async open(file) {
    this.player.busy = true;
    try {
      // One byte past the limit is enough for Python to refuse it.
      const content = await file.slice(0, (this.player.view?.upload_bytes ?? 0) + 1).arrayBuffer();
      const known = files.list().map(({ key }) => key);
      const stored = await this.service.upload(file.name, content);
      await this.act({ kind: "open", file: stored, is_new: !known.includes(stored.key) });
    } finally {
      this.player.busy = Boolean(this.#request);
    }
  }

  /** Removes the uploaded files, from the server too. */
  async forgetFiles() {
    await this.service.ask("forget", {});
    await Promise.all(files.list().map(({ key }) => files.remove(key)));
    await this.refresh();
  }

  /** Asks for the page on screen again. */
  refresh() {
    return this.#enqueue({});
  }

  /** @param {Change} change @returns {Promise<unknown>} */
  #enqueue(change) {
    if (change.gesture && change.gesture === this.#waiting.at(-1)?.gesture) this.#waiting.pop()?.resolve(null);
    return new Promise((resolve) => {
      this.#waiting.push({ ...change, resolve });
      if (!this.#request) this.#work();
    });
  }

  async #work() {
    for (let change = this.#waiting.shift(); change; change = this.#waiting.shift()) {
      this.#request = new AbortController();
      // A page that is only fetching more of itself is not out of date.
      this.player.busy = Boolean(change.address ?? change.action ?? change.walk);
      const error = await this.#load(change, this.#request.signal).catch((error) => error);
      if (error && change.action?.kind !== "submit") this.player.notices.fail(error);
      if (error && this.player.view) this.player.show(this.player.view);
      else if (this.player.view?.unfinished && !this.#waiting.length) this.refresh();
      change.resolve(error);
    }
    this.#request = null;
    this.player.busy = false;
    this.#write(Boolean(this.#lastGesture));
    this.#visited.save();
    if (this.player.view) this.host.shown?.(this.player.view);
  }

  /** @param {Change} change @param {AbortSignal} signal */
  async #load({ action, walk, gesture, address }, signal) {
    if (walk) address = this.#visited.lists[walk].at(-1);
    const sent = structuredClone(this.player.position);
    /** @type {PageView} */
    const view = await this.service.ask(
      "page",
      {
        address: address ?? this.address,
        action,
        recent: action && !gesture ? this.#visited.recent : [],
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
    this.#visited.record(view, this.address, reason);
    this.#address = this.address;
    this.bar.write(this.#address, Boolean(gesture));
    this.#showWalks();
  }

  /** @param {boolean} isChanging */
  #write(isChanging) {
    const { view } = this.player;
    if (!view || this.player.busy || view.page !== this.#address.split("?")[0]) return;
    this.#address = this.address;
    this.#visited.record(view, this.#address, "same gesture");
    this.bar.write(this.#address, isChanging);
    this.#showWalks();
  }

  /** What the learner has answered on a page. @param {string} address */
  #answers(address) {
    return browserValues.get(`answers ${address.split("?")[0]}`, {});
  }

  #showWalks() {
    for (const direction of /** @type {const} */ (["undo", "redo"]))
      for (const button of all(this.player.root, `[data-walk=${direction}]`))
        button.toggleAttribute("hidden", !this.#visited.lists[direction].length);
  }
}
