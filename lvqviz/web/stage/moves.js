/** A prototype's move on the stage: where it lands, its arrow, and the inset for one that is too small to see. */

import { along } from "../maths.js";
import { glyph } from "../palette.js";
import { textWidth } from "./font.js";
import { TEXT_SIZE } from "./pen.js";
import { PROTOTYPE_RADIUS } from "./traces.js";

const SHORT_PIXELS = 26; // A shorter move has no room for an arrow's shaft.
const INVISIBLE_PIXELS = 3;

/** @param {Pen} pen @param {number} label @param {Point} at @param {number} radius */
function outline(pen, label, at, radius) {
  const style = `fill="none" stroke="${pen.theme.classes[label]}" stroke-width="2" stroke-dasharray="3 2"`;
  return glyph(label, at, radius, style);
}

/** Gives a place on the arrow, for its text. @param {Pen} pen @param {Arrow} move @param {Point} from @param {number} label */
export function drawMove(pen, move, from, label) {
  const { way, length } = pen.viewport.arrow(move.by);
  const landing = along(from, way, length);
  // A short move gets only a head, just past where it lands, so that no arrow claims a false length.
  const isShort = length < SHORT_PIXELS;
  const tip = isShort ? along(landing, way, PROTOTYPE_RADIUS + 18) : landing;
  const glide = `--dx:${from[0] - landing[0]}px;--dy:${from[1] - landing[1]}px;--class:${pen.theme.classes[label]}`;
  pen.svg += `<g data-drawn="${move.sign > 0 ? "pull" : "push"}">`;
  pen.svg += `<g class="lvq-landing" style="${glide}">${outline(pen, label, landing, PROTOTYPE_RADIUS)}</g>`;
  pen.arrow(along(from, way, PROTOTYPE_RADIUS + 1), tip, move.sign, isShort ? 0 : move.gentle ? 2 : 3.5);
  pen.svg += "</g>";
  pen.occupy(landing, PROTOTYPE_RADIUS + 2);
  pen.occupyLine(tip, from, 7);
  return along(tip, way, -7);
}

/** Magnifies the moves that are too small to see, in a free corner. @param {Pen} pen @param {Scene} scene @param {Arrow[]} moves */
export function drawInset(pen, scene, moves) {
  const arrows = moves.filter((move) => move.length).map((move) => ({ move, ...pen.viewport.arrow(move.by) }));
  const small = arrows.filter(({ length }) => length < INVISIBLE_PIXELS);
  if (!small.length) return;
  const most = 40 / Math.max(...small.map(({ length }) => length));
  const power = 10 ** Math.floor(Math.log10(most));
  const times = Math.floor(most / power) * power;
  const caption = `magnified ×${times < 1e5 ? times : times.toExponential(0)}`;
  const titles = small.map(({ move }) => `${scene.prototypes[move.prototype].name} by ${move.length}`);
  const cell = 12 + Math.max(...titles.map((title) => textWidth(title, TEXT_SIZE, 600)));
  const [halfWidth, halfHeight] = [Math.max(cell * small.length, 12 + textWidth(caption, TEXT_SIZE, 400)) / 2, 50];
  const place = pen.findRoom(pen.corners(halfWidth, halfHeight), halfWidth, halfHeight);
  if (!place) return;
  const [x, y] = place;
  pen.svg += `<rect data-drawn="inset" x="${x - halfWidth}" y="${y - halfHeight}" width="${2 * halfWidth}" height="${2 * halfHeight}" rx="8" fill="${pen.theme.paper}" fill-opacity="0.92" stroke="${pen.theme.faint}"/>`;
  pen.text([x, y + halfHeight - 12], caption, TEXT_SIZE, 400);
  small.forEach(({ move, way, length }, index) => {
    const { label } = scene.prototypes[move.prototype];
    const middle = [x + cell * (index + 0.5 - small.length / 2), y];
    const [from, to] = [-0.5, 0.5].map((share) => along(middle, way, share * times * length));
    pen.svg += glyph(label, from, 6, `fill="${pen.theme.classes[label]}"`) + outline(pen, label, to, 6);
    pen.arrow(from, to, move.sign, 2, Math.min(1, (times * length) / 40));
    pen.text([middle[0], y - halfHeight + 12], titles[index], TEXT_SIZE);
  });
}
