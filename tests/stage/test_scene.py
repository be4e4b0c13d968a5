import re

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier

from lvqviz import limits
from lvqviz.core.gradient import GradientRule
from lvqviz.core.variants import VARIANTS
from lvqviz.link.edits import Choose, Draw, Place
from lvqviz.pages.timeline import timeline
from lvqviz.runs.measures import curves
from lvqviz.stage.run_stage import RunStage, stage_of
from tests.runs.helpers import accuracy, experiment, trained


def scene_of(link, *edits):
    return RunStage(trained(link, *edits)).scene


@pytest.mark.parametrize("variant", VARIANTS)
def test_events_trails_and_curves_agree_with_the_run(variant):
    stage = stage_of(experiment(f"dataset=penguins&steps=300&variant={variant}", Place(40, 0, 1, 40, 18), Choose(7, 0)))
    result, history, run = stage.trained, stage.scene.history, stage.trained.run
    for step, digit in zip(run, history.events, strict=True):
        has_moved, is_new_epoch = (
            any((it.after != it.before).any() for it in step.moves),
            step.t == len(result.training.y),
        )
        assert int(digit, 32) == run.rule.cases.index(step.case) + 8 * has_moved + 16 * is_new_epoch
    assert re.findall(r"Edited at step (\d+)", timeline([stage])) == ["7", "40"]
    for index, trail in enumerate(history.trails):
        places = dict(zip(trail.times, np.reshape(trail.places, (-1, 2)), strict=True))
        assert np.allclose(list(places.values()), [run.prototypes_at(t)[index] for t in places], rtol=0, atol=1e-5)

    curves = stage.curves
    assert (curves.steps[0], curves.steps[-1], len(set(curves.steps))) == (0, 300, limits.ACCURACY_POINTS)
    for n in (0, 77, -1):
        t = curves.steps[n]
        assert curves.accuracy["test"][n] == pytest.approx(accuracy(result, t), abs=1e-4)
        assert curves.accuracy["train"][n] == pytest.approx(accuracy(result, t, False), abs=1e-4)
        assert curves.drift[n] == pytest.approx(np.hypot(*(run.prototypes_at(t) - run.prototypes_at(0)).T).mean())
    assert bool(curves.cost) == isinstance(run.rule, GradientRule)


def test_the_cost_is_the_mean_of_mu():
    result = trained("dataset=hand&variant=gmlvq&alpha=0")
    expected = np.mean([step.gradient.mu for step in result.run])
    assert curves(result).cost == pytest.approx([expected] * 9, abs=1e-4)


def test_the_references_are_one_nearest_neighbour_and_bayes():
    result = trained("dataset=gaussians&steps=1")
    neighbour, best = curves(result).references.values()
    X, y = result.points.X[result.points.is_test], result.points.data.y[result.points.is_test]
    assert neighbour == KNeighborsClassifier(1).fit(result.training.X, result.training.y).score(X, y)
    assert best == pytest.approx(0.8413, abs=1e-3)  # Φ(1)


def test_the_bayes_border_follows_the_scaling_and_goes_once_points_are_drawn():
    link = "dataset=gaussians&steps=1&standardise=1&balance=0.2"
    plane = scene_of(link).plane
    assert np.array(plane.bayes[0][::2]) * plane.scale[0] + plane.offset[0] == pytest.approx(-np.log(2), abs=1e-3)
    assert not scene_of(link, Draw(0, ((0, 0),))).plane.bayes


def test_the_plane_gives_the_original_units():
    plane = scene_of("dataset=iris&steps=1").plane
    assert np.array([plane.dots.x[0], plane.dots.y[0]]) * plane.scale + plane.offset == pytest.approx([5.1, 3.5])


def test_a_large_run_says_what_is_sampled():
    large = stage_of(experiment("points=8000&steps=5"))
    (note,) = large.notes
    assert all(figure in note for figure in ("3,000", "8,000", "5,000"))
    assert len(large.scene.plane.dots.x) <= limits.POINTS_DRAWN


@pytest.mark.parametrize("link", ["points=20000", "points=20000&noise=0", "dataset=iris", "dataset=digits"])
def test_one_nearest_neighbour_is_that_of_brute_force_on_large_and_repeated_data(link):
    stage = RunStage(trained(f"{link}&steps=1"))
    rows, inputs = stage.points.scored["test"], stage.run.training
    X, y = stage.points.X[rows], stage.points.data.y[rows]
    winners = [cdist(part, inputs.X).round(10).argmin(axis=1) for part in np.array_split(X, 20)]
    assert stage.curves.references["1-NN"] == np.mean(inputs.y[np.concatenate(winners)] == y)


def test_the_idle_key_is_shown_only_if_some_pair_of_these_prototypes_can_move_nothing():
    links = "variant=lvq2&prototypes=1", "variant=lvq2&prototypes=2", "variant=lvq3&prototypes=2"
    assert [scene_of(f"{link}&steps=5").has_idle_window for link in links] == [False, True, False]
