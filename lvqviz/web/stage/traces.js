/** The Plotly traces of a stage, from back to front. */

import { palette, translucent } from "../palette.js";
import { flattened, reversed } from "./arcs.js";

export const PROTOTYPE_RADIUS = 10;

/** @param {Picture} picture @param {Stage} stage */
export function stillTraces(picture, { theme, scale }) {
  const { bayes, dots } = picture.scene.plane;
  const { labels, is_test } = dots;
  const rows = shownRows(picture);
  const isDimmed = picture.frame?.forces?.selection;
  const opacity = (/** @type {number} */ row) => (isDimmed ? 0.18 : is_test[row] || labels.length <= 40 ? 1 : 0.62);
  const points = markers("points", placesOf(dots, rows), {
    symbol: rows.map((row) => palette.shapes[labels[row]].symbol + (is_test[row] ? "-open" : "")),
    color: rows.map((row) => translucent(theme.classes[labels[row]], opacity(row))),
    size: dotSize(dots, scale),
    line: { width: 0 },
  });
  return picture.layers.includes("bayes") ? [lines("bayes", bayes, translucent(theme.ink, 0.25), 7), points] : [points];
}

/** A trace whose layer is off has no points. @param {Framed} picture @param {Stage} stage */
export function movingTraces(picture, stage) {
  const [{ scene, frame, layers, reached }, { theme, scale }] = [picture, stage];
  const { shapes, forces, plane } = frame;
  /** @template Item @param {string} layer @param {Item[]} items */
  const ifOn = (layer, items) => (layers.includes(layer) ? items : []);
  const circles = flattened(reached("window") ? ifOn("circles", shapes.circles) : [], stage.viewport);
  const wrong = placesOf(scene.plane.dots, shownRows(picture, plane ? [] : ifOn("wrong", frame.wrong)));
  // A prototype that lies outside the plane of a step is not drawn.
  const prototypes = shapes.prototypes.map((place, index) => (!plane || plane.in_plane[index] ? place : [null, null]));
  return [
    // The map of what would happen at each place replaces the cells and the window.
    ...(shapes.effects.length ? effects(picture, stage) : cellsAndWindow(picture, stage)),
    area("pointed", flattened(frame.case_regions[picture.pointed] ?? [], stage.viewport), translucent(theme.ink, 0.22)),
    lines("borders", ifOn("cells", shapes.borders), theme.ink, 2.5 * scale),
    lines("circles", circles, theme.circles, 1.8 * scale, "7px,5px"),
    lines("ellipses", ifOn("ellipses", shapes.ellipses), theme.ink, 1.3, "3px,3px"),
    markers("wrong", wrong, { symbol: "circle-open", size: 15 * scale, color: theme.ink, line: { width: 1.5 } }),
    lines("trails", trails(picture), theme.trails, 1.6),
    lines("paths", ifOn("forces", forces?.paths ?? []), theme.trails, 2.6 * scale, "3px,4px"),
    ...actingSamples("pulling", picture, stage),
    ...actingSamples("pushing", picture, stage),
    markers("prototypes", prototypes, {
      symbol: scene.prototypes.map(({ label }) => palette.shapes[label].symbol),
      color: scene.prototypes.map(({ label }) => theme.classes[label]),
      size: 2 * PROTOTYPE_RADIUS * scale,
      line: { color: theme.ink, width: 2 },
    }),
  ];
}

/** @param {Framed} picture @param {Stage} stage */
function cellsAndWindow({ frame: { shapes }, layers, reached }, { viewport, theme, scale }) {
  const hasWindow = layers.includes("window") && reached("window");
  const cells = (layers.includes("cells") ? shapes.cells : []).map((pieces, label) => {
    // The window is cut out of the cells, so that its gold is the same over every class.
    const holes = shapes.window.filter((_, piece) => hasWindow && shapes.window_labels[piece] === label);
    const outlines = flattened([...pieces, ...holes.map(reversed)], viewport);
    // A cell's outline is its thin edge, so the edges need no trace of their own.
    const edges = lines(`cells-${label}`, outlines, theme.faint, 0.8 * scale);
    return { ...edges, fill: "toself", fillcolor: translucent(theme.classes[label], theme.cell_opacity) };
  });
  if (!hasWindow) return cells;
  const wash = translucent(theme.window, theme.window_opacity);
  const fillpattern = { ...palette.stipple, fgcolor: theme.window, bgcolor: wash };
  const gold = lines("window", flattened(shapes.window, viewport), theme.window, 1.6 * scale);
  const idle = hatched("idle-window", flattened(shapes.idle_window, viewport), theme.circles, "/", 0);
  return [...cells, idle, { ...gold, fill: "toself", fillcolor: wash, fillpattern }];
}

