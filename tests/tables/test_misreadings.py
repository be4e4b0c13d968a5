"""Tables that could pass for other data than they hold."""

import pytest

from lvqviz import DataError, load_dataset
from tests.tables.files import HEADER, POINTS, ROWS, load, points, read, text
from tests.tables.test_inputs import INPUTS, sizes

SCALED = [[x / 10, y / 2000, kind] for x, y, kind in ROWS]
TREES = {"elm": 4, "oak": 4}


@pytest.mark.parametrize(
    ("file", "note"),
    [
        ("stacked_raw_and_scaled.xlsx", "a second table starts on line 13 (“SCALED”)"),
        ("stacked_other_columns.csv", "a second table starts on line 11 (“alpha”)"),
        ("class_lost_to_gaps.csv", "The class “ash” is gone: no such row has a usable number"),
        ("first_sheet_is_working.xlsx", "Read the sheet “Data”. The workbook also has “Working”."),
        ("vector_in_one_cell.csv", None),
    ],
)
def test_the_trees_are_found(file, note):
    data = load_dataset(INPUTS / file)
    assert (sizes(data), data.X.mean(axis=0).tolist()) == (TREES, pytest.approx([522.75, 4.1375]))
    assert note in data.notes[-1] if note else data.notes == ()


@pytest.mark.parametrize(
    ("below", "line"),
    [
        ([[], HEADER, *SCALED], 9),
        ([["Scaled"], HEADER, *SCALED], 8),
        ([["x1", "x2", "t"], *SCALED], 8),
        ([[], ["w1", "w2"], *[[0.5, 0.25]] * 40], 9),
        ([[], list("abcdefgh"), *[range(8)] * 40], 9),
        ([[], HEADER, *SCALED, [], HEADER, *SCALED], 9),
    ],
    ids=["after a gap", "under a title", "other names", "narrower", "wider", "two more"],
)
def test_only_the_first_of_stacked_tables_is_read(below, line):
    data = load(text([HEADER, *ROWS, *below]))
    assert (points(data), data.feature_names) == (POINTS, ("length", "mass"))
    assert f"a second table starts on line {line} " in data.notes[0]


def test_a_few_prototypes_above_the_data_are_skipped():
    data = load(text([["w1", "w2", "class"], *SCALED[:2], [], HEADER, *ROWS]))
    assert (points(data), data.notes) == (POINTS, ("3 lines above the table skipped, from “w1”.",))


@pytest.mark.parametrize("between", [[], ["Second day"], ["torn", "wet", "moth"], ["# later", "by torchlight"]])
def test_a_gap_or_a_remark_does_not_end_the_table(between):
    assert points(load(text([HEADER, *ROWS[:4], between, *ROWS[4:]]))) == POINTS


def test_a_table_for_each_class_is_one_table():
    data = load(text([HEADER, *ROWS[::2] * 2, [], HEADER, *ROWS[1::2] * 2]))
    assert sizes(data) == {"beetle": 6, "moth": 6}


def test_a_class_that_is_lost_to_short_rows_is_named():
    data = load(text([HEADER, *ROWS, [7.5, "wasp"], [8.5, "wasp"]], " "))
    assert data.notes[0].endswith("No row with “wasp” is left.")


def test_the_loss_of_all_classes_but_one_names_its_cause():
    with pytest.raises(DataError, match=r"only one class.*“mass”.*The classes “moth” and “wasp” are gone"):
        load(text([HEADER, *ROWS[::2], [1, "", "moth"], [2, "?", "wasp"]]))


def test_a_measurement_that_repeats_is_called_a_guess():
    file = INPUTS / "feature_as_class.csv"
    assert load_dataset(file).notes == ("“turnover” is taken as the class. That is a guess: it may be a measurement.",)
    assert load_dataset(file, label="turnover").notes == ()


def test_a_last_column_that_numbers_prototypes_beats_a_chance_repeat():
    assert load_dataset(INPUTS / "feature_as_class_prototypes.csv").label_name == "decision"


@pytest.mark.parametrize("features", [None, "all"])
def test_a_vectors_numbers_are_the_features_and_follow_the_files_own_columns(features):
    file = INPUTS / "vector_in_one_cell_numbered.csv"
    data = load_dataset(file, features=features)
    assert (data.X[:2].tolist(), data.label_name) == ([[1, 0, 1, 1], [1, 1, 0, 1]], "Class")
    assert read(file.read_bytes()).columns[:4] == ("No", "Vector", "Class", "Vector [1]")


@pytest.mark.parametrize("form", ["[{}, {}]", "({},{})", "[ {}  {} ]", "{} {}", "{{{}; {}}}", "({}; {}) comma"])
@pytest.mark.parametrize("header", [[], [["point", "kind"]]])
def test_ways_to_write_a_vector(form, header):
    cells = [form.format(x, y) for x, y, _ in ROWS]
    cells = [cell.removesuffix(" comma").replace(".", ",") if "comma" in form else cell for cell in cells]
    assert (
        points(load(text([*header, *([f'"{cell}"', row[2]] for cell, row in zip(cells, ROWS, strict=True))]))) == POINTS
    )


@pytest.mark.parametrize("row", ["[{}, {}, {}, {}],{}", "({},{},{},{}),{}", "[{} {} {} {}] {}", "({}; {}; {}; {});{}"])
def test_a_vector_needs_no_quotation_marks(row):
    vectors = [[x, y, -x, 2 * y] for x, y, _ in ROWS]
    content = "\n".join(row.format(*vector, kind) for vector, (_, _, kind) in zip(vectors, ROWS, strict=True))
    assert load(content).X.tolist() == vectors


def test_pairs_of_whole_numbers_are_not_negative_decimals():
    assert load('p,kind\n"(1,2)",a\n"(3,5)",a\n"(7,1)",b\n"(8,4)",b\n').X.tolist() == [[1, 2], [3, 5], [7, 1], [8, 4]]


def test_a_vector_of_another_length_is_quoted():
    data = load("p,kind\n[1 2],a\n[3 5],a\n[7 1 9],b\n[8 4],b\n")
    assert data.notes == ("1 row left out: no usable number in “p [1]” (“[7 1 9]” on line 4).",)


def test_a_vector_beside_measurements_can_be_the_class():
    data = load(text([x, y, "[1 0]" if kind == "moth" else "[0 1]"] for x, y, kind in ROWS), features="all")
    assert (data.X.shape, sizes(data)) == ((6, 2), {"[0 1]": 3, "[1 0]": 3})
