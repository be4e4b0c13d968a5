/** The Plotly traces of a stage, from back to front. Their number is fixed for a Scene, so a Frame only moves them. */

import { escaped } from "../dom.js";
import { CLEAR, LOOKS, symbolOf } from "../palette.js";
import { joined, outlined } from "./arcs.js";
import { extrasFor, isOn, reached, shownLayers } from "./layers.js";

/** @typedef {{ scene: Scene, frame: Frame, position: Position, phase: string | null, lens: Lens }} Shot */
/** @typedef {{ style: TraceStyle, moving?: (shot: Shot) => import("./arcs.js").Coordinates, labels?: number[] }} Trace */

export const PROTOTYPE_RADIUS = 10;

/**
 * Every trace costs Plotly about a millisecond at every step, so a layer that is off has none.
 * @param {Scene} scene @param {Position} position @param {import("../palette.js").Theme} theme @param {number} scale
 * @returns {Trace[]}
 */
export function tracesFor(scene, position, theme, scale) {
  const { plane, members, rule } = scene;
  const labels = plane.classes.map((_, label) => label);
  const shaded = extrasFor(position, plane).effects !== null;
  const shown = shownLayers(scene, position);

  /** @param {string} layer @param {Trace[]} traces */
  const when = (layer, ...traces) => (shown.includes(layer) ? traces : []);
  /** @param {TraceStyle} style @param {(shapes: Shapes) => Path[]} pick @returns {Trace} */
  const paths = (style, pick, from = "sample") => ({
    style,
    moving: ({ frame, phase, lens }) => outlined(!frame.marks || reached(phase, from) ? pick(frame.shapes) : [], lens),
  });
  /** @param {TraceStyle} style @param {(shapes: Shapes) => Line[]} pick @returns {Trace} */
  const lines = (style, pick) => ({ style, moving: ({ frame }) => joined(pick(frame.shapes)) });

  const hatching = { shape: "/", fgcolor: theme.window, bgcolor: CLEAR, fgopacity: 1, size: 8, solidity: 0.22 };
  const idle = paths({ ...area("idle-window", CLEAR), fillpattern: hatching }, (it) => it.idle_window, "window");
  const tints = labels.map((label) =>
    paths(area(`cells-${label}`, theme.classes[label] + theme.tint), (it) => it.cells[label]),
  );
  const ground = shaded
    ? (rule?.outcomes ?? []).map(({ look }, index) =>
        paths(patterned(`effect-${look}`, LOOKS[look]), (it) => it.effects[index] ?? []),
      )
    : [
        ...when("cells", ...tints),
        ...when("window", idle),
        ...when(
          "window",
          paths(area("window", theme.window), (it) => it.window, "window"),
        ),
      ];
  const below = [
    ...ground,
    ...when(
      "cells",
      lines(line("borders", theme.ink, 2.5 * scale), (it) => it.borders),
    ),
    ...when(
      "circles",
      paths(line("circles", theme.circles, 2 * scale, "7px,5px"), (it) => it.circles, "window"),
    ),
    ...when("ellipses", lines(line("ellipses", theme.ink, 1.5, "3px,3px"), ellipses)),
  ];

  const still = [
    ...when("bayes", { style: { ...line("bayes", `${theme.ink}40`, 7), ...joined(plane.bayes) } }),
    ...(plane.dots ? [{ style: dots(plane, isOn(position, "test"), theme, scale) }] : []),
  ];

  const ring = { symbol: "circle-open", size: 15 * scale, color: theme.ink, line: { width: 1.5 } };
  /** @type {Trace[]} */
  const above = [
    ...when("wrong", { style: markers("wrong", ring, "skip"), moving: misclassified }),
    ...when("trails", { style: line("trails", theme.trails, 1.6), moving: (shot) => joined(trails(shot)) }),
    {
      style: markers("prototypes", {
        symbol: members.map(({ label }) => symbolOf(label)),
        color: members.map(({ label }) => theme.classes[label]),
        size: 2 * PROTOTYPE_RADIUS * scale,
        line: { color: theme.ink, width: 2 },
      }),
      labels: members.map(({ label }) => label),
      moving: ({ frame: { shapes } }) => ({
        x: shapes.prototypes.map(([x]) => x),
        y: shapes.prototypes.map(([, y]) => y),
        hovertext: members.map(({ name, label }, i) => described(plane, `${name}, class`, label, shapes.prototypes[i])),
      }),
    },
  ];
  return Object.entries({ below, still, above }).flatMap(([depth, traces]) =>
    traces.map((trace, index) => ({ ...trace, style: { ...trace.style, uid: `${depth}${index}` } })),
  );
}

