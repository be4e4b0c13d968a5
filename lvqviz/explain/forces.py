"""The forces on one prototype: who pulls it and who pushes it, by which line of the rule, and where they balance."""

import math

import numpy as np

from lvqviz.core.arrays import Floats
from lvqviz.core.forces import Forces
from lvqviz.core.gradient import GradientRule
from lvqviz.core.rules import Rule
from lvqviz.core.step import PULL, PUSH
from lvqviz.core.ties import TIE
from lvqviz.data.wording import counted
from lvqviz.explain.markup import Html, table, tag
from lvqviz.explain.notation import Notation
from lvqviz.explain.numbers import short, show
from lvqviz.explain.sentences import VERBS


def acting(forces: Forces, prototype: int) -> tuple[int, int]:
    """How many samples would pull it, and how many would push it."""
    factors = forces.factors[prototype]
    return int(np.count_nonzero(factors > 0)), int(np.count_nonzero(factors < 0))


def forces_sentence(name: str, pulls: int, pushes: int, total: str) -> str:
    if not pulls + pushes:
        return f"None of the {total} would move {name}."
    return f"Of {total}, {pulls:,} would pull {name} and {pushes:,} would push it."


def lines_table(rule: Rule, forces: Forces, prototype: int) -> Html | None:
    picked, cases, factors = forces.verdicts
    rows = []
    for number, case in enumerate(rule.cases):
        for role, sign, who, factor in zip(rule.roles, (case.j, case.k), picked, factors, strict=True):
            if count := np.count_nonzero((cases == number) & (who == prototype) & (factor != 0)):
                gentle = " at ε·α" if role in case.by_epsilon else ""
                rows.append((case.when, f"{VERBS[sign]} {role}{gentle}", f"{count:,}"))
    return table("table.lvq-cases", ("Rule", "moves", "samples"), rows) if rows else None


def sum_of_arrows(moves: Floats, shadows: Floats) -> Html:
    """pull + push = mean move, on one scale. `moves` (3, D) gives the lengths, and `shadows` (3, 2) the arrows."""
    longest = float(np.linalg.norm(shadows, axis=1).max()) or 1.0

    def arrow(title: str, move: Floats, shadow: Floats) -> Html:
        half = 27 * math.hypot(*shadow) / longest
        head, turn = min(7.0, 2 * half), -math.degrees(math.atan2(shadow[1], shadow[0]))
        outline = f"M{-half:.1f} 0H{half:.1f}m{-head:.1f} {-head / 2:.1f}L{half:.1f} 0l{-head:.1f} {head / 2:.1f}"
        picture = tag("svg", tag("path", d=outline, transform=f"rotate({turn:.0f})"), viewBox="-30 -30 60 60")
        return tag("figure", picture, tag("figcaption", title, " ", tag("b", short(math.hypot(*move), 2).text)))

    pull, push, total = map(arrow, ("pull", "push", "mean move"), moves, shadows)
    return tag("div.lvq-sum", pull, "+", push, "=", total)


def balance_sentence(
    notation: Notation, rule: Rule, forces: Forces, balance: Floats | None, mean: Floats | None, prototype: int
) -> str:
    factors = forces.factors[prototype]
    if not factors.any():
        wins = int(np.count_nonzero(forces.verdicts.picked[0] == prototype))
        return f"It wins {counted(wins, 'sample')}" + (", and the rule leaves it still for each." if wins else ".")
    if isinstance(rule, GradientRule):
        return "In this rule each sample's weight changes with every move, so there is no fixed balance point."
    if balance is None:
        pulls, pushes = (short(float(np.abs(factors[factors * sign > 0]).sum()), 3).text for sign in (PULL, PUSH))
        count = f"Pulls against pushes count {pulls} to {pushes}"
        count += ", with each ε move counted as ε" if "epsilon" in rule.parameters else ""
        if factors.sum() <= TIE * np.abs(factors).sum():
            return f"{count}. The pulls do not win, so no balance point holds it."
        return f"{count}. So small a lead holds it only weakly, and its balance point is far away."

    def away(point: Floats) -> str:
        return show(math.dist(balance, point), notation.decimals - 1).text

    from_mean = "" if mean is None else f" That point is {away(mean)} from the mean of its class."
    here = away(forces.model.prototypes[prototype])
    return f"While the same samples act on it, it is drawn to its balance point, {here} away.{from_mean}"
