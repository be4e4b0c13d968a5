/** Stages and results as picture files. Each names its run and its step, and carries its font. */

import { el, escaped } from "../dom.js";
import { clamp } from "../maths.js";
import { glyph, palette, translucent } from "../palette.js";
import { embeddedFont, FONT, textWidth } from "./font.js";
import { margins } from "./plot.js";

/** @typedef {{ title: string, note: string[], rows: string[][], figure: Record<string, any> | null }} Result */

const ROW = 24;
const PAD = 12;
const PNG_SCALE = 2;
const LONGEST_PNG = 4096; // No picture is enlarged beyond this many pixels, because a phone's canvas could not hold it.
const CHART = { width: 700, height: 420 };

/** @param {Stage[]} stages @param {string} format "svg" or "png" */
export async function stageImage(stages, format) {
  const { theme, viewport, scale } = stages[0];
  const margin = margins(scale);
  const [plotWidth, plotHeight] = [viewport.width + margin.l + margin.r, viewport.height + margin.t + margin.b];
  const width = plotWidth * stages.length + 8;
  const [legend, rows] = legendSvg(stages, width);
  const titles = stages.map(({ picture }) => {
    const step = picture?.scene.history ? `, at step ${picture.frame?.step.toLocaleString("en")}` : "";
    return wrapped(picture?.scene.title + step, viewport.width);
  });
  const top = ROW * Math.max(...titles.map(({ length }) => length));
  const plots = stages.map(async (stage, index) => {
    const area = `x="${margin.l}" y="${margin.t}" width="${viewport.width}" height="${viewport.height}"`;
    const marks = [...stage.marks.children].map((mark) => new XMLSerializer().serializeToString(mark)).join("");
    const plot = translated(0, top, `${await stage.plot.svg()}<svg ${area}>${marks}</svg>`);
    return translated(index * plotWidth, 0, linesSvg(titles[index], margin.l, 0, 600) + plot);
  });
  const content = (await Promise.all(plots)).join("") + translated(0, top + plotHeight, legend);
  return imageFile(content, width, top + plotHeight + rows * ROW + 8, theme, format);
}

/** Draws a table or a chart as a PNG file. @param {Result} result @param {string} run */
export async function resultImage({ title, note, rows, figure }, run) {
  const [body, width, height] = figure ? await chartSvg(figure) : tableSvg(rows);
  const [above, below] = [[run], note].map((texts) => texts.flatMap((text) => wrapped(text, width)));
  const top = (1.5 + above.length) * ROW;
  const words = linesSvg([title], 0, 0, 600) + linesSvg(above, 0, ROW) + linesSvg(below, 0, top + height + PAD);
  const widest = Math.max(width, ...[title, ...above, ...below].map((line) => textWidth(line, 14, 600)));
  const bottom = top + height + below.length * ROW + 3 * PAD;
  const content = translated(PAD, PAD, words + translated(0, top, body));
  return imageFile(content, widest + 2 * PAD, bottom, palette.light, "png");
}

/** @param {Record<string, any>} figure @returns {Promise<[string, number, number]>} */
async function chartSvg({ data, layout }) {
  const figure = { data, layout: { ...layout, font: { family: FONT, size: 14, color: palette.light.ink } } };
  return [await Plotly.toImage(figure, { format: "svg", ...CHART, imageDataOnly: true }), CHART.width, CHART.height];
}

/** Breaks a very wide table into blocks that repeat the first column. @param {string[][]} rows @returns {[string, number, number]} */
function tableSvg(rows) {
  const widths = rows[0].map((_, column) => 2 * PAD + Math.max(...rows.map((row) => textWidth(row[column], 14, 600))));
  const blockHeight = (rows.length + 1) * ROW;
  const room = Math.max(1000, 1.5 * Math.sqrt(blockHeight * widths.reduce((sum, width) => sum + width)));
  /** @param {number} column @param {number} right @param {number} top */
  const columnSvg = (column, right, top) => {
    const cells = rows.map((row) => row[column]);
    const rules = cells.map((_, row) => `M${right} ${top + (row + 1) * ROW - 0.5}h${-widths[column]}`).join("");
    const texts = linesSvg(cells.slice(0, 1), right - PAD, top, 600) + linesSvg(cells.slice(1), right - PAD, top + ROW);
    return `<path d="${rules}" stroke="#c5cad6"/><g text-anchor="end">${texts}</g>`;
  };
  let [svg, right, top, widest] = [columnSvg(0, widths[0], 0), widths[0], 0, 0];
  for (let column = 1; column < widths.length; column++) {
    if (right + widths[column] > room && column > 1) {
      [right, top] = [widths[0], top + blockHeight];
      svg += columnSvg(0, right, top);
    }
    right += widths[column];
    widest = Math.max(widest, right);
    svg += columnSvg(column, right, top);
  }
  return [svg, widest, top + blockHeight - ROW];
}

