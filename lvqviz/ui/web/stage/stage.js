import { div, escaped, iconButton } from "../dom.js";
import { LIGHT, themeOf } from "../palette.js";
import { extrasFor, shownLayers } from "./layers.js";
import { lensFor, limited } from "./lens.js";
import { marksSvg } from "./marks.js";
import { FONT } from "./pen.js";
import { keepDepths, tracesFor } from "./traces.js";

export const MARGIN = { l: 52, r: 2, t: 2, b: 44 };
const CONFIG = {
  displayModeBar: false,
  scrollZoom: true,
  doubleClick: false,
  showTips: false,
  showAxisDragHandles: false,
};
// Moving traces in place is several times faster than Plotly.restyle, which redraws them all.
const AT_ONCE = { mode: "immediate", transition: { duration: 0 }, frame: { duration: 0, redraw: false } };

/** @typedef {{ scene: Scene, frame: Frame | null, phase: string | null, figures?: Figure[], onDrawn?: () => void }} Picture */

/** One plot. Fires "view" when the user zooms or pans, and "lens" whenever the mapping to pixels changes. */
export class Stage extends EventTarget {
  plot = div("lvq-plot");
  marks = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  /** Exactly covers the plot area. */
  area = div("lvq-area", this.marks);
  element = div("lvq-stage", this.plot, this.area);
  lens = lensFor([0, 0, 1, 1], 1, 1);
  theme = LIGHT;
  /** Markers and labels grow with the text, on a large screen. */
  scale = 1;

  /** @type {Picture | null} */
  picture = null;
  /** @type {Picture | null} the last one that Plotly has drawn */
  #shown = null;
  /** @type {import("./traces.js").Trace[]} */
  #traces = [];
  /** @type {unknown[]} what the traces and the layout were built from */
  #built = [];
  /** @type {WeakMap<Scene, string>} */
  #described = new WeakMap();
  /** @type {Point} of the plot area */
  #size = [0, 0];
  #panning = false;
  #listening = false;

