/**
 * Makes Python's HTML act. Its main attributes are listed in docs/architecture.md.
 * The listeners are on the document, since Streamlit's sidebar holds some of that HTML too.
 */

import { all, el, hit } from "./dom.js";
import { changing, setMarkup, showLinkValue } from "./morph.js";
import { bindSaving, copyLink } from "./share.js";
import { tabValues } from "./storage.js";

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
  bindPlayer(player, on);
  bindSaving(player, app, on, sideOf);
  if (app) bindApp(app, on);
  if (app) bindForms(app, on);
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
  document.addEventListener("keydown", (event) => {
    const direction = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
    if ((event.ctrlKey || event.metaKey) && !hit(event, "dialog, textarea, input:not([type=range])"))
      all(player.root, `[data-walk=${direction}]`)[0]?.click();
    if (event.key === "Escape" && !document.querySelector(":popover-open.lvq-menu, dialog[open]"))
      all(player.root, "[data-fullscreen=leave]")[0]?.click();
  });

  // The second click of a double click would land on whatever the first one brought.
  let hasJumped = false;
  const ignoreRepeat = (/** @type {MouseEvent} */ event) => {
    hasJumped &&= event.detail > 1;
    if (!hasJumped) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("click", ignoreRepeat, true);
  on("click", "[data-once], a[data-visit]", () => {
    hasJumped = true;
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
  on("click", "[data-forget]", () => app.forgetFiles());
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
  /** @param {Element} form @param {HTMLElement | null} [submitter] */
  const fieldsOf = (form, submitter) =>
    /** @type {Record<string, string>} */ (
      Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (form), submitter))
    );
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
    showFault(form, null);
    return answer(form);
  });
  on("input", "form[data-draft]", (form) => tabValues.set(`draft ${form.dataset.draft}`, fieldsOf(form)));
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

/** Gives a page's forms what was last typed in them in this tab. @param {Element} root */
export function restoreDrafts(root) {
  for (const form of all(root, "form[data-draft]")) {
    /** @type {Record<string, string>} */
    const fields = tabValues.get(`draft ${form.dataset.draft}`, {});
    for (const [name, value] of Object.entries(fields)) Object.assign(all(form, `[name=${name}]`)[0], { value });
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
