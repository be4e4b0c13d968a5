import { el, setAttribute } from "../dom.js";

/** @typedef {{ at: number[], name: string, label: number | null, testid: string, mark?: string }} Handle */

const REACH = 20; // pixels

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** An invisible button over each thing that can be dragged, so that the keyboard can move it too. */
export class Handles {
  #layer = el("div", { class: "lvq-handles" });
  /** @type {Handle[]} */
  #handles = [];
  /** The one that is being moved, and where it is now. @type {{ index: number, at: Point } | null} */
  held = null;

  /** @param {import("./stage.js").Stage} stage @param {{ move(index: number, pixel: number[]): void, drop(): void, press(pixel: Point): void }} keys */
  constructor(stage, keys) {
    this.stage = stage;
    const layer = this.#layer;
    stage.area.append(layer);
    layer.addEventListener("keydown", (event) => {
      const index = [...layer.children].indexOf(/** @type {Element} */ (event.target));
      const [x, y] = this.pixel(index);
      if (event.key === "Enter") keys.press([x, y]);
      const arrow = ARROWS[event.key];
      // After a drag with the mouse, the arrows go on stepping: the player has taken them already.
      if (!arrow || event.defaultPrevented) return;
      event.preventDefault();
      const pixels = event.shiftKey ? 2 : 10;
      keys.move(index, [x + arrow[0] * pixels, y + arrow[1] * pixels]);
    });
    layer.addEventListener("keyup", (event) => event.key in ARROWS && keys.drop());
  }

  /** @param {number} index */
  pixel(index) {
    return this.stage.viewport.pixel(this.held?.index === index ? this.held.at : this.#handles[index].at);
  }

  /** The index of the handle nearest to a pixel, or −1 if none is in reach. @param {Point} pixel */
  nearest([x, y]) {
    const gaps = this.#handles.map((_, index) => Math.hypot(this.pixel(index)[0] - x, this.pixel(index)[1] - y));
    const least = Math.min(...gaps);
    return least < REACH * this.stage.scale ? gaps.lastIndexOf(least) : -1;
  }

  /** @param {Handle[]} handles */
  set(handles = this.#handles) {
    const elements = this.#layer.children;
    this.#handles = handles;
    while (elements.length > handles.length) elements[elements.length - 1].remove();
    while (elements.length < handles.length) this.#layer.append(el("button", { type: "button", class: "lvq-handle" }));
    handles.forEach(({ name, label, testid, mark = "" }, index) => {
      const [element, pixel] = [/** @type {HTMLElement} */ (elements[index]), this.pixel(index)];
      const isHeld = this.held?.index === index;
      setAttribute(element, "aria-label", name);
      setAttribute(element, "data-class", label ?? "");
      setAttribute(element, "data-mark", mark);
      setAttribute(element, "data-testid", testid);
      element.classList.toggle("lvq-held", isHeld);
      element.hidden = !isHeld && !this.stage.viewport.holds(pixel);
      element.style.translate = `${pixel[0]}px ${pixel[1]}px`;
    });
  }
}
