/** The colours and shapes that Python sent. */

import { el } from "./dom.js";

/** @type {Palette} */
export let palette;

/** Takes the palette, and gives the same colours and shapes to the HTML. @param {Palette} given */
export function usePalette(given) {
  if (palette) return;
  palette = given;
  const { light, dark, shapes } = given;
  const classes = shapes.map(({ corners }, label) => {
    const points = corners.map(([x, y]) => `${50 + 36 * x}% ${50 + 36 * y}%`);
    const colour = `light-dark(${light.classes[label]}, ${dark.classes[label]})`;
    return `.lvq [data-class="${label}"] { --class: ${colour}; --shape: polygon(${points.join()}); }`;
  });
  const layers = /** @type {const} */ (["window", "circles", "trails"]).map(
    (name) => `.lvq { --${name}: light-dark(${light[name]}, ${dark[name]}); }`,
  );
  document.head.append(el("style", {}, ...classes, ...layers));
}

/** A theme is dark if its text is light. @param {HTMLElement} element */
export function isDark(element) {
  const [red, green, blue] = (getComputedStyle(element).color.match(/[\d.]+/g) ?? []).map(Number);
  return red + green + blue > 384;
}

/** @param {string} colour as #rrggbb @param {number} opacity */
export function translucent(colour, opacity) {
  return colour + `0${Math.round(255 * opacity).toString(16)}`.slice(-2);
}

/** Gives a class's shape as SVG. @param {number} label @param {number[]} at @param {number} radius @param {string} style */
export function glyph(label, [x, y], radius, style) {
  const { corners } = palette.shapes[label];
  const points = corners.map(([dx, dy]) => `${(x + dx * radius).toFixed(1)},${(y + dy * radius).toFixed(1)}`);
  return `<polygon points="${points.join(" ")}" ${style}/>`;
}
