"""Weka's ARFF: declared columns, then rows.

SciPy's reader refuses string attributes and names outside ASCII, and liac-arff refuses weights and comments on a row.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from lvqviz import limits
from lvqviz.data.dataset import DataError
from lvqviz.data.tables.grid import TOO_MANY_COLUMNS, Grid, grid_of, split_lines

ARFF_ATTRIBUTE = re.compile(r"@(?<!\S@)attribute[ \t]", re.IGNORECASE)
# A token is a quoted or plain value, a comment, a brace, or a quotation mark that is not closed.
TOKEN = re.compile(r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+"|[^\s,{}%'"][^\s,{}%]*|%.*|[{}]|['"].*""")
PUNCTUATION = re.compile(r"""['"%{]""")
NUMERIC_TYPES = ("numeric", "real", "integer")
MISSING_IN_ARFF = frozenset({"?", ""})


def read_arff(text: str) -> Grid:
    lines = ((number, _tokens(line, number)) for number, line in enumerate(split_lines(text), 1))
    names: list[str] = []
    nominal = set()
    for _, tokens in lines:
        keyword, name, kind, *_ = [*tokens, "", "", ""]
        if keyword.lower() == "@data":
            break
        if keyword.lower() == "@attribute":
            if kind.lower() not in NUMERIC_TYPES:
                nominal.add(len(names))
            names.append(name)
        if len(names) > limits.COLUMNS:
            raise DataError(TOO_MANY_COLUMNS)
    else:
        raise DataError("The ARFF file has no @data line. Add one above the first row.")

    notes = set()

    def without_weights() -> Iterator[tuple[int, list[str]]]:
        for number, tokens in lines:
            if tokens[:1] == ["{"] and "}" in tokens:
                raise DataError("The ARFF file is sparse: its rows are in braces. Save it as a dense ARFF or as CSV.")
            if tokens[-3::2] == ["{", "}"]:
                notes.add("The file gives some rows a weight. Weights are not used: every row counts once.")
                del tokens[-3:]
            yield number, tokens

    grid = grid_of(without_weights())
    return replace(grid, notes=tuple(notes), names=names, nominal=nominal, decimal_mark=".", missing=MISSING_IN_ARFF)


def _tokens(line: str, number: int) -> list[str]:
    if not PUNCTUATION.search(line):  # Most lines are plain, and split() is many times faster than TOKEN.
        return line.replace(",", " ").split()
    return [_unquoted(token, number) for token in TOKEN.findall(line) if token[0] != "%"]


def _unquoted(token: str, number: int) -> str:
    if token[0] not in "'\"" or token[1:-1] == "?":  # '?' keeps its quotation marks, since only a bare ? is missing.
        return token
    if len(token) < 2 or token[-1] != token[0]:
        raise DataError(f"Line {number} has a quotation mark ({token[0]}) that is not closed. Correct that line.")
    return re.sub(r"\\(.)", lambda escape: " " if escape[1] in "nrt" else escape[1], token[1:-1])
