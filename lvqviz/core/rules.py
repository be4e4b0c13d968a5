"""The LVQ rules, as on the lecture slide, and the Rule that applies one to a sample.

A sample x arrives. j is its nearest prototype and k the second nearest. A rule is told whether
each has the sample's class and whether x is in their window, and it names the case that applies:

    pull    w ← w + α (x − w)
    push    w ← w − α (x − w)
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import ClassVar

import numpy as np

from lvqviz.core.arrays import Flags, Floats, Ints
from lvqviz.core.metric import EUCLIDEAN
from lvqviz.core.model import Model
from lvqviz.core.samples import Samples
from lvqviz.core.step import PULL, PUSH, Case, Move, Step, Verdicts
from lvqviz.core.ties import first_smallest, winner
from lvqviz.core.window import are_in_window, window_test

PARAMETERS = ("window", "epsilon", "beta", "metric_rate")  # the numbers in a Rule that a user sets

ANY = Case("any", "whatever its class", j=PULL)
SAME = Case("same", "j same class", j=PULL)
OTHER = Case("other", "j other class", j=PUSH)

OUTSIDE = Case("outside", "outside the window")
J_SAME = Case("j-same", "j same, k other", j=PULL, k=PUSH)
K_SAME = Case("k-same", "j other, k same", j=PUSH, k=PULL)
BOTH_SAME = Case("both-same", "both same", j=PULL, k=PULL, by_epsilon="jk")
BOTH_OTHER = Case("both-other", "both other")
OTHERWISE = Case("otherwise", "otherwise")


def vq(j_same: bool, k_same: bool, in_window: bool) -> Case:
    return ANY


def lvq1(j_same: bool, k_same: bool, in_window: bool) -> Case:
    return SAME if j_same else OTHER


def lvq2(j_same: bool, k_same: bool, in_window: bool) -> Case:
    if not in_window:
        return OUTSIDE
    if j_same and not k_same:
        return J_SAME
    if k_same and not j_same:
        return K_SAME
    return Case("both-same", "both same") if j_same else BOTH_OTHER


def lvq3(j_same: bool, k_same: bool, in_window: bool) -> Case:
    if in_window and j_same and k_same:
        return BOTH_SAME
    return lvq2(j_same, k_same, in_window)


def lvq2_original(j_same: bool, k_same: bool, in_window: bool) -> Case:
    if in_window and j_same and not k_same:
        return Case("j-same", "j same, k other")
    return lvq2(j_same, k_same, in_window)


def lvq2_hagan(j_same: bool, k_same: bool, in_window: bool) -> Case:
    """Here k is the nearest prototype of the sample's class, wherever it ranks."""
    return SAME if j_same else Case("other", "j other class", j=PUSH, k=PULL)


def lvq3_pak(j_same: bool, k_same: bool, in_window: bool) -> Case:
    if j_same and k_same:
        return Case("both-same", "both same, even outside", j=PULL, k=PULL, by_epsilon="jk")
    return lvq2(j_same, k_same, in_window)


def lvq3_printed(j_same: bool, k_same: bool, in_window: bool) -> Case:
    if in_window and j_same and k_same:
        return Case("both-same", "both same", j=PUSH, k=PULL, by_epsilon="jk")
    return lvq2(j_same, k_same, in_window)


