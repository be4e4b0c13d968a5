/** Listens for presses. The listeners are on the document, because Streamlit's sidebar holds some of our HTML too. */

import { capture, targetOf } from "./dom.js";
import { showError } from "./notices.js";

/** Only these buttons act on each of several quick presses. */
const REPEATABLE = "[data-walk], [data-player=advance], [data-player=click], [data-player=zoom], [data-player=jump]";

/**
 * Calls `handle` with the element that matches, and shows any error that it throws.
 * @template {keyof HTMLElementEventMap} Type
 * @param {Type} type @param {string} selector
 * @param {(element: HTMLInputElement, event: HTMLElementEventMap[Type]) => unknown} handle
 */
export function on(type, selector, handle) {
  const listener = async (/** @type {any} */ event) => {
    const element = targetOf(event, selector);
    if (element) await handle(element, event);
  };
  // A toggle event does not bubble, so it is caught on its way down.
  document.addEventListener(type, (event) => listener(event).catch(showError), type === "beforetoggle");
}

/** The button is busy, and ignores clicks, until `handle` is done. @param {string} selector @param {(button: HTMLInputElement) => Promise<void>} handle */
export function onSlowClick(selector, handle) {
  on("click", `${selector}:not([aria-busy=true])`, (button) => {
    button.ariaBusy = "true";
    return handle(button).finally(() => button.removeAttribute("aria-busy"));
  });
}

/** @param {MouseEvent} click on a link */
export const opensNewTab = (click) => click.ctrlKey || click.metaKey || click.shiftKey;

/** Without this, a double click or a held Enter would act twice, or press whatever the first press brought up. */
export function ignoreRepeatedPresses() {
  const actsOnce = (/** @type {Event} */ event) => targetOf(event, `:is(.lvq button, a[href]):not(${REPEATABLE})`);
  let hasActed = false;
  capture(["mousedown", "click"], (event) => {
    if (event.detail <= 1 && event.isTrusted) hasActed = Boolean(actsOnce(event));
    if (event.detail <= 1 || !hasActed) return;
    event.preventDefault();
    if (event.type === "click") event.stopImmediatePropagation();
  });
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && actsOnce(event)) event.preventDefault();
  });
}
