/** An exported page. Its Frames come from a Recording, and it has no settings. */

import { Player } from "../player/player.js";

/** @param {{ view: PageView, steps: number[], detailed: Frame[], fast: Frame[], all_data: Partial<Frame>[] }} recording */
export function start({ view, steps, detailed, fast, all_data }) {
  /** @param {number} at @returns {Frame} */
  const detailedFrame = (at) => (player.position.all_data ? { ...detailed[at], ...all_data[at] } : detailed[at]);
  const player = new Player({
    frames: async (wanted) =>
      wanted.steps.map((step) => steps.indexOf(step)).map((at) => (wanted.fast ? fast[at] : detailedFrame(at))),
    nearestStep: (step, direction) =>
      (direction > 0 ? steps.find((held) => held >= step) : steps.findLast((held) => held <= step)) ?? 0,
  });
  player.mount(document.querySelector("main") ?? document.body);
  player.show(view, view.position, true);
}
