import { div } from "../dom.js";

const DAB_PIXELS = 10;

/** A sheet over the plot that turns a click or a brush stroke into pixels, and shows them until it is wiped. */
export class Strokes {
  element = div("lvq-canvas");
  /** @type {Point[]} */
  #dabs = [];
  /** @type {Point | null} */
  #last = null;

  /** @param {{ spread(): number, ink(pixel: Point): string, done(pixels: Point[]): void }} brush */
  constructor({ spread, ink, done }) {
    const { element } = this;
    this.wipe();
    /** @param {PointerEvent} event @param {number} scatter */
    const dab = (event, scatter) => {
      const { left, top } = element.getBoundingClientRect();
      const [x, y] = [event.clientX - left, event.clientY - top];
      if (this.#last && Math.hypot(x - this.#last[0], y - this.#last[1]) < DAB_PIXELS) return;
      this.#last = [x, y];
      const pixel = /** @type {Point} */ ([x, y].map((value) => value + scatter * (Math.random() - Math.random())));
      this.#dabs.push(pixel);
      element.firstElementChild?.insertAdjacentHTML("beforeend", ink(pixel));
    };
    element.addEventListener("pointerdown", (event) => {
      if (event.button || this.#last) return;
      element.setPointerCapture(event.pointerId);
      dab(event, 0);
    });
    element.addEventListener("pointermove", (event) => this.#last && dab(event, spread()));
    element.addEventListener("lostpointercapture", () => {
      this.#last = null;
      if (this.#dabs.length) done(this.#dabs.splice(0));
    });
  }

  wipe() {
    this.element.innerHTML = '<svg aria-hidden="true"></svg>';
  }
}
