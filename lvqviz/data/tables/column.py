"""One column of a table: its cells as typed, and the numbers in them."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lvqviz.core.arrays import Floats
from lvqviz.data.tables.layout import Layout
from lvqviz.data.tables.numerals import OTHER_MARK, TWO_WAYS, decimal_marks, is_missing, parse_number, parse_numbers
from lvqviz.data.tables.wording import quoted

LONGEST_NAME = 200  # normalising takes quadratic time on a long run of accents


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    named: bool  # by the file
    text: str  # one cell a line: a tenth of the memory of a list of strings
    numbers: Floats | None  # NaN where a cell holds none; None for a column of words
    distinct: int  # values, not counting missing ones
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
    table_marks = set[str]().union(*marks)
    columns = []
    for index, name in enumerate(_unique(layout.names)):
        text, note, refusal = texts[index], None, None
        mark = "," if marks[index] == {","} else "."
        if len(marks[index]) != 1 and (doubtful := TWO_WAYS.search(text)):
            cell, written = doubtful.group(0, 1)
            line = layout.lines[text.count("\n", 0, doubtful.start())]
            place = f"{quoted(cell)} in {quoted(name)} (line {line})"
            settled = None if marks[index] else _settle(written, table_marks, implied_mark)
            mark = settled or "."
            if settled is None:
                readings = f"{parse_number(cell, written):g} or {parse_number(cell, OTHER_MARK[written]):g}"
                refusal = f"{place} could mean {readings}. Save the column with plain numbers, such as 1234.5."
            elif "," in (written, settled):
                note = f"{place} was read as {parse_number(cell, mark):g}, and the rest of the column likewise."
        numbers, distinct = _values(text, mark)
        columns.append(Column(name, bool(layout.names[index]), text, numbers, distinct, note, refusal))
    return tuple(columns)


def _settle(written: str, table_marks: set[str], implied_mark: str | None) -> str | None:
    """The decimal mark of a column in which every number with the mark `written` could be read in two ways."""
    if written in table_marks or written == implied_mark:
        return written
    if table_marks:
        return OTHER_MARK[written]
    return "." if written == "." else None


def _values(text: str, decimal_mark: str) -> tuple[Floats | None, int]:
    """A column's numbers, if at least half of what it holds is numbers, and how many values it has."""
    numbers = parse_numbers(text, decimal_mark)
    numbers.flags.writeable = False
    unread = np.isnan(numbers)
    cells = text.split("\n") if unread.any() else []
    others = Counter(map(cells.__getitem__, np.flatnonzero(unread).tolist()))
    words = [count for cell, count in others.items() if not is_missing(cell)]
    found = numbers[~unread]
    return numbers if len(found) >= max(1, sum(words)) else None, len(np.unique(found)) + len(words)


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
