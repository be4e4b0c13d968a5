import { escaped } from "../dom.js";
import { along, beside, clamp, direction, distance } from "../maths.js";
import { pathData } from "./clip.js";
import { FONT, textWidth } from "./font.js";

export const TEXT_SIZE = 15;
/** The sides to try for a text, in twelfths of a turn from the side that is wanted. */
const TURNS = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6];
const SUBSCRIPTED = 'd<tspan dy="3" font-size="12">$1</tspan><tspan dy="-3">$2</tspan>';

/** Writes SVG in pixels, and keeps texts clear of one another. Styles are attributes, so that they survive an export. */
export class Pen {
  svg = "";
  /** The prototypes. A text that is about one of them must be nearer to it than to the others. @type {Point[]} */
  rivals = [];
  /** @type {Box[]} */
  #taken = [];

  /** @param {Viewport} viewport @param {Theme} theme */
  constructor(viewport, theme) {
    this.viewport = viewport;
    this.theme = theme;
  }

  /** @param {number[]} at @param {number} halfWidth */
  occupy([x, y], halfWidth, halfHeight = halfWidth) {
    this.#taken.push([x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight]);
  }

  /** Keeps texts off a line. @param {number[]} from @param {number[]} to @param {number} halfWidth */
  occupyLine(from, to, halfWidth) {
    const [way, length] = [direction(from, to), Math.min(distance(from, to), 2000)];
    for (let done = 0; done <= length; done += 12) this.occupy(along(from, way, done), halfWidth);
  }

  /** Gives the middle of a box in each corner of the view. @param {number} halfWidth @param {number} halfHeight */
  corners(halfWidth, halfHeight) {
    const [x, y, { width, height }] = [4 + halfWidth, 4 + halfHeight, this.viewport];
    return [height - y, y].flatMap((y) => [x, width - x].map((x) => [x, y]));
  }

  /** Takes the first of `places` where a box is in view and covers nothing. @param {number[][]} places @param {number} halfWidth @param {number} halfHeight */
  findRoom(places, halfWidth, halfHeight) {
    const place = places.find(([x, y]) => {
      const [left, top, right, bottom] = [x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight];
      const covers = this.#taken.some((box) => box[2] > left && box[0] < right && box[3] > top && box[1] < bottom);
      return this.viewport.holds([left, top]) && this.viewport.holds([right, bottom]) && !covers;
    });
    if (place) this.occupy(place, halfWidth, halfHeight);
    return place;
  }

  /** @param {number[][]} points @param {number} width @param {string} more attributes */
  line(points, width, more = "", colour = this.theme.ink) {
    const fill = more.includes("fill=") ? "" : 'fill="none"';
    this.svg += `<path d="${pathData(points, this.viewport)}" ${fill} stroke="${colour}" stroke-width="${width}" stroke-linejoin="round" ${more}/>`;
  }

  /** `d_j` in `text` gets a subscript. @param {number[]} at @param {string} text @param {number} size */
  text([x, y], text, size, weight = 600) {
    const content = escaped(text).replace(/^d_(\w)(.*)/, SUBSCRIPTED);
    const { ink, paper } = this.theme;
    this.svg +=
      `<text x="${x.toFixed(1)}" y="${(y + 0.35 * size).toFixed(1)}" font-family="${FONT}" font-size="${size}" ` +
      `font-weight="${weight}" text-anchor="middle" fill="${ink}" stroke="${paper}" stroke-width="3.5" ` +
      `stroke-opacity="0.85" stroke-linejoin="round" paint-order="stroke">${content}</text>`;
  }

  /**
   * Writes beside one of `anchors`, as near to the side `towards` as there is room. With no room the text is left out,
   * so the most important one must come first. One that is `needed` may go farther away, on a thin line.
   * @param {Point[]} anchors @param {string} text @param {{ of?: Point, rivals?: Point[], needed?: boolean, size?: number, gap?: number, towards?: number[], weight?: number }} options
   */
  placeText(anchors, text, options) {
    const { of, rivals, needed = false, size = TEXT_SIZE, gap = 13, towards = [0.7, -0.7], weight = 600 } = options;
    const [halfWidth, halfHeight] = [textWidth(text, size, weight) / 2 + 1, 0.72 * size];
    const angles = TURNS.map((turn) => Math.atan2(towards[1], towards[0]) + (turn * Math.PI) / 6);
    for (const away of needed ? [gap, gap + 8, gap + 26, gap + 50, gap + 85] : [gap, gap + 8]) {
      for (const anchor of anchors) {
        // The text's middle goes out by up to half its size more, so that its box clears the anchor on any side.
        const places = angles.map((angle) => [
          anchor[0] + Math.cos(angle) * away + clamp(1.5 * Math.cos(angle), -1, 1) * halfWidth,
          anchor[1] + Math.sin(angle) * away + clamp(1.5 * Math.sin(angle), -1, 1) * halfHeight,
        ]);
        const isOwn = (/** @type {number[]} */ at) =>
          (rivals ?? (of ? this.rivals : [])).every((it) => distance(at, of ?? anchor) <= distance(at, it) + 0.5);
        const place = this.findRoom(away > gap + 8 ? places : places.filter(isOwn), halfWidth, halfHeight);
        if (!place) continue;
        const way = direction(anchor, place);
        const leader = [along(anchor, way, gap - 3), along(anchor, way, away)];
        if (away > gap + 8) {
          this.line(leader, 1, 'stroke-opacity="0.7"');
          this.occupyLine(leader[0], leader[1], 3);
        }
        return this.text(place, text, size, weight);
      }
    }
  }

  /**
   * A pull has a solid head and a push two open chevrons, so that they differ without colour.
   * @param {Point} from @param {Point} to @param {number} sign @param {number} width 0 draws the head alone
   */
  arrow(from, to, sign, width, scale = 1) {
    const way = direction(from, to);
    /** @param {number} back @param {number} length */
    const head = (back, length) => {
      const [left, right] = beside(along(to, way, -scale * (back + length)), way, scale * 7);
      return [left, along(to, way, -scale * back), right];
    };
    if (sign > 0) {
      this.line([from, along(to, way, -8 * scale)], width);
      this.line(head(0, 12), 1, `fill="${this.theme.ink}"`);
    } else {
      this.line([from, to], width / 2);
      for (const back of [0, 7]) this.line(head(back, 7), 2.5);
    }
  }
}
