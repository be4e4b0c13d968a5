import { clamp } from "../dom.js";
import { extrasFor, PHASES } from "../stage/layers.js";
import { Reel } from "./reel.js";

const STEADY_ABOVE = 3; // steps a second, above which the marks of each sample would strobe
const SCREEN_RATE = 60;

/** Where the viewer is in one run or two, and the clock. Fires "change" whenever there may be something new to draw. */
export class Playhead extends EventTarget {
  /** @type {Reel[]} */
  reels = [];
  playing = false;
  /** The step last chosen. A run that ends sooner shows its end, and the next longer run returns here. */
  #chosen;
  #owed = 0;
  /** @type {number | null} */
  #lastTick = null;
  #timer = 0;

  /** @param {Position} position @param {(error: unknown) => void} fail @param {AbortSignal} signal */
  constructor(position, fail, signal) {
    super();
    this.position = position;
    this.fail = fail;
    this.#chosen = position.step;
    signal.addEventListener("abort", () => cancelAnimationFrame(this.#timer));
  }

  get scenes() {
    return this.reels.map(({ film }) => film.scene);
  }

  get length() {
    return Math.max(0, ...this.reels.map(({ length }) => length));
  }

  get steady() {
    return this.playing && this.position.speed > STEADY_ABOVE;
  }

  get phases() {
    return PHASES.filter((phase) => this.scenes.some(({ rule }) => rule?.phases.includes(phase)));
  }

  /** The current step's Frames, or null while any is on its way. A side with no run has none. */
  get frames() {
    const frames = this.reels.map((reel) =>
      reel.film.scene.history ? reel.get(this.position.step, this.steady) : null,
    );
    return frames.length && !frames.includes(undefined) ? /** @type {(Frame | null)[]} */ (frames) : null;
  }

  /** @param {Film[]} films @param {number} step */
  load(films, step = this.#chosen) {
    const failed = (/** @type {unknown} */ error) => {
      this.pause();
      this.fail(error);
    };
    this.reels = films.map(
      (film) => new Reel(film, extrasFor(this.position, film.scene.plane), () => this.changed(), failed),
    );
    if (!films.some(({ scene }) => scene.history)) this.playing = false;
    if (this.position.phase && this.phases.length && !this.phases.includes(this.position.phase))
      this.position.phase = "nearest";
    this.#chosen = step;
    this.position.step = this.length ? this.#held(step, -1) : step;
    this.changed();
  }

  /** Call after any change to the position. */
  changed() {
    const stale = this.reels.some(
      ({ film, extras }) => JSON.stringify(extras) !== JSON.stringify(extrasFor(this.position, film.scene.plane)),
    );
    if (stale) {
      this.load(this.reels.map(({ film }) => film));
    } else {
      this.#fetch();
      this.dispatchEvent(new Event("change"));
    }
  }

  /** Pauses at `step`, at its first phase in slow motion. @param {number} step */
  goTo(step, direction = -1) {
    this.playing = false;
    this.#moveTo(this.#held(step, direction));
  }

  /** One step, or in slow motion one phase. @param {number} direction */
  advance(direction) {
    this.playing = false;
    this.#advance(direction);
  }

  play() {
    if (this.playing || !this.length) return;
    this.playing = true;
    // The press is answered at once, and at one step a screen frame no jitter can tip a step into the next frame.
    this.#owed = this.steady ? 0.5 : 0.7;
    this.#lastTick = null;
    cancelAnimationFrame(this.#timer);
    this.#timer = requestAnimationFrame((now) => this.#tick(now));
    if (this.position.step >= this.length) this.#moveTo(0);
    else this.changed();
  }

  pause() {
    this.playing = false;
    this.changed();
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  /** @param {number} step @param {number} direction */
  #held(step, direction) {
    const within = clamp(step, 0, this.length);
    return this.reels[0]?.film.held(within, direction) ?? within;
  }

  /** @param {number} step */
  #moveTo(step, phase = PHASES[0]) {
    if (!this.length) return;
    this.#chosen = this.position.step = step;
    this.position.phase &&= phase;
    if (step >= this.length) this.playing = false;
    this.changed();
  }

  /** @param {number} direction */
  #advance(direction) {
    const { step, phase } = this.position;
    const next = phase && step < this.length ? this.phases[this.phases.indexOf(phase) + direction] : undefined;
    const target = this.#held(step + direction, direction);
    if (next) this.#moveTo(step, next);
    else this.#moveTo(target, direction < 0 && target !== step ? "move" : PHASES[0]);
  }

  /** Fast play skips steps: as many as the screen, or a server with large Frames, cannot keep up with. */
  get #stride() {
    const { speed } = this.position;
    const affordable = 1.5 * speed * Math.max(...this.reels.map(({ cost }) => cost));
    const forScreen = Math.max(1, Math.floor(speed / SCREEN_RATE));
    return this.steady ? forScreen * 2 ** Math.ceil(Math.log2(Math.max(1, affordable / forScreen))) : 1;
  }

  /** The next `count` steps that play would show. @param {number} count */
  #ahead(count) {
    const stride = this.#stride;
    const first = Math.floor(this.position.step / stride) + 1;
    return Array.from({ length: count }, (_, index) => this.#held((first + index) * stride, 1));
  }

  #fetch() {
    const { step } = this.position;
    const reels = this.reels.filter(({ film }) => film.scene.history);
    if (this.steady) {
      const count = clamp(Math.round(this.position.speed / this.#stride), 10, 60);
      for (const reel of reels) reel.want([step, ...this.#ahead(count)], true, count / 2 + 2);
    } else {
      const around = [1, -1, 2, -2, 3, 4, -3, 5, 6, -4, 7, 8].map((offset) => this.#held(step + offset, offset));
      for (const reel of reels) reel.want([step, ...around], false, 5);
    }
  }

  /** @param {number} now the screen's own clock, which is steadier than the time at which we are called */
  #tick(now) {
    if (!this.playing) return;
    this.#owed += (Math.min(now - (this.#lastTick ?? now), 200) / 1000) * this.position.speed;
    this.#lastTick = now;
    this.#timer = requestAnimationFrame((now) => this.#tick(now));

    const { step } = this.position;
    if (!this.steady) {
      if (this.#owed < 1 || !this.frames) return;
      this.#owed = Math.min(this.#owed - 1, 0.5);
      this.#advance(1);
      return;
    }
    const due = this.#ahead(16).filter((next) => next <= step + this.#owed);
    const ready = due.findLast((next) => this.reels.every((reel) => reel.get(next, true)));
    // Time spent waiting for Frames is not made up afterwards.
    this.#owed = due.length
      ? Math.min(this.#owed - ((ready ?? step) - step), Math.max(2 * this.#stride, due[0] - step))
      : this.#owed;
    if (ready === undefined) this.#fetch();
    else this.#moveTo(ready);
  }
}
