import { positionQuery } from "../address.js";
import { all, el, hit, setAttribute } from "../dom.js";
import { setMarkup } from "../morph.js";
import { Notices } from "../notices.js";
import { isDark, usePalette } from "../palette.js";
import { Stage } from "../stage/stage.js";
import { drawCharts } from "./charts.js";
import { changeLook, showLook } from "./controls.js";
import { FrameBuffer } from "./frame-buffer.js";
import { listenForKeys } from "./keys.js";
import { drawPanel } from "./panel.js";
import { Playhead } from "./playhead.js";

const VEIL_AFTER_MS = 200; // most answers come sooner, and a veil for those would only flicker
const WORDS_EVERY_MS = 160; // in fast play; nobody reads a panel sixty times a second

/**
 * What a player needs from the place where it runs.
 * @typedef {object} Source
 * @property {(side: number, steps: number[], fast: boolean, placed?: Drag) => Promise<Frame[]>} frames may answer with only the first few
 * @property {(step: number, direction: number) => number} [available]
 * @property {(action: Action, gesture?: object) => Promise<unknown>} [act]
 * @property {(gesture: object) => Promise<unknown>} [takeBack] undoes the actions of a gesture that was broken off
 * @property {(isChanging: boolean) => void} [moved] the position has changed
 */

/** Shows a page that Python made, and moves through its steps. It knows nothing of Streamlit or the address bar. */
export class Player {
  root = el("div", { class: "lvq" });
  notices = new Notices();
  /** @type {PageView | null} */
  view = null;
  /** The playhead and the stages change it in place. */
  position = /** @type {Position} */ ({});
  /** @type {Stage[]} */
  stages = [];
  #page = el("div", { class: "lvq-host" });
  /** The part of the position for which the buffered Frames were made. */
  #framesFor = "";
  #wordsAt = 0;
  #veilTimer = 0;
  /** @type {unknown[]} */
  #drawn = [];

