"""No action loses the user's work or changes it unseen."""

import re
from contextlib import suppress

import numpy as np
import pytest

from lvqviz.data.wording import as_text
from lvqviz.link.edits import Draw, Typed
from lvqviz.link.experiment import parameters, read_experiment
from lvqviz.service import Service
from lvqviz.teaching.questions import question
from tests.runs.helpers import accuracy, experiment, table, trained
from tests.service.tab import Document, RefusedError, Tab

A, B = table(), table(("ant", "bee"), heading="wings,legs,species")
EXERCISE = {"samples": "2 1 A\n4 3 B\n3 3 A\n5 0 B", "prototypes": "1 1 A\n5 2 B", "alpha": "0.125"}


def worked_on(page=""):
    """A tab on a.csv, with its axes swapped, an edit and a step."""
    tab = Tab("?steps=50").open("a.csv", A).set(x=1, scale="none", step=7).drag(0, (150, 3))
    return tab.visit(page + tab.address)


def test_a_second_table_brings_its_own_columns():
    tab = worked_on().open("b.csv", B).set(variant="lvq1")
    assert (tab.options("x"), tab.scene["plane"]["classes"]) == (["wings", "legs"], ["ant", "bee"])
    assert (tab.link["x"], tab.link["y"], tab.link["step"], "edits" in tab.link) == ("0", "1", "0", False)


def test_a_bundled_table_brings_its_own_columns():
    tab = Tab("?dataset=iris&x=3&steps=5").set(dataset="penguins")
    assert "sepal" not in str(tab.view)
    assert tab.link == Tab("?dataset=penguins&steps=5").link


@pytest.mark.parametrize("page", ["", "compare"])
@pytest.mark.parametrize("between", [None, B], ids=["at once", "after another"])
def test_the_same_table_again_keeps_its_work(page, between):
    tab = worked_on(page)
    before = tab.view
    if between:
        tab.open("b.csv", between)
    tab.open("renamed.csv", A)
    assert (tab.view["query"], tab.position["step"]) == (before["query"], 7)


def test_an_upload_on_compare_leaves_the_playgrounds():
    tab = worked_on()
    address, frame = tab.address, tab.frame
    assert tab.visit("compare?steps=50").open("b.csv", B).scene["plane"]["classes"] == ["ant", "bee"]
    assert tab.visit(address).frame == frame


@pytest.mark.parametrize("own", ["table", "saved", "typed", "drawn"])
def test_a_look_at_moons_changes_nothing(own):
    tab = {
        "table": worked_on,
        "saved": lambda: Tab().open("a.json", worked_on().export("saved")),
        "typed": lambda: Tab().submit("exercise", **EXERCISE).set(step=2),
        "drawn": lambda: Tab("?dataset=drawn&steps=9").stroke((0, 0)).set(brush=1).stroke((2, 2)).set(step=3),
    }[own]()
    query, step, prototypes = tab.view["query"], tab.position["step"], tab.prototypes
    choice = f"file-{tab.link['file']}" if "file" in tab.link else own
    tab.set(dataset="moons").set(dataset=choice)
    assert (tab.view["query"], tab.position["step"], tab.prototypes) == (query, step, prototypes)


def test_the_dialog_shows_a_dragged_prototype_where_it_is():
    tab = Tab().submit("exercise", **EXERCISE).drag(0, (1.5, 2.5))
    boxes = Document(tab.ask("part", name="exercise", fields={})).named("textarea")
    assert "(1.5, 2.5) A" in next(box.text for box in boxes if box.attributes["name"] == "prototypes")


def test_one_more_drawn_point_leaves_the_start():
    tab = Tab("?steps=9&tool=draw")
    before = tab.prototypes
    assert tab.stroke((0, 0)).prototypes == before


def cells(tab):
    return [link for link in tab.html.named("a") if "%" in link.text]


def finished(tab):
    while tab.view["unfinished"]:
        tab.visit(tab.address)
    return tab


SWEPT = {
    "typed": experiment("dataset=typed", Typed(("A", "B"), ((0, 0, 0), (1, 0, 1), (3, 1, 0)), ((0, 1, 0), (2, 1, 1)))),
    "drawn": experiment("dataset=drawn&steps=9", Draw(0, ((0, 0), (2, 2), (1, 0))), Draw(1, ((1, 1), (3, 0)))),
    "edited": experiment("points=20&steps=9", Draw(2, ((0, 0), (1, 0), (0, 1)))),
}


@pytest.mark.parametrize("data", SWEPT)
def test_a_sweep_runs_on_the_users_data_and_its_cells_open_that_data(data):
    tab = finished(Tab(f"compare?{SWEPT[data].query}&sweep="))
    assert len(cells(tab)) == 25
    for cell in cells(tab)[::6]:
        link = cell.attributes["href"].partition("&step=")[0]
        assert read_experiment(parameters(link), None).edits == SWEPT[data].edits
        runs = [trained(f"{link}&shuffle={shuffle}") for shuffle in range(5)]
        mean = np.mean([accuracy(run, on_test=run.points.is_test.any()) for run in runs])
        assert cell.text.startswith(f"{100 * mean:.1f}%")


