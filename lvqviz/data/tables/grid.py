"""The cells of a file as text, whatever its format, before anything is known of their meaning."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import multimode

from lvqviz import limits
from lvqviz.data.dataset import DataError

# A row is kept as one string with this between its cells, since a string for each cell takes ten times the memory.
CELL_BREAK = "\0"
HEAD_ROWS = 100  # room for a title, comments and the header
MOST_LINES = 1_048_576  # as many as a worksheet has, blank ones included
TOO_MANY_ROWS = f"The table has more than {limits.ROWS:,} rows, which is the limit. Save a sample of it."
TOO_MANY_COLUMNS = f"The table has more than {limits.COLUMNS:,} columns, which is the limit. Keep those you need."
INVISIBLE = re.compile(r"\0|\x1a|\u200b|\ufeff|\x1b\[[0-9;]*m")  # the last pattern is a terminal's colour code
LINE = re.compile(r"(?!\Z)([^\r\n]*)(?:\r\n?|\n|\Z)")
MISSING = frozenset({"", "?", "na", "n/a", "n.a.", "nan", "null", "#n/a", "<na>"})


@dataclass(frozen=True)
class Grid:
    rows: list[str]  # none is blank
    lines: list[int]  # where each row starts in the file, from 1
    spaced: bool = False  # cells are parted by spaces, so an empty one leaves no trace
    notes: tuple[str, ...] = ()
    encoding_in_doubt: bool = False
    # The format or the file itself may declare the rest.
    names: Sequence[str] = ()
    sheets: tuple[str, ...] = ()  # of a workbook that has several, with the one that was read first
    nominal: Collection[int] = ()  # columns that hold no measurements, even if they hold numbers
    decimal_mark: str | None = None
    missing: frozenset[str] = MISSING  # in lower case


def split_lines(text: str) -> Iterator[str]:
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise DataError(TOO_MANY_ROWS)
    return (line[1] + "\n" for line in LINE.finditer(INVISIBLE.sub("", text)))


def split_cells(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """The line number and the cells of each row."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    start = 1
    try:
        for cells in reader:
            yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise DataError(
            f'Line {start} has a quotation mark (") that is not closed at the end of its cell, '
            "or a cell that is far too long. Correct that line."
        ) from error


def grid_of(numbered_cells: Iterable[tuple[int, list[str]]]) -> Grid:
    """Collect the rows that are not blank. Raises DataError as soon as a limit is passed."""
    rows, lines = [], []
    for line, cells in numbered_cells:
        if len(cells) > limits.COLUMNS:
            raise DataError(TOO_MANY_COLUMNS)
        if (row := CELL_BREAK.join(map(str.strip, cells))).strip(CELL_BREAK):
            rows.append(row.replace("\n", " "))
            lines.append(line)
        if len(rows) > limits.ROWS + HEAD_ROWS:
            raise DataError(TOO_MANY_ROWS)
    return Grid(rows, lines)


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def cells_of(row: str) -> list[str]:
    return row.split(CELL_BREAK)


def length_of(row: str) -> int:
    return row.count(CELL_BREAK) + 1


def usual_length(rows: Iterable[str]) -> int:
    """The commonest number of cells; of two equally common, the greater."""
    return max(multimode(map(length_of, rows)))
