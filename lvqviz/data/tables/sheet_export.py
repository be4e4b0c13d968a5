"""A program: a workbook on standard input; a line of JSON, then its data sheet as CSV, on standard output.

Its arguments are the most rows, columns and characters to accept. It imports nothing of lvqviz, to start quickly.
"""

import csv
import json
import sys
from contextlib import suppress
from io import BytesIO, StringIO
from itertools import islice

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MEMORY_BYTES = 2**30
SAMPLE_ROWS = 200


class RefusalError(Exception):
    """Carries the name of the limit that was passed."""


def export(content: bytes, most_rows: int, most_columns: int, most_characters: int) -> str:
    workbook = CalamineWorkbook.from_filelike(BytesIO(content))
    sheets = [
        workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
        for sheet in workbook.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    tables = [sheet for sheet in sheets if _holds_a_table(sheet)]
    sheet = max(tables or sheets, key=lambda sheet: sheet.height)
    if sheet.width > most_columns:
        raise RefusalError("columns")

    output = StringIO()
    print(json.dumps({"sheet": sheet.name, "tables": len(tables)}), file=output)
    writer = csv.writer(output, lineterminator="\n")
    filled_rows = 0
    for row in sheet.iter_rows() if sheet.height else ():
        filled = row.count("") < len(row)
        writer.writerow(map(_as_shown, row) if filled else ())  # blank lines keep the sheet's row numbers
        filled_rows += filled
        if filled_rows > most_rows:
            raise RefusalError("rows")
        if output.tell() > most_characters:
            raise RefusalError("size")
    return output.getvalue()


def _holds_a_table(sheet: CalamineSheet) -> bool:
    """Whether some row has two cells that end in a digit: numbers are often stored as text."""
    rows = islice(sheet.iter_rows(), SAMPLE_ROWS) if sheet.height else ()
    return any(sum(str(cell)[-1:].isdigit() for cell in row) >= 2 for row in rows)


def _as_shown(cell: object) -> str:
    if isinstance(cell, float):
        shown = f"{cell:.15g}"  # Excel's precision, and 1 for 1.0
        # A stored 3.751 must never be taken for 3751, as text with three decimals can be.
        return f"{shown}0" if shown[-4:-3] == "." and 1 <= abs(cell) < 1000 else shown
    if isinstance(cell, bool):
        return str(cell).upper()
    return str(cell).replace("\r", "").replace("\n", " ")


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would keep the user's data
        with suppress(ValueError):  # macOS refuses
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))


def main() -> None:
    _limit_memory()
    try:
        output = export(sys.stdin.buffer.read(), *map(int, sys.argv[1:]))
    except RefusalError as refusal:
        output = json.dumps({"refusal": str(refusal)})
    except MemoryError:
        output = json.dumps({"refusal": "size"})
    except BaseException as error:  # a panic in Rust is no Exception
        output = json.dumps({"refusal": "size" if "limit exceeded" in str(error) else "damaged"})
    sys.stdout.buffer.write(output.encode())


if __name__ == "__main__":
    main()
