/** The app on a static site. Python runs in a Web Worker, and until it has loaded, pages made at export time answer. */

import { addressOf } from "../address.js";
import { App } from "../app.js";
import { all, setAttribute } from "../dom.js";
import { setMarkup } from "../morph.js";
import { Service } from "../service.js";
import { browserValues } from "../storage.js";

/** @typedef {Pick<PageView, "page" | "query" | "position" | "usual"> & { asked: string[] }} FirstView */

const FILES = new URL("../../", import.meta.url);
const [main, loading, settings] = ["main", ".site-loading", "#site-settings"].map((it) => all(document, it)[0]);
/** @type {FirstView[]} */
const firstViews = JSON.parse(all(document, "#site-first-views")[0].textContent ?? "");

if (!("Plotly" in window)) throw new Error("plotly.js was not loaded.");

const worker = new Worker(new URL("python-worker.js", import.meta.url), { type: "module" });
/** What to call with the worker's reply, by the id of the message. @type {Map<number, (reply: Reply | null) => void>} */
const waiting = new Map();
let lastId = 0;
let isLoaded = false;
let hasShownFirstView = false;

/** @type {Host} */
const host = { base: new URL("../../", FILES).href, ownParameters: /^embed=/, drawsSettings: true, send, shown };
const app = document.body.dataset.page === "lvq/worksheet" ? null : new App(host);

worker.addEventListener("error", () => fail("Python could not be loaded. Reload the page."));
worker.addEventListener("message", ({ data }) => {
  if (data.id) waiting.get(data.id)?.(data.reply);
  else if (data.failed) fail(data.failed);
  else if (data.progress < 1) setAttribute(all(loading, "progress")[0], "value", data.progress);
  else {
    isLoaded = loading.hidden = true;
    // A page that was made at export time lacks this visitor's answers and files.
    if (hasShownFirstView) app?.refresh();
  }
});

loading.dataset.started = "true";
if (app) {
  app.player.root.prepend(settings);
  app.player.mount(main);
  // The stage places its labels by their width, so the font must load first.
  await document.fonts.load("1em 'Source Sans'").catch(() => {});
  app.followAddressBar(true);
} else showWorksheet().catch((error) => fail(error.message));

/** @type {Host["send"]} */
async function send(name, body, signal) {
  const firstView = name === "page" && !isLoaded && (await firstViewFor(JSON.parse(String(body))).catch(() => null));
  if (firstView) return firstView;
  const [id, bytes] = [++lastId, new Uint8Array(await new Blob([body]).arrayBuffer())];
  if (signal?.aborted) return null;
  worker.postMessage({ id, name, body: bytes }, [bytes.buffer]);
  return new Promise((resolve) => {
    waiting.set(id, resolve);
    signal?.addEventListener("abort", () => resolve(null));
  }).finally(() => waiting.delete(id));
}

/** Fetches the page made at export time for this address, if any. @param {{ address: string, action?: Action }} message */
async function firstViewFor({ address, action }) {
  const index = firstViews.findIndex((view) => [...view.asked, addressOf(view, view.position)].includes(address));
  if (action || index < 0) return null;
  hasShownFirstView = true;
  const response = await fetch(new URL(`views/${index}.json`, FILES));
  return response.ok ? { status: 200, type: "application/json", body: await response.arrayBuffer() } : null;
}

/** @param {PageView} view */
function shown({ page, title, settings_html }) {
  document.title = `${title} · lvqviz`;
  document.body.dataset.hasSettings = String(Boolean(settings_html));
  setMarkup(settings, settings_html);
  // A page that was made at export time knows nothing of this visitor's lessons.
  /** @type {Record<string, { is_checked?: boolean }>} */
  const answers = browserValues.get("answers lessons", {});
  const done = all(document, "[data-done]").filter(({ dataset }) => answers[dataset.done ?? ""]?.is_checked);
  for (const tick of done) tick.hidden = false;
  for (const count of all(document, "[data-count-done]")) count.textContent = String(done.length);
  for (const link of all(document, ".site-bar a")) link.ariaCurrent = link.dataset.page === page ? "page" : null;
}

/** A worksheet is a whole document, and replaces this one. */
async function showWorksheet() {
  const html = await new Service(host).ask("worksheet", { query: location.search.slice(1) });
  const sheet = new DOMParser().parseFromString(html, "text/html");
  for (const link of all(sheet, "link")) setAttribute(link, "href", new URL(link.getAttribute("href") ?? "", FILES));
  document.documentElement.replaceWith(sheet.documentElement);
  worker.terminate();
}

/** @param {string} sentence */
function fail(sentence) {
  Object.assign(loading, { textContent: sentence, role: "alert", hidden: false });
}
