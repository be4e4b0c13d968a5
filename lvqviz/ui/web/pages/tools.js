import { button, div, el, named, setPressed } from "../dom.js";
import { glyph } from "../palette.js";
import { latestOnly } from "../server.js";
import { Handles } from "../stage/handles.js";
import { extrasFor, isOn } from "../stage/layers.js";
import { snapped } from "../stage/lens.js";
import { datasetOf } from "./runs.js";
import { openSheets } from "./sheets.js";

const MODES = {
  Move: "Drag a prototype, and training goes on from there. Drag the plane to pan.",
  Pick: "Click a point to make it the next sample.",
  Add: "Click to add a prototype at step 0, or click one to remove it.",
  Draw: "Click or brush to add points.",
  Erase: "Click or brush to erase points.",
};
const REACH = 16; // pixels
const BRUSH_SPREAD = 14;
const MOST_CLASSES = 12;

/** @typedef {keyof typeof MODES} Mode */

/** The playground's toolbar, and the gestures of each of its modes. */
export class Tools {
  /** @type {Mode} */
  #mode = "Move";
  #label = 0;
  #hint = div("lvq-hint");
  /** Catches the pointer in every mode but Move, where Plotly has it. */
  #canvas = div("lvq-canvas");
  /** @type {Point[]} pixels */
  #stroke = [];
  /** @type {Point | null} the keyboard's stand-in for the pointer */
  #cursor = null;
  #dragging = false;
  #wantsSheets = false;
  /** @type {Scene | null} */
  #scene = null;

