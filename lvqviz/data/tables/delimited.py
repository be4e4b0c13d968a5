"""Text whose cells are parted by commas, semicolons, tabs, bars or spaces."""

import re
from collections import Counter
from dataclasses import replace
from itertools import islice

from lvqviz.data.tables.grid import CELL_BREAK, Grid, grid_of, length_of, split_cells, split_lines

SEPARATORS = [",", ";", "\t", "|", " "]
WIDE_GAP = re.compile(r"[ \t]{2,}|\t")
EMPTY_CELLS = re.compile(CELL_BREAK + "{2,}")
BARE_VECTOR = re.compile(r"(?<![^\s,;|])[\[(] *+[-+\d.e]++[,; ]++-?[\d.][-+\d.e,; ]*+[\])](?![^\s,;|])")
SAMPLE_LINES = 60
SAMPLE_LINE_LENGTH = 300


def read_delimited(text: str) -> Grid:
    if '"' not in text and ("[" in text or "(" in text):  # Quoting a vector keeps its numbers in one cell.
        text = BARE_VECTOR.sub(r'"\g<0>"', text)
    separator = _separator(text)
    lines = split_lines(text)
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    grid = grid_of(split_cells(lines, separator))
    rows = grid.rows
    if separator == "\t":  # Doubled tabs may line columns up, rather than mark empty cells.
        rows = _more_even(rows, [EMPTY_CELLS.sub(CELL_BREAK, row.strip(CELL_BREAK)) for row in rows])
    elif separator == " " and '"' not in text:  # A single space may be part of a name, as in "body mass".
        filled_lines = filter(None, map(str.strip, split_lines(text)))
        rows = _more_even(rows, [WIDE_GAP.sub(CELL_BREAK, line) for line in filled_lines])
    return replace(grid, rows=rows, decimal_mark="," if separator == ";" else None, spaced=separator == " ")


def _separator(text: str) -> str:
    from clevercsv import Detector  # The import is slow, so it waits until a file is read.

    lines = islice(filter(str.strip, split_lines(text[:1_000_000])), SAMPLE_LINES)
    sample = "\n".join(re.sub(r"(\s)\1+", r"\1", line.strip())[:SAMPLE_LINE_LENGTH] for line in lines)
    dialect = Detector().detect(sample, delimiters=SEPARATORS)
    return (dialect and dialect.delimiter) or ","


def _more_even(*readings: list[str]) -> list[str]:
    """The reading with the most rows of one length, counting rows of three cells or more. The first wins a tie."""
    return max(readings, key=lambda rows: max(Counter(n for n in map(length_of, rows) if n >= 3).values(), default=0))
