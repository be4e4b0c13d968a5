/** Colours and shapes. Each of the twelve classes has a shape of its own, so colour is never needed. */

/** @param {number} turns quarter turns @param {number[]} corners */
const turned = (turns, corners) =>
  turns ? corners.map((_, i) => (i % 2 ? corners[i - 1] : -corners[i + 1]) * (turns === 1 ? 1 : -1)) : corners;
/** @param {number} count @param {(corner: number) => number} radius */
const round = (count, radius) =>
  Array.from({ length: count }, (_, i) => (2 * Math.PI * i) / count).flatMap((angle, i) => [
    radius(i) * Math.sin(angle),
    -radius(i) * Math.cos(angle),
  ]);

const TRIANGLE = [0, -1, 1.15, 0.6, -1.15, 0.6];
const HOURGLASS = [1, 1, -1, 1, 1, -1, -1, -1];
const CROSS = [3, 1, 1, 1, 1, 3, -1, 3, -1, 1, -3, 1, -3, -1, -1, -1, -1, -3, 1, -3, 1, -1, 3, -1].map((v) => 0.4 * v);

/** Plotly's name for each shape, and its corners for our own drawing. @type {[string, number[]][]} */
const SHAPES = [
  ["circle", round(24, () => 1)],
  ["diamond", round(4, () => 1.3)],
  ["square", [1, 1, -1, 1, -1, -1, 1, -1]],
  ["triangle-up", TRIANGLE],
  ["cross", CROSS],
  ["triangle-down", TRIANGLE.map((v) => -v)],
  ["x", CROSS.map((v, i) => (i % 2 ? CROSS[i - 1] + v : v - CROSS[i + 1]) * Math.SQRT1_2)],
  ["star", round(10, (i) => (i % 2 ? 0.53 : 1.4))],
  ["hourglass", HOURGLASS],
  ["bowtie", turned(1, HOURGLASS)],
  ["triangle-left", turned(-1, TRIANGLE)],
  ["triangle-right", turned(1, TRIANGLE)],
];

export const CLEAR = "#00000000";

// The first five are Okabe and Ito's. None is gold, which means the window.
export const LIGHT = {
  classes: "#0072b2 #d55e00 #009e73 #cc79a7 #56b4e9 #6a3d9a #8c564b #555c6b #d81b7a #00838f #5b8c00 #26348c".split(" "),
  paper: "#ffffff",
  ink: "#1b2130",
  faint: "#8a93a6",
  window: "#fbe08f",
  circles: "#9a7400",
  trails: "#5b3fa8",
  tint: "1f",
};

/** @type {typeof LIGHT} */
export const DARK = {
  classes: "#4dabf0 #ff8a4c #2fcf9f #f09ac8 #a8dcff #b593f0 #c99a8c #aab2c2 #ff5fa8 #3fd0dc #9bd13f #7f8ff5".split(" "),
  paper: "#12151d",
  ink: "#f1f3f9",
  faint: "#77819a",
  window: "#6e5812",
  circles: "#f0c84a",
  trails: "#d5c6ff",
  tint: "26",
};

/** @typedef {typeof LIGHT} Theme */

/** "What would happen here": a colour and a Plotly pattern for each kind of outcome. @type {Record<string, string[]>} */
export const LOOKS = {
  pull: ["#009e73", "/"],
  push: ["#b0409a", "\\"],
  "pull-push": ["#009e73", "/"],
  "push-pull": ["#b0409a", "\\"],
  epsilon: ["#3f8fd8", "."],
  "both-other": ["#7d8598", "x"],
  "idle-both-same": ["#7d8598", "-"],
  "idle-j-same": ["#7d8598", "|"],
};

/** @param {number} label */
export function symbolOf(label) {
  return SHAPES[label][0];
}

/** A class's shape as SVG. @param {number} label @param {number[]} at @param {number} radius @param {string} style */
export function glyph(label, [x, y], radius, style) {
  const corners = SHAPES[label][1].map((v, i) => ((i % 2 ? y : x) + v * radius).toFixed(1));
  return `<polygon points="${corners.join(" ")}" ${style}/>`;
}

/** Whichever theme suits the text colour that `element` inherits. @param {HTMLElement} element */
export function themeOf(element) {
  const [red, green, blue] = (getComputedStyle(element).color.match(/[\d.]+/g) ?? []).map(Number);
  return red + green + blue > 384 ? DARK : LIGHT;
}

/** The same colours and shapes for HTML. */
export function paletteCss() {
  const rules = SHAPES.map(([, corners], label) => {
    const points = corners.map((v, i) => `${(50 + 36 * v).toFixed(1)}%${i % 2 && i < corners.length - 1 ? "," : ""}`);
    const colour = `light-dark(${LIGHT.classes[label]}, ${DARK.classes[label]})`;
    return `.lvq [data-class="${label}"] { --class: ${colour}; --shape: polygon(${points.join(" ")}); }`;
  });
  /** @param {"window" | "circles" | "trails"} name */
  const both = (name) => `--${name}: light-dark(${LIGHT[name]}, ${DARK[name]});`;
  return `${rules.join("\n")} .lvq { ${both("window")} ${both("circles")} ${both("trails")} }`;
}
