"""Labelled points, and the error for data that cannot be used."""

from dataclasses import dataclass
from string import ascii_uppercase

from lvqviz.core.arrays import Floats, Ints

NO_CLASS = "no class"  # the name of the only class of an exercise that has none
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class DataError(ValueError):
    """The data cannot be used. The message says why, in words meant for the user."""


@dataclass(frozen=True, eq=False)
class Dataset:
    X: Floats  # (N, D), in the source's units
    y: Ints  # indexes class_names
    class_names: tuple[str, ...]
    feature_names: tuple[str, ...] = ("x₁", "x₂")
    notes: tuple[str, ...] = ()  # how a table was read, and which of its rows were left out
    label_name: str = "class"  # the column that the classes came from
    image_shape: tuple[int, int] | None = None  # rows and columns, if the features are the pixels of a picture
    texts: tuple[str, ...] = ()  # what the rows were made from, if the features are word counts


def letters(count: int) -> tuple[str, ...]:
    return tuple(ascii_uppercase[:count])


def numbered_features(count: int) -> tuple[str, ...]:
    return tuple(f"x{number}".translate(SUBSCRIPTS) for number in range(1, count + 1))
