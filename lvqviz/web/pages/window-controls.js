import { button, div, el, iconButton, named, select, setOptions, setPressed } from "../dom.js";
import { setMarkup } from "../morph.js";
import { snapped } from "../stage/lens.js";

const MOST_PROTOTYPES = 100;
const GOLDEN_ANGLE = 2.4;

/** The Window page's own sidebar. Every control changes the probe in place, and asks for a new picture. */
export class WindowControls {
  element = el("section", { class: "lvq-controls", "aria-label": "Controls" });
  #cast = div("lvq-cast");
  #described = "";
  /** @type {((view: ProbeView) => void)[]} */
  #followers = [];

  /** @param {WindowData} data @param {{ probe: Probe, open: string[] }} memory @param {import("../stage/stage.js").Stage} stage @param {() => void} refresh */
  constructor(data, memory, stage, refresh) {
    this.memory = memory;
    this.stage = stage;
    this.refresh = refresh;
    this.apply = button("Apply", () => {}, { class: "lvq-primary", title: "Makes the move." });

    const variant = select("Variant", (value) => {
      memory.probe.variant = value;
      refresh();
    });
    this.#followers.push(() => setOptions(variant, Object.entries(data.variants), memory.probe.variant));
    const [width, alpha, epsilon] = /** @type {const} */ (["window", "alpha", "epsilon"]).map((name) =>
      this.#slider(name, data.sliders[name]),
    );
    const topics = Object.entries(data.topics).map(
      ([topic, title]) => /** @type {const} */ ([topic, this.#topic(topic, title)]),
    );

    /** @type {Record<string, HTMLElement>} */
    const parts = { window: width, alpha, epsilon, classes: this.#cast, ...Object.fromEntries(topics) };
    const more = el(
      "details",
      {},
      el("summary", {}, "Variant, α and ε"),
      el("label", { class: "lvq-field" }, "Variant", variant),
    );
    if (data.only) {
      this.element.append(...data.only.map((name) => parts[name]));
    } else {
      more.append(alpha, epsilon);
      this.element.append(width, this.#cast, more, el("h2", {}, "Show me"), ...topics.map(([, element]) => element));
    }
  }

  /** @param {ProbeView} view @param {Probe} shown the probe that `view` answers */
  update(view, shown) {
    for (const follow of this.#followers) follow(view);
    this.#listCast();
    this.apply.disabled = !view.frame.marks?.moves.length;
    this.apply.onclick = () => {
      if (JSON.stringify(shown) !== JSON.stringify(this.memory.probe)) return; // its picture is still on the way
      this.memory.probe.prototypes.forEach((marker, index) => {
        [marker.x, marker.y] = view.after[index].map((value) => Number(value.toPrecision(14)));
      });
      this.refresh();
    };
  }

  /** @param {"window" | "alpha" | "epsilon"} name @param {WindowData["sliders"]["window"]} slider */
  #slider(name, { title, help, suggested }) {
    const input = el("input", { type: "range", min: 0, max: 1, step: 0.01, "aria-label": title });
    const output = el("b");
    const note = el("p", {
      class: "lvq-suggested",
      style: suggested ? `--from:${suggested[0]};--to:${suggested[1]}` : "",
    });
    input.addEventListener("input", () => {
      this.memory.probe[name] = input.valueAsNumber;
      output.textContent = input.value;
      this.refresh();
    });
    this.#followers.push(({ scene: { rule } }) => {
      const value = this.memory.probe[name];
      input.value = String(value);
      output.textContent = String(Number(value.toPrecision(4)));
      input.disabled = name === "epsilon" && !rule?.has_epsilon;
      note.className = input.disabled ? "lvq-ignored" : suggested ? "lvq-suggested" : "";
      note.textContent = input.disabled
        ? `${rule?.title} has no ε step.`
        : suggested
          ? `Kohonen: ${suggested.join(" to ")}`
          : "";
    });
    return div("lvq-slider", div("", el("dfn", { tabindex: 0, "data-tip": help }, title), output), input, note);
  }

  /** @param {string} topic @param {string} title */
  #topic(topic, title) {
    const body = div("lvq-topic");
    const details = el("details", {}, el("summary", {}, title), body);
    details.addEventListener("toggle", () => {
      if (details.open === this.memory.open.includes(topic)) return;
      this.memory.open = details.open
        ? [...this.memory.open, topic]
        : this.memory.open.filter((name) => name !== topic);
      this.refresh();
    });
    this.#followers.push(({ figures }) => {
      if (figures[topic] && this.memory.open.includes(topic)) details.open = true;
      setMarkup(body, figures[topic]?.html ?? "");
    });
    return details;
  }

  #listCast() {
    const { probe } = this.memory;
    const markers = [probe.sample, ...probe.prototypes];
    const described = JSON.stringify([probe.letters, markers.map(({ label, number }) => [label, number])]);
    if (described === this.#described) return;
    this.#described = described;
    const focused = [...this.#cast.querySelectorAll("button")].findIndex((element) => element.matches(":focus"));

    const rows = markers.map((marker, row) => {
      const name = row ? `${probe.letters[marker.label]}${marker.number}` : "Sample x";
      const chips = [...probe.letters].map((letter, label) => {
        const chip = button(named(label, letter), () => this.#relabel(row, label), {
          "aria-label": `${name}: class ${letter}`,
        });
        setPressed(chip, label === marker.label);
        return chip;
      });
      const remove = iconButton("close", `Remove ${name}`, () => {
        this.memory.probe.prototypes.splice(row - 1, 1);
        this.refresh();
      });
      return div(
        "lvq-member",
        el("span", {}, name),
        div("lvq-group", ...chips),
        row && markers.length > 3 ? remove : "",
      );
    });
    const add = button("Add a prototype", () => this.#add());
    add.disabled = probe.prototypes.length >= MOST_PROTOTYPES;
    this.#cast.replaceChildren(...rows, add);
    const buttons = this.#cast.querySelectorAll("button");
    if (focused >= 0) (buttons[focused] ?? add).focus();
  }

  /** @param {number} label */
  #freeNumber(label) {
    const taken = this.memory.probe.prototypes.filter((marker) => marker.label === label).map(({ number }) => number);
    return (
      Array.from({ length: taken.length + 1 }, (_, index) => index + 1).find((number) => !taken.includes(number)) ?? 1
    );
  }

  /** @param {number} row 0 is the sample @param {number} label */
  #relabel(row, label) {
    const { sample, prototypes } = this.memory.probe;
    const marker = prototypes[row - 1] ?? sample;
    if (marker.label !== label) Object.assign(marker, { label, number: row ? this.#freeNumber(label) : 0 });
    this.refresh();
  }

  #add() {
    const [{ prototypes, letters }, { lens }] = [this.memory.probe, this.stage];
    const [angle, radius] = [1.2 + GOLDEN_ANGLE * (prototypes.length - 2), 0.32 * Math.min(lens.width, lens.height)];
    const pixel = [lens.width / 2 + radius * Math.cos(angle), lens.height / 2 + radius * Math.sin(angle)];
    const [x, y] = lens.point(pixel).map((value) => snapped(value, 10 * lens.unit));
    const label = prototypes.length % letters.length;
    prototypes.push({ x, y, label, number: this.#freeNumber(label) });
    this.refresh();
  }
}
