"""From a file or its bytes to a Table, whatever the format."""

import os
from dataclasses import replace
from pathlib import Path

from lvqviz import limits
from lvqviz.data.dataset import DataError, Dataset
from lvqviz.data.tables.arff import is_arff, read_arff
from lvqviz.data.tables.decoding import ASSUMED, decode, unicode_encoding
from lvqviz.data.tables.delimited import read_delimited
from lvqviz.data.tables.table import Table
from lvqviz.data.tables.workbook import read_workbook
from lvqviz.data.wording import quoted

ZIP_SIGNATURE = b"PK\x03\x04"
OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"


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


def read_table(content: bytes, name: str, encoding: str | None = None) -> Table:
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
    if content.startswith(ZIP_SIGNATURE):
        return Table.from_grid(read_workbook(content))
    evident = unicode_encoding(content)
    text = decode(content, name, encoding or evident or ASSUMED)
    grid = read_arff(text) if is_arff(text) else read_delimited(text)
    if not evident and not encoding:
        grid = replace(grid, notes=("Read as Western European text. If letters look wrong, save the file as UTF-8.",))
    return replace(Table.from_grid(grid), encoding_in_doubt=not evident)
