"""Which row names the columns, if any does."""

from collections import Counter
from itertools import pairwise, takewhile

from lvqviz.data.numerals import is_number, parse_number
from lvqviz.data.tables.grid import HEAD_ROWS, MISSING, Grid, cells_of, usual_length

Row = list[str]

SAMPLE_ROWS = 3 * HEAD_ROWS


def find_header(grid: Grid) -> tuple[Row, int]:
    """The header, empty if there is none, and the index of the first row below it or below the title."""
    sample = _Sample(grid.rows[:SAMPLE_ROWS])
    top = [cells_of(row) for row in grid.rows[: HEAD_ROWS if sample.numeric else 1]]
    first_record = next((index for index, row in enumerate(top) if sample.is_record(row)), len(top))
    above = top[:first_record]

    candidates = [
        index
        for index, row in enumerate(above)
        if sample.could_be_header(row) and not sample.is_title(above[index:], grid.lines[index : first_record + 2])
    ]
    if not candidates:
        return [], first_record - len(list(takewhile(sample.is_flawed_record, reversed(above))))
    best = max(candidates, key=lambda index: sample.header_rank(above[index]))
    return above[best], best + 1


def rise(cells: list[str]) -> bool:
    """Whether the cells are whole numbers, each greater than the last."""
    return all(map(str.isdecimal, cells)) and all(a < b for a, b in pairwise(map(float, cells)))


class _Sample:
    """What the first rows of a file mostly look like, to hold one row against."""

    def __init__(self, rows: list[str]) -> None:
        self.length = usual_length(rows[len(rows) // 3 :])
        columns = list(zip(*(row for row in map(cells_of, rows) if len(row) == self.length), strict=True))
        self.numeric = {index for index, cells in enumerate(columns) if _mostly_numbers(cells[1:])}
        self.counts = [Counter(cells) for cells in columns]

    def is_record(self, row: Row) -> bool:
        numbers = sum(is_number(cell) for index, cell in enumerate(row) if index in self.numeric)
        return len(row) >= self.length and 2 * numbers > len(self.numeric) and not self.could_be_header(row)

    def is_flawed_record(self, row: Row) -> bool:
        return len(row) == self.length and (any(map(is_number, row)) or self._has_known_class(row))

    def could_be_header(self, row: Row) -> bool:
        filled = {index: cell for index, cell in enumerate(row) if not _is_missing(cell)}
        if len(filled) < 2 or 2 * len(filled) <= len(self.numeric):
            return False
        numbers = [cell for cell in filled.values() if is_number(cell)]
        words_above_numbers = sum(not is_number(filled[index]) for index in filled.keys() & self.numeric)
        if not numbers:
            return words_above_numbers > 0 or not self._has_known_class(row)
        if self._has_known_class(row):
            return False
        return words_above_numbers >= len(numbers) or self._has_numbers_as_names(row, numbers)

    def is_title(self, rows: list[Row], lines: list[int]) -> bool:
        """Whether the first of the `rows` above the records is a count, a comment or set apart, and no header.

        `lines` run from that row to the second record.
        """
        row = rows[0]
        if any(map(is_number, row)) and (len(row) != self.length or (rows[1:] and len(rows[-1]) < self.length)):
            return True
        gaps = [after - before for before, after in pairwise(lines)]
        set_apart = len(gaps) > 1 and max(gaps[:-1]) > gaps[-1]
        comment = row[0].startswith("#") and (row[0], len(row)) != ("#", self.length + 1)
        return len(row) != self.length and (set_apart or comment)

    def header_rank(self, row: Row) -> tuple[bool, int]:
        """A title is of another length; a row of units or of group names repeats itself or has gaps."""
        return self.length - 1 <= len(row) <= self.length, len(set(row) - {""})

    def _has_known_class(self, row: Row) -> bool:
        words = ((index, cell) for index, cell in enumerate(row) if index not in self.numeric and not _is_missing(cell))
        return len(row) == self.length and any(self.counts[index][cell] > 1 for index, cell in words)

    def _has_numbers_as_names(self, row: Row, numbers: list[str]) -> bool:
        """Like `0,1,2` above measurements, or `kind,2019,2020` above classes that repeat."""
        if len(row) != self.length or len(numbers) < 2:
            return False
        cells = list(zip(row, self.counts, strict=True))
        far_out = (_is_far_out(cell, count) for cell, count in cells)  # slow, so it is summed last
        if numbers == [str(index) for index in range(len(numbers))]:
            below = self.counts[row.index("0")]
            fractions = sum(is_number(cell) and not cell.lstrip("-").isdecimal() for cell in below)
            words = any(is_number(cell) and index not in self.numeric for index, cell in enumerate(row))
            return fractions > 1 or words or sum(far_out) >= 2
        lone = [cell for cell, count in cells if count[cell] == 1 and 2 * len(count) <= count.total()]
        has_name = any(not _is_missing(cell) and not is_number(cell) for cell in lone)
        return has_name and (rise(numbers) or sum(far_out) >= 2)


def _is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def _is_far_out(cell: str, column: Counter[str]) -> bool:
    """Further from the column's other numbers than they are from each other."""
    others = [parse_number(other, ".") for other in column - Counter([cell]) if is_number(other)]
    if not is_number(cell) or len(others) < 2:
        return False
    low, high = min(others), max(others)
    return not 2 * low - high <= parse_number(cell, ".") <= 2 * high - low


def _mostly_numbers(cells: tuple[str, ...]) -> bool:
    present = [cell for cell in cells if not _is_missing(cell)][-30:]
    return 2 * sum(map(is_number, present)) >= max(1, len(present))
