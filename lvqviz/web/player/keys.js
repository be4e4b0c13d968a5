/** The player's keys work anywhere on the page, unless the focused control has a use for them. */

import { all, targetOf } from "../dom.js";
import { click } from "./clicker.js";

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
export function bindKeys(player) {
  const { playhead, position } = player;
  const notePointer = () => {
    isFocusFromMouse = true;
  };
  /** @param {KeyboardEvent} event */
  const handleKey = (event) => {
    const { key, repeat } = event;
    if (key === "Tab") isFocusFromMouse = false;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.code === "KeyS" && !targetOf(event, TYPING)) all(document, "#lvq-settings")[0]?.togglePopover();
    if (!(key === " " || key in DIRECTIONS) || !(playhead.length || position.bare)) return;
    if (isForFocusedControl(event, position.bare)) return;
    event.preventDefault();
    event.stopPropagation();
    // A held key may step again and again, but does nothing else twice.
    if (key !== " " && !position.bare) playhead.advance(DIRECTIONS[key]);
    else if (repeat) return;
    else if (key === " ") playhead.toggle();
    else click(player, DIRECTIONS[key]);
  };
  document.addEventListener("pointerdown", notePointer, true);
  document.addEventListener("keydown", handleKey, true);
}

/** In Present, the arrow keys may be a clicker's. @param {KeyboardEvent} event @param {boolean} isPresenting */
function isForFocusedControl(event, isPresenting) {
  if (event.key.startsWith("Page")) return targetOf(event, USES_PAGING);
  if (targetOf(event, TYPING)) return true;
  if (event.key === " ") return !isFocusFromMouse && targetOf(event, USES_SPACE);
  return isFocusFromMouse ? !isPresenting && targetOf(event, SETTING_SLIDERS) : targetOf(event, USES_ARROWS);
}