  /** @param {import("../player/player.js").Player} player @param {Host} host @param {(message: object) => Promise<void>} send */
  constructor(player, host, send) {
    this.player = player;
    this.host = host;
    this.send = send;
    this.stage = player.sides[0].stage;
    this.buttons = Object.entries(MODES).map(([mode, title]) =>
      button(mode, () => this.#choose(/** @type {Mode} */ (mode)), { title }),
    );
    const type = button("Type", () => this.#type(), { title: "Type points, prototypes and a sample order." });
    this.undo = button("Undo", () => this.#edit({ undo: true }), { title: "Takes back the last edit.", hidden: "" });
    player.toolbar.prepend(
      el("div", { class: "lvq-group lvq-modes", role: "group", "aria-label": "Tools" }, ...this.buttons, type),
      this.undo,
    );
    player.toolbar.querySelector(".lvq-spring")?.after(player.legend.effects);
    host.notices.element.prepend(this.#hint);
    this.stage.area.append(this.#canvas);

    const preview = latestOnly((error) => host.notices.fail(error));
    this.handles = new Handles(this.stage, {
      hover: (index) => this.#mode === "Move" && this.stage.plot.hover(index),
      move: (index, to) => {
        if (this.#mode !== "Move") this.#cursor = to;
        else {
          this.#dragging = true;
          preview(() => this.#previewDrag(index, to));
        }
      },
      drop: (index, to) => {
        this.#dragging = false;
        if (this.#mode !== "Move" || !this.#scene) return;
        const { label, number } = this.#scene.members[index];
        this.#edit({ edit: { kind: "place", step: player.position.step, label, number, ...this.#original(to) } });
      },
      press: (_, at) => this.#mode !== "Move" && this.#act([this.stage.lens.pixel(at)]),
    });
    this.#listenForStrokes();
    player.addEventListener("drawn", () => this.#follow());
    this.#choose("Move");
  }

  /** @param {Mode} mode */
  #choose(mode) {
    this.#mode = mode;
    for (const element of this.buttons) setPressed(element, element.textContent === mode);
    this.#canvas.hidden = mode === "Move";
    this.stage.element.dataset.mode = mode;
    this.host.notices.show("error");
    if (mode === "Add") this.player.playhead.goTo(0);
    else if (mode !== "Move") this.player.playhead.pause();
    this.#showHint();
    this.#placeHandles();
  }

  #follow() {
    const [before, scene] = [this.#scene, this.player.playhead.scenes[0]];
    this.#scene = scene;
    if (scene !== before) {
      this.undo.hidden = !scene.edits;
      this.#canvas.replaceChildren();
      if (scene.basis !== before?.basis) this.#choose(this.#dataset === "drawn" ? "Draw" : "Move");
      else this.#showHint();
      if (this.#wantsSheets && scene.sheets) this.#type();
    }
    if (this.#mode === "Add" && this.player.position.step > 0) this.#choose("Move");
    this.#placeHandles();
  }

  get #dataset() {
    return datasetOf(this.#scene?.query ?? "");
  }

  #placeHandles() {
    const { frames, playing } = this.player.playhead;
    const [frame, members, { lens }] = [frames?.[0], this.#scene?.members ?? [], this.stage];
    if (this.#mode !== "Move") {
      const [x, y] = lens.pixel(this.#cursor ?? [Infinity, Infinity]);
      if (!this.#cursor || !(x >= 0 && y >= 0 && x <= lens.width && y <= lens.height))
        this.#cursor = lens.point([lens.width / 2, lens.height / 2]);
      this.handles.set([{ at: this.#cursor, name: `Cursor. Enter does what a click would`, testid: "lvq-cursor" }]);
    } else {
      const shown = frame && !playing ? members : [];
      this.handles.set(
        shown.map(({ name, label }, index) => ({
          at: /** @type {Frame} */ (frame).shapes.prototypes[index],
          name: `Prototype ${name}`,
          label,
        })),
      );
    }
  }

  #showHint() {
    const [mode, classes] = [this.#mode, this.#scene?.plane.classes ?? []];
    this.#hint.hidden = mode === "Move";
    const offered = classes.length + Number(mode === "Draw" && classes.length < MOST_CLASSES);
    if (this.#label >= offered) this.#label = 0;
    const chips = Array.from({ length: mode === "Add" || mode === "Draw" ? offered : 0 }, (_, label) => {
      const chip = button(named(label, classes[label] ?? "new class"), () => {
        this.#label = label;
        chips.forEach((other, index) => {
          setPressed(other, index === label);
        });
      });
      setPressed(chip, label === this.#label);
      return chip;
    });
    const clear = button("Empty plane", () => this.host.ask({ settings: { dataset: "drawn" } }));
    this.#hint.replaceChildren(
      el("span", {}, MODES[mode]),
      ...chips,
      ...(mode === "Draw" && this.#dataset !== "drawn" ? [clear] : []),
    );
  }

  #type() {
    const sheets = this.#scene?.sheets;
    this.#wantsSheets = !sheets;
    this.player.playhead.pause();
    if (sheets)
      openSheets(this.player.root, sheets, (typed) =>
        this.send({ sheets: typed }).finally(() => this.host.notices.show("error")),
      );
    else this.host.ask({ settings: { dataset: "typed" } });
  }

  /** @param {object} message */
  #edit(message) {
    // The page shows a refusal. Here it is left to take back whatever was previewed.
    this.send(message).catch(() => {
      this.#canvas.replaceChildren();
      this.player.playhead.changed();
    });
  }

  /** @param {number} prototype @param {Point} to */
  async #previewDrag(prototype, to) {
    const [scene, { position }] = [this.#scene, this.player];
    if (!scene || !this.#dragging) return;
    const message = {
      query: scene.query,
      step: position.step,
      prototype,
      to,
      extras: extrasFor(position, scene.plane),
    };
    /** @type {Frame} */
    const frame = await this.host.server.ask("drag", message);
    if (this.#dragging && scene === this.#scene) this.player.preview(frame);
  }

  /** A point of the stage in the data's own units, which is how edits are kept. @param {Point} point */
  #original(point) {
    const { offset, scale } = /** @type {Scene} */ (this.#scene).plane;
    const [x, y] = point.map((value, axis) =>
      snapped(value * scale[axis] + offset[axis], this.stage.lens.unit * scale[axis]),
    );
    return { x, y };
  }

  #listenForStrokes() {
    const canvas = this.#canvas;
    /** @type {Point | null} */
    let last = null;
    /** @param {Point} pixel */
    const dab = (pixel) => {
      this.#stroke.push(pixel);
      const { theme } = this.stage;
      const ink =
        this.#mode === "Draw"
          ? glyph(this.#label, pixel, 4, `fill="${theme.classes[this.#label]}"`)
          : glyph(0, pixel, REACH, `fill="${theme.paper}" fill-opacity="0.7"`);
      if (!canvas.firstElementChild) canvas.innerHTML = '<svg aria-hidden="true"></svg>';
      if (this.#mode === "Draw" || this.#mode === "Erase")
        canvas.firstElementChild?.insertAdjacentHTML("beforeend", ink);
    };
    /** @param {PointerEvent} event @returns {Point} */
    const pixelOf = (event) => {
      const { left, top } = canvas.getBoundingClientRect();
      return [event.clientX - left, event.clientY - top];
    };
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button || last) return;
      canvas.setPointerCapture(event.pointerId);
      last = pixelOf(event);
      dab(last);
    });
    canvas.addEventListener("pointermove", (event) => {
      const [x, y] = pixelOf(event);
      if (!last || Math.hypot(x - last[0], y - last[1]) < 10) return;
      last = [x, y];
      const scatter = () => (this.#mode === "Draw" ? BRUSH_SPREAD * (Math.random() + Math.random() - 1) : 0);
      dab([x + scatter(), y + scatter()]);
    });
    canvas.addEventListener("lostpointercapture", () => {
      last = null;
      this.#act(this.#stroke.splice(0));
    });
  }

  /** @param {Point[]} pixels */
  #act(pixels) {
    const [scene, { lens }, { position }, label] = [this.#scene, this.stage, this.player, this.#label];
    if (!scene || !pixels.length) return;
    const { x = [], y = [], ids = [], is_test = [] } = scene.plane.dots ?? {};
    /** The indexes of the `places` under a pixel, the closest first. @param {number[][]} places @param {Point} pixel */
    const under = (places, pixel) =>
      places
        .map((place, index) => ({ index, gap: Math.hypot(...lens.pixel(place).map((v, axis) => v - pixel[axis])) }))
        .filter(({ gap }) => gap < REACH)
        .sort((a, b) => a.gap - b.gap)
        .map(({ index }) => index);
    const dots = x.map((_, row) => (is_test[row] && !isOn(position, "test") ? [Infinity, Infinity] : [x[row], y[row]]));

    if (this.#mode === "Draw") {
      const points = pixels.map((pixel) => Object.values(this.#original(lens.point(pixel))));
      this.#edit({ edit: { kind: "draw", label, points } });
    } else if (this.#mode === "Erase") {
      const rows =
        pixels.length > 1 ? pixels.flatMap((pixel) => under(dots, pixel)) : under(dots, pixels[0]).slice(0, 1);
      if (rows.length) this.#edit({ edit: { kind: "erase", points: [...new Set(rows.map((row) => ids[row]))] } });
      else this.#canvas.replaceChildren();
    } else if (this.#mode === "Pick") {
      const [row] = under(dots, pixels[0]);
      if (row !== undefined) this.#edit({ edit: { kind: "choose", step: position.step, point: ids[row] } });
    } else if (scene.history) {
      const member = scene.members[under(this.player.playhead.frames?.[0]?.shapes.prototypes ?? [], pixels[0])[0]];
      const edit = member
        ? { kind: "remove", label: member.label, number: member.number }
        : { kind: "add", label, ...this.#original(lens.point(pixels[0])) };
      this.#edit({ edit });
    }
  }
}
