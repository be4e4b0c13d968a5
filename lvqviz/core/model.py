"""What training changes: the prototypes, and in some rules their rates or the distance."""

from dataclasses import dataclass, replace

import numpy as np

from lvqviz.core.arrays import Floats, Ints
from lvqviz.core.metric import LearnedMetric, Metric
from lvqviz.core.samples import Samples
from lvqviz.core.step import Step


@dataclass
class Model:
    prototypes: Floats  # (P, D)
    labels: list[int]
    metric: Metric
    rates: list[float]  # one for each prototype; only OLVQ1 uses them
    first_alpha: float  # OLVQ1 starts each rate here and never lets it rise above

    def copy(self) -> "Model":
        return replace(self, prototypes=self.prototypes.copy(), rates=self.rates.copy())

    def apply(self, step: Step) -> None:
        for move in step.moves:
            self.prototypes[move.prototype] = move.after
            if move.next_rate is not None:
                self.rates[move.prototype] = move.next_rate
        if step.gradient and step.gradient.omega is not None:
            self.metric = LearnedMetric(omega=step.gradient.omega)

    def distances(self, X: Floats) -> Floats:
        """The (N, P) distances from each row of X to each prototype."""
        return self.metric.distances(X, self.prototypes)

    def classify(self, X: Samples) -> Ints:
        """The class of each row's nearest prototype."""
        return np.array(self.labels)[self.metric.nearest(X, self.prototypes)]
