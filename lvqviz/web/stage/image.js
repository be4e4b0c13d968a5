/** Stages as one SVG or PNG file, with their marks and a legend. */

import { escaped } from "../dom.js";
import { glyph, palette, translucent } from "../palette.js";
import { FONT, textWidth } from "./pen.js";
import { margins } from "./plot.js";
import { layersOn } from "./traces.js";

const ROW = 24;
const PNG_SCALE = 2;

/** @param {import("./stage.js").Stage[]} stages @param {string} format "svg" or "png" */
export async function stageImage(stages, format) {
  const { theme, viewport, scale } = stages[0];
  const margin = margins(scale);
  const [each, plotHeight] = [viewport.width + margin.l + margin.r, viewport.height + margin.t + margin.b];
  const width = each * stages.length + 8;
  const [legend, rows] = legendSvg(stages, width);
  const height = ROW + plotHeight + rows * ROW + 8;
  const plots = stages.map(async (stage, index) => {
    const plot = await stage.plot.svg();
    const area = `x="${margin.l}" y="${margin.t}" width="${viewport.width}" height="${viewport.height}"`;
    const marks = [...stage.marks.children].map((mark) => new XMLSerializer().serializeToString(mark)).join("");
    const { scene, frame } = stage.picture ?? {};
    const step = scene?.history ? `, step ${frame?.step}` : "";
    const title = `<text x="${margin.l}" y="-6" font-weight="600">${escaped(scene?.title + step)}</text>`;
    return `<g transform="translate(${index * each} ${ROW})">${plot}<svg ${area}>${marks}</svg>${title}</g>`;
  });
  const svg =
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" ` +
    `font-family="${FONT}" font-size="14" fill="${theme.ink}"><rect width="100%" height="100%" fill="${theme.paper}"/>` +
    `${(await Promise.all(plots)).join("")}<g transform="translate(0 ${ROW + plotHeight})">${legend}</g></svg>`;
  const file = new Blob([svg], { type: "image/svg+xml" });
  return format === "svg" ? file : rasterised(file, width, height);
}

/** The legend's markup, and how many rows it takes. @param {import("./stage.js").Stage[]} stages @param {number} width @returns {[string, number]} */
function legendSvg(stages, width) {
  const { theme, player } = stages[0];
  /** @param {string} colour @param {number} thickness */
  const stroke = (colour, thickness, dash = "") =>
    `<path d="M-9 0h18" stroke="${colour}" stroke-width="${thickness}" stroke-dasharray="${dash}"/>`;
  /** @param {number} radius @param {number} thickness */
  const ring = (radius, thickness) =>
    `<circle r="${radius}" fill="none" stroke="${theme.ink}" stroke-width="${thickness}"/>`;
  /** @type {Record<string, string>} */
  const swatches = {
    cells: stroke(theme.ink, 2.5),
    window: stroke(translucent(theme.window, 0.45), 14),
    circles: stroke(theme.circles, 2, "5 3"),
    ellipses: stroke(theme.ink, 1.5, "2 2"),
    trails: stroke(theme.trails, 1.6),
    test: ring(4, 1),
    wrong: ring(7, 1.5),
    bayes: stroke(translucent(theme.ink, 0.25), 7),
  };
  /** @type {Map<string, string>} */
  const entries = new Map();
  for (const { scene, frame } of stages.flatMap(({ picture }) => picture ?? [])) {
    const outcomes = frame?.shapes.effects.length ? scene.outcomes : [];
    for (const [label, title] of scene.plane.class_titles.entries())
      entries.set(title, glyph(label, [0, 0], 6, `fill="${theme.classes[label]}"`));
    entries.set("Prototype", ring(8, 2.5));
    for (const layer of layersOn(scene, player.position))
      if (layer !== "window" || !outcomes.length) entries.set(scene.layers[layer].key, swatches[layer]);
    for (const { text, shading } of outcomes) {
      const { colour = theme.paper, pattern = "" } = palette.shadings[shading] ?? {};
      const hatch = `<text y="4" text-anchor="middle" font-size="12">${pattern.repeat(2)}</text>`;
      entries.set(text, stroke(translucent(colour, 0.3), 16) + hatch);
    }
  }

  let [svg, x, row] = ["", 0, 0];
  for (const [text, swatch] of entries) {
    const span = 42 + 1.15 * textWidth(text, 14, 400);
    if (x + span > width && x) [x, row] = [0, row + 1];
    svg += `<g transform="translate(${x + 20} ${(row + 0.5) * ROW})">${swatch}<text x="15" y="5">${escaped(text)}</text></g>`;
    x += span;
  }
  return [svg, row + 1];
}

/** @param {Blob} svg @param {number} width @param {number} height */
async function rasterised(svg, width, height) {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * width, PNG_SCALE * height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob({ type: "image/png" });
}