  /** @param {Source} source */
  constructor(source) {
    const { root } = this;
    this.source = source;
    this.playhead = new Playhead(this.position, () => this.#draw(), source.available);
    root.append(this.#page, this.notices.errors);
    listenForKeys(this.playhead);
    // Nothing else announces a change of theme, so the style sheet gives the inherited colour a brief transition.
    root.addEventListener("transitionend", ({ target }) => target === root && this.#followTheme());
    matchMedia("print").addEventListener("change", () => this.#followTheme());
    root.addEventListener("pointerover", (event) => {
      setAttribute(root, "data-lit", hit(event, "[data-mark]")?.dataset.mark ?? "");
    });
  }

  /** While it is set, the page on screen is about to be replaced, and the stage says so. */
  get busy() {
    return this.playhead.waiting;
  }

  set busy(busy) {
    this.playhead.waiting = busy;
    setAttribute(this.root, "aria-busy", busy);
    clearTimeout(this.#veilTimer);
    if (busy) this.#veilTimer = setTimeout(() => this.root.classList.add("lvq-veiled"), VEIL_AFTER_MS);
    else this.root.classList.remove("lvq-veiled");
  }

  /** @param {HTMLElement} parent */
  mount(parent) {
    parent.append(this.root);
    this.#followTheme();
  }

  /** @param {PageView} view @param {Partial<Position>} position what changes of it @param {boolean} isArrival whether a link led here */
  show(view, position = {}, isArrival = false) {
    const [before, { root, playhead }] = [this.view, this];
    const hadFocus = root.contains(document.activeElement);
    if (isArrival || view.subject !== before?.subject || !view.scenes[0]?.history) playhead.playing = false;
    this.view = view;
    Object.assign(this.position, position);
    usePalette(view.palette);
    setMarkup(this.#page, view.html);
    setAttribute(root, "data-testid", view.scenes.length ? "lvq-stage" : "lvq-page");
    root.querySelector("[data-slot=notices]")?.replaceChildren(this.notices.notes);
    this.notices.note(...view.notes);

    for (const stage of this.stages.splice(view.scenes.length)) stage.remove();
    all(root, "[data-slot=stage]").forEach((slot, side) => {
      this.stages[side] ??= new Stage(this);
      if (!slot.contains(this.stages[side].element)) slot.append(this.stages[side].element);
    });
    this.#startBuffers();
    if (this.#framesFor === framesFor(view.position, view.usual))
      for (const [side, frame] of view.frames.entries()) if (frame) playhead.buffers[side].add(frame, false);
    this.#drawn = [];
    playhead.changed();

    // The keyboard keeps its place when the control that had it has gone.
    if (hadFocus && !root.contains(document.activeElement))
      all(root, "[data-focus]")[0]?.focus({ preventScroll: true });
    if (isArrival && view.subject !== before?.subject && root.getBoundingClientRect().top < 0) root.scrollIntoView();
  }

  /** A button of the transport or of the view. @param {string} name @param {number} value */
  command(name, value) {
    const { playhead } = this;
    if (name === "play") playhead.toggle();
    else if (name === "advance") playhead.advance(value);
    else if (name === "go") playhead.goTo(value);
    else if (name === "zoom") this.stages[0].zoom(value);
    else if (name === "fit") this.stages[0].fit();
    else this.#jump(value);
  }

  /** A control that changes how the run is looked at. @param {HTMLInputElement} control */
  look(control) {
    changeLook(control, this.position);
    if (control.dataset.look === "phase") this.playhead.pause();
    if (this.view && this.#framesFor !== framesFor(this.position, this.view.usual)) this.#startBuffers();
    this.playhead.changed();
  }

  /** Draws a Frame that is not part of the run, during a drag. @param {Frame} frame */
  preview(frame) {
    this.#drawn = [];
    this.#drawFrames([frame], true);
  }

  /** Goes to the next step whose events include `flag`. @param {number} flag */
  #jump(flag) {
    const { playhead } = this;
    for (let step = this.position.step + 1; step < playhead.length; step++) {
      const happens = this.view?.scenes.some(({ history }) => Number.parseInt(history?.events[step] ?? "", 32) & flag);
      if (happens && playhead.available(step, 1) === step) return playhead.goTo(step);
    }
    this.notices.fail("That does not happen again in this run.");
  }

  #startBuffers() {
    const { view, playhead } = this;
    if (!view) return;
    this.#framesFor = framesFor(this.position, view.usual);
    const failed = (/** @type {unknown} */ error) => {
      playhead.playing = false;
      this.notices.fail(error);
    };
    playhead.buffers = view.scenes.map((scene, side) => {
      /** @param {number[]} steps @param {boolean} fast */
      const fetch = (steps, fast) => this.source.frames(side, steps, fast);
      return new FrameBuffer(scene, fetch, () => playhead.changed(), failed);
    });
  }

  #draw() {
    const { view, root, position, playhead } = this;
    const { frames, playing, fast } = playhead;
    if (!view) return;
    const state = [...(frames ?? []), playing, JSON.stringify(position)];
    if (state.every((part, index) => part === this.#drawn[index])) return;
    const withWords = !fast || !this.#drawn.includes(true) || performance.now() - this.#wordsAt > WORDS_EVERY_MS;
    this.#drawn = state;
    if (withWords) {
      this.#wordsAt = performance.now();
      showLook(root, position, view.usual, playing);
      this.source.moved?.(playing || this.stages.some(({ gestures }) => gestures.isActive));
    }
    if (!frames) return;
    this.#drawFrames(frames, withWords);
    const isMoved = String(position.view) !== String(view.usual.view);
    setAttribute(root, "data-can-reset", isMoved || this.stages.some(({ missesPrototype }) => missesPrototype));
    setAttribute(root, "data-step", position.step);
    setAttribute(root, "data-phase", position.phase ?? "");
  }

  /** @param {(Frame | null)[]} frames one for each side @param {boolean} withWords */
  #drawFrames(frames, withWords) {
    const { phases, playing, buffers } = this.playhead;
    const pictures = frames.map((frame, side) => {
      const phase = frame?.marks ? this.position.phase : null;
      const reached = (/** @type {string} */ name) =>
        phase === null || (phases.includes(name) && phases.indexOf(phase) >= phases.indexOf(name));
      return { scene: buffers[side].scene, frame, phase, reached };
    });
    // The words come first, since a stage measures the room that they leave.
    if (withWords) for (const [side, picture] of pictures.entries()) drawPanel(this.root, side, picture, playing);
    for (const [side, picture] of pictures.entries()) this.stages[side].draw(picture);
  }

  #followTheme() {
    this.root.style.colorScheme = isDark(this.root) ? "dark" : "light";
    for (const stage of this.stages) stage.measure();
    drawCharts(this.root);
  }
}

/** The part of a position that Frames depend on. @param {Position} position @param {Position} usual */
function framesFor({ step, speed, phase, view, ...rest }, usual) {
  return positionQuery(rest, usual);
}
