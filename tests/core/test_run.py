"""A Run's history, its placements, and the ways in which it ends."""

import copy

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lvqviz import train
from lvqviz.core.variants import VARIANTS

X = np.random.RandomState(0).normal(size=(40, 2))
y = np.arange(40) % 2
LINE = {"X": [[-1], [1]], "y": [0, 1], "labels": [0, 1]}  # R = 1


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_step_leads_from_one_state_to_the_next(variant):
    run = train(X, y, X[:6] + 0.1, y[:6], variant)
    assert len(run) == 40
    assert run.moved.any()
    for t, step in enumerate(run):
        state = run.prototypes_at(t)
        for move in step.moves:
            assert_array_equal(move.before, state[move.prototype])
            state[move.prototype] = move.after
        assert_array_equal(state, run.prototypes_at(t + 1))
        assert (step.t, step.sample, step.case) == (t, t, run.rule.cases[run.cases[t]])


def test_indices_follow_python():
    run = train(X, y, X[:2], y[:2], order=[5, 3, 5])
    assert (run[-1].t, run[np.int64(1)].sample) == (2, 3)
    assert_array_equal(run.prototypes_at(-1), run.prototypes_at(3))
    for look_up, t in [(run.__getitem__, 3), (run.__getitem__, -4), (run.prototypes_at, 4), (run.omega_at, 4)]:
        with pytest.raises(IndexError, match="3 steps"):
            look_up(t)


@pytest.mark.parametrize("variant", VARIANTS)
def test_run_of_no_steps_is_its_start(variant):
    run = train(X, y, X[:2], y[:2], variant, order=[])
    assert (len(run), run.end) == (0, "budget")
    assert_array_equal(run.prototypes_at(0), X[:2])


def test_run_shares_no_array_with_its_caller():
    arguments = {"X": X.copy(), "y": y.copy(), "prototypes": X[:2] + 1, "labels": y[:2].copy()}
    arguments |= {"order": np.arange(40), "alpha": np.full(40, 0.1)}
    before = copy.deepcopy(arguments)
    run = train(variant="gmlvq", **arguments)
    np.testing.assert_equal(arguments, before)

    step = copy.deepcopy(run[5])
    for array in [*arguments.values(), run.prototypes_at(5), run.omega_at(5), run[5].x, run[5].moves[0].before]:
        array[...] = 0
    np.testing.assert_equal(run[5], step)


def test_step_at_rate_zero_counts_but_moves_nothing():
    assert train(prototypes=[[-2], [2]], variant="lvq1", alpha=[0, 0.5], **LINE).moved.tolist() == [False, True]


def test_placement_comes_just_before_its_step():
    run = train(prototypes=[[-3], [9]], variant="lvq1", alpha=0.5, placements={1: {1: [2]}, 2: {0: [7]}}, **LINE)
    assert [run.prototypes_at(t).ravel().tolist() for t in range(3)] == [[-3, 9], [-2, 2], [7, 1.5]]
    assert run[1].d_j == 1


def test_prototype_placed_far_away_has_not_run_away():
    run = train([[-1], [1]], [0, 0], [[0]], [1], "lvq1", placements={0: {0: [1000]}}, warn=False)
    assert (len(run), run.end) == (2, "budget")


def test_run_converges_after_the_first_quiet_epoch():
    # The gaps halve in each epoch, so the movements are 1/2, 1/4, 1/8 and 1/16.
    run = train(prototypes=[[-2], [2]], variant="lvq1", order=[0, 1] * 9, alpha=0.5, tolerance=0.1, **LINE)
    assert (len(run), run.end) == (8, "converged")


@pytest.mark.parametrize(("tolerance", "steps", "end"), [(0, 2, "no-updates"), (None, 18, "budget")])
def test_epoch_with_no_update_is_not_called_convergence(tolerance, steps, end):
    run = train(prototypes=[[1], [-1]], variant="lvq2", order=[0, 1] * 9, tolerance=tolerance, **LINE)
    assert (len(run), run.end) == (steps, end)


def test_moving_a_prototype_at_the_end_of_a_settled_run_continues_it():
    placements = {2: {0: [-2]}}
    run = train(prototypes=[[-1], [1]], variant="lvq1", order=[0, 1] * 3, tolerance=0, placements=placements, **LINE)
    assert (len(run), run.end) == (6, "budget")


@pytest.mark.parametrize(("start", "steps", "last"), [(2, 4, 17), (20, 2, 77)], ids=["10 R", "twice the start"])
def test_run_stops_at_the_first_move_past_the_limit(start, steps, last):
    run = train([[-1], [1]], [0, 0], [[start]], [1], "lvq1", order=[1] * 9, alpha=1, warn=False)
    assert (len(run), run.end, run.prototypes_at(-1).item()) == (steps, "ran-away", last)


def test_overlapping_classes_run_away_and_replay_up_to_there():
    classes, order = np.arange(40) % 4, np.random.RandomState(0).randint(40, size=5000)
    run = train(X, classes, X[:4], classes[:4], "lvq1", order=order, alpha=0.5)
    assert run.end == "ran-away"
    assert 0 < len(run) < 5000
    assert all(np.isfinite(move.after).all() for step in run for move in step.moves)


@pytest.mark.parametrize(
    ("variant", "options"), [("glvq", {"alpha": 1e308}), ("gmlvq", {"alpha": 10, "metric_rate": 1e308})]
)
def test_move_that_would_overflow_is_not_made(variant, options):
    run = train([[0, 0]], [0], [[0.1, 0], [0, 0.2]], [0, 1], variant, **options)
    assert (len(run), run.end) == (0, "ran-away")
    assert_allclose(run.prototypes_at(-1), [[0.1, 0], [0, 0.2]])
    assert np.isfinite(run.omega_at(-1)).all()


def test_a_long_run_keeps_few_omegas_and_gives_the_same_ones(monkeypatch):
    options = {"variant": "gmlvq", "order": range(23), "placements": {9: {0: X[7]}}}
    whole = train(X, y, X[:6] + 0.1, y[:6], **options)
    monkeypatch.setattr("lvqviz.core.run.OMEGA_VALUES", 4 * X.shape[1] ** 2)
    thinned = train(X, y, X[:6] + 0.1, y[:6], **options)
    assert len(thinned._omegas) == 4 * thinned.omega_at(0).size
    assert all(np.array_equal(thinned.omega_at(t), whole.omega_at(t)) for t in range(24))
