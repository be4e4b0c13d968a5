/** The Plotly traces of a stage, from back to front. */

import { palette, translucent } from "../palette.js";
import { flattened, reversed } from "./arcs.js";

/** @typedef {Picture & { frame: Frame, viewport: Viewport }} Placed */
/** @typedef {{ x: (number | null)[], y: (number | null)[] }} Coordinates */
/** @typedef {{ layer?: string, style: object, locate: (picture: Placed) => Coordinates }} Trace */

export const PROTOTYPE_RADIUS = 10;

/** @param {Picture} picture @param {Theme} theme @param {number} scale */
export function stillTraces(picture, theme, scale) {
  const { bayes, dots } = picture.scene.plane;
  const { labels, is_test } = dots;
  const rows = shownRows(picture, [...labels.keys()]);
  const isDimmed = picture.frame?.forces?.selection;
  const opacity = (/** @type {number} */ row) => (isDimmed ? 0.18 : is_test[row] || labels.length <= 40 ? 1 : 0.62);
  const points = markers("points", {
    symbol: rows.map((row) => palette.shapes[labels[row]].symbol + (is_test[row] ? "-open" : "")),
    color: rows.map((row) => translucent(theme.classes[labels[row]], opacity(row))),
    size: dotSize(dots, scale),
    line: { width: 0 },
  });
  const bestBorder = { ...line("bayes", translucent(theme.ink, 0.25), 7), ...joined(bayes) };
  return [...(picture.layers.includes("bayes") ? [bestBorder] : []), { ...points, ...placesOf(dots, rows) }];
}

/** @param {Scene} scene @param {Theme} theme @param {number} scale @returns {Trace[]} */
export function movingTraces({ plane, prototypes, outcomes }, theme, scale) {
  // A cell's outline is its thin edge, so the edges need no trace of their own.
  const edge = { mode: "lines", line: { color: theme.faint, width: 0.8 * scale, simplify: false } };
  const cells = plane.classes.map((_, label) => {
    const style = { ...filled(`cells-${label}`, translucent(theme.classes[label], theme.cell_opacity)), ...edge };
    return lines("cells", style, ({ frame: { shapes }, viewport, layers, reached }) => {
      // The window is cut out of the cells, so that its gold is the same over every class.
      const hasWindow = layers.includes("window") && reached("window");
      const holes = hasWindow ? shapes.window.filter((_, piece) => shapes.window_labels[piece] === label) : [];
      return unlessEffects(shapes, [...(shapes.cells[label] ?? []), ...holes.map(reversed)]).map((it) =>
        flattened(it, viewport),
      );
    });
  });
  const wash = translucent(theme.window, theme.window_opacity);
  const fillpattern = { ...palette.stipple, fgcolor: theme.window, bgcolor: wash };
  const gold = { ...filled("window", wash), ...line("window", theme.window, 1.6 * scale), fillpattern };
  const idle = hatched("idle-window", theme.circles, "/", 0);
  const effects = outcomes.map(({ shading }, index) => {
    const { colour, pattern } = shading ?? { colour: "", pattern: "" };
    const style = colour ? hatched(`effect-${index}`, colour, pattern, 0.19) : filled(`effect-${index}`, "#0000");
    return outlines("", style, "sample", (it) => it.effects[index] ?? []);
  });
  const ring = { symbol: "circle-open", size: 15 * scale, color: theme.ink, line: { width: 1.5 } };
  const marker = {
    symbol: prototypes.map(({ label }) => palette.shapes[label].symbol),
    color: prototypes.map(({ label }) => theme.classes[label]),
    size: 2 * PROTOTYPE_RADIUS * scale,
    line: { color: theme.ink, width: 2 },
  };
  return [
    ...cells,
    outlines("window", idle, "window", (it) => unlessEffects(it, it.idle_window)),
    outlines("window", gold, "window", (it) => unlessEffects(it, it.window)),
    ...effects,
    lines("", filled("pointed", translucent(theme.ink, 0.22)), ({ frame, pointed, viewport }) =>
      (frame.case_regions[pointed] ?? []).map((path) => flattened(path, viewport)),
    ),
    lines("cells", line("borders", theme.ink, 2.5 * scale), ({ frame }) => frame.shapes.borders),
    outlines("circles", line("circles", theme.circles, 1.8 * scale, "7px,5px"), "window", (it) => it.circles),
    lines("ellipses", line("ellipses", theme.ink, 1.3, "3px,3px"), ({ frame }) => frame.shapes.ellipses),
    { layer: "wrong", style: markers("wrong", ring), locate: misclassified },
    lines("trails", line("trails", theme.trails, 1.6), trails),
    lines("forces", line("paths", theme.trails, 2.6 * scale, "3px,4px"), ({ frame }) => frame.forces?.paths ?? []),
    ...actingTraces("pulling", plane, theme, scale),
    ...actingTraces("pushing", plane, theme, scale),
    { style: markers("prototypes", marker), locate: prototypesInPlane },
  ];
}

/** @param {Dots} dots @param {number} scale */
const dotSize = ({ labels }, scale) => Math.sqrt(scale) * (labels.length <= 40 ? 12 : labels.length <= 1000 ? 6.5 : 4);

