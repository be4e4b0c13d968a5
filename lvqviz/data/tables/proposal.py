"""Which column is the label, and which two are the features."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lvqviz import limits
from lvqviz.data.tables.column import Column

SURE_LABEL = re.compile(r"(class|label|target|species|klasse|classe|clase)(es|s)?( (name|label|id))?")
LIKELY_LABEL = re.compile(r"\b(class|label|category|type|kind|group|variety|outcome|diagnosis|survived|quality|art)\b")
ID = re.compile(r"(.* )?id|(row ?)?(index|idx|no|nr|number|names?)|row|obs|#|unnamed 0")


class Columns(NamedTuple):
    """Indexes from 0."""

    features: tuple[int, ...]
    label: int | None  # None if no column holds the classes
    blocks: int = 0  # above 0, the classes are that many equal blocks of rows, and `label` is not used


def propose(columns: Sequence[Column], x: int | None = None, y: int | None = None, label: int | None = None) -> Columns:
    """Fill in what was not chosen. The table must have three columns or more."""
    free = [index for index in range(len(columns)) if index not in (x, y, label)]
    features = sorted(free, key=lambda index: _feature_rank(columns[index], index), reverse=True)
    if label is None:
        numeric = [index for index in features if columns[index].numbers is not None]
        indispensable = numeric if len(numeric) <= [x, y].count(None) else []
        label = max(free, key=lambda index: (index not in indispensable, _label_rank(columns, index)))
        features.remove(label)
    if x is None:
        x = features.pop(0)
    return Columns((x, features[0] if y is None else y), label)


def _feature_rank(column: Column, index: int) -> tuple[bool, ...]:
    return column.numbers is not None, column.distinct > 1, not is_id(column, index)


def _label_rank(columns: Sequence[Column], index: int) -> tuple[bool, ...]:
    column = columns[index]
    repeats = 0 < column.distinct <= column.text.count("\n")
    return (
        repeats and SURE_LABEL.fullmatch(_words(column.name)) is not None,
        2 * column.filled > column.text.count("\n"),
        repeats and 2 <= column.distinct <= limits.CLASSES and _is_discrete(column),
        column.distinct > 0,
        LIKELY_LABEL.search(_words(column.name)) is not None,
        not is_id(column, index),
        column.numbers is None,
        index == len(columns) - 1,
    )


def is_id(column: Column, index: int) -> bool:
    if ID.fullmatch(_words(column.name)):
        return True
    if column.numbers is None or (index > 0 and column.named) or not _is_discrete(column):
        return False
    if column.row_names:  # pandas' index, which filtering leaves with gaps of any size
        return True
    numbers = column.numbers[np.isfinite(column.numbers)]
    # In any order, and with a few gaps where rows were deleted.
    return column.distinct >= len(numbers) > 3 and float(numbers.max()) - float(numbers.min()) < 1.25 * len(numbers)


def _is_discrete(column: Column) -> bool:
    return column.numbers is None or np.array_equal(column.numbers, np.floor(column.numbers), equal_nan=True)


def _words(name: str) -> str:
    """SampleId and sample_id both give `sample id`."""
    return " ".join(re.findall(r"[^\W_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))).lower()
