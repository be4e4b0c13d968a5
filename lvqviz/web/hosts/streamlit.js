/**
 * The app inside a Streamlit page. All that relies on Streamlit's undocumented markup is here and in streamlit.css.
 * The sidebar's widgets mirror the address that is reported to them, and hand back what the user changed.
 */

import { App } from "../app.js";
import { el, hit, load } from "../dom.js";
import { files } from "../storage.js";
import { guardSliders } from "../touch.js";

/** @typedef {{ parentElement: HTMLElement, data: FromSidebar, setStateValue(name: string, value: unknown): void }} Component */

const LONGEST_WAIT_MS = 10_000; // for a Streamlit that has stopped answering

/** @type {Promise<App> | undefined} */
let started;
/** @type {Component} */
let component;
/** The ids of the sidebar's changes that have been taken, and whether each is finished. @type {Map<string, boolean>} */
const changes = new Map();
let reported = "";
let serial = 0;
/** A box hands its text over only when it loses the focus, which may be to the very click that needs the text. */
let hasLeftSidebar = false;
const shell = /** @type {HTMLElement | null} */ (document.querySelector("[data-testid=stApp]"));

/** Streamlit calls this after each run of its script. @param {Component} latest @param {string} base */
export async function mount(latest, base) {
  component = latest;
  const isFirst = !started;
  started ??= start(base);
  const app = await started;
  if (app.player.root.parentElement !== component.parentElement) app.player.mount(component.parentElement);
  app.follow(isFirst);
  for (const { id, page, name, value } of component.data.changes.filter(({ id }) => !changes.has(id))) {
    changes.set(id, false);
    app.actOn(page, { kind: "set", name, value }).then(() => {
      changes.set(id, true);
      report(app);
    });
  }
  // The first run of a new session cannot read a report, not even the one that started it.
  if (serial && !component.data.serial) report(app, true);
  const isCurrent = component.data.serial === serial && !component.data.changes.length;
  app.player.root.dataset.sidebar = isCurrent ? "current" : "behind";
}

/** @param {string} base */
async function start(base) {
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
    keeps: /^embed(_options)?=/,
    send: (name, body, signal) => post(`${base}lvq/api/${name}`, body, signal),
    catchUp: () => catchUp(app),
    shown: () => report(app),
    addressChanged: (address) => isWrapped && parent.history.replaceState(null, "", publicBase + address),
  });

  // After a restart Streamlit would begin a new session only at the next click, and lose that click.
  const wake = () => isConnected() && app.refresh().then(() => report(app, true));
  if (shell) new MutationObserver(wake).observe(shell, { attributeFilter: ["data-test-connection-state"] });

  // The navigation bar would leave at once, and a change that is still on its way would be lost.
  const leaveWhenCurrent = async (/** @type {MouseEvent} */ event) => {
    const link = hit(event, "[data-testid=stTopNavLink], [data-testid=stSidebarNavLink]");
    if (!link || !event.isTrusted || event.ctrlKey || event.metaKey || event.shiftKey || !app.player.view) return;
    event.preventDefault();
    event.stopPropagation();
    if (await app.catchUp()) link.click();
  };
  addEventListener("click", leaveWhenCurrent, true);
  guardSliders("[data-testid=stSlider]");
  addEventListener("focusout", (event) => {
    hasLeftSidebar ||= Boolean(hit(event, "[data-testid=stSidebar] input"));
  });
  return app;
}

function isConnected() {
  return shell?.dataset.testConnectionState === "CONNECTED";
}

/** Streamlit answers in order, so a widget's change has reached `mount` once a later report has. @param {App} app */
async function catchUp(app) {
  if (!hasLeftSidebar) return;
  await new Promise(requestAnimationFrame);
  report(app, true);
  const deadline = performance.now() + LONGEST_WAIT_MS;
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
  if (described === reported && !done.length && !always) return;
  reported = described;
  root.dataset.sidebar = "behind";
  component.setStateValue("shown", { ...state, serial: ++serial });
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
