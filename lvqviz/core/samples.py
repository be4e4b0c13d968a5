"""Read samples a block at a time, so that a sparse matrix is never made dense all at once."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from lvqviz.core.arrays import Floats, Ints

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Samples: TypeAlias = "Floats | csr_array"  # (N, D)

VALUES_AT_ONCE = 250_000


def dense(X: Samples) -> Floats:
    return X if isinstance(X, np.ndarray) else np.asarray(X.toarray())


def batches(count: int, width: int) -> Iterator[slice]:
    """Slices that cover `count` rows of `width` values each."""
    rows = max(1, VALUES_AT_ONCE // width)
    return (slice(first, first + rows) for first in range(0, count, rows))


def in_order(X: Samples, order: Ints) -> Iterator[Floats]:
    """The rows of X that `order` names, one by one."""
    for batch in batches(len(order), X.shape[1]):
        yield from dense(X[order[batch]])


def distances(X: Samples, point: Floats) -> Floats:
    return np.concatenate([np.linalg.norm(dense(X[batch]) - point, axis=1) for batch in batches(*X.shape)])


def rms_radius(X: Samples) -> float:
    """R: the root-mean-square distance of the points from their mean."""
    return math.sqrt(np.square(distances(X, X.mean(axis=0))).mean())
