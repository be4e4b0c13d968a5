export const FONT = "'Source Sans', system-ui, sans-serif";
const FONT_FACE = /^@font-face.*Source Sans.*url\("(.*Upright.*?)"\)/;

const canvas = new OffscreenCanvas(1, 1).getContext("2d");
/** Measuring is slow, and the same names are placed at every step. @type {Map<string, number>} */
const widths = new Map();
document.fonts.addEventListener("loadingdone", () => widths.clear());

/** @param {string} text @param {number} size @param {number} weight */
export function textWidth(text, size, weight) {
  const font = `${weight} ${size}px ${FONT}`;
  if (canvas && !widths.has(font + text)) {
    if (widths.size > 2000) widths.clear();
    canvas.font = font;
    widths.set(font + text, canvas.measureText(text.replace("_", "")).width);
  }
  return widths.get(font + text) ?? 0;
}

/** Gives CSS that holds the font's file, because an SVG image may fetch nothing. An offline page has no such file. */
export async function embeddedFont() {
  const sheets = [...document.styleSheets].filter(({ href }) => href?.startsWith(location.origin));
  const face = sheets.flatMap(({ cssRules }) => [...cssRules]).find(({ cssText }) => FONT_FACE.test(cssText));
  if (!face) return "";
  const [, path] = face.cssText.match(FONT_FACE) ?? [];
  const file = await (await fetch(new URL(path, face.parentStyleSheet?.href ?? ""))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(file), (byte) => String.fromCharCode(byte)).join(""));
  return face.cssText.replace(path, `data:font/woff2;base64,${base64}`);
}
