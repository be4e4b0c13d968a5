import { capture, targetOf } from "./dom.js";

const SLIDE_PIXELS = 8;

/**
 * A finger that lands on a slider may only be scrolling the page. So the slider's change is held back until the finger
 * has moved sideways or has been lifted. The slider's `touch-action` must let the browser claim a vertical swipe.
 * @param {string} selector matches range inputs, or sliders that follow the pointer themselves
 */
export function guardSliders(selector) {
  /** @type {{ press: PointerEvent, slider: HTMLInputElement, before: string, heldValue?: string } | null} */
  let touch = null;
  capture(["pointerdown"], (press) => {
    const slider = press.isTrusted && press.pointerType === "touch" && targetOf(press, selector);
    touch = slider ? { press, slider, before: slider.value } : null;
  });
  capture(["pointerdown", "touchstart", "input"], (event) => {
    if (!touch || !targetOf(event, selector)) return;
    event.stopImmediatePropagation();
    if (event.type === "input") touch.heldValue = touch.slider.value;
  });
  capture(["pointercancel"], () => {
    if (touch?.heldValue) touch.slider.value = touch.before;
    touch = null;
  });
  capture(["pointermove", "pointerup"], ({ type, clientX }) => {
    if (!touch || (type === "pointermove" && Math.abs(clientX - touch.press.clientX) < SLIDE_PIXELS)) return;
    const { press, slider, heldValue } = touch;
    touch = null;
    if (heldValue) Object.assign(slider, { value: heldValue }).dispatchEvent(new Event("input", { bubbles: true }));
    else press.target?.dispatchEvent(new PointerEvent("pointerdown", press));
  });
}
