import { el, escaped } from "../dom.js";
import { translucent } from "../palette.js";
import { FONT } from "./pen.js";
import { ticks } from "./ticks.js";

// The stage handles the pointer itself, so that a pan, a drag and play never get in each other's way.
const CONFIG = { staticPlot: true };
// Moving traces in place is several times faster than Plotly.restyle, which redraws them all.
const AT_ONCE = { mode: "immediate", transition: { duration: 0 }, frame: { duration: 0, redraw: false } };
const TICK_PIXELS = 75;

/** @typedef {import("./arcs.js").Coordinates} Coordinates */

/** The room for the axes, in pixels. @param {number} scale */
export function margins(scale) {
  return { l: Math.round(48 * scale), r: 2, t: 2, b: Math.round(40 * scale) };
}

/** All that the stage asks of Plotly. */
export class Plot {
  element = el("div", {
    class: "lvq-plot",
    role: "img",
    "aria-label": "The data and the prototypes. The explanation says what they show.",
  });
  /** For each trace, whether it is drawn with no points. @type {boolean[]} */
  #empty = [];
  /** What Plotly was last asked to move. @type {(Coordinates | undefined)[]} */
  #moving = [];

  /** @param {object[]} data @param {import("./viewport.js").Viewport} viewport @param {{ titles: string[], grid: boolean, theme: Theme, scale: number }} look */
  build(data, { box, unit, width, height }, { titles, grid, theme, scale }) {
    const axis = (/** @type {number} */ index) => {
      const range = [box[index], box[index + 2]];
      const { suffix, ...values } = ticks(range[0], range[1], unit * TICK_PIXELS * scale * (grid ? 0.4 : 1));
      return {
        ...values,
        range,
        title: { text: escaped(titles[index] + suffix), standoff: 0, font: { size: 14 * scale } },
        type: "linear",
        showgrid: grid,
        gridcolor: translucent(theme.faint, 0.25),
        zeroline: false,
        showline: true,
        mirror: true,
        linecolor: translucent(theme.faint, 0.5),
        automargin: false,
      };
    };
    const margin = margins(scale);
    const layout = {
      width: width + margin.l + margin.r,
      height: height + margin.t + margin.b,
      margin,
      xaxis: axis(0),
      yaxis: axis(1),
      paper_bgcolor: "#0000",
      plot_bgcolor: "#0000",
      font: { family: FONT, color: translucent(theme.ink, 0.75), size: 13 * scale },
      showlegend: false,
    };
    // A move that Plotly has not yet made belongs to the old traces.
    const isFirst = !this.#empty.length;
    if (!isFirst) this.#animate([]);
    this.#empty = data.map(() => false);
    Plotly.react(this.element, data, layout, CONFIG);
    if (isFirst)
      /** @type {PlotlyElement} */ (/** @type {HTMLElement} */ (this.element)).on("plotly_animatingframe", () => {
        this.#empty = this.#moving.map(isEmpty);
      });
  }

  /** @param {(Coordinates | undefined)[]} places for each trace that moves */
  move(places) {
    // Each trace costs time even when it is empty, so one that stays empty is left out.
    const traces = [...places.keys()].filter(
      (index) => places[index] && !(isEmpty(places[index]) && this.#empty[index]),
    );
    this.#moving = places;
    this.#animate({ traces, data: traces.map((index) => places[index]) });
  }

  /** @param {object} frame */
  #animate(frame) {
    Plotly.animate(this.element, frame, AT_ONCE).catch(() => {}); // It rejects when a newer frame overtakes it.
  }
}

/** @param {Coordinates | undefined} at */
function isEmpty(at) {
  return at?.x.length === 1 && at.x[0] === null;
}
