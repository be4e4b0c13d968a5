/** Stages as one SVG or PNG file, with their marks and a legend. */

import { escaped } from "../dom.js";
import { glyph, LOOKS } from "../palette.js";
import { extrasFor, isOn, LAYERS } from "./layers.js";
import { classTitle } from "./legend.js";
import { FONT } from "./pen.js";
import { MARGIN } from "./plot.js";

const ROW = 24;
const PNG_SCALE = 2;

/** @param {import("./stage.js").Stage[]} stages @param {string[]} titles @param {"svg" | "png"} format */
export async function stageImage(stages, titles, format) {
  const { theme, lens } = stages[0];
  const [each, plotHeight] = [lens.width + MARGIN.l + MARGIN.r, lens.height + MARGIN.t + MARGIN.b];
  const width = each * stages.length + 8;
  const [legend, rows] = legendSvg(stages, width);
  const height = ROW + plotHeight + rows * ROW + 8;
  const plots = stages.map(async (stage, index) => {
    const plot = await Plotly.toImage(stage.plot.element, {
      format: "svg",
      width: each,
      height: plotHeight,
      imageDataOnly: true,
    });
    const area = `x="${MARGIN.l}" y="${MARGIN.t}" width="${lens.width}" height="${lens.height}"`;
    const marks = [...stage.marks.children].map((mark) => new XMLSerializer().serializeToString(mark)).join("");
    const title = `<text x="${MARGIN.l}" y="-6" font-weight="600">${escaped(titles[index])}</text>`;
    return `<g transform="translate(${index * each} ${ROW})">${plot}<svg ${area}>${marks}</svg>${title}</g>`;
  });
  const svg =
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" ` +
    `font-family="${FONT}" font-size="14" fill="${theme.ink}"><rect width="100%" height="100%" fill="${theme.paper}"/>` +
    `${(await Promise.all(plots)).join("")}<g transform="translate(0 ${ROW + plotHeight})">${legend}</g></svg>`;
  const file = new Blob([svg], { type: "image/svg+xml" });
  return format === "svg" ? file : rasterised(file, width, height);
}

/** @param {import("./stage.js").Stage[]} stages @param {number} width @returns {[string, number]} */
function legendSvg(stages, width) {
  const { theme, position } = stages[0];
  const scenes = stages.flatMap(({ picture }) => (picture ? [picture.scene] : []));
  const { plane } = scenes[0];
  const shaded = extrasFor(position, plane).effects !== null;
  /** @param {string} colour @param {number} thickness */
  const stroke = (colour, thickness, dash = "") =>
    `<path d="M-9 0h18" stroke="${colour}" stroke-width="${thickness}" stroke-dasharray="${dash}"/>`;
  /** @type {Record<string, string>} */
  const swatches = {
    cells: stroke(theme.ink, 2.5),
    window: stroke(theme.window, 14),
    circles: stroke(theme.circles, 2, "5 3"),
    ellipses: stroke(theme.ink, 1.5, "2 2"),
    trails: stroke(theme.trails, 1.6),
    test: glyph(0, [0, 0], 4, `fill="none" stroke="${theme.ink}"`),
    wrong: glyph(0, [0, 0], 7, `fill="none" stroke="${theme.ink}" stroke-width="1.5"`),
    bayes: stroke(`${theme.ink}40`, 7),
  };
  const entries = new Map([
    ...plane.classes.map((_, label) =>
      pair(classTitle(plane, label), glyph(label, [0, 0], 6, `fill="${theme.classes[label]}"`)),
    ),
    pair("Prototype", glyph(0, [0, 0], 8, `fill="none" stroke="${theme.ink}" stroke-width="2.5"`)),
    ...Object.entries(LAYERS)
      .filter(
        ([layer, { applies }]) => isOn(position, layer) && scenes.some(applies) && !(shaded && layer === "window"),
      )
      .map(([layer, { title }]) => pair(layer === "cells" ? "Class border" : title, swatches[layer])),
    ...scenes
      .flatMap((scene) => (shaded ? (scene.rule?.outcomes ?? []) : []))
      .map(({ text, look }) => {
        const [colour, pattern] = LOOKS[look] ?? [theme.paper, ""];
        return pair(
          text,
          `${stroke(`${colour}50`, 16)}<text y="4" text-anchor="middle" font-size="12">${pattern.repeat(2)}</text>`,
        );
      }),
  ]);

  let [svg, x, row] = ["", MARGIN.l, 0];
  for (const [text, swatch] of entries) {
    const span = 40 + 8 * text.length;
    if (x + span > width && x > MARGIN.l) [x, row] = [MARGIN.l, row + 1];
    svg += `<g transform="translate(${x + 9} ${(row + 0.5) * ROW})">${swatch}<text x="15" y="5">${escaped(text)}</text></g>`;
    x += span;
  }
  return [svg, row + 1];
}

/** @param {string} text @param {string} swatch @returns {[string, string]} */
function pair(text, swatch) {
  return [text, swatch];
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
