import { clamp } from "../dom.js";

const FAST_ABOVE = 3; // steps a second, above which the marks of each sample would flicker
const SCREEN_RATE = 60;
// With no speed chosen, play shows a few steps slowly, and then speeds up until a run takes about RUN_SECONDS.
const SLOW_STEPS = 3;
const RUN_SECONDS = 12;
const SHORT_RUN = 30;

/** The step on show in one run or two, and the clock that moves it. */
export class Playhead {
  /** @type {import("./frame-buffer.js").FrameBuffer[]} */
  buffers = [];
  playing = false;
  /** The clock stands still while this is set. */
  waiting = false;
  #startedAt = 0;
  #owed = 0;
  #lastTick = 0;
  #timer = 0;

  /** @param {Position} position @param {() => void} redraw @param {(step: number, direction: number) => number} available the nearest step that has a Frame */
  constructor(position, redraw, available = (step) => step) {
    this.position = position;
    this.redraw = redraw;
    /** @param {number} step @param {number} direction */
    this.available = (step, direction) => available(clamp(step, 0, this.length), direction);
  }

  get length() {
    return Math.max(0, ...this.buffers.map(({ length }) => length));
  }

  get speed() {
    const played = this.position.step - this.#startedAt;
    if (this.position.speed) return this.position.speed;
    if (played < SLOW_STEPS || this.length <= SHORT_RUN || this.position.phase) return 1;
    return Math.max(5, Math.min(15 + played, this.length / RUN_SECONDS));
  }

  get fast() {
    return this.playing && this.speed > FAST_ABOVE;
  }

  /** The phases of slow motion. Two stages step through the longer list. */
  get phases() {
    return this.buffers.map(({ scene }) => scene.phases).sort((a, b) => b.length - a.length)[0] ?? [];
  }

  /** The current step's Frames, or null while any is on its way. A stage with a problem has none. */
  get frames() {
    const frames = this.buffers.map((buffer) => buffer.get(this.position.step, this.fast));
    return frames.includes(undefined) ? null : /** @type {(Frame | null)[]} */ (frames);
  }

  /** Call after any change to the position. */
  changed() {
    this.redraw();
    this.#fetch();
  }

  /** Pauses at `step`, at its first phase in slow motion. @param {number} step */
  goTo(step) {
    this.playing = false;
    this.#moveTo(this.available(step, step === this.position.step + 1 ? 1 : -1));
  }

  /** Pauses one step on or back, or in slow motion one phase. @param {number} direction */
  advance(direction) {
    this.playing = false;
    this.#advance(direction);
  }

  play() {
    if (this.playing || !this.length) return;
    if (this.position.step >= this.length) this.#moveTo(0);
    this.playing = true;
    this.#startedAt = this.position.step;
    // The press is answered soon, and at one step a screen frame no jitter can tip a step into the next frame.
    this.#owed = 0.5;
    this.#lastTick = 0;
    cancelAnimationFrame(this.#timer);
    this.#timer = requestAnimationFrame((now) => this.#tick(now));
    this.changed();
  }

  pause() {
    if (!this.playing) return;
    this.playing = false;
    this.changed();
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  /** @param {number} step */
  #moveTo(step, phase = this.phases[0]) {
    if (!phase) return;
    this.position.step = step;
    this.position.phase &&= phase;
    if (step >= this.length) this.playing = false;
    this.changed();
  }

  /** @param {number} direction */
  #advance(direction) {
    const { step, phase } = this.position;
    const hasPhases = phase && (step < this.length || !this.length);
    const next = hasPhases ? this.phases[this.phases.indexOf(phase) + direction] : undefined;
    const target = this.available(step + direction, direction);
    if (next) this.#moveTo(step, next);
    else if (target !== step) this.#moveTo(target, this.phases.at(direction < 0 ? -1 : 0));
    else this.changed();
  }

  /** Fast play skips steps: as many as the screen, or a server with large Frames, cannot keep up with. */
  get #stride() {
    const { speed } = this;
    const affordable = 1.5 * speed * Math.max(...this.buffers.map(({ cost }) => cost));
    const forScreen = Math.max(1, Math.floor(speed / SCREEN_RATE));
    return forScreen * 2 ** Math.ceil(Math.log2(Math.max(1, affordable / forScreen)));
  }

  /** The next `count` steps that fast play would show. @param {number} count */
  #ahead(count) {
    const stride = this.#stride;
    const first = Math.floor(this.position.step / stride) + 1;
    return Array.from({ length: count }, (_, index) => this.available((first + index) * stride, 1));
  }

  #fetch() {
    const { step } = this.position;
    const count = clamp(Math.round(this.speed / this.#stride), 10, 60);
    const around = () =>
      [1, -1, 2, -2, 3, 4, -3, 5, 6, -4, 7, 8].map((offset) => this.available(step + offset, offset));
    const steps = [step, ...(this.fast ? this.#ahead(count) : around())];
    for (const buffer of this.buffers) buffer.want(steps, this.fast, this.fast ? count / 2 + 2 : 5);
  }

  /** @param {number} now the screen's own clock, which is steadier than the time at which we are called */
  #tick(now) {
    if (!this.playing) return;
    this.#timer = requestAnimationFrame((now) => this.#tick(now));
    const seconds = Math.min(now - (this.#lastTick || now), 200) / 1000;
    this.#lastTick = now;
    if (this.waiting) return;
    this.#owed += seconds * this.speed;

    const { step } = this.position;
    if (!this.fast) {
      if (this.#owed < 1 || !this.frames) return;
      this.#owed = Math.min(this.#owed - 1, 0.5);
      this.#advance(1);
      return;
    }
    const due = this.#ahead(16).filter((next) => next <= step + this.#owed);
    const ready = due.findLast((next) => this.buffers.every((buffer) => buffer.get(next, true) !== undefined));
    // Time spent waiting for Frames is not made up afterwards.
    if (due.length)
      this.#owed = Math.min(this.#owed - ((ready ?? step) - step), Math.max(2 * this.#stride, due[0] - step));
    if (ready === undefined) this.#fetch();
    else this.#moveTo(ready);
  }
}
