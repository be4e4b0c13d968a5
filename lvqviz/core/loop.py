"""The training loop, and the ways in which it ends."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np

from lvqviz.core.arrays import Floats, Ints
from lvqviz.core.learner import Learner
from lvqviz.core.samples import Samples, distances, in_order
from lvqviz.core.step import Step

# step → prototype → where a user put it, just before that step's sample arrives
Placements = Mapping[int, Mapping[int, Floats]]

FARTHEST = 1e150  # beyond this a squared distance overflows, so such a move is not made


class End(StrEnum):
    BUDGET = "budget"
    CONVERGED = "converged"
    NO_UPDATES = "no-updates"
    RAN_AWAY = "ran-away"


def rms_radius(X: Samples) -> float:
    """R: the root-mean-square distance of the points from their mean."""
    return math.sqrt(np.square(distances(X, X.mean(axis=0))).mean())


@dataclass
class Loop:
    """Iterate over it to train `learner`. It keeps no history; afterwards `end` says why it stopped."""

    learner: Learner
    X: Samples
    y: Ints
    order: Ints
    alphas: Floats
    tolerance: float | None = None
    placements: Placements = field(default_factory=dict)
    epoch_length: int | None = None  # the steps over which convergence is judged; None is one for each row of X
    end: End = End.BUDGET

    def finish(self) -> int:
        """Train to the end, and return the number of steps that it took."""
        return sum(1 for _ in self)

    def __iter__(self) -> Iterator[Step]:
        learner, X, y = self.learner, self.X, self.y.tolist()
        mean, radius = X.mean(axis=0), rms_radius(X)
        centre = mean.tolist()

        def farthest(points: Samples) -> float:
            return float(distances(points, mean).max())

        limit = max(10 * radius, 2 * farthest(X), 2 * farthest(learner.prototypes))
        epoch_start, updated = learner.prototypes.copy(), False
        ran_away = False

        # An array's buffer yields plain numbers, which are quicker than NumPy's, without building a list.
        shown = zip(self.order.data, in_order(X, self.order), self.alphas.data, strict=True)
        for t, (row, x, alpha) in enumerate(shown):
            if t in self.placements:
                for index, position in self.placements[t].items():
                    learner.prototypes[index] = position
                    limit = max(limit, 2 * farthest(position[None]))

            step = learner.consider(t, row, x, y[row], alpha)
            for move in step.moves:
                updated = True
                if move.sign > 0 and not step.gradient:
                    continue  # it lands between two points that are within the limit
                distance = math.dist(move.after.tolist(), centre)
                if not distance <= limit:
                    self.end, ran_away = End.RAN_AWAY, True
                    if not distance <= FARTHEST:
                        return
            if step.gradient and step.gradient.omega is not None and not np.isfinite(step.gradient.omega).all():
                self.end = End.RAN_AWAY
                return
            learner.apply(step)
            yield step
            if ran_away:
                return

            if self.tolerance is not None and (t + 1) % (self.epoch_length or len(y)) == 0:
                net_movement = np.linalg.norm(learner.prototypes - epoch_start, axis=1).max()
                # A prototype that is about to be put elsewhere has not settled.
                if net_movement <= self.tolerance * radius and not self.placements.get(t + 1):
                    self.end = End.CONVERGED if updated else End.NO_UPDATES
                    return
                epoch_start, updated = learner.prototypes.copy(), False
