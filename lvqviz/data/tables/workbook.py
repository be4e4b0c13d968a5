"""Excel workbooks.

The calamine library is fast, but it holds a sheet as a full rectangle, so one stray cell far away can cost gigabytes,
and it aborts when memory runs out. It therefore runs in a process of its own, `sheet_export.py`, with limited memory.
"""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from lvqviz import limits
from lvqviz.data.dataset import DataError
from lvqviz.data.tables.grid import HEAD_ROWS, TOO_MANY_COLUMNS, TOO_MANY_ROWS, Grid, grid_of, split_cells, split_lines
from lvqviz.data.wording import counted, listed, quoted

EXPORTER = Path(__file__).with_name("sheet_export.py")
TIMEOUT_SECONDS = 30
XLSX_SIGNATURE, XLS_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
REFUSALS = {
    "damaged": "The file is not an Excel workbook, or it is damaged or has a password. Save it again as .xlsx or CSV.",
    "unpacked": "The workbook unpacks to more than {megabytes} MB, which is the limit. "
    "Copy the columns you need into a new one.",
    "size": "The workbook is too large to read, or has stray cells far from its table. "
    "Copy the table into a new workbook, or save it as CSV.",
    "rows": TOO_MANY_ROWS,
    "columns": TOO_MANY_COLUMNS,
}


def read_workbook(content: bytes, sheet: str | None) -> Grid:
    arguments = (sheet, limits.UNPACKED_BYTES, limits.ROWS + HEAD_ROWS, limits.COLUMNS, 2 * limits.UPLOAD_BYTES)
    command = [sys.executable, "-P", str(EXPORTER), *map(json.dumps, arguments)]
    try:
        export = subprocess.run(command, input=content, capture_output=True, timeout=TIMEOUT_SECONDS, check=True)
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
        raise DataError(REFUSALS["size"]) from error

    first_line, _, text = export.stdout.decode().partition("\n")
    report = json.loads(first_line)
    if "refusal" in report:
        raise DataError(REFUSALS[report["refusal"]].format(megabytes=limits.UNPACKED_BYTES // 2**20))
    name, *others = sheets = report["sheets"]
    if sheet and sheet != name:
        raise DataError(f"There is no visible sheet {quoted(sheet)}. The workbook has {listed(sheets, 20)}.")
    grid = grid_of(split_cells(split_lines(text), ","))
    notes = [f"Read the sheet {quoted(name)}. The workbook also has {listed(others, 8)}."] if others else []
    if hidden := sorted(set(report["hidden"]).intersection(grid.lines)):
        notes.append(
            f"{counted(len(hidden), 'hidden row')} read with the rest, from line {hidden[0]}. "
            "To leave hidden rows out, delete them."
        )
    return replace(grid, decimal_mark=".", notes=tuple(notes), sheets=tuple(sheets) if others else ())
