const TOLERANCE_PIXELS = 0.2;

/** Turns exact outlines into Lines, with arcs as fine as the zoom needs. @param {Path[]} paths @param {Viewport} viewport */
export function flattened(paths, { box: [left, bottom, right, top], pixelSize }) {
  const [viewX, viewY] = [(left + right) / 2, (bottom + top) / 2];
  const viewRadius = Math.hypot(right - left, top - bottom) / 2;

  /** @param {Line} line @param {number} x0 @param {number} y0 @param {number} x1 @param {number} y1 @param {number} bulge */
  function addEdge(line, x0, y0, x1, y1, bulge) {
    const [midX, midY, half] = [(x0 + x1) / 2, (y0 + y1) / 2, Math.hypot(x1 - x0, y1 - y0) / 2];
    const looksCurved = Math.abs(bulge) * half > TOLERANCE_PIXELS * pixelSize;
    // An arc of at most a half turn lies within `half` of its chord's middle, so a farther one is out of view.
    if (looksCurved && Math.hypot(midX - viewX, midY - viewY) < viewRadius + half) {
      const [x, y] = [midX + (bulge * (y1 - y0)) / 2, midY - (bulge * (x1 - x0)) / 2];
      const halved = Math.tan(Math.atan(bulge) / 2);
      addEdge(line, x0, y0, x, y, halved);
      addEdge(line, x, y, x1, y1, halved);
    } else line.push(x1, y1);
  }

  return paths.map((path) => {
    const line = [path[0], path[1]];
    for (let i = 0; i < path.length; i += 3) {
      const next = (i + 3) % path.length;
      addEdge(line, path[i], path[i + 1], path[next], path[next + 1], path[i + 2]);
    }
    return line;
  });
}

/** Gives the same outline the other way round, which makes it a hole. @param {Path} path */
export function reversed(path) {
  const corners = Array.from({ length: path.length / 3 }, (_, corner) => path.length - 3 * (corner + 1));
  return corners.flatMap((at) => [path[at], path[at + 1], -(path.at(at - 1) ?? 0)]);
}
