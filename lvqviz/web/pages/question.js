import { div } from "../dom.js";
import { Panel } from "../player/panel.js";
import { latestOnly } from "../server.js";
import { Stage } from "../stage/stage.js";

/** The scene of a practice question. Until it is answered, only the prototypes and the sample are drawn. */
export class QuestionPage {
  /** @param {HTMLElement} root @param {Host} host @param {QuestionData} data */
  constructor(root, host, data) {
    this.root = root;
    this.host = host;
    this.position = { ...data.opening.position };
    this.send = latestOnly((error) => host.notices.fail(error));
    this.stage = new Stage(this.position, host.signal, true);
    this.panel = new Panel(this.position, () => {}, null);
    this.panel.tableButton.remove();
    root.append(
      div("lvq-main", div("lvq-stages", this.stage.element, host.notices.element)),
      div("lvq-panels", this.panel.element),
    );
    root.dataset.testid = "lvq-stage";
  }

  /** @param {PageData} given */
  update(given) {
    const { probe, revealed, link } = /** @type {QuestionData} */ (given);
    this.host.writeLink(link);
    this.send(async () => {
      /** @type {ProbeView} */
      const { scene, frame } = await this.host.server.ask("probe", { probe, whole_window: false });
      const phase = revealed ? null : "sample";
      this.position.layers = revealed ? [] : ["cells"];
      this.stage.draw({ scene, frame, phase });
      this.panel.draw(scene, frame, phase);
      Object.assign(this.root.dataset, { step: 0, revealed });
    });
  }
}
