import { clamp, div, el } from "../dom.js";
import { snapped } from "./lens.js";

/** @typedef {{ at: Point, name: string, label?: number, testid?: string }} Handle */
/** @typedef {Partial<Record<"move" | "drop" | "press", (index: number, to: Point) => void> & { hover(index: number | null): void }>} Gestures */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Things on a stage that can be dragged by mouse or touch, or moved by the arrow keys. Enter presses one. */
export class Handles {
  #layer = div("lvq-handles");
  /** @type {Point[]} */
  #places = [];
  #held = -1;

  /** @param {import("./stage.js").Stage} stage @param {Gestures} gestures */
  constructor(stage, gestures) {
    this.stage = stage;
    this.gestures = gestures;
    stage.area.append(this.#layer);
    stage.addEventListener("lens", () => this.#position());
  }

  /** @param {Handle[]} handles */
  set(handles) {
    const elements = this.#layer.children;
    while (elements.length > handles.length) elements[elements.length - 1].remove();
    while (elements.length < handles.length) this.#layer.append(this.#create(elements.length));
    if (this.#held >= handles.length) this.#held = -1;
    this.#places = handles.map(({ at }, index) => (index === this.#held ? this.#places[index] : at));
    handles.forEach(({ name, label, testid }, index) => {
      const element = /** @type {HTMLElement} */ (elements[index]);
      element.ariaLabel = `${name}. Drag it, or use the arrow keys.`;
      element.dataset.class = String(label ?? "");
      element.dataset.testid = testid ?? "lvq-handle";
    });
    this.#position();
  }

  #position() {
    const { lens } = this.stage;
    this.#places.forEach((place, index) => {
      const [x, y] = lens.pixel(place);
      const element = /** @type {HTMLElement} */ (this.#layer.children[index]);
      element.hidden = index !== this.#held && (x < -1 || y < -1 || x > lens.width + 1 || y > lens.height + 1);
      element.style.translate = `${x}px ${y}px`;
    });
  }

  /** @param {number} index */
  #create(index) {
    const element = el("button", { type: "button", class: "lvq-handle" });
    /** @param {number[]} pixel */
    const moveTo = ([x, y]) => {
      const { lens } = this.stage;
      const point = lens.point([clamp(x, 0, lens.width), clamp(y, 0, lens.height)]);
      this.#held = index;
      this.#places[index] = [snapped(point[0], lens.unit), snapped(point[1], lens.unit)];
      element.classList.add("lvq-held");
      this.#position();
      this.gestures.move?.(index, this.#places[index]);
    };
    const drop = () => {
      if (this.#held !== index) return;
      this.#held = -1;
      element.classList.remove("lvq-held");
      this.gestures.drop?.(index, this.#places[index]);
    };

    /** @type {number[] | null} the pointer's place and the handle's, when it was taken hold of */
    let grip = null;
    element.addEventListener("pointerdown", (event) => {
      element.setPointerCapture(event.pointerId);
      grip = [event.clientX, event.clientY, ...this.stage.lens.pixel(this.#places[index])];
      this.gestures.hover?.(null);
    });
    element.addEventListener("pointermove", (event) => {
      if (!grip) return;
      const [dx, dy] = [event.clientX - grip[0], event.clientY - grip[1]];
      if (this.#held === index || Math.hypot(dx, dy) > 2) moveTo([grip[2] + dx, grip[3] + dy]);
    });
    element.addEventListener("lostpointercapture", () => {
      grip = null;
      drop();
    });
    element.addEventListener("pointerenter", () => grip || this.gestures.hover?.(index));
    element.addEventListener("pointerleave", () => this.gestures.hover?.(null));
    element.addEventListener("keydown", (event) => {
      if (event.key === "Enter") this.gestures.press?.(index, this.#places[index]);
      const arrow = ARROWS[event.key];
      // After a drag with the mouse, the arrows go on stepping: the player has taken them already.
      if (!arrow || event.defaultPrevented) return;
      event.preventDefault();
      const [x, y] = this.stage.lens.pixel(this.#places[index]);
      const pixels = event.shiftKey ? 2 : 10;
      moveTo([x + arrow[0] * pixels, y + arrow[1] * pixels]);
    });
    element.addEventListener("keyup", (event) => event.key in ARROWS && drop());
    element.addEventListener("blur", () => grip || drop());
    return element;
  }
}
