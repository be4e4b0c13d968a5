/**
 * Makes Python's HTML act. Its main attributes are listed in docs/architecture.md.
 * The listeners are on the document, since Streamlit's sidebar holds some of that HTML too.
 */

import { all, el, hit } from "./dom.js";
import { changing, setMarkup, showLinkValue } from "./morph.js";
import { TYPING } from "./player/keys.js";
import { bindSaving, copyLink } from "./share.js";
import { files, tabValues } from "./storage.js";
import { guardSliders } from "./touch.js";

/** Only these buttons act on each of several quick presses. */
const REPEATABLE = "[data-walk], [data-player=advance], [data-player=zoom], [data-player=jump]";

/** @param {import("./player/player.js").Player} player @param {import("./app.js").App | null} app an offline page has none */
export function bind(player, app) {
  /** Calls `handle` with the element that matches, and shows what goes wrong. @param {string} type @param {string} selector @param {(element: HTMLInputElement, event: Event) => unknown} handle */
  const on = (type, selector, handle) => {
    const listener = async (/** @type {Event} */ event) => {
      const element = hit(event, selector);
      try {
        if (element) await handle(element, event);
      } catch (error) {
        player.notices.fail(error);
      }
    };
    document.addEventListener(type, listener, type.endsWith("toggle"));
  };
  ignoreRepeats();
  guardSliders("input[type=range]");
  bindPlayer(player, on);
  bindSaving(player, app, on, sideOf);
  if (app) bindApp(app, on);
  if (app) bindForms(app, on);
}

/** The second click of a double click would act again, or land on whatever the first one brought. So would a held Enter. */
function ignoreRepeats() {
  const actsOnce = (/** @type {Event} */ event) => hit(event, `:is(.lvq button, a[href]):not(${REPEATABLE})`);
  let hasActed = false;
  /** @param {MouseEvent} event */
  const ignoreRepeat = (event) => {
    if (event.detail <= 1) hasActed = event.isTrusted ? Boolean(actsOnce(event)) : hasActed;
    if (event.detail <= 1 || !hasActed) return;
    event.preventDefault();
    if (event.type === "click") event.stopImmediatePropagation();
  };
  for (const type of /** @type {const} */ (["mousedown", "click"])) addEventListener(type, ignoreRepeat, true);
  addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && actsOnce(event) && event.preventDefault(),
  );
}

/** @typedef {(type: string, selector: string, handle: (element: HTMLInputElement, event: Event) => unknown) => void} On */

/** @param {import("./player/player.js").Player} player @param {On} on */
function bindPlayer(player, on) {
  on("click", "button[data-player]", ({ dataset, value }) => {
    if ("wholeStep" in dataset) player.position.phase = null;
    player.command(dataset.player ?? "", Number(value));
  });
  on("input", "input[data-player]", ({ value }) => player.command("go", Number(value)));
  on("click", "button[data-look]", (button) => player.look(button));
  on("change", ":is(input, select)[data-look]", (input) => player.look(input));
  on("click", "[data-print]", () => print());
  on("click", ".lvq-menu [data-closes]", (item) =>
    /** @type {HTMLElement} */ (item.closest(".lvq-menu")).hidePopover(),
  );
  on("beforetoggle", ".lvq-menu", (menu) => {
    const opener = player.root.querySelector(`[popovertarget="${menu.id}"]`)?.getBoundingClientRect();
    if (!opener) return;
    for (const side of /** @type {const} */ (["top", "right", "bottom"]))
      player.root.style.setProperty(`--opener-${side}`, `${opener[side]}px`);
    player.root.dataset.menu = opener.top > innerHeight / 2 ? "up" : "down";
    if (menu.id === "lvq-share") player.playhead.pause();
  });
}

