/** Messages to the user. Notes lie over the stage and errors over the whole page, so neither moves anything. */

import { capture, el, targetOf } from "./dom.js";

export const notesBox = el("div", { class: "lvq-notices", role: "status" });
export const errorBox = el("div", { class: "lvq-errors", role: "alert", popover: "manual" });
let lastNotes = "";
let isErrorLasting = false;

// An error is about what the user did last, so it goes when they do something else.
capture(["pointerdown", "keydown", "input"], (it) => isErrorLasting || targetOf(it, ".lvq-errors") || showError(null));

/** Notes that the user has dismissed stay away until they change. @param {string[]} sentences */
export function showNotes(...sentences) {
  if (sentences.join() !== lastNotes) fill(notesBox, sentences);
  lastNotes = sentences.join();
}

/** @param {unknown} error null clears the last one @param {boolean} isLasting whether it stays whatever the user does */
export function showError(error, isLasting = false) {
  if (error instanceof Error && error.name === "AbortError") return;
  isErrorLasting = isLasting;
  fill(errorBox, error ? [error instanceof Error ? error.message : String(error)] : []);
  if (errorBox.isConnected) errorBox.togglePopover(Boolean(error));
}

/** @param {HTMLElement} box @param {string[]} sentences */
function fill(box, sentences) {
  const dismiss = el("button", { type: "button", "aria-label": "Dismiss" }, "×");
  dismiss.addEventListener("click", () => box.replaceChildren());
  const text = el("div", {}, ...sentences.map((sentence) => el("p", {}, sentence)));
  box.replaceChildren(sentences.length ? el("div", { class: "lvq-notice" }, text, dismiss) : "");
}
