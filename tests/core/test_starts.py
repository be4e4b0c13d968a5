import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lvqviz.core.starts import STARTS

# Two clumps of each class, around x = 0 and 10, and around 20 and 30.
X = np.array([[x + dx, 5 + dx] for x in (0, 10, 20, 30) for dx in (-1, 0, 1)], dtype=float)
y = np.repeat([0, 1], 6)


def start(name, labels, X=X, y=y, seed=0):
    return STARTS[name](X, y, np.array(labels), np.random.RandomState(seed))


def test_samples_are_distinct_and_of_their_class():
    prototypes = start("samples", [1, 0] * 6, np.tile(X, (5, 1)), np.tile(y, 5))
    assert sorted(prototypes[1::2].tolist()) == X[:6].tolist()
    assert sorted(prototypes[::2].tolist()) == X[6:].tolist()


def test_kmeans_finds_each_class_s_clumps():
    prototypes = start("kmeans", [0, 0, 1, 1])
    assert_allclose(np.sort(prototypes[:, 0].reshape(2, 2)), [[0, 10], [20, 30]], atol=1e-12)


def test_random_places_fill_the_box_of_the_data():
    prototypes = start("random", [0, 1] * 200)
    assert_array_equal(np.clip(prototypes, [-1, 4], [31, 6]), prototypes)
    assert_allclose(np.ptp(prototypes, axis=0), [32, 2], rtol=0.05)


def test_lvq1_ends_near_the_class_means():
    assert_allclose(start("lvq1", [0, 1]), [[5, 5], [25, 5]], atol=0.2)


@pytest.mark.parametrize("name", STARTS)
def test_seed_determines_the_start(name):
    assert_allclose(start(name, [0, 0, 1]), start(name, [0, 0, 1]))


@pytest.mark.parametrize("name", ["samples", "kmeans", "lvq1"])
def test_class_with_too_few_places_repeats_them(name):
    prototypes = start(name, [0, 0, 0, 1, 1], np.array([[0.0, 1], [-0.0, 1], [5, 5]]), np.array([0, 0, 1]))
    assert prototypes.tolist() == [[0, 1]] * 3 + [[5, 5]] * 2
