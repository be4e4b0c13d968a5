"""From a file or its bytes to a Table, whatever the format."""

import os
import re
from dataclasses import replace
from pathlib import Path

from lvqviz import limits
from lvqviz.data.dataset import DataError, Dataset
from lvqviz.data.tables.arff import is_arff, read_arff
from lvqviz.data.tables.delimited import read_delimited
from lvqviz.data.tables.grid import Grid
from lvqviz.data.tables.table import Table
from lvqviz.data.tables.wording import quoted
from lvqviz.data.tables.workbook import read_workbook

ZIP_SIGNATURE = b"PK\x03\x04"
OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
CONTROL_CHARACTER = re.compile("[\0-\x08\x0e-\x19]")


def load_dataset(
    path: str | os.PathLike[str],
    *,
    x: str | int | None = None,
    y: str | int | None = None,
    label: str | int | None = None,
) -> Dataset:
    """Read two features and a label from a CSV, TSV, space-aligned, xlsx or ARFF file.

    Columns are given by name or by index from 0; those left out are proposed. Raises DataError.
    """
    if not isinstance(path, str | os.PathLike):
        raise DataError(f"load_dataset takes the path of a file, not a {type(path).__name__}.")
    try:
        with Path(path).open("rb") as file:
            content = file.read(limits.UPLOAD_BYTES + 1)
    except (OSError, ValueError) as error:
        raise DataError(f"Cannot read “{path}”: {getattr(error, 'strerror', error)}.") from error
    table = read_table(content, Path(path).name)
    return table.dataset(table.choose(x, y, label))


def read_table(content: bytes, name: str) -> Table:
    """Read a file's bytes. They decide the format, since extensions mislead; `name` is for messages."""
    if len(content) > limits.UPLOAD_BYTES:
        raise DataError(
            f"{quoted(name)} is larger than {limits.UPLOAD_BYTES // 2**20} MB, which is the limit. "
            "Save fewer rows or columns."
        )
    if not content.strip():
        raise DataError(f"{quoted(name)} is empty.")
    if content.startswith(OLD_OFFICE_SIGNATURE):
        raise DataError(f"{quoted(name)} is an old .xls workbook or has a password. Save it as plain .xlsx or CSV.")
    return Table.from_grid(read_workbook(content) if content.startswith(ZIP_SIGNATURE) else _read_text(content, name))


def _read_text(content: bytes, name: str) -> Grid:
    from bs4 import UnicodeDammit  # slow to import

    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252", "latin-1"])
    text = decoded.unicode_markup or ""
    if len(CONTROL_CHARACTER.findall(head := text[:2000])) > len(head) / 20:
        raise DataError(f"{quoted(name)} is not text or an Excel workbook. Save the table as CSV (UTF-8) or .xlsx.")
    grid = read_arff(text) if is_arff(text) else read_delimited(text)
    if str(decoded.original_encoding).startswith("utf"):
        return grid
    return replace(grid, notes=("Read as Western European text. If letters look wrong, save the file as UTF-8.",))
