"""Synthetic datasets. Links rely on these streams, so a generator's draws must never change."""

from typing import NamedTuple

import numpy as np
from numpy.random import RandomState
from sklearn.datasets import make_circles, make_moons

from lvqviz.core.arrays import Floats, Ints

SIGMA_PER_NOISE = 5  # the default noise of 0.2 gives the textbook σ = 1


class Recipe(NamedTuple):
    points: int
    noise: float
    classes: int
    gap: float
    balance: float


def blobs(recipe: Recipe, random: RandomState) -> tuple[Floats, Ints]:
    """Round clouds on a ring, each 4 from its neighbours."""
    y = np.arange(recipe.points) % recipe.classes
    angles = np.pi - 2 * np.pi * y / recipe.classes
    centres = 2 / np.sin(np.pi / recipe.classes) * np.column_stack([np.cos(angles), np.sin(angles)])
    return centres + SIGMA_PER_NOISE * recipe.noise * random.standard_normal(centres.shape), y


def gaussians(recipe: Recipe, random: RandomState) -> tuple[Floats, Ints]:
    """Two round clouds `gap` apart, with a share `balance` of the points in the first."""
    first = np.clip(round(recipe.points * recipe.balance), 1, recipe.points - 1)
    y = (np.arange(recipe.points) >= first).astype(np.intp)
    centres = np.outer(y - 0.5, [recipe.gap, 0])
    return centres + SIGMA_PER_NOISE * recipe.noise * random.standard_normal(centres.shape), y


def moons(recipe: Recipe, random: RandomState) -> tuple[Floats, Ints]:
    X, y = make_moons(recipe.points, noise=recipe.noise, random_state=random)
    return X, y


def circles(recipe: Recipe, random: RandomState) -> tuple[Floats, Ints]:
    X, y = make_circles(recipe.points, noise=recipe.noise / 2, factor=0.5, random_state=random)
    return X, y


def xor(recipe: Recipe, random: RandomState) -> tuple[Floats, Ints]:
    """Four clouds at the corners of a square. Opposite corners share a class."""
    corner = np.arange(recipe.points) % 4
    centres = np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]])[corner]
    return centres + 2.5 * recipe.noise * random.standard_normal(centres.shape), corner % 2


def spirals(recipe: Recipe, random: RandomState) -> tuple[Floats, Ints]:
    """Two interleaved arms of a turn and a quarter."""
    y = np.arange(recipe.points) % 2
    along = np.sqrt(random.uniform(0.02, 1, recipe.points))  # the root spreads points evenly along an arm
    angles = 2.5 * np.pi * along + np.pi * y
    arms = 3 * along[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    return arms + recipe.noise * random.standard_normal(arms.shape), y
