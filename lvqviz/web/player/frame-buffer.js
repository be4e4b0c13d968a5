const KEPT = 400;
const BATCH = 60;

/** The Frames of one stage around the playhead. It has one request out at a time, so a scrub builds no queue. */
export class FrameBuffer {
  /** @type {Map<string, Frame>} */
  #frames = new Map();
  #busy = false;
  /** Lately, in seconds for each Frame. */
  cost = 0;

  /** @param {Scene} scene @param {(steps: number[], fast: boolean) => Promise<Frame[]>} fetch @param {() => void} arrived @param {(error: unknown) => void} failed */
  constructor(scene, fetch, arrived, failed) {
    this.scene = scene;
    this.fetch = fetch;
    this.arrived = arrived;
    this.failed = failed;
    this.length = scene.history?.length ?? 0;
  }

  /** A run that has ended shows its last Frame from then on. Gives null if there is no run, and undefined while the Frame is missing. @param {number} step @param {boolean} fast */
  get(step, fast) {
    return this.scene.problem ? null : this.#frames.get(`${Math.min(step, this.length)} ${fast}`);
  }

  /** @param {Frame} frame @param {boolean} fast */
  add(frame, fast) {
    this.#frames.set(`${frame.step} ${fast}`, frame);
    for (const key of this.#frames.keys()) {
      if (this.#frames.size <= KEPT) break;
      this.#frames.delete(key);
    }
  }

  /** Fetches what is missing of `steps`, once any of the first `soon` of them is. @param {number[]} steps @param {boolean} fast @param {number} soon */
  async want(steps, fast, soon) {
    if (this.#busy || steps.slice(0, soon).every((step) => this.get(step, fast) !== undefined)) return;
    const within = new Set(steps.map((step) => Math.min(step, this.length)));
    const missing = [...within].filter((step) => !this.get(step, fast));
    // When the playhead itself is waiting, a short request gets it moving sooner.
    const asked = missing.slice(0, this.get(steps[0], fast) ? BATCH : fast ? 8 : 1);
    const began = performance.now();
    this.#busy = true;
    try {
      const frames = await this.fetch(asked, fast);
      // Python cuts an answer short when it takes long. A whole one says only that Frames are cheap enough.
      const seconds = (performance.now() - began) / 1000;
      if (fast) this.cost = frames.length < asked.length ? Math.min(0.1, seconds / frames.length) : this.cost / 2;
      for (const frame of frames) this.add(frame, fast);
    } catch (error) {
      return this.failed(error);
    } finally {
      this.#busy = false;
    }
    this.arrived();
  }
}
