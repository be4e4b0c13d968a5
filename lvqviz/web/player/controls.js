/** The controls that change the position. They act without asking Python for a new page. */

import { positionQuery } from "../address.js";
import { all, setAttribute, targetOf } from "../dom.js";
import { on } from "../events.js";
import { showError, showNotes } from "../notices.js";
import { click } from "./clicker.js";

/** @param {Player} player */
export function bindControls(player) {
  const { playhead, position, stages, root } = player;
  on("click", "[data-player=play]", () => playhead.toggle());
  on("click", "[data-player=advance]", ({ value }) => playhead.advance(Number(value)));
  on("click", "[data-player=click]", ({ value }) => click(player, Number(value)));
  on("click", "[data-player=jump]", (button) => jumpToEvent(player, button));
  on("click", "[data-player=zoom]", ({ value }) => stages[0].zoom(Number(value)));
  on("click", "[data-player=fit]", () => stages[0].fit());
  on("input", "input[data-player]", ({ value }) => playhead.goTo(Number(value)));
  on("click", "button[data-player=go]", ({ dataset, value }) => {
    if (dataset.says) position.phase = null;
    playhead.goTo(Number(value));
    if (dataset.says) for (const sentences of [[], [dataset.says]]) showNotes(...sentences);
  });
  on("click", "[data-player=deselect]", () => player.update({ selected: null }));
  on("click", "button[data-look]", (button) => changePosition(player, button));
  on("change", ":is(input, select)[data-look]", (input) => changePosition(player, input));

  // What these buttons change may be off the screen, and they would then seem to do nothing.
  on("click", ".lvq-compare > .lvq-actions button", (button) => button.scrollIntoView({ block: "center" }));
  on("click", "[data-do=apply]", () => stages[0].element.scrollIntoView({ block: "nearest" }));

  on("click", "[data-print]", () => print());
  on("click", ".lvq-menu", (menu, event) => targetOf(event, "[data-closes]") && menu.hidePopover());
  on("beforetoggle", ".lvq-menu", (menu) => {
    const opener = root.querySelector(`[popovertarget="${menu.id}"]`)?.getBoundingClientRect();
    if (!opener) return;
    for (const side of /** @type {const} */ (["top", "right", "bottom"]))
      root.style.setProperty(`--opener-${side}`, `${opener[side]}px`);
    root.dataset.menu = opener.top > innerHeight / 2 ? "up" : "down";
    if (menu.id === "lvq-share") playhead.pause();
  });
}

/** Makes the page's controls agree with the position. @param {Player} player */
export function showPosition(player) {
  const { root, position, playhead } = player;
  for (const control of all(root, "[data-look]")) {
    const now = position[/** @type {keyof Position} */ (control.dataset.look)];
    if (control.type === "checkbox") control.checked = player.isLayerOn(control.value, control.defaultChecked);
    else if (control.type === "button")
      setAttribute(control, "aria-pressed", Boolean(now) !== (control.value === "false"));
    else if (control.value !== String(now ?? "")) control.value = String(now ?? "");
  }
  for (const button of all(root, "[data-player=play]"))
    setAttribute(button, "aria-label", playhead.playing ? "Pause" : "Play");
  for (const timeline of all(root, "input[data-player]")) {
    timeline.value = String(position.step);
    const future = /** @type {HTMLElement} */ (timeline.previousElementSibling?.firstElementChild);
    future.style.translate = `${(100 * position.step) / (Number(timeline.max) || 1)}%`;
  }
  // The style sheets show and hide parts by these, because a :has() selector would be worked out again at every step.
  document.documentElement.classList.toggle("lvq-bare", position.bare);
  const switchedOn = Object.entries(position).filter(
    ([name, value]) => !["step", "part"].includes(name) && (value || value === 0),
  );
  setAttribute(root, "data-on", switchedOn.map(([name]) => name).join(" "));
}

/** Gives each link the parts of the position that it takes along. @param {Player} player @param {Position} usual */
export function completeLinks({ root, position }, usual) {
  for (const link of all(root, "a[data-takes]")) {
    const taken = Object.entries(position).filter(([name]) => link.dataset.takes?.split(" ").includes(name));
    setAttribute(link, "href", `${link.dataset.visit}&${positionQuery(Object.fromEntries(taken), usual)}`);
  }
}

/** @param {Player} player @param {HTMLInputElement} control names a part of the position in its data-look */
function changePosition(player, control) {
  const name = /** @type {keyof Position} */ (control.dataset.look);
  if (name === "phase") player.playhead.playing = false;
  if (name === "all_data") player.position.view = null; // The two pictures have different axes.
  if (control.value === "forces") switchForces(player, control.checked);
  else player.update({ [name]: nextValue(control, player.position[name]) });
}

/** @param {Player} player @param {boolean} isOn */
function switchForces(player, isOn) {
  const { layers, step } = player.position;
  const own = isOn ? ["forces"] : step >= player.playhead.length ? ["noforces"] : [];
  player.update({ layers: [...layers.filter((name) => !name.endsWith("forces")), ...own], selected: null });
}

/** A checkbox switches a layer, a button switches its part or sets it, and a menu gives a number. @param {HTMLInputElement} control @param {any} now */
function nextValue({ type, value }, now) {
  if (type === "checkbox") return now.includes(value) ? now.toSpliced(now.indexOf(value), 1) : [...now, value];
  if (type !== "button") return value === "" ? null : Number(value);
  if (typeof now === "boolean") return value ? value === "true" : !now;
  return now ? null : value;
}

/**
 * A run's events are one base-32 digit a step. Its low three bits are the case that fired, and the others are flags.
 * @param {Player} player @param {HTMLInputElement} button is a line of one side's rule, or else names a flag
 */
function jumpToEvent({ playhead, position, view }, button) {
  const [wanted, side] = [Number(button.value), button.closest("[data-side]")?.getAttribute("data-side")];
  const scenes = view?.scenes.filter((_, index) => !side || index === Number(side)) ?? [];
  for (let step = position.step + 1; step < playhead.length; step++) {
    const digits = scenes.flatMap(({ history }) => history?.events[step] ?? []);
    const happens = digits.some((digit) => (Number.parseInt(digit, 32) & (side ? 7 : wanted)) === wanted);
    if (happens && playhead.nearestStep(step, 1) === step) return playhead.goTo(step);
  }
  showError("That does not happen again in this run.");
}
