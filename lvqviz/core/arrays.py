"""Array types, and the checks that turn a caller's arguments into them."""

import math
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

# Squared distances must stay finite, even for a prototype that is running away.
LARGEST_COORDINATE = 1e100


def as_floats(name: str, values: ArrayLike) -> Floats:
    """Return a finite float copy of `values`, or raise a ValueError that names the argument."""
    try:
        if np.iscomplexobj(values):
            raise TypeError
        array = np.array(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"{name} must hold real numbers, in rows of equal length.") from None
    if not np.isfinite(array).all():
        raise ValueError(f"{name} holds a missing or infinite value.")
    if (np.abs(array) > LARGEST_COORDINATE).any():
        raise ValueError(f"{name} holds a value beyond ±{LARGEST_COORDINATE:g}; rescale it.")
    return array


def as_points(name: str, values: ArrayLike, dimensions: int | None = None) -> Floats:
    """Return `values` as an (n, D) array with at least one row."""
    points = as_floats(name, values)
    if points.ndim != 2 or points.size == 0:
        raise ValueError(f"{name} must be a table with one row per point, not shape {points.shape}.")
    if dimensions is not None and points.shape[1] != dimensions:
        raise ValueError(f"{name} must have {dimensions} columns, not {points.shape[1]}.")
    return points


def as_number(name: str, value: object, low: float, high: float = math.inf) -> float:
    """Return `value` as a finite float from `low` to `high`."""
    if not isinstance(value, Real) or not (math.isfinite(value) and low <= float(value) <= high):
        span = f"from {low:g} to {high:g}" if math.isfinite(high) else f"of at least {low:g}"
        raise ValueError(f"{name} must be a number {span}, not {value!r}.")
    return float(value)
