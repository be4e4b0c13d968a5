import { clamp, el } from "../dom.js";
import { setMarkup } from "../morph.js";
import { isDark, palette } from "../palette.js";
import { Gestures } from "./gestures.js";
import { marksSvg } from "./marks.js";
import { margins, Plot } from "./plot.js";
import { layersOn, tracesFor } from "./traces.js";
import { limited, Viewport } from "./viewport.js";

/**
 * What a stage shows. In slow motion `phase` is set, and `reached` says whether a phase has come.
 * @typedef {{ scene: Scene, frame: Frame | null, phase: string | null, reached(phase: string): boolean }} Picture
 */

const USUAL_FONT = 14.5;

/** One plot, with the labels and arrows that lie over it. */
export class Stage {
  plot = new Plot();
  marks = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  /** Exactly covers the plot area, and takes the pointer. */
  area = el("div", { class: "lvq-area" }, this.marks);
  element = el("div", { class: "lvq-stage" }, this.plot.element, this.area);
  viewport = new Viewport([0, 0, 1, 1], 1, 1);
  theme = palette.light;
  /** Markers and labels grow with the text, and shrink on a small stage. */
  scale = 1;
  /** @type {Picture | null} */
  picture = null;

  /** @type {import("./traces.js").Trace[]} */
  #traces = [];
  /** What the traces and the axes were built from. @type {unknown[]} */
  #built = [];
  /** @type {WeakMap<Scene, string>} */
  #described = new WeakMap();
  /** @type {Point} */
  #size = [0, 0];
  #sizes = new ResizeObserver(() => this.measure());

  /** @param {import("../player/player.js").Player} player */
  constructor(player) {
    this.player = player;
    this.marks.ariaHidden = "true";
    this.gestures = new Gestures(this);
    this.#sizes.observe(this.element);
  }

  remove() {
    this.#sizes.disconnect();
    this.element.remove();
    // Plotly's last animation frame still expects its plot.
    setTimeout(() => Plotly.purge(this.plot.element), 200);
  }

  /** @param {Picture} picture */
  draw(picture) {
    const isNewScene = picture.scene !== this.picture?.scene;
    this.picture = picture;
    // Measuring makes the browser lay out the page, so it is not done for every Frame.
    if (isNewScene) this.measure();
    else this.#redraw();
  }

  measure() {
    const { clientWidth, clientHeight } = this.element;
    const withText = Number.parseFloat(getComputedStyle(this.element).fontSize) / USUAL_FONT;
    const fits = this.player.position.bare ? withText : Math.min(clientWidth, clientHeight) / 420;
    this.scale = clamp(fits, 0.85, Math.max(1, withText));
    const { l, r, t, b } = margins(this.scale);
    this.area.style.inset = `${t}px ${r}px ${b}px ${l}px`;
    this.#size = [clientWidth - l - r, clientHeight - t - b];
    this.theme = isDark(this.element) ? palette.dark : palette.light;
    this.#redraw();
  }

  /** @param {Box | null} view null shows all the data */
  setView(view) {
    if (!this.picture) return;
    this.player.position.view = view && limited(view, this.picture.scene.plane);
    this.player.playhead.changed();
  }

  /** @param {number} factor */
  zoom(factor) {
    const middle = [this.viewport.width / 2, this.viewport.height / 2];
    this.setView(this.viewport.moved(middle, middle, factor));
  }

  /** Shows all the data, and the prototypes of every stage. */
  fit() {
    const { picture } = this;
    if (!picture) return;
    const { home } = picture.frame?.plane ?? picture.scene.plane;
    const whole = new Viewport(home, ...this.#size);
    const places = this.player.stages.flatMap((stage) => stage.picture?.frame?.shapes.prototypes ?? []);
    if (picture.frame?.plane || places.every((place) => whole.holds(whole.pixel(place)))) return this.setView(null);
    const [xs, ys] = [0, 1].map((axis) => [home[axis], home[axis + 2], ...places.map((place) => place[axis])]);
    const [left, bottom, right, top] = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    const pad = 0.08 * Math.max(right - left, top - bottom);
    this.setView([left - pad, bottom - pad, right + pad, top + pad]);
  }

  #redraw() {
    const { picture, scale, theme } = this;
    if (!picture || Math.min(...this.#size) < 20) return;
    const { scene, frame } = picture;
    const { position } = this.player;
    const { home, axes } = frame?.plane ?? scene.plane;
    const viewport = new Viewport(position.view ? limited(position.view, scene.plane) : home, ...this.#size);
    const layers = layersOn(scene, position);
    this.viewport = viewport;

    // Two Scenes with one description share their traces, so a change of α redraws no data point.
    const described =
      this.#described.get(scene) ??
      JSON.stringify([scene.plane, scene.prototypes, scene.outcomes, scene.has_idle_window]);
    this.#described.set(scene, described);
    const look = String([layers, scale, viewport.box, this.#size, axes, !frame, frame?.shapes.effects.length]);
    const isNew = [described, look, theme].some((part, index) => part !== this.#built[index]);
    this.#built = [described, look, theme];
    if (isNew) this.#traces = tracesFor(picture, layers, theme, scale);

    const places = this.#traces.map(({ moving }) => (frame ? moving?.({ ...picture, frame, viewport }) : undefined));
    if (isNew) {
      const data = this.#traces.map(({ style }, index) => ({ ...style, ...places[index] }));
      this.plot.build(data, viewport, { titles: axes, grid: scene.plane.grid, theme, scale });
    } else if (frame) this.plot.move(places);

    const unscaled = new Viewport(viewport.box, viewport.width / scale, viewport.height / scale);
    const marks = frame && marksSvg({ ...picture, frame, viewport: unscaled }, theme);
    setMarkup(this.marks, marks ? `<g transform="scale(${scale})">${marks}</g>` : "");
    this.gestures.update();
  }
}
