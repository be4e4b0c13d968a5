import { clamp, el } from "../dom.js";
import { glyph } from "../palette.js";
import { Handles } from "./handles.js";
import { Tooltip } from "./tooltip.js";

const DAB_PIXELS = 10;
const DOUBLE_CLICK_MS = 450;

/** Turns the pointer on a stage into pans, zooms, drags and strokes. Python decides what a drag or a stroke means. */
export class Gestures {
  #ink = el("div", { class: "lvq-ink" });
  /** Where each pointer that is down was last seen. @type {Map<number, Point>} */
  #pointers = new Map();
  /** The handle under the pointer, and the pointer's offset from its middle. @type {{ index: number, offset: number[] } | null} */
  #grip = null;
  /** @type {Point[]} */
  #stroke = [];
  #lastClick = { at: [0, 0], time: -Infinity };
  /** The keyboard's stand-in for the pointer. @type {Point | null} */
  #cursor = null;
  /** Identifies the drag that is going on. @type {object | null} */
  #drag = null;
  #isPreviewing = false;
  #lastWheel = -Infinity;

  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    const { area } = stage;
    this.stage = stage;
    this.tooltip = new Tooltip(stage);
    this.handles = new Handles(stage, {
      move: (index, pixel) => this.#moveHandle(index, pixel),
      drop: () => this.#drop(),
      press: (pixel) => this.#isBrushing && this.#sendStroke([pixel]),
    });
    area.append(this.#ink);
    area.addEventListener("pointerdown", (event) => this.#down(event));
    area.addEventListener("pointermove", (event) => this.#move(event));
    area.addEventListener("lostpointercapture", (event) => event.target === area && this.#up(event));
    area.addEventListener("pointercancel", () => this.#breakOff());
    // The page refuses the second press of a double click that began on a button.
    area.addEventListener("mousedown", (event) => event.defaultPrevented && this.#breakOff());
    area.addEventListener("pointerleave", () => this.tooltip.show(null));
    area.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.#lastWheel = performance.now();
      const pixel = this.#pixel(event);
      stage.setView(stage.viewport.moved(pixel, pixel, Math.exp(clamp(event.deltaY, -40, 40) / 250)));
    });
    // One finger scrolls the page, and two are the stage's.
    area.addEventListener(
      "touchmove",
      (event) => event.touches.length > 1 && event.cancelable && event.preventDefault(),
    );
  }

  get isActive() {
    return this.#pointers.size > 0 || performance.now() - this.#lastWheel < 100;
  }

  get #isBrushing() {
    return this.stage.picture?.scene.gesture === "stroke";
  }

  /** Call after each drawing. */
  update() {
    const { picture, viewport, player, area } = this.stage;
    const { scene, frame } = picture ?? {};
    area.classList.toggle("lvq-brushing", this.#isBrushing);
    if (this.#isBrushing) {
      if (!this.#cursor || !viewport.holds(viewport.pixel(this.#cursor)))
        this.#cursor = viewport.point([viewport.width / 2, viewport.height / 2]);
      const name = "Cursor. The arrow keys move it, and Enter does what a click would.";
      return this.handles.set([{ at: this.#cursor, name, label: null, testid: "lvq-cursor" }]);
    }
    if (!scene || !frame || player.playhead.playing || !scene.gesture) return this.handles.set([]);
    const how = "Drag it, or use the arrow keys.";
    const prototypes = scene.gesture === "sample" ? [] : scene.prototypes;
    const handles = prototypes.map(({ name, label }, index) => {
      const mark = frame.marks?.nearest.find(({ prototype }) => prototype === index)?.role.toLowerCase();
      return {
        at: frame.shapes.prototypes[index],
        name: `Prototype ${name}. ${how}`,
        label,
        testid: "lvq-handle",
        mark,
      };
    });
    if (scene.gesture !== "prototypes" && frame.marks)
      handles.push({
        at: frame.marks.sample,
        name: `The sample. ${how}`,
        label: frame.marks.label,
        testid: "lvq-probe",
        mark: "sample",
      });
    this.handles.set(handles);
  }

  /** @param {MouseEvent} event @returns {Point} */
  #pixel({ clientX, clientY }) {
    const { left, top } = this.stage.area.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button) return;
    const pixel = this.#pixel(event);
    this.stage.area.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, pixel);
    this.tooltip.show(event.pointerType === "touch" ? pixel : null);
    const index = this.handles.nearest(pixel);
    if (this.#pointers.size > 1) this.#breakOff();
    else if (this.#isBrushing) this.#dab(pixel);
    else if (index >= 0) this.#grip = { index, offset: this.handles.pixel(index).map((v, axis) => v - pixel[axis]) };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [{ stage }, pixel, last] = [this, this.#pixel(event), this.#pointers.get(event.pointerId)];
    if (!last) return this.tooltip.show(pixel);
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    // A hand that shakes during a click moves nothing.
    if (!this.#drag && gap(pixel, last) < 3) return;
    this.#pointers.set(event.pointerId, pixel);
    this.tooltip.show(null);
    if (this.#grip) {
      const { index, offset } = this.#grip;
      this.#moveHandle(index, [pixel[0] + offset[0], pixel[1] + offset[1]]);
    } else if (other) {
      const middle = (/** @type {Point} */ [x, y]) => [(x + other[0]) / 2, (y + other[1]) / 2];
      stage.setView(stage.viewport.moved(middle(last), middle(pixel), gap(last, other) / (gap(pixel, other) || 1)));
    } else if (this.#stroke.length) {
      if (gap(pixel, this.#stroke[this.#stroke.length - 1]) >= DAB_PIXELS) this.#dab(pixel);
    } else if (event.pointerType !== "touch") stage.setView(stage.viewport.moved(last, pixel, 1));
  }

  /** @param {PointerEvent} event */
  #up({ pointerId, timeStamp }) {
    this.#pointers.delete(pointerId);
    this.#grip = null;
    this.#drop();
    const stroke = this.#stroke.splice(0);
    if (!stroke.length) return this.stage.player.source.moved?.(false);
    const { at, time } = this.#lastClick;
    this.#lastClick = { at: stroke[0], time: timeStamp };
    if (stroke.length === 1 && timeStamp - time < DOUBLE_CLICK_MS && gap(at, stroke[0]) < 5) this.#wipe();
    else this.#sendStroke(stroke);
  }

  /** Shows where the pointer has been, until Python has answered. @param {Point} pixel */
  #dab(pixel) {
    this.#stroke.push(pixel);
    const dab = glyph(0, pixel, 4, `fill="${this.stage.theme.ink}" fill-opacity="0.4"`);
    this.#ink.insertAdjacentHTML("beforeend", `<svg aria-hidden="true">${dab}</svg>`);
  }

  #wipe() {
    this.#stroke = [];
    this.#ink.replaceChildren();
  }

  /** A drag or a stroke that turns out to be a pinch or a scroll must edit nothing. */
  #breakOff() {
    const [{ player }, drag] = [this.stage, this.#drag];
    this.#grip = this.#drag = this.handles.held = null;
    this.#wipe();
    if (drag) player.source.takeBack?.(drag);
    if (drag && player.view) player.show(player.view);
  }

  /** @param {Point[]} pixels */
  async #sendStroke(pixels) {
    const [{ viewport, player }, dabs] = [this.stage, [...this.#ink.children]];
    const points = pixels.map((pixel) => viewport.point(pixel));
    await player.source.act?.({ kind: "stroke", points, pixel: viewport.unit });
    for (const dab of dabs) dab.remove();
  }

  /** @param {number} index @param {number[]} pixel */
  #moveHandle(index, [x, y]) {
    const { viewport, picture, player } = this.stage;
    const at = viewport.point([clamp(x, 0, viewport.width), clamp(y, 0, viewport.height)]);
    if (this.#isBrushing) {
      this.#cursor = at;
      return this.update();
    }
    this.#drag ??= {};
    this.handles.held = { index, at };
    this.handles.set();
    // A run would have to be trained again, so until the drop only this step is worked out.
    if (picture?.scene.gesture === "prototypes") this.#preview();
    else player.source.act?.(this.#dragAction(this.handles.held), this.#drag);
  }

  /** @param {{ index: number, at: Point }} held @returns {Drag} */
  #dragAction({ index, at }) {
    return { kind: "drag", index, to: at, pixel: this.stage.viewport.unit };
  }

  /** Asks for one Frame at a time, always for the latest place, so that a drag never builds a queue. */
  async #preview() {
    const [{ player }, { held }, drag] = [this.stage, this.handles, this.#drag];
    if (this.#isPreviewing || !held || !drag) return;
    this.#isPreviewing = true;
    const asked = player.source.frames(0, [player.position.step], false, this.#dragAction(held));
    const [frame] = await asked.catch(() => []); // The drop says why a place is refused.
    this.#isPreviewing = false;
    if (this.handles.held !== held) this.#preview();
    if (frame && drag === this.#drag) player.preview(frame);
  }

  async #drop() {
    const [{ held }, drag] = [this.handles, this.#drag];
    if (!held || !drag) return;
    this.#drag = null;
    await this.stage.player.source.act?.(this.#dragAction(held), drag);
    if (this.handles.held === held) this.handles.held = null;
    this.update();
  }
}

/** @param {number[]} a @param {number[]} b */
function gap(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}
