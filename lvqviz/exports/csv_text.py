"""CSV text in which the user's words stay text when a spreadsheet opens it."""

import csv
import io
import re
from collections.abc import Iterable

# A spreadsheet may start a cell after a semicolon, a tab or a line break too, whatever the quotation marks say.
FORMULA_START = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=(?:[^\S\t\r\n]|")*+[-=+@－＝＋＠])""")
SIGNED_NUMBER = re.compile(r"[-+][0-9]+(\.[0-9]+)?")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Every string is passed through `as_text_cell`, so give numbers as numbers."""
    text = io.StringIO()
    csv.writer(text).writerows([as_text_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue()


def as_text_cell(text: str) -> str:
    """Put an apostrophe wherever a spreadsheet could see a formula begin. A class named -1 needs none."""
    return text if SIGNED_NUMBER.fullmatch(text) else FORMULA_START.sub("'", text)