/** @param {number} x @param {number} y @param {string} content */
const translated = (x, y, content) => `<g transform="translate(${x} ${y})">${content}</g>`;

/** @param {string[]} lines @param {number} x @param {number} top */
function linesSvg(lines, x, top, weight = 400) {
  const text = (/** @type {string} */ line, /** @type {number} */ row) =>
    `<text x="${x}" y="${top + (row + 0.7) * ROW}" font-weight="${weight}">${escaped(line)}</text>`;
  return lines.map(text).join("");
}

/** Breaks text into lines, but never within an equation. @param {string} text @param {number} width */
function wrapped(text, width) {
  const [first, ...words] = text.split(/(?<!=) (?!=)/);
  const lines = [first];
  for (const word of words) {
    if (textWidth(`${lines.at(-1)} ${word}`, 14, 600) > width) lines.push(word);
    else lines[lines.length - 1] += ` ${word}`;
  }
  return lines;
}

/** @param {string} content @param {number} width @param {number} height @param {Theme} theme @param {string} format */
async function imageFile(content, width, height, theme, format) {
  const svg =
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" ` +
    `font-family="${FONT}" font-size="14" fill="${theme.ink}"><style>${await embeddedFont().catch(() => "")}</style>` +
    `<rect width="100%" height="100%" fill="${theme.paper}"/>${content}</svg>`;
  const file = new Blob([svg], { type: "image/svg+xml" });
  if (format === "svg") return file;
  const image = el("img", { src: URL.createObjectURL(file) });
  await image.decode();
  const scale = clamp(LONGEST_PNG / Math.max(width, height), 1, PNG_SCALE);
  const canvas = new OffscreenCanvas(scale * width, scale * height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob({ type: "image/png" });
}

/** Gives the legend's markup, and how many rows it takes. @param {Stage[]} stages @param {number} width @returns {[string, number]} */
function legendSvg(stages, width) {
  const { theme } = stages[0];
  /** @param {string} colour @param {number} thickness */
  const line = (colour, thickness, dash = "") =>
    `<path d="M-9 0h18" stroke="${colour}" stroke-width="${thickness}" stroke-dasharray="${dash}"/>`;
  /** @param {number} radius @param {number} thickness */
  const ring = (radius, thickness) =>
    `<circle r="${radius}" fill="none" stroke="${theme.ink}" stroke-width="${thickness}"/>`;
  /** @type {Record<string, string>} */
  const swatches = {
    cells: line(theme.ink, 2.5),
    window: line(translucent(theme.window, 0.45), 14),
    circles: line(theme.circles, 2, "5 3"),
    ellipses: line(theme.ink, 1.5, "2 2"),
    trails: line(theme.trails, 1.6),
    test: ring(4, 1),
    wrong: ring(7, 1.5),
    bayes: line(translucent(theme.ink, 0.25), 7),
  };
  /** @type {Map<string, string>} */
  const entries = new Map();
  for (const { scene, frame, layers } of stages.flatMap(({ picture }) => picture ?? [])) {
    const outcomes = frame?.shapes.effects.length ? scene.outcomes : [];
    for (const [label, title] of scene.plane.class_titles.entries())
      entries.set(title, glyph(label, [0, 0], 6, `fill="${theme.classes[label]}"`));
    entries.set("Prototype", ring(8, 2.5));
    for (const layer of layers)
      if (swatches[layer] && (layer !== "window" || !outcomes.length))
        entries.set(scene.layers[layer].key, swatches[layer]);
    for (const { text, shading } of outcomes) {
      const { colour = theme.paper, pattern = "" } = shading ?? {};
      const hatch = `<text y="4" text-anchor="middle" font-size="12">${pattern.repeat(2)}</text>`;
      entries.set(text, line(translucent(colour, 0.3), 16) + hatch);
    }
  }

  let [svg, x, row] = ["", 0, 0];
  for (const [text, swatch] of entries) {
    const span = 42 + 1.15 * textWidth(text, 14, 400);
    if (x + span > width && x) [x, row] = [0, row + 1];
    svg += translated(x + 20, (row + 0.5) * ROW, `${swatch}<text x="15" y="5">${escaped(text)}</text>`);
    x += span;
  }
  return [svg, row + 1];
}
