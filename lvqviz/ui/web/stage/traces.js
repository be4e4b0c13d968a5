/** The Plotly traces of a stage, from back to front. Their number is fixed for a Scene, so a Frame only moves them. */

import { escaped } from "../dom.js";
import { LOOKS, symbolOf } from "../palette.js";
import { joined, outlined } from "./arcs.js";
import { extrasFor, isOn, reached } from "./layers.js";

/** @typedef {{ scene: Scene, frame: Frame, position: Position, phase: string | null, lens: Lens }} Shot */
/** @typedef {{ style: object, moving?: (shot: Shot) => object }} Trace */

export const PROTOTYPE_RADIUS = 10;

/** @param {Scene} scene @param {Position} position @param {import("../palette.js").Theme} theme @param {number} scale @returns {Trace[]} */
export function tracesFor(scene, position, theme, scale) {
  const { plane, members } = scene;
  const labels = plane.classes.map((_, label) => label);
  const shaded = extrasFor(position, plane).effects !== null;

  /** @param {string} layer @param {string} phase @param {(shapes: Shapes) => Path[]} pick */
  const paths = (layer, phase, pick) => (/** @type {Shot} */ shot) => {
    const shown = isOn(shot.position, layer) && (!shot.frame.marks || reached(shot.phase, phase));
    return outlined(shown ? pick(shot.frame.shapes) : [], shot.lens);
  };
  /** @param {string} layer @param {(shot: Shot) => Line[]} pick */
  const lines = (layer, pick) => (/** @type {Shot} */ shot) => joined(isOn(shot.position, layer) ? pick(shot) : []);

  const hatching = { shape: "/", fgcolor: theme.window, bgcolor: "#00000000", fgopacity: 1, size: 8, solidity: 0.22 };
  /** @type {Trace[]} */
  const ground = shaded
    ? (scene.rule?.outcomes ?? []).map(({ look }, index) => ({
        style: patterned(`effect-${look}`, LOOKS[look]),
        moving: ({ frame, lens }) => outlined(frame.shapes.effects[index] ?? [], lens),
      }))
    : [
        ...labels.map((label) => ({
          style: area(`cells-${label}`, theme.classes[label] + theme.tint),
          moving: paths("cells", "sample", (shapes) => shapes.cells[label]),
        })),
        {
          style: { ...area("idle-window", "#00000000"), fillpattern: hatching },
          moving: paths("window", "window", (s) => s.idle_window),
        },
        { style: area("window", theme.window), moving: paths("window", "window", (shapes) => shapes.window) },
      ];

  /** @type {Trace[]} */
  const below = [
    ...ground,
    { style: line("edges", theme.faint, 1), moving: lines("cells", ({ frame }) => frame.shapes.edges) },
    { style: line("borders", theme.ink, 2.5 * scale), moving: lines("cells", ({ frame }) => frame.shapes.borders) },
    {
      style: line("circles", theme.circles, 2 * scale, "7px,5px"),
      moving: paths("circles", "window", (s) => s.circles),
    },
    { style: line("ellipses", theme.ink, 1.5, "dot"), moving: lines("ellipses", ({ frame }) => frame.shapes.ellipses) },
  ];
  const still = [
    { style: { ...line("bayes", `${theme.ink}40`, 7), ...joined(isOn(position, "bayes") ? plane.bayes : []) } },
    ...labels.map((label) => ({ style: dots(plane, label, false, theme, scale) })),
    ...(isOn(position, "test") ? labels.map((label) => ({ style: dots(plane, label, true, theme, scale) })) : []),
  ];
  /** @type {Trace[]} */
  const above = [
    {
      style: markers(
        "wrong",
        { symbol: "circle-open", size: 15 * scale, color: theme.ink, line: { width: 1.5 } },
        "skip",
      ),
      moving: misclassified,
    },
    ...labels.map((label) => ({
      style: line(`trails-${label}`, `${theme.classes[label]}cc`, 1.8),
      moving: lines("trails", (shot) => trails(shot, label)),
    })),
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
    if (still && !still.previousSibling) still.before(...plot.querySelectorAll('[class*="tracebelow"]'));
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
  if (!look) return area(name, "#00000000");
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
  const rows = isOn(position, "wrong") ? frame.wrong.filter((row) => !is_test[row] || isOn(position, "test")) : [];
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
