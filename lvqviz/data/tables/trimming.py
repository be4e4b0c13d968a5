"""The rectangle of data in a grid, without the title, the totals, other tables and uneven rows."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from lvqviz import limits
from lvqviz.data.dataset import DataError
from lvqviz.data.numerals import is_number
from lvqviz.data.tables.grid import CELL_BREAK, HEAD_ROWS, Grid, cells_of, is_missing, length_of, usual_length
from lvqviz.data.tables.header import are_rising_integers, find_header, first_table
from lvqviz.data.wording import counted, left_out, listed, quoted

SUMMARY_ROWS = 12
SUMMARY = re.compile(r"(grand )?(totals?|sum|summe|gesamt|mean|average|median|mittelwert):?", re.IGNORECASE)
# Max or SD could also be a name, so these words mark a summary only when another such row follows.
STATISTIC = re.compile(
    r"(n|count|sd|se|std?\.? ?(dev\.?)?|standard \w+|variance|(min|max)(imum)?|\d\d%):?", re.IGNORECASE
)
NO_ROWS = "The file has no rows of data."


def trimmed(grid: Grid) -> Grid:
    """Only the rows of data, all of one length, and a name for each column: "" where the file gives none."""
    if not grid.rows:
        raise DataError(NO_ROWS)
    rows, lines = grid.rows, grid.lines
    # The data is rows[start:end]. Any summary is rows[end:stop], and further tables begin at `stop`.
    header, start, end, stop = list(grid.names), 0, len(rows), len(rows)
    if not grid.names:
        top, stop = first_table(grid)
        header, skipped = find_header(rows[top:stop], lines[top:stop])
        start = top + skipped
        end = start + _rows_before_summary(rows[start:stop])
    body, body_lines = rows[start:end], lines[start:end]
    if not body:
        raise DataError(NO_ROWS)

    length = usual_length(body)
    width = max(_filled_length(row) for row in body if length_of(row) == length)
    names = _column_names(header, body, width, exact=grid.spaced or bool(grid.names))
    if header and not names and not grid.spaced:  # A separator inside cells would have shifted every value.
        line = next(line for row, line in zip(body, body_lines, strict=True) if _filled_length(row) == width)
        raise DataError(
            f"The header has {counted(len(header), 'name')}, but line {line} has {counted(width, 'cell')}. "
            "Give each column one name, and put quotation marks around any name or number that holds the separator, "
            "such as a decimal comma. If the header is really a title, delete it."
        )

    notes = list(grid.notes)
    if (above := start - bool(names)) > 0:
        notes.append(f"{counted(above, 'line')} above the table skipped, from {quoted(_first_cell(rows[0]))}.")
    if not grid.names and sum(map(is_number, names)) >= 2:
        notes.append(f"Line {lines[start - 1]} was read as the column names, though it holds numbers.")
    if end < stop:
        place = f"{quoted(_first_cell(rows[end]))} on line {lines[end]}"
        notes.append(left_out(stop - end, f"a summary below the table ({place})"))
    if stop < len(rows):
        reason = f"a second table starts on line {lines[stop]} ({quoted(_first_cell(rows[stop]))})"
        notes.append(left_out(len(rows) - stop, reason) + " To use it, give it a file of its own.")
    grid = replace(grid, names=names or [""] * width, rows=body, lines=body_lines, notes=tuple(notes))
    # The header may name a last column of remarks that most rows leave off.
    return _without_uneven_rows(grid, longest=max(width, _filled_length(CELL_BREAK.join(header))) if names else width)


def _without_uneven_rows(grid: Grid, longest: int) -> Grid:
    """Leave out rows with too few cells or more than `longest`, whose values may have slipped into other columns."""
    width, notes = len(grid.names), list(grid.notes)
    rows, lines, uneven = [], [], {}
    for row, line in zip(grid.rows, grid.lines, strict=True):
        extra = length_of(row) - width
        if extra < 0 or (extra and _filled_length(row) > longest):
            uneven[line] = row
        else:
            rows.append(row.rsplit(CELL_BREAK, extra)[0])
            lines.append(line)
    if uneven:
        example = f"line {min(uneven)} has {length_of(uneven[min(uneven)])}"
        notes.append(left_out(len(uneven), f"not {counted(width, 'cell')} like the others ({example})"))
        if lost := _lost_words(list(uneven.values()), rows):
            notes[-1] += f" No row with {listed(lost, 4, 'or')} is left."
    return replace(grid, rows=rows, lines=lines, notes=tuple(notes))


def _rows_before_summary(rows: list[str]) -> int:
    """How many rows come before those such as "Total" at the foot."""
    end, is_summary = len(rows), False
    for index in reversed(range(len(rows))[-SUMMARY_ROWS:]):
        word = _first_cell(rows[index])
        # A word that comes twice is a class, even if it is "average".
        if (SUMMARY.fullmatch(word) or STATISTIC.fullmatch(word)) and len(list(_rows_with(word, rows))) == 1:
            end, is_summary = index, end < len(rows) or SUMMARY.fullmatch(word) is not None
        elif any(map(is_number, cells_of(rows[index]))):  # This row is data, since a remark would hold no number.
            break
    return end if is_summary else len(rows)


def _lost_words(dropped: list[str], kept: list[str]) -> list[str]:
    """The words that repeat in the dropped rows, as a class does, and are in no kept row."""
    words = Counter(cell for row in dropped[:HEAD_ROWS] for cell in cells_of(row) if not is_number(cell))
    repeated = (word for word, count in words.most_common(limits.CLASSES) if count > 1 and not is_missing(word))
    return [word for word in repeated if not any(_rows_with(word, kept))]


def _rows_with(cell: str, rows: list[str]) -> Iterator[str]:
    return (row for row in rows if cell in row and cell in cells_of(row))


def _column_names(header: list[str], body: list[str], width: int, exact: bool) -> list[str]:
    """A name for each column, or an empty list if the header does not fit the rows."""
    if header[:1] == ["#"] and len(header) == width + 1:  # numpy.savetxt writes the header as a comment.
        return header[1:]
    if header and len(header) == width - 1 and _has_row_names([row for row in body if length_of(row) >= width]):
        return ["", *header]
    if len(header) < width or (exact and len(header) > width):
        return []
    return [header[0].removeprefix("# "), *header[1:width]]


def _has_row_names(rows: list[str]) -> bool:
    """Whether the first column names or numbers the rows. R and pandas write no heading above such a column."""
    cells = [row.partition(CELL_BREAK)[0] for row in rows]
    return len(set(cells)) == len(cells) and (not any(map(is_number, cells[:HEAD_ROWS])) or are_rising_integers(cells))


def _filled_length(row: str) -> int:
    return length_of(row.rstrip(CELL_BREAK))


def _first_cell(row: str) -> str:
    return row.lstrip(CELL_BREAK).partition(CELL_BREAK)[0]
