"""The small real datasets that ship with the package."""

import csv
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from lvqviz.core.arrays import Floats
from lvqviz.data.dataset import Dataset
from lvqviz.data.words import word_counts

IMAGE_SHAPES = {"digits.csv": (8, 8)}
VOCABULARIES = {"texts.csv": "texts-words.txt"}  # These files hold texts, and the features count the listed words.


@cache
def _rows(name: str) -> list[list[str]]:
    return list(csv.reader(files("lvqviz.datasets").joinpath(name).read_text(encoding="utf-8").splitlines()))


@cache
def _numbers(name: str) -> Floats:
    if name in VOCABULARIES:
        return np.array([word_counts(text, feature_names(name)) for text, _ in _rows(name)[1:]])
    return np.array([row[:-1] for row in _rows(name)[1:]], dtype=np.float64)


def feature_names(name: str) -> list[str]:
    return [word for (word,) in _rows(VOCABULARIES[name])] if name in VOCABULARIES else _rows(name)[0][:-1]


def row_count(name: str) -> int:
    return len(_rows(name)) - 1


def load_bundled(name: str, features: Sequence[int]) -> Dataset:
    """Some feature columns of a file in datasets/, with its last column as the class."""
    (header, *rows), names = _rows(name), feature_names(name)
    class_names, y = np.unique([row[-1] for row in rows], return_inverse=True)
    is_whole = list(features) == list(range(len(names)))
    return Dataset(
        _numbers(name).take(features, axis=1),
        y,
        tuple(class_names.tolist()),
        tuple(names[index] for index in features),
        label_name=header[-1],
        image_shape=IMAGE_SHAPES.get(name) if is_whole else None,
        texts=tuple(text for text, _ in rows) if name in VOCABULARIES else (),
    )
