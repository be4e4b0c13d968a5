/** Handing things to the user: files, and the link. */

import { all, el } from "./dom.js";
import { resultImage, stageImage } from "./stage/image.js";

/**
 * Makes the buttons that save a file act.
 * @param {import("./player/player.js").Player} player @param {import("./app.js").App | null} app
 * @param {import("./binder.js").On} on @param {(element: Element) => number} sideOf
 */
export function bindSaving(player, app, on, sideOf) {
  on("click", "[data-picture]", async ({ dataset: { picture: format = "" } }) => {
    const runs = player.stages.flatMap(({ picture }) => picture?.scene.history?.file_name ?? []);
    const step = Math.max(...player.stages.map(({ picture }) => picture?.frame?.step ?? 0));
    download(await stageImage(player.stages, format), `${["lvq", ...runs, "step", step].join("-")}.${format}`);
  });
  if (!app) return;
  on("click", "[data-export]:not([aria-busy=true])", async (button) => {
    button.ariaBusy = "true";
    try {
      await app.catchUp();
      const [kind, side] = [button.dataset.export ?? "", sideOf(button)];
      const { title = "", history } = player.view?.scenes[side] ?? {};
      const name = history ? fileName(button.value, history, player.position.step) : button.value;
      const { body, type } = await app.service.fetch("export", { address: app.address, kind, side });
      const file = new Blob([body], { type });
      download(name.endsWith(".png") ? await resultImage(JSON.parse(await file.text()), title) : file, name);
    } finally {
      button.ariaBusy = null;
    }
  });
}

/** A table's or a picture's name says which run and steps it is of. @param {string} name @param {RunHistory} run @param {number} step */
function fileName(name, { file_name, length }, step) {
  const steps = /errors|steps/.test(name) ? `steps-0-to-${length}` : `step-${Math.min(step, length)}`;
  return name.replace(/\.(csv|png)$/, `-${file_name}-${steps}$&`);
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
