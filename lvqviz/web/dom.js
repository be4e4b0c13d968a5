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
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/** The event's target, or its nearest ancestor, that matches. @param {Event} event @param {string} selector */
export function hit({ target }, selector) {
  return /** @type {HTMLInputElement | null} */ (target instanceof Element ? target.closest(selector) : null);
}

/** Writing an unchanged attribute would still make the browser work out styles again. @param {Element} element @param {string} name @param {unknown} value */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

/** For SVG markup and for Plotly's texts, which read tags. @param {string} text */
export function escaped(text) {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** Adds a script or a style sheet to the page. @param {HTMLElement} element */
export function load(element) {
  return new Promise((resolve, reject) => {
    element.addEventListener("load", resolve);
    element.addEventListener("error", () => reject(new Error("The page could not be loaded. Reload it.")));
    document.head.append(element);
  });
}
