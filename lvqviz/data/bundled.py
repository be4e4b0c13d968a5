"""The small real datasets that ship with the package."""

import csv
from functools import cache
from importlib.resources import files

import numpy as np

from lvqviz.data.dataset import Dataset


@cache
def _rows(name: str) -> list[list[str]]:
    return list(csv.reader(files("lvqviz.datasets").joinpath(name).read_text(encoding="utf-8").splitlines()))


def feature_names(name: str) -> list[str]:
    return _rows(name)[0][:-1]


def load_bundled(name: str, across: int, up: int) -> Dataset:
    """Two feature columns of a file in datasets/, with its last column as the class."""
    header, *rows = _rows(name)
    class_names, y = np.unique([row[-1] for row in rows], return_inverse=True)
    X = np.array([(row[across], row[up]) for row in rows], dtype=np.float64)
    return Dataset(X, y, tuple(class_names.tolist()), (header[across], header[up]))
