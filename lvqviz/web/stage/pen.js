import { escaped } from "../dom.js";
import { pathData } from "./clip.js";

export const FONT = "'Source Sans', system-ui, sans-serif";

/** @param {number[]} from @param {number[]} direction @param {number} length @returns {Point} */
export const along = (from, direction, length) => [from[0] + direction[0] * length, from[1] + direction[1] * length];

/** @param {number[]} vector @returns {Point} */
export function unit([x, y]) {
  const length = Math.hypot(x, y);
  return length ? [x / length, y / length] : [1, 0];
}

/** Writes SVG in pixels, and keeps labels off one another. Styles are attributes, so that they survive an export. */
export class Pen {
  svg = "";
  /** @type {Box[]} */
  #taken = [];

  /** @param {Lens} lens @param {import("../palette.js").Theme} theme */
  constructor(lens, theme) {
    this.lens = lens;
    this.theme = theme;
  }

  /** @param {number[]} at @param {number} margin */
  inView([x, y], margin = 0) {
    return x >= margin && y >= margin && x <= this.lens.width - margin && y <= this.lens.height - margin;
  }

  /** @param {number[]} at @param {number} halfWidth */
  occupy([x, y], halfWidth, halfHeight = halfWidth) {
    this.#taken.push([x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight]);
  }

  /** Takes the first of `places` that is clear, or else the least covered. @param {Point[]} places @param {number} halfWidth @param {number} halfHeight */
  findRoom(places, halfWidth, halfHeight) {
    let [best, least] = [places[0], Infinity];
    for (const [x, y] of places) {
      /** @param {Box} box */
      const overlap = (box) =>
        Math.max(0, Math.min(box[2], x + halfWidth) - Math.max(box[0], x - halfWidth)) *
        Math.max(0, Math.min(box[3], y + halfHeight) - Math.max(box[1], y - halfHeight));
      const outside = 4 * halfWidth * halfHeight - overlap([0, 0, this.lens.width, this.lens.height]);
      const covered = Math.round(this.#taken.reduce((sum, box) => sum + overlap(box), 2 * outside));
      if (covered < least) [best, least] = [[x, y], covered];
      if (!covered) break;
    }
    this.occupy(best, halfWidth, halfHeight);
    return { place: best, covered: least / (4 * halfWidth * halfHeight) };
  }

  /** @param {number[][]} points @param {number} width @param {string} more */
  stroke(points, width, more = "", colour = this.theme.ink) {
    const fill = more.includes("fill=") ? "" : 'fill="none"';
    this.svg += `<path d="${pathData(points, this.lens)}" ${fill} stroke="${colour}" stroke-width="${width}" stroke-linejoin="round" ${more}/>`;
  }

  /** `d_j` in `text` gets a subscript. @param {number[]} at @param {string} text @param {number} size */
  text([x, y], text, size, weight = 600) {
    const content = escaped(text).replace(
      /^d_(\w)(.*)/,
      '<tspan font-style="italic">d</tspan><tspan dy="4" font-size="11">$1</tspan><tspan dy="-4">$2</tspan>',
    );
    const { ink, paper } = this.theme;
    this.svg +=
      `<text x="${x.toFixed(1)}" y="${(y + 0.35 * size).toFixed(1)}" font-family="${FONT}" font-size="${size}" ` +
      `font-weight="${weight}" text-anchor="middle" fill="${ink}" stroke="${paper}" stroke-width="4" ` +
      `stroke-linejoin="round" paint-order="stroke">${content}</text>`;
  }

  /**
   * Text near one of `anchors`, `gap` pixels clear of it, as near to the side `towards` as there is room.
   * An `optional` one is left out where it could not be read.
   * @param {Point[]} anchors @param {string} text @param {{ optional?: boolean, size?: number, gap?: number, towards?: Point, weight?: number, turns?: number[] }} options
   */
  label(
    anchors,
    text,
    { optional = false, size = 15, gap = 13, towards = [0.7, -0.7], weight = 600, turns = [0, 1, -1, 2, -2, 3, -3, 4] },
  ) {
    const [halfWidth, halfHeight] = [0.27 * size * text.length, 0.55 * size];
    const spots = [gap, gap + 16].flatMap((clear) => anchors.map(([x, y]) => [x, y, clear]));
    const places = spots.flatMap(([x, y, clear]) =>
      turns.map((turn) => {
        const angle = Math.atan2(towards[1], towards[0]) + (turn * Math.PI) / 4;
        const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
        // Far enough that the text's box clears the anchor, whichever way it lies.
        const push = (/** @type {number} */ part) => Math.max(-1, Math.min(1, 1.5 * part));
        return /** @type {Point} */ ([
          x + cos * clear + push(cos) * halfWidth,
          y + sin * clear + push(sin) * halfHeight,
        ]);
      }),
    );
    const { place, covered } = this.findRoom(places, halfWidth, halfHeight);
    if (!optional || covered < 0.45) this.text(place, text, size, weight);
  }

  /** A pull has a solid head and a push two open chevrons, so they differ without colour. @param {Point} from @param {Point} to @param {number} sign */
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
