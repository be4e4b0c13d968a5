import { button, div, el } from "../dom.js";
import { stageImage } from "../stage/image.js";

/** @typedef {[title: string, about: string, action: () => Promise<string | undefined>]} Item an action may return a remark */

/** @param {Blob} file @param {string} name @returns {undefined} */
export function download(file, name) {
  const href = URL.createObjectURL(file);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {import("./player.js").Player} player @returns {Item[]} */
export function imageItems(player) {
  return /** @type {const} */ (["png", "svg"]).map((format) => [
    `Picture as ${format.toUpperCase()}`,
    format === "png" ? "The stage with its legend." : "The same, at any size.",
    async () => {
      const { step } = player.position;
      const titles = player.sides.map(({ title, stage }) => {
        return `${title.textContent || (stage.picture?.scene.rule?.title ?? "")}, step ${stage.picture?.frame?.step ?? 0}`;
      });
      return download(
        await stageImage(
          player.sides.map(({ stage }) => stage),
          titles,
          format,
        ),
        `lvq-step-${step}.${format}`,
      );
    },
  ]);
}

/** The Share button and its menu. @param {() => (Item | HTMLElement)[]} contents asked afresh at each opening @param {import("./playhead.js").Playhead} playhead */
export function shareMenu(contents, playhead) {
  const remark = el("p", { class: "lvq-remark", role: "status" });
  const menu = el("div", { class: "lvq-menu", popover: "auto", role: "group", "aria-label": "Ways to share" });
  const opener = button("Share", () => {}, { class: "lvq-share" });
  opener.popoverTargetElement = menu;

  /** @param {Item} item */
  const entry = ([title, about, action]) => {
    const act = async () => {
      remark.textContent = "Working…";
      remark.textContent = (await action().catch((error) => error.message)) ?? "";
    };
    return button(div("", el("b", {}, title), el("small", {}, about)), act);
  };
  menu.addEventListener("beforetoggle", (event) => {
    if (/** @type {ToggleEvent} */ (event).newState !== "open") return;
    playhead.pause();
    remark.textContent = "";
    menu.replaceChildren(...contents().map((item) => (Array.isArray(item) ? entry(item) : item)), remark);
    const { bottom, right } = opener.getBoundingClientRect();
    menu.style.setProperty("--top", `${bottom + 4}px`);
    menu.style.setProperty("--right", `${right}px`);
  });
  return div("", opener, menu);
}
