/** The Plotly traces of a stage, from back to front. */

import { palette, translucent } from "../palette.js";
import { joined, outlined } from "./arcs.js";

/** @typedef {import("./stage.js").Picture & { frame: Frame, viewport: import("./viewport.js").Viewport }} Placed */
/** @typedef {{ style: object, moving: (picture: Placed) => import("./arcs.js").Coordinates }} Trace */

export const PROTOTYPE_RADIUS = 10;

/** The names of the layers that are on. @param {Scene} scene @param {Position} position */
export function layersOn(scene, position) {
  return Object.keys(scene.layers).filter((name) => scene.layers[name].on !== position.layers.includes(name));
}

/** @param {Plane} plane @param {string[]} layers @param {Theme} theme @param {number} scale */
export function stillTraces(plane, layers, theme, scale) {
  const bayes = { ...line("bayes", translucent(theme.ink, 0.25), 7), ...joined(plane.bayes) };
  return [...(layers.includes("bayes") ? [bayes] : []), dots(plane.dots, layers.includes("test"), theme, scale)];
}

/** @param {Scene} scene @param {string[]} layers @param {Theme} theme @param {number} scale @returns {Trace[]} */
export function movingTraces(scene, layers, theme, scale) {
  const { plane, prototypes } = scene;
  /** @param {string} layer @param {Trace[]} traces */
  const when = (layer, ...traces) => (layers.includes(layer) ? traces : []);
  /** @param {object} style @param {(shapes: Shapes) => Path[]} pick @returns {Trace} */
  const paths = (style, pick, from = "sample") => ({
    style,
    moving: ({ frame, reached, viewport }) => outlined(reached(from) ? pick(frame.shapes) : [], viewport),
  });
  /** @param {object} style @param {(shapes: Shapes) => Line[]} pick @returns {Trace} */
  const lines = (style, pick) => ({ style, moving: ({ frame }) => joined(pick(frame.shapes)) });

  // A cell's outline is its thin edge, so the edges need no trace of their own.
  const edge = { color: theme.faint, width: 0.8 * scale, simplify: false };
  const cells = plane.classes.map((_, label) => {
    const style = area(`cells-${label}`, translucent(theme.classes[label], theme.cell_opacity));
    return paths({ ...style, mode: "lines", line: edge }, (it) => (it.effects.length ? [] : (it.cells[label] ?? [])));
  });
  const wash = translucent(theme.window, theme.window_opacity);
  const gold = { ...area("window", wash), fillpattern: { ...palette.stipple, fgcolor: theme.window, bgcolor: wash } };
  const windows = [
    paths(hatched("idle-window", theme.circles, "/", 0), (it) => (it.effects.length ? [] : it.idle_window), "window"),
    paths(gold, (it) => (it.effects.length ? [] : it.window), "window"),
  ];
  const outcomes = scene.outcomes.map(({ shading }, index) => {
    const { colour, pattern } = palette.shadings[shading] ?? {};
    const style = colour ? hatched(`effect-${index}`, colour, pattern, 0.19) : area(`effect-${index}`, "#0000");
    return paths(style, (it) => it.effects[index] ?? []);
  });
  const ring = { symbol: "circle-open", size: 15 * scale, color: theme.ink, line: { width: 1.5 } };
  const withTest = layers.includes("test");
  const marker = {
    symbol: prototypes.map(({ label }) => palette.shapes[label].symbol),
    color: prototypes.map(({ label }) => theme.classes[label]),
    size: 2 * PROTOTYPE_RADIUS * scale,
    line: { color: theme.ink, width: 2 },
  };

  return [
    ...when("cells", ...cells),
    ...when("window", ...windows),
    ...outcomes,
    ...when(
      "cells",
      lines(line("borders", theme.ink, 2.5 * scale), (it) => it.borders),
    ),
    ...when(
      "circles",
      paths(line("circles", theme.circles, 1.8 * scale, "7px,5px"), (it) => it.circles, "window"),
    ),
    ...when(
      "ellipses",
      lines(line("ellipses", theme.ink, 1.3, "3px,3px"), (it) => it.ellipses),
    ),
    ...when("wrong", { style: markers("wrong", ring), moving: (picture) => misclassified(picture, withTest) }),
    ...when("trails", { style: line("trails", theme.trails, 1.6), moving: (picture) => joined(trails(picture)) }),
    { style: markers("prototypes", marker), moving: ({ frame }) => inPlane(frame) },
  ];
}

/** The prototypes' places. One that lies outside the plane of a step has none. @param {Frame} frame */
function inPlane({ shapes, plane }) {
  const places = shapes.prototypes.map((place, index) => (!plane || plane.in_plane[index] ? place : [null, null]));
  return { x: places.map(([x]) => x), y: places.map(([, y]) => y) };
}

/** The uid becomes a class of the trace's SVG group. @param {string} name @param {string} color @param {number} width */
function line(name, color, width, dash = "solid") {
  return { name, uid: name, mode: "lines", line: { color, width, dash, simplify: false } };
}

/** @param {string} name @param {string} fillcolor */
function area(name, fillcolor) {
  return { ...line(name, fillcolor, 0), mode: "none", fill: "toself", fillcolor };
}

/** @param {string} name @param {string} fgcolor @param {string} shape @param {number} tint the opacity between the lines */
function hatched(name, fgcolor, shape, tint) {
  const bgcolor = translucent(fgcolor, tint);
  return { ...area(name, bgcolor), fillpattern: { shape, fgcolor, bgcolor, fgopacity: 0.4, size: 9, solidity: 0.14 } };
}

/** @param {string} name @param {object} marker */
function markers(name, marker) {
  return { name, uid: name, mode: "markers", marker };
}

/** @param {Dots} dots @param {boolean} withTest @param {Theme} theme @param {number} scale */
function dots({ x, y, labels, is_test }, withTest, theme, scale) {
  const rows = [...labels.keys()].filter((row) => withTest || !is_test[row]);
  const marker = {
    symbol: rows.map((row) => palette.shapes[labels[row]].symbol + (is_test[row] ? "-open" : "")),
    color: rows.map((row) => translucent(theme.classes[labels[row]], is_test[row] || labels.length <= 40 ? 1 : 0.62)),
    size: Math.sqrt(scale) * (labels.length <= 40 ? 12 : labels.length <= 1000 ? 6.5 : 4),
    line: { width: 0 },
  };
  return { ...markers("points", marker), x: rows.map((row) => x[row]), y: rows.map((row) => y[row]) };
}

/** @param {Placed} picture @param {boolean} withTest */
function misclassified({ scene, frame }, withTest) {
  const { x, y, is_test } = scene.plane.dots;
  const rows = frame.plane ? [] : frame.wrong.filter((row) => withTest || !is_test[row]);
  return { x: rows.map((row) => x[row]), y: rows.map((row) => y[row]) };
}

/** @param {Placed} picture */
function trails({ scene, frame }) {
  if (frame.plane) return []; // The plane of a step does not hold the prototypes' past.
  return (scene.history?.trails ?? []).flatMap(({ times, places }, index) => {
    const past = times.findLastIndex((time) => time < frame.step) + 1;
    return past ? [[...places.slice(0, 2 * past), ...frame.shapes.prototypes[index]]] : [];
  });
}
