"""Finds the known slips that give a student's prototypes, by training again with each slip made."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lvqviz.core.arrays import LARGEST_COORDINATE, Flags, Floats, Ints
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


class Written(NamedTuple):
    """The prototypes that a student gave."""

    indexes: list[int]
    places: Floats
    decimals: Ints  # that each number vouches for
    rounded_to: int  # the most decimals of any number that is not exact

    def differs_from(self, prototypes: Floats) -> Flags:
        slack = 0.5 * 10.0**-self.decimals + 1e-12 * np.abs(self.places)
        beyond: Flags = ~(np.abs(prototypes[self.indexes] - self.places) <= slack)
        return beyond

    def tells_apart(self, first: Floats, second: Floats) -> bool:
        """Two results within one unit of the last digit differ by no more than careless rounding does."""
        return bool((np.abs(first - second)[self.indexes] >= 10.0**-self.decimals).any())


class Findings(NamedTuple):
    slips: dict[str, list[int]]  # with each step, counted from 1, at which it may have been made; 0 is throughout
    searched_from: int = 1  # the earliest step at which a slip made once was looked for


def diagnose(trained: Trained, schedule: RateSchedule, steps: int, written: Written) -> Findings:
    """Every slip that leads to the `written` prototypes after `steps`, and that their digits can show."""
    run, inputs = trained.run, trained.inputs
    truth, slips = run.prototypes_at(steps), dict[str, list[int]]()

    def retrained(first: Learner, then: Learner, start: int, alphas: Floats, digits: int | None = None) -> Floats:
        """`first` takes step `start`, and the rule of `then` takes the rest."""
        prototypes, rates = first.prototypes.copy(), list(first.rates)
        learner = replace(first, prototypes=prototypes, rates=rates)
        for t in range(start, steps):
            row = int(inputs.order[t])
            learner.apply(learner.consider(t, row, inputs.X[row], int(inputs.y[row]), float(alphas[t])))
            if not np.abs(prototypes).max() < LARGEST_COORDINATE:
                break
            if digits is not None:
                # As on paper, a half rounds away from 0, even when it is stored a little short.
                prototypes[:] = np.round(prototypes * (1 + 1e-13), digits)
            for index, place in inputs.placements.get(t + 1, {}).items():
                prototypes[index] = place
            if t == start:
                learner = replace(then, prototypes=prototypes, rates=rates, omega=learner.omega)
        return prototypes

    def note_if_it_fits(slip: str, at: int, prototypes: Floats) -> None:
        is_visible = slip == ROUNDED or written.tells_apart(prototypes, truth)
        if is_visible and not written.differs_from(prototypes).any() and at not in slips.get(slip, ()):
            slips.setdefault(slip, []).append(at)

    right = run.learner_at(0)
    for slip, mistaken in slipped_learners(right):
        note_if_it_fits(slip, 0, retrained(mistaken, mistaken, 0, inputs.alpha))
    for slip, alphas in () if run.variant.own_rates else _mistimed_rates(schedule, steps):
        note_if_it_fits(slip, 0, retrained(right, right, 0, alphas))
    if written.rounded_to:
        note_if_it_fits(ROUNDED, 0, retrained(right, right, 0, inputs.alpha, written.rounded_to))

    effort = 0
    for t in reversed(range(0 if run.variant.by_gradient else steps)):
        learner, step = run.learner_at(t), run[t]
        for slip, mistaken in slipped_learners(learner):
            slipped = mistaken.consider(t, step.sample, step.x, int(inputs.y[step.sample]), float(inputs.alpha[t]))
            if [move[:3] for move in slipped.moves] != [move[:3] for move in step.moves]:
                note_if_it_fits(slip, t + 1, retrained(mistaken, learner, t, inputs.alpha))
                effort += steps - t
        if effort > MOST_RETRAINED:
            return Findings(slips, t + 1)
    return Findings(slips)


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
