import { clamp, div, iconButton } from "../dom.js";
import { setMarkup } from "../morph.js";
import { LIGHT, themeOf } from "../palette.js";
import { extrasFor, shownLayers } from "./layers.js";
import { lensFor, limited } from "./lens.js";
import { marksSvg } from "./marks.js";
import { MARGIN, Plot } from "./plot.js";
import { sketch } from "./sketch.js";
import { tracesFor } from "./traces.js";

const SETTLE_MS = 150;

/** @typedef {{ scene: Scene, frame: Frame | null, phase: string | null, figures?: Figure[] }} Picture */

function svgElement() {
  const element = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  element.ariaHidden = "true";
  return element;
}

/**
 * One plot with its marks. A new picture is sketched at once, and Plotly takes it over as soon as no other follows.
 * Fires "view" when the user zooms or pans, and "lens" whenever the mapping to pixels changes.
 */
export class Stage extends EventTarget {
  marks = svgElement();
  /** What the sketch draws behind the data points, and in front of them. */
  #sketched = { below: svgElement(), above: svgElement() };
  /** Exactly covers the plot area. */
  area = div("lvq-area", this.#sketched.above, this.marks);
  lens = lensFor([0, 0, 1, 1], 1, 1);
  theme = LIGHT;
  /** @type {Picture | null} */
  picture = null;

  /** @type {import("./traces.js").Trace[]} */
  #traces = [];
  /** @type {unknown[]} what the traces and the layout were built from */
  #built = [];
  /** @type {WeakMap<Scene, string>} */
  #described = new WeakMap();
  /** @type {Point} of the plot area, once it has been measured */
  #size = [0, 0];
  /** Markers and labels grow with the text on a large screen, and shrink on a small stage. */
  #scale = 1;
  #settling = 0;
  #panning = false;

  /** @param {Position} position shared with the player @param {AbortSignal} signal */
  constructor(position, signal, grid = false) {
    super();
    this.position = position;
    this.signal = signal;
    this.grid = grid;
    const listeners = {
      moved: () => this.#settling || this.#putSketchAway(),
      panning: (/** @type {Box} */ box) => {
        this.#panning = true;
        this.#useLens(lensFor(box, ...this.#size));
        this.#redraw();
      },
      panned: (/** @type {Box} */ box) => {
        this.#panning = false;
        this.#built = [];
        if (this.picture) this.#setView(limited(box, this.picture.scene.plane.home));
      },
    };
    this.plot = new Plot(listeners, signal);
    this.element = div("lvq-stage", div("lvq-ground", this.#sketched.below), this.plot.element, this.area);
    this.element.style.setProperty("--margin", `${MARGIN.t}px ${MARGIN.r}px ${MARGIN.b}px ${MARGIN.l}px`);

    const remeasure = () => {
      this.#measure();
      this.#redraw();
    };
    const sizes = new ResizeObserver(remeasure);
    sizes.observe(this.element);
    this.element.addEventListener("themechange", remeasure);
    signal.addEventListener("abort", () => sizes.disconnect());
  }

  zoomButtons() {
    /** @param {number} factor 0 shows all the data */
    const zoom = (factor) => () => {
      const home = this.picture?.scene.plane.home;
      this.#setView(home && factor ? limited(this.lens.box, home, factor) : null);
    };
    const fit = iconButton("fit", "Reset the view", zoom(0));
    return div("lvq-group", iconButton("out", "Zoom out", zoom(1.5)), iconButton("in", "Zoom in", zoom(1 / 1.5)), fit);
  }

  /** @param {Picture} picture */
  draw(picture) {
    // Measuring makes the browser lay out the page, so it is not done for every Frame.
    if (picture.scene !== this.picture?.scene) this.#measure();
    this.picture = picture;
    this.#redraw();
  }

  #measure() {
    this.#size = [this.area.clientWidth, this.area.clientHeight];
    this.theme = themeOf(this.element);
    const withText = Math.max(1, Number.parseFloat(getComputedStyle(this.element).fontSize) / 14.5);
    this.#scale = clamp(Math.min(...this.#size) / 420, 0.75, withText);
  }

  #redraw() {
    clearTimeout(this.#settling);
    if (!this.picture || this.signal.aborted || Math.min(...this.#size) < 20) return;
    const { scene, frame, phase, figures = [] } = this.picture;
    // Plotly snaps a pan back if it is asked to draw during one.
    const isNew = !this.#panning && this.#prepare(scene, Boolean(frame));
    const shot = frame && { scene, frame, phase, position: this.position, lens: this.lens };
    const moved = this.#traces.flatMap(({ moving }, index) => (shot && moving ? [{ index, at: moving(shot) }] : []));

    if (isNew) {
      const data = this.#traces.map(({ style }, index) => ({
        ...style,
        ...moved.find((it) => it.index === index)?.at,
      }));
      const grid = this.grid || Boolean(scene.sheets) || (scene.plane.dots?.x.length ?? Infinity) <= 20;
      this.plot.build(data, this.lens, { features: scene.plane.features, grid, theme: this.theme, scale: this.#scale });
      this.#putSketchAway();
    } else if (shot) {
      this.#sketch(moved);
    }
    const lens = lensFor(this.lens.box, this.lens.width / this.#scale, this.lens.height / this.#scale);
    const marks = shot && marksSvg({ ...shot, lens }, this.theme, figures);
    setMarkup(this.marks, marks ? `<g transform="scale(${this.#scale})">${marks}</g>` : "");
  }

  /** Makes the lens and the traces current, and says whether they changed. @param {Scene} scene @param {boolean} hasFrame */
  #prepare(scene, hasFrame) {
    const { position } = this;
    const lens = lensFor(position.view ? limited(position.view, scene.plane.home) : scene.plane.home, ...this.#size);
    // Two Scenes with one description share their traces, so a change of setting redraws no data point.
    const described = this.#described.get(scene) ?? JSON.stringify([scene.plane, scene.members]);
    this.#described.set(scene, described);
    const shading = extrasFor(position, scene.plane).effects !== null && scene.rule?.outcomes;
    const look = JSON.stringify([shownLayers(scene, position), shading, this.#scale, lens.box, this.#size, hasFrame]);
    const basis = [described, look, this.theme];
    if (basis.every((part, index) => part === this.#built[index])) return false;
    this.#built = basis;
    this.#traces = tracesFor(scene, position, this.theme, this.#scale);
    this.#useLens(lens);
    return true;
  }

  /** @param {import("./plot.js").Moved[]} moved */
  #sketch(moved) {
    for (const [depth, svg] of Object.entries(this.#sketched)) {
      const here = moved.filter(({ index }) => this.#traces[index].style.uid?.startsWith(depth));
      setMarkup(
        svg,
        here.map(({ index, at }) => sketch(this.#traces[index], at, this.lens, this.plot.element)).join(""),
      );
    }
    this.element.classList.add("lvq-sketched");
    this.plot.note(moved);
    const settle = () => {
      if (this.signal.aborted) return;
      this.#settling = this.#panning || this.plot.held ? setTimeout(settle, SETTLE_MS) : 0;
      if (!this.#settling) this.plot.move(moved);
    };
    this.#settling = setTimeout(settle, SETTLE_MS);
  }

  #putSketchAway() {
    this.#settling = 0;
    this.element.classList.remove("lvq-sketched");
    for (const svg of Object.values(this.#sketched)) svg.replaceChildren();
  }

  /** @param {Lens} lens */
  #useLens(lens) {
    this.lens = lens;
    this.dispatchEvent(new Event("lens"));
  }

  /** @param {Box | null} view */
  #setView(view) {
    this.position.view = view;
    this.#redraw();
    this.dispatchEvent(new Event("view"));
  }
}