/** @param {string} name @param {string} color @param {number} width */
function line(name, color, width, dash = "solid") {
  return { name, mode: "lines", hoverinfo: "skip", line: { color, width, dash, simplify: false }, ...joined([]) };
}

/** @param {string} name @param {string} fillcolor */
function area(name, fillcolor) {
  return { ...line(name, fillcolor, 0), fill: "toself", fillcolor };
}

/** @param {string} name @param {string[] | undefined} look */
function patterned(name, look) {
  if (!look) return area(name, CLEAR);
  const fillpattern = {
    shape: look[1],
    fgcolor: look[0],
    bgcolor: `${look[0]}30`,
    fgopacity: 0.45,
    size: 9,
    solidity: 0.16,
  };
  return { ...area(name, `${look[0]}30`), fillpattern };
}

/** @param {string} name @param {TraceStyle["marker"]} marker */
function markers(name, marker, hoverinfo = "text") {
  return { name, mode: "markers", marker, hoverinfo, ...joined([]) };
}

/** @param {Plane} plane @param {boolean} withTest @param {import("../palette.js").Theme} theme @param {number} scale */
function dots(plane, withTest, theme, scale) {
  const { x = [], y = [], labels = [], is_test = [] } = plane.dots ?? {};
  const rows = [...labels.keys()].filter((row) => withTest || !is_test[row]);
  const marker = {
    symbol: rows.map((row) => symbolOf(labels[row]) + (is_test[row] ? "-open" : "")),
    color: rows.map((row) => theme.classes[labels[row]] + (is_test[row] ? "" : "b3")),
    size: scale * (labels.length <= 40 ? 12 : labels.length <= 1000 ? 7 : 4.5),
    line: { width: 0 },
  };
  return {
    ...markers("points", marker),
    x: rows.map((row) => x[row]),
    y: rows.map((row) => y[row]),
    hovertext: rows.map((row) =>
      described(plane, is_test[row] ? "Test point, class" : "Class", labels[row], [x[row], y[row]]),
    ),
  };
}

/** @param {Plane} plane @param {string} what @param {number} label @param {Point} point */
function described({ classes, offset, scale }, what, label, point) {
  const pair = (/** @type {number[]} */ values) => `(${values.map((v) => Number(v.toPrecision(5))).join(", ")})`;
  const original = pair(point.map((value, axis) => value * scale[axis] + offset[axis]));
  const units = original === pair(point) ? "" : `<br>${original} in the original units`;
  return `${what} ${escaped(classes[label])}<br>${pair(point)}${units}`;
}

/** @param {Shot} shot */
function misclassified({ scene, frame, position }) {
  const { x = [], y = [], is_test = [] } = scene.plane.dots ?? {};
  const rows = frame.wrong.filter((row) => !is_test[row] || isOn(position, "test"));
  return rows.length ? { x: rows.map((row) => x[row]), y: rows.map((row) => y[row]) } : joined([]);
}

/** @param {Shot} shot */
function trails({ scene, frame }) {
  return (scene.history?.trails ?? []).flatMap(({ times, places }, index) => {
    const past = times.findLastIndex((time) => time < frame.step) + 1;
    return past ? [[...places.slice(0, 2 * past), ...frame.shapes.prototypes[index]]] : [];
  });
}

/** @param {Shapes} shapes */
function ellipses({ prototypes, ellipse }) {
  return prototypes.map((centre) => ellipse.map((offset, index) => centre[index % 2] + offset));
}
