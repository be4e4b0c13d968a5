/**
 * After a server restart, Streamlit starts a new session from the URL as it was first loaded, not as the player
 * has written it since. So the player keeps each page's last link, and hands it back.
 */

/** @type {Map<string, { session: string, query: string }>} */
const links = new Map();

/** @param {PageData} data @param {string} query */
export function keepLink({ page, session }, query) {
  links.set(page, { session, query });
}

/** The link that this page showed in an earlier session, unless this one was sent here with another. @param {PageData} data */
export function lostLink({ page, session, sent }) {
  const kept = links.get(page);
  return kept && kept.session !== session && !sent ? kept.query : null;
}

/** Left alone, Streamlit starts the new session only at the next click, which is then lost. @param {() => void} wake @param {AbortSignal} signal */
export function onReconnecting(wake, signal) {
  const [app, attribute] = [document.querySelector("[data-testid=stApp]"), "data-test-connection-state"];
  const observer = new MutationObserver(() => app?.getAttribute(attribute) === "CONNECTED" && wake());
  if (app) observer.observe(app, { attributeFilter: [attribute] });
  signal.addEventListener("abort", () => observer.disconnect());
}
