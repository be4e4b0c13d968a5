"""Runs that are trained side by side end exactly as they do alone."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lvqviz import train
from lvqviz.core.metric import EUCLIDEAN
from lvqviz.core.together import finish_all
from tests.core.test_forces import RULES


def runs(rule, seed, features, on_grid):
    """They differ in data, prototypes, length and parameters. Points on a small grid have ties."""
    random = np.random.RandomState(seed)
    for _ in range(5):
        counts = 20, random.randint(3, 7)
        X, start = (
            random.randint(4, size=(n, features)) if on_grid else random.normal(size=(n, features)) for n in counts
        )
        order, labels = random.randint(20, size=random.randint(1, 80)), np.arange(len(start)) % 3
        options = {
            "alpha": random.choice([0.1, 0.5, 1]),
            "window": random.choice([0, 1 / 3, 1]),
            "epsilon": random.choice([0, 0.5]),
        }
        yield train(X, random.randint(3, size=20), start, labels, order=order, **rule, **options)


@given(RULES, st.integers(0, 999), st.integers(1, 4), st.booleans())
def test_they_end_on_the_same_numbers_with_ties_and_runaways(rule, seed, features, on_grid):
    alone = list(runs(rule, seed, features, on_grid))
    for run, ending in zip(alone, finish_all([run.training for run in alone]), strict=True):
        assert (ending.steps, ending.has_run_away) == (len(run), run.end == "ran-away")
        assert np.array_equal(ending.model.prototypes, run.prototypes_at(-1))


def test_those_runs_include_both_endings():
    assert {run.end for seed in range(9) for run in runs({"variant": "lvq1"}, seed, 2, False)} == {"ran-away", "budget"}


@given(st.integers(0, 999), st.integers(1, 4))
def test_many_sets_of_prototypes_are_searched_at_once(seed, features):
    random = np.random.RandomState(seed)
    X, sets = random.randint(5, size=(30, features)), random.randint(5, size=(6, 4, features))
    exact = np.square(X[None, :, None] - sets[:, None]).sum(axis=3).argmin(axis=2)
    assert np.array_equal(EUCLIDEAN.nearest(0.1 * X, 0.1 * sets), exact)
