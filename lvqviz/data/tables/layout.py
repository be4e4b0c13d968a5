"""The rectangle of data in a grid, without the title, the totals, other tables and uneven rows."""

import re
from collections import Counter
from dataclasses import replace

from lvqviz import limits
from lvqviz.data.dataset import DataError
from lvqviz.data.numerals import is_number
from lvqviz.data.tables.grid import (
    CELL_BREAK,
    HEAD_ROWS,
    MISSING,
    TOO_MANY_ROWS,
    Grid,
    cells_of,
    length_of,
    usual_length,
)
from lvqviz.data.tables.header import find_header, rise
from lvqviz.data.tables.stacked import first_table
from lvqviz.data.wording import counted, left_out, listed, quoted

SUMMARY_ROWS = 12
SUMMARY = re.compile(r"(grand )?(totals?|sum|summe|gesamt|mean|average|median|mittelwert):?", re.IGNORECASE)
# These could be names too (Max, SD), so they count only beside another such row.
STATISTIC = re.compile(
    r"(n|count|sd|se|std?\.? ?(dev\.?)?|standard \w+|variance|(min|max)(imum)?|\d\d%):?", re.IGNORECASE
)
NO_ROWS = "The file has no rows of data."


def trimmed(grid: Grid) -> Grid:
    """Only the rows of data, all of one length, and a name for each column: "" where the file gives none."""
    if not grid.rows:
        raise DataError(NO_ROWS)
    whole, own = grid, range(len(grid.rows)) if grid.names else first_table(grid)
    grid = replace(grid, rows=grid.rows[own.start : own.stop], lines=grid.lines[own.start : own.stop])
    header, start = (list(grid.names), 0) if grid.names else find_header(grid)
    end = len(grid.rows) if grid.names else _end_of_data(grid.rows, start)
    body, body_lines = grid.rows[start:end], grid.lines[start:end]
    if not body:
        raise DataError(NO_ROWS)

    length = usual_length(body)
    width = max(_filled_length(row) for row in body if length_of(row) == length)
    names = _column_names(header, body, width, exact=grid.spaced or bool(grid.names))
    if header and not names and not grid.spaced:  # a separator inside cells would have shifted every value
        line = next(line for row, line in zip(body, body_lines, strict=True) if _filled_length(row) == width)
        raise DataError(
            f"The header has {counted(len(header), 'name')}, but line {line} has {counted(width, 'cell')}. "
            "Give each column one name, and put quotation marks around any name or number that holds the separator, "
            "such as a decimal comma. If the header is really a title, delete it."
        )

    notes = list(grid.notes)
    if (above := own.start + start - bool(names)) > 0:
        notes.append(f"{counted(above, 'line')} above the table skipped, from {quoted(_first_cell(whole.rows[0]))}.")
    if start and sum(map(is_number, names)) >= 2:
        notes.append(f"Line {grid.lines[start - 1]} was read as the column names, though it holds numbers.")
    if end < len(grid.rows):
        summary = f"a summary below the table ({quoted(_first_cell(grid.rows[end]))} on line {grid.lines[end]})"
        notes.append(left_out(len(grid.rows) - end, summary))
    if below := len(whole.rows) - own.stop:
        place = f"line {whole.lines[own.stop]} ({quoted(_first_cell(whole.rows[own.stop]))})"
        notes.append(left_out(below, f"a second table starts on {place}") + " To use it, give it a file of its own.")

    # A last column of remarks may be left off most rows.
    widest = max(width, _filled_length(CELL_BREAK.join(header)) if names else 0)
    rows, lines, uneven = [], [], []
    for row, line in zip(body, body_lines, strict=True):
        spare = length_of(row) - width
        if spare < 0 or (spare and _filled_length(row) > widest):  # its cells may have slipped into other columns
            uneven.append((line, row))
        else:
            rows.append(row.rsplit(CELL_BREAK, spare)[0])
            lines.append(line)
    if uneven:
        example = f"line {uneven[0][0]} has {length_of(uneven[0][1])}"
        notes.append(left_out(len(uneven), f"not {counted(width, 'cell')} like the others ({example})"))
        if lost := _lost_words([row for _, row in uneven], rows):
            notes[-1] += f" No row with {listed(lost, 4, 'or')} is left."
    if len(rows) > limits.ROWS:
        raise DataError(TOO_MANY_ROWS)
    return replace(grid, names=names or [""] * width, rows=rows, lines=lines, notes=tuple(notes))


def _end_of_data(rows: list[str], start: int) -> int:
    """The index of the first of the rows such as "Total" at the foot, or the number of rows."""
    end, is_summary = len(rows), False
    for index in reversed(range(max(start, len(rows) - SUMMARY_ROWS), len(rows))):
        word = _first_cell(rows[index])
        holders = (word in row and word in cells_of(row) for row in rows[start:])
        # A word that comes twice is a class, even if it is "average".
        if (SUMMARY.fullmatch(word) or STATISTIC.fullmatch(word)) and sum(holders) == 1:
            end, is_summary = index, end < len(rows) or SUMMARY.fullmatch(word) is not None
        elif any(map(is_number, cells_of(rows[index]))):  # a remark under the summary has none
            break
    return end if is_summary else len(rows)


def _lost_words(dropped: list[str], kept: list[str]) -> list[str]:
    """The words that repeat in the dropped rows, as a class does, and are in no kept row."""
    words = Counter(cell for row in dropped[:HEAD_ROWS] for cell in cells_of(row) if not is_number(cell))
    repeated = (word for word, count in words.most_common(limits.CLASSES) if count > 1 and word.lower() not in MISSING)
    return [word for word in repeated if not any(word in row and word in cells_of(row) for row in kept)]


def _column_names(header: list[str], body: list[str], width: int, exact: bool) -> list[str]:
    """Empty if the header does not fit the rows."""
    if header[:1] == ["#"] and len(header) == width + 1:  # numpy.savetxt writes the header as a comment
        return header[1:]
    if header and len(header) == width - 1 and _has_row_names([row for row in body if length_of(row) >= width]):
        return ["", *header]
    if len(header) < width or (exact and len(header) > width):
        return []
    return [header[0].removeprefix("# "), *header[1:width]]


def _has_row_names(rows: list[str]) -> bool:
    """R and pandas write no name above the row names."""
    cells = [row.partition(CELL_BREAK)[0] for row in rows]
    return len(set(cells)) == len(cells) and (not any(map(is_number, cells[:HEAD_ROWS])) or rise(cells))


def _filled_length(row: str) -> int:
    return length_of(row.rstrip(CELL_BREAK))


def _first_cell(row: str) -> str:
    return row.lstrip(CELL_BREAK).partition(CELL_BREAK)[0]
