/** Small builders for elements. Text always goes in as text. */

const ICONS = {
  start: "M5 4v12M16 4v12L7 10z",
  back: "M15 4v12M11 4.5v11L3.5 10z",
  play: "M6 3.5v13l11-6.5z",
  pause: "M5.5 4h2v12h-2zM12.5 4h2v12h-2z",
  step: "M5 4v12M9 4.5v11l7.5-5.5z",
  end: "M15 4v12M4 4v12l9-6z",
  in: "M4 10h12M10 4v12",
  out: "M4 10h12",
  fit: "M3 7V3h4M3 3h4M13 3h4M17 3v4M17 13v4M17 17h-4M7 17H3M3 17v-4",
  close: "M5 5l10 10M15 5 5 15",
};

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} kind @param {(Node | string)[]} children */
export function div(kind, ...children) {
  return el("div", { class: kind }, ...children);
}

/** @param {string | Node} label @param {() => void} action @param {Record<string, string>} attributes */
export function button(label, action, attributes = {}) {
  const element = el("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/** @param {keyof typeof ICONS} icon @param {string} name @param {() => void} action @param {string} keys */
export function iconButton(icon, name, action, keys = "") {
  const element = button("", action, { class: "lvq-icon" });
  setIcon(element, icon, name, keys);
  return element;
}

/** @param {HTMLElement} element @param {keyof typeof ICONS} icon @param {string} name @param {string} keys */
export function setIcon(element, icon, name, keys = "") {
  if (element.getAttribute("aria-label") === name) return;
  element.innerHTML = `<svg viewBox="0 0 20 20" aria-hidden="true" data-icon="${icon}"><path d="${ICONS[icon]}"/></svg>`;
  element.setAttribute("aria-label", name);
  element.title = keys ? `${name} (${keys})` : name;
}

/** @param {string} name @param {(value: string) => void} action */
export function select(name, action) {
  const element = el("select", { "aria-label": name });
  element.addEventListener("change", () => action(element.value));
  return element;
}

/** @param {HTMLSelectElement} element @param {[string | number, string][]} options @param {string | number} chosen */
export function setOptions(element, options, chosen) {
  const listed = JSON.stringify(options);
  if (element.dataset.options !== listed) {
    element.dataset.options = listed;
    element.replaceChildren(...options.map(([value, text]) => el("option", { value }, text)));
  }
  if (element.value !== String(chosen)) element.value = String(chosen);
}

/** @param {HTMLElement} element @param {boolean} pressed */
export function setPressed(element, pressed) {
  element.setAttribute("aria-pressed", String(pressed));
}

/** A class's or a prototype's name, after its class's shape. @param {number} label @param {string} text */
export function named(label, text) {
  return el("b", { class: "lvq-name", "data-class": label }, text);
}

/** For SVG markup and for Plotly's texts, which read tags. @param {string} text */
export function escaped(text) {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** @param {number} count */
export function counted(count) {
  return count.toLocaleString("en-US");
}
