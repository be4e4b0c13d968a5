import { lookParameters } from "../link.js";
import { remembered } from "./memory.js";

/** The edits last made on each set of points, so that a look at other data loses none. @type {Map<string, string>} */
const editsByBasis = new Map();

/** @param {string} query */
export const datasetOf = (query) => new URLSearchParams(query).get("dataset");

/** Joins the page's settings to the player's edits, and has the server train them. Fires "load" with each result. */
export class Runs extends EventTarget {
  /** Loads and edits go one at a time, each from the result of the last. */
  #queue = Promise.resolve();
  #wanted = "";
  /** @type {Scene[]} */
  scenes = [];
  /** The step to go to, if the latest load does not keep the viewer's. @type {number | undefined} */
  step;

  /** @param {Host} host @param {RunData} data */
  constructor(host, data) {
    super();
    this.host = host;
    const last = /** @type {{ data: RunData, scene: Scene } | null} */ (null);
    this.memory = remembered(data.kind, { position: { ...data.opening.position }, last });
  }

  /** The link to what is on screen. */
  get link() {
    const { last, position } = this.memory;
    const edits = last?.scene.edits ? `&edits=${last.scene.edits}` : "";
    return `${last?.data.link}${edits}&step=${position.step}&speed=${position.speed}${lookParameters(position)}`;
  }

  /** Whether `data` is another experiment, as opposed to the same one with a setting changed. @param {RunData} data */
  startsAfresh(data) {
    const before = this.memory.last?.data;
    return data.opening.id !== before?.opening.id || datasetOf(data.sides[0]) !== datasetOf(before.sides[0]);
  }

  /** @param {RunData} data */
  want(data) {
    const wanted = JSON.stringify([data.opening.id, data.sides, data.token]);
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.#enqueue(async () => (this.#wanted === wanted ? this.#load(data) : undefined)).catch(() => {});
  }

  /** Sends one edit, or an undo. A refusal leaves everything as it was. @param {object} message */
  edit(message) {
    return this.#enqueue(async () => {
      const { last } = this.memory;
      if (!last) return;
      /** @type {Scene} */
      const scene = await this.host.server.ask("scene", { query: last.scene.query, ...message });
      this.#adopt(last.data, [scene], "sheets" in message ? 0 : undefined, scene.notes);
    });
  }

  /** The exercise last typed, and a way to replace it. The open experiment stays until that has been accepted. */
  async exercise() {
    const isOpen = datasetOf(this.scenes[0].query) === "typed";
    /** @param {string} query @param {object} message @returns {Promise<Scene>} */
    const sceneOf = (query, message = {}) => this.host.server.ask("scene", { query, ...message });
    const { basis } = await sceneOf("dataset=typed");
    const scene = isOpen ? this.scenes[0] : await sceneOf(`dataset=typed&edits=${editsByBasis.get(basis) ?? ""}`);
    /** @param {Sheets} sheets */
    const apply = async (sheets) => {
      editsByBasis.set(basis, (await sceneOf(scene.query, { sheets })).edits);
      if (isOpen) await this.edit({ sheets });
      else this.host.ask({ settings: { dataset: "typed" } });
    };
    return { sheets: /** @type {Sheets} */ (scene.sheets), apply };
  }

  /** @param {() => Promise<void>} job */
  #enqueue(job) {
    const done = this.#queue.then(job);
    this.#queue = done.catch((error) => this.host.notices.fail(error));
    return done;
  }

  /** @param {RunData} data */
  async #load(data) {
    const [{ last, position }, { opening }] = [this.memory, data];
    /** @param {string} edits @returns {Promise<Scene[]>} */
    const scenesWith = (edits) =>
      Promise.all(data.sides.map((side) => this.host.server.ask("scene", { query: `${side}&edits=${edits}` })));

    if (opening.id !== last?.data.opening.id) {
      const scenes = await scenesWith(opening.edits);
      Object.assign(position, structuredClone(opening.position));
      this.memory.last = null;
      this.#adopt(data, scenes, position.step, [...opening.notes, ...scenes[0].notes]);
      return;
    }
    let scenes = await scenesWith(last.scene.edits);
    const isOtherData = scenes[0].basis !== last.scene.basis;
    const earlier = isOtherData && editsByBasis.get(scenes[0].basis);
    if (earlier) scenes = await scenesWith(earlier);
    const comfort = isOtherData && last.scene.edits && !earlier ? ["Go back to that data to get them back."] : [];
    // In a lesson, a new ending would give away what the learner is about to play.
    const rewind = this.startsAfresh(data) || (data.lesson && position.step === last.scene.history?.length);
    this.#adopt(data, scenes, rewind ? 0 : undefined, [...scenes[0].notes, ...comfort]);
  }

  /** @param {RunData} data @param {Scene[]} scenes @param {number | undefined} step @param {string[]} notes */
  #adopt(data, scenes, step, notes) {
    const [scene, before] = [scenes[0], this.memory.last?.scene];
    // The file that a link asked for brings a plane of its own, but the link's view still holds.
    const arrived = !before?.plane.dots?.x.length && scene.basis === before?.basis;
    if (before && scene.plane.key !== before.plane.key && !arrived) this.memory.position.view = null;
    if (data.kind === "playground") editsByBasis.set(scene.basis, scene.edits);
    this.memory.last = { data, scene };
    this.host.notices.show("error");
    this.host.notices.show("notes", ...notes);
    Object.assign(this, { scenes, step });
    this.dispatchEvent(new Event("load"));
  }
}
