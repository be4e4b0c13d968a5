/** The player of an exported page. Its Frames come from a Recording, not from a server. */

import { Notices } from "./notices.js";
import { Player } from "./player/player.js";
import { imageItems, shareMenu } from "./player/share.js";
import { createRoot } from "./root.js";

/** @param {Recording} recording @param {number} step */
export function start({ scene, steps, detailed, steady }, step) {
  /** @type {Film} */
  const film = {
    scene,
    frames: async (wanted, isSteady) => wanted.map((at) => (isSteady ? steady : detailed)[steps.indexOf(at)]),
    held: (at, direction) =>
      (direction > 0 ? steps.find((held) => held >= at) : steps.findLast((held) => held <= at)) ?? 0,
  };
  const notices = new Notices();
  const player = new Player(createRoot(document.querySelector("main") ?? document.body, "standalone"), {
    sides: 1,
    position: { step, speed: 2, phase: null, table: false, layers: [], effects: null, bare: true, view: null },
    notices,
    signal: new AbortController().signal,
    switchVariant: null,
    offersEffects: false,
  });
  player.toolbar.prepend(document.querySelector("h1") ?? "");
  player.toolbar.append(shareMenu(() => imageItems(player), player.playhead));
  notices.show("notes", ...scene.notes);
  player.playhead.load([film]);
}
