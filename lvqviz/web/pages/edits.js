/** What a gesture means, as an edit for Python to check. Edits are kept in the data's own units. */

import { isOn } from "../stage/layers.js";
import { snapped } from "../stage/lens.js";

export const REACH = 16; // pixels

/** @param {import("../stage/stage.js").Stage} stage @param {number} prototype @param {Point} to */
export function placeEdit(stage, prototype, to) {
  const { label, number } = sceneOf(stage).members[prototype];
  return { kind: "place", step: stage.position.step, label, number, ...original(stage, to) };
}

/** Nothing, if the stroke meets nothing to act on. @param {import("../stage/stage.js").Stage} stage @param {string} mode @param {number} label @param {Point[]} pixels */
export function strokeEdit(stage, mode, label, pixels) {
  const [scene, { lens, position }] = [sceneOf(stage), stage];
  /** The indexes of the `places` under a pixel, the closest first. @param {number[][]} places @param {Point} pixel */
  const under = (places, pixel) =>
    places
      .map((place, index) => ({ index, gap: Math.hypot(...lens.pixel(place).map((v, axis) => v - pixel[axis])) }))
      .filter(({ gap }) => gap < REACH)
      .sort((a, b) => a.gap - b.gap)
      .map(({ index }) => index);

  if (mode === "Draw") {
    return { kind: "draw", label, points: pixels.map((pixel) => Object.values(original(stage, lens.point(pixel)))) };
  }
  if (mode === "Add") {
    const member = scene.members[under(stage.picture?.frame?.shapes.prototypes ?? [], pixels[0])[0]];
    if (member) return { kind: "remove", label: member.label, number: member.number };
    return { kind: "add", label, ...original(stage, lens.point(pixels[0])) };
  }
  const { x = [], y = [], ids = [], is_test = [] } = scene.plane.dots ?? {};
  const dots = x.map((_, row) => (is_test[row] && !isOn(position, "test") ? [Infinity, Infinity] : [x[row], y[row]]));
  const brushed = mode === "Erase" && pixels.length > 1;
  const rows = brushed ? pixels.flatMap((pixel) => under(dots, pixel)) : under(dots, pixels[0]).slice(0, 1);
  const points = [...new Set(rows.map((row) => ids[row]))];
  if (!points.length) return null;
  return mode === "Erase" ? { kind: "erase", points } : { kind: "choose", step: position.step, point: points[0] };
}

/** @param {import("../stage/stage.js").Stage} stage */
function sceneOf(stage) {
  return /** @type {import("../stage/stage.js").Picture} */ (stage.picture).scene;
}

/** @param {import("../stage/stage.js").Stage} stage @param {Point} point */
function original(stage, point) {
  const { offset, scale } = sceneOf(stage).plane;
  const [x, y] = point.map((value, axis) => snapped(value * scale[axis] + offset[axis], stage.lens.unit * scale[axis]));
  return { x, y };
}
