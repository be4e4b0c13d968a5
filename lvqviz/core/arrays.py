"""Array types, and the checks that turn a caller's arguments into them."""

import math
from collections.abc import Collection
from contextlib import suppress
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

# Squared distances must stay finite, even for a prototype that is running away.
LARGEST_COORDINATE = 1e100


def as_floats(name: str, values: ArrayLike, largest: float = LARGEST_COORDINATE) -> Floats:
    """Return a finite float copy of `values`, or raise a ValueError that names the argument."""
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} is sparse. Pass {name}.toarray(), or use LVQClassifier, which takes sparse samples.")
    try:
        if np.iscomplexobj(values):
            raise TypeError
        array = np.array(values, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"{name} must hold real numbers, in rows of equal length.") from None
    if not np.isfinite(array).all():
        raise ValueError(f"{name} holds a missing or infinite value.")
    if (np.abs(array) > largest).any():
        raise ValueError(f"{name} holds a value beyond ±{largest:g}; rescale it.")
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
    number = math.nan
    if isinstance(value, Real):
        with suppress(OverflowError):  # an integer can be too large for a float
            number = float(value)
    if not (math.isfinite(number) and low <= number <= high):
        span = f"from {low:g} to {high:g}" if math.isfinite(high) else f"of at least {low:g}"
        raise ValueError(f"{name} must be a number {span}, not {value!r}.")
    return number


def as_count(name: str, value: object, low: int) -> int:
    """Return `value` as an integer of at least `low`."""
    if not isinstance(value, Integral) or int(value) < low:
        raise ValueError(f"{name} must be a whole number of at least {low}, not {value!r}.")
    return int(value)


def as_choice(name: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value
