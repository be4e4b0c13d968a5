import { positionQuery } from "../address.js";
import { changeDetector } from "../changes.js";
import { all, el, setAttribute, targetOf } from "../dom.js";
import { ignoreRepeatedPresses } from "../events.js";
import { setMarkup } from "../morph.js";
import { errorBox, notesBox, showNotes } from "../notices.js";
import { isDark, usePalette } from "../palette.js";
import { bindPictures } from "../share.js";
import { Stage } from "../stage/stage.js";
import { guardSliders } from "../touch.js";
import { drawCharts } from "./charts.js";
import { showPart } from "./clicker.js";
import { bindControls, completeLinks, showPosition } from "./controls.js";
import { FrameBuffer } from "./frame-buffer.js";
import { bindKeys } from "./keys.js";
import { drawPanel } from "./panel.js";
import { Playhead } from "./playhead.js";

const DIM_AFTER_MS = 200; // Most answers come sooner, and dimming the page for those would only flicker.
const WORDS_EVERY_MS = 160; // Fast play rewrites the panel less often than the stage, because nobody could read it.

/**
 * What a player needs from the app, or from an offline page.
 * @typedef {object} Source
 * @property {(wanted: { side: number, steps: number[], fast: boolean, at_rest?: boolean, placed?: Drag }) => Promise<Frame[]>} frames may give only the first few
 * @property {(step: number, direction: number) => number} [nearestStep] is needed if only some steps have a Frame
 * @property {(wanted: { side: number, step: number }) => Promise<Shapes[]>} [glide]
 * @property {App["change"]} [change]
 * @property {(isChanging: boolean) => void} [positionChanged]
 */

