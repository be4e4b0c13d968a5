import { el } from "../dom.js";
import { along, clamp, distance } from "../maths.js";
import { glyph } from "../palette.js";
import { Handles } from "./handles.js";
import { showTooltip } from "./tooltip.js";

const DOT_SPACING = 10;
const DOUBLE_CLICK_MS = 450;

/** Turns the pointer on a stage into pans, zooms, drags and strokes. Python decides what a drag or a stroke means. */
export class Gestures {
  #tooltip = el("div", { class: "lvq-tooltip", hidden: "" });
  /** These dots show a stroke until Python has answered it. */
  #dots = el("div", { class: "lvq-ink" });
  /** Where each pointer that is down was last seen. @type {Map<number, Point>} */
  #pointers = new Map();
  /** The handle that was pressed, and its offset from the pointer. @type {{ index: number, offset: Point } | null} */
  #pressed = null;
  /** @type {Point[]} */
  #stroke = [];
  /** Whether the press that is going on has neither moved nor been cancelled. */
  #isClick = false;
  #lastClick = { at: [0, 0], time: -Infinity };
  #lastWheel = -Infinity;

  /** @param {Stage} stage */
  constructor(stage) {
    const { area } = stage;
    this.stage = stage;
    this.handles = new Handles(stage, (pixel) => this.#sendStroke([pixel]));
    area.append(this.#tooltip, this.handles.element, this.#dots);
    area.addEventListener("pointerdown", (event) => this.#down(event));
    area.addEventListener("pointermove", (event) => this.#move(event));
    area.addEventListener("lostpointercapture", (event) => event.target === area && this.#up(event));
    area.addEventListener("pointercancel", () => this.#cancel());
    // A prevented press is the second half of a double click that began on a button, so it must edit nothing.
    area.addEventListener("mousedown", (event) => event.defaultPrevented && this.#cancel());
    area.addEventListener("pointerleave", () => showTooltip(this.#tooltip, stage, null));
    area.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.#lastWheel = performance.now();
      stage.zoom(Math.exp(clamp(event.deltaY, -40, 40) / 250), this.#pixel(event));
    });
    // One finger scrolls the page, and two pan and zoom the stage.
    area.addEventListener("touchmove", (event) => {
      if (event.touches.length > 1 && event.cancelable) event.preventDefault();
    });
  }

  get isActive() {
    return this.#pointers.size > 0 || performance.now() - this.#lastWheel < 100;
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
    showTooltip(this.#tooltip, this.stage, event.pointerType === "touch" ? pixel : null);
    this.#isClick = true;
    if (this.#pointers.size > 1) this.#cancel();
    else if (this.handles.isBrushing) this.#extendStroke(pixel);
    else this.#pressed = this.handles.nearest(pixel);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [{ stage }, pixel, last] = [this, this.#pixel(event), this.#pointers.get(event.pointerId)];
    if (!last) return showTooltip(this.#tooltip, stage, pixel);
    // A hand that shakes during a click moves nothing.
    if (!this.handles.drag && distance(pixel, last) < 3) return;
    this.#isClick = false;
    this.#pointers.set(event.pointerId, pixel);
    showTooltip(this.#tooltip, stage, null);
    const other = [...this.#pointers.values()].find((place) => place !== pixel);
    if (this.#pressed && stage.picture?.scene.gesture)
      this.handles.move(this.#pressed.index, along(pixel, this.#pressed.offset, 1));
    else if (other) {
      /** @param {Point} finger @returns {Point} */
      const middle = ([x, y]) => [(x + other[0]) / 2, (y + other[1]) / 2];
      stage.zoom(distance(last, other) / (distance(pixel, other) || 1), middle(last), middle(pixel));
    } else if (this.#stroke.length) {
      if (distance(pixel, this.#stroke[this.#stroke.length - 1]) >= DOT_SPACING) this.#extendStroke(pixel);
    } else if (event.pointerType !== "touch") stage.zoom(1, last, pixel);
  }

  /** @param {PointerEvent} event */
  #up({ pointerId, timeStamp }) {
    const pixel = this.#pointers.get(pointerId) ?? [0, 0];
    this.#pointers.delete(pointerId);
    const { at, time } = this.#lastClick;
    const isDoubleClick = this.#isClick && timeStamp - time < DOUBLE_CLICK_MS && distance(at, pixel) < 5;
    if (this.#isClick) this.#lastClick = { at: pixel, time: timeStamp };
    if (this.#isClick && !isDoubleClick) this.handles.select(this.#pressed?.index ?? null);
    this.#pressed = null;
    this.handles.drop();
    const stroke = this.#stroke.splice(0);
    if (!stroke.length) return this.stage.player.source.positionChanged?.(false);
    if (isDoubleClick) this.#dots.replaceChildren();
    else this.#sendStroke(stroke);
  }

  /** A drag or a stroke that turns out to be a pinch or a scroll must edit nothing. */
  #cancel() {
    this.#isClick = false;
    this.#pressed = null;
    this.#stroke = [];
    this.#dots.replaceChildren();
    this.handles.cancel();
  }

  /** @param {Point} pixel */
  #extendStroke(pixel) {
    this.#stroke.push(pixel);
    const dot = glyph(0, pixel, 4, `fill="${this.stage.theme.ink}" fill-opacity="0.4"`);
    this.#dots.insertAdjacentHTML("beforeend", `<svg aria-hidden="true">${dot}</svg>`);
  }

  /** @param {Point[]} pixels */
  async #sendStroke(pixels) {
    const [{ viewport, player }, dots] = [this.stage, [...this.#dots.children]];
    const points = pixels.map((pixel) => viewport.point(pixel));
    await player.source.change?.({ action: { kind: "stroke", points, pixel: viewport.pixelSize } });
    for (const dot of dots) dot.remove();
  }
}
