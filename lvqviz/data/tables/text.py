"""Text files: ARFF, or cells that are parted by commas, semicolons, tabs, bars or spaces."""

import json
import re
from collections import Counter
from dataclasses import replace
from itertools import islice

from lvqviz.data.dataset import DataError
from lvqviz.data.tables.arff import ARFF_ATTRIBUTE, read_arff
from lvqviz.data.tables.grid import CELL_BREAK, Grid, grid_of, length_of, split_cells, split_lines
from lvqviz.data.wording import quoted

# The app offers these encodings, which spreadsheets write in different parts of the world.
ENCODINGS = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
    "mac_roman": "Western European (old Mac)",
    "cp850": "Western European (DOS)",
    "utf-8": "Unicode (UTF-8)",
}
CONTROL_CHARACTER = re.compile("[\0-\x08\x0e-\x19]")
ASSUMED_ENCODING = "Read as Western European text. If letters look wrong, choose another encoding."
SEPARATORS = [",", ";", "\t", "|", " "]
WIDE_GAP = re.compile(r"[ \t]{2,}|\t")
EMPTY_CELLS = re.compile(CELL_BREAK + "{2,}")
BARE_VECTOR = re.compile(r"(?<![^\s,;|])[\[(] *+[-+\d.e]++[,; ]++-?[\d.][-+\d.e,; ]*+[\])](?![^\s,;|])")
SAMPLE_LINES = 60
SAMPLE_LINE_LENGTH = 300


def read_text(content: bytes, name: str, encoding: str | None) -> Grid:
    """The encoding is never guessed from the letters, since detectors are often wrong on a small table."""
    detected = _unicode_encoding(content)
    try:
        # Bytes that mean nothing in the encoding are shown by their code, so that no two names become one.
        text = content.decode(encoding or detected or "cp1252", errors="backslashreplace")
    except (LookupError, TypeError, ValueError) as error:
        raise DataError(f"{quoted(str(encoding))} is not an encoding. Try one of {', '.join(ENCODINGS)}.") from error
    if len(CONTROL_CHARACTER.findall(head := text[:2000])) > len(head) / 20:
        raise DataError(f"{quoted(name)} is not text or an Excel workbook. Save the table as CSV (UTF-8) or .xlsx.")
    grid = read_arff(text) if ARFF_ATTRIBUTE.search(text) else _read_delimited(text)
    notes = () if encoding or detected else (ASSUMED_ENCODING,)
    return replace(grid, notes=notes + grid.notes, encoding_in_doubt=not detected)


def _unicode_encoding(content: bytes) -> str | None:
    """What a byte-order mark says, or UTF-8 if the bytes are valid in it, and otherwise None."""
    if (marked := json.detect_encoding(content)) in ("utf-16", "utf-32"):  # It gives these names only for a mark.
        return marked
    try:
        content.decode()
    except UnicodeDecodeError:
        return None
    return "utf-8-sig"


def _read_delimited(text: str) -> Grid:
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
