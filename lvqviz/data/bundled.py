"""The small real datasets that ship with the package."""

import csv
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from lvqviz.core.arrays import Floats
from lvqviz.data.dataset import Dataset

IMAGE_SHAPES = {"digits.csv": (8, 8)}


@cache
def _rows(name: str) -> list[list[str]]:
    return list(csv.reader(files("lvqviz.datasets").joinpath(name).read_text(encoding="utf-8").splitlines()))


@cache
def _numbers(name: str) -> Floats:
    return np.array([row[:-1] for row in _rows(name)[1:]], dtype=np.float64)


def feature_names(name: str) -> list[str]:
    return _rows(name)[0][:-1]


def row_count(name: str) -> int:
    return len(_rows(name)) - 1


def load_bundled(name: str, features: Sequence[int]) -> Dataset:
    """Some feature columns of a file in datasets/, with its last column as the class."""
    header, *rows = _rows(name)
    class_names, y = np.unique([row[-1] for row in rows], return_inverse=True)
    is_whole = list(features) == list(range(len(header) - 1))
    return Dataset(
        _numbers(name).take(features, axis=1),
        y,
        tuple(class_names.tolist()),
        tuple(header[index] for index in features),
        label_name=header[-1],
        image_shape=IMAGE_SHAPES.get(name) if is_whole else None,
    )
