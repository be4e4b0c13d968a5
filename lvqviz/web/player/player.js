import { div, el } from "../dom.js";
import { Legend } from "../stage/legend.js";
import { Stage } from "../stage/stage.js";
import { listenForKeys } from "./keys.js";
import { Panel } from "./panel.js";
import { Playhead } from "./playhead.js";
import { Timeline } from "./timeline.js";
import { Transport } from "./transport.js";

/**
 * @typedef {object} Options
 * @property {number} sides one run, or two in lockstep
 * @property {Position} position changed in place as the viewer moves
 * @property {import("../notices.js").Notices} notices
 * @property {AbortSignal} signal
 * @property {((side: number, variant: string) => void) | null} switchVariant
 * @property {boolean} offersEffects
 */

/** Stages, explanations and one transport. It knows nothing of Streamlit or the server. Fires "drawn". */
export class Player extends EventTarget {
  /** Tools go at the left of this, and the Share menu at its right. */
  toolbar = div("lvq-toolbar");
  /** @type {unknown[]} */
  #drawn = [];

  /** @param {HTMLElement} root @param {Options} options */
  constructor(root, { sides, position, notices, signal, switchVariant, offersEffects }) {
    super();
    this.root = root;
    this.position = position;
    this.notices = notices;
    this.playhead = new Playhead(position, (error) => notices.fail(error), signal);
    const changed = () => this.playhead.changed();
    this.sides = Array.from({ length: sides }, (_, side) => ({
      stage: new Stage(position, signal),
      panel: new Panel(position, changed, switchVariant && ((variant) => switchVariant(side, variant))),
      title: el("h2", { class: "lvq-title", "data-kind": `side-${side}` }),
    }));
    this.legend = new Legend(position, changed, offersEffects);
    this.transport = new Transport(this.playhead, notices);
    this.timeline = new Timeline(this.playhead);

    this.toolbar.append(div("lvq-spring"), this.sides[0].stage.zoomButtons());
    const stages = this.sides.map(({ stage, title, panel }, side) => {
      if (sides === 1) return stage.element;
      panel.element.ariaLabel = `Explanation of the ${side ? "right" : "left"} side`;
      return div("lvq-side", div("lvq-side-heading", title, panel.heading), stage.element);
    });
    const controls = [this.legend.element, this.transport.element, this.timeline.element];
    root.append(
      div("lvq-main", this.toolbar, div("lvq-stages", ...stages, notices.element), ...controls),
      div("lvq-panels", ...this.sides.map(({ panel }) => panel.element)),
    );
    root.dataset.testid = "lvq-stage";

    this.playhead.addEventListener("change", () => this.#draw());
    for (const { stage } of this.sides) stage.addEventListener("view", changed);
    listenForKeys(this.playhead, signal);
  }

  /** Draws a Frame that is not part of the run, during a drag. @param {Frame} frame */
  preview(frame) {
    const [{ stage, panel }, scene, phase] = [this.sides[0], this.playhead.scenes[0], this.position.phase];
    this.#drawn = [];
    stage.draw({ scene, frame, phase });
    panel.draw(scene, frame, phase);
  }

  #draw() {
    const { frames, scenes, playing } = this.playhead;
    const { step, phase } = this.position;
    this.transport.update();
    this.timeline.update();
    if (!frames) return;
    const state = [...frames, ...scenes, playing, JSON.stringify(this.position)];
    if (state.every((part, index) => part === this.#drawn[index])) return;
    this.#drawn = state;
    if (this.root.dataset.step !== String(step)) this.notices.show("step");
    this.legend.update(scenes);

    this.sides.forEach(({ stage, panel }, side) => {
      stage.draw({ scene: scenes[side], frame: frames[side], phase });
      panel.draw(scenes[side], frames[side], phase, playing);
    });
    Object.assign(this.root.dataset, { step, phase: phase ?? "" });
    this.dispatchEvent(new Event("drawn"));
  }
}
