"""GLVQ (Sato and Yamada) and GMLVQ (Schneider, Biehl and Hammer): gradient descent on a cost.

J is the nearest prototype of the sample's class and K the nearest of another. With u = x − w_J,
v = x − w_K and Λ = ΩᵀΩ, the squared distances are d_J = uᵀΛu and d_K = vᵀΛv, and

    S = d_J + d_K           μ = (d_J − d_K)/S         cost = μ, or 1/(1 + exp(−βμ))
    g_J = 4 g d_K/S²        g_K = 4 g d_J/S²          g = d cost/dμ
    w_J ← w_J + α g_J Λu    w_K ← w_K − α g_K Λv

GMLVQ also takes Ω ← Ω − metric_rate · α · Ω (g_J uuᵀ − g_K vvᵀ) and rescales it to trace Λ = 1.
"""

import math
from dataclasses import dataclass

import numpy as np

from lvqviz.core.arrays import Floats, Ints
from lvqviz.core.learner import Learner
from lvqviz.core.nearest import distances_to, project, winner
from lvqviz.core.rules import PULL, PUSH
from lvqviz.core.step import Gradient, Move, Step


def alpha_unit(radius: float) -> float:
    """Here α has the unit length². α times this, and metric_rate over it, suit data of RMS radius R."""
    return radius**2 / 2 or 1.0


def sigmoid(z: float) -> float:
    """1/(1 + exp(−z)), written so that it cannot overflow."""
    small = math.exp(-abs(z))
    return (1 if z >= 0 else small) / (1 + small)


def mean_mu(X: Floats, y: Ints, prototypes: Floats, labels: Ints, omega: Floats | None) -> float:
    """The cost of the prototypes on these samples: the mean of μ, from −1 (best) to 1."""
    squared = np.square(distances_to(X, prototypes, omega))
    same = y[:, None] == labels
    d_same, d_other = np.where(same, squared, np.inf).min(axis=1), np.where(same, np.inf, squared).min(axis=1)
    total = d_same + d_other
    return float(np.divide(d_same - d_other, total, out=np.zeros_like(total), where=total > 0).mean())


@dataclass
class GradientLearner(Learner):
    beta: float | None = None
    metric_rate: float = 0.0

    # A step that overflows is not an error here: the loop sees it and ends the run.
    @np.errstate(over="ignore", invalid="ignore", divide="ignore")
    def consider(self, t: int, sample: int, x: Floats, label: int, alpha: float) -> Step:
        offsets = x - self.prototypes
        seen = project(offsets, self.omega)
        squared = np.add.reduce(seen * seen, axis=1).tolist()
        j = winner([d if own == label else math.inf for d, own in zip(squared, self.labels, strict=True)], x)
        k = winner([math.inf if own == label else d for d, own in zip(squared, self.labels, strict=True)], x)
        d_same, d_other = squared[j], squared[k]
        total = d_same + d_other

        moves: tuple[Move, ...] = ()
        gradient = Gradient(0.0, 0.0, 0.0, self.omega)
        if total > 0:
            mu = (d_same - d_other) / total
            slope = 1.0 if self.beta is None else self.beta * sigmoid(self.beta * mu) * sigmoid(-self.beta * mu)
            # S² can underflow, so divide by S twice.
            g_j, g_k = 4 * slope * (d_other / total) / total, 4 * slope * (d_same / total) / total
            directions = offsets if self.omega is None else seen @ self.omega
            moves = (self._move(j, PULL, alpha * g_j, directions), self._move(k, PUSH, alpha * g_k, directions))
            omega = self.omega
            if omega is not None:
                change = g_j * np.outer(seen[j], offsets[j]) - g_k * np.outer(seen[k], offsets[k])
                omega = omega - self.metric_rate * alpha * change
                omega = omega / np.abs(omega).max()  # so that the squares in the norm cannot overflow
                omega = omega / np.linalg.norm(omega)
            gradient = Gradient(mu, g_j, g_k, omega)
        case = self.variant.cases[0]
        return Step(t, sample, x, alpha, case, moves, j, math.sqrt(d_same), k, math.sqrt(d_other), gradient=gradient)

    def apply(self, step: Step) -> None:
        super().apply(step)
        if step.gradient:
            self.omega = step.gradient.omega
