import numpy as np
import pytest
from scipy.stats import norm

from lvqviz.data import generators
from lvqviz.data.bayes import bayes
from lvqviz.data.catalogue import SOURCES
from tests.data.test_generators import GENERATED, USUAL


def densities(mixture, points):
    """(classes, N), by summing over every centre."""
    whitened = (points[:, None] - mixture.centres) @ np.linalg.inv(mixture.spread)
    each = np.exp(-0.5 * np.square(whitened).sum(axis=2))
    return np.array([each[:, mixture.y == label].sum(axis=1) for label in np.unique(mixture.y)])


@pytest.mark.parametrize(("gap", "balance", "noise"), [(2, 0.5, 0.2), (2, 0.2, 0.2), (1, 0.9, 0.4), (8, 0.5, 0.05)])
def test_two_gaussians_agree_with_the_closed_form(gap, balance, noise):
    best, sigma = bayes(generators.gaussians(USUAL._replace(gap=gap, balance=balance, noise=noise))), 5 * noise
    border = sigma**2 * np.log(balance / (1 - balance)) / gap
    right = balance * norm.cdf(border, -gap / 2, sigma) + (1 - balance) * norm.sf(border, gap / 2, sigma)
    assert best.accuracy == pytest.approx(right, abs=0.002)
    assert np.vstack(best.border)[:, 0] == pytest.approx(border, abs=1e-6)


def test_stretched_and_xor_agree_with_their_closed_forms():
    assert bayes(generators.stretched(USUAL)).accuracy == pytest.approx(norm.cdf(np.hypot(1, 5) / 2), abs=0.001)
    best, side = bayes(generators.xor(USUAL)), norm.cdf(2)
    assert best.accuracy == pytest.approx(side**2 + (1 - side) ** 2, abs=0.002)
    assert np.abs(np.vstack(best.border)).min(axis=1).max() < 0.05


@pytest.mark.parametrize("name", GENERATED)
def test_the_accuracy_and_the_border_agree_with_brute_force(name):
    mixture, random = SOURCES[name].generate(USUAL._replace(noise=0.3)), np.random.RandomState(1)
    best = bayes(mixture)
    right = np.mean([densities(mixture, mixture.draw(random)).argmax(axis=0) == mixture.y for _ in range(40)])
    assert best.accuracy == pytest.approx(right, abs=0.01)

    at_border = densities(mixture, np.vstack(best.border))
    second, first = np.sort(at_border[:, at_border.sum(axis=0) > 0.01], axis=0)[-2:]
    assert len(first) > 20
    assert (first / (first + second)).max() < 0.56


def test_classes_that_coincide_have_no_border():
    best = bayes(generators.gaussians(USUAL._replace(gap=0)))
    assert (best.border, best.accuracy) == ([], 0.5)


@pytest.mark.parametrize("noise", [0, 5e-324, 1e-200])
def test_without_noise_there_is_no_density(noise):
    assert bayes(generators.moons(USUAL._replace(noise=noise))) is None