/** @param {import("./app.js").App} app @param {On} on */
function bindApp(app, on) {
  const { player } = app;
  /** @param {HTMLInputElement} control @returns {Action} */
  const setting = (control) => ({
    kind: "set",
    name: control.dataset.set + (sideOf(control) ? "2" : ""),
    value: textOf(control),
  });
  /** The control keeps its own value until its last change is answered, so a held key loses no notch. @param {HTMLInputElement} control @param {Event} event @param {object} [gesture] */
  const send = async (control, event, gesture) => {
    changing.set(control, event);
    await app.act(setting(control), gesture);
    if (changing.get(control) === event && changing.delete(control)) showLinkValue(control);
  };
  let slide = {};
  on("click", "button[data-set]", (button) => app.act(setting(button)));
  on("input", "input[data-set]", (input, event) =>
    input.type === "range" ? send(input, event, slide) : changing.set(input, event),
  );
  on("change", ":is(input, select)[data-set]", (control, event) => {
    slide = {};
    return control.type !== "range" && send(control, event);
  });
  // A box that was typed in and put back as it was fires no change.
  on("focusout", "input[data-set][type=text]", (box) => changing.get(box)?.type === "input" && changing.delete(box));
  on("click", "[data-walk]", ({ dataset }) => app.walk(dataset.walk === "undo" ? "undo" : "redo"));
  /** @param {KeyboardEvent} event */
  const walkByKey = (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || hit(event, TYPING)) return;
    // A layout with no Latin letters goes by the key's place.
    const letter = (event.key.charCodeAt(0) < 128 ? event.key : event.code.replace("Key", "")).toLowerCase();
    const canWalk = player.position.bare || player.root.querySelector("[data-walk]");
    if (!canWalk || !(letter === "z" || letter === "y")) return;
    event.preventDefault();
    app.walk(letter === "z" && !event.shiftKey ? "undo" : "redo");
  };
  addEventListener("keydown", walkByKey, true);
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !document.querySelector(":popover-open.lvq-menu, dialog[open]"))
      all(player.root, "[data-fullscreen=leave]")[0]?.click();
  });

  on("click", "a[data-visit]", async (link, event) => {
    const { ctrlKey, metaKey, shiftKey } = /** @type {MouseEvent} */ (event);
    if (ctrlKey || metaKey || shiftKey) return;
    event.preventDefault();
    const address = () => link.getAttribute("href")?.replace(/^\.\//, "") ?? "";
    const [clicked, text] = [address(), link.textContent];
    // A change that was on its way has renewed the link, unless it put something else there.
    if (await app.catchUp()) app.visit(link.textContent === text ? address() : clicked);
  });
  on("keydown", "a[role=button]", (link, event) => /** @type {KeyboardEvent} */ (event).key === " " && link.click());

  on("change", "input[data-file]", (input) => {
    const [file] = input.files ?? [];
    input.value = "";
    return file && app.open(file);
  });
  on("click", "[data-forget]", () => app.forget());
  on("change", "[data-keep]", ({ checked }) => {
    files.keep(checked);
    return app.refresh();
  });
  on("click", "[data-fullscreen]", ({ dataset }) => {
    // A browser may refuse, as it does in some frames. The page then fills the window instead.
    if (dataset.fullscreen === "enter") document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  });
  const link = () => (app.host.publicBase ?? app.host.base) + app.address;
  on("beforetoggle", "#lvq-share", (menu) => Object.assign(menu.querySelector("input") ?? {}, { value: link() }));
  on("click", "[data-copy]", (button) => app.catchUp().then(() => copyLink(button, link() + button.value)));
}

