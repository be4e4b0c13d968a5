"""Columns that are added after the file's own: a class from one-hot columns, and features from vectors in a cell."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from lvqviz import limits
from lvqviz.core.arrays import Ints
from lvqviz.data.numerals import is_number
from lvqviz.data.tables.column import FEW, Column, build_columns, column_of_words
from lvqviz.data.tables.grid import CELL_BREAK, Grid, usual_length
from lvqviz.data.wording import quoted

STATES = {"1": 1, "true": 1, "0": 0, "false": 0}
LEAST_SHARE = 0.9  # One-hot columns give at least this share of the rows a 1. The other rows have no class.


def with_derived_columns(own: Sequence[Column], grid: Grid) -> tuple[Column, ...]:
    """The file's own columns, then the merged one-hot columns, then one column for each part of each vector."""
    columns = [*own, *_one_hot_classes(own)]
    for index, column in enumerate(columns.copy()):
        if parts := _vector_columns(column, grid):
            columns[index] = replace(column, members=tuple(range(len(columns), len(columns) + len(parts))))
            columns += parts
    return tuple(columns)


def _one_hot_classes(columns: Sequence[Column]) -> Iterator[Column]:
    """A column of classes for each run of neighbouring columns in which a row has one 1, from the right."""
    members: list[int] = []
    hot = np.full(len(columns[0].lines), -1)  # for each row, the index of the column that has its 1
    for index in reversed(range(-1, len(columns))):  # The last pass, with -1, ends a run at the table's left edge.
        ones = _rows_with_one(columns[index]) if index >= 0 else None
        run_ends = ones is None or (hot[ones] >= 0).any() or hot.min() >= 0
        if run_ends:
            if len(members) > 1 and np.mean(hot >= 0) >= LEAST_SHARE and np.ptp(hot[hot >= 0]):
                yield _merged(columns, members[::-1], hot)
            members = []
            hot.fill(-1)
        if ones is not None:
            members.append(index)
            hot[ones] = index


def _rows_with_one(column: Column) -> Ints | None:
    """The rows that hold a 1, or None unless the column holds only 0 and 1, −1 and 1, or False and True."""
    if not 1 <= column.values.distinct <= 2:
        return None
    if column.is_numeric:
        is_binary = column.values.whole and -1 <= column.values.low <= column.values.high <= 1
        return np.flatnonzero(column.numbers() == 1) if is_binary else None
    cells = column.text.lower().split("\n")
    if not set(cells) <= STATES.keys() | column.missing:
        return None
    return np.flatnonzero([STATES.get(cell, 0) for cell in cells])


def _merged(columns: Sequence[Column], members: list[int], hot: Ints) -> Column:
    names = {index: columns[index].name if columns[index].named else str(n) for n, index in enumerate(members, 1)}
    name = f"{columns[members[0]].name} to {columns[members[-1]].name}"
    merged = column_of_words(name, [names.get(index, "") for index in hot.tolist()], columns[0].lines)
    note = f"{quoted(name)} are one-hot columns, read as one class: a row's class is the column with its 1."
    return replace(merged, members=tuple(members), note=note)


def _vector_columns(column: Column, grid: Grid) -> list[Column]:
    """One column for each number of vectors such as [412, 3.1] or (1 0 1 1), or none if the cells are not vectors."""
    sample = [cell for cell in column.cells(FEW) if not column.is_missing(cell)]
    # Alone, (1,5) is an accountant's −1.5. A whole column of such cells is more likely to hold vectors.
    if not sample or (column.is_numeric and not all(cell.startswith("(") for cell in sample)):
        return []
    vectors = [CELL_BREAK.join(parts) for parts in map(_parts, sample) if all(map(is_number, parts))]
    if 2 * len(vectors) <= len(sample) or not 2 <= (length := usual_length(vectors)) <= limits.COLUMNS:
        return []
    # A cell of another length stays whole, so that the note on its row can quote it.
    rows = [
        CELL_BREAK.join(parts) if len(parts := _parts(cell)) == length else cell + CELL_BREAK * (length - 1)
        for cell in column.cells()
    ]
    names = [f"{column.name} [{number}]" for number in range(1, length + 1)]
    split = build_columns(replace(grid, rows=rows, names=names, nominal=()))
    return [replace(part, is_first=False, in_vector=True) for part in split]


def _parts(cell: str) -> list[str]:
    """A vector's numbers as text. Where semicolons or spaces alone separate them, a comma is a decimal mark."""
    inner = cell.strip("()[]{} ")
    separator = next((mark for mark in (";", ", ", " ") if mark in inner), ",")
    return [part.strip() for part in inner.split(separator.strip() or None)]
