"""Which rows of a grid are the title, the header, the data and the totals."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from lvqviz import limits
from lvqviz.data.dataset import DataError
from lvqviz.data.tables.grid import HEAD_ROWS, TOO_MANY_ROWS, Grid, Row, usual_length
from lvqviz.data.tables.numerals import is_missing, is_number
from lvqviz.data.tables.wording import counted, left_out, quoted

SAMPLE_ROWS = 3 * HEAD_ROWS
SUMMARY_ROWS = 5
SUMMARY = re.compile(r"(grand )?(totals?|sum|summe|gesamt|mean|average|median|mittelwert):?", re.IGNORECASE)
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
    header, start = (grid.names, 0) if grid.names else _find_header(grid.rows[:SAMPLE_ROWS])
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
    needed = max(_filled_length(row) for row in body if len(row) == length)
    names = _column_names(header, body, body_lines, needed, exact=grid.spaced or grid.names is not None)
    width = len(names)
    rows, lines, uneven = [], [], []
    for row, line in zip(body, body_lines, strict=True):
        if len(row) < needed or any(row[width:]):  # its cells may have slipped into other columns
            uneven.append(f"line {line} has {len(row)}")
        else:
            rows.append(row if len(row) == width else (row + ("",) * width)[:width])
            lines.append(line)
    if uneven:
        notes.append(left_out(len(uneven), f"not {counted(needed, 'cell')} like the others ({uneven[0]})"))
    if len(rows) > limits.ROWS:
        raise DataError(TOO_MANY_ROWS)
    return Layout(names, rows, lines, tuple(notes))


def _find_header(rows: list[Row]) -> tuple[Row | None, int]:
    """The header, if any, and the index of the first row after it or after the title."""
    length = usual_length(rows[len(rows) // 3 :])
    columns = list(zip(*(row for row in rows if len(row) == length), strict=True))
    numeric = {index for index, cells in enumerate(columns) if _mostly_numbers(cells[1:])}
    counts = [Counter(cells) for cells in columns]

    def could_name_columns(row: Row) -> bool:
        filled = {index: cell for index, cell in enumerate(row) if not is_missing(cell)}
        numbers = [cell for cell in filled.values() if is_number(cell)]
        if 2 * len(filled) <= len(numeric) or len(filled) < 2:
            return False
        if not numbers:
            return True
        words = {index: cell for index, cell in filled.items() if not is_number(cell)}
        if len(row) == length and any(counts[index][cell] > 1 for index, cell in words.items() if index not in numeric):
            return False  # it has a class that other rows have too
        return len(words.keys() & numeric) >= len(numbers) or _numbers_as_names(row, numbers, counts)

    def is_record(row: Row) -> bool:
        return len(row) >= length and all(is_number(row[index]) for index in numeric) and not could_name_columns(row)

    first_record = next((index for index, row in enumerate(rows[:HEAD_ROWS]) if is_record(row)), HEAD_ROWS)
    head = rows[:first_record] if numeric else rows[:1]
    candidates = [index for index, row in enumerate(head) if could_name_columns(row)]
    if candidates:
        # A row of units or of group names repeats itself or has gaps; a title is of another length.
        best = max(candidates, key=lambda i: (length - 1 <= len(rows[i]) <= length, len(set(rows[i]) - {""})))
        return rows[best], best + 1
    return None, next((index for index, row in enumerate(head) if any(map(is_number, row))), len(head))


def _mostly_numbers(cells: Row) -> bool:
    present = [cell for cell in cells if not is_missing(cell)][-30:]
    return 2 * sum(map(is_number, present)) >= max(1, len(present))


def _numbers_as_names(row: Row, numbers: list[str], counts: list[Counter[str]]) -> bool:
    """Whether a row is like `0,1,2` or `kind,2019,2020`: rising whole numbers, above cells of another sort."""
    if len(numbers) < 2 or not _rise(numbers) or len(row) != len(counts):
        return False
    if numbers == [str(index) for index in range(len(numbers))]:
        return sum(not cell.lstrip("-").isdecimal() and is_number(cell) for cell in counts[row.index("0")]) > 1
    return any(
        not is_missing(cell) and not is_number(cell) and count[cell] == 1 and 3 * len(count) <= count.total()
        for cell, count in zip(row, counts, strict=True)
    )


def _rise(cells: list[str]) -> bool:
    return all(map(str.isdecimal, cells)) and all(float(a) < float(b) for a, b in pairwise(cells))


def _end_of_data(rows: list[Row], start: int) -> int:
    """The index of the first of the rows such as "Total" at the foot, or the number of rows."""
    end = len(rows)
    while end > max(start, len(rows) - SUMMARY_ROWS) and SUMMARY.fullmatch(word := _first_cell(rows[end - 1])):
        if sum(word in row for row in rows[start:]) > 1:  # a class named "average"
            break
        end -= 1
    return end


def _column_names(header: Row | None, body: list[Row], lines: list[int], needed: int, exact: bool) -> Row:
    if header is None:
        return ("",) * needed
    if len(header) == needed - 1 and _has_row_names([row for row in body if len(row) >= needed]):
        return ("", *header)
    if len(header) < needed or (exact and len(header) > needed):
        line = next(line for row, line in zip(body, lines, strict=True) if _filled_length(row) == needed)
        raise DataError(
            f"The header has {counted(len(header), 'name')}, but line {line} has {counted(needed, 'cell')}. "
            "Give each column one name, and put quotation marks around any name or number that holds the separator "
            "(a space, or a decimal comma)."
        )
    return header[: max(needed, _filled_length(header))]


def _has_row_names(rows: list[Row]) -> bool:
    """R and pandas write no name above the row names."""
    cells = [row[0] for row in rows]
    return len(set(cells)) == len(cells) and (not any(map(is_number, cells[:SAMPLE_ROWS])) or _rise(cells))


def _filled_length(row: Row) -> int:
    length = len(row)
    while length and not row[length - 1]:
        length -= 1
    return length


def _first_cell(row: Row) -> str:
    return next(filter(None, row))
