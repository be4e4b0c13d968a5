/** The layers that the legend switches, and the phases of a step. */

/** @type {Record<string, { title: string, about: string, on: boolean, applies(scene: Scene): boolean }>} */
export const LAYERS = {
  cells: {
    title: "Cells",
    about: "Each prototype's Voronoi cell, where it is the nearest. Borders between classes are bold.",
    on: true,
    applies: (scene) => Boolean(scene.rule),
  },
  window: {
    title: "Window",
    about: "Where a sample passes the window test. It is hatched where that pair of prototypes can move nothing.",
    on: true,
    applies: (scene) => Boolean(scene.rule?.has_window),
  },
  circles: {
    title: "Circles",
    about: "The Apollonian circles of the nearest two. Their window is outside both.",
    on: true,
    applies: (scene) => Boolean(scene.rule?.has_window),
  },
  ellipses: {
    title: "Equal distance",
    about: "The points at one learned distance from each prototype.",
    on: true,
    applies: (scene) => Boolean(scene.rule?.learns_distance),
  },
  trails: { title: "Trails", about: "Where each prototype has been.", on: true, applies: (s) => Boolean(s.history) },
  test: {
    title: "Test points",
    about: "The points held out from training, drawn hollow.",
    on: false,
    applies: (scene) => Boolean(scene.plane.dots?.is_test.includes(true)),
  },
  wrong: {
    title: "Misclassified",
    about: "Rings the points whose nearest prototype has another class.",
    on: false,
    applies: (scene) => Boolean(scene.history),
  },
  bayes: {
    title: "Bayes border",
    about: "The best possible border, known because the points are generated.",
    on: false,
    applies: (scene) => scene.plane.bayes.length > 0,
  },
};

/** @param {Position} position @param {string} layer */
export function isOn(position, layer) {
  return LAYERS[layer].on !== position.layers.includes(layer);
}

/** Those that need traces. The window's stay, empty, so that a change of variant need not rebuild the plot. @param {Scene} scene @param {Position} position */
export function shownLayers(scene, position) {
  const stays = (/** @type {string} */ layer) => scene.rule && ["window", "circles"].includes(layer);
  return Object.keys(LAYERS).filter((layer) => isOn(position, layer) && (stays(layer) || LAYERS[layer].applies(scene)));
}

/** @param {Position} position @param {Plane} plane @returns {Extras} */
export function extrasFor(position, plane) {
  const effects = position.effects !== null && position.effects < plane.classes.length ? position.effects : null;
  return { table: position.table, wrong: isOn(position, "wrong"), effects };
}

export const PHASES = ["sample", "nearest", "window", "move"];

/** Whether `phase` has come. Outside slow motion, `now` is null and all have. @param {string | null} now @param {string} phase */
export function reached(now, phase) {
  return now === null || PHASES.indexOf(now) >= PHASES.indexOf(phase);
}
