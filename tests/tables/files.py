"""Small files, written on the spot."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from lvqviz.data.tables import load_dataset, read_table

HEADER = ["length", "mass", "kind"]
ROWS = [
    [1.5, 20.25, "beetle"],
    [-2.5, 1200.5, "moth"],
    [3.25, 18.0, "beetle"],
    [0.75, 31.5, "moth"],
    [4.5, 22.75, "beetle"],
    [2.0, 40.5, "moth"],
]
POINTS = [tuple(row) for row in ROWS]
ARFF = """% Insects
@RELATION insects

@ATTRIBUTE length\tREAL
@attribute 'body mass' \tnumeric
@ATTRIBUTE class \t{beetle,moth}

@DATA
""" + "".join(f"{x},{y},{kind}\n" for x, y, kind in ROWS)


def text(rows=(HEADER, *ROWS), separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def workbook(hidden=(), **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file := BytesIO())
    return file.getvalue()


def unzipped(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return file.getvalue()


def read(content):
    return read_table(content.encode() if isinstance(content, str) else content, "insects")


def load(content, **columns):
    with TemporaryDirectory() as folder:
        (path := Path(folder, "insects")).write_bytes(content.encode() if isinstance(content, str) else content)
        return load_dataset(path, **columns)


def points(data):
    return [(x, y, data.class_names[code]) for (x, y), code in zip(data.X.tolist(), data.y, strict=True)]