def test_a_stopped_sweep_stays_stopped_until_it_is_told_to_go_on():
    tab = finished(Tab("compare?points=20&steps=9&sweep=", Service()).set(stop=2))
    assert len(cells(tab.visit(tab.address))) == len(cells(finished(Tab(tab.address, Service())))) == 2
    assert (cells(tab.set(seed=5)), tab.view["unfinished"]) == ([], False)
    assert len(cells(finished(tab.set(stop="")))) == 25


def test_a_sweeps_error_goes_with_its_cause():
    tab = Tab("compare?dataset=drawn&steps=9&sweep=")
    assert ("no points yet" in tab.html.text, tab.view["unfinished"]) == (True, False)
    assert "no points yet" not in tab.set(dataset="hand").html.text


def test_a_lesson_opens_in_the_playground_with_its_width_and_its_verdict():
    tab, verdicts = Tab("lessons?lesson=6").submit("why"), set()
    for window in ("0.05", "0.6"):
        sentences = tab.visit("lessons?lesson=6").set(window=window).frame["sentences"]
        assert tab.follow("Open in the playground").frame["sentences"] == sentences
        assert (tab.link["window"], tab.view["notes"]) == (window, [])
        verdicts.add(sentences["window"])
    assert len(verdicts) == 2


def test_a_lesson_takes_its_step_zoom_and_speed_to_the_playground():
    tab = Tab("lessons?lesson=3&step=40&speed=60&view=-1_-1_1_1").submit("why")
    position, prototypes = tab.position, tab.prototypes
    assert (tab.follow("Open in the playground").position, tab.prototypes) == (position, prototypes)


def test_an_examined_step_keeps_its_names_and_its_sentence():
    tab = Tab("?dataset=iris&step=500")
    plane, sentences = tab.scene["plane"], tab.frame["sentences"]
    tab.follow("Examine this step").visit(tab.address)
    assert [tab.scene["plane"][name] for name in ("classes", "axes")] == [plane["classes"], plane["axes"]]
    assert tab.frame["sentences"] == sentences


def test_at_full_width_the_gauge_has_its_threshold_at_zero():
    assert "--edge:0.0000" in Tab("window?window=1").frame["summary"]


def test_applying_at_full_width_again_and_again_never_breaks_the_page():
    tab = Tab("window?window=1&alpha=0.5")
    for _ in range(40):
        with suppress(RefusedError):
            tab.submit("apply")
        assert (tab.view["notes"], bool(tab.frame["marks"])) == ([], True)
    assert Tab(tab.address).view == tab.view | {"glide": []}


def test_a_prototype_is_added_and_removed_by_a_click():
    tab = Tab("?dataset=hand&tool=add&brush=1")
    before = tab.prototypes
    assert tab.stroke((0.5, 0.25)).prototypes == [*before, [0.5, 0.25]]
    assert tab.stroke((0.5, 0.25)).prototypes == before


def test_added_prototypes_never_share_a_place_or_a_name():
    tab = Tab("window?").submit("add").submit("add").submit("remove", value="A2 0").submit("add")
    names = {prototype["name"] for prototype in tab.scene["prototypes"]}
    assert len({*map(tuple, tab.prototypes)}) == len(names) == 4


@pytest.mark.parametrize("address", ["window?", "lessons?lesson=6", "?dataset=hand", "compare?dataset=hand"])
def test_every_page_reads_a_controls_number_alike(address):
    tab = Tab(address)
    assert tab.set(window="0,45").link["window"] == "0.45"
    with pytest.raises(RefusedError, match="from 0 to 1"):
        tab.set(window=3)


def answer_right(tab, number):
    asked = question("lvq3", 1, number)
    names = dict.fromkeys(box.attributes["name"] for box in tab.html.named("input") if "name" in box.attributes)
    tab.submit("answer", **dict(zip(names, map(as_text, asked.answer(asked.context.step)), strict=False)))


def tally(tab):
    rows = (re.fullmatch(r"(\d+) of (\d+)", cell.text) for cell in tab.html.named("td"))
    return np.sum([list(map(int, row.groups())) for row in rows if row], axis=0).tolist()


def test_a_question_counts_once():
    tab = Tab("practice?seed=1")
    first = tab.address
    for number in range(4):
        answer_right(tab, number)
        tab.follow("Next question")
    assert (tab.link["number"], tally(tab)) == ("4", [4, 4])
    tab.service = Service()
    assert tally(tab.visit(first)) == [4, 4]
    assert "Right: " in tab.html.text


def test_a_lessons_answer_and_controls_outlast_a_reload():
    tab = Tab("lessons?lesson=6").set(prediction=1, window=0.6).submit("why")
    shown, tab.service = tab.view, Service()
    # A plain load writes no answers back, since another tab may have changed them meanwhile.
    assert tab.visit(tab.address).view == shown | {"answers": None}
    assert "1 of " in tab.html.text


def test_a_verdict_is_on_the_answer_just_sent_and_not_on_one_kept_from_an_earlier_visit():
    number = next(number for number in range(99) if question("lvq3", 1, number).kind == "window")
    tab, is_inside = Tab(f"practice?seed=1&number={number}"), question("lvq3", 1, number).context.step.in_window
    assert "Right:" in tab.submit("answer", **{"In the window": as_text(is_inside)}).html.text
    assert "Not quite" in tab.submit("answer", **{"In the window": as_text(not is_inside)}).html.text
    lesson = Tab("lessons?lesson=6")
    told = {"predicted right" in lesson.set(prediction=said).submit("why").html.text for said in (1, 2, 3)}
    assert told == {True, False}
