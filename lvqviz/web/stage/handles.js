import { el, setAttribute } from "../dom.js";
import { along, clamp, distance } from "../maths.js";

/** @typedef {{ at: number[], name: string, testid: string, label?: number, mark?: string }} Handle */

const REACH_PIXELS = 20;
const HOW_TO_DRAG = "Drag it, or use the arrow keys.";
const CURSOR = { name: "Cursor. The arrow keys move it, and Enter does what a click would.", testid: "lvq-cursor" };
const SAMPLE = { name: `The sample. ${HOW_TO_DRAG}`, testid: "lvq-probe", mark: "sample" };

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Drags prototypes and the sample. Each has an invisible button over it, so that the keyboard can move it too. */
export class Handles {
  element = el("div", { class: "lvq-handles" });
  /** Identifies the drag that is going on, so that a late Frame of an earlier one is not drawn. @type {object | null} */
  drag = null;
  /** The latest move, which is shown until Python has answered the drop. @type {Drag | null} */
  #held = null;
  /** Where each handle is. @type {Point[]} */
  #pixels = [];
  /** With a brush, the only handle is this cursor, which lets the keyboard draw. @type {Point | null} */
  #cursor = null;
  #isPreviewing = false;

  /** @param {Stage} stage @param {(pixel: Point) => void} clickWithBrush */
  constructor(stage, clickWithBrush) {
    this.stage = stage;
    this.element.addEventListener("keydown", (event) => {
      const index = [...this.element.children].indexOf(/** @type {Element} */ (event.target));
      if (event.key === "Enter" && this.isBrushing) clickWithBrush(this.#pixels[index]);
      // After a drag with the mouse, the player has already used an arrow key to step, and has prevented it.
      if (!(event.key in ARROWS) || event.defaultPrevented) return;
      event.preventDefault();
      this.move(index, along(this.#pixels[index], ARROWS[event.key], event.shiftKey ? 2 : 10));
    });
    // The stage captures the pointer, so only a key or a screen reader gets a click this far.
    this.element.addEventListener("click", ({ target, detail }) => {
      if (!detail) this.select([...this.element.children].indexOf(/** @type {Element} */ (target)));
    });
    this.element.addEventListener("keyup", (event) => event.key in ARROWS && this.drop());
  }

  get isBrushing() {
    return this.stage.picture?.scene.gesture === "stroke";
  }

  /** Whether a click on a prototype shows the forces on it. */
  get #selects() {
    const scene = this.stage.picture?.scene;
    return Boolean(scene?.layers.forces) && ["", "prototypes"].includes(scene?.gesture ?? "");
  }

  /** A click on the selected prototype, or on none, ends the selection. @param {number | null} index */
  select(index) {
    const { player } = this.stage;
    if (this.#selects) player.update({ selected: index === player.position.selected ? null : index });
  }

  /** Finds the nearest handle within reach, and its offset from `pixel`. @param {Point} pixel */
  nearest(pixel) {
    const distances = this.#pixels.map((place) => distance(place, pixel));
    const index = distances.lastIndexOf(Math.min(...distances, REACH_PIXELS * this.stage.scale));
    return index < 0 ? null : { index, offset: along(this.#pixels[index], pixel, -1) };
  }

  /** Puts the buttons over what the stage now shows. */
  update() {
    const [{ area, viewport }, handles, buttons] = [this.stage, this.#list(), this.element.children];
    area.classList.toggle("lvq-brushing", this.isBrushing);
    this.#pixels = handles.map(({ at, mark }, index) => {
      const pixel = viewport.pixel(this.#held?.index === index ? this.#held.to : at);
      // A sample outside the view can be taken by the mark that points to it.
      return mark === "sample" ? viewport.pulledIn(pixel, 12) : pixel;
    });
    while (buttons.length > handles.length) buttons[buttons.length - 1].remove();
    while (buttons.length < handles.length) this.element.append(el("button", { type: "button", class: "lvq-handle" }));
    handles.forEach(({ name, testid, label = "", mark = "" }, index) => {
      const [button, pixel] = [/** @type {HTMLElement} */ (buttons[index]), this.#pixels[index]];
      setAttribute(button, "aria-label", name);
      setAttribute(button, "data-class", label);
      setAttribute(button, "data-mark", mark);
      setAttribute(button, "data-testid", testid);
      const isHeld = button.classList.toggle("lvq-held", this.#held?.index === index);
      button.hidden = !isHeld && !viewport.holds(pixel);
      button.style.translate = button.hidden ? "" : `${pixel[0]}px ${pixel[1]}px`;
    });
  }

  /** @param {number} index @param {Point} pixel */
  move(index, [x, y]) {
    const { viewport, picture } = this.stage;
    if (!picture?.scene.gesture) return;
    const to = viewport.point([clamp(x, 0, viewport.width), clamp(y, 0, viewport.height)]);
    if (this.isBrushing) {
      this.#cursor = to;
      return this.update();
    }
    this.drag ??= {};
    this.#held = { kind: "drag", index, to, pixel: viewport.pixelSize };
    this.update();
    this.#preview();
  }

  async drop() {
    const action = this.#held;
    if (!action || !this.drag) return;
    this.drag = null;
    await this.stage.player.source.change?.({ action });
    if (this.#held === action) this.#held = null;
    this.update();
  }

  cancel() {
    const [{ player }, wasDragging] = [this.stage, this.drag];
    this.drag = this.#held = null;
    if (wasDragging && player.view) player.show(player.view);
  }

  /** Until the drop, only the Frame is worked out: one at a time, and always for the latest place. */
  async #preview() {
    const [{ player }, placed, drag] = [this.stage, this.#held, this.drag];
    if (this.#isPreviewing || !placed || !drag) return;
    this.#isPreviewing = true;
    const asked = player.source.frames({ side: 0, steps: [player.position.step], fast: false, placed });
    const [frame] = await asked.catch(() => []); // If Python refuses this place, the drop will say why.
    this.#isPreviewing = false;
    if (this.#held !== placed) this.#preview();
    if (frame && drag === this.drag) player.preview([frame], true);
  }

  /** @returns {Handle[]} */
  #list() {
    const { picture, viewport, player } = this.stage;
    if (this.isBrushing) {
      if (!this.#cursor || !viewport.showsAll([this.#cursor])) this.#cursor = viewport.point(viewport.middle);
      return [{ ...CURSOR, at: this.#cursor }];
    }
    const { playing, glide } = player.playhead;
    if (!picture?.frame || !(picture.scene.gesture || this.#selects) || playing || glide) return [];
    const [{ gesture, prototypes }, { marks, shapes, plane }] = [picture.scene, picture.frame];
    const handles = (gesture === "sample" ? [] : prototypes).map(({ name, label }, index) => ({
      at: plane?.in_plane[index] === false ? [Infinity, Infinity] : shapes.prototypes[index],
      name: `Prototype ${name}.${gesture && ` ${HOW_TO_DRAG}`}${this.#selects ? " Press to see the forces on it." : ""}`,
      testid: "lvq-handle",
      label,
      mark: marks?.nearest.find(({ prototype }) => prototype === index)?.role.toLowerCase(),
    }));
    if (marks && ["sample", "both"].includes(gesture))
      handles.push({ ...SAMPLE, at: marks.sample, label: marks.label });
    return handles;
  }
}
