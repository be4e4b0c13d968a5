/** Makes the controls in Python's HTML ask for a new page. Their attributes are listed in docs/architecture.md. */

import { all, capture, sideOf, targetOf } from "./dom.js";
import { on, opensNewTab } from "./events.js";
import { files } from "./files.js";
import { showLinkValue, unanswered } from "./morph.js";
import { TYPING } from "./player/keys.js";

/** @param {App} app */
export function bindApp(app) {
  bindSettings(app);
  bindUndo(app);
  on("click", "a[data-visit]", async (link, event) => {
    if (opensNewTab(event)) return;
    event.preventDefault();
    const address = () => link.getAttribute("href")?.replace(/^\.\//, "") ?? "";
    const [clicked, text] = [address(), link.textContent];
    // A change that was on its way updates the link. If the text changed too, another link has taken its place.
    if (await app.waitForChanges()) app.visit(link.textContent === text ? address() : clicked);
  });
  on("keydown", "a[role=button]", (link, { key }) => key === " " && link.click());

  on("change", "input[data-file]", (input) => {
    const [file] = input.files ?? [];
    input.value = "";
    return file && app.enqueue({ file });
  });
  on("click", "[data-forget]", () => app.forget());
  on("change", "[data-keep]", ({ checked }) => {
    files.keep(checked);
    return app.refresh();
  });

  on("click", "[data-fullscreen]", ({ dataset }) => {
    // A browser may refuse, as it does in some frames. The page then fills the window instead.
    if (dataset.fullscreen === "enter") document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  });
  const leave = () => all(document, "[data-fullscreen=leave]")[0]?.click();
  on("fullscreenchange", "html", () => document.fullscreenElement || leave());
  on("keydown", "html", (page, { key }) => {
    if (key === "Escape" && !page.querySelector(":popover-open.lvq-menu, dialog[open]")) leave();
  });
}

/** @param {App} app */
function bindSettings(app) {
  /** @param {HTMLInputElement} control @returns {Action} */
  const actionOf = (control) => ({
    kind: "set",
    name: control.dataset.set + (sideOf(control) ? "2" : ""),
    value: linkValueOf(control),
  });
  /** @param {HTMLInputElement} control @param {Event} event @param {object} [gesture] */
  const send = async (control, event, gesture) => {
    // The control keeps its own value until its last change is answered, so that a held key loses no notch.
    unanswered.set(control, event);
    await app.change({ action: actionOf(control), gesture });
    if (unanswered.get(control) === event && unanswered.delete(control)) showLinkValue(control);
  };
  let slide = {};
  on("click", "button[data-set]", (button) => app.change({ action: actionOf(button) }));
  on("input", "input[data-set][type=range]", (slider, event) => send(slider, event, slide));
  on("input", "input[data-set]:not([type=range])", (input, event) => unanswered.set(input, event));
  on("change", ":is(input, select)[data-set]", (control, event) => {
    slide = {};
    return control.type !== "range" && send(control, event);
  });
  // A text box that is edited and then put back as it was fires no change event.
  on("focusout", "[data-set][type=text]", (box) => unanswered.get(box)?.type === "input" && unanswered.delete(box));
}

/** @param {App} app */
function bindUndo(app) {
  on("click", "[data-walk]", ({ dataset }) => app.change({ direction: dataset.walk === "undo" ? "undo" : "redo" }));
  capture(["keydown"], (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || targetOf(event, TYPING)) return;
    // On a keyboard with no Latin letters, the key's place says which letter it stands for.
    const letter = (event.key.charCodeAt(0) < 128 ? event.key : event.code.replace("Key", "")).toLowerCase();
    const hasUndo = app.player.root.querySelector("[data-walk]");
    if (!hasUndo || !(letter === "z" || letter === "y")) return;
    event.preventDefault();
    app.change({ direction: letter === "z" && !event.shiftKey ? "undo" : "redo" });
  });
}

/** @param {HTMLInputElement | HTMLSelectElement} control */
function linkValueOf(control) {
  if (control instanceof HTMLSelectElement) return [...control.selectedOptions].map(({ value }) => value).join("_");
  return control.type === "checkbox" ? String(Number(control.checked)) : control.value;
}
