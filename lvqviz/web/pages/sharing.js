import { el } from "../dom.js";
import { download, imageItems } from "../player/share.js";

const FILES = [
  ["saved", "experiment.json", "Saved experiment", "Data, settings, edits and step in one file, to open here again."],
  ["page", "lvq-run.html", "Offline page", "One HTML file that plays this run, with no server."],
  ["prototypes", "lvq-prototypes.csv", "Prototypes as CSV", "Where they are at this step."],
  ["steps", "lvq-steps.csv", "Step log as CSV", "Every sample, distance, branch and move."],
  ["python", "lvq_run.py", "Python", "A few lines that reproduce this run."],
];

/**
 * What the Share menu offers on a page with a server.
 * @param {import("../player/player.js").Player} player @param {Host} host @param {string} query the link to this exact step
 * @returns {(import("../player/share.js").Item | HTMLElement)[]}
 */
export function sharing(player, host, query) {
  const { scenes } = player.playhead;
  const link = `${location.origin}${location.pathname}?${query}`;
  const field = el("input", { readonly: "", value: link, "aria-label": "Link" });
  /** @param {string} text */
  const copy = (text) => async () => {
    field.value = text;
    field.select();
    // The clipboard is closed to a page served over plain HTTP, as in a classroom.
    if (!navigator.clipboard) return "It is selected above. Copy it from there.";
    await navigator.clipboard.writeText(text);
    return "Copied.";
  };
  const uploaded = new URLSearchParams(query).get("dataset") === "upload";
  const about = uploaded
    ? "Your file cannot travel in a link. Send the saved experiment instead."
    : "Opens this exact step, edits included.";

  /** @type {import("../player/share.js").Item[]} */
  const files = FILES.map(([kind, name, title, description]) => [
    title,
    description,
    async () =>
      download(await host.server.fetch("export", { query: scenes[0].query, kind, step: player.position.step }), name),
  ]);
  return [
    field,
    ["Copy link", about, copy(link)],
    [
      "Copy projector link",
      "Only the stage, transport and explanation. Also for an iframe.",
      copy(`${link}&bare=1&embed=true`),
    ],
    ...imageItems(player),
    ...(scenes.length === 1 && scenes[0].history ? files : []),
  ];
}
