/** Puts a Frame's words in the page's slots. Its HTML comes from Python, which has escaped the user's text. */

import { all, setAttribute } from "../dom.js";
import { morph, parsed } from "../morph.js";
import { drawCharts } from "./charts.js";

/** What each slot holds, so that unchanged HTML is not parsed again. @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/** @param {HTMLElement} root @param {number} side @param {Picture} picture @param {boolean} playing */
export function drawPanel(root, side, { scene, frame, phase, reached }, playing) {
  for (const slot of all(root, `[data-slot][data-side="${side}"]`)) {
    const name = slot.dataset.slot ?? "";
    if (name === "sentence") {
      const latest = Object.entries(frame?.sentences ?? {}).findLast(([from]) => reached(from));
      const sentence = latest?.[1] ?? scene.problem;
      setAttribute(slot, "aria-live", playing ? "off" : "polite");
      if (slot.textContent !== sentence) slot.textContent = sentence;
    } else if (name !== "stage") {
      const html = frame?.topics[name] ?? frame?.[/** @type {"working"} */ (name)] ?? "";
      if (shown.get(slot) === phase + html) continue;
      shown.set(slot, phase + html);
      morph(slot, withoutLaterPhases(parsed(slot, html), phase, reached));
      drawCharts(slot);
    }
  }
}

/** @param {Element} content @param {string | null} phase @param {(phase: string) => boolean} reached */
function withoutLaterPhases(content, phase, reached) {
  for (const part of all(content, "[data-from]")) if (!reached(part.dataset.from ?? "")) part.remove();
  for (const line of all(content, "[data-phase]")) {
    line.classList.toggle("lvq-now", line.dataset.phase === (phase ?? "move"));
    line.classList.toggle("lvq-later", !reached(line.dataset.phase ?? ""));
  }
  for (const row of all(content, "[data-ruled-out]"))
    row.classList.toggle("lvq-later", phase !== null && reached(row.dataset.ruledOut ?? ""));
  for (const row of all(content, "[data-fired]")) {
    if (reached("move")) row.ariaCurrent = "true";
    else delete row.dataset.fired;
  }
  return content;
}
