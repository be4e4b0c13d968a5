/** Controls whose change Python has not answered yet, each with its latest event. @type {WeakMap<Element, Event>} */
export const unanswered = new WeakMap();

/**
 * Gives `target` the children of `model`, changing only what differs. So the focus, a press that has begun and an open
 * menu all outlast an update. An element with another data-key is replaced, and what is in a data-slot is left alone.
 * @param {Node} target @param {Node} model loses the children that are moved over
 */
export function morph(target, model) {
  const [present, wanted] = [[...target.childNodes], [...model.childNodes]];
  wanted.forEach((node, index) => {
    const old = present[index];
    if (!old) target.appendChild(node);
    else if (old.isEqualNode(node)) return;
    else if (identity(old) !== identity(node)) old.replaceWith(node);
    else if (old instanceof Element && node instanceof Element) update(old, node);
    else old.nodeValue = node.nodeValue;
  });
  for (const extra of present.slice(wanted.length)) extra.remove();
}

/** @param {Node} node */
function identity(node) {
  if (!(node instanceof HTMLElement)) return node.nodeName;
  return `${node.nodeName} ${node.getAttribute("type")} ${node.dataset.key} ${node.dataset.slot}`;
}

/** @param {Element} old @param {Element} model */
function update(old, model) {
  // Only the user opens and closes a <details>.
  for (const name of old.getAttributeNames())
    if (!model.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  for (const { name, value } of model.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (!old.hasAttribute("data-slot")) morph(old, model);
}

/** Makes a setting's control show the link's value, as it must after a change that was refused. @param {Element} control */
export function showLinkValue(control) {
  if (control instanceof HTMLSelectElement)
    for (const option of control.options) option.selected = option.defaultSelected;
  if (control instanceof HTMLInputElement)
    Object.assign(control, { value: control.defaultValue, checked: control.defaultChecked });
}

/** Parses within a copy of `target`, so that SVG is read as SVG. @param {Element} target @param {string} markup */
export function parsed(target, markup) {
  const copy = /** @type {Element} */ (target.cloneNode());
  copy.innerHTML = markup;
  return copy;
}

/** @param {Element} target @param {string} markup */
export function setMarkup(target, markup) {
  morph(target, parsed(target, markup));
  for (const control of target.querySelectorAll("[data-set]")) if (!unanswered.has(control)) showLinkValue(control);
}
