/** The controls that the user is in the middle of changing. @type {WeakSet<Element>} */
export const changing = new WeakSet();

/**
 * Gives `target` the children of `model`, changing only what differs. So the focus, a press that has begun and an open
 * menu all outlast an update. An element with another data-key is replaced, and what is in a data-slot is left alone.
 * @param {Node} target @param {Node} model it is used up
 */
export function morph(target, model) {
  const [present, wanted] = [[...target.childNodes], [...model.childNodes]];
  wanted.forEach((node, index) => {
    const old = present[index];
    if (!old) target.appendChild(node);
    else if (identity(old) !== identity(node)) old.replaceWith(node);
    else if (old instanceof Element && node instanceof Element) update(old, node);
    else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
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
  const userOwned = old instanceof HTMLDetailsElement || old instanceof HTMLDialogElement ? "open" : "";
  for (const name of old.getAttributeNames())
    if (!model.hasAttribute(name) && name !== userOwned) old.removeAttribute(name);
  for (const { name, value } of model.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (!old.hasAttribute("data-slot")) morph(old, model);
  // A setting's control shows the link's value, even after a change that was refused.
  if (old instanceof HTMLOptionElement && old.closest("[data-set]")) old.selected = old.defaultSelected;
  if (old instanceof HTMLInputElement && old.dataset.set && !changing.has(old))
    Object.assign(old, { value: old.defaultValue, checked: old.defaultChecked });
}

/** A detached twin of `target` that holds `markup`. @param {Element} target @param {string} markup */
export function parsed(target, markup) {
  const twin = /** @type {Element} */ (target.cloneNode());
  twin.innerHTML = markup;
  return twin;
}

/** @param {Element} target @param {string} markup */
export function setMarkup(target, markup) {
  morph(target, parsed(target, markup));
}
