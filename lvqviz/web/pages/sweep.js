import { button, div, el, select, setOptions } from "../dom.js";
import { remembered } from "./memory.js";

/** Accuracy over a grid of two settings. It asks for one cell at a time, so it can stop at any moment. */
export class SweepPage {
  #heading = el("h2");
  #progress = el("progress", { "aria-label": "Progress", value: 0 });
  #status = el("span", { role: "status" });
  #map = div("lvq-heat");
  /** The sweep that is running, if one is. @type {object | null} */
  #running = null;

  /** @param {HTMLElement} root @param {Host} host @param {SweepData} data */
  constructor(root, host, data) {
    this.host = host;
    this.data = data;
    /** Kept, so that a look at one cell's run does not cost the sweep. */
    this.memory = remembered("sweep", {
      opening: "",
      axes: data.chosen,
      subject: "",
      cells: /** @type {Map<string, Cell>} */ (new Map()),
    });
    this.pickers = ["Across", "Up"].map((name, axis) =>
      select(name, (value) => {
        const { axes } = this.memory;
        if (axes[1 - axis] === value) axes.reverse();
        else axes[axis] = value;
        this.#restart();
      }),
    );
    this.toggle = button("Stop", () => (this.#running ? this.#stop() : this.#run()), { class: "lvq-primary" });
    const pickers = this.pickers.map((picker) => el("label", { class: "lvq-field" }, picker.ariaLabel ?? "", picker));
    this.bar = div("lvq-toolbar", ...pickers, this.toggle, this.#progress, this.#status);
    root.append(this.#heading, this.bar, host.notices.element, this.#map);
    root.dataset.testid = "lvq-sweep";
  }

  /** @param {PageData} given */
  update(given) {
    const [data, { memory }] = [/** @type {SweepData} */ (given), this];
    this.data = data;
    if (memory.opening !== data.opening.id) Object.assign(memory, { opening: data.opening.id, axes: data.chosen });
    const offered = ["window", "epsilon", "alpha"].filter((name) => name in data.axes);
    memory.axes = [...new Set([...memory.axes.filter((name) => name in data.axes), ...offered])].slice(0, 2);
    this.#restart();
  }

  #restart() {
    const { data, memory } = this;
    this.host.writeLink(
      `${data.link}&sweep=${memory.axes.join("_")}${data.opening.edits && `&edits=${data.opening.edits}`}`,
    );
    this.#heading.textContent = `${data.title}: accuracy at the end of training`;
    this.bar.hidden = memory.axes.length < 2;
    if (this.bar.hidden) {
      this.#stop();
      this.#map.replaceChildren(
        el(
          "p",
          {},
          "A sweep needs two of α, w and ε, and these variants have only α. Choose LVQ2 or LVQ3 for one side.",
        ),
      );
      return;
    }
    this.pickers.forEach((picker, axis) => {
      setOptions(
        picker,
        Object.entries(data.axes).map(([name, { title }]) => [name, title]),
        memory.axes[axis],
      );
    });
    const subject = JSON.stringify([data.sides, data.token, data.opening.edits, memory.axes]);
    const isNew = subject !== memory.subject;
    if (isNew) Object.assign(memory, { subject, cells: new Map() });
    if (isNew || !this.#map.firstChild) this.#run();
  }

  get #grid() {
    const [across, up] = this.memory.axes.map((name) => this.data.axes[name].values);
    return up.toReversed().map((y) => across.map((x) => /** @type {Point} */ ([x, y])));
  }

  #stop() {
    this.#running = null;
    if (!this.bar.hidden) this.#draw();
  }

  async #run() {
    const { axes, cells } = this.memory;
    const run = {};
    this.#running = run;
    this.#draw();
    for (const place of this.#grid.flat().filter((place) => !cells.has(String(place)))) {
      const query = new URLSearchParams(`${this.data.sides[0]}&edits=${this.data.opening.edits}`);
      axes.forEach((name, axis) => {
        query.set(name, String(place[axis]));
      });
      /** @type {Cell | void} */
      const cell = await this.host.server
        .ask("sweep-cell", { query: String(query) })
        .catch((error) => this.host.notices.fail(error));
      if (this.#running !== run) return;
      if (!cell) break;
      cells.set(String(place), cell);
      this.#draw();
    }
    this.#stop();
  }

  #draw() {
    const [{ cells }, grid] = [this.memory, this.#grid];
    const [across, up] = this.memory.axes.map((name) => this.data.axes[name]);
    const total = grid.flat().length;
    Object.assign(this.#progress, { max: total, value: cells.size });
    this.toggle.textContent = this.#running ? "Stop" : "Go on";
    this.toggle.hidden = cells.size === total;
    this.#status.textContent = this.#running
      ? ""
      : cells.size === total
        ? "Done."
        : `Stopped at ${cells.size} of ${total}.`;

    const means = [...cells.values()].map(({ mean }) => mean);
    // At least ten points from palest to darkest, so that chance differences do not look large.
    const high = Math.max(...means);
    const low = Math.min(...means, high - 0.1);
    /** @param {Point | undefined} place */
    const suggested = (place) =>
      place &&
      [across, up].every(
        ({ suggested }, axis) => !suggested || (place[axis] >= suggested[0] && place[axis] <= suggested[1]),
      );
    const rows = grid.map((places, row) => {
      const tiles = places.map((place, column) => {
        const beside = {
          top: grid[row - 1]?.[column],
          bottom: grid[row + 1]?.[column],
          left: places[column - 1],
          right: places[column + 1],
        };
        const edges = Object.entries(beside).filter(([, other]) => suggested(place) && !suggested(other));
        const cell = cells.get(String(place));
        const name = `${across.symbol} ${place[0]}, ${up.symbol} ${place[1]}`;
        return el(
          "td",
          { "data-edges": edges.map(([side]) => side).join(" ") },
          cell ? this.#tile(cell, name, (cell.mean - low) / (high - low)) : "",
        );
      });
      return el("tr", {}, el("th", { scope: "row" }, `${up.symbol} = ${places[0][1]}`), ...tiles);
    });
    const foot = el(
      "tr",
      {},
      el("td"),
      ...across.values.map((value) => el("th", { scope: "col" }, `${across.symbol} = ${value}`)),
    );
    const [first] = cells.values();
    const key =
      `Mean ${first?.measured_on ?? "test"} accuracy over ${this.data.seeds} seeds ± its standard deviation; a stronger colour is higher. ` +
      "The outline marks Kohonen's suggested ranges. A click on a cell opens one of its runs.";
    this.#map.replaceChildren(el("table", {}, el("tbody", {}, ...rows, foot)), el("p", { class: "lvq-caption" }, key));
  }

  /** @param {Cell} cell @param {string} name @param {number} strength from 0 to 1 */
  #tile({ mean, spread, ran_away, query }, name, strength) {
    const parts = [el("b", {}, `${(100 * mean).toFixed(1)}%`), el("small", {}, ` ± ${(100 * spread).toFixed(1)}`)];
    if (ran_away) parts.push(el("small", { class: "lvq-runaway" }, ` ⚠ ${ran_away} ran away`));
    return button(div("", ...parts), () => this.host.ask({ page: "", query }), {
      title: name,
      style: `--strength:${strength}`,
    });
  }
}
