const GLIDE_MS = 400;

/** A step in the course of being made. Its prototypes are on their way, and Python has worked out the cells along it. */
export class Glide {
  #began = performance.now();

  /** @param {(Frame | null)[]} frames of the step, for each side @param {(side: number) => Shapes[]} shapesOf gives none until they have arrived */
  constructor(frames, shapesOf) {
    this.before = frames;
    this.shapesOf = shapesOf;
  }

  get isOver() {
    return performance.now() - this.#began >= GLIDE_MS;
  }

  /** The distances, the arrows, the forces and the other figures would be false on the way, so they are left out. */
  get frames() {
    const share = Math.min(0.999, (performance.now() - this.#began) / GLIDE_MS);
    return this.before.map((frame, side) => {
      if (!frame?.marks?.moves.length) return frame;
      const path = this.shapesOf(side);
      const nearest = frame.marks.nearest.map((near) => ({ ...near, distance: "" }));
      const shapes = path[Math.floor(share * path.length)] ?? frame.shapes;
      const marks = { ...frame.marks, nearest, moves: [] };
      return { ...frame, step: frame.step + 1, shapes, marks, forces: null, wrong: [], figures: [], case_regions: [] };
    });
  }
}