/**
 * The samples that would pull the selected prototype have solid spokes. Those that would push it have dashed ones, and outlines.
 * @param {"pulling" | "pushing"} kind @param {Plane} plane @param {Theme} theme @param {number} scale @returns {Trace[]}
 */
function actingTraces(kind, { dots, classes }, theme, scale) {
  const isPush = kind === "pushing";
  const spoke = line(`${kind}-spokes`, translucent(theme.ink, isPush ? 0.7 : 0.22), 1, isPush ? "5px,3px" : "solid");
  const spokes = lines("forces", spoke, ({ frame: { forces, shapes }, scene }) => {
    const { x, y } = scene.plane.dots;
    const to = shapes.prototypes[forces?.selection?.prototype ?? 0];
    return forces?.selection?.[kind].map((row) => [x[row], y[row], ...to]) ?? [];
  });
  const lit = classes.map((_, label) => {
    const [size, line] = [dotSize(dots, scale) * (isPush ? 1.5 : 1.1), { color: theme.ink, width: isPush ? 1.5 : 0 }];
    const marker = { symbol: palette.shapes[label].symbol, color: theme.classes[label], size, line };
    const locate = (/** @type {Placed} */ { frame, scene: { plane } }) =>
      placesOf(plane.dots, frame.forces?.selection?.[kind].filter((row) => plane.dots.labels[row] === label) ?? []);
    return { layer: "forces", style: markers(`${kind}-${label}`, marker), locate };
  });
  return [spokes, ...lit];
}

/** The map of what would happen at each place replaces the cells and the window. @param {Shapes} shapes @param {Path[]} paths */
const unlessEffects = (shapes, paths) => (shapes.effects.length ? [] : paths);

/** @param {string} layer @param {object} style @param {string} fromPhase @param {(shapes: Shapes) => Path[]} pick */
function outlines(layer, style, fromPhase, pick) {
  return lines(layer, style, ({ frame, reached, viewport }) =>
    reached(fromPhase) ? pick(frame.shapes).map((path) => flattened(path, viewport)) : [],
  );
}

/** @param {string} layer @param {object} style @param {(picture: Placed) => Line[]} pick @returns {Trace} */
const lines = (layer, style, pick) => ({ layer, style, locate: (picture) => joined(pick(picture)) });

/** Plotly draws several lines as one trace, with null between them. @param {Line[]} separate */
function joined(separate) {
  /** @type {Coordinates} */
  const { x, y } = { x: [], y: [] };
  for (const numbers of separate)
    for (let i = 0; i <= numbers.length; i += 2) {
      x.push(numbers[i] ?? null);
      y.push(numbers[i + 1] ?? null);
    }
  return { x, y };
}

/** The uid becomes a class of the trace's SVG group. @param {string} name @param {string} color @param {number} width */
function line(name, color, width, dash = "solid") {
  return { name, uid: name, mode: "lines", line: { color, width, dash, simplify: false } };
}

/** @param {string} name @param {string} fillcolor */
const filled = (name, fillcolor) => ({ ...line(name, fillcolor, 0), mode: "none", fill: "toself", fillcolor });

/** @param {string} name @param {string} fgcolor @param {string} shape @param {number} tint the opacity between the lines */
function hatched(name, fgcolor, shape, tint) {
  const bgcolor = translucent(fgcolor, tint);
  const fillpattern = { shape, fgcolor, bgcolor, fgopacity: 0.4, size: 9, solidity: 0.14 };
  return { ...filled(name, bgcolor), fillpattern };
}

/** @param {string} name @param {object} marker */
const markers = (name, marker) => ({ name, uid: name, mode: "markers", marker });

/** Leaves out the test points, unless their layer is on. @param {Picture} picture @param {number[]} rows */
export function shownRows({ scene, layers }, rows) {
  return layers.includes("test") ? rows : rows.filter((row) => !scene.plane.dots.is_test[row]);
}

/** @param {Dots} dots @param {number[]} rows */
const placesOf = ({ x, y }, rows) => ({ x: rows.map((row) => x[row]), y: rows.map((row) => y[row]) });

/** @param {Placed} picture */
function misclassified(picture) {
  return placesOf(picture.scene.plane.dots, picture.frame.plane ? [] : shownRows(picture, picture.frame.wrong));
}

/** A prototype that lies outside the plane of a step is not drawn. @param {Placed} picture */
function prototypesInPlane({ frame: { shapes, plane } }) {
  const places = shapes.prototypes.map((place, index) => (!plane || plane.in_plane[index] ? place : [null, null]));
  return { x: places.map(([x]) => x), y: places.map(([, y]) => y) };
}

/** @param {Placed} picture */
function trails({ scene, frame }) {
  // The prototypes' earlier places lie outside the plane of a step, and would hide a selected one's samples.
  if (frame.plane || frame.forces?.selection) return [];
  return (scene.history?.trails ?? []).flatMap(({ times, places }, index) => {
    const past = times.findLastIndex((time) => time < frame.step) + 1;
    return past ? [[...places.slice(0, 2 * past), ...frame.shapes.prototypes[index]]] : [];
  });
}
