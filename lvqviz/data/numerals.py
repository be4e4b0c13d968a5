"""Numbers as people write them: 1234.5, 1,234.5, 1.234,5, 1 234,5, −3, (3) and 3-."""

import math
import re
from contextlib import suppress

import numpy as np

from lvqviz.core.arrays import Floats
from lvqviz.data.dataset import DataError
from lvqviz.data.wording import quoted

OTHER_MARK = {".": ",", ",": "."}
USUAL_MISSING = dict.fromkeys(["", "?", "NA"], "nan")
TYPOGRAPHY = str.maketrans("−–－．，\xa0\u202f\u2009'’", "---.,     ")
ACCOUNTANTS_MINUS = re.compile(r"\(([\d., ]+)\)|([\d., ]+)-")
GROUPED = {
    ".": re.compile(r"[+-]?[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d*)?"),
    ",": re.compile(r"[+-]?[1-9]\d{0,2}(?:[. ]\d{3})+(?:,\d*)?"),
}
# The patterns below search a whole column, one cell a line. 1,234 is ambiguous, but 1,23 and 0,234 are not.
AMBIGUOUS = re.compile(r"^[-+−(]?[1-9]\d{0,2}([.,])\d{3}[-)]?$", re.MULTILINE)
TWO_GROUPS = {".": re.compile(r",\d{3},"), ",": re.compile(r"\.\d{3}\.")}
UNAMBIGUOUS = {
    mark: re.compile(
        rf"^(?![-+−(]?[1-9]\d{{0,2}}[{mark}]\d{{3}}[-)]?$)[-+−(]?"
        rf"(?:[\d{other} \xa0\u202f'’]*+[{mark}]\d++(?:[eE][-+]?\d+)?|\d{{1,3}}(?:[{other}]\d{{3}}){{2,}})[-)]?$",
        re.MULTILINE,
    )
    for mark, other in OTHER_MARK.items()
}


def read_number(text: str, decimal_mark: str | None = None) -> float:
    """One typed, finite number: 3.4, 3,4, −3.4 or 1e-3. Raises DataError with the reason.

    1,234 is refused as ambiguous, unless the caller knows the `decimal_mark`.
    """
    text = text.strip()
    if not text:
        raise DataError("A number is missing.")
    number = parse_number(text, decimal_mark or ".")
    # Only in a spreadsheet do (3) and 3- mean −3.
    if not math.isfinite(number) or ACCOUNTANTS_MINUS.fullmatch(text.translate(TYPOGRAPHY)):
        raise DataError(f"{quoted(text)} is not a number.")
    if decimal_mark is None and (decimal := parse_number(text, ",")) != number and abs(decimal) < abs(number):
        raise DataError(f"{quoted(text)} could mean {decimal:g} or {number:g}. Write the one that you mean.")
    return number


def is_number(cell: str) -> bool:
    return not math.isnan(parse_number(cell, "."))


def decimal_marks(column_text: str) -> set[str]:
    """The decimal marks that some cell of a column proves."""
    # UNAMBIGUOUS is slow, so quick tests rule a mark out first.
    possible = {mark for mark in UNAMBIGUOUS if mark in column_text or TWO_GROUPS[mark].search(column_text)}
    return {mark for mark in possible if UNAMBIGUOUS[mark].search(column_text)}


def first_ambiguous(column_text: str, proved_marks: set[str]) -> re.Match[str] | None:
    """The first number that could be read in two ways, unless other cells of the column show what its mark is for."""
    if len(proved_marks) != 1:
        return AMBIGUOUS.search(column_text)
    (decimal,) = proved_marks
    other = OTHER_MARK[decimal]
    # A cell such as 1,234.5 or 1,234,567 proves that the other mark separates thousands.
    if other not in column_text or re.search(rf"[{other}]\d{{3}}[.,]\d", column_text):
        return None
    return next((found for found in AMBIGUOUS.finditer(column_text) if found[1] != decimal), None)


def parse_number(cell: str, decimal_mark: str) -> float:
    """The number in a cell, or NaN. `decimal_mark` only settles what could be read in two ways."""
    if "_" in cell:  # float() reads 1_2 as 12.
        return math.nan
    cell = cell.translate(TYPOGRAPHY)
    if negative := ACCOUNTANTS_MINUS.fullmatch(cell):
        cell = "-" + "".join(negative.groups(""))
    other_mark = OTHER_MARK[decimal_mark]
    if GROUPED[decimal_mark].fullmatch(cell):
        cell = cell.replace(other_mark, "").replace(" ", "")
    elif GROUPED[other_mark].fullmatch(cell) and not AMBIGUOUS.match(cell):
        cell = cell.replace(decimal_mark, "").replace(" ", "")
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return math.nan


def parse_numbers(column_text: str, decimal_mark: str) -> Floats:
    if OTHER_MARK[decimal_mark] not in column_text and "_" not in column_text:
        with suppress(ValueError):  # Most columns hold only plain numbers, which float() reads many times faster.
            cells = column_text.replace(",", ".").split("\n")
            return np.fromiter(map(float, map(USUAL_MISSING.get, cells, cells)), float)
    cells = column_text.split("\n")
    numbers = {cell: parse_number(cell, decimal_mark) for cell in set(cells)}
    return np.fromiter(map(numbers.__getitem__, cells), float)
