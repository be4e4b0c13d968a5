/** The controls for the position. Each names its part in data-look, and acts without asking Python for a new page. */

import { positionQuery } from "../address.js";
import { all, setAttribute } from "../dom.js";

/** A button switches its part on and off, or sets it to "true" or "false". @param {HTMLInputElement} control @param {Position} position */
export function changeLook({ dataset, value, type }, position) {
  const name = /** @type {keyof Position} */ (dataset.look);
  const now = position[name];
  /** @type {unknown} */
  let next = value === "" ? null : Number(value);
  if (name === "layers") {
    const others = position.layers.filter((layer) => layer !== value);
    next = position.layers.includes(value) ? others : [...others, value];
  } else if (type === "button")
    next = typeof now === "boolean" ? (value ? value === "true" : !now) : now ? null : value;
  Object.assign(position, { [name]: next });
  if (name === "all_data") position.view = null; // The two pictures have different axes.
}

/** Makes the page's controls and links agree with the position. @param {HTMLElement} root @param {Position} position @param {Position} usual @param {boolean} playing */
export function showLook(root, position, usual, playing) {
  for (const control of /** @type {HTMLInputElement[]} */ (all(root, "[data-look]"))) {
    const now = position[/** @type {keyof Position} */ (control.dataset.look)];
    if (control.type === "checkbox")
      control.checked = control.defaultChecked !== position.layers.includes(control.value);
    else if (control.type === "button")
      setAttribute(control, "aria-pressed", Boolean(now) !== (control.value === "false"));
    else if (control.value !== String(now ?? "")) control.value = String(now ?? "");
  }
  for (const button of all(root, "[data-player=play]")) setAttribute(button, "aria-label", playing ? "Pause" : "Play");
  for (const scrubber of /** @type {HTMLInputElement[]} */ (all(root, "input[data-player]"))) {
    scrubber.value = String(position.step);
    const future = /** @type {HTMLElement} */ (scrubber.previousElementSibling?.firstElementChild);
    future.style.translate = `${(100 * position.step) / (Number(scrubber.max) || 1)}%`;
  }
  // The style sheets show and hide by these. A :has() above the stage would be worked out again at every step.
  document.documentElement.classList.toggle("lvq-bare", position.bare);
  const on = Object.entries(position).filter(([name, value]) => name !== "step" && (value || value === 0));
  setAttribute(root, "data-on", on.map(([name]) => name).join(" "));

  // A link that leads on from this step takes along the parts of the position that it names.
  for (const link of all(root, "a[data-takes]")) {
    const taken = Object.entries(position).filter(([name]) => link.dataset.takes?.split(" ").includes(name));
    setAttribute(link, "href", `${link.dataset.visit}&${positionQuery(Object.fromEntries(taken), usual)}`);
  }
}
