"""The update of a step, typeset with its actual numbers."""

import numpy as np

from lvqviz.core.step import Move
from lvqviz.view.explain.mathml import Part, bracketed, chain, formula, fraction, matrix, row
from lvqviz.view.explain.numbers import decimals_for, relation, short, show, worked
from lvqviz.view.explain.sentences import VERBS
from lvqviz.view.step_context import StepContext

MOST_DECIMALS_FOR_A_MOVE = 4  # beyond those of a coordinate


def rate_line(context: StepContext) -> str:
    """How α_t comes about."""
    step, rate_schedule = context.step, context.rate_schedule
    rate = short(step.alpha)
    if context.learner.variant.own_rates:
        return f"<div>{context.notation.names[step.j]}'s own rate: {formula('r', relation(rate), rate)}</div>"

    t, steps, c = show(step.t, 0), show(rate_schedule.steps, 0), show(rate_schedule.steps / 100, 2)
    left = (
        step.alpha / (rate_schedule.alpha * rate_schedule.unit) if step.alpha else 0
    )  # the share that the schedule leaves
    (alpha, unit), _ = worked(
        [(value, decimals_for(value, 4)) for value in (rate_schedule.alpha, rate_schedule.unit)],
        [step.alpha],
        rate.decimals,
        lambda alpha, unit: [alpha * unit * left],
    )
    symbols: list[Part] = ["α"]
    numbers: list[Part] = [alpha]
    if context.learner.variant.by_gradient:
        symbols += ["· R^2 / 2"]
        numbers += ["·", unit]
    if rate_schedule.schedule == "linear":
        symbols += ["· ( T − t ) / T"]
        numbers += ["·", show(rate_schedule.steps - step.t, 0), "/", steps]
    elif rate_schedule.schedule == "inverse":
        symbols += ["· c / ( c + t )"]
        numbers += ["·", c, "/ (", c, "+", t, ")"]
    working = [[relation(alpha, unit), *numbers]] if len(numbers) > 1 else []
    return chain(["α_t =", *symbols], *working, [relation(alpha, unit, rate), rate])


def move_lines(context: StepContext, move: Move, usual: int) -> str:
    """A move as a formula, and then with every term filled in, to at least the `usual` decimals."""
    step, learner, role = context.step, context.learner, context.role(move.prototype)
    if step.gradient:
        factors = {"α_t": step.alpha, f"g_{role}": step.gradient.g_j if role == "J" else step.gradient.g_k}
    elif step.case.by_epsilon:
        factors = {"ε": learner.epsilon, "α_t": step.alpha}
    else:
        factors = {"r" if learner.variant.own_rates else "α_t": step.alpha}
    metric = [] if learner.omega is None else (learner.omega.T @ learner.omega).ravel().tolist()

    def compute(w1: float, w2: float, x1: float, x2: float, *rest: float) -> list[float]:
        rate = move.sign * rest[0] * (rest[1] if len(factors) > 1 else 1)
        a, b, c, d = rest[len(factors) :] or (1, 0, 0, 1)
        return [w1 + rate * (a * (x1 - w1) + b * (x2 - w2)), w2 + rate * (c * (x1 - w1) + d * (x2 - w2))]

    # Enough decimals for the move itself to show.
    length = float(np.abs(move.after - move.before).max())
    decimals = context.notation.decimals
    decimals += min(max(0, decimals_for(length, 1) - decimals), MOST_DECIMALS_FOR_A_MOVE) if length else 0
    terms = [(value, max(decimals, usual)) for value in (*move.before.tolist(), *step.x.tolist())]
    terms += [(value, decimals_for(value, 4)) for value in factors.values()] + [(value, 3) for value in metric]
    shown, after = worked(terms, move.after.tolist(), decimals, compute, alike=True)
    before, x, rates, shown_metric = matrix(shown[:2]), matrix(shown[2:4]), shown[4:][: len(factors)], shown[6:]

    sign, w = "+" if move.sign > 0 else "−", f"*w_{role}"
    product = row(rates[0], "·", rates[1]) if len(rates) > 1 else row(rates[0])
    rule = formula(f"{w} ← {w} {sign} {' '.join(factors)} {'Λ' * bool(metric)} ( *x − {w} )")
    numbers = chain(
        [relation(*shown), before, sign, product],
        *([[matrix(shown_metric, 2)]] if metric else []),
        [bracketed(x, "−", before)],
        [relation(*shown, *after), matrix(after)],
    )
    heading = f"{VERBS[move.sign].capitalize()} {context.notation.prototype_html(move.prototype)}"
    return f'<div class="lvq-move"><div>{heading} {rule}</div>{numbers}{_next_rate(context, move)}</div>'


def _next_rate(context: StepContext, move: Move) -> str:
    if move.next_rate is None:
        return ""
    cap, sign = context.learner.first_alpha, "+" if move.sign > 0 else "−"
    (alpha, rate), (result,) = worked(
        [(cap, decimals_for(cap, 4)), (move.rate, decimals_for(move.rate, 4))],
        [move.next_rate],
        decimals_for(move.next_rate, 4),
        lambda alpha, r: [min(alpha, r / (1 + move.sign * r)) if 1 + move.sign * r else alpha],
    )
    return chain(
        ["r ← min ( α ,", fraction("r", f"1 {sign} r"), ")"],
        [relation(alpha, rate), "min (", alpha, ",", fraction(rate, row(f"1 {sign}", rate)), ")"],
        [relation(alpha, rate, result), result],
    )
