"""Prediction: the nearest prototype wins."""

import numpy as np
from scipy.spatial.distance import cdist

from lvqviz.core.arrays import Floats, Ints
from lvqviz.core.samples import Samples, batches, dense


def project(points: Floats, omega: Floats | None) -> Floats:
    """The points where plain distance is the learned one."""
    return points if omega is None else points @ omega.T


def for_exact_ties(omega: Floats) -> Floats:
    """Ω with a largest entry of 1. It ranks distances alike, and the starting I/√D no longer rounds them."""
    return omega / float(np.abs(omega).max())


def nearest(X: Samples, prototypes: Floats, omega: Floats | None = None) -> Ints:
    """The index of each row's nearest prototype. A tie goes to the lowest index, as in training."""
    if omega is not None:
        omega = for_exact_ties(omega)
    prototypes = project(prototypes, omega)
    winners = np.empty(X.shape[0], dtype=np.intp)
    for batch in batches(X.shape[0], max(prototypes.shape)):
        winners[batch] = cdist(project(dense(X[batch]), omega), prototypes, "sqeuclidean").argmin(axis=1)
    return winners
