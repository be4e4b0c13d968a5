import { button, el } from "../dom.js";
import { lookParameters } from "../link.js";
import { Player } from "../player/player.js";
import { shareMenu } from "../player/share.js";
import { remembered } from "./memory.js";
import { sharing } from "./sharing.js";
import { Tools } from "./tools.js";

/** The edits last made on each set of points, so that a look at other data loses none. @type {Map<string, string>} */
const editsByBasis = new Map();

/** @param {string} query */
const datasetOf = (query) => new URLSearchParams(query).get("dataset");

/** A player on runs that the server trains: the playground, Compare, or a lesson. */
export class RunPage {
  /** Loads and edits go one at a time, each from the result of the last. */
  #queue = Promise.resolve();
  #loaded = "";
  #caption = el("p", { class: "lvq-caption" });

  /** @param {HTMLElement} root @param {Host} host @param {RunData} data */
  constructor(root, host, data) {
    this.host = host;
    this.data = data;
    this.memory = remembered(data.kind, {
      opening: "",
      edits: "",
      position: { ...data.opening.position },
      key: "",
      basis: "",
      dataset: "",
      link: "",
      side: "",
      waiting: false,
    });
    const { position } = this.memory;
    const [inLesson, bare] = [data.kind === "lesson", data.opening.position.bare];
    this.player = new Player(root, {
      sides: data.sides.length,
      position,
      notices: host.notices,
      signal: host.signal,
      switchVariant: inLesson
        ? null
        : (side, variant) => host.ask({ settings: { [side ? "variant2" : "variant"]: variant } }),
      offersEffects: !inLesson,
    });
    const { player } = this;
    const { playhead } = player;
    root.classList.toggle("lvq-bare", bare);
    root.classList.toggle("lvq-paired", data.sides.length > 1);
    player.addEventListener("drawn", () => host.writeLink(inLesson ? this.data.link : this.#link));

    if (!inLesson && !bare)
      player.toolbar.append(
        shareMenu(
          () => sharing(player, host, this.#link),
          () => playhead.pause(),
        ),
      );
    if (data.sides.length > 1) {
      player.toolbar.prepend(this.#caption);
      player.transport.element.append(button("Jump to the first disagreement", () => this.#findDisagreement()));
    } else if (data.kind === "playground" && !bare) {
      this.tools = new Tools(player, host, (message) => this.#edit(message));
      this.#offerExamining();
    }

    let resume = false;
    host.server.addEventListener("lost", () => {
      resume = playhead.playing;
      playhead.pause();
    });
    host.server.addEventListener("back", () => resume && playhead.play());
  }

  /** @param {PageData} given */
  update(given) {
    const data = /** @type {RunData} */ (given);
    this.data = data;
    this.#caption.textContent = data.caption ?? "";
    this.player.sides.forEach(({ title }, side) => {
      title.textContent = data.titles?.[side] ?? "";
    });
    const wanted = JSON.stringify([data.opening.id, data.sides, data.token]);
    if (wanted === this.#loaded) return;
    this.#loaded = wanted;
    if (datasetOf(data.sides[0]) !== this.memory.dataset) this.player.playhead.pause();
    this.#enqueue(async () => (this.#loaded === wanted ? this.#load(data) : undefined));
  }

  get #link() {
    const { edits, position } = this.memory;
    return `${this.memory.link}${edits && `&edits=${edits}`}&step=${position.step}&speed=${position.speed}${lookParameters(position)}`;
  }

  /** @param {() => Promise<void>} job */
  #enqueue(job) {
    const done = this.#queue.then(job);
    this.#queue = done.catch((error) => this.host.notices.fail(error));
    return done;
  }

  /** @param {RunData} data */
  async #load(data) {
    const { memory } = this;
    const opened = memory.opening !== data.opening.id;
    /** @param {string} edits @returns {Promise<Scene[]>} */
    const scenesWith = (edits) =>
      Promise.all(data.sides.map((side) => this.host.server.ask("scene", { query: `${side}&edits=${edits}` })));
    let scenes = await scenesWith(opened ? data.opening.edits : memory.edits);
    const { basis, plane } = scenes[0];
    const earlier = !opened && basis !== memory.basis && editsByBasis.get(basis);
    if (earlier) scenes = await scenesWith(earlier);
    const setAside = !opened && memory.edits && !scenes[0].edits;

    const dataset = datasetOf(data.sides[0]) ?? "";
    const restart = opened ? data.opening.position.step : dataset !== memory.dataset ? 0 : undefined;
    // A file that a link asked for arrives on a plane of its own, but the link's view still holds.
    if (opened) Object.assign(memory.position, structuredClone(data.opening.position));
    else if (plane.key !== memory.key && !(dataset === "upload" && basis === memory.basis && memory.waiting))
      memory.position.view = null;
    if (opened) this.player.playhead.playing &&= data.sides[0] === memory.side;
    Object.assign(memory, { opening: data.opening.id, dataset, link: data.link, side: data.sides[0] });
    this.#show(scenes, restart, [
      ...(opened ? data.opening.notes : []),
      ...scenes[0].notes,
      ...(setAside ? ["Go back to that data to get them back."] : []),
    ]);
  }

  /** @param {Scene[]} scenes @param {number | undefined} step @param {string[]} notes */
  #show(scenes, step, notes) {
    const { basis, edits, plane, history } = scenes[0];
    Object.assign(this.memory, { basis, edits, key: plane.key, waiting: !history });
    if (this.data.kind === "playground") editsByBasis.set(basis, edits);
    this.host.notices.show("error");
    this.host.notices.show("notes", ...notes);
    this.player.playhead.load(
      scenes.map((scene) => this.host.server.film(scene)),
      step,
    );
  }

  /** Sends one edit, or an undo. A refusal leaves everything as it was. @param {object} message */
  #edit(message) {
    return this.#enqueue(async () => {
      /** @type {Scene} */
      const scene = await this.host.server.ask("scene", { query: this.player.playhead.scenes[0].query, ...message });
      if (scene.plane.key !== this.memory.key) this.memory.position.view = null;
      this.#show([scene], "sheets" in message ? 0 : undefined, scene.notes);
    });
  }

  #offerExamining() {
    const { player, host } = this;
    const examine = button(
      "Examine this step",
      async () => {
        const message = { query: player.playhead.scenes[0].query, step: player.position.step };
        host.server.ask("examine", message).then(
          (/** @type {{ query: string }} */ { query }) => host.ask({ page: "window", query }),
          (error) => host.notices.fail(error),
        );
      },
      { title: "Opens these prototypes and this sample on the Window page." },
    );
    const lesson = el("a", { href: `${host.base}lessons?lesson=1`, class: "lvq-newcomer" }, "New to LVQ? Lesson 1");
    lesson.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      host.ask({ page: "lessons", query: "lesson=1" });
    });
    player.sides[0].panel.actions.append(examine, lesson);
    player.addEventListener("drawn", () => {
      examine.hidden = !(player.playhead.scenes[0].rule?.has_window && player.playhead.frames?.[0]?.marks);
    });
  }

  async #findDisagreement() {
    const { playhead } = this.player;
    const [left, right] = playhead.scenes;
    await this.#enqueue(async () => {
      /** @type {{ step: number | null }} */
      const { step } = await this.host.server.ask("disagreement", { query: left.query, other: right.query });
      if (step === null) return this.host.notices.show("step", "They never disagree: every move is the same.");
      playhead.position.phase = null;
      playhead.goTo(step);
      const behavior = matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth";
      this.player.sides[0].panel.element.querySelector(".lvq-sentence")?.scrollIntoView({ block: "nearest", behavior });
    }).catch(() => {});
  }
}
