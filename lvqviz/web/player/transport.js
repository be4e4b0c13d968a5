import { button, counted, div, el, iconButton, select, setIcon, setOptions, setPressed } from "../dom.js";

const SPEEDS = [0.5, 1, 2, 3, 5, 10, 20, 60, 100, 300, 1000];

/** The buttons under the stage. */
export class Transport {
  #sought = "push";

  /** @param {import("./playhead.js").Playhead} playhead @param {import("../notices.js").Notices} notices */
  constructor(playhead, notices) {
    const { position } = playhead;
    this.playhead = playhead;
    this.notices = notices;
    this.play = iconButton("play", "Play", () => playhead.toggle(), "Space");
    this.play.classList.add("lvq-primary");
    this.speed = select("Speed", (value) => {
      position.speed = Number(value);
      playhead.changed();
    });
    const toggleSlow = () => {
      position.phase = position.phase ? null : "sample";
      playhead.pause();
    };
    this.slow = button("Slow motion", toggleSlow, { title: "Splits each step into its phases, one for each press." });
    this.event = select("What to jump to", (value) => {
      this.#sought = value;
      this.#jump();
    });
    this.jumps = div(
      "lvq-group lvq-jump",
      button("Jump to next", () => this.#jump()),
      this.event,
    );
    const buttons = div(
      "lvq-group",
      iconButton("start", "Go to the start", () => playhead.goTo(0)),
      iconButton("back", "Back", () => playhead.advance(-1), "←"),
      this.play,
      iconButton("step", "Step", () => playhead.advance(1), "→"),
      iconButton("end", "Go to the end", () => playhead.goTo(playhead.length)),
    );
    this.element = el(
      "fieldset",
      { class: "lvq-transport", "aria-label": "Transport" },
      buttons,
      this.speed,
      this.slow,
      this.jumps,
    );
  }

  update() {
    const { playing, position, scenes, length } = this.playhead;
    setIcon(this.play, playing ? "pause" : "play", playing ? "Pause" : "Play", "Space");
    const speeds = [...new Set([...SPEEDS, position.speed])].sort((a, b) => a - b);
    setOptions(
      this.speed,
      speeds.map((speed) => [speed, `${counted(speed)} step${speed === 1 ? "" : "s"}/s`]),
      position.speed,
    );
    setPressed(this.slow, position.phase !== null);
    const events = [...new Set(scenes.flatMap(({ history }) => Object.keys(history?.jumps ?? {})))];
    setOptions(
      this.event,
      events.map((name) => [name, name]),
      events.includes(this.#sought) ? this.#sought : events[0],
    );
    this.element.disabled = !length;
  }

  #jump() {
    const { position, scenes } = this.playhead;
    const name = this.event.value;
    for (let step = position.step + 1; step < this.playhead.length; step++) {
      const happens = scenes.some(
        ({ history }) => history && Number.parseInt(history.events[step], 16) & history.jumps[name],
      );
      if (happens && this.playhead.reels[0].film.held(step, 1) === step) {
        this.playhead.goTo(step);
        return;
      }
    }
    this.notices.show("step", `There is no later ${name.replace("any ", "")} in this run.`);
  }
}
