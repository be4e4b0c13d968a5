/** An exported page. Its Frames come from a Recording, and it has no settings. */

import { Player } from "../player/player.js";

/** @param {{ view: PageView, steps: number[], detailed: Frame[], fast: Frame[], all_data: Partial<Frame>[] }[]} parts */
export function start(parts) {
  const [{ view }, steps] = [parts[0], parts.flatMap((it) => it.steps)];
  const [detailed, fast] = [parts.flatMap((it) => it.detailed), parts.flatMap((it) => it.fast)];
  const all_data = parts.flatMap((it) => it.all_data);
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
