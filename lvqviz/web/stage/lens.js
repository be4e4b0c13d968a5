import { clamp } from "../dom.js";

// Python's cells reach 10,000 widths of the data, and its coordinates are rounded to about 1e-7 of one.
const ZOOM_OUT = 100;
const ZOOM_IN = 1000;

/** The lens that shows all of `wanted` at one scale on both axes. @param {Box} wanted @param {number} width @param {number} height @returns {Lens} */
export function lensFor(wanted, width, height) {
  const unit = Math.max((wanted[2] - wanted[0]) / width, (wanted[3] - wanted[1]) / height);
  const left = (wanted[0] + wanted[2] - unit * width) / 2;
  const top = (wanted[1] + wanted[3] + unit * height) / 2;
  return {
    box: [left, top - unit * height, left + unit * width, top],
    width,
    height,
    unit,
    pixel: ([x, y]) => [(x - left) / unit, (top - y) / unit],
    point: ([x, y]) => [left + x * unit, top - y * unit],
  };
}

/** `view` scaled about its middle, and kept to where the geometry holds. @param {Box} view @param {Box} home @returns {Box} */
export function limited(view, home, factor = 1) {
  const size = Math.max(home[2] - home[0], home[3] - home[1]);
  const [width, height] = [view[2] - view[0], view[3] - view[1]];
  const span = Math.max(width, height);
  const scale = clamp(span * factor, size / ZOOM_IN, size * ZOOM_OUT) / span;
  const reach = 3 * ZOOM_OUT * size;
  const [x, y] = [0, 1].map((axis) => clamp((view[axis] + view[axis + 2]) / 2, home[axis] - reach, home[axis] + reach));
  return [x - (scale * width) / 2, y - (scale * height) / 2, x + (scale * width) / 2, y + (scale * height) / 2];
}

/** A pointed-at coordinate, with no more digits than a pixel is worth. @param {number} value @param {number} unit */
export function snapped(value, unit) {
  const step = 10 ** Math.floor(Math.log10(unit));
  return Number((Math.round(value / step) * step).toPrecision(15));
}
