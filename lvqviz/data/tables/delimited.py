"""Text whose cells are parted by commas, semicolons, tabs, bars or spaces."""

import re
from collections import Counter
from itertools import islice

from lvqviz.data.tables.grid import Grid, Row, split_cells, split_lines

SEPARATORS = [",", ";", "\t", "|", " "]
SAMPLE_LINES = 60
SAMPLE_LINE_LENGTH = 300


def read_delimited(text: str) -> Grid:
    separator = _separator(text)
    lines = split_lines(text)
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    rows, starts = split_cells(lines, separator)
    if separator == "\t":
        rows = _without_alignment(rows)
    return Grid(rows, starts, decimal_mark="," if separator == ";" else None, spaced=separator == " ")


def _separator(text: str) -> str:
    from clevercsv import Detector  # slow to import

    lines = islice(filter(str.strip, split_lines(text[:1_000_000])), SAMPLE_LINES)
    sample = "\n".join(re.sub(r"(\s)\1+", r"\1", line.strip())[:SAMPLE_LINE_LENGTH] for line in lines)
    dialect = Detector().detect(sample, delimiters=SEPARATORS)
    return (dialect and dialect.delimiter) or ","


def _without_alignment(rows: list[Row]) -> list[Row]:
    """Doubled tabs line columns up, rather than mark empty cells, if the rows are more even without them."""
    closed_up = [tuple(filter(None, row)) if "" in row else row for row in rows]
    return max(rows, closed_up, key=lambda version: max(Counter(map(len, version)).values(), default=0))
