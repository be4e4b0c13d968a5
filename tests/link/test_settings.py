from dataclasses import replace
from zlib import crc32

import numpy as np
import pytest

from lvqviz import limits
from lvqviz.data.catalogue import SOURCES
from lvqviz.data.dataset import DataError
from lvqviz.link.experiment import Experiment, parameters, read_experiment
from lvqviz.link.position import Position, read_position
from lvqviz.link.settings import Settings
from tests.runs.helpers import experiment


@pytest.mark.parametrize("dataset", SOURCES)
def test_a_link_gives_back_its_settings(dataset):
    chosen = Experiment(replace(Settings().changed("dataset", dataset), alpha=0.1 + 0.2, seed=2**32 - 1, epochs=3))
    assert experiment(f"http://localhost:8501/?{chosen.query}") == chosen


@pytest.mark.parametrize(
    "link", ["alpha=nan", "window=7", "steps=999999999", "variant=nope", "points=200001", "seed=-1", "start=given"]
)
def test_a_bad_value_gives_the_default_and_one_note(link):
    notes = []
    assert read_experiment(parameters(link), notes) == Experiment()
    (note,) = notes
    assert link in note


def test_the_note_names_the_limit():
    notes = []
    read_experiment({"steps": str(limits.STEPS + 1)}, notes)
    assert "50,000" in notes[0]


def test_a_link_of_another_version_says_so():
    notes = []
    assert read_experiment({"v": "4", "alpha": "0.5"}, notes).settings.alpha == 0.5
    assert "another version" in notes[0]


def test_a_numpy_integer_is_a_count():
    assert Settings().changed("prototypes", np.int64(5)).prototypes == 5


def test_a_new_dataset_brings_its_own_settings_and_keeps_the_rest():
    hand = Settings(variant="lvq1").changed("dataset", "hand")
    assert (hand.variant, hand.alpha, hand.start) == ("lvq1", 0.5, "given")
    assert hand.changed("dataset", "moons") == Settings(variant="lvq1")


def test_an_unknown_dataset_changes_nothing():
    assert Settings(dataset="xor").changed("dataset", "nope") == Settings(dataset="xor")


def test_choosing_the_other_axis_swaps_the_two():
    swapped = Settings(dataset="iris").changed("x", 1)
    assert (swapped.x, swapped.y) == (1, 0)


def test_a_position_is_read_from_a_link():
    link = "step=120&speed=0.5&phase=window&table=1&layers=test_wrong&effects=1&bare=1&view=-1_-2_3_4.5"
    expected = Position(
        120, 0.5, "window", table=True, layers=("test", "wrong"), effects=1, bare=True, view=(-1, -2, 3, 4.5)
    )
    assert read_position(parameters(link), []) == expected


@pytest.mark.parametrize(("link", "axes", "noted"), [("x=1", (1, 0), 0), ("y=0", (1, 0), 0), ("x=2&y=2", (2, 0), 1)])
def test_a_link_never_plots_a_feature_against_itself(link, axes, noted):
    notes = []
    settings = read_experiment(parameters(f"dataset=iris&{link}"), notes).settings
    assert ((settings.x, settings.y), len(notes)) == (axes, noted)


@pytest.mark.parametrize(
    ("link", "epochs"),
    [("one_pass=1", 1), ("dataset=hand", 1), ("dataset=hand&one_pass=0", 0), ("one_pass=1&epochs=4", 4)],
)
def test_one_pass_is_one_epoch(link, epochs):
    assert experiment(link).settings.epochs == epochs


def test_the_window_can_be_given_by_its_threshold():
    assert Settings().entered("window", "s = 0,6").window == pytest.approx(0.25)


@pytest.mark.parametrize(
    ("link", "described"),
    [
        ("dataset=typed&x=3&shadow=features", "typed"),
        ("dataset=iris&x=2&epochs=3&shuffle=1", "iris 2 1"),
        ("dataset=upload&file=ab&label=4", "upload ab 4 0 1"),
        ("dataset=gaussians", "gaussians 300 0.2 2 0.5 211"),
        ("dataset=iris&features=all&x=2", "iris all"),
    ],
)
def test_the_basis_that_links_hold_never_changes(link, described):
    assert experiment(link).settings.basis == f"{crc32(described.encode()):08x}"


@pytest.mark.parametrize("features", ["0_0", "4", "1_", "some"])
def test_a_bad_set_of_features_is_noted_or_raised(features):
    texts, notes = {"dataset": "iris", "features": features}, []
    assert read_experiment(texts, notes).settings.features == ""
    with pytest.raises(DataError, match=r"from 0 to 3 joined by _\.$") as raised:
        read_experiment(texts, None)
    assert notes == [f"{str(raised.value)[:-1]}, so it is ignored."]


def test_a_table_may_have_no_class_column_yet():
    unchosen = experiment("dataset=upload&label=")
    assert unchosen.settings.label is None
    assert experiment(unchosen.query) == unchosen
