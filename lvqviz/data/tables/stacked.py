"""Tables that stand one below another, each under its own header."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from lvqviz.data.tables.grid import CELL_BREAK, HEAD_ROWS, MISSING, Grid, cells_of

NUMBER = re.compile(rf"(?:^|{CELL_BREAK})[-+−(\[.,]*\d")  # a cell that starts as a number or a vector does
LEAST_RECORDS = 4  # fewer are more often settings or prototypes than data


def first_table(grid: Grid) -> range:
    """The indexes of the rows of the first table that is long enough to be the data."""
    tables = (range(*ends) for ends in pairwise([0, *_later_starts(grid), len(grid.rows)]))
    return max(tables, key=lambda rows: min(LEAST_RECORDS, sum(bool(NUMBER.search(grid.rows[row])) for row in rows)))


def _later_starts(grid: Grid) -> Iterator[int]:
    """Where each table but the first starts: at rows with no numbers, of which one is a header."""
    rows, lines = grid.rows, grid.lines
    runs = [list(run) for _, run in groupby(range(len(rows)), lambda index: bool(NUMBER.search(rows[index])))]
    first_numbers = int(not NUMBER.search(rows[0]))
    records = [rows[index] for run in runs[first_numbers::2] for index in run]
    values = {cell for row in records[:: 1 + len(records) // HEAD_ROWS] for cell in cells_of(row)}
    top, spacing = set(rows[: first_numbers * len(runs[0])]), min((b - a for a, b in pairwise(lines)), default=1)
    for above, words, below in zip(*(runs[first_numbers + shift :: 2] for shift in range(3)), strict=False):
        headers = {rows[index] for index in words if _is_header(rows[index], rows[below[0]], values)}
        # Files that were joined end to end repeat their header, with nothing else between them.
        is_joined = lines[below[0]] - lines[above[-1]] <= 2 * spacing
        goes_on = headers & top and (is_joined or _is_next_class([rows[index] for index in above], rows[below[0]]))
        if headers and not goes_on:
            yield words[0]


def _is_header(row: str, record: str, values: set[str]) -> bool:
    """Whether the row has a name for each of the record's cells but one, and no value of the data, such as a class."""
    names, cells = ([cell for cell in cells_of(it) if cell.lower() not in MISSING] for it in (row, record))
    return len(set(names)) >= max(2, len(cells) - 1) and values.isdisjoint(names) and not row.startswith("#")


def _is_next_class(block: list[str], record: str) -> bool:
    """Whether some column has one value in all of the block, and another in the record below it."""
    columns = map(set, zip(*map(cells_of, block[:: 1 + len(block) // HEAD_ROWS]), strict=False))
    return any(len(column) == 1 and cell not in column for column, cell in zip(columns, cells_of(record), strict=False))
