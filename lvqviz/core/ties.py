"""Ties between distances. The nearest prototype wins, and of several the one with the lowest index.

What is equal on paper is equal here: two distances that differ only by rounding are a tie.
"""

import numpy as np
from numpy.typing import ArrayLike

from lvqviz.core.arrays import Flags, Floats, Ints

# Distances are tied when they differ by less than this share of their length.
TIE = 1e-12
# Large coordinates, such as 100000.6, are stored less exactly, so their ties are wider by this share of their size.
STORED = 4 * float(np.finfo(np.float64).eps)
# No tie is wider than this share of the distance, or a huge offset would make a tie of everything.
WIDEST_TIE = 1e-6
# A squared distance that is more than this times another is certainly not tied with it.
CLEARLY_LONGER = 1 + 3 * WIDEST_TIE


def tie_margin(distance: ArrayLike, x: ArrayLike = (0.0,)) -> Floats:
    """How much longer than `distance` (...) another distance from the point x (..., D) can be, and still equal it."""
    stored = STORED * np.sqrt(np.square(x, dtype=np.float64).sum(axis=-1))
    margin: Floats = np.minimum(np.multiply(TIE, distance) + stored, np.multiply(WIDEST_TIE, distance))
    return margin


def is_tie(a: float, b: float, x: ArrayLike = (0.0,)) -> bool:
    """Whether two plain (not squared) distances from the point x are equal but for rounding."""
    gap = abs(a - b)
    return bool(gap <= WIDEST_TIE * a and gap <= tie_margin(min(a, b), x))


def among_smallest(distances: ArrayLike, x: ArrayLike = (0.0,)) -> Flags:
    """Which of the `distances` (..., P) from the points x (..., D) are tied for the smallest."""
    least = np.min(distances, axis=-1)
    tied: Flags = np.less_equal(distances, (least + tie_margin(least, x))[..., None])
    return tied


def first_smallest(distances: ArrayLike, x: ArrayLike = (0.0,)) -> Ints:
    """The lowest index among the smallest of `distances` (..., P) from the points x (..., D), as an array (...)."""
    first: Ints = among_smallest(distances, x).argmax(axis=-1)
    return first


def winner(squared: list[float], x: Floats) -> int:
    """`first_smallest` for the squared distances from one sample, quick enough to call at every step."""
    least = min(squared)
    index = squared.index(least)
    if index and min(squared[:index]) <= least * CLEARLY_LONGER:
        return int(first_smallest(np.sqrt(squared), x))
    return index
