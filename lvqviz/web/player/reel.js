const KEPT = 400;
const BATCH = 60;

/** The Frames of one Film around the playhead. It has one request out at a time, so a scrub builds no queue. */
export class Reel {
  /** @type {Map<string, Frame>} */
  #frames = new Map();
  #busy = false;
  #broken = false;
  /** Lately, in seconds for each Frame. */
  cost = 0;

  /** @param {Film} film @param {Extras} extras @param {() => void} arrived @param {(error: unknown) => void} failed */
  constructor(film, extras, arrived, failed) {
    this.film = film;
    this.extras = extras;
    this.arrived = arrived;
    this.failed = failed;
    this.length = film.scene.history?.length ?? 0;
  }

  /** A run that has ended shows its last Frame from then on. @param {number} step @param {boolean} steady */
  get(step, steady) {
    return this.#frames.get(`${Math.min(step, this.length)} ${steady}`);
  }

  /** Fetches what is missing of `steps`, once any of the first `soon` of them is. @param {number[]} steps @param {boolean} steady @param {number} soon */
  want(steps, steady, soon) {
    if (this.#busy || this.#broken || steps.slice(0, soon).every((step) => this.get(step, steady))) return;
    const missing = [...new Set(steps.map((step) => Math.min(step, this.length)))].filter(
      (step) => !this.get(step, steady),
    );
    // When the playhead itself is waiting, a short request gets it moving sooner.
    const asked = missing.slice(0, this.get(steps[0], steady) ? BATCH : steady ? 8 : 1);
    const began = performance.now();
    this.#busy = true;
    this.film.frames(asked, steady, this.extras).then(
      (frames) => {
        if (asked.length >= 8) this.cost = Math.min(0.1, (performance.now() - began) / 1000 / frames.length);
        for (const frame of frames) this.#frames.set(`${frame.step} ${steady}`, frame);
        for (const key of this.#frames.keys()) if (this.#frames.size > KEPT) this.#frames.delete(key);
        this.#busy = false;
        this.arrived();
      },
      (error) => {
        this.#broken = true;
        this.failed(error);
      },
    );
  }
}
