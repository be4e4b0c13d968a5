"""What is equal on paper is equal in training, prediction and the picture. Whole numbers are the paper."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from lvqviz import LVQClassifier, train, voronoi_cells
from lvqviz.core.metric import EUCLIDEAN, LearnedMetric

OFFSETS = [0, 1000, -123_456, 10**7]


def tenths(counts, offset):
    """The floats that typing these decimals would give."""
    return (np.array(counts) + 10 * offset) / 10


def test_the_examples_from_courses():
    (move,) = train([[0.6, 0.4]], ["A"], [[0.8, 0.6], [0.4, 0.2]], ["A", "B"], "lvq1")[0].moves
    assert (move.prototype, move.sign) == (0, 1)
    assert train([[0.5, 0.5]], ["A"], [[0.5, 0.6], [0.8, 0.5], [0.2, 0.5]], list("AAB"), "lvq3")[0].k == 1
    assert train([[9]], ["A"], [[0], [20]], ["A", "B"], "lvq2", window=0.1)[0].branch == "outside"


@given(st.integers(0, 10**6), st.integers(1, 5), st.sampled_from(OFFSETS))
def test_on_a_grid_of_tenths_the_winners_are_those_of_exact_arithmetic(seed, dimensions, offset):
    random = np.random.RandomState(seed)
    X, places = random.randint(6, size=(30, dimensions)), random.randint(6, size=(6, dimensions))
    squared = np.square(X[:, None] - places).sum(axis=2)
    ranked, labels = squared.argsort(axis=1, kind="stable"), [0, 0, 0, 1, 1, 1]
    given = tenths(X, offset), [0] * 30, tenths(places, offset), labels

    for step, row, (j, k, *_) in zip(train(*given, "lvq3", alpha=0, window=0.2), squared, ranked, strict=True):
        assert (step.j, step.k) == (j, k)
        assert step.in_window == (9 * row[j] > 4 * row[k] or row[k] == 0)  # s = 2/3
        assert (step.ratio == 1) == (row[j] == row[k])
    for step, row in zip(train(*given, "gmlvq", alpha=0), squared, strict=True):
        assert (step.j, step.k) == (row[:3].argmin(), 3 + row[3:].argmin())
    for omega in (None, np.eye(dimensions) / np.sqrt(dimensions)):
        assert (EUCLIDEAN if omega is None else LearnedMetric(omega=omega)).nearest(
            given[0], given[2]
        ).tolist() == ranked[:, 0].tolist()


@pytest.mark.parametrize("offset", OFFSETS)
def test_a_ratio_that_equals_s_is_outside_and_the_next_tenth_is_inside(offset):
    for percent in range(5, 100, 5):
        near = 100 - percent  # and the other prototype is 100 + percent away
        assert Fraction(near, 200 - near) == (1 - Fraction(percent, 100)) / (1 + Fraction(percent, 100))
        X, places = tenths([[near + 3], [near + 4]], offset), tenths([[3], [203]], offset)
        run = train(X, [0, 0], places, [0, 1], "lvq2", alpha=0, window=percent / 100)
        assert [step.in_window for step in run] == [False, True]


@pytest.mark.parametrize(("constant", "gap"), [(0, 1e-10), (1e12, 1e-5), (1e50, 1e-5)])
def test_a_real_difference_is_no_tie_even_beside_a_huge_feature(constant, gap):
    X, places = np.array([[constant, gap]]), np.array([[constant, -1], [constant, 1]])
    assert train(X, [0], places, [0, 1], "lvq1")[0].j == EUCLIDEAN.nearest(X, places)[0] == 1


def test_prototypes_that_coincide_on_paper_share_the_cell_of_the_first():
    places = np.array([[0.3, 0], [0.1 + 0.2, 0], [5, 0]])
    assert EUCLIDEAN.nearest(np.array([[1.0, 0]]), places)[0] == 0
    assert [len(cell) for cell in voronoi_cells(places, (-9, -9, 9, 9))] == [4, 0, 4]


@given(st.integers(0, 10**6), st.sampled_from([1, 2, 70]), st.sampled_from([0, 1e9]), st.sampled_from([0, 1e8]))
def test_prediction_matches_brute_force_with_an_offset_or_a_far_prototype(seed, dimensions, offset, far):
    random = np.random.RandomState(seed)
    X, places = random.normal(offset, 1, (50, dimensions)), random.normal(offset, 1, (7, dimensions))
    places[0] += far
    assert EUCLIDEAN.nearest(X, places).tolist() == cdist(X, places).argmin(axis=1).tolist()


def test_scores_and_predictions_agree_on_a_tie():
    model = LVQClassifier(prototypes_per_class=1, start=[[0.8, 0.6], [0.4, 0.2]], steps=0).fit(np.eye(2), ["A", "B"])
    assert (model.predict([[0.6, 0.4]])[0], model.decision_function([[0.6, 0.4]])[0]) == ("A", 0)
