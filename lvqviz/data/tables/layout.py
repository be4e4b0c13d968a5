"""The rectangle of data in a grid, without the title, the totals and uneven rows."""

import re
from dataclasses import dataclass

from lvqviz import limits
from lvqviz.data.dataset import DataError
from lvqviz.data.numerals import is_number, rise
from lvqviz.data.tables.grid import HEAD_ROWS, TOO_MANY_ROWS, Grid, Row, usual_length
from lvqviz.data.tables.header import find_header
from lvqviz.data.wording import counted, left_out, quoted

SUMMARY_ROWS = 12
SUMMARY = re.compile(r"(grand )?(totals?|sum|summe|gesamt|mean|average|median|mittelwert):?", re.IGNORECASE)
# These could be names too (Max, SD), so they count only beside one of the words above.
STATISTIC = re.compile(
    r"(n|count|sd|se|std?\.? ?(dev\.?)?|standard \w+|variance|(min|max)(imum)?|\d\d%):?", re.IGNORECASE
)
NO_ROWS = "The file has no rows of data."


@dataclass(frozen=True)
class Layout:
    names: Row  # "" where a column has none
    rows: list[Row]  # all as long as `names`
    lines: list[int]
    notes: tuple[str, ...]


def find_layout(grid: Grid) -> Layout:
    if not grid.rows:
        raise DataError(NO_ROWS)
    notes = list(grid.notes)
    header, start = (grid.names, 0) if grid.names else find_header(grid)
    if (above := start - (header is not None)) > 0:
        notes.append(f"{counted(above, 'line')} above the table skipped, from {quoted(_first_cell(grid.rows[0]))}.")
    if header and start and sum(map(is_number, header)) >= 2:
        notes.append(f"Line {grid.lines[start - 1]} was read as the column names, though it holds numbers.")

    end = _end_of_data(grid.rows, start)
    if end < len(grid.rows):
        summary = f"a summary below the table ({quoted(_first_cell(grid.rows[end]))} on line {grid.lines[end]})"
        notes.append(left_out(len(grid.rows) - end, summary))
    body, body_lines = grid.rows[start:end], grid.lines[start:end]
    if not body:
        raise DataError(NO_ROWS)

    length = usual_length(body)
    width = max(_filled_length(row) for row in body if len(row) == length)
    names = _column_names(header, body, body_lines, width, exact=grid.spaced or grid.names is not None)
    widest = max(width, _filled_length(header or ()))  # a last column of remarks may be left off most rows
    rows, lines, uneven = [], [], []
    for row, line in zip(body, body_lines, strict=True):
        if len(row) < width or any(row[widest:]):  # its cells may have slipped into other columns
            uneven.append(f"line {line} has {len(row)}")
        else:
            rows.append(row[:width])
            lines.append(line)
    if uneven:
        notes.append(left_out(len(uneven), f"not {counted(width, 'cell')} like the others ({uneven[0]})"))
    if len(rows) > limits.ROWS:
        raise DataError(TOO_MANY_ROWS)
    return Layout(names, rows, lines, tuple(notes))


def _end_of_data(rows: list[Row], start: int) -> int:
    """The index of the first of the rows such as "Total" at the foot, or the number of rows."""
    end, is_summary = len(rows), False
    for index in reversed(range(max(start, len(rows) - SUMMARY_ROWS), len(rows))):
        word = _first_cell(rows[index])
        # A word that comes twice is a class, even if it is "average".
        if (SUMMARY.fullmatch(word) or STATISTIC.fullmatch(word)) and sum(word in row for row in rows[start:]) == 1:
            end, is_summary = index, is_summary or SUMMARY.fullmatch(word) is not None
        elif any(map(is_number, rows[index])):  # a remark under the summary has none
            break
    return end if is_summary else len(rows)


def _column_names(header: Row | None, body: list[Row], lines: list[int], width: int, exact: bool) -> Row:
    if header is None:
        return ("",) * width
    if header[0] == "#" and len(header) == width + 1:  # numpy.savetxt writes the header as a comment
        return header[1:]
    if len(header) == width - 1 and _has_row_names([row for row in body if len(row) >= width]):
        return ("", *header)
    if len(header) < width or (exact and len(header) > width):
        line = next(line for row, line in zip(body, lines, strict=True) if _filled_length(row) == width)
        raise DataError(
            f"The header has {counted(len(header), 'name')}, but line {line} has {counted(width, 'cell')}. "
            "Give each column one name, and put quotation marks around any name or number that holds the separator "
            "(a space, or a decimal comma). If the header is really a title, delete it."
        )
    return (header[0].removeprefix("# "), *header[1:width])


def _has_row_names(rows: list[Row]) -> bool:
    """R and pandas write no name above the row names."""
    cells = [row[0] for row in rows]
    return len(set(cells)) == len(cells) and (not any(map(is_number, cells[:HEAD_ROWS])) or rise(cells))


def _filled_length(row: Row) -> int:
    length = len(row)
    while length and not row[length - 1]:
        length -= 1
    return length


def _first_cell(row: Row) -> str:
    return next(filter(None, row))
