import { button, div, el, named, setPressed } from "../dom.js";
import { glyph } from "../palette.js";
import { latestOnly } from "../server.js";
import { Handles } from "../stage/handles.js";
import { extrasFor } from "../stage/layers.js";
import { placeEdit, REACH, strokeEdit } from "./edits.js";
import { datasetOf } from "./runs.js";
import { openSheets } from "./sheets.js";
import { Strokes } from "./strokes.js";

const MODES = {
  Move: "Drag a prototype, and training goes on from there. Drag the plane to pan.",
  Pick: "Click a point to make it the next sample.",
  Add: "Click to add a prototype at step 0, or click one to remove it.",
  Draw: "Click or brush to add points.",
  Erase: "Click or brush to erase points.",
};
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
  #strokes = new Strokes({
    spread: () => (this.#mode === "Draw" ? BRUSH_SPREAD : 0),
    ink: (pixel) => this.#ink(pixel),
    done: (pixels) => this.#act(pixels),
  });
  /** @type {Point | null} the keyboard's stand-in for the pointer */
  #cursor = null;
  #dragging = false;
  /** @type {Scene | null} */
  #scene = null;

  /** @param {import("../player/player.js").Player} player @param {Host} host @param {import("./runs.js").Runs} runs */
  constructor(player, host, runs) {
    this.player = player;
    this.host = host;
    this.runs = runs;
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
    this.stage.area.append(this.#strokes.element);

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
        if (this.#mode === "Move") this.#edit({ edit: placeEdit(this.stage, index, to) });
      },
      press: (_, at) => this.#mode !== "Move" && this.#act([this.stage.lens.pixel(at)]),
    });
    player.addEventListener("drawn", () => this.#follow());
    this.#choose("Move");
  }

  /** @param {Mode} mode */
  #choose(mode) {
    this.#mode = mode;
    for (const element of this.buttons) setPressed(element, element.textContent === mode);
    this.#strokes.element.hidden = mode === "Move";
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
      this.#strokes.wipe();
      if (scene.basis !== before?.basis) this.#choose(this.#dataset === "drawn" ? "Draw" : "Move");
      else this.#showHint();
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
      this.handles.set([{ at: this.#cursor, name: "Cursor. Enter does what a click would", testid: "lvq-cursor" }]);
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
    this.player.playhead.pause();
    this.runs.exercise().then(
      ({ sheets, apply }) => openSheets(this.player.root, sheets, apply),
      (error) => this.host.notices.fail(error),
    );
  }

  /** @param {object} message */
  #edit(message) {
    // The page shows a refusal. Here it is left to take back whatever was previewed.
    this.runs.edit(message).catch(() => {
      this.#strokes.wipe();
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

  /** @param {Point[]} pixels */
  #act(pixels) {
    const edit = this.#scene && strokeEdit(this.stage, this.#mode, this.#label, pixels);
    if (edit) this.#edit({ edit });
    else this.#strokes.wipe();
  }

  /** What a dab looks like until Python has answered. @param {Point} pixel */
  #ink(pixel) {
    const { classes, paper } = this.stage.theme;
    if (this.#mode === "Draw") return glyph(this.#label, pixel, 4, `fill="${classes[this.#label]}"`);
    return this.#mode === "Erase" ? glyph(0, pixel, REACH, `fill="${paper}" fill-opacity="0.7"`) : "";
  }
}
