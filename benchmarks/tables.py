"""How the time and the memory to load a table grow with its rows and columns."""

import tracemalloc
from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import TypeVar
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
from openpyxl import Workbook

from benchmarks.result import Result
from lvqviz import limits
from lvqviz.data.tables import load_dataset, read_table

Rows = list[list[float | str]]
Argument = TypeVar("Argument")

FEW_ROWS = limits.ROWS // 10
MOST_GROWTH = 15  # for ten times the rows, with room for noise
SHEET_PART = "xl/worksheets/sheet1.xml"


def measure() -> list[Result]:
    few, many = _rows(FEW_ROWS), _rows(limits.ROWS)
    results = []
    for name, write in (("CSV", _csv), ("xlsx", _xlsx)):
        small, large = write(few), write(many)
        seconds, memory = _seconds(_load, large), _peak_bytes(large)
        results += [
            Result(f"{name}: load {limits.ROWS:,} rows", seconds, "s", at_most=5),
            Result(f"{name}: time for 10× the rows", seconds / _seconds(_load, small), "×", at_most=MOST_GROWTH),
            Result(f"{name}: peak Python memory for {limits.ROWS:,} rows", memory / 2**20, "MB"),
            Result(f"{name}: memory for 10× the rows", memory / _peak_bytes(small), "×", at_most=MOST_GROWTH),
        ]
    table = read_table(_csv(many), "table")
    change = _seconds(table.dataset, table.proposal)
    results.append(Result(f"Change a column of {limits.ROWS:,} rows", 1000 * change, "ms"))
    for name, decimals in (("measurements", 4), ("single digits", 0)):
        wide, title = _wide_csv(decimals), f"20 MB of {name} in {limits.COLUMNS:,} columns"
        results += [
            Result(f"{title}: load", _seconds(_load, wide), "s"),
            Result(f"{title}: peak Python memory", _peak_bytes(wide) / 2**20, "MB", at_most=150),
        ]
    with TemporaryDirectory() as folder:
        for name, content in (("150 rows", _csv(_rows(150))), (f"{limits.NUMBERS:,} numbers", _most_numbers())):
            (path := Path(folder, "table.csv")).write_bytes(content)
            seconds = _seconds(partial(load_dataset, features="all"), path)
            results.append(Result(f"load_dataset, all features of {name}", 1000 * seconds, "ms"))
    return results


def _load(content: bytes) -> None:
    table = read_table(content, "table")
    table.dataset(table.proposal)


def _seconds(action: Callable[[Argument], object], argument: Argument) -> float:
    times = []
    for _ in range(2):
        start = perf_counter()
        action(argument)
        times.append(perf_counter() - start)
    return min(times)


def _peak_bytes(content: bytes) -> int:
    """In this process: the one that opens a workbook has its own fixed ceiling."""
    tracemalloc.start()
    _load(content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _rows(count: int) -> Rows:
    """An id, four measurements with a few gaps, and a class."""
    measurements = np.random.RandomState(0).normal(50, 10, (count, 4)).round(4).tolist()
    rows: Rows = [[n, *row, ("beetle", "moth", "wasp")[n % 3]] for n, row in enumerate(measurements)]
    for row in rows[::1000]:
        row[1] = "NA"
    return [["id", "length", "width", "height", "mass", "kind"], *rows]


def _wide_csv(decimals: int) -> bytes:
    """As many columns and bytes as the limits allow."""
    row_bytes = limits.COLUMNS * (len(f"{0:.{decimals}f}") + 1)
    return _numbers_csv(limits.UPLOAD_BYTES // row_bytes, limits.COLUMNS - 1, decimals)


def _most_numbers() -> bytes:
    return _numbers_csv(limits.NUMBERS // limits.FEATURES, limits.FEATURES, decimals=4)


def _numbers_csv(rows: int, features: int, decimals: int) -> bytes:
    numbers = np.random.RandomState(0).uniform(0, 9, (rows, features))
    formats = [f"%.{decimals}f"] * features + ["%d"]
    np.savetxt(file := BytesIO(), np.column_stack([numbers, np.arange(rows) % 3]), formats, delimiter=",")
    return file.getvalue()


def _csv(rows: Rows) -> bytes:
    return "\n".join(",".join(map(str, row)) for row in rows).encode()


def _xlsx(rows: Rows) -> bytes:
    """An empty workbook with its sheet written directly, since openpyxl is slow to write so many rows."""

    def cell(place: str, value: float | str) -> str:
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
        return f'<c r="{place}"><v>{value}</v></c>'

    def line(number: int, row: list[float | str]) -> str:
        cells = "".join(cell(f"{letter}{number}", value) for letter, value in zip("ABCDEF", row, strict=True))
        return f'<row r="{number}">{cells}</row>'

    lines = "".join(line(number, row) for number, row in enumerate(rows, 1))
    sheet = f"<worksheet><sheetData>{lines}</sheetData></worksheet>"
    Workbook().save(empty := BytesIO())
    with ZipFile(empty) as source, ZipFile(full := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as target:
        for name in source.namelist():
            target.writestr(name, sheet if name == SHEET_PART else source.read(name))
    return full.getvalue()
