import { button, counted, div, el, setPressed } from "../dom.js";
import { morph, parsed } from "../morph.js";
import { PHASES, reached } from "../stage/layers.js";

/** The explanation beside a stage. Its HTML comes from Python, which has escaped the user's words. */
export class Panel {
  #status = el("strong");
  #accuracy = el("span");
  #sentence = el("p", { class: "lvq-sentence", "aria-live": "polite" });
  #body = div("lvq-body");
  #table = div("lvq-table-box");
  heading = div("lvq-status", this.#status, this.#accuracy);
  actions = div("lvq-actions");
  element = el("section", { class: "lvq-panel", "aria-label": "Explanation", tabindex: 0 });
  #shown = "";

  /** @param {Position} position @param {() => void} changed @param {((variant: string) => void) | null} switchVariant */
  constructor(position, changed, switchVariant) {
    this.position = position;
    this.switchVariant = switchVariant;
    this.tableButton = button("All prototypes", () => {
      position.table = !position.table;
      this.#table.dataset.reveal = "yes";
      changed();
    });
    this.actions.append(this.tableButton);
    this.element.append(this.heading, this.#sentence, this.#body, this.actions, this.#table);
    this.#body.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLElement && target.dataset.variant) switchVariant?.(target.dataset.variant);
    });
  }

  /** @param {Scene} scene @param {Frame | null} frame @param {string | null} phase @param {boolean} playing */
  draw(scene, frame, phase, playing = false) {
    const pending = frame && scene.history && frame.step < scene.history.length;
    const next = frame?.marks ? `; next: t = ${frame.step}` : pending ? "" : "; the end";
    this.#status.textContent = frame && scene.history ? `${counted(frame.step)} done${next}` : "";
    this.#accuracy.textContent = frame?.accuracy ?? "";
    this.actions.hidden = !frame;
    setPressed(this.tableButton, this.position.table);

    const now = frame?.marks ? phase : null;
    const told = PHASES.findLast((name) => reached(now, name) && frame?.sentences[name]);
    const sentence = frame && told ? frame.sentences[told] : scene.problem;
    this.#sentence.ariaLive = playing ? "off" : "polite";
    if (this.#sentence.textContent !== sentence) {
      this.#sentence.textContent = sentence;
      this.element.closest(".lvq")?.querySelector(".lvq-stages")?.setAttribute("data-sentence", sentence);
    }

    const table = this.position.table ? (frame?.table ?? "") : "";
    const shown = `${now}${frame?.html}${table}`;
    if (shown === this.#shown) return;
    this.#shown = shown;
    morph(this.#body, this.#heldBack(parsed(this.#body, frame?.html ?? ""), now));
    morph(this.#table, this.#heldBack(parsed(this.#table, table), now));
    if (table && this.#table.dataset.reveal) {
      delete this.#table.dataset.reveal;
      this.#table.scrollIntoView({ block: "nearest" });
    }
  }

  /** Removes whatever would give a later phase away. @param {Element} content @param {string | null} now */
  #heldBack(content, now) {
    const all = (/** @type {string} */ selector) =>
      /** @type {NodeListOf<HTMLElement>} */ (content.querySelectorAll(selector));
    for (const part of all("[data-from]")) if (!reached(now, part.dataset.from ?? "")) part.remove();
    for (const line of all("[data-phase]")) {
      line.classList.toggle("lvq-now", line.dataset.phase === now);
      line.classList.toggle("lvq-later", !reached(now, line.dataset.phase ?? ""));
    }
    for (const row of all("[data-fired]")) {
      if (reached(now, "move")) row.ariaCurrent = "step";
      else delete row.dataset.fired;
    }
    if (!this.switchVariant) for (const offer of all("[data-variant]")) offer.remove();
    return content;
  }
}
