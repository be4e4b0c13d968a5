"""The window test of a step, with its numbers and its gauge."""

from lvqviz.core.nearest import is_tie
from lvqviz.core.window import threshold
from lvqviz.view.explain.mathml import Part, chain, formula, fraction, row
from lvqviz.view.explain.numbers import Shown, decimals_apart, decimals_for, relation, show, worked
from lvqviz.view.step_context import StepContext


def gauge(position: float, zone: tuple[float, float], edge: float, labels: tuple[str, str, str], kind: str) -> str:
    """A bar from 0 to 1 with a shaded zone and a needle. The `labels` go at 0, at the zone's `edge` and at 1."""
    style = f"--at:{position:.4f};--from:{zone[0]:.4f};--to:{zone[1]:.4f};--edge:{edge:.4f}"
    return (
        f'<div class="lvq-gauge {kind}" style="{style}" aria-hidden="true">'
        f"<span>{labels[0]}</span><div><u></u><i></i><em>{labels[1]}</em></div><span>{labels[2]}</span></div>"
    )


def compared(context: StepContext, distance_decimals: int) -> tuple[Shown, Shown, Shown, Shown, str]:
    """d_j, d_k, their ratio and s as shown, and the sign that truly stands between the last two."""
    step, s = context.step, threshold(context.learner.window)
    if step.ratio is None or step.d_k is None:
        raise ValueError("This step has no window test.")
    fewest = context.notation.chosen_or(3)
    is_equal = not step.in_window and (step.ratio >= s or is_tie(step.ratio, s))
    decimals = None if is_equal else decimals_apart(step.ratio, s, fewest)
    distance_decimals = max(distance_decimals, decimals_for(step.d_k, 1)) if step.d_k else distance_decimals
    (d_j, d_k), (ratio,) = worked(
        [(step.d_j, distance_decimals), (step.d_k, distance_decimals)],
        [s if is_equal else step.ratio],
        fewest if decimals is None else decimals,
        lambda d_j, d_k: [d_j / d_k if step.d_k else 1],
    )
    shown_s = show(s, ratio.decimals)
    if decimals is None:
        return d_j, d_k, ratio, shown_s, "=" if is_equal else "≈"
    return d_j, d_k, ratio, shown_s, ">" if step.in_window else "<"


def window_working(context: StepContext, distance_decimals: int) -> tuple[str, str]:
    """The verdict with its gauge, and the whole working."""
    step, w = context.step, context.learner.window
    d_j, d_k, ratio, s, sign = compared(context, distance_decimals)
    (width,), _ = worked([(w, decimals_for(w, 4))], [threshold(w)], s.decimals, lambda w: [threshold(w)])
    quotient: list[Part] = [fraction("d_j", "d_k")]
    if step.d_k:
        quotient += [relation(d_j, d_k), fraction(d_j, d_k)]
    numbers = chain(
        [*quotient, relation(d_j, d_k, ratio), ratio],
        ["s", relation(width), fraction(row("1 −", width), row("1 +", width)), relation(width, s), s],
    )
    verdict = "in the window" if step.in_window else "outside the window"
    remark = {
        "=": " The test is strict, so equal is outside.",
        "≈": " They differ only in digits that are not shown.",
    }.get(sign, "")
    if not step.d_k:
        remark += " Both distances are 0, so they count as equal."
    bar = gauge(step.ratio or 0, (threshold(w), 1), threshold(w), ("0", "s", "1"), "lvq-gauge-window")
    compare = formula("d_j / d_k", relation(ratio), ratio, sign, "s", relation(s), s)
    return (
        f'<div class="lvq-verdict" data-mark="window"><span>{compare}</span> '
        f"<b>{'inside' if step.in_window else 'outside'}</b>{bar}</div>",
        f'<div data-mark="window"><div class="lvq-apart">{numbers}</div>'
        f'<div class="lvq-verdict"><span>{formula(ratio, sign, s)}: <b>{verdict}</b>.{remark}</span></div></div>',
    )
