"""The cells of a file as text, whatever its format, before anything is known of their meaning."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from io import StringIO

from lvqviz import limits
from lvqviz.data.dataset import DataError

Row = tuple[str, ...]

HEAD_ROWS = 100  # room for a title, comments and the header
MOST_LINES = 1_048_576  # blank ones too; as many as a worksheet has
TOO_MANY_ROWS = f"The table has more than {limits.ROWS:,} rows, which is the limit. Save a sample of it."
TOO_MANY_COLUMNS = f"The table has more than {limits.COLUMNS:,} columns, which is the limit. Keep those you need."
INVISIBLE = re.compile(r"\0|\x1a|\u200b|\ufeff|\x1b\[[0-9;]*m")  # the last is a terminal's colour code


@dataclass(frozen=True)
class Grid:
    rows: list[Row]  # none is blank
    lines: list[int]  # where each row starts in the file, from 1
    names: Row | None = None  # if the format declares them
    decimal_mark: str | None = None  # if the format implies one
    spaced: bool = False  # cells are parted by spaces, so an empty one leaves no trace
    notes: tuple[str, ...] = ()


def split_lines(text: str) -> Iterable[str]:
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise DataError(TOO_MANY_ROWS)
    return StringIO(INVISIBLE.sub("", text), newline=None)


def split_cells(
    lines: Iterable[str], separator: str, quote: str = '"', escape: str | None = None
) -> tuple[list[Row], list[int]]:
    """The rows that are not blank and their line numbers. Stops as soon as a limit is passed."""
    reader = csv.reader(
        lines, delimiter=separator, quotechar=quote, escapechar=escape, skipinitialspace=True, strict=True
    )
    rows: list[Row] = []
    starts: list[int] = []
    start = 1
    try:
        for cells in reader:
            if len(cells) > limits.COLUMNS:
                raise DataError(TOO_MANY_COLUMNS)
            if any(row := tuple(map(str.strip, cells))):
                rows.append(row)
                starts.append(start)
            if len(rows) > limits.ROWS + HEAD_ROWS:
                raise DataError(TOO_MANY_ROWS)
            start = reader.line_num + 1
    except csv.Error as error:
        raise DataError(
            f"Line {start} has a quotation mark ({quote}) that is not closed at the end of its cell, "
            "or a cell that is far too long. Correct that line."
        ) from error
    return rows, starts


def usual_length(rows: Iterable[Row]) -> int:
    """The commonest number of cells; of two equally common, the greater."""
    lengths = Counter(map(len, rows))
    return max(lengths, key=lambda length: (lengths[length], length))
