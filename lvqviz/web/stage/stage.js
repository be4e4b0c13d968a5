import { clamp, el } from "../dom.js";
import { setMarkup } from "../morph.js";
import { isDark, palette } from "../palette.js";
import { Gestures } from "./gestures.js";
import { marksSvg } from "./marks.js";
import { margins, Plot } from "./plot.js";
import { layersOn, movingTraces, stillTraces } from "./traces.js";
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
  element = el("div", { class: "lvq-stage" }, this.plot.moving, this.plot.still, this.area);
  viewport = new Viewport([0, 0, 1, 1], 1, 1);
  theme = palette.light;
  /** Markers and labels grow with the text, and shrink on a small stage. */
  scale = 1;
  /** @type {Picture | null} */
  picture = null;

  /** @type {import("./traces.js").Trace[]} */
  #traces = [];
  /** What the still plot, and the styles of the moving traces, were last made from. @type {Record<string, string[]>} */
  #built = { still: [], moving: [] };
  /** The last Scene's plane and prototypes as text, so that the next one can be compared with it. */
  #described = { still: "", moving: "" };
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
    this.plot.remove();
  }

  /** @param {Picture} picture */
  draw(picture) {
    const isNewScene = picture.scene !== this.picture?.scene;
    this.picture = picture;
    const { plane, prototypes, outcomes } = picture.scene;
    if (isNewScene)
      this.#described = { still: JSON.stringify(plane), moving: JSON.stringify([plane.classes, prototypes, outcomes]) };
    // Measuring makes the browser lay out the page, so it is not done for every Frame, nor during a drag.
    if (isNewScene && !this.gestures.isActive) this.measure();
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

  get missesPrototype() {
    const { picture, viewport } = this;
    const places = picture?.frame?.plane ? [] : (picture?.frame?.shapes.prototypes ?? []);
    return places.some((place) => !viewport.holds(viewport.pixel(place)));
  }

  /** Shows all the data, and the prototypes of every stage. */
  fit() {
    const { picture } = this;
    if (!picture) return;
    const usual = this.player.view?.usual.view ?? null;
    const home = usual ?? picture.scene.plane.home;
    const whole = new Viewport(home, ...this.#size);
    const places = this.player.stages.flatMap((stage) => stage.picture?.frame?.shapes.prototypes ?? []);
    if (picture.frame?.plane || places.every((place) => whole.holds(whole.pixel(place)))) return this.setView(usual);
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

    // A change of α changes neither, and so redraws no data point.
    const stillLayers = layers.filter((layer) => layer === "test" || layer === "bayes");
    if (this.#isNew("still", [stillLayers, viewport.box, this.#size, axes, !frame?.plane])) {
      const data = frame?.plane ? [] : stillTraces(scene.plane, layers, theme, scale);
      this.plot.drawStill(data, viewport, { titles: axes, grid: scene.plane.grid, theme, scale });
    }
    if (this.#isNew("moving", layers)) this.#traces = movingTraces(scene, layers, theme, scale);
    const placed = frame && { ...picture, frame, viewport };
    this.plot.drawMoving(placed ? this.#traces.map(({ style, moving }) => ({ style, at: moving(placed) })) : []);

    const unscaled = new Viewport(viewport.box, viewport.width / scale, viewport.height / scale);
    const marks = frame && marksSvg({ ...picture, frame, viewport: unscaled }, theme);
    setMarkup(this.marks, marks ? `<g transform="scale(${scale})">${marks}</g>` : "");
    this.gestures.update();
  }

  /** Whether a part must be made again. @param {"still" | "moving"} part @param {unknown[]} look what else it depends on */
  #isNew(part, look) {
    const [before, now] = [this.#built[part], [this.#described[part], String([look, this.scale, this.theme.ink])]];
    this.#built[part] = now;
    return now.some((text, index) => text !== before[index]);
  }
}
