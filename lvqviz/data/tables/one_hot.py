"""Classes written as one column of 0 and 1 for each, as neural network courses and pandas write them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from lvqviz.core.arrays import Ints
from lvqviz.data.tables.column import Column, column_of_words
from lvqviz.data.wording import quoted

STATES = {"1": 1, "true": 1, "0": 0, "false": 0}
LEAST_SHARE = 0.9  # of the rows must have a 1; the rest have no class


def one_hot_columns(columns: Sequence[Column]) -> Iterator[Column]:
    """A column of classes for each run of neighbouring columns in which a row has one 1, from the right."""
    members: list[int] = []
    holder = np.full(columns[0].rows, -1)  # for each row, the member that has its 1
    for index in range(len(columns) - 1, -2, -1):
        ones = _rows_with_one(columns[index]) if index >= 0 else None
        if ones is None or (holder[ones] >= 0).any() or holder.min() >= 0:
            if len(members) > 1 and np.mean(holder >= 0) >= LEAST_SHARE and np.ptp(holder[holder >= 0]):
                yield _merged(columns, members[::-1], holder)
            members = []
            holder.fill(-1)
        if ones is not None:
            members.append(index)
            holder[ones] = index


def _rows_with_one(column: Column) -> Ints | None:
    """None unless the column holds only 0 and 1, −1 and 1, or False and True."""
    if not 1 <= column.values.distinct <= 2:
        return None
    if column.is_numeric:
        is_binary = column.values.whole and -1 <= column.values.low <= column.values.high <= 1
        return np.flatnonzero(column.numbers() == 1) if is_binary else None
    cells = column.text.lower().split("\n")
    if not set(cells) <= STATES.keys() | column.missing:
        return None
    return np.flatnonzero([STATES.get(cell, 0) for cell in cells])


def _merged(columns: Sequence[Column], members: list[int], holder: Ints) -> Column:
    names = {index: columns[index].name if columns[index].named else str(n) for n, index in enumerate(members, 1)}
    name = f"{columns[members[0]].name} to {columns[members[-1]].name}"
    merged = column_of_words(name, [names.get(index, "") for index in holder.tolist()])
    note = f"{quoted(name)} are one-hot columns, read as one class: a row's class is the column with its 1."
    return replace(merged, members=tuple(members), note=note)
