"""Encodings, separators and what surrounds the rows."""

import pytest

from lvqviz import DataError
from lvqviz.data.tables import ENCODINGS
from tests.tables.files import HEADER, POINTS, ROWS, load, points, read, text

CLEAN = text()
SAME_AS_CLEAN = {
    "semicolons": text(separator=";"),
    "decimal commas": text(separator=";").replace(".", ","),
    "tabs": text(separator="\t"),
    "tabs and decimal commas": text(separator="\t").replace(".", ","),
    "doubled tabs": text(separator="\t").replace("1.5\t", "1.5\t\t"),
    "bars": text(separator="|"),
    "one space": text(separator=" "),
    "aligned by spaces": "".join(f"{x:>8} {y:>9}  {kind:<8}\n" for x, y, kind in [HEADER, *ROWS]),
    "space after comma": text(separator=", "),
    "space around comma": text(separator=" , "),
    "all quoted": text([[f'"{cell}"' for cell in row] for row in [HEADER, *ROWS]]),
    "quoted decimal commas": text([[f'"{cell}"'.replace(".", ",") for cell in row] for row in [HEADER, *ROWS]]),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no final newline": CLEAN.strip(),
    "blank rows": CLEAN.replace("\n", "\n\n  \n,,\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators below the header": text([HEADER, *([*row, ""] for row in ROWS)]),
    "row names with no name above": text([HEADER, *([n, *row] for n, row in enumerate(ROWS, 1))], " "),
    "header as a comment": "# " + CLEAN,
    "header as a comment, with spaces": "# " + text(separator=" "),
    "a last column that one row fills": CLEAN.replace("kind", "kind,remark").replace("31.5,moth", "31.5,moth,wet"),
    "colour codes": CLEAN.replace("moth", "\x1b[32mmoth\x1b[0m", 1),
    "NUL padding": CLEAN.replace("moth", "moth\0"),
}


@pytest.mark.parametrize("content", SAME_AS_CLEAN.values(), ids=SAME_AS_CLEAN)
def test_ordinary_variations_read_as_the_clean_file(content):
    data = load(content)
    assert (points(data), data.feature_names, data.notes) == (POINTS, ("length", "mass"), ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings(encoding):
    data = load("Länge;Breite;Art\r\n1,5;2,0;Käfer\r\n2,5;3,0;Motte\r\n".encode(encoding))
    assert data.feature_names == ("Länge", "Breite")
    assert points(data) == [(1.5, 2.0, "Käfer"), (2.5, 3.0, "Motte")]
    assert any("choose another encoding" in note for note in data.notes) == (encoding == "cp1252")


def test_a_windows_file_of_one_row():
    table = read("Länge;Breite;Art\n1,5;2,0;Käfer".encode("cp1252"))
    assert (table.columns, table.preview(5)) == (("Länge", "Breite", "Art"), [["1,5", "2,0", "Käfer"]])


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize(
    "title",
    ["Insects\n\n", "Insects,,\n,,\n", "sep=,\n", "# Caught in May, by net\n# Trap 7\n", "Site,Meadow\nRows,6\n\n"],
)
def test_a_title_is_skipped_with_a_note(title, header):
    data = load(title + (CLEAN if header else text(ROWS)))
    assert points(data) == POINTS
    assert data.feature_names == (("length", "mass") if header else ("column 1", "column 2"))
    assert "above the table skipped" in data.notes[0]


def test_the_header_is_found_between_group_names_and_units():
    data = load(text([["size", "size", "animal"], HEADER, ["mm", "mg", ""], *ROWS]))
    assert (points(data), data.feature_names) == (POINTS, ("length", "mass"))
    assert data.notes[1] == "1 row left out: no usable number in “length” (“mm” on line 3)."


@pytest.mark.parametrize("header", [["0", "1", "2"], ["2019", "2020", "kind"], ["length", "2020", "kind"]])
def test_numbers_as_column_names(header):
    table = read(text([header, *ROWS]))
    assert (list(table.columns), table.rows) == (header, len(ROWS))


@pytest.mark.parametrize("first", ["1,2,beetle", "0,1,moth", "1.5,2.5,wasp", "about 2,3,moth", "NA,NA,moth"])
def test_an_odd_first_row_is_no_header(first):
    table = read(f"{first}\n{text(ROWS)}")
    assert (table.columns[0], table.rows) == ("column 1", len(ROWS) + 1)


def test_a_first_row_with_only_its_words_is_no_header():
    assert read(text([["bog", "NA", "NA", "moth"], *(["bog", *row] for row in ROWS)])).rows == len(ROWS) + 1


def test_a_repeated_header_is_no_class():
    data = load(CLEAN + CLEAN)
    assert points(data) == 2 * POINTS
    assert "“length” on line 8" in data.notes[0]


def test_totals_are_no_class():
    data = load(text([row[::-1] for row in [HEADER, *ROWS, [9.5, 1333.5, "Total"]]]))
    assert data.class_names == ("beetle", "moth")
    assert data.notes == ("1 row left out: a summary below the table (“Total” on line 8).",)


def test_a_class_named_average_is_no_summary():
    assert len(load(text([row[::-1] for row in ROWS]).replace("moth", "average")).y) == len(ROWS)


@pytest.mark.parametrize(("row", "cells"), [("7.5,moth", 2), ("7,5,8.5,moth", 4)])
def test_a_row_whose_cells_may_have_slipped_is_left_out(row, cells):
    data = load(f"{CLEAN}{row}\n")
    assert points(data) == POINTS
    assert data.notes == (f"1 row left out: not 3 cells like the others (line 8 has {cells}).",)


def test_empty_cells_between_tabs_keep_their_place():
    rows = [["remark", *HEADER], *(["wet" if n % 3 else "", *row] for n, row in enumerate(ROWS))]
    assert points(load(text(rows, "\t"))) == POINTS


def test_aligned_names_may_hold_a_space():
    data = load(SAME_AS_CLEAN["aligned by spaces"].replace("mass", " body mass").replace("beetle", "stag beetle"))
    assert (data.feature_names, data.class_names) == (("length", "body mass"), ("moth", "stag beetle"))


def test_lines_are_counted_as_an_editor_does():
    data = load('remark,length,mass,kind\n\n"two\nlines",1,2,a\nx,?,3,a\ny,2,4,b\nz,3,5,a\n')
    assert "on line 5" in data.notes[0]


def test_column_names_are_unique():
    table = read(text([["", "size", "size", "kind"], *([n, *row] for n, row in enumerate(ROWS))]))
    assert table.columns == ("column 1", "size", "size (column 3)", "kind")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "“insects” is empty"),
        (b"\xef\xbb\xbf\n", "no rows of data"),
        ("length,mass,kind\n", "no rows of data"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(32)) * 9, "not text or an Excel workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "damaged or has a password"),
        ("1.5,a\n2.5,b\n", "needs two columns of numbers and has 1"),
        ("a,b,c\n5 cm,1.5,x\n6 cm,2.5,y\n", r"“5 cm” in “a” \(line 2\) is not a plain number"),
        (CLEAN.replace(".", ","), "header has 3 names, but line 2 has 5 cells"),
        (CLEAN.replace("3.25", '"3.25'), "Line 4 has a quotation mark"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_gets_a_message_that_names_the_cause(content, message):
    with pytest.raises(DataError, match=message):
        read(content)


@pytest.mark.parametrize("title", ["Insects\n", "My own list of insects\n", "6 2\n", "Inputs 2 Classes\nPatterns 6\n"])
def test_a_line_that_does_not_fit_space_aligned_rows_is_skipped_with_a_note(title):
    data = load(title + text(ROWS, " "))
    assert (points(data), data.feature_names) == (POINTS, ("column 1", "column 2"))
    assert "above the table skipped" in data.notes[0]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_wrong_encoding_never_merges_two_classes(encoding):
    content = CLEAN.encode().replace(b"beetle", b"x\x81x").replace(b"moth", b"x\x8dx")
    assert load(content, encoding=encoding).y.tolist() in ([0, 1] * 3, [1, 0] * 3)
