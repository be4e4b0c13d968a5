import { div, el, iconButton } from "./dom.js";

/** Messages laid over the top of the stage, so that they never move it. Each topic shows one set at a time. */
export class Notices {
  element = el("div", { class: "lvq-notices", role: "status" });
  /** @type {Map<string, HTMLElement>} */
  #shown = new Map();

  /** @param {string} topic @param {string[]} sentences none clears the topic */
  show(topic, ...sentences) {
    const text = sentences.join("");
    if (this.#shown.get(topic)?.textContent === text) return;
    this.#shown.get(topic)?.remove();
    this.#shown.delete(topic);
    if (!text) return;
    const notice = div(`lvq-notice lvq-notice-${topic}`, div("", ...sentences.map((line) => el("p", {}, line))));
    notice.append(
      iconButton("close", "Dismiss", () => {
        notice.remove();
        // A run's notes come again with every change of setting; once dismissed, they stay away.
        if (topic !== "notes") this.#shown.delete(topic);
      }),
    );
    this.#shown.set(topic, notice);
    this.element.append(notice);
  }

  /** @param {unknown} error */
  fail(error) {
    if (error instanceof Error && error.name !== "AbortError") this.show("error", error.message);
  }
}
