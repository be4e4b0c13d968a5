/** The Forces layer's own marks: each prototype's mean move, the places that belong to a selected one, and the key. */
import { along, beside, distance } from "../maths.js";
import { textWidth } from "./font.js";
import { PROTOTYPE_RADIUS } from "./traces.js";

const KEY_SIZE = 14;
const KEY_ROW = 18;

/** @param {Pen} pen @param {Scene} scene @param {ForceMarks} forces @param {Point[]} places @param {number[]} drawn */
export function drawForces(pen, scene, { arrows, key, selection }, places, drawn) {
  const { ink, paper, classes } = pen.theme;
  drawKey(pen, key, places[selection?.prototype ?? -1]);
  for (const index of drawn.filter((index) => pen.viewport.holds(places[index]))) {
    // An arrow starts at the marker's edge, so that a short one is not hidden and keeps its true length.
    const { way, length } = pen.viewport.arrow(arrows[index]);
    const from = along(places[index], way, PROTOTYPE_RADIUS + 2);
    const fill = `fill="${classes[scene.prototypes[index].label]}"`;
    blockArrow(pen, from, way, length, `${fill} data-drawn="force"`);
    // An arrow whose head is off the stage gets another near its foot, to show which way it points.
    if (length > 40 && !pen.viewport.holds(along(from, way, length))) blockArrow(pen, from, way, 26, fill);
    pen.occupyLine(from, along(from, way, length), 5);
  }
  for (const [title, place] of Object.entries(selection?.places ?? {})) {
    const [x, y] = pen.viewport.pixel(place);
    if (!pen.viewport.holds([x, y])) continue;
    const shape = title === "class mean" ? "m-8 0h16m-8-8v16" : "m-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0";
    const path = `<path d="M${x} ${y}${shape}" data-drawn="place" fill="none"`;
    pen.svg += `${path} stroke="${paper}" stroke-width="5"/>${path} stroke="${ink}" stroke-width="2.2"/>`;
    pen.occupy([x, y], 8);
    pen.placeText([[x, y]], title, { gap: 12, towards: [0, title === "class mean" ? 1 : -1], needed: true });
  }
}

/**
 * It takes a corner that holds no prototype, or else one far from the `selected` one.
 * @param {Pen} pen @param {Record<string, string>} key @param {Point} [selected]
 */
function drawKey(pen, key, selected = [0, 0]) {
  const [{ paper, trails }, { width }] = [pen.theme, pen.viewport];
  // On a narrow stage, a text goes on in another row after each comma.
  const rows = Object.entries(key).flatMap(([kind, text]) => {
    const lines = textWidth(text, KEY_SIZE, 400) > width - 50 ? text.split(/(?<=,) /) : [text];
    return lines.map((line, index) => [index ? "" : kind, line]);
  });
  const halfWidth = 22 + Math.max(...rows.map(([, text]) => textWidth(text, KEY_SIZE, 400))) / 2;
  const halfHeight = 2 + (KEY_ROW * rows.length) / 2;
  const corners = pen.corners(halfWidth, halfHeight);
  const [farthest] = corners.toSorted((a, b) => distance(b, selected) - distance(a, selected));
  const middle = pen.findRoom(corners, halfWidth, halfHeight) ?? farthest;
  const [left, top] = along(middle, [halfWidth, halfHeight], -1);
  pen.occupy(middle, halfWidth, halfHeight);
  pen.svg += `<rect x="${left}" y="${top}" width="${2 * halfWidth}" height="${2 * halfHeight}" rx="6" fill="${paper}" fill-opacity="0.8"/>`;
  rows.forEach(([kind, text], row) => {
    const [from, to, start] = [6, 32, 38].map((x) => along([left, top], [x, 2 + KEY_ROW * (row + 0.5)], 1));
    if (kind === "arrow") blockArrow(pen, from, [1, 0], 26, `fill="${paper}"`);
    else if (kind === "path") pen.line([from, to], 2.6, 'stroke-dasharray="3 4"', trails);
    else if (kind) pen.line([from, to], 1.2, kind === "push" ? 'stroke-dasharray="5 3"' : "");
    pen.text(along(start, [0.5, 0], textWidth(text, KEY_SIZE, 400)), text, KEY_SIZE, 400);
  });
}

/** Its broad shape tells a mean move from the move of one sample. @param {Pen} pen @param {Point} from @param {Point} way @param {number} length @param {string} style */
function blockArrow(pen, from, way, length, style) {
  const head = Math.min(13, length);
  const neck = along(from, way, length - head);
  const [foot, shaft] = [from, neck].map((at) => beside(at, way, 0.2 * head));
  const barb = beside(neck, way, 0.6 * head);
  pen.line([foot[0], shaft[0], barb[0], along(from, way, length), barb[1], shaft[1], foot[1], foot[0]], 1.2, style);
}
