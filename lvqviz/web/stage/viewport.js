import { clamp } from "../dom.js";

/** Plane coordinates to the pixels of the plot area and back, at one scale on both axes. */
export class Viewport {
  /** @param {number[]} wanted the box that it shows all of @param {number} width @param {number} height */
  constructor([xmin, ymin, xmax, ymax], width, height) {
    this.width = width;
    this.height = height;
    /** The length of one pixel. */
    this.unit = Math.max((xmax - xmin) / width, (ymax - ymin) / height);
    const [left, top] = [(xmin + xmax - this.unit * width) / 2, (ymin + ymax + this.unit * height) / 2];
    /** @type {Box} */
    this.box = [left, top - this.unit * height, left + this.unit * width, top];
  }

  /** @param {number[]} point @returns {Point} */
  pixel([x, y]) {
    return [(x - this.box[0]) / this.unit, (this.box[3] - y) / this.unit];
  }

  /** @param {number[]} pixel @returns {Point} */
  point([x, y]) {
    return [this.box[0] + x * this.unit, this.box[3] - y * this.unit];
  }

  /** @param {number[]} pixel */
  holds([x, y]) {
    return x >= 0 && y >= 0 && x <= this.width && y <= this.height;
  }

  /** The box after what lies under pixel `from` is taken to `to`, and the span multiplied. @param {number[]} from @param {number[]} to @param {number} factor @returns {Box} */
  moved(from, to, factor) {
    const [[x, y], unit] = [this.point(from), this.unit * factor];
    const [left, top] = [x - to[0] * unit, y + to[1] * unit];
    return [left, top - unit * this.height, left + unit * this.width, top];
  }
}

/** `view`, kept to where the plane's geometry is exact, and to the digits that a link needs. @param {Box} view @param {Plane} plane @returns {Box} */
export function limited(view, { home, spans: [least, most] }) {
  const [width, height] = [view[2] - view[0], view[3] - view[1]];
  const span = clamp(Math.max(width, height), least, most);
  const half = span / Math.max(width, height) / 2;
  const [x, y] = [0, 1].map((axis) => clamp((view[axis] + view[axis + 2]) / 2, home[axis] - most, home[axis] + most));
  const digits = clamp(Math.ceil(6 + Math.log10(Math.max(Math.abs(x), Math.abs(y), span) / span)), 6, 17);
  const box = [x - half * width, y - half * height, x + half * width, y + half * height];
  return /** @type {Box} */ (box.map((value) => Number(value.toPrecision(digits))));
}
