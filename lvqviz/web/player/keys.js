/** The player's keys work anywhere on the page, unless the focused control has a use for them. */

import { all } from "../dom.js";

export const TYPING =
  "textarea, dialog, [role=listbox], [role=combobox][aria-expanded=true], input:not([type=range], [type=radio], [type=checkbox], [role=combobox])";
const USES_ARROWS = "input, select, [role=slider], [role=radio], [role=grid], .lvq-handle";
const USES_SPACE = "button, a, summary, select, input:not([type=range])";

/** @type {Record<string, number>} Presentation clickers send Page Down and Page Up. */
const DIRECTIONS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

/** @param {import("./playhead.js").Playhead} playhead */
export function listenForKeys(playhead) {
  // Someone who clicked a control with the mouse did not mean to hand it the keyboard.
  let focusIsChosen = true;
  const options = { capture: true };
  document.addEventListener(
    "pointerdown",
    () => {
      focusIsChosen = false;
    },
    options,
  );

  document.addEventListener(
    "keydown",
    (event) => {
      const { key, target } = event;
      if (key === "Tab") focusIsChosen = true;
      if (!(target instanceof Element) || event.altKey || event.ctrlKey || event.metaKey) return;
      if (!playhead.length && !(playhead.position.phase && playhead.position.bare)) return;
      const paging = key.startsWith("Page");
      if (target.closest(paging ? "dialog, [role=listbox], [role=combobox][aria-expanded=true]" : TYPING)) return;
      const kept =
        !paging &&
        (focusIsChosen
          ? target.closest(key === " " ? USES_SPACE : USES_ARROWS)
          : key !== " " && target.closest("[role=slider], [type=range][data-set], [type=range]:not(.lvq *)"));
      if (kept || !(key === " " || key in DIRECTIONS)) return;
      event.preventDefault();
      event.stopPropagation();
      const isAtEnd = !playhead.length && playhead.position.phase === playhead.phases.at(-1);
      const onward = event.repeat ? null : all(document.body, "[data-onward]")[0];
      if (isAtEnd && DIRECTIONS[key] > 0) onward?.click();
      else if (key !== " ") playhead.advance(DIRECTIONS[key]);
      else if (!event.repeat) playhead.toggle();
    },
    options,
  );
}
