"""Explains a step of a rule that is a table of cases. Its sentences are built from facts, so a new table needs none."""

from collections.abc import Sequence
from functools import cached_property

from lvqviz.core.rules import Rule
from lvqviz.core.ties import is_tie
from lvqviz.core.window import threshold
from lvqviz.explain.explainer import Explainer, Line, cases_table, gauge
from lvqviz.explain.markup import Child, Html, button, tag
from lvqviz.explain.mathml import chain, equation, formula, fraction, row
from lvqviz.explain.numbers import Shown, decimals_apart, decimals_for, relation, short, show, term, worked
from lvqviz.explain.rates import rate_line
from lvqviz.explain.sentences import VERBS
from lvqviz.explain.update import move_working
from lvqviz.link.position import PHASES

# For each of the two signs of the ε step: a remark, and a button that goes to the other.
SIGN_NOTES: dict[str, tuple[Child, str, str]] = {
    "lvq3": (
        ("Wikipedia prints a minus for ", tag("b", "w"), tag("sub", "j"), " here; Kohonen's program pulls both."),
        "Use Wikipedia's sign",
        "lvq3-printed",
    ),
    "lvq3-printed": ("This is Wikipedia's sign; Kohonen's program pulls both.", "Pull both", "lvq3"),
}
SIGN_REMARKS = {
    "=": " The test is strict, so equal is outside.",
    "≈": " They differ only in digits that are not shown.",
}


