import { counted, div, el, escaped } from "../dom.js";

/** @typedef {{ steps: number[], values: number[], kind: string }} Series */

/** The scrubber, laid over the curves of the whole run. */
export class Timeline {
  #bands = div("lvq-bands");
  #keys = div("lvq-keys");
  #future = div("lvq-future");
  #scrubber = el("input", { type: "range", min: 0, "aria-label": "Timeline" });
  element = div(
    "lvq-timeline",
    div("lvq-track", this.#bands, div("lvq-clip", this.#future), this.#scrubber),
    this.#keys,
  );
  /** @type {Scene[]} */
  #scenes = [];

  /** @param {import("./playhead.js").Playhead} playhead */
  constructor(playhead) {
    this.playhead = playhead;
    this.#scrubber.addEventListener("input", () => {
      const step = this.#scrubber.valueAsNumber;
      playhead.goTo(step, step === playhead.position.step + 1 ? 1 : -1);
    });
  }

  update() {
    const { scenes, length, position } = this.playhead;
    if (scenes.some((scene, index) => scene !== this.#scenes[index])) this.#plot(scenes, length);
    this.#scenes = scenes;
    this.#scrubber.disabled = !length;
    this.#scrubber.value = String(position.step);
    this.#future.style.translate = `${(100 * Math.min(position.step, length)) / (length || 1)}%`;
  }

  /** @param {Scene[]} scenes @param {number} length */
  #plot(scenes, length) {
    const histories = scenes.flatMap(({ history }) => history ?? []);
    this.#scrubber.max = String(length);
    this.#bands.innerHTML = "";
    this.#keys.innerHTML = "";
    if (!histories.length) return;

    const paired = histories.length > 1;
    const { references } = histories[0].curves;
    /** @param {(curves: Curves) => number[]} pick @returns {Series[]} */
    const bySide = (pick) =>
      histories.map(({ curves }, side) => ({
        steps: curves.steps,
        values: pick(curves),
        kind: paired ? `side-${side}` : "test",
      }));
    const { steps, accuracy } = histories[0].curves;
    const scores = paired
      ? bySide((curves) => curves.accuracy.test ?? curves.accuracy.train)
      : Object.entries(accuracy).map(([kind, values]) => ({ steps, values, kind }));
    const levels = references.map(({ value }, index) => ({
      steps: [0, length],
      values: [value, value],
      kind: `level-${index}`,
    }));
    const lowest = Math.min(
      0.9,
      Math.floor(10 * Math.min(...[...scores, ...levels].flatMap(({ values }) => values))) / 10,
    );
    const title = paired ? `${accuracy.test ? "test" : "train"} accuracy` : "accuracy";
    let bands = band(title, [...levels, ...scores], length, [lowest, 1], (value) => `${Math.round(100 * value)}%`);

    const brief = (/** @type {number} */ value) => String(Number(value.toPrecision(2))).replace("-", "−");
    const [drifts, costs] = [
      bySide(({ drift }) => drift),
      bySide(({ cost }) => cost).filter(({ values }) => values.length),
    ];
    if (paired)
      bands += band(
        "drift from the start",
        drifts,
        length,
        [0, Math.max(...drifts.flatMap(({ values }) => values))],
        brief,
      );
    else if (costs.length) bands += band("cost: mean μ", costs, length, [-1, Math.max(0, ...costs[0].values)], brief);

    const at = (/** @type {number} */ step) => `style="left:${(100 * step) / length}%"`;
    for (const step of histories[0].edited_steps)
      bands += `<i class="lvq-edited" ${at(step)} role="img" aria-label="Edited at step ${step}"></i>`;
    for (const { end, length: last } of histories.filter(({ end }) => end)) {
      bands += `<span class="lvq-ended" data-side="${last < length / 2 ? "right" : "left"}" ${at(last)}>${end}</span>`;
    }
    this.#bands.innerHTML = bands;
    this.#bands.firstElementChild?.append(el("span", { class: "lvq-length" }, `${counted(length)} steps`));

    const keys = paired
      ? scores.map(({ kind }, side) => [kind, side ? "right" : "left", ""])
      : scores.map(({ kind }) => [kind, kind, ABOUT[kind]]);
    for (const [kind, text, about] of [
      ...keys,
      ...references.map(({ label, about }, index) => [`level-${index}`, label, about]),
    ]) {
      const key = el("span", { "data-kind": kind }, about ? el("dfn", { tabindex: 0, "data-tip": about }, text) : text);
      this.#keys.append(key);
    }
  }
}

/** @type {Record<string, string>} */
const ABOUT = {
  train: "The share of the training points whose nearest prototype has their class.",
  test: "The same share on the test points, which training never sees.",
};

/** @param {string} title @param {Series[]} series @param {number} length @param {number[]} range @param {(value: number) => string} format */
function band(title, series, length, [low, high], format) {
  const lines = series.map(({ steps, values, kind }) => {
    const points = steps.map(
      (step, i) => `${(1000 * step) / length},${(100 * (high - values[i])) / (high - low || 1)}`,
    );
    return `<polyline data-kind="${kind}" points="${points.join(" ")}"/>`;
  });
  return (
    `<div class="lvq-band"><svg viewBox="0 -4 1000 108" preserveAspectRatio="none" aria-hidden="true">${lines.join("")}</svg>` +
    `<span class="lvq-high">${format(high)}</span><span class="lvq-low">${format(low)}</span><span class="lvq-what">${escaped(title)}</span></div>`
  );
}
