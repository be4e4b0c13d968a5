"""The Forces layer, the diagnosis and the texts, as a page gives them."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lvqviz import load_experiment, mean_moves
from lvqviz.data.words import word_counts
from tests.runs.helpers import trained
from tests.service.tab import Document, RefusedError, Tab

RESTING = "dataset=gaussians&prototypes=1&variant=lvq1"


def at_rest(tab, side=0):
    return tab.ask("frames", steps=[tab.position["step"]], side=side, at_rest=True)[0]


def test_the_forces_are_off_at_first_and_on_at_the_end_on_one_scale():
    run = trained().run
    assert Tab().frame["forces"] is None
    for link, t in (("layers=forces", 0), ("step=2000", 2000)):
        forces = Tab(f"?{link}").frame["forces"]
        assert forces["key"]["arrow"].endswith("×6")
        assert_allclose(forces["arrows"], 6 * mean_moves(run, t), atol=1e-12)


def test_the_arrows_follow_a_drag_before_the_drop():
    tab, drag = Tab("?layers=forces"), {"kind": "drag", "index": 0, "to": [1.5, 0.5], "pixel": 0.01}
    before, (held,) = tab.frame["forces"]["arrows"], tab.ask("frames", steps=[0], placed=drag)
    assert held["forces"]["arrows"] == tab.drag(0, [1.5, 0.5]).frame["forces"]["arrows"] != before


def test_the_average_path_comes_at_rest_and_shows_a_runaway_coming():
    tab = Tab("?dataset=gaussians&prototypes=1&variant=lvq2&schedule=constant&layers=forces")
    assert (tab.frame["has_more"], tab.frame["forces"]["paths"]) == (True, [])
    frame = at_rest(tab)
    assert "not a forecast" in frame["forces"]["key"]["path"]
    assert [path[:2] for path in frame["forces"]["paths"]] == tab.prototypes
    assert min(np.hypot(*path[-2:]) for path in frame["forces"]["paths"]) > 10


def test_a_selected_prototype_lights_those_that_pull_and_push_it():
    tab = Tab(f"?{RESTING}&step=2000&selected=0")
    dots, selection = tab.scene["plane"]["dots"], tab.frame["forces"]["selection"]
    X, y, training = np.array([dots["x"], dots["y"]]).T, np.array(dots["labels"]), ~np.array(dots["is_test"])
    wins = training & (np.linalg.norm(X[:, None] - tab.prototypes, axis=2).argmin(axis=1) == 0)
    pulls, pushes = np.flatnonzero(wins & (y == 0)), np.flatnonzero(wins & (y == 1))
    assert (selection["pulling"], selection["pushing"]) == (pulls.tolist(), pushes.tolist())
    assert tab.frame["sentences"]["move"] == "Of 224 samples, 92 would pull A1 and 14 would push it."
    assert [row.text for row in Document(tab.frame["summary"]).named("tr")][1:] == [
        "j same classpull j92",
        "j other classpush j14",
    ]
    assert_allclose(selection["places"]["balance point"], (X[pulls].sum(axis=0) - X[pushes].sum(axis=0)) / 78)
    assert_allclose(selection["places"]["class mean"], X[training & (y == 0)].mean(axis=0))


def test_many_features_give_shadows_and_many_points_a_stated_sample():
    assert "shadow" in Tab("?dataset=iris&features=all&selected=1").frame["forces"]["key"]["arrow"]
    tab = Tab("?points=20000&steps=10&layers=forces")
    assert f"over {tab.scene['plane']['dots']['is_test'].count(False):,} sampled" in tab.frame["forces"]["key"]["arrow"]


def test_samples_that_no_epoch_shows_exert_no_force():
    assert Tab("?start=first-out&selected=0").frame["sentences"]["move"].startswith("Of 218 samples")


def test_compare_explains_its_opening_pair_and_a_remedy_changes_only_its_side():
    tab = Tab("compare?step=5000")
    left, right = (Document(at_rest(tab, side)["diagnosis"]) for side in (0, 1))
    assert "ran away" in left.text
    assert "A1 and A2 merged, as did B1 and B2: the line “both same”" in right.text
    shown = Tab(left.named("a")[0].attributes["href"]).frame
    index = shown["forces"]["selection"]["prototype"]
    assert np.dot(shown["forces"]["arrows"][index], shown["shapes"]["prototypes"][index]) > 0
    tab.visit(right.named("a")[1].attributes["href"])
    assert (tab.link["epsilon"], tab.link["epsilon2"], tab.position["step"]) == ("0.3", "0.07", 5000)
    assert "merged" not in tab.view["frames"][1]["diagnosis"]


def test_words_are_counted_whatever_their_case_and_number():
    assert word_counts(
        "Eggs, an EGG, two penalties; a fan oiling at matches. Eggy!", ["egg", "penalty", "fans", "match", "oil"]
    ) == [2, 1, 1, 1, 1]
    assert load_experiment("?dataset=texts&test=0").X.shape == (90, 53)


def test_a_step_on_texts_shows_its_sentence_and_the_words_that_gain():
    result, strip = trained("dataset=texts"), Document(Tab("?dataset=texts&step=300").frame["readable"])
    step, words = result.run[300], result.points.data.feature_names
    assert word_counts(strip.named("q")[0].text, words) == step.x.tolist()
    assert len(strip.named("mark")) == step.x.sum()
    assert f"gains {words[(step.moves[0].after - step.moves[0].before).argmax()]} +" in strip.text
    assert f"(weather): {words[result.run.prototypes_at(300)[2].argmax()]} " in strip.text


def test_a_typed_sentence_gets_a_class_and_stays_text():
    tab = Tab("?dataset=texts&step=600").submit("classify", text="<b>Rain</b> & wind   in Paris")
    summary = Document(tab.visit(tab.address).frame["summary"])
    assert tab.frame["sentences"]["sample"].endswith("gets class weather.")
    assert [mark.text for mark in summary.named("mark")] == ["Rain", "wind"]
    assert summary.named("q")[0].text == "<b>Rain</b> & wind in Paris"
    assert "blind guess" in tab.submit("classify", text="Bonjour").frame["sentences"]["sample"]
    with pytest.raises(RefusedError, match="may have 300 characters"):
        tab.submit("classify", text="a" * 301)
    assert not tab.set(dataset="moons").position["text"]


@pytest.mark.parametrize(("link", "verdict"), [("step=0", "do not win"), ("step=1978", "only weakly")])
def test_with_no_balance_point_the_sentence_counts_pulls_against_pushes(link, verdict):
    summary = Document(Tab(f"?{link}&selected=1").frame["summary"])
    rows = [row.pieces for row in summary.named("tr")[1:]]
    pulls, pushes = (
        sum(int(count) * (0.2 if "ε" in move else 1) for _, move, count in rows if verb in move)
        for verb in ("pull", "push")
    )
    assert f"count {pulls:g} to {pushes:g}," in summary.text
    assert verdict in summary.text
    assert (pulls > pushes) == (verdict == "only weakly")


def test_results_that_are_asked_for_show_beside_a_selected_prototype():
    assert [bool(Tab(f"?step=2000&selected=1&results={on}").frame["results"]) for on in (0, 1)] == [False, True]


def test_a_drag_on_the_window_page_is_previewed_as_the_page_after_it():
    tab, drag = Tab("window?show=strip"), {"kind": "drag", "index": 0, "to": [-3, 1], "pixel": 0.01}
    before, (held,) = tab.frame, tab.ask("frames", steps=[0], placed=drag)
    assert held == tab.drag(0, [-3, 1]).frame
    assert held["topics"]["strip"] != before["topics"]["strip"]