  /** @param {Position} position shared with the player @param {AbortSignal} signal */
  constructor(position, signal, grid = false) {
    super();
    this.position = position;
    this.signal = signal;
    this.grid = grid;
    this.area.style.inset = `${MARGIN.t}px ${MARGIN.r}px ${MARGIN.b}px ${MARGIN.l}px`;
    this.marks.setAttribute("aria-hidden", "true");
    this.plot.role = "img";
    this.plot.ariaLabel = "The data and the prototypes. The explanation says what they show.";
    const sizes = new ResizeObserver(() => this.#measure());
    sizes.observe(this.element);
    this.element.addEventListener("themechange", () => this.#measure());
    signal.addEventListener("abort", () => {
      sizes.disconnect();
      // After Plotly's last animation frame, which still expects its plot.
      setTimeout(() => Plotly.purge(this.plot), 200);
    });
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
    this.picture = picture;
    this.redraw();
  }

  redraw() {
    const { picture, position } = this;
    // Plotly snaps a pan back if anything is drawn during it.
    if (!picture || this.#panning || this.signal.aborted || Math.min(...this.#size) < 20) return;
    const { scene } = picture;
    const wanted = position.view ? limited(position.view, scene.plane.home) : scene.plane.home;
    const lens = lensFor(wanted, ...this.#size);
    const look = [shownLayers(scene, position), extrasFor(position, scene.plane).effects === null];
    const basis = [
      this.#describe(scene),
      this.theme,
      String([look, this.scale, lens.box, lens.width, lens.height, Boolean(picture.frame)]),
    ];

    if (basis.some((part, index) => part !== this.#built[index])) {
      this.#built = basis;
      this.lens = lens;
      this.#rebuild(scene);
    } else if (picture.frame) {
      const shot = this.#shot(picture.frame, picture);
      const moving = this.#traces.flatMap(({ moving }, index) => (moving ? [{ index, data: moving(shot) }] : []));
      const frame = { traces: moving.map(({ index }) => index), data: moving.map(({ data }) => data) };
      Plotly.animate(this.plot, frame, AT_ONCE).catch(() => {}); // it rejects when a newer frame overtakes it
    } else {
      this.#finish();
    }
  }

  /** Plotly's tooltip, for a prototype whose drag handle covers it. @param {number | null} prototype */
  hover(prototype) {
    if (prototype === null) Plotly.Fx.unhover(this.plot);
    else Plotly.Fx.hover(this.plot, [{ curveNumber: this.#traces.length - 1, pointNumber: prototype }]);
  }

  /** Not in every frame: it makes the browser lay out the page. */
  #measure() {
    this.#size = [this.area.clientWidth, this.area.clientHeight];
    this.theme = themeOf(this.element);
    this.scale = Math.max(1, Number.parseFloat(getComputedStyle(this.element).fontSize) / 14.5);
    this.redraw();
  }

  /** @param {Frame} frame @param {Picture} picture */
  #shot(frame, { scene, phase }) {
    return { scene, frame, phase, position: this.position, lens: this.lens };
  }

  /** Two Scenes with one description share their traces, so a change of α redraws no data point. @param {Scene} scene */
  #describe(scene) {
    const known = this.#described.get(scene) ?? JSON.stringify([scene.plane, scene.members, scene.rule?.outcomes]);
    this.#described.set(scene, known);
    return known;
  }

  /** @param {Scene} scene */
  #rebuild(scene) {
    const { theme, lens, picture } = this;
    const shot = picture?.frame && this.#shot(picture.frame, picture);
    this.#traces = tracesFor(scene, this.position, theme, this.scale);
    const data = this.#traces.map(({ style, moving }) => ({ ...style, ...(shot && moving?.(shot)) }));
    const axis = (/** @type {number} */ index) => ({
      range: [lens.box[index], lens.box[index + 2]],
      title: { text: escaped(scene.plane.features[index]), standoff: 3, font: { size: 14 } },
      type: "linear",
      showgrid: this.grid || Boolean(scene.sheets) || (scene.plane.dots?.x.length ?? 99) <= 20,
      gridcolor: `${theme.faint}40`,
      ...(this.grid && lens.unit < 0.06 && { dtick: 1 }),
      zeroline: false,
      showline: true,
      mirror: true,
      linecolor: `${theme.faint}80`,
      automargin: false,
    });
    const layout = {
      width: lens.width + MARGIN.l + MARGIN.r,
      height: lens.height + MARGIN.t + MARGIN.b,
      margin: MARGIN,
      xaxis: axis(0),
      yaxis: axis(1),
      paper_bgcolor: theme.paper,
      plot_bgcolor: theme.paper,
      font: { family: FONT, color: theme.ink, size: Math.min(16, 13 * this.scale) },
      showlegend: false,
      dragmode: "pan",
      hovermode: "closest",
      hoverdistance: 8,
    };
    Plotly.react(this.plot, data, layout, CONFIG).then((plot) => {
      if (!this.#listening) this.#listen(plot);
      this.#finish();
    });
    this.dispatchEvent(new Event("lens"));
  }

  /** @param {PlotlyElement} plot */
  #listen(plot) {
    this.#listening = true;
    keepDepths(plot);
    /** @param {Record<string, number>} change @returns {Box} */
    const boxOf = (change) => {
      const keys = ["xaxis.range[0]", "yaxis.range[0]", "xaxis.range[1]", "yaxis.range[1]"];
      return /** @type {Box} */ (keys.map((key, index) => change[key] ?? this.lens.box[index]));
    };
    plot.on("plotly_animatingframe", () => this.#finish());
    plot.on("plotly_relayouting", (change) => {
      this.#panning = true;
      this.lens = lensFor(boxOf(change), this.lens.width, this.lens.height);
      this.#drawMarks(this.#shown);
      this.dispatchEvent(new Event("lens"));
    });
    plot.on("plotly_relayout", (change) => {
      this.#panning = false;
      this.#built = [];
      if (this.picture) this.#setView(limited(boxOf(change), this.picture.scene.plane.home));
    });
  }

  /** @param {Box | null} view */
  #setView(view) {
    this.position.view = view;
    this.redraw();
    this.dispatchEvent(new Event("view"));
  }

  /** The marks and the caller's own drawing wait for Plotly, so that all of a step appears in one paint. */
  #finish() {
    if (this.signal.aborted) return;
    this.#shown = this.picture;
    this.#drawMarks(this.picture);
    this.picture?.onDrawn?.();
  }

  /** @param {Picture | null} picture */
  #drawMarks(picture) {
    const lens = lensFor(this.lens.box, this.lens.width / this.scale, this.lens.height / this.scale);
    const svg =
      picture?.frame && marksSvg({ ...this.#shot(picture.frame, picture), lens }, this.theme, picture.figures ?? []);
    this.marks.innerHTML = svg ? `<g transform="scale(${this.scale})">${svg}</g>` : "";
  }
}
