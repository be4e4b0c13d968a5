/** Hands the user a file or the link. */

import { all, el, sideOf } from "./dom.js";
import { on, onSlowClick } from "./events.js";
import { resultImage, stageImage } from "./stage/image.js";

/** A picture of the stage needs no Python, so an offline page offers it too. @param {Player} player */
export function bindPictures({ stages }) {
  on("click", "[data-picture]", async ({ dataset: { picture: format = "" } }) => {
    const runs = stages.flatMap(({ picture }) => picture?.scene.history?.file_name ?? []);
    const step = Math.max(...stages.map(({ picture }) => picture?.frame?.step ?? 0));
    download(await stageImage(stages, format), `${["lvq", ...runs, "step", step].join("-")}.${format}`);
  });
}

/** @param {App} app */
export function bindSharing(app) {
  onSlowClick("[data-export]", async (button) => {
    await app.waitForChanges();
    const [kind, side] = [button.dataset.export, sideOf(button)];
    const { title = "", history } = app.player.view?.scenes[side] ?? {};
    const name = history ? withRunAndSteps(button.value, history, app.player.position.step) : button.value;
    const { body, type } = await app.service.fetch("export", { address: app.address, kind, side });
    const file = new Blob([body], { type });
    download(name.endsWith(".png") ? await resultImage(JSON.parse(await file.text()), title) : file, name);
  });

  const link = () => (app.host.publicBase ?? app.host.base) + app.address;
  on("beforetoggle", "#lvq-share", (menu) => Object.assign(menu.querySelector("input") ?? {}, { value: link() }));
  on("click", "[data-copy]", async (button) => {
    await app.waitForChanges();
    const [field] = all(document, "#lvq-share input");
    field.value = link() + button.value;
    field.select();
    remark((await copy(field.value)) ? "Copied." : "The link is selected above. Press Ctrl+C or ⌘C to copy it.");
  });
}

/** @param {string} fileName @param {RunHistory} run @param {number} step */
function withRunAndSteps(fileName, { file_name, length }, step) {
  const steps = /errors|steps/.test(fileName) ? `steps-0-to-${length}` : `step-${Math.min(step, length)}`;
  return fileName.replace(/\.(csv|png)$/, `-${file_name}-${steps}$&`);
}

/** @param {Blob} file @param {string} name */
function download(file, name) {
  const href = URL.createObjectURL(file);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  remark(isSecureContext ? "" : "If the browser holds the file back, open its downloads and press Keep.");
}

/** Gives whether it worked. @param {string} selectedText */
async function copy(selectedText) {
  try {
    return await navigator.clipboard.writeText(selectedText).then(() => true);
  } catch {
    // A page in a frame or on plain HTTP, as in a classroom, may not use navigator.clipboard.
    return document.execCommand("copy");
  }
}

/** @param {string} sentence */
function remark(sentence) {
  for (const element of all(document, ".lvq-remark")) element.textContent = sentence;
}
