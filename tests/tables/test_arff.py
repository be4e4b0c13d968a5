import pytest

from lvqviz import DataError
from tests.tables.files import ARFF, POINTS, load, points, read


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_names_come_from_the_attributes(line_end):
    data = load((ARFF + "% it's \"the end\n%\n").replace("\n", line_end))
    assert (points(data), data.feature_names, data.notes) == (POINTS, ("length", "body mass"), ())


@pytest.mark.parametrize(
    ("typed", "name"), [("'Käfer, groß'", "Käfer, groß"), ('"stag beetle"', "stag beetle"), (r"'it\'s'", "it's")]
)
def test_quoted_classes(typed, name):
    assert set(load(ARFF.replace("beetle", typed)).class_names) == {name, "moth"}


def test_a_question_mark_is_a_missing_value():
    assert load(ARFF + "?,1,moth\n").notes == ("1 row left out: no usable number in “length” (“?” on line 15).",)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (ARFF.replace("@DATA", ""), "no @data line"),
        (ARFF + "{0 1.5, 2 moth}\n", "sparse"),
        (ARFF.replace("@DATA", "@attribute extra real\n@DATA"), "4 names, but line 10 has 3 cells"),
    ],
    ids=["no data", "sparse", "too many attributes"],
)
def test_refusals(content, message):
    with pytest.raises(DataError, match=message):
        read(content)
