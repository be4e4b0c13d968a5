/** What is drawn over the plot at a fixed size in pixels: names, the sample, distances, moves and thin edges. */

import { glyph } from "../palette.js";
import { outlined } from "./arcs.js";
import { isOn, reached } from "./layers.js";
import { along, Pen, unit } from "./pen.js";
import { PROTOTYPE_RADIUS } from "./traces.js";

// A move under SMALL pixels gets an arrow of length CUE, and its true size in the inset.
const SMALL = 26;
const CUE = 42;
const SAMPLE_RADIUS = 14;

/** @param {import("./traces.js").Shot} shot @param {import("../palette.js").Theme} theme @param {Figure[]} figures */
export function marksSvg({ scene, frame, position, phase, lens }, theme, figures) {
  const pen = new Pen(lens, theme);
  const places = frame.shapes.prototypes.map(lens.pixel);
  const { marks } = frame;
  const nearest = marks && reached(phase, "nearest") ? marks.nearest : [];
  const moves = marks && reached(phase, "move") ? marks.moves : [];
  const sample = marks && lens.pixel(marks.sample);
  if (isOn(position, "cells")) for (const edge of frame.shapes.edges) pen.stroke(ends(pen, edge), 1, "", theme.faint);
  for (const place of places) pen.occupy(place, PROTOTYPE_RADIUS + 2);
  for (const figure of figures) drawFigure(pen, figure);

  if (marks && sample) {
    pen.occupy(sample, SAMPLE_RADIUS);
    for (const { prototype } of nearest) {
      const way = unit([sample[0] - places[prototype][0], sample[1] - places[prototype][1]]);
      pen.stroke(
        [sample, along(places[prototype], way, PROTOTYPE_RADIUS)],
        1.5,
        'stroke-dasharray="2 4" stroke-linecap="round"',
      );
      for (let share = 0.1; share < 1; share += 0.1) pen.occupy(between(sample, places[prototype], share), 3);
    }
    pen.svg += `<circle data-mark="sample" cx="${sample[0]}" cy="${sample[1]}" r="${SAMPLE_RADIUS}" fill="${theme.paper}" fill-opacity="0.8" stroke="${theme.ink}" stroke-width="2.5"/>`;
  }
  const tips = moves.map((move) => drawMove(pen, move, places[move.prototype], scene.members[move.prototype].label));

  scene.members.forEach(({ name, label }, index) => {
    const role = nearest.find(({ prototype }) => prototype === index)?.role;
    const text = role ? `${role} = ${name}` : name;
    // The way to the sample is left free for the distance.
    const towards = role && sample ? unit([places[index][0] - sample[0], places[index][1] - sample[1]]) : undefined;
    const style = { size: role ? 17 : 15, weight: role ? 750 : 600, towards, gap: 15 };
    if (pen.inView(places[index])) pen.label([places[index]], text, style);
    else pointAt(pen, places[index], label, text);
  });

  if (marks && sample) {
    // Over the arrows, which reach it from a prototype close by.
    pen.svg += glyph(marks.label, sample, 7.5, `fill="${theme.classes[marks.label]}" stroke="${theme.paper}"`);
    const name = scene.plane.classes[marks.label];
    const text = `x, class ${name.length > 20 ? `${name.slice(0, 19)}…` : name}`;
    if (pen.inView(sample)) pen.label([sample], text, { size: 17, weight: 750, gap: 18, towards: [0, -1] });
    else pointAt(pen, sample, marks.label, text);
    moves.forEach(({ sign, gentle }, index) => {
      const word = `${gentle ? "ε " : ""}${sign > 0 ? "pull" : "push"}`;
      if (pen.inView(tips[index])) pen.label([tips[index]], word, { gap: 11, towards: [0, 1] });
    });
    for (const { prototype, role, distance } of nearest) {
      const anchors = [0.5, 0.35, 0.65].map((share) => between(sample, places[prototype], share));
      const [dx, dy] = unit([places[prototype][0] - sample[0], places[prototype][1] - sample[1]]);
      const style = {
        gap: 5,
        optional: true,
        weight: 500,
        towards: /** @type {Point} */ ([dy, -dx]),
        turns: [0, 4, 1, -1, 3, -3],
      };
      if (pen.inView(anchors[0])) pen.label(anchors, `d_${role} ${distance}`, style);
    }
  }
  for (const { x, y, text, dot } of figures.flatMap(({ tags }) => tags)) {
    const at = lens.pixel([x, y]);
    if (dot) pen.svg += `<circle cx="${at[0]}" cy="${at[1]}" r="4.5" fill="${theme.circles}"/>`;
    if (pen.inView(at)) pen.label([at], text, { size: 13, gap: 7, towards: [0, 1] });
  }
  drawInset(pen, scene, moves);
  return pen.svg;
}

/** @param {Pen} pen @param {Line} line */
function ends(pen, line) {
  return [pen.lens.pixel(line), pen.lens.pixel(line.slice(2))];
}

/** @param {Point} from @param {Point} to @param {number} share */
function between(from, to, share) {
  return along(from, [to[0] - from[0], to[1] - from[1]], share);
}

/** @param {Pen} pen @param {Arrow} move @returns {[Point, number]} its direction and length on screen */
function onScreen(pen, { by }) {
  return [unit([by[0], -by[1]]), Math.hypot(...by) / pen.lens.unit];
}