/** @param {import("./app.js").App} app @param {On} on */
function bindForms(app, on) {
  /** @param {Element} form @param {unknown} error */
  const showFault = (form, error) => {
    const text = error instanceof Error && error.name !== "AbortError" ? error.message : "";
    for (const alert of all(form, "[role=alert]")) {
      alert.textContent = text;
      if (text) alert.scrollIntoView({ block: "nearest" });
    }
  };
  /** Fills a form's output, unless the form has changed again meanwhile. @param {HTMLElement} form */
  const answer = async (form) => {
    const fields = fieldsOf(form);
    const html = await app.part(form.dataset.part ?? "", fields);
    if (JSON.stringify(fields) === JSON.stringify(fieldsOf(form))) setMarkup(all(form, ".lvq-output")[0], html);
  };

  on("click", "button[data-do]", async ({ dataset, value }) => {
    const error = await app.act({ kind: "submit", name: dataset.do ?? "", fields: { value } });
    if (error) throw error;
  });
  on("submit", "form:is([data-do], [data-part])", async (form, event) => {
    event.preventDefault();
    if (!form.dataset.do) return answer(form);
    const fields = fieldsOf(form, /** @type {SubmitEvent} */ (event).submitter);
    const error = await app.act({ kind: "submit", name: form.dataset.do, fields });
    if (!error && form.closest("dialog")) tabValues.set(`draft ${form.dataset.do}`, null);
    return error ? showFault(form, error) : form.closest("dialog")?.close();
  });
  on("input", "form[data-do][data-part]", (form) => {
    tabValues.set(`draft ${form.dataset.do}`, { subject: form.dataset.subject, fields: fieldsOf(form) });
    return answer(form);
  });
  on("input", "form", (form) => showFault(form, null));
  on("input", "form[data-draft]", keepDraft);
  on("click", "[data-dialog]:not([aria-busy=true])", async (button) => {
    app.player.playhead.pause();
    button.ariaBusy = "true";
    const name = button.dataset.dialog ?? "";
    // What was typed and not applied comes back, even after a reload.
    const fields = { draft: JSON.stringify(tabValues.get(`draft ${name}`, null)) };
    const html = await app
      .catchUp()
      .then(() => app.part(name, fields))
      .finally(() => button.removeAttribute("aria-busy"));
    if (!button.isConnected || app.player.root.querySelector("dialog")) return;
    const dialog = el("dialog", { class: "lvq-dialog", "aria-labelledby": "lvq-dialog-title" });
    dialog.innerHTML = html;
    dialog.addEventListener("close", () => dialog.remove());
    app.player.root.append(dialog);
    dialog.showModal();
  });
  on("click", "dialog [data-cancel]", (button) => {
    tabValues.set(`draft ${button.form?.dataset.do}`, null);
    button.closest("dialog")?.close();
  });
}

/** @param {Element} form @param {HTMLElement | null} [submitter] */
function fieldsOf(form, submitter) {
  const data = new FormData(/** @type {HTMLFormElement} */ (form), submitter);
  return /** @type {Record<string, string>} */ (Object.fromEntries(data));
}

/** The values that Python put in a form, such as the step that it asks about. @param {Element} form */
function givenIn(form) {
  return all(form, "input")
    .map((input) => input.getAttribute("value"))
    .join();
}

/** Call after any change to a form. Its output was about the fields as they were, so that goes. @param {HTMLElement} form */
function keepDraft(form) {
  tabValues.set(`draft ${form.dataset.draft}`, { given: givenIn(form), fields: fieldsOf(form) });
  for (const output of all(form, ".lvq-output")) setMarkup(output, "");
}

/** Gives a page's forms what was last typed in them in this tab. A newer step from Python wins over the draft's. @param {Element} root */
export function restoreDrafts(root) {
  for (const form of all(root, "form[data-draft]")) {
    const { given, fields = {} } = tabValues.get(`draft ${form.dataset.draft}`, { given: "", fields: fieldsOf(form) });
    const isStale = given !== givenIn(form);
    for (const field of /** @type {HTMLInputElement[]} */ (all(form, "[name]"))) {
      if (field.type === "checkbox") field.checked = field.name in fields;
      else if (isStale && field.type !== "textarea") showLinkValue(field);
      else field.value = fields[field.name] ?? "";
    }
    if (isStale) keepDraft(form);
  }
}

/** On the Compare page, 1 within the right side's panel. @param {Element} element */
function sideOf(element) {
  return Number(element.closest("[data-of-side]")?.getAttribute("data-of-side") ?? 0);
}

/** A control's value as a link spells it. @param {HTMLInputElement | HTMLSelectElement} control */
function textOf(control) {
  if (control instanceof HTMLSelectElement) return [...control.selectedOptions].map(({ value }) => value).join("_");
  return control.type === "checkbox" ? String(Number(control.checked)) : control.value;
}
