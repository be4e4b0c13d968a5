"""The window test of a step, with its numbers and its gauge."""

from lvqviz.core.window import threshold
from lvqviz.view.explain.mathml import Part, chain, formula, fraction, row
from lvqviz.view.explain.numbers import Shown, decimals_apart, decimals_for, relation, show, worked
from lvqviz.view.step_context import StepContext


def gauge(position: float, zone: tuple[float, float], ends: tuple[str, str], mark: str, kind: str) -> str:
    """A bar from 0 to 1 with a shaded zone, whose inner edge is labelled `mark`, and a needle."""
    edge = zone[0] or zone[1]
    style = f"--at:{position:.4f};--from:{zone[0]:.4f};--to:{zone[1]:.4f};--edge:{edge:.4f}"
    return (
        f'<div class="lvq-gauge {kind}" style="{style}" aria-hidden="true">'
        f"<span>{ends[0]}</span><div><u></u><i></i><em>{mark}</em></div><span>{ends[1]}</span></div>"
    )


def compared(context: StepContext, distance_decimals: int) -> tuple[Shown, Shown, Shown, Shown, str]:
    """d_j, d_k, their ratio and s as shown, and the sign that truly stands between the last two."""
    step, s = context.step, threshold(context.learner.window)
    if step.ratio is None or step.d_k is None:
        raise ValueError("This step has no window test.")
    decimals = decimals_apart(step.ratio, s, 3)
    distance_decimals = max(distance_decimals, decimals_for(step.d_k, 1)) if step.d_k else distance_decimals
    (d_j, d_k), (ratio,) = worked(
        [(step.d_j, distance_decimals), (step.d_k, distance_decimals)],
        [step.ratio],
        decimals or 3,
        lambda d_j, d_k: [d_j / d_k if step.d_k else 1],
    )
    shown_s = show(s, decimals or 3)
    if decimals is None:
        return d_j, d_k, ratio, shown_s, "=" if step.ratio == s else "≈"
    return d_j, d_k, ratio, shown_s, ">" if step.in_window else "<"


def window_test(context: StepContext, distance_decimals: int) -> str:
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
        "≈": " They differ only by rounding error, which decides the case.",
    }.get(sign, "")
    if not step.d_k:
        remark += " Both distances are 0, so they count as equal."
    bar = gauge(step.ratio or 0, (threshold(w), 1), ("0", "1"), "s", "lvq-gauge-window")
    return (
        f'<div class="lvq-apart">{numbers}</div>'
        f'<div class="lvq-verdict"><span>{formula(ratio, sign, s)}: <b>{verdict}</b></span>{bar}</div>{remark}'
    )
