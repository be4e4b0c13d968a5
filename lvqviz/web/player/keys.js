/** The player's keys work anywhere on the page, unless the focused control has a use for them. */

import { all, targetOf } from "../dom.js";

const USES_PAGING = "dialog, [role=listbox], [role=combobox][aria-expanded=true]";
export const TYPING = `${USES_PAGING}, textarea, input:not([type=range], [type=radio], [type=checkbox], [role=combobox])`;
const USES_ARROWS = "input, select, [role=slider], [role=radio], [role=grid], .lvq-handle";
const USES_SPACE = "button, a, summary, select, input:not([type=range])";
const SETTING_SLIDERS = "[role=slider], [type=range][data-set], [type=range]:not(.lvq *)";

/** Presentation clickers send Page Down and Page Up. @type {Record<string, number>} */
const DIRECTIONS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

/** Someone who clicks a control with the mouse does not mean to hand it the keyboard. */
let isFocusFromMouse = false;

/** @param {Player} player */
export function bindKeys({ playhead, position }) {
  const notePointer = () => {
    isFocusFromMouse = true;
  };
  /** @param {KeyboardEvent} event */
  const handleKey = (event) => {
    const { key, repeat } = event;
    if (key === "Tab") isFocusFromMouse = false;
    if (!(key === " " || key in DIRECTIONS) || event.altKey || event.ctrlKey || event.metaKey) return;
    const canMove = playhead.length || (position.phase && position.bare);
    if (!canMove || isForFocusedControl(event)) return;
    event.preventDefault();
    event.stopPropagation();
    const isLastPhaseOfProbe = !playhead.length && position.phase === playhead.phases.at(-1);
    const goesOnward = isLastPhaseOfProbe && DIRECTIONS[key] > 0;
    if (key !== " " && !goesOnward) return playhead.advance(DIRECTIONS[key]);
    if (repeat) return; // A held key may step again and again, but does nothing else twice.
    if (goesOnward) all(document, "[data-onward]")[0]?.click();
    else playhead.toggle();
  };
  document.addEventListener("pointerdown", notePointer, true);
  document.addEventListener("keydown", handleKey, true);
}

/** @param {KeyboardEvent} event */
function isForFocusedControl(event) {
  if (event.key.startsWith("Page")) return targetOf(event, USES_PAGING);
  if (targetOf(event, TYPING)) return true;
  if (event.key === " ") return !isFocusFromMouse && targetOf(event, USES_SPACE);
  return targetOf(event, isFocusFromMouse ? SETTING_SLIDERS : USES_ARROWS);
}
