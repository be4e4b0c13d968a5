/**
 * The app inside a Streamlit page. All that relies on Streamlit's undocumented markup is here and in streamlit.css.
 * The sidebar's widgets mirror the address that is reported to them, and hand back what the user changed.
 */

import { pageOf } from "../address.js";
import { App } from "../app.js";
import { capture, el, targetOf } from "../dom.js";
import { opensNewTab } from "../events.js";
import { files } from "../files.js";
import { guardSliders } from "../touch.js";

/** @typedef {{ data: FromSidebar, theme: Record<string, string>, report(state: ToSidebar): void }} Component */

const LONGEST_SIDEBAR_WAIT_MS = 10_000;
const COLOURS = ["textColor", "backgroundColor", "secondaryBackgroundColor", "primaryColor"];
const base = new URL("../../../", import.meta.url).href;
const box = el("div");

/** @type {Promise<App> | undefined} */
let started;
/** @type {Component} */
let component;
/** Whether each change from the sidebar is finished, by its id. @type {Map<string, boolean>} */
const changes = new Map();
/** The changes of sliders that were made before Streamlit told of them. @type {Map<string, Promise<unknown>>} */
const sentEarly = new Map();
let lastReport = "";
/** Reports are numbered, and Streamlit sends back the number of the last one that it has read. */
let serial = 0;
/** A sidebar box sends its text only when it loses the focus, so a click elsewhere must wait for that text. */
let hasLeftSidebar = false;
const streamlitRoot = document.querySelector("[data-testid=stApp]");
const isConnected = () => streamlitRoot?.getAttribute("data-test-connection-state") === "CONNECTED";

addEventListener("lvq-render", (event) => mount(/** @type {CustomEvent} */ (event).detail));

/** The component's frame has this called after each run of Streamlit's script. @param {Component} latest */
async function mount(latest) {
  component = latest;
  for (const name of COLOURS)
    box.style.setProperty(`--st-${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`, latest.theme[name]);
  if (!box.isConnected) document.querySelector("[data-testid=stMainBlockContainer]")?.append(box);
  const isFirst = !started;
  started ??= start();
  const app = await started;
  if (isFirst) app.player.mount(box);
  app.followAddressBar(isFirst);
  for (const change of component.data.changes) if (!changes.has(change.id)) apply(app, change);
  // A new Streamlit session loses the report that started it, so that report is sent again.
  if (serial && !component.data.serial) report(app, true);
  const isCurrent = component.data.serial === serial && !component.data.changes.length;
  app.player.root.dataset.sidebar = isCurrent ? "current" : "behind";
}

/** @param {App} app @param {SidebarChange} change */
async function apply(app, { id, page, name, value }) {
  changes.set(id, false);
  // The sidebar may still belong to a page that the user has left.
  if (page === pageOf(app.bar.current))
    await (sentEarly.get(`${name} ${Number(value)}`) ?? app.enqueue({ action: { kind: "set", name, value } }));
  sentEarly.delete(`${name} ${Number(value)}`);
  changes.set(id, true);
  report(app);
}

