import { along, clamp, direction } from "../maths.js";

const LONGEST_PIXELS = 1e5;

/** Converts plane coordinates to the pixels of the plot area and back, at one scale on both axes. */
export class Viewport {
  /** @param {number[]} wanted a box that must be wholly in view @param {number} width @param {number} height */
  constructor([xmin, ymin, xmax, ymax], width, height) {
    this.width = width;
    this.height = height;
    /** @type {Point} */
    this.middle = [width / 2, height / 2];
    const size = Math.max((xmax - xmin) / width, (ymax - ymin) / height);
    this.pixelSize = size;
    const [left, top] = [(xmin + xmax - size * width) / 2, (ymin + ymax + size * height) / 2];
    /** @type {Box} */
    this.box = [left, top - size * height, left + size * width, top];
  }

  /** @param {number[]} point @returns {Point} */
  pixel([x, y]) {
    return [(x - this.box[0]) / this.pixelSize, (this.box[3] - y) / this.pixelSize];
  }

  /** @param {number[]} pixel @returns {Point} */
  point([x, y]) {
    return [this.box[0] + x * this.pixelSize, this.box[3] - y * this.pixelSize];
  }

  /** Gives a vector's direction on the screen, and its length in pixels. @param {number[]} vector */
  arrow([x, y]) {
    return { way: direction([0, 0], [x, -y]), length: Math.min(Math.hypot(x, y) / this.pixelSize, LONGEST_PIXELS) };
  }

  /** @param {number[]} pixel */
  holds([x, y]) {
    return x >= 0 && y >= 0 && x <= this.width && y <= this.height;
  }

  /** Moves a pixel that is out of view towards the middle, to `margin` inside the edge. @param {Point} pixel @param {number} margin */
  pulledIn(pixel, margin) {
    const way = direction(this.middle, pixel);
    const reach = Math.min(...this.middle.map((half, axis) => (half - margin) / Math.abs(way[axis])));
    return this.holds(pixel) ? pixel : along(this.middle, way, reach);
  }

  /** @param {number[][]} points */
  showsAll(points) {
    return points.every((point) => this.holds(this.pixel(point)));
  }
}

/**
 * Keeps a view within the range where Python's outlines are exact, and rounds it so that the link stays short.
 * @param {Box} view @param {Plane} plane @returns {Box}
 */
export function limited(view, { home, spans: [least, most] }) {
  const [width, height] = [view[2] - view[0], view[3] - view[1]];
  const span = clamp(Math.max(width, height), least, most);
  const half = span / Math.max(width, height) / 2;
  const [x, y] = [0, 1].map((axis) => clamp((view[axis] + view[axis + 2]) / 2, home[axis] - most, home[axis] + most));
  const digits = clamp(Math.ceil(6 + Math.log10(Math.max(Math.abs(x), Math.abs(y), span) / span)), 6, 17);
  const box = [x - half * width, y - half * height, x + half * width, y + half * height];
  return /** @type {Box} */ (box.map((value) => Number(value.toPrecision(digits))));
}
