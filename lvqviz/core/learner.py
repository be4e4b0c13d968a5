"""The prototypes as they stand, and what a rule makes of one sample."""

import math
from dataclasses import dataclass, field

import numpy as np

from lvqviz.core.arrays import Floats
from lvqviz.core.nearest import winner
from lvqviz.core.rules import Variant
from lvqviz.core.step import Move, Step
from lvqviz.core.window import window_test


@dataclass
class Learner:
    variant: Variant
    prototypes: Floats  # (P, D)
    labels: list[int]
    window: float
    epsilon: float
    first_alpha: float  # OLVQ1 starts each rate here and never lets it rise above
    rates: list[float] = field(default_factory=list)
    omega: Floats | None = None  # (D, D) in GMLVQ, whose distance is ‖Ω (x − w)‖

    def __post_init__(self) -> None:
        self.rates = self.rates or [self.first_alpha] * len(self.labels)

    def consider(self, t: int, sample: int, x: Floats, label: int, alpha: float) -> Step:
        """Return the Step that this sample causes. Nothing changes until it is applied."""
        offsets = x - self.prototypes
        squared = np.vecdot(offsets, offsets).tolist()
        j = winner(squared, x)
        d_j = math.sqrt(squared[j])
        j_same = self.labels[j] == label

        if not self.variant.has_window:
            case = self.variant.table[j_same, False, True]
            if self.variant.own_rates:
                alpha = self.rates[j]
            return Step(t, sample, x, alpha, case, (self._move(j, case.j, alpha, offsets),) if case.j else (), j, d_j)

        squared[j] = math.inf
        k = winner(squared, x)
        d_k = math.sqrt(squared[k])
        ratio, in_window = window_test(d_j, d_k, self.window, x)
        case = self.variant.table[j_same, self.labels[k] == label, in_window]
        rate = self.epsilon * alpha if case.by_epsilon else alpha
        moves = [self._move(index, sign, rate, offsets) for index, sign in ((j, case.j), (k, case.k)) if sign]
        return Step(t, sample, x, alpha, case, tuple(moves), j, d_j, k, d_k, ratio, in_window)

    def apply(self, step: Step) -> None:
        for move in step.moves:
            self.prototypes[move.prototype] = move.after
            if move.next_rate is not None:
                self.rates[move.prototype] = move.next_rate

    def _move(self, index: int, sign: int, rate: float, offsets: Floats) -> Move:
        before = self.prototypes[index].copy()
        next_rate = None
        if self.variant.own_rates:
            # A push at rate 1 would divide by zero; its limit is the cap.
            divisor = 1 + sign * rate
            next_rate = min(self.first_alpha, rate / divisor) if divisor else self.first_alpha
        return Move(index, sign, rate, before, before + sign * rate * offsets[index], next_rate)
