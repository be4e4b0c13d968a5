"""GLVQ (Sato and Yamada) and GMLVQ (Schneider, Biehl and Hammer): gradient descent on a cost.

J is the nearest prototype of the sample's class and K the nearest of another. With u = x − w_J,
v = x − w_K and Λ = ΩᵀΩ, the squared distances are d_J = uᵀΛu and d_K = vᵀΛv, and

    S = d_J + d_K           μ = (d_J − d_K)/S         cost = μ, or 1/(1 + exp(−βμ))
    g_J = 4 g d_K/S²        g_K = 4 g d_J/S²          g = d cost/dμ
    w_J ← w_J + α g_J Λu    w_K ← w_K − α g_K Λv

GMLVQ also takes Ω ← Ω − metric_rate · α · Ω (g_J uuᵀ − g_K vvᵀ) and rescales it to trace Λ = 1.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from lvqviz.core.arrays import Flags, Floats, Ints
from lvqviz.core.metric import LearnedMetric, Metric
from lvqviz.core.model import Model
from lvqviz.core.rules import Rule
from lvqviz.core.samples import Samples, rms_radius
from lvqviz.core.step import PULL, PUSH, Case, Gradient, Move, Step, Verdicts
from lvqviz.core.ties import first_smallest, winner

EVERY_SAMPLE = Case("gradient", "every sample", j=PULL, k=PUSH)


def sigmoid(z: float) -> float:
    """1/(1 + exp(−z)), written so that it cannot overflow."""
    small = math.exp(-abs(z))
    return (1 if z >= 0 else small) / (1 + small)


def glvq(j_same: bool, k_same: bool, in_window: bool) -> Case:
    """J and K are chosen by their classes, so there is only one case."""
    return EVERY_SAMPLE


@dataclass(frozen=True)
class GradientRule(Rule):
    """To descend another cost of d_J and d_K, override `cost` and `weights`."""

    decide: Callable[[bool, bool, bool], Case] = glvq
    by_class: str = "JK"

    roles = "JK"
    largest_alpha = math.inf  # α is a squared length here
    has_window, uses_classes = False, True

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        return ("beta", "metric_rate") if self.learns_metric else ("beta",)

    def cost(self, squared_j: Any, squared_k: Any) -> Any:
        """μ, of two squared distances or of two arrays of them. Either may be 0, but never both."""
        return (squared_j - squared_k) / (squared_j + squared_k)

    def weights(self, squared_j: Any, squared_k: Any, slope: Any) -> tuple[Any, Any]:
        """g_J = 2 g ∂μ/∂d_J and g_K = −2 g ∂μ/∂d_K, for slope g. S² can underflow, so each is divided by S twice."""
        total = squared_j + squared_k
        return 4 * slope * (squared_k / total) / total, 4 * slope * (squared_j / total) / total

    def slope(self, mu: float) -> float:
        return self.beta * sigmoid(self.beta * mu) * sigmoid(-self.beta * mu) if self.beta else 1.0

    def mean_cost(self, model: Model, X: Floats, y: Ints) -> float:
        squared, same = np.square(model.distances(X)), y[:, None] == model.labels
        squared_j, squared_k = np.where(same, squared, np.inf).min(axis=1), np.where(same, np.inf, squared).min(axis=1)
        counts = squared_j + squared_k > 0
        return float(self.cost(squared_j[counts], squared_k[counts]).sum() / len(y))

    def alpha_unit(self, X: Samples) -> float:
        return rms_radius(X) ** 2 / 2 or 1.0

    def check(self, y: Ints, labels: Ints) -> None:
        if len(set(labels.tolist())) < 2 or not np.isin(y, labels).all():
            raise ValueError(f"{self.title} needs a prototype of the same class, and one of another, for every sample.")

    def first_model(self, prototypes: Floats, labels: list[int], alpha: float) -> Model:
        count = prototypes.shape[1]
        metric = (
            LearnedMetric(omega=np.eye(count) / math.sqrt(count)) if self.learns_metric else Metric(is_squared=True)
        )
        return replace(super().first_model(prototypes, labels, alpha), metric=metric)

    @np.errstate(over="ignore", invalid="ignore", divide="ignore")
    def verdicts(self, distances: Floats, same: Flags, X: Floats) -> Verdicts:
        picked = first_smallest(np.where([same, ~same], distances, np.inf), X)
        squared_j, squared_k = np.square(distances[np.arange(len(X)), picked])
        slopes = np.vectorize(self.slope)(self.cost(squared_j, squared_k)) if self.beta else 1.0
        g_j, g_k = self.weights(squared_j, squared_k, slopes)
        # Any nearer to both, a sample's move would overflow, and training would not make it.
        factors = np.where(squared_j + squared_k > 1e-290, [g_j, -g_k], 0)
        return Verdicts(picked, np.zeros(len(X), dtype=np.intp), factors)

    # A step that overflows is not an error here: the loop sees it and ends the run.
    @np.errstate(over="ignore", invalid="ignore", divide="ignore")
    def consider(self, model: Model, t: int, sample: int, x: Floats, label: int, alpha: float) -> Step:
        offsets, omega = x - model.prototypes, model.metric.omega
        mapped = model.metric.map(offsets)
        squared = np.add.reduce(mapped * mapped, axis=1).tolist()
        j = winner([d if own == label else math.inf for d, own in zip(squared, model.labels, strict=True)], x)
        k = winner([math.inf if own == label else d for d, own in zip(squared, model.labels, strict=True)], x)
        squared_j, squared_k = squared[j], squared[k]

        moves: tuple[Move, ...] = ()
        mu = g_j = g_k = 0.0
        if squared_j + squared_k > 0:
            mu = self.cost(squared_j, squared_k)
            g_j, g_k = self.weights(squared_j, squared_k, self.slope(mu))
            ways = offsets if omega is None else mapped @ omega
            moves = self.move(model, j, PULL, alpha * g_j, ways), self.move(model, k, PUSH, alpha * g_k, ways)
            if omega is not None:
                change = g_j * np.outer(mapped[j], offsets[j]) - g_k * np.outer(mapped[k], offsets[k])
                omega = omega - self.metric_rate * alpha * change
                omega = omega / np.abs(omega).max()  # so that the squares in the norm cannot overflow
                omega = omega / np.linalg.norm(omega)
        d_j, d_k, terms = math.sqrt(squared_j), math.sqrt(squared_k), Gradient(mu, g_j, g_k, omega)
        return Step(t, sample, x, alpha, EVERY_SAMPLE, moves, j, d_j, k, d_k, gradient=terms)
