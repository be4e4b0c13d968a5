"""Explains a step of GLVQ or GMLVQ. A rule with another cost overrides `cost_working` and `weight_working`."""

import math
from functools import cached_property

import numpy as np

from lvqviz.core.gradient import GradientRule, sigmoid
from lvqviz.explain.explainer import Explainer, Line, gauge
from lvqviz.explain.markup import Child, Html, tag
from lvqviz.explain.mathml import chain, equation, formula, fraction, matrix, power, row
from lvqviz.explain.numbers import Shown, decimals_apart, decimals_for, relation, short, term, worked
from lvqviz.explain.rates import rate_line
from lvqviz.explain.step_context import StepContext
from lvqviz.explain.update import move_working


class GradientExplainer(Explainer):
    update_term = "unit"
    nearest_title = "Nearest of each kind"

    def __init__(self, context: StepContext, on_paper: bool = False) -> None:
        super().__init__(context, on_paper)
        assert context.step.gradient
        assert isinstance(context.rule, GradientRule)
        self.rule, self.gradient = context.rule, context.step.gradient
        self.weights = {"J": self.gradient.g_j, "K": self.gradient.g_k}
        self.squared = dict(zip("JK", context.role_distances, strict=True))

    def own_sentences(self) -> dict[str, str]:
        j, k = self.names
        move = f"{j}, the nearest of the sample's class, is pulled, and {k}, the nearest of another, is pushed."
        still = f"The sample is at distance 0 from both {j} and {k}, so μ has no slope and nothing moves."
        return {
            "nearest": f"{j} is the nearest prototype of its class, called J, and {k} the nearest of another, K.",
            "window": "The two distances give the cost μ, and how hard each prototype is moved.",
            "move": move if self.step.moves else still,
        }

    def verdict(self) -> list[Line]:
        if not self.step.moves:
            return self._cost_line("Both distances are 0, so ", formula("μ"), " is taken as 0.")
        mu, bar = self._cost[-1], gauge("cost", (self.gradient.mu + 1) / 2, (0, 0.5), 0.5, ("−1", "0", "1"))
        return self._cost_line(tag("div.lvq-verdict", tag("span", equation("μ", mu)), " ", self._meaning(), bar))

    def reasoning(self) -> list[Line]:
        if not self.step.moves:
            return self.verdict()
        weights = self.weight_working("J", "K"), self.weight_working("K", "J")
        verdict = tag("div.lvq-verdict", self._meaning())
        return self._cost_line(self.cost_working(*self._cost), verdict, self._sigmoid(), weights)

    def update(self) -> Child:
        moves = [
            move_working(self.context, move, {"α_t": self.step.alpha, f"g_{role}": weight}, self.decimals)
            for move, (role, weight) in zip(self.step.moves, self.weights.items(), strict=True)
        ]
        return rate_line(self.context.schedule, self.step, has_unit=True), moves, self._metric_update()

    def cost_working(self, d_same: Shown, d_other: Shown, mu: Shown) -> Html:
        return chain(
            ["μ =", fraction("d_J − d_K", "d_J + d_K")],
            [relation(d_same, d_other), fraction(row(d_same, "−", d_other), row(d_same, "+", d_other))],
            [relation(d_same, d_other, mu), mu],
        )

    def weight_working(self, role: str, other: str) -> Html:
        """g_J or g_K: how hard one of the two is moved."""
        terms = [term(self.rule.slope(self.gradient.mu)), term(self.squared[other]), term(sum(self.squared.values()))]
        weight, decimals = term(self.weights[role])
        (g, d, total), (result,) = worked(terms, [weight], decimals, lambda g, d, total: [4 * g * d / total / total])
        symbols, numbers = ("4 g", row("4 ·", g, "·", d)) if self.rule.beta else ("4", row("4 ·", d))
        return chain(
            [f"g_{role} =", fraction(f"{symbols} d_{other}", power("( d_J + d_K )", "2"))],
            [relation(g, d, total), fraction(numbers, power(total, "2"))],
            [relation(g, d, total, result), result],
        )

    def _cost_line(self, *content: Child) -> list[Line]:
        """The cost takes the third phase, which other rules spend on the window."""
        return [self.line("window", "Cost", "cost", content)]

    @cached_property
    def _cost(self) -> list[Shown]:
        """d_J, d_K and μ, as shown."""
        mu, fewest, terms = self.gradient.mu, self.notation.chosen_or(3), [*map(term, self.squared.values())]
        decimals = decimals_apart(mu, 0, fewest) or fewest
        shown, results = worked(terms, [mu], decimals, lambda j, k: [self.rule.cost(j, k)])
        return shown + results

    def _meaning(self) -> Html:
        mu = self._cost[-1].value
        return tag("b", "classified right" if mu < 0 else "misclassified" if mu > 0 else "on the border")

    def _sigmoid(self) -> Child:
        if not self.rule.beta:
            return None
        value, slope = sigmoid(self.rule.beta * self.gradient.mu), self.rule.slope(self.gradient.mu)
        # Near 1, 1 − f needs the digits.
        terms = [term(self.rule.beta), (value, decimals_for(min(value, 1 - value), 3))]
        (b, f), (g,) = worked(terms, [slope], decimals_for(slope, 3), lambda b, f: [b * f * (1 - f)])
        return (
            chain(["f = 1 / ( 1 + exp ( − β μ ) )"], [relation(f), f]),
            chain(["g = β f ( 1 − f )"], [relation(b, f), b, "·", f, "· ( 1 −", f, ")"], [relation(b, f, g), g]),
        )

    def _metric_update(self) -> Html | None:
        model, before, after = self.context.model, self.context.model.metric.omega, self.gradient.omega
        if before is None or after is None:
            return None
        count, eta = len(before), equation("η", short(self.rule.metric_rate))
        symbols = formula("*u = *x − *w_J"), ", ", formula("*v = *x − *w_K"), " and ", eta
        lead = tag("div", "Learn the distance, with ", symbols, ", the distance's rate over ", formula("R^2 / 2"), ":")
        rule = lead, chain(["Ω ← Ω − η α_t Ω ( g_J *u *u^T − g_K *v *v^T )"])
        if not self.notation.fits_whole:
            return tag("div.lvq-move", rule, tag("div", f"Ω, {count} × {count}, is then rescaled to trace Λ = 1."))
        u, v = (self.step.x - model.prototypes[index] for index in self.context.roles)
        bracket = self.gradient.g_j * np.outer(u, u) - self.gradient.g_k * np.outer(v, v)

        def compute(eta: float, alpha: float, *entries: float) -> list[float]:
            omega, inner = np.reshape(entries, (2, count, count))
            changed = (omega - eta * alpha * omega @ inner).ravel().tolist()
            return [entry / math.hypot(*changed) for entry in changed]

        terms = [term(self.rule.metric_rate), term(self.step.alpha)]
        terms += [(value, 3) for value in (*before.ravel().tolist(), *bracket.ravel().tolist())]
        (shown_eta, alpha, *entries), result = worked(terms, after.ravel().tolist(), 3, compute)
        omega, inner = matrix(entries[: count**2], count), matrix(entries[count**2 :], count)
        rescaled = tag("div", "and, rescaled to trace Λ = 1, ", formula("Ω ≈", matrix(result, count)))
        return tag("div.lvq-move", rule, chain(["≈", omega], ["−", shown_eta, "·", alpha], [omega], [inner]), rescaled)