/** @param {Framed} picture @param {Stage} stage */
function effects({ scene, frame, reached }, { viewport }) {
  return scene.outcomes.map(({ shading }, index) => {
    const outlines = flattened(reached("sample") ? (frame.shapes.effects[index] ?? []) : [], viewport);
    const name = `effect-${index}`;
    return shading ? hatched(name, outlines, shading.colour, shading.pattern, 0.19) : area(name, outlines, "#0000");
  });
}

/** @param {Framed} picture */
function trails({ scene, frame, layers }) {
  // The prototypes' earlier places lie outside the plane of a step, and would hide a selected one's samples.
  if (!layers.includes("trails") || frame.plane || frame.forces?.selection) return [];
  return (scene.history?.trails ?? []).flatMap(({ times, places }, index) => {
    const past = times.findLastIndex((time) => time < frame.step) + 1;
    return past ? [[...places.slice(0, 2 * past), ...frame.shapes.prototypes[index]]] : [];
  });
}

/**
 * The samples that would pull the selected prototype have solid spokes. Those that would push it have dashed ones, and outlines.
 * @param {"pulling" | "pushing"} kind @param {Framed} picture @param {Stage} stage
 */
function actingSamples(kind, { scene, frame, layers }, { theme, scale }) {
  const [{ dots, classes }, selection, isPush] = [scene.plane, frame.forces?.selection, kind === "pushing"];
  if (!selection || !layers.includes("forces")) return [];
  const spokes = selection[kind].map((row) => [
    dots.x[row],
    dots.y[row],
    ...frame.shapes.prototypes[selection.prototype],
  ]);
  const lit = classes.map((_, label) => {
    const [size, line] = [dotSize(dots, scale) * (isPush ? 1.5 : 1.1), { color: theme.ink, width: isPush ? 1.5 : 0 }];
    const marker = { symbol: palette.shapes[label].symbol, color: theme.classes[label], size, line };
    const rows = selection[kind].filter((row) => dots.labels[row] === label);
    return markers(`${kind}-${label}`, placesOf(dots, rows), marker);
  });
  const colour = translucent(theme.ink, isPush ? 0.7 : 0.22);
  return [lines(`${kind}-spokes`, spokes, colour, 1, isPush ? "5px,3px" : "solid"), ...lit];
}

/** @param {Dots} dots @param {number} scale */
const dotSize = ({ labels }, scale) => Math.sqrt(scale) * (labels.length <= 40 ? 12 : labels.length <= 1000 ? 6.5 : 4);

/** @param {Dots} dots @param {number[]} rows */
export const placesOf = ({ x, y }, rows) => rows.map((row) => [x[row], y[row]]);

/** Leaves out the test points, unless their layer is on. @param {Picture} picture */
export function shownRows({ scene, layers }, rows = [...scene.plane.dots.labels.keys()]) {
  return layers.includes("test") ? rows : rows.filter((row) => !scene.plane.dots.is_test[row]);
}

/**
 * Plotly draws several lines as one trace, with null between them. The uid becomes a class of the trace's SVG group.
 * @param {string} name @param {Line[]} separate @param {string} color @param {number} width
 */
function lines(name, separate, color, width, dash = "solid") {
  /** @type {Coordinates} */
  const { x, y } = { x: [], y: [] };
  for (const numbers of separate)
    for (let i = 0; i <= numbers.length; i += 2) {
      x.push(numbers[i] ?? null);
      y.push(numbers[i + 1] ?? null);
    }
  return { name, uid: name, x, y, mode: "lines", line: { color, width, dash, simplify: false } };
}

/** @param {string} name @param {Line[]} outlines @param {string} fillcolor */
function area(name, outlines, fillcolor) {
  return { ...lines(name, outlines, fillcolor, 0), mode: "none", fill: "toself", fillcolor };
}

/** @param {string} name @param {Line[]} outlines @param {string} fgcolor @param {string} shape @param {number} tint the opacity between the lines */
function hatched(name, outlines, fgcolor, shape, tint) {
  const bgcolor = translucent(fgcolor, tint);
  const fillpattern = { shape, fgcolor, bgcolor, fgopacity: 0.4, size: 9, solidity: 0.14 };
  return { ...area(name, outlines, bgcolor), fillpattern };
}

/** @param {string} name @param {(number | null)[][]} places @param {object} marker */
function markers(name, places, marker) {
  return { name, uid: name, x: places.map(([x]) => x), y: places.map(([, y]) => y), mode: "markers", marker };
}
