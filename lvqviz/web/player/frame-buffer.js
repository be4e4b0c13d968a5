const MOST_KEPT = 400;
const BATCH = 60;

/** The Frames of one stage around the playhead. It has one request out at a time, so scrubbing builds no queue. */
export class FrameBuffer {
  /** @type {Map<string, Frame>} */
  #frames = new Map();
  #isFetching = false;
  /** @type {Frame | undefined} */
  #completing;
  #glide = { step: -1, shapes: /** @type {Shapes[]} */ ([]) };
  /** How long Python has lately needed in fast play. */
  secondsPerFrame = 0;

  /** @param {Scene} scene @param {number} side @param {Player["source"]} source */
  constructor(scene, side, source) {
    this.scene = scene;
    this.side = side;
    this.source = source;
    this.length = scene.history?.length ?? 0;
  }

  /** Gives null if there is no run, and undefined until the Frame has arrived. @param {number} step @param {boolean} fast */
  get(step, fast) {
    // Of two runs side by side, the shorter one goes on showing its last Frame.
    return this.scene.problem ? null : this.#frames.get(`${Math.min(step, this.length)} ${fast}`);
  }

  /** @param {Frame} frame @param {boolean} fast */
  add(frame, fast) {
    this.#frames.set(`${frame.step} ${fast}`, frame);
    const [oldest] = this.#frames.keys();
    if (this.#frames.size > MOST_KEPT) this.#frames.delete(oldest);
  }

  /** Gives the Shapes along a step's moves. The first call asks for them, and gives none. @param {number} step */
  glide(step) {
    if (this.#glide.step !== step && this.get(step, false)?.marks?.moves.length) {
      this.#glide = { step, shapes: [] };
      const [{ shapes }, asked] = [this.#glide, this.source.glide?.({ side: this.side, step })];
      // Without them a step is still made, so a failure needs no message.
      asked?.then((arrived) => shapes.push(...arrived)).catch(() => {});
    }
    return this.#glide.step === step ? this.#glide.shapes : [];
  }

  /** Fetches the slow parts of a Frame, if it lacks any, and gives whether it did. @param {number} step */
  async complete(step) {
    const frame = this.get(step, false);
    if (!frame?.has_more || this.#completing === frame) return false;
    this.#completing = frame;
    const [whole] = await this.source.frames({ side: this.side, steps: [frame.step], fast: false, at_rest: true });
    this.add(whole, false);
    return true;
  }

  /**
   * Fetches the missing `steps` once any of the first `urgent` of them is missing, and gives whether it did.
   * @param {number[]} steps @param {boolean} fast @param {number} urgent
   */
  async fill(steps, fast, urgent) {
    if (this.#isFetching || steps.slice(0, urgent).every((step) => this.get(step, fast) !== undefined)) return false;
    const within = new Set(steps.map((step) => Math.min(step, this.length)));
    const missing = [...within].filter((step) => !this.get(step, fast));
    // When the playhead itself is waiting, a short request gets it moving sooner.
    const asked = missing.slice(0, this.get(steps[0], fast) ? BATCH : fast ? 8 : 1);
    const began = performance.now();
    this.#isFetching = true;
    const frames = await this.source.frames({ side: this.side, steps: asked, fast }).finally(() => {
      this.#isFetching = false;
    });
    // Python cuts a slow answer short, and only then does its time show what a Frame costs.
    const measured = Math.min(0.1, (performance.now() - began) / 1000 / frames.length);
    if (fast) this.secondsPerFrame = frames.length < asked.length ? measured : this.secondsPerFrame / 2;
    for (const frame of frames) this.add(frame, fast);
    return true;
  }
}
