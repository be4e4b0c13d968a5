from datetime import date
from io import BytesIO

import pytest
from openpyxl import load_workbook

from lvqviz import DataError
from tests.tables.files import HEADER, POINTS, ROWS, load, points, read, text, unzipped, workbook, zipped

SHEET = [HEADER, *ROWS]


def test_numbers_stored_as_text_beside_unnamed_row_numbers():
    data = load(workbook(data=[[None, *HEADER], *([n, *map(str, row)] for n, row in enumerate(ROWS, 1))]))
    assert (points(data), data.feature_names, data.notes) == (POINTS, ("length", "mass"), ())


def test_the_data_is_found_among_other_sheets():
    summary = [["kind", "mean"], ["beetle", 3.1], ["moth", 0.1]]
    content = workbook(hidden=["old"], notes=[["A remark"]] * 20, empty=[], summary=summary, data=SHEET, old=SHEET * 2)
    data = load(content)
    assert (points(data), data.notes) == (
        POINTS,
        ("Read the sheet “data”. The workbook also has “notes” and “summary”.",),
    )


@pytest.mark.parametrize(
    "sheets",
    [
        {"short": SHEET[:4], "long": SHEET},
        {"scaled": [HEADER, *ROWS * 2], "Raw data": SHEET},
        {"Sheet1": [["Epoch", "a", "b", "c"], *([1, *row] for row in ROWS * 2)], "Sheet2": SHEET},
        {"diary": [["2024-01-02", "room 1"]] * 20, "insects": SHEET},
    ],
    ids=["the longest", "named as data", "not the working", "the one that can be read"],
)
def test_the_proposed_sheet_is_the_data(sheets):
    data, (other, own) = load(workbook(**sheets)), sheets
    assert (points(data), data.notes) == (POINTS, (f"Read the sheet “{own}”. The workbook also has “{other}”.",))


def test_a_sheet_is_chosen_by_name():
    content = workbook(**{"-test ": SHEET[:4], "train": SHEET})
    assert points(load(content, sheet="-test ")) == POINTS[:3]
    with pytest.raises(DataError, match=r"no visible sheet “tset”\. The workbook has “train” and “-test”"):
        load(content, sheet="tset")
    with pytest.raises(DataError, match="no column “width” on the sheet “train”"):
        load(content, x="width")
    with pytest.raises(DataError, match="not a workbook, so it has no sheet “train”"):
        load(text(), sheet="train")


def test_a_table_away_from_the_corner_keeps_the_sheets_row_numbers():
    data = load(workbook(data=[[], [None, "Insects"], [], *([None, *row] for row in [*SHEET, ["#DIV/0!", 1, "moth"]])]))
    assert (points(data), data.feature_names) == (POINTS, ("length", "mass"))
    assert "on line 11" in data.notes[1]


def test_cells_read_as_the_sheet_shows_them():
    rows = [["day", "a", "b", "ripe", "grade"], [date(2024, 1, 2), 0.1 + 0.2, 1.25, True, 1], [None, 2, 3, False, 2]]
    table = read(workbook(data=rows))
    assert (table.preview(1), table.numeric) == ([["2024-01-02", "0.3", "1.25", "TRUE", "1"]], (1, 2, 4))


@pytest.mark.parametrize("row", [1_048_576, 3_000])
def test_a_stray_cell_far_away_does_not_exhaust_this_process(row):
    parts = unzipped(workbook(data=SHEET))
    stray = f'<row r="{row}"><c r="XFD{row}"><v>1</v></c></row></sheetData>'.encode()
    parts["xl/worksheets/sheet1.xml"] = parts["xl/worksheets/sheet1.xml"].replace(b"</sheetData>", stray)
    with pytest.raises(DataError, match=r"stray cells far from its table|more than 1,000 columns"):
        read(zipped(parts))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (workbook(data=SHEET)[:900], "damaged"),
        (zipped({"letter.txt": "Hello"}), "not an Excel workbook"),
        (workbook(data=[]), "no rows of data"),
    ],
    ids=["cut short", "another zip", "empty"],
)
def test_refusals(content, message):
    with pytest.raises(DataError, match=message):
        read(content)


def edited(rows, change):
    book = load_workbook(BytesIO(workbook(empty=[], data=rows)))
    change(book["data"])
    book.save(file := BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(("margin", "ranges"), [(0, ["C2:C4", "C5:C8"]), (2, ["E4:E6", "E7:E10"])])
def test_a_merged_class_cell_applies_to_all_its_rows(margin, ranges):
    rows = sorted(ROWS, key=lambda row: row[2])
    sheet = [[]] * margin + [[None] * margin + row for row in [HEADER, *rows]]
    data = load(edited(sheet, lambda sheet: list(map(sheet.merge_cells, ranges))))
    assert (points(data), data.notes) == (list(map(tuple, rows)), ())


def test_hidden_rows_are_read_with_a_note():
    data = load(edited(SHEET, lambda sheet: sheet.row_dimensions.group(6, 9, hidden=True)))
    assert points(data) == POINTS
    assert data.notes == ("2 hidden rows read with the rest, from line 6. To leave hidden rows out, delete them.",)
