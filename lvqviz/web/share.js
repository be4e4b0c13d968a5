/** Handing things to the user: files, and the link. */

import { all, el } from "./dom.js";
import { stageImage } from "./stage/image.js";

/**
 * Makes the buttons that save a file act.
 * @param {import("./player/player.js").Player} player @param {import("./app.js").App | null} app
 * @param {import("./binder.js").On} on @param {(element: Element) => number} sideOf
 */
export function bindSaving(player, app, on, sideOf) {
  on("click", "[data-picture]", async ({ dataset }) =>
    download(
      await stageImage(player.stages, dataset.picture ?? ""),
      `lvq-step-${player.position.step}.${dataset.picture}`,
    ),
  );
  if (!app) return;
  on("click", "[data-export]:not([aria-busy=true])", async (button) => {
    button.ariaBusy = "true";
    try {
      await app.catchUp();
      const message = { address: app.address, kind: button.dataset.export, side: sideOf(button) };
      const { body, type } = await app.service.fetch("export", message);
      await (button.value.endsWith(".png") ? saveFigure : download)(new Blob([body], { type }), button.value);
    } finally {
      button.ariaBusy = null;
    }
  });
}

/** @param {string} sentence */
function remark(sentence) {
  for (const element of all(document, ".lvq-remark")) element.textContent = sentence;
}

/** @param {Blob} file @param {string} name */
function download(file, name) {
  const href = URL.createObjectURL(file);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  remark(isSecureContext ? "" : "If the browser holds the file back, open its downloads and press Keep.");
}

/** Saves a Plotly figure as a picture. @param {Blob} figure as JSON @param {string} name */
async function saveFigure(figure, name) {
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
