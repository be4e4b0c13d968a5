import { button, div, el, named, select, setOptions, setPressed } from "../dom.js";
import { LOOKS } from "../palette.js";
import { extrasFor, isOn, LAYERS } from "./layers.js";

/** The key to the classes, and the switches for the layers. */
export class Legend {
  element = el("div", { class: "lvq-legend", role: "group", "aria-label": "Legend and layers" });
  #classes = div("lvq-classes");
  #outcomes = div("lvq-outcomes");
  #described = "";

  /** @param {Position} position @param {() => void} changed @param {boolean} offersEffects */
  constructor(position, changed, offersEffects = true) {
    this.position = position;
    this.switches = Object.entries(LAYERS).map(([layer, { title, about }]) => {
      const toggle = () => {
        const others = position.layers.filter((name) => name !== layer);
        position.layers = others.length < position.layers.length ? others : [...others, layer];
        changed();
      };
      return { layer, element: button(title, toggle, { class: "lvq-layer", "data-layer": layer, title: about }) };
    });
    this.effects = select("What would happen here", (value) => {
      position.effects = value ? Number(value) : null;
      changed();
    });
    this.effects.title = "Shades the plane by what a sample of one class would do there.";
    const switches = this.switches.map(({ element }) => element);
    this.element.append(this.#classes, ...switches, ...(offersEffects ? [this.effects] : []), this.#outcomes);
  }

  /** @param {Scene[]} scenes */
  update(scenes) {
    const { plane } = scenes[0];
    const { effects } = extrasFor(this.position, plane);
    const states = this.switches.map(({ layer }) => [scenes.some(LAYERS[layer].applies), isOn(this.position, layer)]);
    const outcomes = effects === null ? [] : scenes.flatMap((scene) => scene.rule?.outcomes ?? []);
    const described = JSON.stringify([plane.classes, states, effects, outcomes]);
    if (described === this.#described) return;
    this.#described = described;

    this.#classes.replaceChildren(...plane.classes.map((_, label) => named(label, classTitle(plane, label))));
    this.switches.forEach(({ layer, element }, index) => {
      element.hidden = !states[index][0] || (layer === "window" && effects !== null);
      setPressed(element, states[index][1]);
    });
    this.effects.hidden = !scenes[0].rule;
    /** @type {[number, string][]} */
    const classes = plane.classes.map((name, label) => [label, `If the sample is class ${name}`]);
    setOptions(this.effects, [["", "What would happen here?"], ...classes], effects ?? "");
    const keys = [...new Map(outcomes.map(({ text, look }) => [text, look]))].map(([text, look]) => {
      const [colour, pattern] = LOOKS[look] ?? ["transparent", ""];
      return el("span", { "data-look": look, "data-pattern": pattern, style: `--look:${colour}` }, text);
    });
    this.#outcomes.replaceChildren(...keys);
  }
}

/** A class's name, after the letter that its prototypes carry if that differs. @param {Plane} plane @param {number} label */
export function classTitle({ classes, letters }, label) {
  return classes[label] === letters[label] ? classes[label] : `${letters[label]}: ${classes[label]}`;
}
