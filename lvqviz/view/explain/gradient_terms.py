"""The parts of an explanation that only GLVQ and GMLVQ have."""

import math
from html import escape

import numpy as np

from lvqviz.core.arrays import Floats
from lvqviz.core.gradient import GradientLearner, sigmoid
from lvqviz.core.step import Gradient
from lvqviz.view.explain.mathml import chain, formula, fraction, matrix, power, row
from lvqviz.view.explain.numbers import decimals_apart, decimals_for, percent, relation, short, show, worked
from lvqviz.view.explain.vectors import fits_whole
from lvqviz.view.explain.window_condition import gauge
from lvqviz.view.step_context import Notation, StepContext


def _squared(context: StepContext) -> list[tuple[float, int]]:
    return [(distance**2, decimals_for(distance**2, 4)) for _, _, distance in context.nearest]


def cost(context: StepContext, gradient: Gradient) -> tuple[str, str]:
    """μ with its gauge and what its sign says; and its working."""
    if not context.step.moves:
        told = f"Both distances are 0, so {formula('μ')} is taken as 0."
        return told, told
    fewest = context.notation.chosen_or(3)
    (d_same, d_other), (mu,) = worked(
        _squared(context),
        [gradient.mu],
        decimals_apart(gradient.mu, 0, fewest) or fewest,
        lambda j, k: [(j - k) / (j + k)],
    )
    numbers = chain(
        ["μ =", fraction("d_J − d_K", "d_J + d_K")],
        [relation(d_same, d_other), fraction(row(d_same, "−", d_other), row(d_same, "+", d_other))],
        [relation(d_same, d_other, mu), mu],
    )
    verdict = "classified right" if mu.value < 0 else "misclassified" if mu.value > 0 else "on the border"
    bar = gauge((gradient.mu + 1) / 2, (0, 0.5), 0.5, ("−1", "0", "1"), "lvq-gauge-cost")
    return (
        f'<div class="lvq-verdict"><span>{formula("μ", relation(mu), mu)}</span> <b>{verdict}</b>{bar}</div>',
        f'{numbers}<div class="lvq-verdict"><b>{verdict}</b></div>',
    )


def weights(context: StepContext, learner: GradientLearner, gradient: Gradient) -> str:
    """g_J and g_K: how hard each of the two is moved."""
    lines, slope = [], 1.0
    if learner.beta is not None:
        beta = learner.beta
        f = sigmoid(beta * gradient.mu)
        slope = beta * f * sigmoid(-beta * gradient.mu)
        # Near f = 1 it is 1 − f whose digits count.
        terms = [(beta, decimals_for(beta, 4)), (f, decimals_for(min(f, 1 - f), 3))]
        (b, shown_f), (g,) = worked(terms, [slope], decimals_for(slope, 3), lambda b, f: [b * f * (1 - f)])
        lines += [
            chain(["f = 1 / ( 1 + exp ( − β μ ) )"], [relation(shown_f), shown_f]),
            chain(
                ["g = β f ( 1 − f )"],
                [relation(b, shown_f), b, "·", shown_f, "· ( 1 −", shown_f, ")"],
                [relation(b, shown_f, g), g],
            ),
        ]
    factor = "g" if learner.beta is not None else ""
    for role, other, weight in (("J", "K", gradient.g_j), ("K", "J", gradient.g_k)):
        squared = dict(zip("JK", _squared(context), strict=True))
        total = squared["J"][0] + squared["K"][0]
        (g, distance, shown_total), (result,) = worked(
            [(slope, decimals_for(slope, 4)), squared[other], (total, decimals_for(total, 4))],
            [weight],
            decimals_for(weight, 4),
            lambda g, d, total: [4 * g * d / total / total],
        )
        above = row("4 ·", g, "·", distance) if factor else row("4 ·", distance)
        lines.append(
            chain(
                [f"g_{role} =", fraction(f"4 {factor} d_{other}", power("( d_J + d_K )", "2"))],
                [relation(g, distance, shown_total), fraction(above, power(shown_total, "2"))],
                [relation(g, distance, shown_total, result), result],
            )
        )
    return "".join(lines)


def omega_update(context: StepContext, learner: GradientLearner, gradient: Gradient) -> str:
    if learner.omega is None or gradient.omega is None:
        return ""
    step, count, eta = context.step, len(learner.omega), short(learner.metric_rate)
    rule = (
        f"<div>Learn the distance, with {formula('*u = *x − *w_J')}, {formula('*v = *x − *w_K')} "
        f"and {formula('η', relation(eta), eta)}, the distance's rate over {formula('R^2 / 2')}:</div>"
        + chain(["Ω ← Ω − η α_t Ω ( g_J *u *u^T − g_K *v *v^T )"])
    )
    if not fits_whole(context.notation):
        return f'<div class="lvq-move">{rule}<div>Ω, {count} × {count}, is then rescaled to trace Λ = 1.</div></div>'
    u, v = (step.x - learner.prototypes[index] for _, index, _ in context.nearest)
    bracket = gradient.g_j * np.outer(u, u) - gradient.g_k * np.outer(v, v)

    def compute(eta: float, alpha: float, *entries: float) -> list[float]:
        omega, inner = np.reshape(entries, (2, count, count))
        changed = (omega - eta * alpha * omega @ inner).ravel().tolist()
        return [entry / math.hypot(*changed) for entry in changed]

    terms = [(value, decimals_for(value, 4)) for value in (learner.metric_rate, step.alpha)]
    terms += [(value, 3) for value in (*learner.omega.ravel().tolist(), *bracket.ravel().tolist())]
    shown, after = worked(terms, gradient.omega.ravel().tolist(), 3, compute)
    omega, inner = matrix(shown[2 : 2 + count**2], count), matrix(shown[2 + count**2 :], count)
    return (
        f'<div class="lvq-move">{rule}{chain(["≈", omega], ["−", shown[0], "·", shown[1]], [omega], [inner])}'
        f"<div>and, rescaled to trace Λ = 1, {formula('Ω ≈', matrix(after, count))}</div></div>"
    )


def relevances(notation: Notation, omega: Floats, decimals: int = 3) -> str:
    """How much each feature counts, which is the diagonal of Λ; and Λ itself where it fits."""
    metric, whole = omega.T @ omega, ""
    if fits_whole(notation):
        shown = [show(value, decimals) for value in metric.ravel().tolist()]
        whole = formula("Λ = Ω^T Ω", relation(*shown), matrix(shown, len(metric)))
    shares = metric.diagonal().tolist()
    full = 1 if whole else max(shares)  # many small shares would all look empty
    bars = "".join(
        f'<label><span>{escape(name)}</span><progress value="{share / full:.3f}"></progress>'
        f"<span>{escape(percent(share))}</span></label>"
        for name, share in zip(notation.feature_names, shares, strict=True)
    )
    scrolls = "" if whole else ' tabindex="0" role="group" aria-label="Relevances"'
    return f'<div class="lvq-relevance">{whole}<div{scrolls}><small>Relevance of each feature</small>{bars}</div></div>'
