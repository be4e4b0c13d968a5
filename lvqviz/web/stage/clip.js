const OUTSET = 40;

/**
 * Pixels as SVG path data, cut to a little outside the view. Cells reach millions of pixels away, where a browser's
 * single precision would shift them. What is cut off is replaced by a run along the cut, out of sight.
 * @param {number[][]} pixels @param {import("./viewport.js").Viewport} viewport
 */
export function pathData(pixels, { width, height }) {
  const closed = pixels.length > 2 && String(pixels[0]) === String(pixels.at(-1));
  let points = pixels;
  for (const [axis, sign, limit] of [
    [0, -1, OUTSET],
    [0, 1, width + OUTSET],
    [1, -1, OUTSET],
    [1, 1, height + OUTSET],
  ]) {
    const beyond = (/** @type {number[]} */ point) => sign * point[axis] - limit;
    if (points.every((point) => beyond(point) <= 0)) continue;
    points = points.flatMap((point, index, all) => {
      const last = all[index - 1] ?? point;
      const [before, now] = [beyond(last), beyond(point)];
      const crossing =
        before > 0 !== now > 0 ? [point.map((v, i) => (last[i] * now - v * before) / (now - before))] : [];
      return now > 0 ? crossing : [...crossing, point];
    });
    if (closed && points.length) points.push(points[0]);
  }
  return points.length
    ? `M${points.map(([x, y]) => `${Math.round(10 * x) / 10} ${Math.round(10 * y) / 10}`).join("L")}`
    : "";
}
