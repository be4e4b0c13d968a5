/** What outlives a visit to another page. Streamlit keeps the settings; the edits and the position are kept here. */

/** @type {Map<string, unknown>} */
const pages = new Map();

/** One value for each page, which lasts until the tab is closed. @template Value @param {string} page @param {Value} fresh @returns {Value} */
export function remembered(page, fresh) {
  if (!pages.has(page)) pages.set(page, fresh);
  return /** @type {Value} */ (pages.get(page));
}
