"""Results say what they are of, and say nothing about classes that a run ignores."""

import csv
import json

import numpy as np
import pytest

from lvqviz.data.dataset import NO_CLASS
from lvqviz.link.edits import Typed
from tests.runs.helpers import experiment, table, trained
from tests.service.tab import Document, Tab

LONG_NAMES = [f"{letter}{'w' * 39}" for letter in "abcdefghijkl"]


def shown(tab, side=0):
    return Document(tab.view["frames"][side]["results"])


def chart(tab, side=0):
    attributes = (element.attributes for element in shown(tab, side).elements)
    return json.loads(next(it["data-figure"] for it in attributes if "data-figure" in it))


def saved_rows(tab, kind):
    return list(csv.reader(tab.export(kind).decode("utf-8-sig").splitlines()))


def test_results_before_the_end_name_their_run_and_step():
    tab = Tab("?dataset=iris&variant=lvq2&alpha=0.2&window=0.4&seed=3&steps=50&step=7&results=1")
    titles = [
        "Error over the whole run, steps 0 to 50",
        "Confusion matrix of the test points at step 7",
        "Prototypes at step 7",
    ]
    assert [heading.text for heading in shown(tab).named("h2")] == titles
    assert [
        json.loads(tab.export(f"{kind}-figure"))["title"] for kind in ("errors", "confusion", "prototypes")
    ] == titles
    assert tab.scene["title"].startswith("LVQ2 on “Iris”, α = 0.2, w = 0.4, seed 3 (run ")
    assert tab.scene["title"] in shown(tab).text
    (line,) = chart(tab)["layout"]["shapes"]
    assert (line["x0"], line["label"]["text"].strip()) == (7, "step 7")


def test_runs_that_differ_in_any_setting_have_different_names():
    scenes = [Tab(f"?steps=5&{link}").scene for link in ("noise=0.2", "noise=0.3", "noise=0.3&schedule=inverse")]
    assert len({scene["title"] for scene in scenes}) == len({scene["history"]["file_name"] for scene in scenes}) == 3


def test_vq_has_a_quantisation_error_and_no_confusion_matrix():
    link = "dataset=circles&variant=vq&steps=20"
    tab, result = Tab(f"?{link}&step=20"), trained(link)
    assert [heading.text for heading in shown(tab).named("h2")] == [
        "Quantisation error over the whole run, steps 0 to 20",
        "Prototypes at step 20",
    ]
    heading, *rows = saved_rows(tab, "errors")
    assert heading[2:] == ["train quantisation error", "test quantisation error"]
    for t, row in enumerate(rows):
        squared = ((result.points.X[:, None] - result.run.prototypes_at(t)) ** 2).sum(axis=2).min(axis=1)
        expected = [squared[result.points.is_test == is_test].mean() for is_test in (False, True)]
        assert list(map(float, row[2:])) == pytest.approx(expected)
    assert [line["name"] for line in chart(tab)["data"]] == ["train", "test"]
    assert "test quantisation error" in tab.html.text
    assert "accuracy" not in tab.html.text


def test_vq_s_accuracy_says_whose_classes_it_goes_by():
    tab = Tab("compare?dataset=circles&variant=vq&variant2=lvq1&steps=20")
    assert ["starting class" in frame["accuracy"] for frame in tab.view["frames"]] == [True, False]
    assert "test accuracy" in tab.html.text


def test_points_without_classes_are_never_right_or_wrong():
    typed = Typed((NO_CLASS,), ((0, 0, 0), (4, 4, 0)), ((1, 0, 0), (3, 3, 0)))
    tab = Tab(f"?{experiment('dataset=typed&variant=vq', typed).query}&results=1")
    assert tab.frame["accuracy"] == ""
    assert "wrong" not in tab.scene["layers"]
    assert "accuracy" not in tab.html.text
    assert "Confusion" not in shown(tab).text


