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


def test_comments_quotes_and_weights_may_share_a_row():
    data = load(ARFF + "7 8 'a % b', {2} % it's {3}\n" + '9,\t10,"it\'s \\"x\\""\n11,12,\'?\'\n13,14,null\n')
    assert points(data)[6:] == [(7, 8, "a % b"), (9, 10, 'it\'s "x"'), (11, 12, "'?'"), (13, 14, "null")]


def test_a_nominal_column_is_no_feature_even_if_it_holds_numbers():
    content = "@attribute site {1,2,3}\n" + ARFF.replace("\n1.5", "\n1,1.5").split("\n-2.5")[0] + "\n2,3,4,moth\n"
    assert read(content).numeric == (1, 2)
    with pytest.raises(DataError, match="its numbers name categories"):
        load(content, x="site")


def test_a_last_nominal_column_is_the_class_in_a_file_too_short_for_repeats():
    assert load("@attribute a real\n@attribute b real\n@attribute c {7,9}\n@data\n1,2,7\n2,3,9\n").label_name == "c"
