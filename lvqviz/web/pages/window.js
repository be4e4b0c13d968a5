import { div, el } from "../dom.js";
import { lookParameters } from "../link.js";
import { Panel } from "../player/panel.js";
import { latestOnly } from "../server.js";
import { Handles } from "../stage/handles.js";
import { isOn } from "../stage/layers.js";
import { Legend } from "../stage/legend.js";
import { Stage } from "../stage/stage.js";
import { remembered } from "./memory.js";
import { WindowControls } from "./window-controls.js";

/** A few prototypes and one sample, all of them draggable. Python answers each change with a fresh picture. */
export class WindowPage {
  #remark = el("p", { class: "lvq-hint", hidden: "" });

  /** @param {HTMLElement} root @param {Host} host @param {WindowData} data */
  constructor(root, host, data) {
    this.root = root;
    this.host = host;
    this.data = data;
    this.memory = remembered(data.only ? "window-lesson" : "window", {
      opening: "",
      probe: data.probe,
      open: data.open,
      position: { ...data.opening.position },
    });
    const { memory } = this;
    const send = latestOnly((error) => host.notices.fail(error));
    this.refresh = () => send(() => this.#ask());

    this.stage = new Stage(memory.position, host.signal);
    this.stage.addEventListener("view", this.refresh);
    this.legend = new Legend(memory.position, this.refresh, !data.only);
    this.controls = new WindowControls(data, memory, this.stage, this.refresh);
    this.panel = new Panel(memory.position, this.refresh, (variant) => {
      memory.probe.variant = variant;
      this.refresh();
    });
    this.panel.actions.prepend(this.controls.apply);
    this.handles = new Handles(this.stage, {
      move: (index, [x, y]) => {
        Object.assign(memory.probe.prototypes[index] ?? memory.probe.sample, { x, y });
        this.refresh();
      },
    });

    host.notices.element.append(this.#remark);
    const toolbar = div(
      "lvq-toolbar",
      el("p", { class: "lvq-caption" }, "Drag the sample x and the prototypes."),
      div("lvq-spring"),
      this.stage.zoomButtons(),
    );
    root.append(
      this.controls.element,
      div("lvq-main", toolbar, div("lvq-stages", this.stage.element, host.notices.element), this.legend.element),
      div("lvq-panels", this.panel.element),
    );
    root.dataset.testid = "lvq-stage";
  }

  /** @param {PageData} given */
  update(given) {
    const [data, { memory }] = [/** @type {WindowData} */ (given), this];
    this.data = data;
    if (memory.opening !== data.opening.id) {
      Object.assign(memory, structuredClone({ opening: data.opening.id, probe: data.probe, open: data.open }));
      Object.assign(memory.position, structuredClone(data.opening.position));
      this.host.notices.show("notes", ...data.opening.notes);
    }
    this.refresh();
  }

  async #ask() {
    const { position, open } = this.memory;
    const probe = structuredClone(this.memory.probe);
    if (position.effects !== null && position.effects >= probe.letters.length) position.effects = null;
    const extras = { table: position.table, wrong: isOn(position, "wrong"), effects: position.effects };
    /** @type {ProbeView} */
    const view = await this.host.server.ask("probe", { probe, extras, topics: open });
    const { scene, frame } = view;
    const { phase } = position;
    scene.plane.dots = this.data.dots ?? null;
    if (this.data.lesson === "classify") asPrediction(scene, frame);
    this.host.notices.show("error");
    this.legend.update([scene]);

    this.stage.draw({ scene, frame, phase, figures: Object.values(view.figures) });
    const { prototypes, sample, letters } = this.memory.probe;
    this.panel.draw(scene, frame, phase);
    this.controls.update(view, probe);
    this.#remark.textContent = view.remark;
    this.#remark.hidden = !view.remark;
    this.handles.set([
      ...prototypes.map(({ x, y, label, number }) => ({
        at: /** @type {Point} */ ([x, y]),
        name: `Prototype ${letters[label]}${number}`,
        label,
      })),
      { at: [sample.x, sample.y], name: "The sample", label: sample.label, testid: "lvq-probe" },
    ]);
    this.root.dataset.step = "0";
    const shown = open.length ? `&show=${open.join("_")}` : "";
    this.host.writeLink(this.data.only ? this.data.link : scene.query + shown + lookParameters(position));
  }
}

/** Shows the sample as a new point, which takes the class of its winner. @param {Scene} scene @param {Frame} frame */
function asPrediction({ members, plane }, frame) {
  if (!frame.marks) return;
  const { name, label } = members[frame.marks.nearest[0].prototype];
  frame.marks.label = label;
  frame.sentences = { nearest: `${name} is the nearest prototype, so x gets class ${plane.classes[label]}.` };
}
