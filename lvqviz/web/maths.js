/** Arithmetic on numbers, and on points in the plane. */

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {number[]} a @param {number[]} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {number[]} from @param {number[]} way @param {number} length @returns {Point} */
export const along = (from, way, length) => [from[0] + way[0] * length, from[1] + way[1] * length];

/** Gives a vector of length 1. @param {number[]} from @param {number[]} to @returns {Point} */
export function direction(from, to) {
  const length = distance(from, to);
  return length ? [(to[0] - from[0]) / length, (to[1] - from[1]) / length] : [1, 0];
}

/** Gives the points on both sides of `at`, across the direction `way`. @param {number[]} at @param {Point} way @param {number} length */
export const beside = (at, [x, y], length) => [along(at, [-y, x], length), along(at, [y, -x], length)];
