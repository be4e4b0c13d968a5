"""Weka's ARFF: declared column names, then comma-separated rows."""

import re

from lvqviz import limits
from lvqviz.data.dataset import DataError
from lvqviz.data.tables.grid import TOO_MANY_COLUMNS, Grid, split_cells, split_lines

DECLARATION = re.compile(r"@(?<!\S@)attribute[ \t]", re.IGNORECASE)
ATTRIBUTE = re.compile(r"""@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))""", re.IGNORECASE)
DOUBLE_QUOTED_CELL = re.compile(r'(?:^|,) ?"')


def is_arff(text: str) -> bool:
    return DECLARATION.search(text) is not None


def read_arff(text: str) -> Grid:
    # SciPy's reader refuses string attributes and class names outside ASCII.
    lines = [line.strip() for line in split_lines(text)]
    start = next((number for number, line in enumerate(lines, 1) if line.lower().startswith("@data")), None)
    if start is None:
        raise DataError("The ARFF file has no @data line. Add one above the first row.")
    names = tuple("".join(match.groups("")) for line in lines[:start] if (match := ATTRIBUTE.match(line)))
    if len(names) > limits.COLUMNS:
        raise DataError(TOO_MANY_COLUMNS)

    data = ["" if number <= start or line.startswith("%") else line for number, line in enumerate(lines, 1)]
    if any(line.startswith("{") for line in data):
        raise DataError("The ARFF file is sparse: its rows are in braces. Save it as a dense ARFF or as CSV.")
    separator = "," if any("," in line for line in data) else " "
    quote = '"' if any(map(DOUBLE_QUOTED_CELL.search, data)) else "'"
    rows, starts = split_cells((line.replace("\t", " ") for line in data), separator, quote, escape="\\")
    return Grid(rows, starts, names=names, decimal_mark=".")
