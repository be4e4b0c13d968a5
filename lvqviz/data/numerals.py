"""Numbers as people write them: 1234.5, 1,234.5, 1.234,5, 1 234,5, −3, (3) and 3-."""

import math
import re
from contextlib import suppress

import numpy as np

from lvqviz.core.arrays import Floats
from lvqviz.data.dataset import DataError
from lvqviz.data.wording import quoted

OTHER_MARK = {".": ",", ",": "."}
USUAL_GAPS = dict.fromkeys(["", "?", "NA"], "nan")
TYPOGRAPHY = str.maketrans("−–－．，\xa0\u202f\u2009'’", "---.,     ")
ACCOUNTANTS_MINUS = re.compile(r"\(([\d., ]+)\)|([\d., ]+)-")
GROUPED = {
    ".": re.compile(r"[+-]?[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d*)?"),
    ",": re.compile(r"[+-]?[1-9]\d{0,2}(?:[. ]\d{3})+(?:,\d*)?"),
}
# These search a whole column, one cell a line. 1,234 could be either of two numbers; 1,23 and 0,234 could not.
TWO_WAYS = re.compile(r"^[-+−(]?[1-9]\d{0,2}([.,])\d{3}[-)]?$", re.MULTILINE)
TWO_GROUPS = {".": re.compile(r",\d{3},"), ",": re.compile(r"\.\d{3}\.")}  # a quick test before the slow one
ONE_WAY = {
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
    possible = {mark for mark in ONE_WAY if mark in column_text or TWO_GROUPS[mark].search(column_text)}
    return {mark for mark in possible if ONE_WAY[mark].search(column_text)}


def shows_grouping(column_text: str, decimal_mark: str) -> bool:
    """Whether some cell, such as 1,234.5 or 1,234,567, proves that the other mark parts thousands."""
    return re.search(rf"[{OTHER_MARK[decimal_mark]}]\d{{3}}[.,]\d", column_text) is not None


def parse_number(cell: str, decimal_mark: str) -> float:
    """The number in a cell, or NaN. `decimal_mark` only settles what could be read in two ways."""
    if "_" in cell:  # float() reads 1_2 as 12
        return math.nan
    cell = cell.translate(TYPOGRAPHY)
    if negative := ACCOUNTANTS_MINUS.fullmatch(cell):
        cell = "-" + "".join(negative.groups(""))
    other_mark = OTHER_MARK[decimal_mark]
    if GROUPED[decimal_mark].fullmatch(cell):
        cell = cell.replace(other_mark, "").replace(" ", "")
    elif GROUPED[other_mark].fullmatch(cell) and not TWO_WAYS.match(cell):
        cell = cell.replace(decimal_mark, "").replace(" ", "")
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return math.nan


def parse_numbers(column_text: str, decimal_mark: str) -> Floats:
    if OTHER_MARK[decimal_mark] not in column_text and "_" not in column_text:
        with suppress(ValueError):  # the usual column, plain numbers and gaps, is many times faster this way
            cells = column_text.replace(",", ".").split("\n")
            return np.fromiter(map(float, map(USUAL_GAPS.get, cells, cells)), float)
    cells = column_text.split("\n")
    numbers = {cell: parse_number(cell, decimal_mark) for cell in set(cells)}
    return np.fromiter(map(numbers.__getitem__, cells), float)