class TableExplainer(Explainer):
    @staticmethod
    def phases(rule: Rule) -> Sequence[str]:
        return [phase for phase in PHASES if rule.has_window or phase != "window"]

    @property
    def nearest_title(self) -> str:
        return "Nearest" if self.step.k is None else "Nearest two"

    def own_sentences(self) -> dict[str, str]:
        if self.step.k is None:
            return {"nearest": f"{self.names[0]} is the nearest prototype.", "move": self._about_one(*self.names)}
        j, k = self.names
        return {
            "nearest": f"{j} is the nearest prototype, and {k} the second nearest.",
            "window": f"The sample is {self._where} of {j} and {k}.",
            "move": self._about_two(j, k),
        }

    def verdict(self) -> list[Line]:
        if not self.context.rule.has_window:
            return []
        (_, _, ratio, s, sign), edge = self._compared, threshold(self.context.rule.window)
        test = tag("span", formula("d_j / d_k", relation(ratio), ratio, sign, "s", relation(s), s))
        word = tag("b", "inside" if self.step.in_window else "outside")
        bar = gauge("window", self.step.ratio or 0, (edge, 1), edge, "0s1")
        return [
            self.line("window", "Window", "window", tag("div.lvq-verdict", test, " ", word, bar, data_mark="window"))
        ]

    def reasoning(self, counts: Sequence[int] | None) -> list[Line]:
        rule = self.context.rule
        case = self.case_line() if self.on_paper else ("move", cases_table(rule, counts, self.step.case))
        if not rule.has_window:
            return [case]
        question = ": is ", formula("d_j / d_k > s = ( 1 − w ) / ( 1 + w )"), "?"
        return [self.line("window", "Window", "window", self._window_working(), question), case]

    def update(self) -> Child:
        context, step, rule = self.context, self.step, self.context.rule
        factors = {"ε": rule.epsilon} if step.case.by_epsilon else {}
        factors["r" if rule.own_rates else "α_t"] = step.alpha
        if rule.own_rates:
            rate = tag("div", self.notation.marks[step.j], "'s own rate: ", equation("r", short(step.alpha)))
        else:
            rate = rate_line(context.schedule, step, has_unit=False)
        return rate, [move_working(context, move, factors, self.decimals) for move in step.moves], self._sign_note()

    @property
    def _where(self) -> str:
        return "in the window" if self.step.in_window else "outside the window"

    def _about_one(self, j: str) -> str:
        if not self.context.rule.uses_classes:
            whatever = ", whatever its class" if self.notation.has_classes else ""
            return f"{j} is nearest, so it is pulled towards the sample{whatever}."
        kind = "the sample's class" if self.context.is_same(self.step.j) else "another class than the sample"
        return f"The nearest prototype, {j}, has {kind}, so {self._moves()}."

    def _about_two(self, j: str, k: str) -> str:
        step = self.step
        if not step.in_window and not step.moves:
            if self.context.rule.window == 0:
                return "At window width 0 the window is empty, so nothing moves."
            return f"The sample is outside the window: its distances to {j} and {k} are too unequal, so nothing moves."
        classes = {
            (True, True): f"both {j} and {k} have its class",
            (True, False): f"only {j} has its class" if step.moves else f"the nearest, {j}, already has its class",
            (False, True): f"only {k} has its class",
            (False, False): f"neither {j} nor {k} has its class",
        }
        j_same, k_same = map(self.context.is_same, self.context.roles)
        link = " and" if step.in_window and step.moves else ", but"
        return f"The sample is {self._where}{link} {classes[j_same, k_same]}, so {self._moves()}."

    def _moves(self) -> str:
        moves, gently = self.step.moves, " gently" if self.step.case.by_epsilon else ""
        if len(moves) == 2 and moves[0].sign == moves[1].sign:
            return f"they are {VERBS[moves[0].sign]}ed{gently}"
        told = (f"{self.notation.names[move.prototype]} is {VERBS[move.sign]}ed{gently}" for move in moves)
        return " and ".join(told) or "nothing moves"

    @cached_property
    def _compared(self) -> tuple[Shown, Shown, Shown, Shown, str]:
        """d_j, d_k, their ratio and s as shown, and the sign that truly stands between the last two."""
        step, s, fewest = self.step, threshold(self.context.rule.window), self.notation.chosen_or(3)
        assert step.ratio is not None
        assert step.d_k is not None
        is_equal = not step.in_window and (step.ratio >= s or is_tie(step.ratio, s))
        decimals = None if is_equal else decimals_apart(step.ratio, s, fewest)
        places = max(self.decimals, decimals_for(step.d_k, 1)) if step.d_k else self.decimals
        (d_j, d_k), (ratio,) = worked(
            [(step.d_j, places), (step.d_k, places)],
            [s if is_equal else step.ratio],
            fewest if decimals is None else decimals,
            lambda d_j, d_k: [d_j / d_k if step.d_k else 1],
        )
        sign = "=" if is_equal else "≈" if decimals is None else ">" if step.in_window else "<"
        return d_j, d_k, ratio, show(s, ratio.decimals), sign

    def _window_working(self) -> Html:
        (d_j, d_k, ratio, s, sign), w = self._compared, self.context.rule.window
        (width,), _ = worked([term(w)], [threshold(w)], s.decimals, lambda w: [threshold(w)])
        quotient = [relation(d_j, d_k), fraction(d_j, d_k)] if self.step.d_k else []
        numbers = chain(
            [fraction("d_j", "d_k"), *quotient, relation(d_j, d_k, ratio), ratio],
            ["s", relation(width), fraction(row("1 −", width), row("1 +", width)), relation(width, s), s],
        )
        remarks = SIGN_REMARKS.get(sign), not self.step.d_k and " Both distances are 0, so they count as equal."
        verdict = tag("span", formula(ratio, sign, s), ": ", tag("b", self._where), ".", remarks)
        return tag("div", tag("div.lvq-apart", numbers), tag("div.lvq-verdict", verdict), data_mark="window")

    def _sign_note(self) -> Html | None:
        if self.on_paper or not self.step.case.by_epsilon or self.context.rule.name not in SIGN_NOTES:
            return None
        remark, action, other = SIGN_NOTES[self.context.rule.name]
        return tag("p.lvq-aside", remark, " ", button(action, data_set="variant", value=other))
