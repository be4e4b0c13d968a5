/** An exported page. Its Frames come from a Recording, and it has no settings. */

import { bind } from "../binder.js";
import { Player } from "../player/player.js";

/** @param {{ view: PageView, steps: number[], detailed: Frame[], fast: Frame[], all_data: Partial<Frame>[] }} recording */
export function start({ view, steps, detailed, fast, all_data }) {
  /** @param {number} index @returns {Frame} */
  const inView = (index) => (player.position.all_data ? { ...detailed[index], ...all_data[index] } : detailed[index]);
  const player = new Player({
    frames: async (_, wanted, isFast) =>
      wanted.map((step) => steps.indexOf(step)).map((at) => (isFast ? fast[at] : inView(at))),
    available: (step, direction) =>
      (direction > 0 ? steps.find((held) => held >= step) : steps.findLast((held) => held <= step)) ?? 0,
  });
  bind(player, null);
  player.mount(document.querySelector("main") ?? document.body);
  player.show(view, view.position, true);
}
