/** What is drawn over the plot at a fixed size in pixels: names, the sample, distances and moves. */

import { along, beside, direction, distance } from "../maths.js";
import { glyph } from "../palette.js";
import { flattened } from "./arcs.js";
import { pathData } from "./clip.js";
import { drawForces } from "./forces.js";
import { drawInset, drawMove } from "./moves.js";
import { Pen } from "./pen.js";
import { PROTOTYPE_RADIUS } from "./traces.js";
import { Viewport } from "./viewport.js";

const SAMPLE_RADIUS = 14;
const LARGE = { size: 17, weight: 750, needed: true };

/** The marks are drawn on a smaller copy of the stage, which is then enlarged. @param {Framed} picture @param {Stage} stage */
export function marksSvg({ scene, frame, reached, layers }, { viewport: { box, width, height }, theme, scale }) {
  const viewport = new Viewport(box, width / scale, height / scale);
  const pen = new Pen(viewport, theme);
  const places = frame.shapes.prototypes.map((place) => viewport.pixel(place));
  const { marks } = frame;
  const nearest = marks && reached("nearest") ? marks.nearest : [];
  const moves = marks && reached("move") ? marks.moves : [];
  const roles = new Map(nearest.map(({ prototype, role }) => [prototype, role]));
  const sample = marks ? viewport.pixel(marks.sample) : null;
  const drawn = [...places.keys()].filter((index) => frame.plane?.in_plane[index] ?? true);

  if (marks && reached("window")) highlight(pen, "window", `path d="${outlinePath(frame.shapes.window, pen)}"`);
  for (const index of drawn) pen.occupy(places[index], PROTOTYPE_RADIUS + 4);
  pen.rivals = drawn.map((index) => places[index]);
  for (const figure of frame.figures) drawFigure(pen, figure);
  if (frame.forces && layers.includes("forces")) drawForces(pen, scene, frame.forces, places, drawn);
  if (sample) {
    pen.occupy(sample, SAMPLE_RADIUS + 1);
    for (const [prototype, role] of roles) {
      const edge = along(places[prototype], direction(places[prototype], sample), PROTOTYPE_RADIUS);
      pen.line([sample, edge], 1.5, 'stroke-dasharray="2 4" stroke-linecap="round"');
      highlight(pen, role.toLowerCase(), ring(places[prototype], PROTOTYPE_RADIUS + 8));
    }
    pen.svg += `<${ring(sample, SAMPLE_RADIUS)} data-drawn="sample" fill="${theme.paper}" fill-opacity="0.8" stroke="${theme.ink}" stroke-width="2.5"/>`;
    highlight(pen, "sample", ring(sample, SAMPLE_RADIUS + 5));
  }
  const tips = moves.map((move) => {
    const tip = drawMove(pen, move, places[move.prototype], scene.prototypes[move.prototype].label);
    if (viewport.holds(tip)) highlight(pen, `move-${roles.get(move.prototype)?.toLowerCase()}`, ring(tip, 13));
    return tip;
  });

  // The most important texts come first, because each takes room from those that follow.
  /** @param {Point} at @param {number} label @param {string} text @param {Parameters<Pen["placeText"]>[2]} style */
  const name = (at, label, text, style) =>
    viewport.holds(at) ? pen.placeText([at], text, { ...style, of: at }) : pointAt(pen, at, label, text);
  if (marks && sample) {
    pen.svg += glyph(marks.label, sample, 7.5, `fill="${theme.classes[marks.label]}" stroke="${theme.paper}"`);
    for (const [prototype, role] of roles) {
      const { name: own, label } = scene.prototypes[prototype];
      const towards = direction(sample, places[prototype]);
      name(places[prototype], label, `${role} = ${own}`, { ...LARGE, gap: 16, towards });
    }
    for (const prototype of roles.keys()) pen.occupyLine(sample, places[prototype], 2);
    name(sample, marks.label, marks.title, { ...LARGE, gap: 18, towards: [0, -1] });
    moves.forEach(({ sign, gentle, prototype }, index) => {
      const [text, of] = [`${gentle ? "ε " : ""}${sign > 0 ? "pull" : "push"}`, places[prototype]];
      if (viewport.holds(tips[index]))
        pen.placeText([tips[index], of], text, { of, towards: direction(tips[index], of) });
    });
  }
  for (const index of drawn.filter((index) => !roles.has(index)))
    name(places[index], scene.prototypes[index].label, scene.prototypes[index].name, { gap: 15 });
  for (const { x, y, text, dot } of frame.figures.flatMap(({ tags }) => tags)) {
    const at = viewport.pixel([x, y]);
    if (dot) pen.svg += `<${ring(at, 4.5)} fill="${theme.circles}"/>`;
    // A contour's number that was moved away from its line would seem to belong to the next one.
    const isContour = Number(text) > 0;
    if (isContour && pen.findRoom([at], 11, 8)) pen.text(at, text, 14);
    if (!isContour && viewport.holds(at)) pen.placeText([at], text, { gap: 7, towards: [0, 1], needed: true });
  }
  for (const near of frame.figures.length ? [] : nearest) {
    if (!sample || !near.distance || distance(sample, places[near.prototype]) <= 70) continue;
    const [dx, dy] = along(places[near.prototype], sample, -1);
    const anchors = [0.5, 0.35, 0.65].map((share) => along(sample, [dx, dy], share));
    const others = nearest.filter((it) => it !== near).map((it) => along(places[it.prototype], sample, -1));
    const rivals = others.flatMap((way) => [0.25, 0.5, 0.75, 1].map((share) => along(sample, way, share)));
    pen.placeText(anchors, `d_${near.role} ${near.distance}`, { gap: 4, weight: 500, towards: [dy, -dx], rivals });
  }
  drawInset(pen, scene, moves);
  return `<g transform="scale(${scale})">${pen.svg}</g>`;
}

