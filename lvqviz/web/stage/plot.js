import { clamp, div, escaped } from "../dom.js";
import { CLEAR } from "../palette.js";
import { FONT } from "./pen.js";

export const MARGIN = { l: 52, r: 2, t: 2, b: 46 };
const CONFIG = {
  displayModeBar: false,
  scrollZoom: true,
  doubleClick: false,
  showTips: false,
  showAxisDragHandles: false,
};
// Moving traces in place is several times faster than Plotly.restyle, which redraws them all.
const AT_ONCE = { mode: "immediate", transition: { duration: 0 }, frame: { duration: 0, redraw: false } };
const RANGES = ["xaxis.range[0]", "yaxis.range[0]", "xaxis.range[1]", "yaxis.range[1]"];

/** @typedef {{ index: number, at: import("./arcs.js").Coordinates }} Moved */
/** @typedef {{ moved(): void, panning(box: Box): void, panned(box: Box): void }} Listeners */

/** All that we ask of Plotly. */
export class Plot {
  element = /** @type {PlotlyElement} */ (/** @type {HTMLElement} */ (div("lvq-plot")));
  /** From the press on: a pan is lost if Plotly is asked to draw even before it has begun to move. */
  held = false;
  /** @type {Box} */
  #box = [0, 0, 1, 1];
  /** @type {Listeners | null} until they are attached */
  #listeners;

  /** @param {Listeners} listeners @param {AbortSignal} signal */
  constructor(listeners, signal) {
    this.#listeners = listeners;
    this.element.role = "img";
    this.element.ariaLabel = "The data and the prototypes. The explanation says what they show.";
    const hold = (/** @type {PointerEvent} */ { type, target }) => {
      this.held = type === "pointerdown" && this.element.contains(/** @type {Node} */ (target));
    };
    for (const type of /** @type {const} */ (["pointerdown", "pointerup", "pointercancel"])) {
      window.addEventListener(type, hold, { signal, capture: true });
    }
    // After Plotly's last animation frame, which still expects its plot.
    signal.addEventListener("abort", () => setTimeout(() => Plotly.purge(this.element), 200));
  }

  /** @param {object[]} data @param {Lens} lens @param {{ features: string[], grid: boolean, theme: import("../palette.js").Theme, scale: number }} look */
  build(data, lens, { features, grid, theme, scale }) {
    const axis = (/** @type {number} */ index) => ({
      range: [lens.box[index], lens.box[index + 2]],
      title: { text: escaped(features[index]), standoff: 0, font: { size: clamp(14 * scale, 14, 17) } },
      type: "linear",
      showgrid: grid,
      gridcolor: `${theme.faint}40`,
      ...(grid && lens.unit > 0.008 && lens.unit < 0.055 && { dtick: 1 }),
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
      paper_bgcolor: CLEAR,
      plot_bgcolor: CLEAR,
      font: { family: FONT, color: theme.ink, size: clamp(13 * scale, 12, 16) },
      showlegend: false,
      dragmode: "pan",
      hovermode: "closest",
      hoverdistance: 8,
    };
    this.#box = lens.box;
    Plotly.react(this.element, data, layout, CONFIG);
    if (this.#listeners) this.#listen(this.#listeners);
    this.#listeners = null;
  }

  /** Keeps the traces' data current without drawing, since a picture is exported from that. @param {Moved[]} moved */
  note(moved) {
    for (const { index, at } of moved) Object.assign(this.element.data[index], at);
  }

  /** @param {Moved[]} moved */
  move(moved) {
    const frame = { traces: moved.map(({ index }) => index), data: moved.map(({ at }) => at) };
    Plotly.animate(this.element, frame, AT_ONCE).catch(() => {}); // it rejects when a newer frame overtakes it
  }

  /** The tooltip of a prototype whose drag handle covers it. @param {number | null} prototype */
  hover(prototype) {
    if (prototype === null) Plotly.Fx.unhover(this.element);
    else Plotly.Fx.hover(this.element, [{ curveNumber: this.element.data.length - 1, pointNumber: prototype }]);
  }

  /** @param {Listeners} listeners */
  #listen({ moved, panning, panned }) {
    const plot = this.element;
    /** @param {Record<string, number>} change */
    const boxOf = (change) => /** @type {Box} */ (RANGES.map((key, index) => change[key] ?? this.#box[index]));
    plot.on("plotly_animatingframe", moved);
    plot.on("plotly_relayouting", (change) => panning(boxOf(change)));
    plot.on("plotly_relayout", (change) => panned(boxOf(change)));

    // Plotly.animate gathers the traces that it moves in front of those that stay still, so the window would hide the
    // data; and it drops a zorder layer that has no moving trace. So they are put back, before the browser paints.
    new MutationObserver(() => {
      const [still, below] = [plot.querySelector(".tracestill0"), plot.querySelectorAll('[class*="tracebelow"]')];
      if (below.length && still && !still.previousSibling) still.before(...below);
    }).observe(plot, { childList: true, subtree: true });
  }
}
