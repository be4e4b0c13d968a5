"""A rule of the user's own, and the settings of other courses, through the app."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from numpy.testing import assert_allclose

from lvqviz import load_experiment, train
from lvqviz.core.variants import PRESETS
from tests.core.test_own_rules import TABLES
from tests.runs.helpers import trained
from tests.service.tab import Document, RefusedError, Tab

OWN = "pp_PX_XP_XX_00_00_00_00"
COURSES = sorted((Path(__file__).parents[1] / "teaching" / "own_rules").glob("*.json"))


def switch_to(tab, letters):
    for place, letter in enumerate(letters):
        if letter != "_":
            tab.set(rule=f"{place} {letter}")
    return tab


def lines(tab):
    return [row for row in Document(tab.frame["rule"]).named("tr") if "data-mark" in row.attributes]


def typed(samples, prototypes, **fields):
    return Tab("?dataset=typed").submit("exercise", samples=samples, prototypes=prototypes, **fields)


def verdict(tab, text, step):
    page = Tab(f"solution?{tab.view['query']}")
    return page, Document(page.ask("part", name="check", fields={"mine": text, "count": str(step)}))


@pytest.mark.parametrize("path", COURSES, ids=lambda path: path.stem)
def test_a_courses_exercise_ends_where_its_program_does(path):
    course = json.loads(path.read_text(encoding="utf-8"))
    fields = {name: str(value) for name, value in course["settings"].items()}
    letters = fields.pop("rule", "")
    fields |= {"variant": "lvq3"} if letters else {}
    tab = switch_to(typed(course["samples"], course["prototypes"], order=course["order"], **fields), letters)
    assert tab.link.get("rule", "") == letters
    assert_allclose(trained(tab.view["query"]).run.prototypes_at(-1), course["expected"], atol=1e-9)


def test_a_switch_keeps_the_step_and_the_rule_that_it_came_from():
    tab = Tab("?step=40&steps=90").set(rule="9 X").set(rule="10 X")
    assert [tab.link[name] for name in ("variant", "rule", "step", "origin")] == ["own", OWN, "40", "lvq3"]
    assert [row.pieces[0] for row in lines(tab) if "data-changed" in row.attributes] == ["both other"]
    link = Tab(tab.address).follow("Compare with LVQ3").link
    assert [link[name] for name in ("variant", "variant2", "rule2", "step")] == ["lvq3", "own", OWN, "40"]
    assert "rule" not in tab.set(rule="9 0").set(rule="10 0").link
    assert tab.link["variant"] == "lvq3"


def test_going_from_lvq2_to_lvq3_marks_the_one_new_line():
    tab = Tab("?variant=lvq2&steps=9").set(variant="lvq3")
    assert [row.pieces[0] for row in lines(tab) if "data-changed" in row.attributes] == ["both same"]


@pytest.mark.parametrize("text", ["2 P", "23 P", "0 Q", "0 PP", "-1 P", ""])
def test_a_switch_that_does_not_exist_is_refused(text):
    with pytest.raises(RefusedError, match="no such switch"):
        Tab("?steps=9").set(rule=text)


@pytest.mark.parametrize("page", ["?", "compare?", "window?", "practice?", "solution?"])
@pytest.mark.parametrize("rule", ["&rule=PX_", "", "&rule=lvq1"])
def test_a_malformed_rule_gets_a_note(page, rule):
    tab = Tab(f"{page}steps=9&variant=own{rule}")
    assert tab.link["variant"] == "lvq3"
    assert "is not eight pairs" in tab.view["notes"][0]


@settings(max_examples=25)
@given(TABLES)
def test_any_table_works_on_every_page_and_in_every_file(letters):
    query = f"dataset=blobs&points=30&steps=20&variant=own&rule={letters}"
    tab, end = Tab(f"?{query}&effects=0"), trained(query).run.prototypes_at(-1)
    assert not tab.view["notes"]
    assert len({json.dumps(it["shading"]) for it in tab.scene["outcomes"]}) >= min(6, len(lines(tab)))
    assert Tab().open("saved.json", tab.export("saved")).view["query"] == tab.view["query"]
    script = {"print": lambda _: None}
    exec(tab.export("python"), script)
    assert_allclose(script["run"].prototypes_at(-1), end)
    for page in ("compare?", "compare?sweep=&stop=1&", "solution?blank=1&", "practice?"):
        assert Tab(page + query).link["variant"] == tab.link["variant"]
    sheet = Document(tab.send("worksheet", query=f"variant=own&rule={letters}").decode())
    assert all(row.pieces[0] in sheet.text for row in lines(tab))


def test_a_rule_that_moves_nothing_says_so():
    for step in (0, 9):
        tab = Tab(f"?steps=9&step={step}&variant=own&rule={'00_' * 7}00")
        assert "No line of this rule moves anything" in tab.frame["sentences"]["move"]


def test_min_max_goes_by_the_training_points_and_sends_a_constant_feature_to_0():
    points = trained("dataset=wine&features=all&scale=minmax&test=0.5").points
    X = points.X[~points.is_test]
    assert_allclose([X.min(axis=0), X.max(axis=0)], [[0] * 13, [1] * 13])
    assert points.X.max() > 1
    for units, start in (("data", [[0.125, 0]]), ("scaled", [[0.5, 7]])):
        tab = typed("0 7 A\n4 7 A", "0.5 7 A", scale="minmax", prototype_units=units)
        assert tab.prototypes == start
        assert "(0.5, 7) A" in tab.ask("part", name="exercise", fields={})


@pytest.mark.parametrize(("least", "epochs"), [(0.025, 2), (0.0249, 3), (0, 5)])
@pytest.mark.parametrize("variant", ["lvq1", "glvq"])
def test_an_epoch_is_run_only_while_its_alpha_is_above_the_least(variant, least, epochs):
    link = f"variant={variant}&points=20&test=0&epochs=5&alpha=0.1&schedule=epoch-factor&least_alpha={least}&step=100"
    assert len(trained(link).run) == 20 * epochs
    assert ("least α" in Tab(f"?{link}").frame["sentences"]["move"]) == (epochs < 5)


def test_a_least_alpha_may_end_a_run_that_would_pass_the_limit_or_leave_no_run():
    link = "epochs=1000&schedule=epoch-factor&least_alpha=0.06"
    assert (len(trained(link).run), trained(link).notes) == (trained(link).schedule.epoch_length, [])
    assert "no epoch is run" in Tab(f"?{link}&alpha=0.06").scene["problem"]


@pytest.mark.parametrize(("start", "shown"), [("first", [0, 1, 2, 3, 4, 5]), ("first-out", [3, 5])])
def test_an_upload_can_start_from_the_first_samples_of_each_class(start, shown, tmp_path):
    tab = Tab().open("t.csv", b"u,v,kind\n5,1,b\n2,2,a\n5,1,b\n4,7,b\n9,3,a\n2,2,a")
    (path := tmp_path / "saved.json").write_bytes(tab.set(test=0, scale="none", start=start, epochs=1).export("saved"))
    given = load_experiment(path)
    assert given.prototypes.tolist() == [[2, 2], [9, 3], [5, 1], [5, 1]]
    assert sorted(given.order) == shown


@pytest.mark.parametrize(
    ("test", "s"), [("width", 0.6), ("threshold", 0.25), ("below-one", 0.75), ("both-ways", 0.8), ("product", 0.9375)]
)
def test_the_window_can_be_given_as_each_book_does(test, s):
    w = float(typed("1 1 A", "0 0 A\n3 3 B", variant="lvq2", window="0.25", window_test=test).link["window"])
    assert (1 - w) / (1 + w) == pytest.approx(s)


@pytest.mark.parametrize(
    ("name", "value"),
    [("variant", list(PRESETS)[4]), ("variant", "lvq2-hagan"), ("scale", "minmax"), ("decay", 0.9), ("window", 1 / 21)],
)
def test_an_answer_by_another_courses_rule_is_no_slip(name, value):
    course = json.loads(COURSES[-1].read_text(encoding="utf-8"))
    fields = {"variant": "lvq3", "alpha": "0.3", "window": "0.1", "schedule": "epoch-factor", "decay": "0.1"}
    tab = typed(course["samples"], course["prototypes"], epochs="2", **fields)
    theirs = trained(Tab(tab.address).set(**{name: value}).view["query"]).run.prototypes_at(-1)
    text = "\n".join(f"({x:.4f}, {y:.4f})" for x, y in theirs)
    page, told = verdict(tab, text, 16)
    assert "you made no slip" in told.text
    offer = told.named("button")[0].attributes
    assert "Your prototypes agree" in verdict(page.set(**{offer["data-set"]: offer["value"]}), text, 16)[1].text


def test_a_blank_sheet_has_the_task_and_none_of_its_results():
    tab = typed("p = (1, 1) A\nq = (4, 3) B", "0 0 A\n4 4 B", alpha="0.25")
    sheet, key = Tab(f"solution?{tab.view['query']}&blank=1").html.named("article")
    end = train([[1, 1], [4, 3]], [0, 1], [[0, 0], [4, 4]], [0, 1], "lvq1", alpha=0.25).prototypes_at(2)
    assert np.array_equal(end[1], [4, 3.75])
    assert ("3.75" in sheet.text, "3.75" in key.text) == (False, True)
    assert len(re.findall(r"Step \d", sheet.text)) == 2


def test_the_lessons_three_changes_make_the_three_named_rules():
    tab = Tab("lessons?lesson=12")
    for name, switches in (
        ("lvq1", "6 X,9 X,18 X,21 X"),
        ("lvq2", "12 0,15 0,18 0,21 0,0 0,9 0,4 X,7 P"),
        ("lvq3", "0 p,1 p"),
    ):
        for switch in switches.split(","):
            tab = Tab(tab.set(rule=switch).address)
        assert (tab.link["variant"], "rule" in tab.link) == (name, False)


def test_a_right_answer_may_be_in_the_datas_own_units():
    tab = typed("0 0 A\n10 4 A", "2 2 A", scale="minmax", alpha="0.5")
    verdicts = [verdict(tab, text, 2)[1].text for text in ("(0.55, 0.625)", "(5.5, 2.5)", "(5.5, 2.7)")]
    assert ["agrees" in it for it in verdicts] == [True, True, False]
    assert "scaled to 0…1" in verdicts[2]


def test_the_sweep_takes_the_users_own_rule():
    assert "Your own rule" in Tab(f"compare?variant=lvq3&variant2=own&rule2={OWN}&sweep=&stop=0").html.text
