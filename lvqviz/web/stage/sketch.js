/**
 * A stand-in for Plotly's moving traces until the picture comes to rest. Inside a Streamlit page, Plotly needs a whole
 * screen frame to move them; the same coordinates and styles as plain SVG need a fraction of one.
 */

import { glyph } from "../palette.js";
import { pathData } from "./clip.js";

/** @param {import("./traces.js").Trace} trace @param {import("./arcs.js").Coordinates} at @param {Lens} lens @param {HTMLElement} plot */
export function sketch({ style, labels }, { x, y }, lens, plot) {
  /** @type {Point[][]} */
  const runs = [[]];
  x.forEach((value, index) => {
    if (value === null) runs.push([]);
    else runs[runs.length - 1].push(lens.pixel([value, y[index] ?? 0]));
  });

  const { line, marker } = style;
  if (marker) {
    const [radius, width] = [marker.size / 2, `stroke-width="${marker.line.width}"`];
    if (!labels)
      return `<path d="${runs[0].map((at) => ring(at, radius)).join("")}" fill="none" stroke="${marker.color}" ${width}/>`;
    const look = (/** @type {number} */ index) =>
      `fill="${marker.color[index]}" stroke="${marker.line.color}" ${width}`;
    return runs[0].map((at, index) => glyph(labels[index], at, radius, look(index))).join("");
  }
  const path = runs.map((run) => pathData(run, lens)).join("");
  if (!path) return "";
  // A pattern is Plotly's own, so that the two drawings match.
  const fill = style.fillpattern
    ? `url(#${plot.querySelector(`pattern[id$="${style.uid}"]`)?.id})`
    : (style.fillcolor ?? "none");
  const dashes = line?.dash === "solid" ? "none" : line?.dash;
  return `<path d="${path}" fill="${fill}" stroke="${line?.color}" stroke-width="${line?.width}" stroke-dasharray="${dashes}" stroke-miterlimit="2"/>`;
}

/** @param {Point} at @param {number} radius */
function ring([x, y], radius) {
  return `M${x.toFixed(1)} ${(y - radius).toFixed(1)}a${radius} ${radius} 0 1 0 .01 0z`;
}
