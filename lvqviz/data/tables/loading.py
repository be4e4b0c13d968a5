"""From a file or its bytes to a Table, whatever the format."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal

from lvqviz import limits
from lvqviz.data.dataset import DataError, Dataset
from lvqviz.data.tables.table import Columns, Table
from lvqviz.data.tables.text import read_text
from lvqviz.data.tables.workbook import XLS_SIGNATURE, XLSX_SIGNATURE, read_workbook
from lvqviz.data.wording import listed, quoted

SHEETS_TRIED = 5

Key = str | int  # a column's name, or its index from 0


def load_dataset(
    path: str | os.PathLike[str],
    *,
    x: Key | None = None,
    y: Key | None = None,
    label: Key | None = None,
    features: Literal["all"] | Iterable[Key] | None = None,
    blocks: int = 0,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Dataset:
    """Read features and classes from a CSV, TSV, space-aligned, Excel or ARFF file. Raises DataError.

    Columns are given by name or by index from 0, and those left out are proposed. There are two features, `x` and `y`,
    unless `features` is a list of columns or "all" the measurements. For a file without a class column, `blocks`
    labels the rows in that many equal blocks. `encoding` is for text that is not Unicode, such as "cp1251".
    `sheet` names a workbook's sheet.
    """
    if not isinstance(path, str | os.PathLike):
        raise DataError(f"load_dataset takes the path of a file, not a {type(path).__name__}.")
    wants_all = isinstance(features, str) and features == "all"
    if features is not None and (x is not None or y is not None):
        raise DataError("Give either features, or x and y.")
    if blocks and label is not None:
        raise DataError("Give either label or blocks.")
    if features is not None and not wants_all and (isinstance(features, str) or not isinstance(features, Iterable)):
        raise DataError(f'features is "all" or a list of columns, not {features!r}.')
    try:
        with Path(path).open("rb") as file:
            content = file.read(limits.UPLOAD_BYTES + 1)
    except (OSError, ValueError) as error:
        raise DataError(f"Cannot read “{path}”: {getattr(error, 'strerror', error)}.") from error
    table = read_table(content, Path(path).name, encoding, None if sheet is None else str(sheet).strip())

    keys = (key for key in (x, y) if key is not None) if features is None or wants_all else features
    chosen = [table.index(key) for key in keys]
    class_column = None if blocks else table.propose_label(chosen) if label is None else table.index(label)
    spare = [index for index in table.axes(class_column) if index not in chosen]
    if wants_all:
        chosen = list(table.all_features(class_column))
    elif features is None:
        added = spare[: 2 - len(chosen)] if chosen else list(table.propose_features(class_column))
        chosen = added + chosen if x is None else chosen + added
    data = table.dataset(Columns(tuple(chosen), class_column, blocks), label_proposed=label is None)
    if wants_all and (unused := [table.columns[index] for index in sorted(set(spare) - set(chosen))]):
        note = f"Not used as features, being ids, constant, mostly empty or in a vector: {listed(unused, 8)}."
        return replace(data, notes=(*data.notes, note))
    return data


def read_table(content: bytes, name: str, encoding: str | None = None, sheet: str | None = None) -> Table:
    """Read a file's bytes. The content decides the format, since extensions mislead; `name` is only for messages.

    A workbook's `sheet` is proposed if it is None, and is the longest table if it is "".
    """
    if len(content) > limits.UPLOAD_BYTES:
        raise DataError(
            f"{quoted(name)} is larger than {limits.UPLOAD_BYTES // 2**20} MB, which is the limit. "
            "Save fewer rows or columns."
        )
    if not content or content.isspace():
        raise DataError(f"{quoted(name)} is empty.")
    if content.startswith(b"MATLAB ") and b"MAT-file" in content[:20]:
        raise DataError(f"{quoted(name)} is a MATLAB file. Save it as CSV, in MATLAB with writematrix(X, 'data.csv').")
    if content.startswith((XLSX_SIGNATURE, XLS_SIGNATURE)):
        return _read_sheet(content, sheet)
    if sheet:
        raise DataError(f"{quoted(name)} is not a workbook, so it has no sheet {quoted(sheet)}.")
    return Table.from_grid(read_text(content, name, encoding))


def _read_sheet(content: bytes, sheet: str | None) -> Table:
    """If the proposed sheet holds no table, try the next, since the user can choose a sheet only once one opens."""
    grid = read_workbook(content, sheet)
    try:
        return Table.from_grid(grid)
    except DataError as error:
        for other in grid.sheets[1:SHEETS_TRIED] if sheet is None else ():
            with suppress(DataError):
                return Table.from_grid(read_workbook(content, other))
        raise DataError(" ".join([str(error), *grid.notes])) from None
