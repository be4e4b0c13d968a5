"""A program that reads a workbook on standard input, and writes a line of JSON and then one sheet as CSV.

Its arguments, in JSON, are those of `export`. It imports nothing of lvqviz, so that it starts quickly.
"""

import csv
import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO, StringIO
from itertools import islice
from xml.etree import ElementTree
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, MergedCellsNotSupported, SheetTypeEnum, SheetVisibleEnum

MEMORY_BYTES = 2**30
SAMPLE_ROWS = 200
DATA_SHEET = re.compile(r"(raw |train(ing)? ?)?(data ?(sets?)?|daten|datos|données|samples)|train(ing)?", re.IGNORECASE)
CALCULATION_HEADING = re.compile(r"step|epoch|iteration|iterasi|winner", re.IGNORECASE)
HIDDEN_ROW = re.compile(rb"""<(?:\w+:)?row(?=[^<>]*\shidden=["'][1t])[^<>]*\sr=["'](\d+)""")


def export(
    content: bytes, name: str | None, most_unpacked: int, most_rows: int, most_columns: int, most_characters: int
) -> str:
    """The sheet with that name. None stands for the likeliest to be the data, and "" for the longest table."""
    archive = ZipFile(BytesIO(content)) if content.startswith(b"PK") else None
    if archive and sum(part.file_size for part in archive.infolist()) > most_unpacked:
        return json.dumps({"refusal": "unpacked"})
    workbook = CalamineWorkbook.from_filelike(BytesIO(content))
    is_open_document = archive and "content.xml" in archive.namelist()  # Calamine cannot list its merged cells.
    sheets = [
        workbook.get_sheet_by_name(sheet.name, load_merged_cells=not is_open_document)
        for sheet in workbook.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    sheets.sort(key=lambda sheet: _rank(sheet, name), reverse=True)
    sheet, names = sheets[0], [sheet.name.strip() for sheet in sheets if sheet.height or sheet is sheets[0]]
    if sheet.width > most_columns:
        return json.dumps({"refusal": "columns"})

    output = StringIO()
    print(json.dumps({"sheets": names, "hidden": _hidden_rows(archive, sheet.name) if archive else []}), file=output)
    writer = csv.writer(output, lineterminator="\n")
    filled_rows = 0
    for row in _unmerged_rows(sheet) if sheet.height else ():
        filled = row.count("") < len(row)
        writer.writerow(map(_as_shown, row) if filled else ())  # Blank lines keep the sheet's row numbers.
        filled_rows += filled
        if filled_rows > most_rows or output.tell() > most_characters:
            return json.dumps({"refusal": "rows" if filled_rows > most_rows else "size"})
    return output.getvalue()


def _unmerged_rows(sheet: CalamineSheet) -> Iterator[list[object]]:
    """A cell that is merged over several rows is repeated in each of them that is not blank."""
    first_column = sheet.start[1] if sheet.start else 0
    starting = defaultdict(list)
    with suppress(MergedCellsNotSupported):
        for (top, left), (bottom, _) in sheet.merged_cell_ranges:
            if 0 <= left - first_column < sheet.width:
                starting[top].append((left - first_column, bottom))
    merged: dict[int, tuple[object, int]] = {}  # by column, the value and its last row
    for number, cells in enumerate(sheet.iter_rows()):
        row: list[object] = list(cells)
        merged.update((column, (row[column], bottom)) for column, bottom in starting.pop(number, ()))
        if merged and row.count("") < len(row):
            for column, (value, bottom) in merged.items():
                if number <= bottom:
                    row[column] = value
        yield row


def _hidden_rows(archive: ZipFile, sheet_name: str) -> list[int]:
    """The numbers of the hidden rows, from 1. Calamine omits them, so they come from the XML, which only .xlsx has."""
    with suppress(KeyError, StopIteration, ElementTree.ParseError):
        sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        sheet = next(sheet for sheet in sheets if sheet.get("name") == sheet_name)
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        target = next(entry.attrib["Target"] for entry in links if entry.get("Id") == link)
        xml = archive.read(target[1:] if target.startswith("/") else f"xl/{target}")
        return list(map(int, HIDDEN_ROW.findall(xml))) if b"hidden=" in xml else []
    return []


def _rank(sheet: CalamineSheet, wanted: str | None) -> tuple[int, ...]:
    """Higher is better. A sheet of calculations is often longer than its data, so names count for more than length."""
    top = list(islice(sheet.iter_rows(), SAMPLE_ROWS)) if sheet.height else []
    # Numbers are often stored as text, so any cell that ends in a digit counts as one.
    has_numbers = any(sum(str(cell)[-1:].isdigit() for cell in row) >= 2 for row in top)
    has_calculations = any(CALCULATION_HEADING.fullmatch(str(cell).strip()) for row in top for cell in row)
    if wanted == "":
        return has_numbers, sheet.height
    is_named_as_data = bool(sheet.height and DATA_SHEET.fullmatch(sheet.name.strip()))
    return sheet.name.strip() == wanted, is_named_as_data, has_numbers, not has_calculations, sheet.height


def _as_shown(cell: object) -> str:
    if isinstance(cell, float):
        shown = f"{cell:.15g}"  # Excel shows 15 digits, and 1.0 as 1.
        # A stored 3.751 is written as 3.7510, since text with three decimals could be read as 3751.
        return f"{shown}0" if shown[-4:-3] == "." and 1 <= abs(cell) < 1000 else shown
    if isinstance(cell, bool):
        return str(cell).upper()
    return str(cell).replace("\r", "").replace("\n", " ")


def main() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A core dump would write the user's data to disk.
        with suppress(ValueError):  # macOS refuses this limit.
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    try:
        output = export(sys.stdin.buffer.read(), *map(json.loads, sys.argv[1:]))
    except BaseException as error:  # A panic in calamine's Rust code is not an Exception.
        is_too_large = isinstance(error, MemoryError) or "limit exceeded" in str(error)
        output = json.dumps({"refusal": "size" if is_too_large else "damaged"})
    sys.stdout.buffer.write(output.encode())


if __name__ == "__main__":
    main()
