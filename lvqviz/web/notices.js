import { el, hit } from "./dom.js";

/** Messages that never move the page. Notes lie over the stage, and errors at the top of the screen, above everything. */
export class Notices {
  notes = el("div", { class: "lvq-notices", role: "status" });
  errors = el("div", { class: "lvq-errors", role: "alert", popover: "manual" });
  #notesShown = "";
  #isLasting = false;

  constructor() {
    // An error is about what the user did last, so it goes when they do something else.
    const clear = (/** @type {Event} */ event) => this.#isLasting || hit(event, ".lvq-errors") || this.fail();
    for (const type of ["pointerdown", "keydown", "input"]) addEventListener(type, clear, true);
  }

  /** Notes that were dismissed stay away until they change. @param {string[]} sentences */
  note(...sentences) {
    if (sentences.join() !== this.#notesShown) fill(this.notes, sentences);
    this.#notesShown = sentences.join();
  }

  /** @param {unknown} error none clears the last one @param {boolean} isLasting whether it holds whatever the user does */
  fail(error = null, isLasting = false) {
    if (error instanceof Error && error.name === "AbortError") return;
    this.#isLasting = isLasting;
    fill(this.errors, error ? [error instanceof Error ? error.message : String(error)] : []);
    if (this.errors.isConnected) this.errors.togglePopover(Boolean(error));
  }
}

/** @param {HTMLElement} box @param {string[]} sentences */
function fill(box, sentences) {
  const dismiss = el("button", { type: "button", "aria-label": "Dismiss" }, "×");
  dismiss.addEventListener("click", () => box.replaceChildren());
  const text = el("div", {}, ...sentences.map((sentence) => el("p", {}, sentence)));
  box.replaceChildren(sentences.length ? el("div", { class: "lvq-notice" }, text, dismiss) : "");
}
