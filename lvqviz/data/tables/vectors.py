"""Features written as a vector in one cell, such as [412, 3.1] or (1 0 1 1)."""

from collections.abc import Iterator
from dataclasses import replace

from lvqviz import limits
from lvqviz.data.numerals import is_number
from lvqviz.data.tables.column import FEW, Column, build_columns
from lvqviz.data.tables.grid import CELL_BREAK, Grid, usual_length


def with_vector_parts(columns: tuple[Column, ...], grid: Grid) -> tuple[Column, ...]:
    """After `columns` comes one more for each number of each column of vectors."""
    whole, parts = list(columns), list[Column]()
    for index, column in enumerate(columns):
        if own := list(_part_columns(column, grid)):
            first = len(columns) + len(parts)
            whole[index] = replace(column, members=tuple(range(first, first + len(own))))
            parts += own
    return (*whole, *parts)


def _part_columns(column: Column, grid: Grid) -> Iterator[Column]:
    sample = [cell for cell in column.cells(FEW) if not column.is_missing(cell)]
    # Alone, (1,5) is an accountant's −1.5. A whole column of such cells is more likely to hold vectors.
    if not sample or (column.is_numeric and not all(cell.startswith("(") for cell in sample)):
        return
    vectors = [CELL_BREAK.join(parts) for parts in map(_parts, sample) if all(map(is_number, parts))]
    if 2 * len(vectors) <= len(sample) or not 2 <= (length := usual_length(vectors)) <= limits.COLUMNS:
        return
    # A cell of another length stays whole, so that the note on its row can quote it.
    rows = [
        CELL_BREAK.join(parts) if len(parts := _parts(cell)) == length else cell + CELL_BREAK * (length - 1)
        for cell in column.cells()
    ]
    names = [f"{column.name} [{number}]" for number in range(1, length + 1)]
    for part in build_columns(replace(grid, rows=rows, names=names, nominal=frozenset())):
        yield replace(part, is_first=False, in_vector=True)


def _parts(cell: str) -> list[str]:
    """Beside semicolons or plain spaces, a comma is a decimal mark."""
    inner = cell.strip("()[]{} ")
    separator = next((mark for mark in (";", ", ", " ") if mark in inner), ",")
    return [part.strip() for part in inner.split(separator.strip() or None)]
