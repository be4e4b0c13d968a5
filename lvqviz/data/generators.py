"""Synthetic datasets. Each is Gaussian scatter about known centres, so its Bayes border is known too.

Links rely on these, so what a generator gives for a recipe must never change.
"""

from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from lvqviz.core.arrays import Floats, Ints

SIGMA_PER_NOISE = 5  # the default noise of 0.2 gives the textbook σ = 1


class Recipe(NamedTuple):
    points: int
    noise: float
    classes: int
    gap: float
    balance: float
    dimensions: int = 2


class Mixture(NamedTuple):
    """One centre for each point to draw. The point is centre + z · spread, with z standard normal."""

    centres: Floats
    y: Ints
    spread: Floats  # (D, D)

    def draw(self, random: RandomState) -> Floats:
        return self.centres + random.standard_normal(self.centres.shape) @ self.spread


def _on_circle(angles: Floats) -> Floats:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _halves(points: int) -> tuple[Ints, Floats]:
    """Two classes of equal size, and how far along its class each point is, from 0 to 1."""
    first = points // 2
    along = np.concatenate([(np.arange(count) + 0.5) / count for count in (first, points - first)])
    return (np.arange(points) >= first).astype(np.intp), along


def blobs(recipe: Recipe) -> Mixture:
    """Round clouds on a ring, each 4 from its neighbours."""
    y = np.arange(recipe.points) % recipe.classes
    centres = 2 / np.sin(np.pi / recipe.classes) * _on_circle(np.pi - 2 * np.pi * y / recipe.classes)
    return Mixture(centres, y, SIGMA_PER_NOISE * recipe.noise * np.eye(2))


def gaussians(recipe: Recipe) -> Mixture:
    """Two round clouds `gap` apart, with a share `balance` of the points in the first."""
    first = np.clip(round(recipe.points * recipe.balance), 1, recipe.points - 1)
    y = (np.arange(recipe.points) >= first).astype(np.intp)
    return Mixture(np.outer(y - 0.5, [recipe.gap, 0]), y, SIGMA_PER_NOISE * recipe.noise * np.eye(2))


def clouds(recipe: Recipe) -> Mixture:
    """The two Gaussians in `dimensions` features. Only the first feature tells the classes apart."""
    centres, y, spread = gaussians(recipe)
    return Mixture(np.pad(centres, ((0, 0), (0, recipe.dimensions - 2))), y, spread[0, 0] * np.eye(recipe.dimensions))


def stretched(recipe: Recipe) -> Mixture:
    """Two clouds of σ 3 × 0.4, offset by 3 along their length and 2 across it, and tilted by 30°."""
    y, _ = _halves(recipe.points)
    tilt = _on_circle(np.radians([30.0, 120.0]))
    return Mixture(np.outer(y - 0.5, [3, 2]) @ tilt, y, SIGMA_PER_NOISE * recipe.noise * np.diag([3, 0.4]) @ tilt)


def moons(recipe: Recipe) -> Mixture:
    """The shape of scikit-learn's make_moons."""
    y, along = _halves(recipe.points)
    arcs = _on_circle(np.pi * along)
    return Mixture(np.where(y[:, None] == 0, arcs, [1, 0.5] - arcs), y, recipe.noise * np.eye(2))


def circles(recipe: Recipe) -> Mixture:
    y, along = _halves(recipe.points)
    return Mixture((1 - y[:, None] / 2) * _on_circle(2 * np.pi * along), y, recipe.noise / 2 * np.eye(2))


def xor(recipe: Recipe) -> Mixture:
    """Four clouds at the corners of a square. Opposite corners share a class."""
    corner = np.arange(recipe.points) % 4
    centres = np.array([[1.0, 1], [-1, 1], [-1, -1], [1, -1]])[corner]
    return Mixture(centres, corner % 2, 2.5 * recipe.noise * np.eye(2))


def spirals(recipe: Recipe) -> Mixture:
    """Two interleaved arms of a turn and a quarter."""
    y, along = _halves(recipe.points)
    reach = np.sqrt(0.02 + 0.98 * along)  # the root spreads points evenly along an arm
    return Mixture(3 * reach[:, None] * _on_circle(2.5 * np.pi * reach + np.pi * y), y, recipe.noise * np.eye(2))
