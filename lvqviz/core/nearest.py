"""Prediction: the nearest prototype wins."""

import numpy as np
from scipy.spatial.distance import cdist

from lvqviz.core.arrays import Floats, Ints

DISTANCES_AT_ONCE = 2_000_000


def project(points: Floats, omega: Floats | None) -> Floats:
    """The points where plain distance is the learned one."""
    return points if omega is None else points @ omega.T


def nearest(X: Floats, prototypes: Floats, omega: Floats | None = None) -> Ints:
    """The index of each row's nearest prototype. A tie goes to the lowest index, as in training."""
    X, prototypes = project(X, omega), project(prototypes, omega)
    rows = max(1, DISTANCES_AT_ONCE // len(prototypes))
    winners = np.empty(len(X), dtype=np.intp)
    for first in range(0, len(X), rows):
        winners[first : first + rows] = cdist(X[first : first + rows], prototypes, "sqeuclidean").argmin(axis=1)
    return winners
