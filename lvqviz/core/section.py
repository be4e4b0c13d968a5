"""The plane through a sample and two prototypes, in which a step of any dimension can be drawn exactly."""

from typing import NamedTuple, Self

import numpy as np

from lvqviz.core.arrays import Floats
from lvqviz.core.nearest import TIE, project


class Section(NamedTuple):
    """The origin is midway between prototypes a and b. The first axis runs from a to b, and the second towards x.

    With Ω, everything is mapped by Ω first, so that lengths in the plane are learned distances.
    """

    a: Floats  # (D,)
    axes: Floats  # (D, 2), orthonormal
    gap: float  # from a to b
    omega: Floats | None

    @classmethod
    def through(cls, a: Floats, b: Floats, x: Floats, omega: Floats | None = None) -> Self:
        # QR gives two axes at right angles even when the three points are in line or coincide.
        axes, lengths = np.linalg.qr(project(np.array([b - a, x - a]), omega).T)
        return cls(a, axes * np.where(lengths.diagonal() < 0, -1, 1), abs(float(lengths[0, 0])), omega)

    def shadows(self, points: Floats) -> Floats:
        """The nearest places in the plane to (n, D) points, as (n, 2)."""
        places = project(points - self.a, self.omega) @ self.axes
        places[:, 0] -= self.gap / 2
        return places

    def heights(self, points: Floats) -> Floats:
        """How far each of (n, D) points is from the plane. A height that is only rounding error is 0."""
        offsets = project(points - self.a, self.omega)
        heights = np.linalg.norm(offsets - offsets @ self.axes @ self.axes.T, axis=1)
        return np.where(heights > TIE * np.linalg.norm(offsets, axis=1), heights, 0.0)
