import { hit } from "./dom.js";

const SLIDE_PIXELS = 8;

/**
 * A finger that lands on a slider may only be scrolling the page. So the slider's change is held back until the finger
 * has moved sideways or has been lifted. The slider's `touch-action` must let the browser claim a vertical swipe.
 * @param {string} selector matches range inputs, or sliders that follow the pointer themselves
 */
export function guardSliders(selector) {
  /** @type {{ press: PointerEvent, slider: HTMLInputElement, before: string, touched?: string } | null} */
  let held = null;
  /** @param {string} types @param {(event: PointerEvent) => unknown} listener */
  const on = (types, listener) => {
    for (const type of types.split(" ")) addEventListener(type, /** @type {EventListener} */ (listener), true);
  };
  on("pointerdown", (press) => {
    const slider = press.isTrusted && press.pointerType === "touch" && hit(press, selector);
    held = slider ? { press, slider, before: slider.value } : null;
  });
  on("pointerdown touchstart input", (event) => {
    if (!held || !hit(event, selector)) return;
    event.stopImmediatePropagation();
    if (event.type === "input") held.touched = held.slider.value;
  });
  on("pointercancel", () => {
    if (held?.touched) held.slider.value = held.before;
    held = null;
  });
  on("pointermove pointerup", ({ type, clientX }) => {
    if (!held || (type === "pointermove" && Math.abs(clientX - held.press.clientX) < SLIDE_PIXELS)) return;
    const { press, slider, touched } = held;
    held = null;
    if (touched) Object.assign(slider, { value: touched }).dispatchEvent(new Event("input", { bubbles: true }));
    else press.target?.dispatchEvent(new PointerEvent("pointerdown", press));
  });
}
