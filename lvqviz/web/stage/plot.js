import { changeDetector } from "../changes.js";
import { el, escaped } from "../dom.js";
import { clamp } from "../maths.js";
import { translucent } from "../palette.js";
import { FONT, textWidth } from "./font.js";
import { ticks } from "./ticks.js";

// The stage handles the pointer itself, so that a pan, a drag and play never get in each other's way.
const CONFIG = { staticPlot: true };
// Moving traces in place is several times faster than Plotly.restyle, which redraws them all.
const AT_ONCE = { mode: "immediate", transition: { duration: 0 }, frame: { duration: 0, redraw: false } };
const TICK_PIXELS = 58;
const DESCRIPTION = "The data and the prototypes. The explanation says what they show.";

/** Gives the room for the axes, in pixels. @param {number} scale */
export const margins = (scale) => ({ l: Math.round(44 * scale), r: 2, t: 2, b: Math.round(40 * scale) });

/**
 * All that the stage asks of Plotly. Plotly works through every trace of a plot at each step, even a still or an empty
 * one. So the axes and the data are a plot of their own, and the plot over it holds only traces with something to draw.
 */
export class Plot {
  still = el("div", { class: "lvq-still", "aria-hidden": "true" });
  moving = el("div", { class: "lvq-plot", role: "img", "aria-label": DESCRIPTION });
  #needsRebuilding = changeDetector();
  #layout = {};

  /** @param {Coordinates[]} traces @param {string[]} titles of the axes @param {boolean} grid @param {Stage} stage */
  drawStill(traces, titles, grid, { viewport, theme, scale }) {
    const leastGap = viewport.pixelSize * TICK_PIXELS * scale * (grid ? 0.5 : 1);
    /** @param {number[]} range @param {number} index */
    const axis = (range, index) => {
      const { suffix, ...values } = ticks(range[0], range[1], leastGap);
      const [text, room] = [titles[index] + suffix, index ? viewport.height : viewport.width];
      const size = clamp((14 * room) / textWidth(text, 14, 400), 10, 14 * scale);
      return {
        ...values,
        title: { text: escaped(text), standoff: 3 * index, font: { size } },
        showticklabels: titles[index] !== "",
        showgrid: grid,
        gridcolor: translucent(theme.faint, 0.25),
        zeroline: false,
        showline: true,
        mirror: true,
        linecolor: translucent(theme.faint, 0.5),
        automargin: false,
      };
    };
    const font = { family: FONT, color: translucent(theme.ink, 0.75), size: 13 * scale };
    this.#layout = layoutOf(viewport, scale, () => ({ visible: false }));
    Plotly.react(this.still, traces, { ...layoutOf(viewport, scale, axis), font }, CONFIG);
  }

  /** If only their points differ from the last ones, the traces are moved in place. @param {Coordinates[]} traces */
  drawMoving(traces) {
    const drawn = traces.filter(({ x }) => x.length);
    if (this.#needsRebuilding(this.#layout, JSON.stringify(drawn.map(({ x, y, ...style }) => style)))) {
      // An empty animation cancels any move that is still waiting, which would be applied to the wrong traces.
      if (this.moving.hasChildNodes()) this.#animate([]);
      // Plotly ignores a new size until a timer has marked the last move as over, although that move is drawn already.
      Object.assign(this.moving, { _transitioning: false });
      Plotly.react(this.moving, drawn, structuredClone(this.#layout), CONFIG);
    } else if (drawn.length) this.#animate({ traces: [...drawn.keys()], data: drawn.map(({ x, y }) => ({ x, y })) });
  }

  /** Gives both plots as SVG, from back to front. */
  async svg() {
    const options = { format: "svg", width: null, height: null, imageDataOnly: true };
    return (await Promise.all([this.still, this.moving].map((plot) => Plotly.toImage(plot, options)))).join("");
  }

  remove() {
    // Purging waits, because Plotly's last animation frame would fail without its plot.
    for (const plot of [this.still, this.moving]) setTimeout(() => Plotly.purge(plot), 200);
  }

  /** @param {object} frame */
  #animate(frame) {
    Plotly.animate(this.moving, frame, AT_ONCE).catch(() => {}); // It rejects when a newer frame replaces this one.
  }
}

/** @param {Viewport} viewport @param {number} scale @param {(range: number[], index: number) => object} axisStyle */
function layoutOf({ box, width, height }, scale, axisStyle) {
  const margin = margins(scale);
  const [xaxis, yaxis] = [0, 1].map((index) => {
    const range = [box[index], box[index + 2]];
    return { range, type: "linear", ...axisStyle(range, index) };
  });
  const size = { width: width + margin.l + margin.r, height: height + margin.t + margin.b };
  return { ...size, margin, xaxis, yaxis, paper_bgcolor: "#0000", plot_bgcolor: "#0000", showlegend: false };
}
