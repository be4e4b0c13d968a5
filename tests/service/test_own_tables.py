"""Choosing among a user's files, sheets and columns."""

import json

import pytest

from tests.runs.helpers import table
from tests.service.tab import Document, RefusedError, Tab
from tests.tables.files import HEADER, ROWS, text, workbook
from tests.tables.test_inputs import INPUTS

TREES = (INPUTS / "first_sheet_is_working.xlsx").read_bytes()
# Both “grade” and “kind” could be the class.
GRADED = text(
    [
        ["id", "grade", "length", "mass", "span", "kind"],
        *([n + 1, n % 3 + 1, n % 7 + 0.5, n * n % 11 + 0.25, n % 5 + 0.1, "ab"[n % 2]] for n in range(30)),
    ]
).encode()


def trained_on(tab):
    """The names of the features and of the classes."""
    assert not tab.scene["problem"]
    data = json.loads(tab.export("saved"))["data"]
    return data["feature_names"], data["class_names"]


def datasets(tab):
    options = Document(tab.view["settings_html"]).named("option")
    return [(it.text, it.attributes["value"]) for it in options if it.attributes["value"].startswith("file-")]


def test_a_workbook_opens_at_its_data_and_another_sheet_can_be_chosen():
    tab = Tab().open("trees.xlsx", TREES)
    assert (tab.link["v"], tab.link["sheet"], trained_on(tab)) == ("3", "Data", (["mass", "width"], ["elm", "oak"]))
    assert tab.options("sheet") == tab.html.named("select")[0].pieces == ["Data", "Working"]
    tab.set(sheet="Working")
    assert trained_on(tab.visit(tab.address)) == (["d1", "d2"], ["1", "2"])
    with pytest.raises(RefusedError, match="no visible sheet “Results”"):
        tab.set(sheet="Results")


def test_a_link_without_a_sheet_opens_the_longest():
    file = Tab().open("trees.xlsx", TREES).link["file"]
    tab = Tab(f"?v=1&dataset=upload&file={file}&label=3&x=1&y=2").open("trees.xlsx", TREES)
    assert trained_on(tab) == (["d1", "d2"], ["1", "2"])


@pytest.mark.parametrize("name", ["v1.0", "a&b=c #1 ", "<i>Größe"])
def test_any_name_of_a_sheet_travels_in_a_link(name):
    content = workbook(data=[HEADER, *ROWS], **{name: [["a", "b", "c"], *ROWS]})
    tab = Tab().open("book.xlsx", content).set(sheet=name)
    assert trained_on(tab.visit(tab.address))[0] == ["a", "b"]


def test_columns_and_edits_stay_with_their_sheet():
    tab = Tab().open("book.xlsx", workbook(one=[HEADER, *ROWS], two=[HEADER, *ROWS])).set(x=1).drag(0, (1, 2))
    edits = tab.link["edits"]
    assert "edits" not in tab.set(sheet="two").link
    assert tab.set(sheet="one").link["edits"] == edits


def test_a_vector_is_trained_on_whole():
    tab = Tab().open("vectors.csv", (INPUTS / "vector_in_one_cell_numbered.csv").read_bytes())
    assert trained_on(tab) == ([f"Vector [{n}]" for n in (1, 2, 3, 4)], ["1", "2"])


def test_files_of_one_name_keep_their_titles_and_their_classes():
    tab = Tab().open("data.csv", GRADED).set(label=1)
    first = f"file-{tab.link['file']}"
    listed = datasets(tab.open("data.csv", table()))
    second = f"file-{tab.link['file']}"
    assert len(dict(listed)) == 2
    tab.files = dict(reversed(tab.files.items()))  # as a browser does when it sends a file again
    assert trained_on(tab.set(dataset=first))[1] == ["1", "2", "3"]
    assert datasets(tab) == listed
    assert trained_on(tab.set(dataset=second))[1] == ["cat", "dog"]


@pytest.mark.parametrize(
    ("features", "left"),
    [
        ("", ["mass", "length"]),
        ("all", ["length", "mass", "span"]),
        ("1_3_4", ["mass", "span"]),
        ("1_2", ["mass", "length"]),
    ],
)
def test_a_feature_that_is_chosen_as_the_class_gives_way(features, left):
    tab = Tab().open("graded.csv", GRADED)
    assert "It could also be “grade”." in tab.view["notes"][0]
    assert trained_on(tab.set(features=features, label=1)) == (left, ["1", "2", "3"])
    assert trained_on(tab.set(features=""))[0] == ["mass", "length"]
    assert "grade" not in tab.options("x")


def test_a_class_that_is_put_on_an_axis_gives_way():
    tab = Tab().open("graded.csv", GRADED).set(label=1, column="y 1")
    assert trained_on(tab) == (["mass", "grade"], ["a", "b"])


@pytest.mark.parametrize(("label", "ticked"), [(5, "1_2_3"), (1, "3_2_4")])
def test_choose_starts_with_measurements(label, ticked):
    buttons = Document(Tab().open("graded.csv", GRADED).set(label=label).view["settings_html"]).named("button")
    assert next(it for it in buttons if it.text == "Choose").attributes["value"] == ticked


@pytest.mark.parametrize("features", ["all", "4_2_3"])
def test_a_saved_experiment_keeps_its_axes(features):
    tab = Tab().open("graded.csv", GRADED).set(features=features, shadow="features", x=4, y=3)
    reopened = Tab().open("experiment.json", tab.export("saved"))
    assert reopened.scene["plane"] == tab.scene["plane"]
    assert reopened.options("x")[int(reopened.link["x"])] == "span"
    assert Tab().open("again.json", reopened.export("saved")).scene["plane"] == tab.scene["plane"]
