"""GLVQ and GMLVQ: on paper, and against finite differences of their cost."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime

from lvqviz import train
from lvqviz.core.metric import LearnedMetric
from lvqviz.core.variants import VARIANTS


def on_paper(variant, scale=1, alpha=1, **options):
    """u = (−1, 0) and v = (0, −2), so that d_J = 1 and d_K = 4 under the plain distance."""
    return train([[0, 0]], ["A"], np.array([[1, 0], [0, 2]]) * scale, ["A", "B"], variant, alpha=alpha, **options)


def test_glvq_on_paper():
    run = on_paper("glvq")
    assert run[0].gradient[:3] == pytest.approx((-3 / 5, 16 / 25, 4 / 25))
    assert (run[0].d_j, run[0].d_k) == (1, 2)
    assert_allclose(run.prototypes_at(1), [[0.36, 0], [0, 2.32]])
    assert_allclose(run.omega_at(1), np.eye(2))


def test_glvq_with_a_sigmoid_on_paper():
    beta = np.log(3) / 0.6  # f = 1/4
    slope = beta * 3 / 16
    assert_allclose(on_paper("glvq", beta=beta).prototypes_at(1), [[1 - 0.64 * slope, 0], [0, 2 + 0.32 * slope]])


def test_gmlvq_on_paper():
    run = on_paper("gmlvq", metric_rate=25 / 64)
    # Λ = I/2 halves the distances and doubles g; Ω is multiplied by diag(1/2, 3/2) and rescaled.
    assert run[0].gradient[:3] == pytest.approx((-3 / 5, 32 / 25, 8 / 25))
    assert_allclose(run.prototypes_at(1), [[0.36, 0], [0, 2.32]])
    assert_allclose(run.omega_at(0), np.eye(2) / np.sqrt(2))
    assert_allclose(run.omega_at(1), np.diag([1, 3]) / np.sqrt(10))


@pytest.mark.parametrize("variant", ["glvq", "gmlvq"])
def test_j_and_k_are_chosen_by_class_not_by_rank(variant):
    step = train([[0]], ["A"], [[2], [1], [5], [4]], list("BCAA"), variant)[0]
    assert (step.j, step.k) == (3, 1)


@pytest.mark.parametrize("scale", [1e-90, 1e90])
def test_extreme_units_neither_underflow_nor_overflow(scale):
    assert_allclose(on_paper("glvq", scale, alpha=scale**2).prototypes_at(1) / scale, [[0.36, 0], [0, 2.32]])


def test_steep_sigmoid_does_not_overflow():
    assert on_paper("glvq", beta=1e6).prototypes_at(1).tolist() == [[1, 0], [0, 2]]


def cost(x, label, prototypes, labels, omega, beta):
    squared = np.square((x - prototypes) @ omega.T).sum(axis=1)
    same, other = squared[labels == label].min(), squared[labels != label].min()
    mu = (same - other) / (same + other)
    return mu if beta is None else 1 / (1 + np.exp(-beta * mu))


def gradient(function, at):
    return approx_fprime(at.ravel(), lambda flat: function(flat.reshape(at.shape))).reshape(at.shape)


@pytest.mark.parametrize("t", [0, 15, 29])
@pytest.mark.parametrize("beta", [None, 3])
@pytest.mark.parametrize("variant", ["glvq", "gmlvq"])
def test_step_descends_the_gradient_of_the_cost(variant, beta, t):
    random = np.random.RandomState(0)
    X, y, labels = random.normal(size=(30, 3)), np.arange(30) % 3, np.arange(6) % 3
    alpha, metric_rate = 0.2, 0.5
    run = train(X, y, random.normal(size=(6, 3)), labels, variant, alpha=alpha, beta=beta, metric_rate=metric_rate)
    prototypes, omega = run.prototypes_at(t), run.omega_at(t)

    slope = gradient(lambda moved: cost(X[t], y[t], moved, labels, omega, beta), prototypes)
    assert np.abs(slope).max() > 0.01
    assert_allclose(run.prototypes_at(t + 1), prototypes - alpha * slope, atol=1e-6)
    if variant == "gmlvq":
        # The rule's Ω (g_J uuᵀ − g_K vvᵀ) is exactly ∂cost/∂Ω.
        slope = gradient(lambda moved: cost(X[t], y[t], prototypes, labels, moved, beta), omega)
        stepped = omega - metric_rate * alpha * slope
        assert_allclose(run.omega_at(t + 1), stepped / np.linalg.norm(stepped), atol=1e-6)


def test_alpha_unit_makes_a_run_independent_of_the_data_s_units():
    X, y = np.random.RandomState(0).normal(size=(40, 2)), np.arange(40) % 2

    def trained(scale):
        unit = VARIANTS["gmlvq"].alpha_unit(X * scale)
        run = train(X * scale, y, X[:2] * scale, y[:2], "gmlvq", alpha=0.1 * unit, metric_rate=0.1 / unit)
        return run.prototypes_at(-1) / scale, run.omega_at(-1)

    assert_allclose(trained(1000), trained(1))
    assert VARIANTS["gmlvq"].alpha_unit(np.ones((3, 2))) == 1


def test_the_mean_cost_on_paper():
    rule, X, y = VARIANTS["glvq"], np.array([[0.0, 0], [1, 0]]), np.array([0, 1])
    model = rule.first_model(np.array([[1.0, 0], [0, 2]]), [0, 1], 0)
    assert rule.mean_cost(model, X, y) == pytest.approx((-3 / 5 + 1) / 2)
    assert rule.mean_cost(replace(model, metric=LearnedMetric(omega=np.diag([1.0, 0]))), X[:1], y[:1]) == 1
    assert rule.mean_cost(replace(model, prototypes=np.zeros((2, 2))), X[:1], y[:1]) == 0
