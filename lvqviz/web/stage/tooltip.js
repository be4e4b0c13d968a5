import { el } from "../dom.js";
import { layersOn, PROTOTYPE_RADIUS } from "./traces.js";

const POINT_REACH = 7; // pixels

/** Names the prototype or the data point under the pointer. */
export class Tooltip {
  #element = el("div", { class: "lvq-tooltip", hidden: "" });

  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
    stage.area.append(this.#element);
  }

  /** @param {Point | null} pixel */
  show(pixel) {
    const text = pixel && this.#textAt(pixel);
    this.#element.hidden = !text;
    if (!text) return;
    const isLeft = pixel[0] < this.stage.viewport.width / 2;
    this.#element.textContent = text;
    this.#element.style.translate = `calc(${pixel[0]}px + ${isLeft ? "16px" : "-100% - 16px"}) calc(${pixel[1]}px - 50%)`;
  }

  /** @param {Point} pixel */
  #textAt(pixel) {
    const { picture, viewport, player, scale } = this.stage;
    if (!picture || picture.frame?.plane) return "";
    const { plane, prototypes } = picture.scene;
    const [x, y] = viewport.point(pixel);
    /** @param {number[][]} places @param {number} reach */
    const nearest = (places, reach) => {
      const gaps = places.map((place) => Math.hypot(place[0] - x, place[1] - y) / viewport.unit);
      return gaps.indexOf(Math.min(...gaps, reach * scale));
    };
    const places = picture.frame?.shapes.prototypes ?? [];
    const index = nearest(places, PROTOTYPE_RADIUS + 2);
    if (index >= 0) return described(plane, `${prototypes[index].name}, class`, prototypes[index].label, places[index]);

    const { dots } = plane;
    const withTest = layersOn(picture.scene, player.position).includes("test");
    const points = dots.x.map((x, row) => (withTest || !dots.is_test[row] ? [x, dots.y[row]] : [Infinity, 0]));
    const row = nearest(points, POINT_REACH);
    const what = `${dots.names[row] ?? (dots.is_test[row] ? "Test point" : "Point")}, class`;
    return row >= 0 ? described(plane, what, dots.labels[row], points[row]) : "";
  }
}

/** @param {Plane} plane @param {string} what @param {number} label @param {number[]} point */
function described({ classes, offset, scale, spans }, what, label, point) {
  const digits = Math.min(15, 5 + Math.max(0, Math.log10(Math.hypot(...point) / spans[0] / 1000)));
  const pair = (/** @type {number[]} */ values) => `(${values.map((v) => Number(v.toPrecision(digits))).join(", ")})`;
  const original = pair(point.map((value, axis) => value * scale[axis] + offset[axis]));
  return `${what} ${classes[label]}\n${pair(point)}${original === pair(point) ? "" : `\n${original} in the original units`}`;
}
