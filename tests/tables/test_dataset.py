"""What a Table offers, and the Dataset that it makes."""

import weakref
from dataclasses import FrozenInstanceError

import numpy as np
import pytest

from lvqviz import DataError, load_dataset
from lvqviz.data.tables import Columns
from tests.tables.files import POINTS, load, points, read, text

WIDE = text([["id", "a", "b", "same", "site", "class"], *([n, n / 2, n * n, 5, "bog", "xy"[n % 2]] for n in range(20))])


def with_classes(names):
    return text([["a", "b", "class"], *([n / 2, n * n, name] for n, name in enumerate(names * 2))])


def test_a_table_is_an_immutable_value_that_can_be_weakly_held():
    table = read(text())
    assert weakref.ref(table)() is table
    with pytest.raises(FrozenInstanceError):
        table.rows = 0
    table.dataset(table.proposal).X[:] = 0
    assert points(table.dataset(table.proposal)) == POINTS


def test_the_preview_shows_cells_as_typed():
    table = read("a;b;c\n1,50;NA;x\n2;3;y\n4;5;x\n")
    assert table.preview(2) == [["1,50", "NA", "x"], ["2", "3", "y"]]
    assert (table.preview(0), len(table.preview(99)), table.rows) == ([], 3, 3)


def test_class_names_are_kept_as_typed():
    names = ["#", "None", "<b>x</b>", "![a](b)", "$x$", "=1+1", "007", "TRUE", "-", "it's", "a\\b", "甲虫"]
    assert [name for *_, name in points(load(with_classes(names)))] == names * 2


def test_numbered_classes_are_in_numeric_order():
    assert load(with_classes(["10", "2", "-1"])).class_names == ("-1", "2", "10")


def test_the_two_ways_to_store_an_accent_are_one_class():
    assert load(with_classes(["caf\u00e9", "cafe\u0301", "tea"])).class_names == ("café", "tea")


@pytest.mark.parametrize("pair", [["Moth", "moth"], ["moth", "moth."], ["1", "1.0"]])
def test_classes_that_look_alike_are_pointed_out(pair):
    assert load(with_classes(pair)).notes[0].startswith("“{}” and “{}” are kept as two classes.".format(*pair))


def test_each_row_left_out_is_counted_once_and_unused_columns_cost_none():
    data = load("a,b,sex,class\n1,2,NA,x\nNA,NA,f,x\nabout 3,4,m,y\n5,,f,y\n6,7,m,?\n8,9,,y\n", label="class")
    assert points(data) == [(1, 2, "x"), (8, 9, "y")]
    assert data.notes == (
        "2 rows left out: no usable number in “a” (such as “about 3” on line 4).",
        "1 row left out: no usable number in “b” (an empty cell on line 5).",
        "1 row left out: no class in “class” (“?” on line 6).",
    )


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ((1, 2, 0), "“id” has 20 different values, too many classes for 20 rows: it is an id"),
        ((1, 2, 4), "“site” has only one class, “bog”"),
        ((1, 3, 5), "“same” is 5 in every row"),
        ((4, 2, 5), r"“site” is not a column of numbers \(“bog” on line 2\)"),
        ((1, 1, 5), "“a” is chosen twice"),
        ((1, 2, 2), "“b” is chosen twice"),
        ((1, 2, 6), "no column with index 6"),
        ((-1, 2, 5), "no column with index -1"),
        ((1.0, 2, 5), "no column with index 1.0"),
    ],
)
def test_an_unusable_choice_gets_a_message(columns, message):
    with pytest.raises(DataError, match=message):
        read(WIDE).dataset(Columns(columns[:2], columns[2]))


def test_no_complete_row():
    with pytest.raises(DataError, match=r"No row has every feature and a class\. 2 rows left out"):
        load("a,b,c\n1,,x\n2,,y\n,3,x\n,4,y\n")


def test_load_dataset_takes_names_and_indexes(tmp_path):
    (path := tmp_path / "wide.csv").write_text(WIDE)
    assert load_dataset(path).feature_names == ("a", "b")
    data = load_dataset(str(path), x="B", y=np.int64(1), label="class")
    assert (data.feature_names, points(data)[3]) == (("b", "a"), (9, 1.5, "y"))
    with pytest.raises(DataError, match=r"no column “mass”\. The columns are “id”, “a”"):
        load_dataset(path, x="mass")


@pytest.mark.parametrize("name", ["absent.csv", ".", "nul\0.csv"])
def test_an_unreadable_path_is_a_data_error(tmp_path, name):
    with pytest.raises(DataError, match="Cannot read"):
        load_dataset(tmp_path / name)


def test_something_that_is_no_path_is_refused():
    with pytest.raises(DataError, match="path of a file, not a list"):
        load_dataset([[1, 2, "a"]])


def test_features_are_all_the_measurements_or_a_list():
    data = load(WIDE, features="all")
    assert (data.feature_names, data.label_name) == (("a", "b"), "class")
    assert data.notes == ("Not used as features, being ids, constant, mostly empty or in a vector: “id” and “same”.",)
    assert load(WIDE, features=["b", 3, "a"]).X[3].tolist() == [9, 5, 1.5]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"features": "a"}, "or a list of columns"),
        ({"features": 3}, "or a list of columns"),
        ({"features": ["a"]}, "At least two features"),
        ({"features": "all", "x": "a"}, "either features, or x and y"),
        ({"blocks": 2, "label": "class"}, "either label or blocks"),
        ({"blocks": "2"}, "equal blocks"),
        ({"encoding": "klingon"}, "“klingon” is not an encoding"),
        ({"encoding": "hex"}, "“hex” is not an encoding"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(DataError, match=message):
        load(WIDE, **options)
