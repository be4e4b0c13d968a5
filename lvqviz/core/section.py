"""The plane through a sample and two prototypes, in which a step of any dimension can be drawn exactly."""

from typing import NamedTuple, Self

import numpy as np

from lvqviz.core.arrays import Floats
from lvqviz.core.metric import Metric
from lvqviz.core.ties import TIE


class Section(NamedTuple):
    """The origin is midway between prototypes a and b. The first axis runs from a to b, and the second towards x.

    Everything is mapped by the metric first, so that lengths in the plane are the rule's own distances.
    """

    a: Floats  # (D,)
    axes: Floats  # (D, 2), orthonormal
    gap: float  # from a to b
    metric: Metric

    @classmethod
    def through(cls, a: Floats, b: Floats, x: Floats, metric: Metric) -> Self:
        # QR gives two axes at right angles even when the three points are in line or coincide.
        axes, lengths = np.linalg.qr(metric.map(np.array([b - a, x - a])).T)
        return cls(a, axes * np.where(lengths.diagonal() < 0, -1, 1), abs(float(lengths[0, 0])), metric)

    def shadows(self, points: Floats) -> Floats:
        """The nearest places in the plane to (n, D) points, as (n, 2)."""
        places = self.metric.map(points - self.a) @ self.axes
        places[:, 0] -= self.gap / 2
        return places

    def heights(self, points: Floats) -> Floats:
        """How far each of (n, D) points is from the plane. A height that is only rounding error is 0."""
        offsets = self.metric.map(points - self.a)
        heights = np.linalg.norm(offsets - offsets @ self.axes @ self.axes.T, axis=1)
        return np.where(heights > TIE * np.linalg.norm(offsets, axis=1), heights, 0.0)
