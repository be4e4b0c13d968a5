"""Finds a known slip that gives a student's prototypes, by training again with the slip made."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lvqviz.core.arrays import LARGEST_COORDINATE, Floats
from lvqviz.core.learner import Learner
from lvqviz.core.schedules import BY_EPOCH, SCHEDULES
from lvqviz.experiment.trained import Trained
from lvqviz.lessons.slips import slipped_learners
from lvqviz.view.step_context import RateSchedule

MOST_STEPS = 1_500  # of a run in which slips are looked for
MOST_RETRAINED = 15_000  # steps taken in all, when looking for a slip made once

NEVER_FALLS = "α left as it was. It must fall as the schedule says."
FALLS_EARLY = "α lowered too early. The first {} uses α as it is given."
FALLS_LATE = "α lowered too late. The second {} already uses a lower α."
FALLS_EACH_STEP = "α lowered after every sample. It must stay the same for a whole epoch."
FALLS_EACH_EPOCH = "α held for a whole epoch. It must fall after every sample."
ROUNDED = "the prototypes rounded to your number of decimals. The method is right; carry more digits along."


class Finding(NamedTuple):
    slip: str | None
    step: int | None = None  # where it was made, counted from 1; None if throughout
    searched_from: int = 1  # the earliest step at which a slip made once was looked for


def diagnose(
    trained: Trained, schedule: RateSchedule, steps: int, agrees: Callable[[Floats], bool], decimals: int
) -> Finding:
    """The first slip whose prototypes after `steps` satisfy `agrees`. `decimals` is how many the student wrote."""
    run, inputs = trained.run, trained.inputs

    def trains_to_it(first: Learner, then: Learner, start: int, alphas: Floats, digits: int | None = None) -> bool:
        """`first` takes step `start`, and the rule of `then` takes the rest."""
        prototypes, rates = first.prototypes.copy(), list(first.rates)
        learner = replace(first, prototypes=prototypes, rates=rates)
        for t in range(start, steps):
            row = int(inputs.order[t])
            step = learner.consider(t, row, inputs.X[row], int(inputs.y[row]), float(alphas[t]))
            learner.apply(step)
            if not np.abs(prototypes).max() < LARGEST_COORDINATE:
                return False
            if digits is not None:
                # As on paper, a half rounds away from 0, even when it is stored a little short.
                prototypes[:] = np.round(prototypes * (1 + 1e-13), digits)
            for index, place in inputs.placements.get(t + 1, {}).items():
                prototypes[index] = place
            if t == start:
                learner = replace(then, prototypes=prototypes, rates=rates, omega=learner.omega)
        return agrees(prototypes)

    right = run.learner_at(0)
    for slip, mistaken in slipped_learners(right):
        if trains_to_it(mistaken, mistaken, 0, inputs.alpha):
            return Finding(slip)
    for slip, alphas in () if run.variant.own_rates else _mistimed_rates(schedule, steps):
        if trains_to_it(right, right, 0, alphas):
            return Finding(slip)
    if decimals and trains_to_it(right, right, 0, inputs.alpha, decimals):
        return Finding(ROUNDED)

    retrained = 0
    for t in reversed(range(steps)):
        learner, step = run.learner_at(t), run[t]
        for slip, mistaken in slipped_learners(learner):
            slipped = mistaken.consider(t, step.sample, step.x, int(inputs.y[step.sample]), float(inputs.alpha[t]))
            if [move[:3] for move in slipped.moves] != [move[:3] for move in step.moves]:
                if trains_to_it(mistaken, learner, t, inputs.alpha):
                    return Finding(slip, t + 1)
                retrained += steps - t
        if retrained > MOST_RETRAINED:
            return Finding(None, searched_from=t + 1)
    return Finding(None)


def _mistimed_rates(schedule: RateSchedule, steps: int) -> Iterator[tuple[str, Floats]]:
    """α at each step, for each way of lowering it at the wrong time."""
    if schedule.schedule == "constant":
        return
    t = np.arange(steps, dtype=np.float64)
    epochs, by_epoch = t // schedule.epoch_length, schedule.schedule in BY_EPOCH
    ticks, total, tick = (epochs, schedule.epochs, "epoch") if by_epoch else (t, schedule.steps, "step")
    for slip, wrong_ticks, wrong_total in (
        (NEVER_FALLS, 0 * t, total),
        (FALLS_EARLY.format(tick), ticks + 1, total),
        (FALLS_LATE.format(tick), np.maximum(ticks - 1, 0), total),
        (FALLS_EACH_STEP, t, schedule.steps) if by_epoch else (FALLS_EACH_EPOCH, epochs * schedule.epoch_length, total),
    ):
        yield (
            slip,
            schedule.alpha * schedule.unit * SCHEDULES[schedule.schedule](wrong_ticks, wrong_total, schedule.decay),
        )
