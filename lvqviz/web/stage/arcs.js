/** Python's exact outlines as Plotly's coordinate lists, with arcs as fine as the current zoom needs. */

const TOLERANCE_PIXELS = 0.2;

/** @typedef {{ x: (number | null)[], y: (number | null)[] }} Coordinates */

/** @param {Path[]} paths @param {import("./viewport.js").Viewport} viewport @returns {Coordinates} */
export function outlined(paths, viewport) {
  const [left, bottom, right, top] = viewport.box;
  const [midX, midY] = [(left + right) / 2, (bottom + top) / 2];
  const inReach = Math.hypot(right - left, top - bottom) / 2;
  /** @type {Coordinates} */
  const out = { x: [], y: [] };

  /** @param {number} x0 @param {number} y0 @param {number} x1 @param {number} y1 @param {number} bulge */
  function edge(x0, y0, x1, y1, bulge) {
    const [cx, cy, half] = [(x0 + x1) / 2, (y0 + y1) / 2, Math.hypot(x1 - x0, y1 - y0) / 2];
    // An arc of at most a half turn lies within `half` of its chord's middle.
    if (
      Math.abs(bulge) * half > TOLERANCE_PIXELS * viewport.unit &&
      Math.hypot(cx - midX, cy - midY) < inReach + half
    ) {
      const [x, y] = [cx + (bulge * (y1 - y0)) / 2, cy - (bulge * (x1 - x0)) / 2];
      const halved = Math.tan(Math.atan(bulge) / 2);
      edge(x0, y0, x, y, halved);
      edge(x, y, x1, y1, halved);
    } else {
      out.x.push(x1);
      out.y.push(y1);
    }
  }

  for (const path of paths) {
    out.x.push(path[0]);
    out.y.push(path[1]);
    for (let i = 0; i < path.length; i += 3) {
      const next = (i + 3) % path.length;
      edge(path[i], path[i + 1], path[next], path[next + 1], path[i + 2]);
    }
    out.x.push(null);
    out.y.push(null);
  }
  return out;
}

/** @param {Line[]} lines @returns {Coordinates} */
export function joined(lines) {
  /** @type {Coordinates} */
  const out = { x: [], y: [] };
  for (const line of lines) {
    for (let i = 0; i < line.length; i += 2) {
      out.x.push(line[i]);
      out.y.push(line[i + 1]);
    }
    out.x.push(null);
    out.y.push(null);
  }
  return out;
}
