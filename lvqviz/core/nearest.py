"""The nearest prototype wins, and a tie goes to the lowest index.

What is equal on paper is equal here: two distances that differ only by rounding are a tie.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from lvqviz.core.arrays import Floats, Ints
from lvqviz.core.samples import Samples, batches, dense

# Distances are tied when they differ by less than this share of their length.
TIE = 1e-12
# Large coordinates, such as 100000.6, are stored less exactly, so their ties are wider by this share of their size.
STORED = 4 * float(np.finfo(np.float64).eps)
# No tie is wider than this share of the distance, or a huge offset would make a tie of everything.
WIDEST_TIE = 1e-6


def tie_margin(distance: ArrayLike, x: ArrayLike = (0.0,)) -> Floats:
    """How much longer than `distance` (...) another distance from the point x (..., D) can be, and still equal it."""
    stored = STORED * np.sqrt(np.einsum("...i,...i", x, x))
    return np.minimum(np.multiply(TIE, distance) + stored, np.multiply(WIDEST_TIE, distance))  # type: ignore[no-any-return]


def is_tie(a: float, b: float, x: ArrayLike = (0.0,)) -> bool:
    """Whether two plain (not squared) distances from the point x are equal but for rounding."""
    return a == b or bool(abs(a - b) <= tie_margin(min(a, b), x))


def first_smallest(distances: ArrayLike, x: ArrayLike = (0.0,)) -> Ints:
    """The lowest index among the smallest of `distances` (..., P) from the points x (..., D), as an array (...)."""
    least = np.min(distances, axis=-1)
    return np.less_equal(distances, (least + tie_margin(least, x))[..., None]).argmax(axis=-1)  # type: ignore[no-any-return]


def project(points: Floats, omega: Floats | None) -> Floats:
    """The points where plain distance is the learned one."""
    return points if omega is None else points @ omega.T


def for_exact_ties(omega: Floats) -> Floats:
    """Ω with a largest entry of 1. It ranks distances alike, and the starting I/√D no longer rounds them."""
    return omega / float(np.abs(omega).max())


def distances_to(X: Floats, prototypes: Floats, omega: Floats | None = None) -> Floats:
    """The (N, P) distances ‖Ω (x − w)‖ from each row of X to each prototype."""
    # Measuring from a prototype first keeps a large offset out of Ω's rounding.
    if omega is not None:
        X, prototypes = project(X - prototypes[0], omega), project(prototypes - prototypes[0], omega)
    squared = np.empty((len(X), len(prototypes)))
    for batch in batches(len(X), prototypes.size):
        offsets = X[batch, None] - prototypes
        np.einsum("npi,npi->np", offsets, offsets, out=squared[batch])
    return np.sqrt(squared, out=squared)


def in_blocks(X: Samples, prototypes: Floats) -> Iterator[Floats]:
    """X as dense blocks of rows, small enough that their distances to the prototypes fit in memory."""
    return (dense(X[batch]) for batch in batches(X.shape[0], max(prototypes.shape)))


def nearest(X: Samples, prototypes: Floats, omega: Floats | None = None) -> Ints:
    """The index of each row's nearest prototype."""
    winners = [first_smallest(distances_to(rows, prototypes, omega), rows) for rows in in_blocks(X, prototypes)]
    return np.concatenate([np.empty(0, dtype=np.intp), *winners])
