"""Which rows are headers: those that part tables standing one below another, and the one that names the columns."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import compress, groupby, pairwise, takewhile

from lvqviz.data.numerals import is_number, parse_number
from lvqviz.data.tables.grid import CELL_BREAK, HEAD_ROWS, Grid, cells_of, is_missing, usual_length

Cells = list[str]

SAMPLE_ROWS = 3 * HEAD_ROWS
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
        headers = {rows[index] for index in words if _heads_table(rows[index], rows[below[0]], values)}
        # Files that were joined end to end repeat their header, with nothing else between them.
        is_joined = lines[below[0]] - lines[above[-1]] <= 2 * spacing
        goes_on = headers & top and (is_joined or _is_next_class([rows[index] for index in above], rows[below[0]]))
        if headers and not goes_on:
            yield words[0]


def _heads_table(row: str, record: str, values: set[str]) -> bool:
    """Whether the row has a name for each of the record's cells but one, and no value of the data, such as a class."""
    names, cells = ([cell for cell in cells_of(it) if not is_missing(cell)] for it in (row, record))
    return len(set(names)) >= max(2, len(cells) - 1) and values.isdisjoint(names) and not row.startswith("#")


def _is_next_class(block: list[str], record: str) -> bool:
    """Whether some column has one value in all of the block, and another in the record below it."""
    columns = map(set, zip(*map(cells_of, block[:: 1 + len(block) // HEAD_ROWS]), strict=False))
    return any(len(column) == 1 and cell not in column for column, cell in zip(columns, cells_of(record), strict=False))


def find_header(rows: list[str], lines: list[int]) -> tuple[Cells, int]:
    """The header, empty if there is none, and the index of the first row below it or below the title."""
    usual = _FirstRows(rows[:SAMPLE_ROWS])
    top = [cells_of(row) for row in rows[: HEAD_ROWS if usual.numeric else 1]]
    first_record = next((index for index, row in enumerate(top) if usual.is_record(row)), len(top))
    above = top[:first_record]

    candidates = [
        index
        for index, row in enumerate(above)
        if usual.could_be_header(row) and not usual.is_title(above[index:], lines[index : first_record + 2])
    ]
    if not candidates:
        return [], first_record - len(list(takewhile(usual.is_flawed_record, reversed(above))))
    best = max(candidates, key=lambda index: usual.header_rank(above[index]))
    return above[best], best + 1


def are_rising_integers(cells: list[str]) -> bool:
    return all(map(str.isdecimal, cells)) and all(a < b for a, b in pairwise(map(float, cells)))


class _FirstRows:
    """What the first rows of a file mostly look like. Comparing a row with them tells a header from a record."""

    def __init__(self, rows: list[str]) -> None:
        self.length = usual_length(rows[len(rows) // 3 :])
        columns = list(zip(*(row for row in map(cells_of, rows) if len(row) == self.length), strict=True))
        self.numeric = {index for index, cells in enumerate(columns) if _mostly_numbers(cells[1:])}
        self.counts = [Counter(cells) for cells in columns]

    def is_record(self, row: Cells) -> bool:
        numbers = sum(is_number(cell) for index, cell in enumerate(row) if index in self.numeric)
        return len(row) >= self.length and 2 * numbers > len(self.numeric) and not self.could_be_header(row)

    def is_flawed_record(self, row: Cells) -> bool:
        return len(row) == self.length and (any(map(is_number, row)) or self._has_known_class(row))

    def could_be_header(self, row: Cells) -> bool:
        filled = {index: cell for index, cell in enumerate(row) if not is_missing(cell)}
        if len(filled) < 2 or 2 * len(filled) <= len(self.numeric):
            return False
        numbers = [cell for cell in filled.values() if is_number(cell)]
        words_above_numbers = sum(not is_number(filled[index]) for index in filled.keys() & self.numeric)
        if not numbers:
            return words_above_numbers > 0 or not self._has_known_class(row)
        if self._has_known_class(row):
            return False
        return words_above_numbers >= len(numbers) or self._has_numbers_as_names(row, numbers)

    def is_title(self, rows: list[Cells], lines: list[int]) -> bool:
        """Whether `rows[0]` is a line of counts, a comment, or a title with blank lines below it.

        `rows` end just above the first record, and `lines` go on to the second record.
        """
        row = rows[0]
        if any(map(is_number, row)) and (len(row) != self.length or (rows[1:] and len(rows[-1]) < self.length)):
            return True
        gaps = [after - before for before, after in pairwise(lines)]
        set_apart = len(gaps) > 1 and max(gaps[:-1]) > gaps[-1]
        comment = row[0].startswith("#") and (row[0], len(row)) != ("#", self.length + 1)
        return len(row) != self.length and (set_apart or comment)

    def header_rank(self, row: Cells) -> tuple[bool, int]:
        """Higher is better. A header fits the records, and has more different names than a row of units does."""
        return self.length - 1 <= len(row) <= self.length, len(set(row) - {""})

    def _has_known_class(self, row: Cells) -> bool:
        words = ((index, cell) for index, cell in enumerate(row) if index not in self.numeric and not is_missing(cell))
        return len(row) == self.length and any(self.counts[index][cell] > 1 for index, cell in words)

    def _has_numbers_as_names(self, row: Cells, numbers: list[str]) -> bool:
        """Whether the row is like `0,1,2` above measurements, or `kind,2019,2020` above classes that repeat."""
        if len(row) != self.length or len(numbers) < 2:
            return False
        cells = list(zip(row, self.counts, strict=True))
        outliers = (_is_outlier(cell, count) for cell, count in cells)  # This is slow, so it is evaluated last.
        if numbers == [str(index) for index in range(len(numbers))]:
            below = self.counts[row.index("0")]
            fractions = sum(is_number(cell) and not cell.lstrip("-").isdecimal() for cell in below)
            words = any(is_number(cell) and index not in self.numeric for index, cell in enumerate(row))
            return fractions > 1 or words or sum(outliers) >= 2
        unique = [cell for cell, count in cells if count[cell] == 1 and 2 * len(count) <= count.total()]
        has_name = any(not is_missing(cell) and not is_number(cell) for cell in unique)
        return has_name and (are_rising_integers(numbers) or sum(outliers) >= 2)


def _is_outlier(cell: str, column: Counter[str]) -> bool:
    """Whether the cell is further from the column's other numbers than they are from each other."""
    others = [parse_number(other, ".") for other in column - Counter([cell]) if is_number(other)]
    if not is_number(cell) or len(others) < 2:
        return False
    low, high = min(others), max(others)
    return not 2 * low - high <= parse_number(cell, ".") <= 2 * high - low


def _mostly_numbers(cells: tuple[str, ...]) -> bool:
    present = [cell for cell in cells if not is_missing(cell)][-30:]
    return 2 * sum(map(is_number, present)) >= max(1, len(present))
