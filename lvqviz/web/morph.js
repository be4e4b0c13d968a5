/**
 * Gives `target` the children of `model`, changing only what differs. From one step to the next that is mostly
 * numbers, and laying out every formula afresh would take half of the time that a step has.
 * @param {Node} target @param {Node} model it is used up
 */
export function morph(target, model) {
  const [present, wanted] = [[...target.childNodes], [...model.childNodes]];
  wanted.forEach((node, index) => {
    const old = present[index];
    if (!old) target.appendChild(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (old instanceof Element && node instanceof Element) {
      for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
      for (const { name, value } of node.attributes)
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      morph(old, node);
    } else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
  });
  for (const extra of present.slice(wanted.length)) extra.remove();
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
