/** Handing things to the user: files, and the link. */

import { all, el } from "./dom.js";

/** @param {string} sentence */
function remark(sentence) {
  for (const element of all(document, ".lvq-remark")) element.textContent = sentence;
}

/** @param {Blob} file @param {string} name */
export function download(file, name) {
  const href = URL.createObjectURL(file);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  remark(isSecureContext ? "" : "If the browser holds the file back, open its downloads and press Keep.");
}

/** Saves a Plotly figure as a picture. @param {Blob} figure as JSON @param {string} name */
export async function saveFigure(figure, name) {
  const image = await Plotly.toImage(JSON.parse(await figure.text()), { format: "png", scale: 2 });
  download(await (await fetch(image)).blob(), name);
}

/** @param {HTMLElement} button @param {string} link */
export async function copyLink(button, link) {
  const field = /** @type {HTMLInputElement} */ (button.parentElement?.querySelector("input"));
  field.value = link;
  field.select();
  // The newer clipboard is closed to a page in a frame or on plain HTTP, as in a classroom.
  const copied = await Promise.resolve()
    .then(() => navigator.clipboard.writeText(link))
    .then(
      () => true,
      () => document.execCommand("copy"),
    );
  remark(copied ? "Copied." : "The link is selected above. Press Ctrl+C or ⌘C to copy it.");
}
