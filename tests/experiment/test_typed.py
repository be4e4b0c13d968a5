import pytest
from msgspec.structs import replace

from lvqviz.data.dataset import DataError
from lvqviz.experiment.edits import Place, Typed
from lvqviz.experiment.typed import Sheets, as_sheets, read_sheets
from tests.experiment.helpers import final, trained

SHEETS = Sheets(
    [("1,5", "−2", "dog"), ("", " ", ""), ("3", "1e1", " cat ")], [("0", "0", "dog"), ("4", "8", "cat")], "3, 1;3"
)


def test_sheets_are_read_as_typed_and_written_back():
    typed = read_sheets(SHEETS)
    assert typed == Typed(("cat", "dog"), ((1.5, -2, 1), (3, 10, 0)), ((0, 0, 1), (4, 8, 0)), (1, 0, 1))
    assert read_sheets(as_sheets(typed)) == typed


def test_an_exercise_runs_in_the_typed_order_and_replaces_earlier_edits():
    result = trained("dataset=typed&variant=lvq1", Place(0, 0, 1, 9, 9), read_sheets(SHEETS))
    assert final(result).tolist() == [[0.75, -1], [3.25, 9.5]]


def test_an_exercise_may_have_a_single_sample():
    assert len(trained("dataset=typed", read_sheets(replace(SHEETS, points=SHEETS.points[:1], order=""))).run) == 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"points": []}, "Points: type at least one row"),
        ({"points": [("1", "", "dog")]}, "Points, row 1: x₂ is blank"),
        ({"points": [("", "", ""), ("one", "1", "dog")]}, "Points, row 2: x₁ is “one”"),
        ({"points": [("nan", "1", "dog")]}, "Type a number"),
        ({"points": [("1e13", "1", "dog")]}, "within ±1e"),
        ({"points": [("1,500", "1", "dog")]}, "two ways"),
        ({"points": [("+1,500", "1", "dog")]}, "two ways"),
        ({"points": [("1", "1", "")]}, "class is blank"),
        ({"points": [("1", "1", "Dog")]}, "class Dog has no prototype"),
        ({"points": [("1", "1", "x" * 41)]}, "longer than 40"),
        ({"prototypes": SHEETS.prototypes[:1]}, "at least two rows"),
        ({"prototypes": SHEETS.prototypes * 51}, "limit is 100"),
        ({"prototypes": SHEETS.prototypes + [("0", "0", name) for name in "abcdefghijk"]}, "not 13"),
        ({"order": "1 2"}, "“2” is not the number of a filled row"),
        ({"order": "1 " * 50_001}, "limit is 50,000"),
    ],
)
def test_a_fault_is_named(change, message):
    with pytest.raises(DataError, match=message):
        read_sheets(replace(SHEETS, **change))
