"""The window: x is in it when min(d_j/d_k, d_k/d_j) > s, with s = (1 − w)/(1 + w).

The points with d_a ≤ s·d_b form a disc that holds a (an Apollonian circle), and likewise for b.
The pair's window is everything outside both discs.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from lvqviz.core.arrays import Flags, Floats, as_floats, as_number
from lvqviz.core.ties import WIDEST_TIE, is_tie, tie_margin

Circle = tuple[Floats, float]  # centre, radius


def threshold(window: float) -> float:
    """s, for window width w."""
    return (1 - window) / (1 + window)


def width_for(s: float) -> float:
    """The window width w whose threshold is s. The formula is its own inverse."""
    return threshold(s)


def window_test(d_j: float, d_k: float, window: float, x: Floats) -> tuple[float, bool]:
    """The ratio d_j/d_k for sample x, and whether it is above s.

    Tied distances have the ratio 1, even at zero. A ratio that equals s but for rounding is not above it.
    """
    ratio = 1.0 if is_tie(d_j, d_k, x) else d_j / d_k
    above = ratio - threshold(window)
    return ratio, above > WIDEST_TIE or (above > 0 and bool(are_in_window(d_j, d_k, window, x)))


@np.errstate(invalid="ignore", divide="ignore")
def are_in_window(d_j: ArrayLike, d_k: ArrayLike, window: float, X: Floats) -> Flags:
    """The verdict of `window_test` for many samples at once."""
    margin = tie_margin(d_k, X)
    above = np.where(np.subtract(d_k, d_j) <= margin, 1.0, np.divide(d_j, d_k)) - threshold(window)
    inside: Flags = (above > 0) & (np.multiply(above, d_k) >= margin)
    return inside


def disc_factors(window: float) -> tuple[float, float]:
    """(lean, size): the disc around a has centre a + lean·(a − b) and radius size·‖a − b‖.

    These are s²/(1 − s²) and s/(1 − s²), written in w so that a narrow window loses no digits.
    """
    return (1 - window) ** 2 / (4 * window), (1 - window**2) / (4 * window)


def window_circles(a: ArrayLike, b: ArrayLike, window: float) -> tuple[Circle, Circle]:
    """The (centre, radius) of the circle around a, and of the one around b, for window width w."""
    first, second = as_floats("a", a), as_floats("b", b)
    if first.ndim != 1 or first.shape != second.shape:
        raise ValueError("a and b must be two points with the same number of coordinates.")
    if threshold(as_number("window", window, 0, 1)) == 1:
        raise ValueError("At window width 0 the window is empty and has no circles.")
    return circles_of(first, second, float(window))


def circles_of(a: Floats, b: Floats, window: float) -> tuple[Circle, Circle]:
    """`window_circles` without its checks, which take most of its time."""
    (lean, size), offset = disc_factors(window), a - b
    radius = size * math.sqrt(offset @ offset)
    return (a + lean * offset, radius), (b - lean * offset, radius)
