"""Explains a step of a rule that is a table of cases. Its sentences are built from facts, so a new table needs none."""

from collections.abc import Sequence
from functools import cached_property

from lvqviz.core.rules import OUTSIDE, Rule
from lvqviz.core.step import PULL, Move
from lvqviz.core.ties import is_tie
from lvqviz.core.window import threshold
from lvqviz.explain.explainer import Explainer, Line, gauge
from lvqviz.explain.markup import Child, Html, separated, tag
from lvqviz.explain.mathml import chain, equation, formula, fraction, row
from lvqviz.explain.numbers import Shown, decimals_apart, decimals_for, relation, short, show, term, worked
from lvqviz.explain.rates import rate_line
from lvqviz.explain.sentences import VERBS
from lvqviz.explain.update import move_working
from lvqviz.link.position import PHASES

# A remark on each of the two signs of the ε step.
SIGN_NOTES: dict[str, Child] = {
    "lvq3": ("Wikipedia prints a minus for ", tag("b", "w"), tag("sub", "j"), " here; Kohonen's program pulls both."),
    "lvq3-printed": "This is Wikipedia's sign; Kohonen's program pulls both.",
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
        return "Nearest" if self.step.k is None or self.context.rule.by_class else "Nearest two"

    def own_sentences(self) -> dict[str, str]:
        rule, (j, *second) = self.context.rule, self.names
        rank = "nearest of the sample's class" if rule.by_class else "second nearest"
        also = f", and {second[0]} the {rank}, called k" if second else ""
        nearest = f"{j} is the nearest prototype, called j{also}."
        if not rule.has_window:
            return {"nearest": nearest, "move": self._by_class(j, *second)}
        window = f"The sample x is {self._where} of {j} and {second[0]}."
        return {"nearest": nearest, "window": window, "move": self._by_window(j, *second)}

    def verdict(self) -> list[Line]:
        if not self.context.rule.has_window:
            return []
        (_, _, ratio, s, sign), edge = self._compared, threshold(self.context.rule.window)
        test = tag("span", formula("d_j / d_k", relation(ratio), ratio, sign, "s", relation(s), s))
        word = tag("b", "inside" if self.step.in_window else "outside")
        bar = gauge("window", self.step.ratio or 0, (edge, 1), edge, "0s1")
        verdict = tag("div.lvq-verdict", test, " ", word, bar, data_mark="window")
        return [self.line("window", "Window", "window", verdict)]

    def reasoning(self) -> list[Line]:
        case = self._case_line()
        if not self.context.rule.has_window:
            return [case]
        question = ": is ", formula("d_j / d_k > s = ( 1 − w ) / ( 1 + w )"), "?"
        return [self.line("window", "Window", "window", self._window_working(), question), case]

    def update(self) -> Child:
        context, step, rule = self.context, self.step, self.context.rule

        def factors(move: Move) -> dict[str, float]:
            epsilon = {"ε": rule.epsilon} if context.is_by_epsilon(move.prototype) else {}
            return epsilon | {"r" if rule.own_rates else "α_t": step.alpha}

        if rule.own_rates:
            rate = tag("div", self.notation.marks[step.j], "'s own rate: ", equation("r", short(step.alpha)))
        else:
            rate = rate_line(context.schedule, step, has_unit=False)
        note = SIGN_NOTES.get(rule.name) if step.case.by_epsilon and not self.on_paper else None
        moves = [move_working(context, move, factors(move), self.decimals) for move in step.moves]
        return rate, moves, note and tag("p.lvq-aside", note)

    def _case_line(self) -> Line:
        context, case = self.context, self.step.case
        parts = [tag("span", f"{case.when}:")] if len(context.rule.cases) > 1 else []
        for move in self.step.moves:
            mark = f"move-{context.roles[move.prototype].lower()}"
            name, rate = self.notation.marks[move.prototype], context.is_by_epsilon(move.prototype) and " at ε·α"
            parts.append(tag("span", VERBS[move.sign], " ", name, rate, data_mark=mark))
        if not self.step.moves:
            parts.append(tag("span", "nothing moves"))
        return self.line("move", "Case", "case", tag("div.lvq-fired", separated(" ", parts)))

    @property
    def _where(self) -> str:
        return "in the window" if self.step.in_window else "outside the window"

    def _by_class(self, j: str, k: str = "") -> str:
        questions = self.context.rule.questions
        if "k" in questions:
            return f"The sample x is nearest to {j} and {k}, and {self._classes(j, k)}, so {self._moves()}."
        if questions:
            kind = "the class of" if self.context.is_same(self.step.j) else "another class than"
            return f"The nearest prototype, {j}, has {kind} the sample x, so {self._moves()}."
        if not self.step.moves:
            return "No line of this rule moves anything."
        whatever = f", whatever {'their classes' if k else 'its class'}" if self.notation.has_classes else ""
        if k:
            return f"{j} and {k} are the nearest two, so {self._moves()}{whatever}."
        return f"{j} is nearest to the sample x, so it is {self._verb(self.step.moves[0])}{whatever}."

    def _by_window(self, j: str, k: str) -> str:
        step, where = self.step, f"{self._where} of {j} and {k}"
        if step.case == OUTSIDE and self.context.rule.window == 0:
            return "At window width 0 the window is empty, so nothing moves."
        if step.case == OUTSIDE:
            where = f"outside the window: its distances to {j} and {k} are too unequal"
        elif step.case.name not in ("inside", "outside"):
            if step.in_window:
                where = f"in the window, where {j} and {k} compete for it"
            classes, is_expected = self._classes(j, k, are_named=True), bool(step.in_window) == bool(step.moves)
            where += f". {classes[0].upper()}{classes[1:]}" if is_expected else f", but {classes}"
        return f"The sample x is {where}, so {self._moves()}."

    def _classes(self, j: str, k: str, are_named: bool = False) -> str:
        j_same, k_same = map(self.context.is_same, self.context.roles)
        if j_same == k_same and are_named:
            return "both have its class" if j_same else "neither has its class"
        if j_same == k_same:
            return f"both {j} and {k} have its class" if j_same else f"neither {j} nor {k} has its class"
        if j_same and not self.step.moves:
            return f"the nearest, {j}, already has its class"
        return f"only {j if j_same else k} has its class"

    def _verb(self, move: Move) -> str:
        gently = " gently" if self.context.is_by_epsilon(move.prototype) else ""
        return f"pulled{gently} towards x" if move.sign == PULL else f"pushed{gently} away"

    def _moves(self) -> str:
        verbs = {self.notation.names[move.prototype]: self._verb(move) for move in self.step.moves}
        if len(verbs) == 2 and len(set(verbs.values())) == 1:
            return f"they are {verbs[self.names[0]]}"
        return " and ".join(f"{name} is {verb}" for name, verb in verbs.items()) or "nothing moves"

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
