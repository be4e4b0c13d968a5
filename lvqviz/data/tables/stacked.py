"""Tables that stand one below another, each under its own header."""

import re
from collections.abc import Iterator
from itertools import compress, groupby, pairwise

from lvqviz.data.tables.grid import CELL_BREAK, HEAD_ROWS, Grid, cells_of, is_missing

NUMERIC_CELL = re.compile(rf"(?:^|{CELL_BREAK})[-+−(\[.,]*\d")  # a cell that starts as a number or a vector does
LEAST_RECORDS = 4  # A shorter table more often holds settings or prototypes than data.


def first_table(grid: Grid) -> tuple[int, int]:
    """The start and stop, in `grid.rows`, of the first table that is long enough to be the data."""
    is_record = [bool(NUMERIC_CELL.search(row)) for row in grid.rows]
    tables = pairwise([0, *_later_starts(grid, is_record), len(grid.rows)])
    return max(tables, key=lambda ends: min(LEAST_RECORDS, sum(is_record[slice(*ends)])))


def _later_starts(grid: Grid, is_record: list[bool]) -> Iterator[int]:
    """Where each table but the first starts: at a run of rows with no numbers, of which one is a header."""
    rows, lines = grid.rows, grid.lines
    runs = [list(run) for _, run in groupby(range(len(rows)), is_record.__getitem__)]
    top = set() if is_record[0] else {rows[index] for index in runs.pop(0)}
    records = list(compress(rows, is_record))
    values = {cell for row in records[:: 1 + len(records) // HEAD_ROWS] for cell in cells_of(row)}
    spacing = min((b - a for a, b in pairwise(lines)), default=1)
    for above, words, below in zip(runs[::2], runs[1::2], runs[2::2], strict=False):
        headers = {rows[index] for index in words if _is_header(rows[index], rows[below[0]], values)}
        # Files that were joined end to end repeat their header, with nothing else between them.
        is_joined = lines[below[0]] - lines[above[-1]] <= 2 * spacing
        goes_on = headers & top and (is_joined or _is_next_class([rows[index] for index in above], rows[below[0]]))
        if headers and not goes_on:
            yield words[0]


def _is_header(row: str, record: str, values: set[str]) -> bool:
    """Whether the row has a name for each of the record's cells but one, and no value of the data, such as a class."""
    names, cells = ([cell for cell in cells_of(it) if not is_missing(cell)] for it in (row, record))
    return len(set(names)) >= max(2, len(cells) - 1) and values.isdisjoint(names) and not row.startswith("#")


def _is_next_class(block: list[str], record: str) -> bool:
    """Whether some column has one value in all of the block, and another in the record below it."""
    columns = map(set, zip(*map(cells_of, block[:: 1 + len(block) // HEAD_ROWS]), strict=False))
    return any(len(column) == 1 and cell not in column for column, cell in zip(columns, cells_of(record), strict=False))