/** @param {Point} at @param {number} radius */
const ring = ([x, y], radius) => `circle cx="${x.toFixed(1)}" cy="${y.toFixed(1)}" r="${radius}"`;

/**
 * Adds an invisible shape, which the style sheet shows while it or its term in the panel is pointed at.
 * @param {Pen} pen @param {string} mark @param {string} shape
 */
function highlight(pen, mark, shape) {
  pen.svg += `<${shape} data-mark="${mark}" fill="none"/>`;
}

/** @param {Path[]} paths @param {Pen} pen */
function outlinePath(paths, { viewport }) {
  const data = flattened(paths, viewport).map((line) => {
    const pixels = Array.from({ length: line.length / 2 }, (_, at) => viewport.pixel([line[2 * at], line[2 * at + 1]]));
    return pathData(pixels, viewport);
  });
  return data.join("");
}

/** Marks the edge of the view in the direction of something outside it. @param {Pen} pen @param {Point} target @param {number} label @param {string} text */
function pointAt(pen, target, label, text) {
  const way = direction(pen.viewport.middle, target);
  const tip = pen.viewport.pulledIn(target, 4);
  const base = along(tip, way, -16);
  const [[left, right], colour] = [beside(base, way, 8), pen.theme.classes[label]];
  pen.line([left, tip, right], 1, `fill="${colour}" data-drawn="pointer"`, colour);
  pen.occupy(along(base, way, 8), 9);
  pen.placeText([base], text, { gap: 6, towards: [-way[0], -way[1]] });
}

/** @param {Pen} pen @param {Figure} figure */
function drawFigure(pen, { bars, guides, rings }) {
  const ends = (/** @type {Line} */ line) => [pen.viewport.pixel(line), pen.viewport.pixel(line.slice(2))];
  pen.svg += `<path d="${outlinePath(rings, pen)}" fill="none" stroke="${pen.theme.ink}" stroke-width="1.2" stroke-opacity="0.55"/>`;
  for (const guide of guides) pen.line(ends(guide), 1.5, 'stroke-opacity="0.75"');
  for (const [from, to] of bars.map(ends)) {
    pen.line([from, to], 4, "", pen.theme.circles);
    for (const end of [from, to]) pen.line(beside(end, direction(to, from), 7), 2, "", pen.theme.circles);
  }
}
