"""The update of a step, typeset with its actual numbers."""

import math

import numpy as np

from lvqviz.core.step import Move
from lvqviz.view.explain.mathml import Part, bracketed, chain, formula, fraction, matrix, power, row
from lvqviz.view.explain.numbers import decimals_for, relation, short, show, worked
from lvqviz.view.explain.sentences import VERBS
from lvqviz.view.explain.vectors import by_feature, differences, fits_whole
from lvqviz.view.step_context import StepContext

MOST_DECIMALS_FOR_A_MOVE = 4  # beyond those of a coordinate


def rate_line(context: StepContext) -> str:
    """How α_t comes about."""
    step, rate_schedule = context.step, context.rate_schedule
    rate = short(step.alpha)
    if context.learner.variant.own_rates:
        return f"<div>{context.notation.prototype_html(step.j)}'s own rate: {formula('r', relation(rate), rate)}</div>"

    t, steps, c = show(step.t, 0), show(rate_schedule.steps, 0), show(rate_schedule.steps / 100, 2)
    schedule, epoch, epochs = rate_schedule.schedule, step.t // rate_schedule.epoch_length, rate_schedule.epochs
    left = step.alpha / (rate_schedule.alpha * rate_schedule.unit) if step.alpha else 0  # the share of α at this step
    (alpha, unit, decay), _ = worked(
        [(value, decimals_for(value, 4)) for value in (rate_schedule.alpha, rate_schedule.unit, rate_schedule.decay)],
        [step.alpha],
        rate.decimals,
        lambda alpha, unit, decay: [alpha * unit * (decay**epoch if schedule == "epoch-factor" else left)],
    )
    terms = [alpha, unit]
    symbols: list[Part] = ["α"]
    numbers: list[Part] = [alpha]
    if context.learner.variant.by_gradient:
        symbols += ["· R^2 / 2"]
        numbers += ["·", unit]
    if schedule == "linear":
        symbols += ["· ( T − t ) / T"]
        numbers += ["·", show(rate_schedule.steps - step.t, 0), "/", steps]
    elif schedule == "inverse":
        symbols += ["· c / ( c + t )"]
        numbers += ["·", c, "/ (", c, "+", t, ")"]
    elif schedule == "epoch-linear":
        symbols += ["· ( E − e ) / E"]
        numbers += ["· (", show(epochs, 0), "−", show(epoch, 0), ") /", show(epochs, 0)]
    elif schedule == "epoch-factor":
        symbols += ["· factor^e"]
        numbers += ["·", power(decay, str(epoch))]
        terms.append(decay)
    working = [[relation(*terms), *numbers]] if len(numbers) > 1 else []
    return chain(["α_t =", *symbols], *working, [relation(*terms, rate), rate])


def move_lines(context: StepContext, move: Move, usual: int) -> str:
    """A move as a formula, and then with every term filled in, to at least the `usual` decimals."""
    step, learner, role = context.step, context.learner, context.role(move.prototype)
    if step.gradient:
        factors = {"α_t": step.alpha, f"g_{role}": step.gradient.g_j if role == "J" else step.gradient.g_k}
    elif step.case.by_epsilon:
        factors = {"ε": learner.epsilon, "α_t": step.alpha}
    else:
        factors = {"r" if learner.variant.own_rates else "α_t": step.alpha}
    notation, count = context.notation, len(step.x)
    metric = None if learner.omega is None else learner.omega.T @ learner.omega
    # Where Λ does not fit, the table gives Λ(x − w) in its place.
    learned = (
        [] if metric is None else (metric if fits_whole(notation) else metric @ (step.x - move.before)).ravel().tolist()
    )

    def compute(*values: float) -> list[float]:
        before, x = values[:count], values[count : 2 * count]
        rates, entries = values[2 * count :][: len(factors)], values[2 * count + len(factors) :]
        direction = list(entries) or [b - a for a, b in zip(before, x, strict=True)]
        if entries and fits_whole(notation):
            direction = (np.reshape(entries, (count, count)) @ np.subtract(x, before)).tolist()
        rate = move.sign * math.prod(rates)
        return [start + rate * way for start, way in zip(before, direction, strict=True)]

    # Enough decimals for the move itself to show.
    length, decimals = float(np.abs(move.after - move.before).max()), notation.decimals
    if length and notation.chosen_decimals is None:
        decimals += min(max(0, decimals_for(length, 1) - decimals), MOST_DECIMALS_FOR_A_MOVE)
    terms = [(value, max(decimals, usual)) for value in (*move.before.tolist(), *step.x.tolist())]
    terms += [(value, decimals_for(value, 4)) for value in factors.values()]
    terms += [(value, 3 if fits_whole(notation) else decimals) for value in learned]
    shown, after = worked(terms, move.after.tolist(), decimals, compute, alike=notation.chosen_decimals is None)
    before, x, rest = shown[:count], shown[count : 2 * count], shown[2 * count :]
    rates, entries = rest[: len(factors)], rest[len(factors) :]

    sign, w = "+" if move.sign > 0 else "−", f"*w_{role}"
    product = row(rates[0], "·", rates[1]) if len(rates) > 1 else row(rates[0])
    offset = f"{'Λ' * bool(learned)} ( *x − {w} )"
    rule = formula(f"{w} ← {w} {sign} {' '.join(factors)} {offset}")
    if fits_whole(notation):
        numbers = chain(
            [relation(*shown), matrix(before), sign, product],
            *([[matrix(entries, count)]] if learned else []),
            [bracketed(matrix(x), "−", matrix(before))],
            [relation(*shown, *after), matrix(after)],
        )
    else:
        columns = [(formula(w), before), (formula("*x"), x)]
        columns += [(formula(offset), entries)] if learned else [(formula(f"*x − {w}"), differences(x, before))]
        numbers = chain([relation(*rates), w, sign, product, offset])
        numbers += by_feature(
            notation, f"The update of {notation.names[move.prototype]}", [*columns, (f"new {formula(w)}", after)]
        )
    heading = f"{VERBS[move.sign].capitalize()} {notation.prototype_html(move.prototype)}"
    return (
        f'<div class="lvq-move" data-mark="move-{role.lower()}"><div>{heading} {rule}</div>'
        f"{numbers}{_next_rate(context, move)}</div>"
    )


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
