/** Small helpers for elements and text. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string>} attributes @param {(Node | string)[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {ParentNode} parent @param {string} selector */
export function all(parent, selector) {
  return /** @type {HTMLInputElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/** Finds the event's target, or its nearest ancestor, that matches. @param {Event} event @param {string} selector */
export function targetOf({ target }, selector) {
  return /** @type {HTMLInputElement | null} */ (target instanceof Element ? target.closest(selector) : null);
}

/**
 * Hears events on their way down, before any element does.
 * @template {keyof WindowEventMap} Type @param {Type[]} types @param {(event: WindowEventMap[Type]) => unknown} listener
 */
export function capture(types, listener) {
  for (const type of types) addEventListener(type, listener, true);
}

/** Gives 1 within the right side's panel on the Compare page, and 0 elsewhere. @param {Element} element */
export function sideOf(element) {
  return Number(element.closest("[data-of-side]")?.getAttribute("data-of-side") ?? 0);
}

/**
 * Skips an unchanged attribute, because writing it would still make the browser work out styles again.
 * @param {Element} element @param {string} name @param {unknown} value
 */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

/** Makes text safe for SVG markup and for Plotly, which both read tags. @param {string} text */
export function escaped(text) {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
