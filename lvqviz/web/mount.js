/** Joins a Streamlit component to the player for its page. */

import { el } from "./dom.js";
import { linkWriter } from "./link.js";
import { Notices } from "./notices.js";
import { QuestionPage } from "./pages/question.js";
import { RunPage } from "./pages/run.js";
import { SweepPage } from "./pages/sweep.js";
import { WindowPage } from "./pages/window.js";
import { keepLink, lostLink, onReconnecting } from "./recovery.js";
import { createRoot } from "./root.js";
import { Server } from "./server.js";

/** @typedef {{ update(data: PageData): void }} Page */
/** @typedef {{ parentElement: HTMLElement, data: PageData, setStateValue(name: string, value: unknown): void }} Component */

/** @type {Record<string, new (root: HTMLElement, host: Host, data: never) => Page>} */
const PAGES = {
  playground: RunPage,
  compare: RunPage,
  lesson: RunPage,
  window: WindowPage,
  question: QuestionPage,
  sweep: SweepPage,
};

/** @type {WeakMap<HTMLElement, { page: Page, host: Host, component: Component, shown: PageData, leave(): void }>} */
const mounted = new WeakMap();
/** @type {Promise<unknown> | undefined} */
let loaded;

/** Streamlit calls this again whenever the data changes. @param {Component} component @param {string} base */
export async function mount(component, base) {
  loaded ??= Promise.all([
    load(el("link", { rel: "stylesheet", href: `${base}lvq/web/styles/all.css` })),
    load(el("script", { src: `${base}lvq/plotly.js` })),
  ]);
  await loaded;
  const { parentElement, data } = component;
  if (!parentElement.isConnected) return undefined;
  const current = mounted.get(parentElement) ?? create(component, base);
  current.component = component;
  const query = lostLink(data);
  if (query) {
    current.host.ask({ page: data.page, query });
  } else {
    current.shown = data;
    parentElement.dataset.lvqSession = data.session;
    current.host.server.token = data.token;
    current.page.update(data);
  }
  return current.leave;
}

/** @param {HTMLElement} element */
function load(element) {
  return new Promise((resolve, reject) => {
    element.addEventListener("load", resolve);
    element.addEventListener("error", () => reject(new Error("The player could not be loaded. Reload the page.")));
    document.head.append(element);
  });
}

/** @param {Component} component @param {string} base */
function create(component, base) {
  const { parentElement, data } = component;
  const root = createRoot(parentElement, data.lesson ? "lesson" : data.kind);
  if (data.lesson) root.dataset.lesson = data.lesson;
  const life = new AbortController();
  const [server, notices] = [new Server(base, life.signal), new Notices()];
  server.addEventListener("lost", () => notices.show("connection", "The connection is lost. Trying again…"));
  server.addEventListener("back", () => notices.show("connection"));

  const writeLink = linkWriter(life.signal);
  onReconnecting(() => host.ask({}), life.signal);

  /** @type {Host} */
  const host = {
    base,
    server,
    notices,
    signal: life.signal,
    writeLink(query) {
      keepLink(made.shown, query);
      writeLink(query);
    },
    ask(request) {
      const opening = made.component.data.opening.id;
      made.component.setStateValue("request", { ...request, opening, serial: Date.now() });
    },
  };
  const made = {
    page: new PAGES[data.kind](root, host, /** @type {never} */ (data)),
    host,
    component,
    shown: data,
    leave() {
      life.abort();
      root.remove();
      mounted.delete(parentElement);
    },
  };
  mounted.set(parentElement, made);
  return made;
}
