import { changeDetector } from "../changes.js";
import { el } from "../dom.js";
import { clamp } from "../maths.js";
import { setMarkup } from "../morph.js";
import { isDark, palette } from "../palette.js";
import { Gestures } from "./gestures.js";
import { marksSvg } from "./marks.js";
import { margins, Plot } from "./plot.js";
import { movingTraces, stillTraces } from "./traces.js";
import { limited, Viewport } from "./viewport.js";

/**
 * What a stage shows. In slow motion `phase` is set, and `reached` says whether a phase has come.
 * `pointed` is the number of the rule's case that the user points at.
 * @typedef {{ scene: Scene, frame: Frame | null, layers: string[], phase: string | null, pointed: number, reached(phase: string): boolean }} Picture
 */

const USUAL_FONT_SIZE = 14.5;

/** One plot, with the labels and arrows that lie over it. */
export class Stage {
  plot = new Plot();
  marks = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  /** This element exactly covers the plot area, and takes the pointer. */
  area = el("div", { class: "lvq-area" }, this.marks);
  element = el("div", { class: "lvq-stage" }, this.plot.moving, this.plot.still, this.area);
  viewport = new Viewport([0, 0, 1, 1], 1, 1);
  theme = palette.light;
  /** Markers and labels grow with the text, and shrink on a small stage. */
  scale = 1;
  /** @type {Picture | null} */
  picture = null;

  #hasStillChanged = changeDetector();
  /** Planes are compared as text, so that a new Scene with the same data, as after a change of α, redraws no point. */
  #planeText = "";
  /** @type {Point} */
  #size = [0, 0];
  #resizing = new ResizeObserver(() => this.measure());

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.marks.ariaHidden = "true";
    this.gestures = new Gestures(this);
    this.#resizing.observe(this.element);
  }

  remove() {
    this.#resizing.disconnect();
    this.element.remove();
    this.plot.remove();
  }

  /** @param {Picture} picture */
  draw(picture) {
    const isNewScene = picture.scene !== this.picture?.scene;
    this.picture = picture;
    if (!isNewScene) return this.#redraw();
    this.#planeText = JSON.stringify(picture.scene.plane);
    this.measure(); // Measuring makes the browser lay out the page, so it is not done for every Frame.
  }

  measure() {
    const { clientWidth, clientHeight } = this.element;
    const textScale = Number.parseFloat(getComputedStyle(this.element).fontSize) / USUAL_FONT_SIZE;
    const wanted = this.player.position.bare ? textScale : Math.min(clientWidth, clientHeight) / 420;
    this.scale = clamp(wanted, 0.85, Math.max(1, textScale));
    const { l, r, t, b } = margins(this.scale);
    this.area.style.inset = `${t}px ${r}px ${b}px ${l}px`;
    this.#size = [clientWidth - l - r, clientHeight - t - b];
    this.theme = isDark(this.element) ? palette.dark : palette.light;
    this.#redraw();
  }

  /** @param {Box | null} box null shows all the data */
  setView(box) {
    if (this.picture) this.player.update({ view: box && limited(box, this.picture.scene.plane) });
  }

  /** Multiplies the span by `factor`, and takes what lies under the pixel `from` to the pixel `to`. @param {number} factor */
  zoom(factor, from = this.viewport.middle, to = from) {
    const { width, height, pixelSize } = this.viewport;
    const [[x, y], size] = [this.viewport.point(from), pixelSize * factor];
    const [left, top] = [x - to[0] * size, y + to[1] * size];
    this.setView([left, top - size * height, left + size * width, top]);
  }

  /** The places of the prototypes and the sample. */
  get places() {
    const frame = this.picture?.frame;
    return frame && !frame.plane ? [...frame.shapes.prototypes, ...(frame.marks ? [frame.marks.sample] : [])] : [];
  }

  /** Shows all the data, and the marks of every stage. */
  fit() {
    if (!this.picture) return;
    const usual = this.player.view?.usual.view ?? null;
    const home = usual ?? this.picture.scene.plane.home;
    const places = this.player.stages.flatMap((stage) => stage.places);
    if (this.picture.frame?.plane || new Viewport(home, ...this.#size).showsAll(places)) return this.setView(usual);
    const [xs, ys] = [0, 1].map((axis) => [home[axis], home[axis + 2], ...places.map((place) => place[axis])]);
    const [left, bottom, right, top] = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    const pad = 0.08 * Math.max(right - left, top - bottom);
    this.setView([left - pad, bottom - pad, right + pad, top + pad]);
  }

  #redraw() {
    const { picture, scale, theme } = this;
    if (!picture || Math.min(...this.#size) < 20) return;
    const { scene, frame, layers } = picture;
    const { view } = this.player.position;
    const { home, axes } = frame?.plane ?? scene.plane;
    this.viewport = new Viewport(view ? limited(view, scene.plane) : home, ...this.#size);

    const stillLayers = ["test", "bayes"].map((name) => layers.includes(name));
    const stillParts = [!frame?.plane, !frame?.forces?.selection, ...stillLayers, ...axes];
    if (this.#hasStillChanged(this.#planeText, theme, scale, ...stillParts, ...this.viewport.box, ...this.#size))
      this.plot.drawStill(frame?.plane ? [] : stillTraces(picture, this), axes, scene.plane.grid, this);
    this.plot.drawMoving(frame ? movingTraces({ ...picture, frame }, this) : []);
    setMarkup(this.marks, frame ? marksSvg({ ...picture, frame }, this) : "");
    this.gestures.handles.update();
  }
}
