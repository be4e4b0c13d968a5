"""The update of a step, typeset with its actual numbers."""

import math
from collections.abc import Mapping

import numpy as np

from lvqviz.core.step import Move
from lvqviz.explain.markup import Child, Html, join, tag
from lvqviz.explain.mathml import bracketed, chain, formula, matrix, row
from lvqviz.explain.numbers import decimals_for, differences, relation, term, worked
from lvqviz.explain.rates import next_rate
from lvqviz.explain.sentences import VERBS
from lvqviz.explain.step_context import StepContext

MOST_DECIMALS_FOR_A_MOVE = 4  # beyond those of a coordinate


def move_working(context: StepContext, move: Move, factors: Mapping[str, float], usual: int) -> Html:
    """A move as a formula, and then with every term filled in, to at least the `usual` decimals.

    `factors` are the symbols and values whose product is the move's rate.
    """
    step, notation, role = context.step, context.notation, context.roles[move.prototype]
    metric, count = context.model.metric.matrix, len(step.x)
    # Where Λ does not fit, the table gives Λ(x − w) in its place.
    learned: list[float] = []
    if metric is not None:
        learned = (metric if notation.fits_whole else metric @ (step.x - move.before)).ravel().tolist()

    def compute(*values: float) -> list[float]:
        before, x = values[:count], values[count : 2 * count]
        rates, entries = values[2 * count :][: len(factors)], values[2 * count + len(factors) :]
        direction = list(entries) or [b - a for a, b in zip(before, x, strict=True)]
        if entries and notation.fits_whole:
            direction = (np.reshape(entries, (count, count)) @ np.subtract(x, before)).tolist()
        rate = move.sign * math.prod(rates)
        return [start + rate * way for start, way in zip(before, direction, strict=True)]

    # A short move gets more decimals, so that the old and the new position are seen to differ.
    length, decimals = float(np.abs(move.after - move.before).max()), notation.decimals
    if length and notation.chosen_decimals is None:
        decimals += min(max(0, decimals_for(length, 1) - decimals), MOST_DECIMALS_FOR_A_MOVE)
    terms = [(value, max(decimals, usual)) for value in (*move.before.tolist(), *step.x.tolist())]
    terms += map(term, factors.values())
    terms += [(value, 3 if notation.fits_whole else decimals) for value in learned]
    shown, after = worked(terms, move.after.tolist(), decimals, compute, alike=notation.chosen_decimals is None)
    before, x, rest = shown[:count], shown[count : 2 * count], shown[2 * count :]
    rates, entries = rest[: len(factors)], rest[len(factors) :]

    sign, w = "+" if move.sign > 0 else "−", f"*w_{role}"
    product = row(rates[0], "·", rates[1]) if len(rates) > 1 else row(rates[0])
    offset = f"{'Λ' if learned else ''} ( *x − {w} )"
    rule = formula(f"{w} ← {w} {sign} {' '.join(factors)} {offset}")
    if notation.fits_whole:
        numbers: Child = chain(
            [relation(*shown), matrix(before), sign, product],
            *([[matrix(entries, count)]] if learned else []),
            [bracketed(matrix(x), "−", matrix(before))],
            [relation(*shown, *after), matrix(after)],
        )
    else:
        way = (formula(offset), entries) if learned else (formula(f"*x − {w}"), differences(x, before))
        columns = [(formula(w), before), (formula("*x"), x), way, (join("new ", formula(w)), after)]
        by_feature = notation.by_feature(f"The update of {notation.names[move.prototype]}", columns)
        numbers = chain([relation(*rates), w, sign, product, offset]), by_feature
    heading = tag("div", VERBS[move.sign].capitalize(), " ", notation.marks[move.prototype], " ", rule)
    rate = next_rate(move, context.model.first_alpha)
    return tag("div.lvq-move", heading, numbers, rate, data_mark=f"move-{role.lower()}")
