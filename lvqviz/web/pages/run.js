import { button, el } from "../dom.js";
import { Player } from "../player/player.js";
import { shareMenu } from "../player/share.js";
import { Runs } from "./runs.js";
import { sharing } from "./sharing.js";
import { Tools } from "./tools.js";

/** A player on runs that the server trains: the playground, Compare, or a lesson. */
export class RunPage {
  #caption = el("p", { class: "lvq-caption" });
  /** What the page last sent. @type {RunData | null} */
  #data = null;

  /** @param {HTMLElement} root @param {Host} host @param {RunData} data */
  constructor(root, host, data) {
    this.host = host;
    const [runs, paired, { bare }] = [new Runs(host, data), data.sides.length > 1, data.opening.position];
    this.runs = runs;
    /** @param {number} side @param {string} variant */
    const switchVariant = (side, variant) => host.ask({ settings: { [side ? "variant2" : "variant"]: variant } });
    const player = new Player(root, {
      sides: data.sides.length,
      position: runs.memory.position,
      notices: host.notices,
      signal: host.signal,
      switchVariant: data.lesson ? null : switchVariant,
      offersEffects: !data.lesson,
    });
    this.player = player;
    const { playhead } = player;
    root.classList.toggle("lvq-bare", bare);
    root.classList.toggle("lvq-paired", paired);
    runs.addEventListener("load", () =>
      playhead.load(
        runs.scenes.map((scene) => host.server.film(scene)),
        runs.step,
      ),
    );
    player.addEventListener("drawn", () => host.writeLink(data.lesson ? data.link : runs.link));

    if (!data.lesson && !bare) player.toolbar.append(shareMenu(() => sharing(player, host, runs.link), playhead));
    if (paired) this.#offerComparing();
    else if (!data.lesson && !bare) this.#offerEditing();

    let resume = false;
    host.server.addEventListener("lost", () => {
      resume = playhead.playing;
      playhead.pause();
    });
    host.server.addEventListener("back", () => resume && playhead.play());
  }

  /** @param {PageData} given */
  update(given) {
    const data = /** @type {RunData} */ (given);
    const isNews = data.opening.id !== this.#data?.opening.id || data.sides[0] !== this.#data.sides[0];
    this.#data = data;
    if (isNews && this.runs.startsAfresh(data)) this.player.playhead.pause();
    this.runs.want(data);
  }

  #offerEditing() {
    const { player, host, runs } = this;
    new Tools(player, host, runs);

    const open = () =>
      host.server.ask("examine", { query: runs.scenes[0].query, step: player.position.step }).then(
        (/** @type {{ query: string }} */ { query }) => host.ask({ page: "window", query }),
        (error) => host.notices.fail(error),
      );
    const examine = button("Examine this step", open, {
      title: "Opens these prototypes and this sample on the Window page.",
    });
    player.addEventListener("drawn", () => {
      examine.hidden = !(runs.scenes[0].rule?.has_window && player.playhead.frames?.[0]?.marks);
    });

    const lesson = el("a", { href: `${host.base}lessons?lesson=1`, class: "lvq-newcomer" }, "New to LVQ? Lesson 1");
    lesson.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault(); // within the session, which holds the settings and any upload
      host.ask({ page: "lessons", query: "lesson=1" });
    });
    player.sides[0].panel.actions.append(examine, lesson);
  }

  #offerComparing() {
    const { player, host, runs } = this;
    player.toolbar.prepend(this.#caption);
    runs.addEventListener("load", () => {
      const { caption = "", titles = [] } = runs.memory.last?.data ?? {};
      this.#caption.textContent = caption;
      player.sides.forEach(({ title }, side) => {
        title.textContent = titles[side];
      });
    });

    const jump = async () => {
      const [left, right] = runs.scenes;
      /** @type {{ step: number | null }} */
      const { step } = await host.server.ask("disagreement", { query: left.query, other: right.query });
      if (left !== runs.scenes[0]) return;
      if (step === null) return host.notices.show("step", "They never disagree: every move is the same.");
      player.position.phase = null;
      player.playhead.goTo(step);
      const reveal = () => player.root.querySelector(".lvq-cases")?.scrollIntoView({ block: "nearest" });
      if (player.root.dataset.step === String(step)) reveal();
      else player.addEventListener("drawn", reveal, { once: true });
    };
    player.transport.element.append(
      button("Jump to the first disagreement", () => jump().catch((error) => host.notices.fail(error))),
    );
  }
}
