/** The Plotly traces of a stage, from back to front. Their number is fixed for a Scene, so a Frame only moves them. */

import { escaped } from "../dom.js";
import { LOOKS, symbolOf } from "../palette.js";
import { joined, outlined } from "./arcs.js";
import { extrasFor, isOn, reached, shownLayers } from "./layers.js";

/** @typedef {{ scene: Scene, frame: Frame, position: Position, phase: string | null, lens: Lens }} Shot */
/** @typedef {{ style: object, moving?: (shot: Shot) => object }} Trace */

export const PROTOTYPE_RADIUS = 10;
const CLEAR = "#00000000";

/**
 * Every trace costs Plotly about half a millisecond in every frame, so a layer that is off has none.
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
  /** @param {object} style @param {(shapes: Shapes) => Path[]} pick @returns {Trace} */
  const paths = (style, pick, from = "sample") => ({
    style,
    moving: ({ frame, phase, lens }) => outlined(!frame.marks || reached(phase, from) ? pick(frame.shapes) : [], lens),
  });
  /** @param {object} style @param {(shapes: Shapes) => Line[]} pick @returns {Trace} */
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
        ...when("window", ...(rule?.outcomes.some(({ look }) => look === "epsilon") ? [] : [idle])),
        ...when(
          "window",
          paths(area("window", theme.window), (it) => it.window, "window"),
        ),
      ];
  const below = [
    ...ground,
    ...when(
      "cells",
      lines(line("edges", theme.faint, 1), (it) => it.edges),
    ),
    ...when(
      "cells",
      lines(line("borders", theme.ink, 2.5 * scale), (it) => it.borders),
    ),
    ...when(
      "circles",
      paths(line("circles", theme.circles, 2 * scale, "7px,5px"), (it) => it.circles, "window"),
    ),
    ...when(
      "ellipses",
      lines(line("ellipses", theme.ink, 1.5, "dot"), (it) => it.ellipses),
    ),
  ];

  const still = [
    ...when("bayes", { style: { ...line("bayes", `${theme.ink}40`, 7), ...joined(plane.bayes) } }),
    ...(plane.dots ? labels.map((label) => ({ style: dots(plane, label, false, theme, scale) })) : []),
    ...when("test", ...labels.map((label) => ({ style: dots(plane, label, true, theme, scale) }))),
  ];

  const ring = { symbol: "circle-open", size: 15 * scale, color: theme.ink, line: { width: 1.5 } };
  /** @type {Trace[]} */
  const above = [
    ...when("wrong", { style: markers("wrong", ring, "skip"), moving: misclassified }),
    ...labels.flatMap((label) =>
      when("trails", {
        style: line(`trails-${label}`, `${theme.classes[label]}cc`, 1.8),
        moving: (shot) => joined(trails(shot, label)),
      }),
    ),
    {
      style: markers("prototypes", {
        symbol: members.map(({ label }) => symbolOf(label)),
        color: members.map(({ label }) => theme.classes[label]),
        size: 2 * PROTOTYPE_RADIUS * scale,
        line: { color: theme.ink, width: 2 },
      }),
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

/**
 * Plotly.animate gathers the traces that it moves in front of those that stay still, so the window would hide the
 * data; and it drops a zorder layer that has no moving trace. This puts them back, before the browser paints.
 * @param {HTMLElement} plot
 */
export function keepDepths(plot) {
  new MutationObserver(() => {
    const still = plot.querySelector(".tracestill0");
    const below = plot.querySelectorAll('[class*="tracebelow"]');
    if (below.length && still && !still.previousSibling) still.before(...below);
  }).observe(plot, { childList: true, subtree: true });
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

/** @param {string} name @param {object} marker */
function markers(name, marker, hoverinfo = "text") {
  return { name, mode: "markers", marker, hoverinfo, ...joined([]) };
}

/** @param {Plane} plane @param {number} label @param {boolean} test @param {import("../palette.js").Theme} theme @param {number} scale */
function dots(plane, label, test, theme, scale) {
  const { x = [], y = [], labels = [], is_test = [] } = plane.dots ?? {};
  const rows = labels.flatMap((own, row) => (own === label && is_test[row] === test ? [row] : []));
  const size = scale * (labels.length <= 40 ? 12 : labels.length <= 1000 ? 7 : 4.5);
  const symbol = symbolOf(label) + (test ? "-open" : "");
  const color = theme.classes[label] + (test ? "" : "b3");
  return {
    ...markers(`${test ? "test" : "points"}-${label}`, { symbol, size, color, line: { width: test ? 1.5 : 0 } }),
    x: rows.map((row) => x[row]),
    y: rows.map((row) => y[row]),
    hovertext: rows.map((row) => described(plane, test ? "Test point, class" : "Class", label, [x[row], y[row]])),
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

/** @param {Shot} shot @param {number} label */
function trails({ scene, frame }, label) {
  return (scene.history?.trails ?? []).flatMap(({ times, places }, index) => {
    if (scene.members[index].label !== label) return [];
    const past = times.findLastIndex((time) => time < frame.step) + 1;
    return past ? [[...places.slice(0, 2 * past), ...frame.shapes.prototypes[index]]] : [];
  });
}
