/** Sends forms to Python, opens dialogs, and keeps drafts so that what is typed outlasts a reload. */

import { all, el } from "./dom.js";
import { on, onSlowClick } from "./events.js";
import { setMarkup, showLinkValue } from "./morph.js";
import { tabValues } from "./storage.js";

/** @param {App} app */
export function bindForms(app) {
  /** Fills a form's output, unless the form has changed again meanwhile. @param {HTMLElement} form */
  const fillOutput = async (form) => {
    const fields = fieldsOf(form);
    const html = await app.part(form.dataset.part ?? "", fields);
    if (JSON.stringify(fields) === JSON.stringify(fieldsOf(form))) setMarkup(all(form, ".lvq-output")[0], html);
  };

  on("click", "button[data-do]", async ({ dataset, value }) => {
    const error = await app.change({ action: { kind: "submit", name: dataset.do ?? "", fields: { value } } });
    if (error) throw error;
  });
  on("submit", "form:is([data-do], [data-part])", async (form, event) => {
    event.preventDefault();
    const name = form.dataset.do;
    if (!name) return fillOutput(form).then(() => form.scrollIntoView({ block: "nearest" }));
    const error = await app.change({ action: { kind: "submit", name, fields: fieldsOf(form, event.submitter) } });
    return error ? showRefusal(form, error) : closeDialog(form);
  });
  // Whoever types prototypes wants to start from them, and no longer from the samples.
  on("input", "textarea[name=prototypes]", ({ value, form }) => {
    if (value && form) Object.assign(form.shortcut, { value: "" });
  });
  on("input", "form[data-do][data-part]", (form) => {
    tabValues.set(`draft ${form.dataset.do}`, { subject: form.dataset.subject, fields: fieldsOf(form) });
    return fillOutput(form);
  });
  on("input", "form", (form) => showRefusal(form, null));
  on("input", "form[data-draft]", keepDraft);

  onSlowClick("[data-dialog]", async (button) => {
    const { playhead, root } = app.player;
    const name = button.dataset.dialog ?? "";
    playhead.pause();
    await app.waitForChanges();
    const html = await app.part(name, { draft: JSON.stringify(tabValues.get(`draft ${name}`, null)) });
    await app.waitForChanges(); // The user may have gone on to a page that has no such dialog.
    if (!root.querySelector(`[data-dialog=${name}]`) || root.querySelector("dialog")) return;
    const dialog = root.appendChild(el("dialog", { class: "lvq-dialog", "aria-labelledby": "lvq-dialog-title" }));
    dialog.innerHTML = html;
    dialog.addEventListener("close", () => dialog.remove());
    dialog.showModal();
  });
  on("click", "dialog [data-cancel]", ({ form }) => form && closeDialog(form));
}

/** Gives a page's forms what was last typed in them in this tab. @param {Element} root */
export function restoreDrafts(root) {
  for (const form of all(root, "form[data-draft]")) {
    const { given, fields } = tabValues.get(`draft ${form.dataset.draft}`, { given: "", fields: fieldsOf(form) });
    // Where Python has put in new values, such as a later step, those win over the draft's.
    const isStale = given !== defaultsOf(form);
    for (const field of all(form, "[name]")) {
      if (field.type === "checkbox") field.checked = field.name in fields;
      else if (isStale && field.type !== "textarea") showLinkValue(field);
      else field.value = fields[field.name] ?? "";
    }
    if (isStale) keepDraft(form);
  }
}

/** Also empties the form's output, because that was about the fields as they were. @param {HTMLElement} form */
function keepDraft(form) {
  tabValues.set(`draft ${form.dataset.draft}`, { given: defaultsOf(form), fields: fieldsOf(form) });
  for (const output of all(form, ".lvq-output")) output.replaceChildren();
}

/** Closes the form's dialog, if it has one, and drops its draft. @param {HTMLElement} form */
function closeDialog(form) {
  const dialog = form.closest("dialog");
  if (dialog) tabValues.set(`draft ${form.dataset.do}`, null);
  dialog?.close();
}

/** @param {Element} form @param {unknown} error */
function showRefusal(form, error) {
  for (const alert of all(form, "[role=alert]")) {
    alert.textContent = error instanceof Error && error.name !== "AbortError" ? error.message : "";
    if (alert.textContent) alert.scrollIntoView({ block: "nearest" });
  }
}

/** @param {Element} form @param {HTMLElement | null} [submitter] */
function fieldsOf(form, submitter) {
  const data = new FormData(/** @type {HTMLFormElement} */ (form), submitter);
  return /** @type {Record<string, string>} */ (Object.fromEntries(data));
}

/** @param {Element} form */
const defaultsOf = (form) => String(all(form, "input").map(({ defaultValue }) => defaultValue));