@dataclass(frozen=True)
class Rule:
    """A table of cases, with its name and its parameters. A rule with other arithmetic is a subclass."""

    name: str  # a variant's id, or the letters of a rule of the user's own
    title: str
    summary: str
    decide: Callable[[bool, bool, bool], Case]
    own_rates: bool = False  # each prototype adapts a rate of its own, in place of a schedule
    by_class: str = ""  # the roles that are chosen by class. Such a k is sought only if j has another class.
    learns_metric: bool = False
    window: float = 0.3
    epsilon: float = 0.2
    beta: float = 0.0  # 0 means no sigmoid
    metric_rate: float = 0.1

    roles: ClassVar[str] = "jk"  # what the two prototypes of a step are called
    largest_alpha: ClassVar[float] = 1.0

    @cached_property
    def table(self) -> dict[tuple[bool, ...], Case]:
        """The case for each (j_same, k_same, in_window)."""
        return {asked: self.decide(*asked) for asked in product((True, False), repeat=3)}

    @cached_property
    def cases(self) -> tuple[Case, ...]:
        """The rule's lines in the order that a textbook lists them: outside, mixed, alike."""
        asked = sorted(
            self.table,
            key=lambda key: (self.table[key] == OTHERWISE, self.table[key].name != "outside", key[0] == key[1]),
        )
        return tuple(dict.fromkeys(self.table[key] for key in asked))

    @cached_property
    def questions(self) -> set[str]:
        """Those of "j", "k" and "window" whose answer can change the case."""
        return {
            question
            for at, question in enumerate(("j", "k", "window"))
            for asked, case in self.table.items()
            if case != self.table[*asked[:at], True, *asked[at + 1 :]]
        }

    @cached_property
    def has_window(self) -> bool:
        return "window" in self.questions

    @cached_property
    def uses_k(self) -> bool:
        return bool(self.questions - {"j"}) or any(case.k for case in self.cases)

    @property
    def uses_classes(self) -> bool:
        return bool(self.questions - {"window"})

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        """Those of PARAMETERS that have an effect in this rule."""
        is_used = {"window": self.has_window, "epsilon": any(case.by_epsilon for case in self.cases)}
        return tuple(name for name in is_used if is_used[name])

    def alpha_unit(self, X: Samples) -> float:
        """What the app and the classifier multiply α by, so that one α suits data of any size."""
        return 1.0

    def check(self, y: Ints, labels: Ints) -> None:
        """Raises ValueError unless prototypes of classes `labels` can be trained on samples of classes `y`."""
        if self.uses_k and len(labels) < 2:
            raise ValueError(f"{self.title} looks at two prototypes, so it needs at least two.")

    def first_model(self, prototypes: Floats, labels: list[int], alpha: float) -> Model:
        return Model(prototypes.copy(), labels, EUCLIDEAN, [alpha] * len(labels), alpha)

    def consider(self, model: Model, t: int, sample: int, x: Floats, label: int, alpha: float) -> Step:
        """The Step that sample x of class `label` causes. Nothing changes until the model applies it."""
        offsets = x - model.prototypes
        squared = np.vecdot(offsets, offsets).tolist()
        j = winner(squared, x)
        d_j, j_same = math.sqrt(squared[j]), model.labels[j] == label
        if self.own_rates:
            alpha = model.rates[j]

        k = d_k = ratio = in_window = None
        if self.uses_k and not (self.by_class and (j_same or label not in model.labels)):
            squared[j] = math.inf
            if self.by_class:
                squared = [d if own == label else math.inf for d, own in zip(squared, model.labels, strict=True)]
            k = winner(squared, x)
            d_k = math.sqrt(squared[k])
            if self.has_window:
                ratio, in_window = window_test(d_j, d_k, self.window, x)
        case = self.table[j_same, k is not None and model.labels[k] == label, bool(in_window)]

        moves: tuple[Move, ...] = ()
        if case.j:
            moves = (self.move(model, j, case.j, self.epsilon * alpha if "j" in case.by_epsilon else alpha, offsets),)
        if case.k and k is not None:
            moves += (self.move(model, k, case.k, self.epsilon * alpha if "k" in case.by_epsilon else alpha, offsets),)
        return Step(t, sample, x, alpha, case, moves, j, d_j, k, d_k, ratio, in_window)

    def verdicts(self, distances: Floats, same: Flags, X: Floats) -> Verdicts:
        """`consider` for N samples at once. `same` (N, P) says which prototypes have each sample's class."""
        rows, j = np.arange(len(X)), first_smallest(distances, X)
        others = np.where(same | (not self.by_class), distances, np.inf)
        others[rows, j] = np.inf
        k = first_smallest(others, X)
        has_k = np.isfinite(others[rows, k]) & ~(same[rows, j] & bool(self.by_class))
        in_window = self.has_window and are_in_window(distances[rows, j], distances[rows, k], self.window, X)
        numbers, signs, by_epsilon = self._table_as_arrays
        cases = numbers[4 * same[rows, j] + 2 * (same[rows, k] & has_k) + in_window]
        factors = np.where(by_epsilon[:, cases], self.epsilon, 1.0) * signs[:, cases]
        factors[1] *= has_k
        return Verdicts(np.array([j, k]), cases, factors)

    @cached_property
    def _table_as_arrays(self) -> tuple[Ints, Floats, Flags]:
        """The case's number for the three answers read as bits; and for j and k in each case, the sign and the ε."""
        numbers = [self.cases.index(self.table[asked]) for asked in sorted(self.table)]
        by_epsilon = [[role in case.by_epsilon for case in self.cases] for role in "jk"]
        return np.array(numbers), np.array([(case.j, case.k) for case in self.cases]).T, np.array(by_epsilon)

    def move(self, model: Model, index: int, sign: int, rate: float, directions: Floats) -> Move:
        before, next_rate = model.prototypes[index].copy(), None
        if self.own_rates:
            # A push at rate 1 would divide by zero; its limit is the cap.
            divisor = 1 + sign * rate
            next_rate = min(model.first_alpha, rate / divisor) if divisor else model.first_alpha
        return Move(index, sign, rate, before, before + sign * rate * directions[index], next_rate)
