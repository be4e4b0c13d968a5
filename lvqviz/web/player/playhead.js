import { clamp } from "../maths.js";
import { showError } from "../notices.js";

const FAST_ABOVE = 3; // Above this many steps a second, the marks of each sample would flicker.
const GLIDES_UP_TO = 2; // At more steps a second, a glide would not end before the next step.
const GLIDE_MS = 400;
const SCREEN_RATE = 60;
// With no speed chosen, play shows a few steps slowly, and then speeds up until a run takes about RUN_SECONDS.
const SLOW_STEPS = 3;
const RUN_SECONDS = 12;
const SHORT_RUN = 30;
const REST_MS = 120; // The slow parts of a Frame wait this long, so that they never hold up stepping or scrubbing.
/** Outside fast play, the steps at these offsets are fetched in advance, the likeliest first. */
const NEIGHBOURS = [1, -1, 2, -2, 3, 4, -3, 5, 6, -4, 7, 8];

/** The step on show in one run or two, and the clock that moves it. */
export class Playhead {
  /** @type {import("./frame-buffer.js").FrameBuffer[]} */
  buffers = [];
  playing = false;
  /** While set, the position has gone on, and this gives the step before it being made. @type {(() => (Frame | null)[]) | null} */
  glide = null;
  /** The clock stands still while this is set. */
  waiting = false;
  #firstStep = 0;
  /** The steps, or the part of one, that the clock has counted and play has not yet made. */
  #stepsDue = 0;
  #lastTick = 0;
  #timer = 0;
  #restTimer = 0;

  /** @param {Position} position @param {() => void} redraw @param {(step: number, direction: number) => number} nearestStep */
  constructor(position, redraw, nearestStep = (step) => step) {
    this.position = position;
    this.redraw = redraw;
    /** Gives the nearest step that has a Frame. @param {number} step @param {number} direction */
    this.nearestStep = (step, direction) => nearestStep(clamp(step, 0, this.length), direction);
  }

  get length() {
    return Math.max(0, ...this.buffers.map(({ length }) => length));
  }

  get speed() {
    const played = this.position.step - this.#firstStep;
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

  /** Call this after any change to the position. */
  changed() {
    if (!this.glide) this.redraw(); // A glide draws once in every screen frame anyway.
    this.#fetch();
  }

  /** Pauses at `step`, at its first phase in slow motion. @param {number} step */
  goTo(step) {
    this.playing = false;
    this.#moveTo(this.nearestStep(step, step === this.position.step + 1 ? 1 : -1));
  }

  /** Pauses one step on or back, or in slow motion one phase. @param {number} direction */
  advance(direction) {
    this.playing = false;
    this.#advance(direction);
  }

  play() {
    if (this.playing || !this.length) return;
    if (this.position.step >= this.length) this.#moveTo(0);
    if (this.position.bare) this.position.phase = null;
    this.playing = true;
    this.#firstStep = this.position.step;
    // Start half a step ahead, so that timer jitter never makes a screen frame skip or repeat a step.
    this.#stepsDue = 0.5;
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
  #moveTo(step, phase = this.phases[0], glides = false) {
    if (!phase) return;
    const [{ frames, buffers }, from] = [this, this.position.step];
    // A press during a glide ends it, and starts no other.
    const isSeen = glides && !this.glide && buffers[0].source.glide;
    this.glide = null;
    this.position.step = step;
    this.position.phase &&= phase;
    this.position.part = null;
    if (step >= this.length) this.playing = false;
    if (isSeen) this.glideFrom(frames, (side) => buffers[side].glide(from));
    this.changed();
  }

  /** @param {number} direction */
  #advance(direction) {
    const { step, phase } = this.position;
    const hasPhases = phase && (step < this.length || !this.length);
    const next = hasPhases ? this.phases[this.phases.indexOf(phase) + direction] : undefined;
    const target = this.nearestStep(step + direction, direction);
    const glides = direction > 0 && (!this.playing || this.speed <= GLIDES_UP_TO);
    if (next) this.#moveTo(step, next);
    else if (target !== step) this.#moveTo(target, this.phases.at(direction < 0 ? -1 : 0), glides);
    else this.#moveTo(step, phase ?? undefined);
  }

