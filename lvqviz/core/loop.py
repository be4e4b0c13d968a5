"""What a run is trained from, the loop that trains it, and the ways in which that ends."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

import numpy as np

from lvqviz.core.arrays import Floats, Ints
from lvqviz.core.model import Model
from lvqviz.core.rules import Rule
from lvqviz.core.samples import distances, in_order, rms_radius
from lvqviz.core.step import Step

# step → prototype → where a user put it, just before that step's sample arrives
Placements = Mapping[int, Mapping[int, Floats]]

FARTHEST = 1e150  # beyond this a squared distance overflows, so such a move is not made


class End(StrEnum):
    BUDGET = "budget"
    CONVERGED = "converged"
    NO_UPDATES = "no-updates"
    RAN_AWAY = "ran-away"


@dataclass(frozen=True, eq=False)
class Training:
    """All that determines a run. Raises ValueError if the rule cannot train these prototypes."""

    rule: Rule
    X: Any  # (N, D), dense except in the classifier
    y: Ints
    prototypes: Floats  # (P, D), at the start
    labels: Ints
    order: Ints  # the row of X at each step
    alpha: Floats  # at each step
    epoch_length: int  # the steps over which convergence is judged
    tolerance: float | None = None
    placements: Placements = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.rule.check(self.y, self.labels)

    def bounds(self) -> tuple[Floats, float, float]:
        """The samples' mean, their RMS distance R from it, and the distance past which a prototype has run away."""
        mean, radius = self.X.mean(axis=0), rms_radius(self.X)
        return (
            mean,
            radius,
            max(10 * radius, *(2 * float(distances(it, mean).max()) for it in (self.X, self.prototypes))),
        )

    def step(self, model: Model, t: int, rule: Rule | None = None) -> Step:
        """What the sample of step t would do to `model`, perhaps under another rule."""
        row = int(self.order[t])
        return (rule or self.rule).consider(model, t, row, self.X[row].copy(), int(self.y[row]), float(self.alpha[t]))


class Loop:
    """Iterate over it to train its `model`. It keeps no history; afterwards `end` says why it stopped."""

    def __init__(self, training: Training) -> None:
        self.training, self.end = training, End.BUDGET
        first_alpha = float(training.alpha[0]) if len(training.alpha) else 0.0
        self.model = training.rule.first_model(training.prototypes, training.labels.tolist(), first_alpha)

    def finish(self) -> int:
        """Train to the end, and return the number of steps that it took."""
        return sum(1 for _ in self)

    def __iter__(self) -> Iterator[Step]:
        given, model = self.training, self.model
        X, y, placements, tolerance = given.X, given.y.tolist(), given.placements, given.tolerance
        mean, radius, limit = given.bounds()
        centre = mean.tolist()
        epoch_start, updated = model.prototypes.copy(), False
        ran_away = False

        # An array's buffer yields plain numbers, which are quicker than NumPy's, without building a list.
        shown = zip(given.order.data, in_order(X, given.order), given.alpha.data, strict=True)
        for t, (row, x, alpha) in enumerate(shown):
            if t in placements:
                for index, position in placements[t].items():
                    model.prototypes[index] = position
                    limit = max(limit, 2 * math.dist(position, mean))

            step = given.rule.consider(model, t, row, x, y[row], alpha)
            for move in step.moves:
                updated = True
                if move.sign > 0 and not step.gradient:
                    continue  # A plain pull lands between two points that are both within the limit.
                distance = math.dist(move.after.tolist(), centre)
                if not distance <= limit:
                    self.end, ran_away = End.RAN_AWAY, True
                    if not distance <= FARTHEST:
                        return
            if step.gradient and step.gradient.omega is not None and not np.isfinite(step.gradient.omega).all():
                self.end = End.RAN_AWAY
                return
            model.apply(step)
            yield step
            if ran_away:
                return

            if tolerance is not None and (t + 1) % given.epoch_length == 0:
                net_movement = np.linalg.norm(model.prototypes - epoch_start, axis=1).max()
                # A prototype that is about to be put elsewhere has not settled.
                if net_movement <= tolerance * radius and not placements.get(t + 1):
                    self.end = End.CONVERGED if updated else End.NO_UPDATES
                    return
                epoch_start, updated = model.prototypes.copy(), False
