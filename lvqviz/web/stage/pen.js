import { escaped } from "../dom.js";
import { pathData } from "./clip.js";

export const FONT = "'Source Sans', system-ui, sans-serif";
export const LABEL_SIZE = 15;

const ruler = new OffscreenCanvas(1, 1).getContext("2d");
/** @type {Map<string, number>} */
const widths = new Map();
document.fonts.addEventListener("loadingdone", () => widths.clear());

/** @param {number[]} from @param {number[]} direction @param {number} length @returns {Point} */
export const along = (from, direction, length) => [from[0] + direction[0] * length, from[1] + direction[1] * length];

/** @param {number[]} vector @returns {Point} */
export function unit([x, y]) {
  const length = Math.hypot(x, y);
  return length ? [x / length, y / length] : [1, 0];
}

/** @param {string} text @param {number} size @param {number} weight */
export function textWidth(text, size, weight) {
  const font = `${weight} ${size}px ${FONT}`;
  if (ruler && !widths.has(font + text)) {
    if (widths.size > 2000) widths.clear();
    ruler.font = font;
    widths.set(font + text, ruler.measureText(text.replace("_", "")).width);
  }
  return widths.get(font + text) ?? 0;
}

/** Writes SVG in pixels, and keeps labels clear of one another. Styles are attributes, so that they survive an export. */
export class Pen {
  svg = "";
  /** @type {Box[]} */
  #taken = [];

  /** @param {import("./viewport.js").Viewport} viewport @param {Theme} theme */
  constructor(viewport, theme) {
    this.viewport = viewport;
    this.theme = theme;
  }

  /** @param {number[]} at @param {number} halfWidth */
  occupy([x, y], halfWidth, halfHeight = halfWidth) {
    this.#taken.push([x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight]);
  }

  /** Keeps labels off a line. @param {number[]} from @param {number[]} to @param {number} halfWidth */
  occupyLine(from, to, halfWidth) {
    const [direction, length] = [
      unit([to[0] - from[0], to[1] - from[1]]),
      Math.hypot(to[0] - from[0], to[1] - from[1]),
    ];
    for (let done = 0; done <= Math.min(length, 2000); done += 12) this.occupy(along(from, direction, done), halfWidth);
  }

  /** Takes the first of `places` where a box is in view and covers nothing. @param {Point[]} places @param {number} halfWidth @param {number} halfHeight */
  findRoom(places, halfWidth, halfHeight) {
    const place = places.find(([x, y]) => {
      const [left, top, right, bottom] = [x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight];
      const isClear = (/** @type {Box} */ box) =>
        box[2] <= left || box[0] >= right || box[3] <= top || box[1] >= bottom;
      return this.viewport.holds([left, top]) && this.viewport.holds([right, bottom]) && this.#taken.every(isClear);
    });
    if (place) this.occupy(place, halfWidth, halfHeight);
    return place;
  }

  /** @param {number[][]} points @param {number} width @param {string} more */
  stroke(points, width, more = "", colour = this.theme.ink) {
    const fill = more.includes("fill=") ? "" : 'fill="none"';
    this.svg += `<path d="${pathData(points, this.viewport)}" ${fill} stroke="${colour}" stroke-width="${width}" stroke-linejoin="round" ${more}/>`;
  }

  /** `d_j` in `text` gets a subscript. @param {number[]} at @param {string} text @param {number} size */
  text([x, y], text, size, weight = 600) {
    const content = escaped(text).replace(
      /^d_(\w)(.*)/,
      'd<tspan dy="3" font-size="12">$1</tspan><tspan dy="-3">$2</tspan>',
    );
    const { ink, paper } = this.theme;
    this.svg +=
      `<text x="${x.toFixed(1)}" y="${(y + 0.35 * size).toFixed(1)}" font-family="${FONT}" font-size="${size}" ` +
      `font-weight="${weight}" text-anchor="middle" fill="${ink}" stroke="${paper}" stroke-width="3.5" ` +
      `stroke-opacity="0.85" stroke-linejoin="round" paint-order="stroke">${content}</text>`;
  }

  /**
   * Text beside one of `anchors`, as near to the side `towards` as there is room. Where there is none it is left out,
   * so the most needed label must come first. One that is `needed` may go farther, on a thin line.
   * @param {Point[]} anchors @param {string} text @param {{ needed?: boolean, size?: number, gap?: number, towards?: number[], weight?: number }} options
   */
  label(anchors, text, { needed = false, size = LABEL_SIZE, gap = 13, towards = [0.7, -0.7], weight = 600 }) {
    const [halfWidth, halfHeight] = [textWidth(text, size, weight) / 2 + 1, 0.72 * size];
    // Far enough that the text's box clears the anchor, whichever way it lies.
    const push = (/** @type {number} */ part) => Math.max(-1, Math.min(1, 1.5 * part));
    for (const clear of needed ? [gap, gap + 8, gap + 26, gap + 50, gap + 85] : [gap, gap + 8]) {
      for (const [x, y] of anchors) {
        const places = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6].map((turn) => {
          const angle = Math.atan2(towards[1], towards[0]) + (turn * Math.PI) / 6;
          const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
          return /** @type {Point} */ ([
            x + cos * clear + push(cos) * halfWidth,
            y + sin * clear + push(sin) * halfHeight,
          ]);
        });
        const place = this.findRoom(places, halfWidth, halfHeight);
        if (!place) continue;
        if (clear > gap + 8) {
          const way = unit([place[0] - x, place[1] - y]);
          this.stroke([along([x, y], way, gap - 3), along([x, y], way, clear)], 1, 'stroke-opacity="0.7"');
        }
        return this.text(place, text, size, weight);
      }
    }
  }

  /** A pull has a solid head and a push two open chevrons, so they differ without colour. @param {Point} from @param {Point} to @param {number} sign @param {number} width 0 draws the head alone */
  arrow(from, to, sign, width = 3.5, scale = 1) {
    const direction = unit([to[0] - from[0], to[1] - from[1]]);
    const aside = [-direction[1], direction[0]];
    /** @param {number} back @param {number} length @param {number} spread */
    const head = (back, length, spread) => {
      const base = along(to, direction, -scale * (back + length));
      return [
        along(base, aside, scale * spread),
        along(to, direction, -scale * back),
        along(base, aside, -scale * spread),
      ];
    };
    if (sign > 0) {
      this.stroke([from, along(to, direction, -8 * scale)], width);
      this.stroke(head(0, 12, 7), 1, `fill="${this.theme.ink}"`);
    } else {
      this.stroke([from, to], width / 2);
      for (const back of [0, 7]) this.stroke(head(back, 7, 7), 2.5);
    }
  }
}
