"""Probes with whole-number coordinates, in which a chosen case of a rule fires by a clear margin."""

from dataclasses import replace

import numpy as np
from numpy.random import RandomState

from lvqviz.core.step import Case, Step
from lvqviz.core.window import threshold
from lvqviz.link.probe import Marker, Probe
from lvqviz.link.values import Count

COUNTER = Count(0, 10**9)  # what a seed or a question's number may be
WIDTH, HEIGHT = 8, 10
HOME = (-0.8, -0.8, WIDTH + 0.8, HEIGHT + 0.8)
NAMES = ((0, 1), (0, 2), (1, 1), (1, 2))
RATIO_MARGIN = 0.03  # Two decimals on paper then settle the window test.
DISTANCE_MARGIN = 0.1


def some_prototypes(random: RandomState) -> tuple[Marker, ...]:
    while True:
        places = np.column_stack([random.randint(1, side, len(NAMES), dtype=np.int64) for side in (WIDTH, HEIGHT)])
        gaps = np.linalg.norm(places[:, None] - places, axis=2)
        if np.sort(gaps, axis=1)[:, 1].min() >= 3:
            return tuple(Marker(x, y, *name) for (x, y), name in zip(places.tolist(), NAMES, strict=True))


def with_sample(probe: Probe, case: Case, random: RandomState) -> Probe | None:
    """`probe` with a sample that fires `case`, if any whole-number point does."""
    samples = [Marker(x, y, label) for x in range(WIDTH + 1) for y in range(HEIGHT + 1) for label in (0, 1)]
    for index in random.permutation(len(samples)):
        candidate = replace(probe, sample=samples[index])
        step = candidate.consider()[1]
        if step.case == case and _is_clear(candidate, step):
            return candidate
    return None


def _is_clear(probe: Probe, step: Step) -> bool:
    distances = np.sort([np.hypot(marker.x - step.x[0], marker.y - step.x[1]) for marker in probe.prototypes])
    return bool(
        distances[0] >= 1
        and np.diff(distances[:3]).min() >= DISTANCE_MARGIN
        and (step.ratio is None or abs(step.ratio - threshold(probe.rule.window)) >= RATIO_MARGIN)
        and all(0 <= move.after[0] <= WIDTH and 0 <= move.after[1] <= HEIGHT for move in step.moves)
    )