/** @param {Pen} pen @param {number} label @param {Point} at @param {number} radius */
function ghost(pen, label, at, radius) {
  return glyph(
    label,
    at,
    radius,
    `fill="none" stroke="${pen.theme.classes[label]}" stroke-width="2" stroke-dasharray="3 2"`,
  );
}

/** @param {Pen} pen @param {Arrow} move @param {Point} from @param {number} label */
function drawMove(pen, move, from, label) {
  const [direction, length] = onScreen(pen, move);
  const [landing, tip] = [
    along(from, direction, length),
    along(from, direction, length < SMALL ? CUE : Math.min(length, 1e5)),
  ];
  const glide = `--dx:${from[0] - landing[0]}px;--dy:${from[1] - landing[1]}px;--class:${pen.theme.classes[label]}`;
  pen.svg += `<g data-mark="${move.sign > 0 ? "pull" : "push"}">`;
  pen.svg += `<g class="lvq-landing" style="${glide}">${ghost(pen, label, landing, PROTOTYPE_RADIUS)}</g>`;
  pen.arrow(along(from, direction, PROTOTYPE_RADIUS + 1), tip, move.sign, move.gentle ? 2 : 3.5);
  pen.svg += "</g>";
  for (const share of [0.55, 0.85]) pen.occupy(between(from, tip, share), 8);
  return between(from, tip, 0.8);
}

/** Marks the edge of the view in the direction of something outside it. @param {Pen} pen @param {Point} target @param {number} label @param {string} text */
function pointAt(pen, target, label, text) {
  const middle = [pen.lens.width / 2, pen.lens.height / 2];
  const direction = unit([target[0] - middle[0], target[1] - middle[1]]);
  const reach = Math.min(...middle.map((half, axis) => (half - 4) / Math.abs(direction[axis])));
  const [tip, base] = [along(middle, direction, reach), along(middle, direction, reach - 16)];
  const aside = [-direction[1], direction[0]];
  const colour = pen.theme.classes[label];
  pen.stroke([along(base, aside, 8), tip, along(base, aside, -8)], 1, `fill="${colour}" data-mark="pointer"`, colour);
  pen.label([base], text, { size: 13, gap: 4, towards: [-direction[0], -direction[1]] });
}

/** Each small move at its true direction and a stated magnification. @param {Pen} pen @param {Scene} scene @param {Arrow[]} moves */
function drawInset(pen, scene, moves) {
  const small = moves.filter((move) => onScreen(pen, move)[1] < SMALL);
  if (!small.length) return;
  const [cell, halfHeight, span, size] = [96, 46, 2 * SMALL, 13];
  const halfWidth = (cell * small.length) / 2;
  const [xs, ys] = [
    [6 + halfWidth, pen.lens.width - 6 - halfWidth],
    [pen.lens.height - 6 - halfHeight, 6 + halfHeight],
  ];
  const corners = ys.flatMap((y) => xs.map((x) => /** @type {Point} */ ([x, y])));
  const [x, y] = pen.findRoom(corners, halfWidth, halfHeight).place;
  pen.svg += `<rect data-mark="inset" x="${x - halfWidth}" y="${y - halfHeight}" width="${2 * halfWidth}" height="${2 * halfHeight}" rx="8" fill="${pen.theme.paper}" fill-opacity="0.92" stroke="${pen.theme.faint}"/>`;
  const most = span / Math.max(...small.map((move) => onScreen(pen, move)[1]));
  const power = 10 ** Math.floor(Math.log10(most));
  const times = Math.floor(most / power) * power;
  pen.text([x, y + halfHeight - 11], `magnified ×${times < 1e5 ? times : times.toExponential(0)}`, size, 400);
  small.forEach((move, index) => {
    const { name, label } = scene.members[move.prototype];
    const [direction, length] = onScreen(pen, move);
    const middle = [x - halfWidth + cell * (index + 0.5), y];
    const [from, to] = [-0.5, 0.5].map((share) => along(middle, direction, share * times * length));
    pen.svg += glyph(label, from, 6, `fill="${pen.theme.classes[label]}"`) + ghost(pen, label, to, 6);
    pen.arrow(from, to, move.sign, 2, Math.min(1, (times * length) / 40));
    pen.text([middle[0], y - halfHeight + 11], `${name} by ${move.length}`, size);
  });
}

/** @param {Pen} pen @param {Figure} figure */
function drawFigure(pen, { bars, guides, rings }) {
  for (const ring of rings) {
    const { x, y } = outlined([ring], pen.lens);
    const points = x.slice(0, -1).map((value, index) => pen.lens.pixel([value ?? 0, y[index] ?? 0]));
    pen.stroke(points, 1.2, 'stroke-opacity="0.55"');
  }
  for (const guide of guides) pen.stroke(ends(pen, guide), 1.5, 'stroke-opacity="0.75"');
  for (const bar of bars) {
    const [from, to] = ends(pen, bar);
    const [dx, dy] = unit([to[0] - from[0], to[1] - from[1]]);
    pen.stroke([from, to], 4, "", pen.theme.circles);
    for (const end of [from, to])
      pen.stroke([along(end, [dy, -dx], 7), along(end, [-dy, dx], 7)], 2, "", pen.theme.circles);
  }
}
