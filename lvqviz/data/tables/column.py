"""One column of a table: its cells as typed, and the numbers in them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lvqviz.core.arrays import Floats
from lvqviz.data.numerals import (
    OTHER_MARK,
    TWO_WAYS,
    decimal_marks,
    is_missing,
    parse_number,
    parse_numbers,
    shows_grouping,
)
from lvqviz.data.tables.layout import Layout
from lvqviz.data.wording import quoted

LONGEST_NAME = 200  # normalising takes quadratic time on a long run of accents
PLAINER = "Save the column without thousands separators, or with a fourth decimal."


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    named: bool  # by the file
    row_names: bool  # the first column, when the header names only the others
    text: str  # one cell a line: a tenth of the memory of a list of strings
    numbers: Floats | None  # NaN where a cell holds none; None for a column of words
    distinct: int  # values, not counting missing ones
    filled: int  # cells
    note: str | None = None  # how a number that could be read in two ways was read
    refusal: str | None = None  # why such a number could not be settled

    def cells(self, count: int | None = None) -> list[str]:
        return self.text.split("\n") if count is None else self.text.split("\n", count)[:count]


def tidied(cell: str) -> str:
    """On one line, and with accents stored one way, so that names that look the same are the same."""
    cell = cell.replace("\n", " ")
    return unicodedata.normalize("NFC", cell) if len(cell) <= LONGEST_NAME else cell


def build_columns(layout: Layout, implied_mark: str | None) -> tuple[Column, ...]:
    texts = [_joined([row[index] for row in layout.rows]) for index in range(len(layout.names))]
    marks = [decimal_marks(text) for text in texts]
    columns = []
    for index, name in enumerate(_unique(layout.names)):
        text, note, refusal = texts[index], None, None
        mark = "," if marks[index] == {","} else "."
        if doubtful := _doubtful(text, marks[index]):
            cell, written = doubtful.group(0, 1)
            line = layout.lines[text.count("\n", 0, doubtful.start())]
            place = f"{quoted(cell)} in {quoted(name)} (line {line})"
            elsewhere = set[str]().union(*marks[:index], *marks[index + 1 :])
            settled = _settle(written, marks[index], elsewhere, implied_mark)
            mark = settled or "."
            if settled is None:
                readings = f"{parse_number(cell, written):g} or {parse_number(cell, OTHER_MARK[written]):g}"
                refusal = f"{place} could mean {readings}. {PLAINER}"
            elif "," in (written, settled):
                note = f"{place} was read as {parse_number(cell, mark):g}, and the rest of the column likewise."
        row_names = index == 0 and not layout.names[0] and any(layout.names)
        columns.append(Column(name, bool(layout.names[index]), row_names, text, *_values(text, mark), note, refusal))
    return tuple(columns)


def _doubtful(text: str, marks: set[str]) -> re.Match[str] | None:
    """The first number that could be read in two ways, unless other cells of the column show what its mark is for."""
    if len(marks) != 1:
        return TWO_WAYS.search(text)
    (decimal,) = marks
    if OTHER_MARK[decimal] not in text or shows_grouping(text, decimal):
        return None
    return next((found for found in TWO_WAYS.finditer(text) if found[1] != decimal), None)


def _settle(written: str, own: set[str], elsewhere: set[str], implied_mark: str | None) -> str | None:
    """The decimal mark of a column with doubtful numbers, from the marks that its `own` cells and others' prove."""
    other = OTHER_MARK[written]
    if own:  # one stray 2,5 must not turn 3.751 into 3751, so the rest of the file has to agree
        return other if own == {other} == (elsewhere or {implied_mark or "."}) else None
    if written in elsewhere or written == implied_mark:
        return written
    if elsewhere:
        return other
    return "." if written == "." and implied_mark is None else None


def _values(text: str, decimal_mark: str) -> tuple[Floats | None, int, int]:
    """A column's numbers, if at least half of what it holds is numbers, and its counts of values and filled cells."""
    numbers = parse_numbers(text, decimal_mark)
    numbers.flags.writeable = False
    unread = np.isnan(numbers)
    cells = text.split("\n") if unread.any() else []
    others = Counter(map(cells.__getitem__, np.flatnonzero(unread).tolist()))
    words = [count for cell, count in others.items() if not is_missing(cell)]
    found = numbers[~unread]
    is_numeric = len(found) >= max(1, sum(words))
    return numbers if is_numeric else None, len(np.unique(found)) + len(words), len(found) + sum(words)


def _joined(cells: Sequence[str]) -> str:
    text = "\n".join(cells)
    return text if text.isascii() and text.count("\n") < len(cells) else "\n".join(map(tidied, cells))


def _unique(header: Sequence[str]) -> list[str]:
    names: list[str] = []
    for position, cell in enumerate(header, 1):
        name = tidied(cell) or f"column {position}"
        while name in names:
            name += f" (column {position})"
        names.append(name)
    return names
