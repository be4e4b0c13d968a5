import numpy as np
import pytest
from sklearn.datasets import make_moons

from lvqviz.data import generators
from lvqviz.data.catalogue import SOURCES
from lvqviz.data.generators import Recipe

GENERATED = [name for name, source in SOURCES.items() if source.generate]
USUAL = Recipe(points=300, noise=0.2, classes=3, gap=2.0, balance=0.5)


def drawn(generate, **changes):
    mixture = generate(USUAL._replace(**{"points": 40_000, **changes}))
    return mixture.draw(np.random.RandomState(0)), mixture.y


@pytest.mark.parametrize("name", GENERATED)
@pytest.mark.parametrize("points", [4, 5, 301])
def test_classes_are_as_even_as_the_count_allows(name, points):
    X, y = drawn(SOURCES[name].generate, points=points)
    assert X.shape == (points, 2)
    assert len(np.bincount(y)) == (3 if name == "blobs" else 2)
    assert np.ptp(np.bincount(y)) <= 1


@pytest.mark.parametrize(("points", "balance", "counts"), [(300, 0.2, [60, 240]), (4, 0.05, [1, 3]), (4, 0.95, [3, 1])])
def test_balance_never_empties_a_class(points, balance, counts):
    assert np.bincount(drawn(generators.gaussians, points=points, balance=balance)[1]).tolist() == counts


@pytest.mark.parametrize("classes", range(2, 7))
def test_blobs_have_unit_spread_and_neighbours_four_apart(classes):
    X, y = drawn(generators.blobs, classes=classes)
    means = np.array([X[y == label].mean(axis=0) for label in range(classes)])
    assert np.linalg.norm(means - np.roll(means, 1, axis=0), axis=1) == pytest.approx(4, abs=0.06)
    assert (X - means[y]).std(axis=0) == pytest.approx(1, abs=0.02)


def test_further_features_of_the_clouds_are_independent_noise():
    X, y = drawn(generators.clouds, gap=4, dimensions=5)
    means = np.array([X[y == label].mean(axis=0) for label in (0, 1)])
    assert means == pytest.approx(np.array([[-2, 0, 0, 0, 0], [2, 0, 0, 0, 0]]), abs=0.03)
    assert np.cov((X - means[y]).T) == pytest.approx(np.eye(5), abs=0.03)


def test_stretched_clouds_are_three_by_point_four_and_tilted_by_thirty_degrees():
    X, y = drawn(generators.stretched)
    along_and_across = X @ np.array([[3**0.5, -1], [1, 3**0.5]]) / 2
    first, second = along_and_across[y == 0], along_and_across[y == 1]
    assert first.std(axis=0) == pytest.approx([3, 0.4], rel=0.02)
    assert second.mean(axis=0) - first.mean(axis=0) == pytest.approx([3, 2], abs=0.08)


def test_moons_are_those_of_scikit_learn():
    X, y = drawn(generators.moons, points=2000, noise=0)
    theirs, their_y = make_moons(2000, shuffle=False)
    assert np.array_equal(y, their_y)
    assert np.abs(X - theirs).max() < 0.002


def test_without_noise_each_shape_is_what_its_name_says():
    X, y = drawn(generators.circles, noise=0)
    assert np.allclose(np.hypot(*X.T), np.where(y, 0.5, 1))
    X, y = drawn(generators.xor, noise=0)
    assert np.array_equal(y, X[:, 0] * X[:, 1] < 0)
    X, y = drawn(generators.spirals, noise=0)
    assert np.allclose(X[y == 0], -X[y == 1])
