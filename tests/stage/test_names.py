"""Classes that are named by single digits keep their digit."""

import pytest

from lvqviz.explain.notation import prototype_name
from lvqviz.teaching.exercise_reading import ExerciseForm, read_exercise
from lvqviz.teaching.homework.checking import check
from tests.runs.helpers import trained
from tests.service.tab import Tab

FORM = ExerciseForm(samples="2 1 1\n4 3 2\n3.5 3 1", prototypes="1 1 1\n5 2 2\n9 9 2", alpha="0.3")


def names(tab):
    return [prototype["name"] for prototype in tab.scene["prototypes"]]


def test_names_go_on_past_z():
    assert [prototype_name("5", number) for number in (1, 2, 26, 27, 100)] == ["5a", "5b", "5z", "5aa", "5cv"]


def test_the_legend_of_the_digits_is_the_digits():
    tab = Tab("?dataset=digits&steps=1")
    assert tab.scene["plane"]["class_titles"] == list("0123456789")
    assert names(tab) == [f"{digit}a" for digit in range(10)]


def test_examine_and_a_saved_file_keep_the_names():
    tab = Tab(f"?{read_exercise(FORM).query}").set(variant="lvq3")
    examined = Tab(Tab(f"window{tab.address}&examine=1").address)
    assert names(tab) == names(examined) == names(Tab().open("saved.json", tab.export("saved"))) == ["1a", "2a", "2b"]
    assert names(examined.submit("relabel", value="2b 0")) == ["1a", "2a", "1b"]


@pytest.mark.parametrize("row", ["{} {} {}", "{}: {}, {}", "{}\t{}\t{}", "{} = ({}, {})"])
def test_a_student_can_answer_by_those_names(row):
    result = trained(read_exercise(FORM).query)
    assert check(result, 2, f"{row.format('2a', 4.7, 2.3)}\n{row.format('1a', 1.3, 1)}").agrees