/** Shows a page that Python made, and moves through its steps. It knows nothing of Streamlit or the address bar. */
export class Player {
  #page = el("div", { class: "lvq-host" });
  root = el("div", { class: "lvq" }, this.#page, errorBox);
  /** @type {PageView | null} */
  view = null;
  /** The playhead, the controls and the stages all change this one object. */
  position = /** @type {Position} */ ({});
  /** @type {Stage[]} */
  stages = [];
  #bufferedLook = "";
  #needsDrawing = changeDetector();
  #wordsDueAt = 0;
  #dimTimer = 0;

  /** @param {Source} source */
  constructor(source) {
    const { root } = this;
    this.source = source;
    this.playhead = new Playhead(this.position, () => this.#draw(), source.nearestStep);
    ignoreRepeatedPresses();
    guardSliders("input[type=range]");
    for (const bind of [bindKeys, bindControls, bindPictures]) bind(this);
    // No event announces a change of theme, so the style sheet gives the inherited colour a brief transition.
    root.addEventListener("transitionend", ({ target }) => target === root && this.#followTheme());
    addEventListener("resize", () => showPart(this));
    matchMedia("print").addEventListener("change", () => this.#followTheme());
    for (const type of ["pointerover", "focusin"])
      document.addEventListener(type, (event) => {
        setAttribute(root, "data-lit", targetOf(event, "[data-mark]")?.dataset.mark ?? "");
        if (this.stages[0]?.picture?.frame?.case_regions.length && !this.busy) this.#draw();
      });
  }

  /** While this is set, the page on screen is about to be replaced, so it is dimmed and play waits. */
  get busy() {
    return this.playhead.waiting;
  }

  set busy(busy) {
    this.playhead.waiting = busy;
    setAttribute(this.root, "aria-busy", busy);
    clearTimeout(this.#dimTimer);
    if (busy) this.#dimTimer = setTimeout(() => this.root.classList.add("lvq-veiled"), DIM_AFTER_MS);
    else this.root.classList.remove("lvq-veiled");
  }

  /** @param {HTMLElement} parent */
  mount(parent) {
    parent.append(this.root);
    this.#followTheme();
  }

  /** @param {PageView} view @param {Partial<Position>} position the parts that change @param {boolean} isArrival whether a link led here */
  show(view, position = {}, isArrival = false) {
    const { root, playhead } = this;
    const hadFocus = root.contains(document.activeElement);
    const hasOtherPoints = view.subject !== this.view?.subject;
    if (isArrival || hasOtherPoints || !view.scenes[0]?.history) playhead.playing = false;
    this.view = view;
    Object.assign(this.position, position);
    usePalette(view.palette);
    setMarkup(this.#page, view.html);
    setAttribute(root, "data-testid", view.scenes.length ? "lvq-stage" : "lvq-page");
    root.querySelector("[data-slot=notices]")?.replaceChildren(notesBox);
    showNotes(...view.notes);

    for (const stage of this.stages.splice(view.scenes.length)) stage.remove();
    all(root, "[data-slot=stage]").forEach((slot, side) => {
      this.stages[side] ??= new Stage(this);
      if (!slot.contains(this.stages[side].element)) slot.append(this.stages[side].element);
    });
    this.#renewBuffers(view);
    if (this.#bufferedLook === lookOf(view.position, view.usual))
      for (const [side, frame] of view.frames.entries()) if (frame) playhead.buffers[side].add(frame, false);
    this.#forgetDrawing();
    playhead.changed();
    if (view.position.bare || !view.scenes.length) drawCharts(root);

    // If the control that had the focus has gone, the page names the one that takes over.
    if (hadFocus && !root.contains(document.activeElement)) {
      all(root, "[data-focus]")[0]?.focus({ preventScroll: true });
      root.querySelector(".lvq-closing blockquote")?.scrollIntoView({ block: "nearest" });
    }
    if (isArrival && hasOtherPoints && root.getBoundingClientRect().top < 0) root.scrollIntoView();
  }

  /** Changes the position. If Frames depend on what changed, they are fetched afresh. @param {Partial<Position>} changes */
  update(changes) {
    Object.assign(this.position, changes);
    if (this.view && this.#bufferedLook !== lookOf(this.position, this.view.usual)) this.#renewBuffers(this.view);
    this.playhead.changed();
  }

  /**
   * The position lists the layers that differ from their usual state. The forces also show for a selected prototype,
   * and at the end of a run unless it lists "noforces". @param {string} name @param {boolean} isUsual @param {number} end
   */
  isLayerOn(name, isUsual, end = this.playhead.length) {
    const { layers, selected, step } = this.position;
    const isUnasked = name === "forces" && (selected !== null || (step >= end && !layers.includes("noforces")));
    return isUnasked || isUsual !== layers.includes(name);
  }

  /** Draws Frames that are not part of the run, in a drag or a glide. @param {(Frame | null)[]} frames @param {boolean} withWords */
  preview(frames, withWords) {
    this.#forgetDrawing();
    this.#drawFrames(frames, withWords);
  }

  /** @param {PageView} view */
  #renewBuffers({ scenes, usual }) {
    this.#bufferedLook = lookOf(this.position, usual);
    this.playhead.glide = null;
    this.playhead.buffers = scenes.map((scene, side) => new FrameBuffer(scene, side, this.source));
  }

  get #pointed() {
    return Number(this.root.dataset.lit?.match(/^case-(\d)/)?.[1] ?? -1);
  }

  #forgetDrawing() {
    this.#needsDrawing = changeDetector();
    this.#wordsDueAt = 0;
  }

  #draw() {
    const { view, root, position, stages } = this;
    const { frames, playing, fast, glide } = this.playhead;
    setAttribute(root, "data-gliding", Boolean(glide));
    if (glide) {
      this.source.positionChanged?.(playing);
      return this.preview(glide(), false);
    }
    if (!view || !this.#needsDrawing(...(frames ?? []), playing, this.#pointed, JSON.stringify(position))) return;
    const withWords = !fast || performance.now() > this.#wordsDueAt;
    if (withWords) {
      this.#wordsDueAt = playing ? performance.now() + WORDS_EVERY_MS : 0;
      showPosition(this);
      this.source.positionChanged?.(playing || stages.some(({ gestures }) => gestures.isActive));
    }
    if (frames) this.#drawFrames(frames, withWords);
    if (withWords) completeLinks(this, view.usual); // A Frame may hold links too.
    if (!frames) return;
    const isZoomed = String(position.view) !== String(view.usual.view);
    const hasMarkOutOfView = stages.some(({ viewport, places }) => !viewport.showsAll(places));
    setAttribute(root, "data-can-reset", isZoomed || hasMarkOutOfView);
    setAttribute(root, "data-has-more", !playing && frames.some((frame) => frame?.has_more));
    setAttribute(root, "data-step", position.step);
    setAttribute(root, "data-phase", position.phase ?? "");
  }

  /** @param {(Frame | null)[]} frames one for each side @param {boolean} withWords */
  #drawFrames(frames, withWords) {
    const { phases, playing, buffers } = this.playhead;
    const pictures = frames.map((frame, side) => {
      const { scene } = buffers[side];
      const phase = frame?.marks && !this.playhead.glide ? this.position.phase : null;
      const reached = (/** @type {string} */ name) =>
        phase === null || (phases.includes(name) && phases.indexOf(phase) >= phases.indexOf(name));
      const isOn = (/** @type {string} */ name) => this.isLayerOn(name, scene.layers[name].on, buffers[side].length);
      return { scene, frame, phase, pointed: this.#pointed, reached, layers: Object.keys(scene.layers).filter(isOn) };
    });
    // The words come first, because a stage measures the room that they leave.
    if (withWords) for (const [side, picture] of pictures.entries()) drawPanel(this.root, side, picture, playing);
    if (withWords) showPart(this);
    for (const [side, picture] of pictures.entries()) this.stages[side].draw(picture);
  }

  #followTheme() {
    this.root.style.colorScheme = isDark(this.root) ? "dark" : "light";
    for (const stage of this.stages) stage.measure();
    drawCharts(this.root);
  }
}

/** The look is the part of a position that Frames depend on. @param {Position} position @param {Position} usual */
const lookOf = ({ step, speed, phase, view, part, ...look }, usual) => positionQuery(look, usual);
