"""Labelled points in the plane."""

from dataclasses import dataclass
from string import ascii_uppercase

from lvqviz.core.arrays import Floats, Ints


class DataError(ValueError):
    """The data cannot be used. The message says why, in words meant for the user."""


@dataclass(frozen=True, eq=False)
class Dataset:
    X: Floats  # (N, 2), in the source's units
    y: Ints  # indexes class_names
    class_names: tuple[str, ...]
    feature_names: tuple[str, str] = ("x₁", "x₂")
    notes: tuple[str, ...] = ()  # which rows of a table were left out, and why


def letters(count: int) -> tuple[str, ...]:
    return tuple(ascii_uppercase[:count])
