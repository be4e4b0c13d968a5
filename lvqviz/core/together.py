"""Trains many runs side by side, with one reading of the rule's table for each step of all of them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from lvqviz.core.loop import End, Loop, Training
from lvqviz.core.model import Model
from lvqviz.core.rules import Rule


class Ending(NamedTuple):
    model: Model
    steps: int
    has_run_away: bool


def can_go_together(training: Training) -> bool:
    return type(training.rule) is Rule and not (training.rule.own_rates or training.tolerance or training.placements)


def finish_all(trainings: Sequence[Training]) -> list[Ending]:
    """Where each run ends, as `Loop` would have it. They share their rule's table and their number of features."""
    if len(trainings) > 1 and all(map(can_go_together, trainings)):
        return _finish_together(trainings)
    loops = [Loop(training) for training in trainings]
    return [Ending(loop.model, loop.finish(), loop.end is End.RAN_AWAY) for loop in loops]


def _finish_together(trainings: Sequence[Training]) -> list[Ending]:
    def stacked(arrays: list[Any], filler: float = 0) -> Any:
        """Shorter arrays are filled up to the longest."""
        whole = np.full((len(arrays), max(map(len, arrays)), *arrays[0].shape[1:]), filler, dtype=arrays[0].dtype)
        for row, array in zip(whole, arrays, strict=True):
            row[: len(array)] = array
        return whole

    each: Any = {name: np.array([getattr(it.rule, name) for it in trainings]) for name in ("window", "epsilon")}
    rule, runs = replace(trainings[0].rule, **each), np.arange(len(trainings))
    places, labels = stacked([it.prototypes for it in trainings]), stacked([it.labels for it in trainings], -1)
    absent = np.where(labels < 0, np.inf, 0)
    X, y = stacked([it.X[it.order] for it in trainings]), stacked([it.y[it.order] for it in trainings])
    alphas = stacked([it.alpha for it in trainings])
    means, _, limits = map(np.array, zip(*(it.bounds() for it in trainings), strict=True))
    steps, has_run_away = np.array([len(it.order) for it in trainings]), np.zeros(len(runs), dtype=bool)
    for t in range(alphas.shape[1]):
        offsets = X[:, t, None] - places
        distances = np.sqrt(np.vecdot(offsets, offsets)) + absent
        picked, _, factors = rule.verdicts(distances, labels == y[:, t, None], X[:, t])
        for index, factor in zip(picked, factors * alphas[:, t], strict=True):
            places[runs, index] += factor[:, None] * offsets[runs, index]
        leaves = (np.linalg.norm(places[runs, picked] - means, axis=2) > limits).any(axis=0) & ~has_run_away
        if leaves.any():
            # From here on α is 0 for such a run, which leaves it as it is.
            steps[leaves], has_run_away[leaves], alphas[leaves] = t + 1, True, 0
    models = (
        it.rule.first_model(at[: len(it.labels)], it.labels.tolist(), 0)
        for it, at in zip(trainings, places, strict=True)
    )
    return list(map(Ending, models, steps.tolist(), has_run_away.tolist()))
