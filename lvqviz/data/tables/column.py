"""One column of a table: its cells as typed, and the numbers in them."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile
from typing import NamedTuple

import numpy as np

from lvqviz.core.arrays import Floats, Ints
from lvqviz.data.numerals import OTHER_MARK, decimal_marks, first_ambiguous, is_number, parse_number, parse_numbers
from lvqviz.data.tables.grid import CELL_BREAK, Grid, cells_of
from lvqviz.data.wording import quoted

LONGEST_NAME = 200  # Longer text is not normalised, since that takes quadratic time on a long run of accents.
FEW = 12  # A usual column of classes has at most this many different values.
CELLS_AT_ONCE = 200_000
AMBIGUITY_ADVICE = "Save the column without thousands separators, or with a fourth decimal."


class Values(NamedTuple):
    """A summary of a column's cells, not counting the missing ones."""

    filled: int
    distinct: int
    rarest: int  # how many cells have the rarest value
    whole: bool = True  # the cells are words or whole numbers
    low: float = math.nan
    median: float = math.nan
    high: float = math.nan


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    text: str  # one cell a line; numbers are parsed when asked for, so that a wide table stays small
    lines: Ints  # each cell's line in the file
    values: Values
    missing: frozenset[str]
    decimal_mark: str | None = None  # None for a column of words
    named: bool = True  # the file gives it a name
    is_first: bool = False
    row_names: bool = False  # it is the first column, and the header names only the others
    set_apart: bool = False  # an empty column lies between it and the main table
    members: tuple[int, ...] = ()  # the one-hot columns that this one stands for, or the parts of its vectors
    in_vector: bool = False  # it is one part of another column's vectors
    note: str | None = None  # how it was read, if that was in doubt
    refusal: str | None = None  # why a number that can be read in two ways could not be settled

    @property
    def is_numeric(self) -> bool:
        return self.decimal_mark is not None

    @property
    def is_sparse(self) -> bool:
        """Whether the column is less than half filled, as remarks are, or is a short key beside the table."""
        is_key = self.set_apart and self.text.endswith("\n") and self.values.distinct == self.values.filled <= FEW
        return is_key or 2 * self.values.filled < len(self.lines)

    def is_missing(self, cell: str) -> bool:
        return cell.lower() in self.missing

    def cells(self, count: int | None = None) -> list[str]:
        return self.text.split("\n") if count is None else self.text.split("\n", count)[:count]

    def words(self, count: int | None = None) -> Iterator[tuple[str, int]]:
        """The cells that are neither missing nor numbers, each with its line."""
        cells = zip(self.cells(count), self.lines, strict=False)
        return ((cell, line) for cell, line in cells if not self.is_missing(cell) and not is_number(cell))

    def numbers(self) -> Floats:
        """The number in each cell, or NaN."""
        return parse_numbers(self.text, self.decimal_mark or ".")


def normalised(cell: str) -> str:
    """The cell with its accents stored in one way, so that names that look the same are equal."""
    return unicodedata.normalize("NFC", cell) if len(cell) <= LONGEST_NAME else cell


def unique_names(header: Sequence[str]) -> list[str]:
    names: list[str] = []
    for position, cell in enumerate(header, 1):
        name = normalised(cell) or f"column {position}"
        while name in names:
            name += f" (column {position})"
        names.append(name)
    return names


def column_of_words(name: str, cells: list[str], lines: Ints) -> Column:
    missing = frozenset({""})
    return Column(name, "\n".join(cells), lines, _word_values(Counter(cells), missing), missing)


def build_columns(grid: Grid) -> Iterator[Column]:
    """The columns of a grid that has been trimmed to a rectangle."""
    texts, lines = _column_texts(grid.rows, len(grid.names)), np.array(grid.lines)
    marks = [decimal_marks(text) for text in texts]
    proofs = Counter(mark for own in marks for mark in own)
    is_empty = [not text.strip() for text in texts]
    for index, (name, text, own) in enumerate(zip(unique_names(grid.names), texts, marks, strict=True)):
        mark, note, refusal = "," if own == {","} else ".", None, None
        if ambiguous := first_ambiguous(text, own):
            cell, written = ambiguous.group(0, 1)
            line = lines[text.count("\n", 0, ambiguous.start())]
            place = f"{quoted(cell)} in {quoted(name)} (line {line})"
            settled = _settled_mark(written, own, set(proofs - Counter(own)), grid.decimal_mark)
            mark = settled or "."
            if settled is None:
                readings = f"{parse_number(cell, written):g} or {parse_number(cell, OTHER_MARK[written]):g}"
                refusal = f"{place} could mean {readings}. {AMBIGUITY_ADVICE}"
            elif "," in (written, settled):
                note = f"{place} was read as {parse_number(cell, mark):g}, and the rest of the column likewise."
        values = None if index in grid.nominal else _number_values(text, mark, grid.missing)
        yield Column(
            name,
            text,
            lines,
            values or _word_values(Counter(text.split("\n")), grid.missing),
            grid.missing,
            decimal_mark=mark if values else None,
            named=bool(grid.names[index]),
            is_first=index == 0,
            row_names=index == 0 and not grid.names[0] and any(grid.names),
            set_apart=any(dropwhile(bool, is_empty[:index])),
            note=note if values else None,
            refusal=refusal,
        )


def _column_texts(rows: list[str], width: int) -> list[str]:
    """Each column's cells, one a line. The rows are split in batches, since a string for every cell costs memory."""
    pieces: list[list[str]] = [[] for _ in range(width)]
    stride = CELLS_AT_ONCE // width
    for start in range(0, len(rows), stride):
        cells = cells_of(CELL_BREAK.join(rows[start : start + stride]))
        for index, column in enumerate(pieces):
            piece = "\n".join(cells[index::width])
            column.append(piece if piece.isascii() else "\n".join(map(normalised, cells[index::width])))
    return ["\n".join(pieces.pop(0)) for _ in range(width)]


def _settled_mark(written: str, own: set[str], elsewhere: set[str], implied_mark: str | None) -> str | None:
    """The decimal mark of a column with ambiguous numbers, from the marks that it and the other columns prove."""
    other = OTHER_MARK[written]
    if own:  # One stray 2,5 must not turn 3.751 into 3751, so the rest of the file has to agree.
        return other if own == {other} == (elsewhere or {implied_mark or "."}) else None
    if written in elsewhere or written == implied_mark:
        return written
    if elsewhere:
        return other
    return "." if written == "." and implied_mark is None else None


def _number_values(text: str, decimal_mark: str, missing: frozenset[str]) -> Values | None:
    """The summary of a column of numbers, or None if fewer than half of its filled cells are numbers."""
    numbers = parse_numbers(text, decimal_mark)
    unread = np.isnan(numbers)
    cells = text.split("\n") if unread.any() else []
    words = _word_values(Counter(map(cells.__getitem__, np.flatnonzero(unread).tolist())), missing)
    if np.count_nonzero(~unread) < max(1, words.filled):
        return None
    found, counts = np.unique(numbers[~unread], return_counts=True)
    return Values(
        int(counts.sum()) + words.filled,
        len(found) + words.distinct,
        int(counts.min()),
        np.array_equal(found, np.floor(found)),
        *found[[0, len(found) // 2, -1]].tolist(),
    )


def _word_values(cells: Counter[str], missing: frozenset[str]) -> Values:
    counts = [count for cell, count in cells.items() if cell.lower() not in missing]
    return Values(sum(counts), len(counts), min(counts, default=0))
