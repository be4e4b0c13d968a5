import { distance } from "../maths.js";
import { PROTOTYPE_RADIUS, placesOf, shownRows } from "./traces.js";

const POINT_REACH_PIXELS = 7;

/** Names the prototype or the data point at `pixel`. @param {HTMLElement} tooltip @param {Stage} stage @param {Point | null} pixel */
export function showTooltip(tooltip, stage, pixel) {
  const text = pixel && textAt(stage, pixel);
  tooltip.hidden = !text;
  if (!text) return;
  const aside = pixel[0] < stage.viewport.width / 2 ? "16px" : "-100% - 16px";
  tooltip.textContent = text;
  tooltip.style.translate = `calc(${pixel[0]}px + ${aside}) calc(${pixel[1]}px - 50%)`;
}

/** @param {Stage} stage @param {Point} pixel */
function textAt({ picture, viewport, scale }, pixel) {
  if (!picture || picture.frame?.plane) return "";
  const { plane, prototypes } = picture.scene;
  const pointer = viewport.point(pixel);
  /** @param {number[][]} places @param {number} reach */
  const nearest = (places, reach) => {
    const distances = places.map((place) => distance(place, pointer) / viewport.pixelSize);
    return distances.indexOf(Math.min(...distances, reach * scale));
  };
  const places = picture.frame?.shapes.prototypes ?? [];
  const index = nearest(places, PROTOTYPE_RADIUS + 2);
  if (index >= 0) return described(plane, prototypes[index].name, prototypes[index].label, places[index]);

  const { x, y, is_test, names, labels } = plane.dots;
  const rows = shownRows(picture);
  const row = rows[nearest(placesOf(plane.dots, rows), POINT_REACH_PIXELS)];
  if (row === undefined) return "";
  return described(plane, names[row] ?? (is_test[row] ? "Test point" : "Point"), labels[row], [x[row], y[row]]);
}

/** @param {Plane} plane @param {string} name @param {number} label @param {number[]} point */
function described({ classes, offset, scale, spans }, name, label, point) {
  // Points far from the origin need more digits to be told apart.
  const digits = Math.min(15, 5 + Math.max(0, Math.log10(Math.hypot(...point) / spans[0] / 1000)));
  const pair = (/** @type {number[]} */ values) => `(${values.map((v) => Number(v.toPrecision(digits))).join(", ")})`;
  const original = pair(point.map((value, axis) => value * scale[axis] + offset[axis]));
  const inOriginalUnits = original === pair(point) ? "" : `\n${original} in the original units`;
  return `${name}, class ${classes[label]}\n${pair(point)}${inOriginalUnits}`;
}
