"""The best that any classifier can do on a Mixture: give each point its most probable class."""

from functools import cache
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from contourpy import contour_generator

from lvqviz.core.arrays import Floats
from lvqviz.data.generators import Mixture

GRID = 101
DRAWS = 6000
LEAST_SPREAD = 1e-6  # less counts as none, well before a density would overflow
MOST_CENTRES = 100  # per class; a curve is thinned to these


class Bayes(NamedTuple):
    border: list[Floats]  # lines, traced on a grid that reaches well past the data
    accuracy: float  # expected, on fresh points


def bayes(mixture: Mixture) -> Bayes | None:
    """None where there is no noise, and so no density, or where the points do not lie in a plane."""
    if np.abs(mixture.spread).max() < LEAST_SPREAD or len(mixture.spread) != 2:
        return None
    classes = _components(mixture)
    whiten = np.linalg.inv(mixture.spread)

    def log_densities(points: Floats) -> Floats:
        """(classes, N), each including its class's share, up to one constant."""
        found = []
        for centres, weights in classes:
            (xs, ys), (centre_xs, centre_ys) = (points @ whiten).T, (centres @ whiten).T
            exponents = -0.5 * (np.subtract.outer(xs, centre_xs) ** 2 + np.subtract.outer(ys, centre_ys) ** 2)
            peak = exponents.max(axis=1)
            found.append(peak + np.log(np.exp(exponents - peak[:, None]) @ weights))
        return np.array(found)

    # The accuracy is the mean of the largest posterior, over evenly spread stand-ins for random draws.
    centres, weights = (np.concatenate(parts) for parts in zip(*classes, strict=True))
    counter = np.arange(DRAWS) + 0.5
    scatter = _even_normal_points() @ mixture.spread
    logs = log_densities(centres[np.searchsorted(weights.cumsum(), counter / DRAWS)] + scatter)
    accuracy = float(np.mean(1 / np.exp(logs - logs.max(axis=0)).sum(axis=0)))

    low, high = centres.min(axis=0), centres.max(axis=0)
    reach = (high - low).max() / 2 + 4 * np.abs(mixture.spread).max()
    # Dense in the middle, where the data is, and sparse far out.
    offsets = reach * np.sinh(np.linspace(-3, 3.01, GRID)) / 2.5
    xs, ys = ((low + high) / 2)[:, None] + offsets
    logs = log_densities(np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2))
    border = []
    for label in range(len(classes) - 1):
        lead = logs[label] - np.delete(logs, label, axis=0).max(axis=0)
        border += [np.asarray(line) for line in contour_generator(xs, ys, lead.reshape(GRID, GRID)).lines(0)]
    return Bayes(border, accuracy)


@cache
def _even_normal_points() -> Floats:
    """(DRAWS, 2), standard normal. The two irrational strides fill a square more evenly than random numbers do."""
    uniform = np.outer(np.arange(DRAWS) + 0.5, [0.7548776662466927, 0.5698402909980532]) % 1
    return np.array(list(map(NormalDist().inv_cdf, uniform.ravel().tolist()))).reshape(DRAWS, 2)


def _components(mixture: Mixture) -> list[tuple[Floats, Floats]]:
    """For each class, its distinct centres and the share of all points that each stands for."""
    found = []
    for label in np.unique(mixture.y):
        listed = mixture.centres[mixture.y == label]
        centres, counts = np.unique(listed, axis=0, return_counts=True)
        if len(centres) > MOST_CENTRES:
            centres = listed[((np.arange(MOST_CENTRES) + 0.5) * len(listed) / MOST_CENTRES).astype(int)]
            counts = np.ones(MOST_CENTRES, dtype=np.intp)
        found.append((centres, counts / counts.sum() * len(listed) / len(mixture.y)))
    return found
