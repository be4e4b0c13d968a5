const MARGIN_PIXELS = 40;

/**
 * Writes pixels as SVG path data, cut off a little outside the view. Outlines reach millions of pixels away, where a
 * browser's single precision would shift them. @param {number[][]} pixels @param {Viewport} viewport
 */
export function pathData(pixels, { width, height }) {
  const isClosed = pixels.length > 2 && String(pixels[0]) === String(pixels.at(-1));
  let points = pixels;
  for (const [axis, size] of [width, height].entries()) {
    points = cut(points, isClosed, (point) => -point[axis] - MARGIN_PIXELS);
    points = cut(points, isClosed, (point) => point[axis] - size - MARGIN_PIXELS);
  }
  const pairs = points.map(([x, y]) => `${Math.round(10 * x) / 10} ${Math.round(10 * y) / 10}`);
  return pairs.length ? `M${pairs.join("L")}` : "";
}

/** Replaces what lies beyond a line by a run along that line. @param {number[][]} points @param {boolean} isClosed @param {(point: number[]) => number} beyond */
function cut(points, isClosed, beyond) {
  if (points.every((point) => beyond(point) <= 0)) return points;
  const kept = points.flatMap((point, index) => {
    const last = points[index - 1] ?? point;
    const [before, now] = [beyond(last), beyond(point)];
    const crossing = before > 0 !== now > 0 ? [point.map((v, i) => (last[i] * now - v * before) / (now - before))] : [];
    return now > 0 ? crossing : [...crossing, point];
  });
  return isClosed && kept.length ? [...kept, kept[0]] : kept;
}
