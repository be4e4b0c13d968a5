"""How the learning rate of a step comes about."""

from lvqviz.core.schedules import Schedule
from lvqviz.core.step import Move, Step
from lvqviz.explain.markup import Child, Html
from lvqviz.explain.mathml import Part, chain, equation, formula, fraction, power, row
from lvqviz.explain.numbers import decimals_for, relation, short, show, term, worked

# For each schedule in which α falls: the share of it that is left, and what the symbols in that mean.
SHARES = {
    "linear": ("( T − t ) / T", "t counts the steps", "T"),
    "inverse": ("c / ( c + t )", "t counts the steps", "c"),
    "harmonic": ("1 / ( 1 + t )", "t counts the steps", ""),
    "epoch-linear": ("( E − e ) / E", "e counts the epochs", "E"),
    "epoch-factor": ("factor^e", "e counts the epochs", "factor"),
}


def schedule_sentence(schedule: Schedule) -> Child:
    if schedule.kind not in SHARES:
        return None
    share, counter, symbol = SHARES[schedule.kind]
    constant = {"c": schedule.steps / 100, "factor": schedule.decay}.get(symbol, schedule.ticks)
    rate = formula("α_t = α", "" if share[0] in "(c" else "·", share)
    given = symbol and (" and ", equation(symbol, short(constant)))
    return " The rate falls as ", rate, f", where {counter} from 0", given, "."


def rate_line(schedule: Schedule, step: Step, has_unit: bool) -> Html:
    """α_t with its numbers filled in. With `has_unit`, α is first multiplied by R²/2."""
    rate, tick = short(step.alpha), step.t // schedule.held_for
    left = step.alpha / (schedule.alpha * schedule.unit) if step.alpha else 0  # the share of α at this step
    is_power = schedule.kind == "epoch-factor"
    (alpha, unit, decay), _ = worked(
        [term(schedule.alpha), term(schedule.unit), term(schedule.decay)],
        [step.alpha],
        rate.decimals,
        lambda alpha, unit, decay: [alpha * unit * (decay**tick if is_power else left)],
    )
    t, T, c = show(tick, 0), show(schedule.ticks, 0), show(schedule.steps / 100, 2)
    shares: dict[str, list[Part]] = {
        "linear": [show(schedule.ticks - tick, 0), "/", T],
        "inverse": [c, "/ (", c, "+", t, ")"],
        "harmonic": ["1 /", show(1 + tick, 0)],
        "epoch-linear": ["(", T, "−", t, ") /", T],
        "epoch-factor": [power(decay, str(tick))],
    }
    symbols: list[Part] = ["· R^2 / 2"] if has_unit else []
    numbers: list[Part] = ["·", unit] if has_unit else []
    if schedule.kind in SHARES:
        symbols += ["·", SHARES[schedule.kind][0]]
        numbers += ["·", *shares[schedule.kind]]
    terms = [alpha, unit, decay] if is_power else [alpha, unit]
    working = [[relation(*terms), alpha, *numbers]] if numbers else []
    return chain(["α_t = α", *symbols], *working, [relation(*terms, rate), rate])


def next_rate(move: Move, cap: float) -> Html | None:
    """How OLVQ1 adapts the rate of the prototype that has just moved."""
    if move.next_rate is None:
        return None
    sign = "+" if move.sign > 0 else "−"
    (alpha, rate), (result,) = worked(
        [term(cap), term(move.rate)],
        [move.next_rate],
        decimals_for(move.next_rate, 4),
        lambda alpha, r: [min(alpha, r / (1 + move.sign * r)) if 1 + move.sign * r else alpha],
    )
    return chain(
        ["r ← min ( α ,", fraction("r", f"1 {sign} r"), ")"],
        [relation(alpha, rate), "min (", alpha, ",", fraction(rate, row(f"1 {sign}", rate)), ")"],
        [relation(alpha, rate, result), result],
    )