def test_compared_results_have_titles_and_the_same_scales():
    tab = Tab("compare?dataset=gaussians&variant=lvq1&variant2=lvq2&alpha2=0.9&schedule=constant&steps=400&results=1")
    panels = [section for section in tab.html.named("section") if "data-of-side" in section.attributes]
    assert [panel.pieces[0] for panel in panels] == ["LVQ1, α = 0.1", "LVQ2, α = 0.9"]
    left, right = chart(tab, 0), chart(tab, 1)
    highest = [np.max([line["y"] for line in it["data"]]) for it in (left, right)]
    assert highest[0] < highest[1] < left["layout"]["yaxis"]["range"][1]
    for axis in ("xaxis", "yaxis"):
        assert left["layout"][axis]["range"] == right["layout"][axis]["range"]


def test_long_class_names_go_by_letters_with_a_key_and_stay_whole_in_csv():
    tab = Tab("?steps=5").open("long.csv", table(LONG_NAMES, 240))
    picture = json.loads(tab.export("confusion-figure"))
    assert [row[0] for row in picture["rows"][1:]] == picture["rows"][0][1:] == list("ABCDEFGHIJKL")
    assert picture["note"] == tab.scene["plane"]["class_titles"]
    heading, *rows = saved_rows(tab, "confusion")
    assert heading[1:] == [row[0] for row in rows] == LONG_NAMES
    assert [row[1:] for row in rows] == [row[1:] for row in picture["rows"][1:]]


def test_the_panel_says_which_features_it_leaves_out():
    tab = Tab("?dataset=digits&steps=2&epochs=0&results=1")
    assert "4 of the 64 features" in shown(tab).text
    assert {len(row) for row in json.loads(tab.export("prototypes-figure"))["rows"]} == {66}


def test_a_sweep_opens_on_the_number_of_prototypes_and_can_vary_it_alone():
    tab = Tab("compare?").follow("Sweep")
    assert (tab.link["dataset"], tab.link["sweep"]) == ("spirals", "prototypes_alpha")
    tab.set(steps=600, sweep="prototypes")
    while tab.view["unfinished"]:
        tab.visit(tab.address)
    chart = next(it.attributes["data-figure"] for it in tab.html.elements if "data-figure" in it.attributes)
    train, test = json.loads(chart)["data"]
    assert train["x"] == [1, 2, 3, 5, 10]
    assert min(train["y"][-1], test["y"][-1]) > 0.2 + max(train["y"][0], test["y"][0])


def test_side_by_side_and_sweep_keep_the_position():
    tab = Tab("compare?variant=lvq2&variant2=lvq3&steps=50&step=30&results=1")
    position = tab.position
    assert "sweep" in tab.follow("Sweep").link
    assert tab.follow("Side by side").position == position


def test_a_run_keeps_its_code_when_it_is_saved_and_opened_and_another_run_has_another():
    def code(tab):
        return tab.scene["history"]["file_name"].rpartition("-")[2]

    rows = (f"{n % 7},{n * n % 11},{'ab'[n % 2]}" for n in range(30))
    tab = Tab("?steps=20").open("mine.csv", "\n".join(["across,up,kind", *rows]).encode())
    first = code(tab)
    assert code(Tab().open("saved.json", tab.export("saved"))) == first
    assert len({first, code(tab.set(order="fixed")), code(tab.set(window=0.1))}) == 3


def test_a_sample_of_a_class_with_a_long_name_is_labelled_by_its_letter():
    samples = "1 1 'Customer cancelled in the first week'\n2 2 'Customer cancelled later on'"
    tab = Tab("?dataset=typed").submit("exercise", samples=samples, shortcut="train")
    assert [tab.set(step=step).frame["marks"]["title"] for step in (0, 1)] == ["x, class A", "x, class B"]


def test_a_run_is_said_to_stop_as_alpha_shrank_only_if_it_did():
    link = "?variant=lvq1&tolerance=0.1&schedule=epoch-factor&step=2000&decay="
    assert ["as α shrank" in Tab(link + decay).frame["sentences"]["move"] for decay in ("0.5", "1")] == [True, False]


def test_compare_offers_what_either_side_uses_and_points_out_a_misspelt_setting():
    tab = Tab("compare?steps=9&schedule=constant&schedule2=epoch-factor&alpha2=0.2&alhpa=0.5")
    assert tab.view["settings_html"].count('data-set="decay2"') == 2  # the slider and its box
    assert tab.view["notes"] == ["“alhpa” is not a setting, so it is ignored. Did you mean “alpha”?"]