async function start() {
  await Promise.all([
    load(el("link", { rel: "stylesheet", href: `${base}lvq/web/styles/all.css` })),
    load(el("script", { src: `${base}lvq/plotly.js` })),
  ]);
  // Streamlit Community Cloud shows the app in a frame of its own, whose path ends like this.
  const publicBase = base.replace(/~\/\+\/$/, "");
  const isWrapped = publicBase !== base && Boolean(frameElement);
  /** @type {App} */
  const app = new App({
    base,
    publicBase,
    ownParameters: /^embed(_options)?=/,
    send: (name, body, signal) => post(`${base}lvq/api/${name}`, body, signal),
    waitForChanges: () => waitForSidebar(app),
    shown: () => report(app),
    addressChanged: (address) => isWrapped && parent.history.replaceState(null, "", publicBase + address),
  });

  // After a restart Streamlit would begin a new session only at the next click, and lose that click.
  const reconnection = new MutationObserver(() => isConnected() && app.refresh().then(() => report(app, true)));
  if (streamlitRoot) reconnection.observe(streamlitRoot, { attributeFilter: ["data-test-connection-state"] });

  // The navigation bar would leave at once, and a change that is still on its way would be lost.
  capture(["click"], async (event) => {
    const link = targetOf(event, "[data-testid=stTopNavLink], [data-testid=stSidebarNavLink]");
    if (!link || !event.isTrusted || opensNewTab(event) || !app.player.view) return;
    event.preventDefault();
    event.stopPropagation();
    if (!(await app.waitForChanges())) return;
    // A link that Streamlit has taken away meanwhile would reload the page.
    if (link.isConnected) link.click();
    else app.visit(`${pageOf(link.getAttribute("href") ?? "").slice(base.length)}?`);
  });
  guardSliders("[data-testid=stSlider]");
  sendSlidersEarly(app);
  addEventListener("focusout", (event) => {
    hasLeftSidebar ||= Boolean(targetOf(event, "[data-testid=stSidebar] input"));
  });
  return app;
}

/** Streamlit hands back a slider's value only after a run of its script, which takes longer than the change. @param {App} app */
function sendSlidersEarly(app) {
  /** @type {Element | null} */
  let pressed = null;
  capture(["pointerdown"], (event) => {
    pressed = targetOf(event, "[data-testid=stElementContainer]:has([data-testid=stSlider])");
  });
  capture(["keydown"], () => sentEarly.clear());
  addEventListener("pointerup", ({ pointerType }) => {
    const [slider, box] = [pressed, pressed?.nextElementSibling].map((it) => it?.querySelector("input"));
    const [name, value] = [box?.dataset.set, slider?.value];
    if (pointerType !== "mouse" || !name || !value || Number(value) === Number(box?.value)) return;
    sentEarly.set(`${name} ${Number(value)}`, app.change({ action: { kind: "set", name, value } }));
  });
}

/** Adds a script or a style sheet to the page. @param {HTMLElement} element */
function load(element) {
  return new Promise((resolve, reject) => {
    element.onload = resolve;
    element.onerror = () => reject(new Error("The page could not be loaded. Reload it."));
    document.head.append(element);
  });
}

/** Sends a report and waits for its answer. Streamlit works in order, so earlier changes come first. @param {App} app */
async function waitForSidebar(app) {
  if (!hasLeftSidebar) return;
  await new Promise(requestAnimationFrame);
  report(app, true);
  const deadline = performance.now() + LONGEST_SIDEBAR_WAIT_MS;
  while (isConnected() && app.player.root.dataset.sidebar !== "current" && performance.now() < deadline)
    await new Promise(requestAnimationFrame);
  hasLeftSidebar = false;
}

/** Each report makes Streamlit run its script, so it is made only when the sidebar would differ. @param {App} app */
function report({ player: { root, view, position } }, always = false) {
  if (!view) return;
  const done = component.data.changes.map(({ id }) => id).filter((id) => changes.get(id));
  const address = `${view.page}?${view.has_settings ? view.query : ""}${position.bare ? "&bare=1" : ""}`;
  /** @type {ToSidebar} */
  const state = { address, files: files.list(), done, serial: 0 };
  const described = JSON.stringify([address, state.files]);
  if (described === lastReport && !done.length && !always) return;
  lastReport = described;
  root.dataset.sidebar = "behind";
  component.report({ ...state, serial: ++serial });
}

/** @param {string} url @param {string | Blob} body @param {AbortSignal} [signal] @returns {Promise<Reply | null>} null if the server cannot be reached */
async function post(url, body, signal) {
  try {
    const response = await fetch(url, { method: "POST", body, signal });
    const reply = { status: response.status, type: response.headers.get("Content-Type") ?? "" };
    return [502, 503, 504].includes(reply.status) ? null : { ...reply, body: await response.arrayBuffer() };
  } catch {
    return null;
  }
}