  /**
   * Shows the moves of `frames` being made. Python works out the cells along the way.
   * @param {(Frame | null)[] | null} frames @param {(side: number) => Shapes[]} shapesOf gives none until they have arrived
   */
  glideFrom(frames, shapesOf) {
    if (!frames?.some((frame) => frame?.marks?.moves.length) || matchMedia("(prefers-reduced-motion)").matches) return;
    const began = performance.now();
    const share = () => (performance.now() - began) / GLIDE_MS;
    const glide = () => frames.map((frame, side) => partWay(frame, shapesOf(side), Math.min(0.999, share())));
    this.glide = glide;
    const draw = () => {
      if (this.glide !== glide) return;
      if (share() >= 1) this.glide = null;
      else requestAnimationFrame(draw);
      if (this.glide) this.redraw();
      else this.changed();
    };
    // The press itself draws the first picture, which the next screen frame must be free to show.
    this.redraw();
    requestAnimationFrame(() => requestAnimationFrame(draw));
  }

  /** Fast play shows only every so many steps, so that both the screen and Python can keep up. */
  get #stride() {
    const { speed } = this;
    const forPython = 1.5 * speed * Math.max(...this.buffers.map((buffer) => buffer.secondsPerFrame));
    const forScreen = Math.max(1, Math.floor(speed / SCREEN_RATE));
    return forScreen * 2 ** Math.ceil(Math.log2(Math.max(1, forPython / forScreen)));
  }

  /** Lists the next `count` steps that fast play would show. @param {number} count */
  #ahead(count) {
    const stride = this.#stride;
    const first = Math.floor(this.position.step / stride) + 1;
    return Array.from({ length: count }, (_, index) => this.nearestStep((first + index) * stride, 1));
  }

  #fetch() {
    const [{ step }, fast] = [this.position, this.fast];
    const count = clamp(Math.round(this.speed / this.#stride), 10, 60);
    const others = fast ? this.#ahead(count) : NEIGHBOURS.map((offset) => this.nearestStep(step + offset, offset));
    /** @param {Promise<boolean>} fetching */
    const show = (fetching) =>
      fetching.then(
        (hasFetched) => hasFetched && this.changed(),
        (error) => {
          this.playing = false;
          showError(error);
        },
      );
    for (const buffer of this.buffers) show(buffer.fill([step, ...others], fast, fast ? count / 2 + 2 : 5));
    clearTimeout(this.#restTimer);
    if (fast || this.glide) return;
    this.#restTimer = setTimeout(() => {
      for (const buffer of this.buffers) buffer.glide(step);
      if (!this.playing) for (const buffer of this.buffers) show(buffer.complete(step));
    }, REST_MS);
  }

  /** @param {number} now the screen's own clock, which is steadier than the time at which we are called */
  #tick(now) {
    if (!this.playing) return;
    this.#timer = requestAnimationFrame((now) => this.#tick(now));
    const seconds = Math.min(now - (this.#lastTick || now), 200) / 1000;
    this.#lastTick = now;
    if (this.waiting) return;
    this.#stepsDue += seconds * this.speed;

    const { step } = this.position;
    if (!this.fast) {
      if (this.#stepsDue < 1 || !this.frames) return;
      this.#stepsDue = Math.min(this.#stepsDue - 1, 0.5);
      return this.#advance(1);
    }
    const due = this.#ahead(16).filter((next) => next <= step + this.#stepsDue);
    const ready = due.findLast((next) => this.buffers.every((buffer) => buffer.get(next, true) !== undefined));
    // Time spent waiting for Frames is not made up afterwards.
    if (due.length)
      this.#stepsDue = Math.min(this.#stepsDue - ((ready ?? step) - step), Math.max(2 * this.#stride, due[0] - step));
    if (ready === undefined) this.#fetch();
    else this.#moveTo(ready);
  }
}

/**
 * Gives a step part of the way through its moves. The distances, the arrows, the forces and the other figures would be
 * false there, so they are left out. @param {Frame | null} frame @param {Shapes[]} path @param {number} share
 */
function partWay(frame, path, share) {
  if (!frame?.marks?.moves.length) return frame;
  const shapes = path[Math.floor(share * path.length)] ?? frame.shapes;
  const marks = { ...frame.marks, nearest: frame.marks.nearest.map((near) => ({ ...near, distance: "" })), moves: [] };
  return { ...frame, step: frame.step + 1, shapes, marks, forces: null, wrong: [], figures: [], case_regions: [] };
}
