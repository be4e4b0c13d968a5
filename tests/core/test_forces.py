"""The mean moves are the average of all one-step runs, and the average path follows them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from lvqviz import mean_moves, plot, train
from lvqviz.core import forces, samples
from lvqviz.core.variants import VARIANTS
from tests.core.test_own_rules import TABLES
from tests.runs.helpers import final, trained

LABELS = [0, 0, 1, 1, 2]
RULES = st.sampled_from([{"variant": name} for name in VARIANTS] + [{"variant": "glvq", "beta": 3}]) | TABLES.map(
    lambda letters: {"variant": "own", "rule": letters}
)


@given(RULES, st.integers(0, 999), st.integers(1, 4), st.booleans(), st.sampled_from([0, 1 / 3, 0.3, 1]))
def test_the_mean_moves_are_the_average_of_all_one_step_runs(rule, seed, features, on_grid, window):
    """Points on a small grid have ties, and ratios that equal s."""
    random, options = np.random.RandomState(seed), rule | {"window": window, "epsilon": 0.4}
    X, start = (
        random.randint(4, size=(n, features)) if on_grid else random.normal(size=(n, features)) for n in (30, 5)
    )
    y = random.randint(3, size=30)
    moved = [train(X, y, start, LABELS, order=[row], alpha=1, **options).prototypes_at(1) - start for row in range(30)]
    assert_allclose(mean_moves(train(X, y, start, LABELS, **options), 0), np.mean(moved, axis=0), atol=1e-10)


def test_later_in_a_run_they_use_the_learned_distance():
    random, t = np.random.RandomState(0), 20
    X, y, start = random.normal(size=(30, 3)), random.randint(3, size=30), random.normal(size=(5, 3))
    runs = [train(X, y, start, LABELS, "gmlvq", order=[*range(t), row], alpha=[0.2] * t + [1]) for row in range(30)]
    moved = [run.prototypes_at(t + 1) - run.prototypes_at(t) for run in runs]
    assert_allclose(mean_moves(runs[0], t), np.mean(moved, axis=0), atol=1e-10)


def test_on_paper_and_in_batches(monkeypatch):
    """A(0, 0) is pulled by (1, 0) and pushed by (0, 2). B(9, 0) is pulled by (6, 0)."""
    run = train([[1, 0], [0, 2], [6, 0]], list("ABB"), [[0, 0], [9, 0]], list("AB"), "lvq1")
    monkeypatch.setattr(samples, "VALUES_AT_ONCE", 4)
    assert_allclose(mean_moves(run, 0), [[1 / 3, -2 / 3], [-1, 0]])
    with pytest.raises(IndexError, match="has 3 steps"):
        mean_moves(run, 4)
    with pytest.raises(ValueError, match="not a list"):
        mean_moves([], 0)


def test_hagans_rule_pulls_nothing_for_a_class_with_no_prototype():
    run = train([[1, 0]], [2], [[0, 0], [9, 0]], [0, 1], "lvq2-hagan", warn=False)
    assert_allclose(mean_moves(run, 0), [[-1, 0], [0, 0]])


@pytest.mark.parametrize("variant", ["lvq1", "lvq3", "olvq1", "glvq", "gmlvq"])
def test_the_average_path_ends_near_the_run_and_hardly_changes_with_half_the_stretch(variant, monkeypatch):
    result = trained(f"variant={variant}")
    rows = np.arange(len(result.run.y))
    places, steps = forces.average_path(result.run, 0, rows)
    for name, times in (("STRETCH_OF_WAY", 0.5), ("STRETCH_OF_RADIUS", 0.5), ("MOST_STRETCHES", 2)):
        monkeypatch.setattr(forces, name, getattr(forces, name) * times)
    assert steps == 2000
    assert np.abs(places[-1] - places[0]).max() > 0.5
    assert_allclose(places[-1], final(result), atol=0.15)
    assert_allclose(places[-1], forces.average_path(result.run, 0, rows)[0][-1], atol=0.04)


def test_plot_draws_the_mean_moves_at_the_scale_that_it_states():
    run = trained().run
    figure = plot(run, 0, forces=True)
    arrows = [(note.x - note.ax, note.y - note.ay) for note in figure.layout.annotations if note.arrowwidth == 3]
    assert "×6." in figure.layout.title.subtitle.text
    assert_allclose(arrows, 6 * mean_moves(run, 0), atol=1e-12)
    assert "average paths" in [trace.name for trace in figure.data]
