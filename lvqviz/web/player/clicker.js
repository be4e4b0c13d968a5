/** Walks a presentation: through the parts of a slide, then through its phases or its run, and then to the next slide. */
import { all } from "../dom.js";

/** A slide is split only between these. */
const UNSPLIT =
  "p, h1, img, tbody > tr, legend, label, .lvq-prose li, .lvq-chain, .lvq-distance, .lvq-chart, .lvq-gallery > figure, .lvq-profiles, .lvq-equations > *, .lvq-profile, .lvq-sum, .lvq-steps > [data-phase=sample], .lvq-fired, .lvq-verdict, .lvq-move > :first-child, .lvq-forces > small, section > small";
/** These stay with the piece that follows them. */
const LEADS = ".lvq-move > :first-child, p:has(+ .lvq-chain)";

/** Hides all but the position's part of a slide. Gives the number of the part shown and whether more follow. @param {Player} player */
export function showPart({ root, position }) {
  const [box] = position.bare ? all(root, "[data-paged]") : [];
  if (!box) return { part: 0, hasMore: false };
  for (const element of all(box, "[data-off]")) element.removeAttribute("data-off");
  let pieces = all(box, UNSPLIT).filter((it) => it.checkVisibility() && !it.parentElement?.closest(UNSPLIT));
  /** Whatever holds none of the pieces goes too, such as a table's heading. @param {Element[]} gone @param {Element[]} kept */
  const hide = (gone, kept) => {
    for (let element of gone) {
      const staysOpen = (/** @type {Element} */ parent) =>
        parent === box || parent.matches(".lvq-panels > *") || kept.some((it) => parent.contains(it));
      while (element.parentElement && !staysOpen(element.parentElement)) element = element.parentElement;
      element.setAttribute("data-off", "");
    }
  };
  for (let part = 0; ; part++) {
    const bottom = box.getBoundingClientRect().bottom - Number.parseFloat(getComputedStyle(box).paddingBottom) - 8;
    const overflows = (/** @type {Element} */ it, /** @type {number} */ index) =>
      index && (it.matches(LEADS) ? (pieces[index + 1] ?? it) : it).getBoundingClientRect().bottom > bottom;
    const later = box.scrollHeight <= box.clientHeight ? [] : pieces.filter(overflows);
    const now = pieces.filter((it) => !later.includes(it));
    if (part === (position.part ?? 0) || !later.length) {
      hide(later, now);
      return { part, hasMore: later.length > 0 };
    }
    hide(now, later);
    pieces = later;
  }
}

let turning = Promise.resolve();

/** @param {Player} player @param {number} direction */
export function click(player, direction) {
  const { playhead, root, source } = player;
  all(root, "#lvq-settings")[0]?.hidePopover();
  // A press that comes while a slide is on its way applies to that slide.
  turning = turning.then(async () => {
    const { part, hasMore } = showPart(player);
    const turnsPart = !playhead.playing && !playhead.glide && (direction > 0 ? hasMore : part > 0);
    if (turnsPart) player.update({ part: part + direction || null });
    else if (!walk(player, direction))
      await source.change?.({ action: { kind: "set", name: "slide", value: direction > 0 ? "next" : "previous" } });
  });
}

/** Gives whether the press was used within the slide. @param {Player} player @param {number} direction */
function walk({ position: { step, phase }, playhead, root }, direction) {
  const { length, phases, playing } = playhead;
  const walks = all(root, "[data-walks]")[0]?.dataset.walks;
  const isAtEnd = length > 0 && step >= length;
  const leavesStep = isAtEnd || phase === phases.at(direction > 0 ? -1 : 0);
  if (playing) playhead.goTo(direction > 0 ? length : 0);
  else if (!walks || (direction > 0 ? isAtEnd : !step && (leavesStep || !phase))) return false;
  else if (phase && leavesStep && walks === "step") return false;
  else if (phase) playhead.advance(direction);
  else if (!length) return false;
  else if (direction > 0) playhead.play();
  else playhead.goTo(0);
  return true;
}
