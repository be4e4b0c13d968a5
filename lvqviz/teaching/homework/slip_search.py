"""Finds the known slips that give a student's prototypes, by training again with each slip made."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lvqviz.core.arrays import LARGEST_COORDINATE, Flags, Floats, Ints
from lvqviz.core.loop import Training
from lvqviz.core.rules import Rule
from lvqviz.core.schedules import Schedule
from lvqviz.runs.trained import Trained
from lvqviz.teaching.slips import slipped_rules

MOST_SEARCHED = 1_500  # of a run in which slips are looked for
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
    decimals: Ints  # to which each number is taken to be right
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


def find_slips(trained: Trained, steps: int, written: Written) -> Findings:
    """Every slip that leads to the `written` prototypes after `steps`, and that their digits can show."""
    run, training = trained.run, trained.training
    truth, slips = run.prototypes_at(steps), dict[str, list[int]]()

    def retrained(given: Training, start: int = 0, first: Rule | None = None, digits: int | None = None) -> Floats:
        """The prototypes after training from step `start`, which may be taken by another rule."""
        model = run.model_at(start)
        for t in range(start, steps):
            model.apply(given.step(model, t, first if t == start else None))
            if not np.abs(model.prototypes).max() < LARGEST_COORDINATE:
                break
            if digits is not None:
                # As on paper, a half rounds away from 0, even when it is stored a little short.
                model.prototypes = np.round(model.prototypes * (1 + 1e-13), digits)
            for index, place in given.placements.get(t + 1, {}).items():
                model.prototypes[index] = place
        return model.prototypes

    def note_if_it_fits(slip: str, at: int, prototypes: Floats) -> None:
        is_visible = slip == ROUNDED or written.tells_apart(prototypes, truth)
        if is_visible and not written.differs_from(prototypes).any() and at not in slips.get(slip, ()):
            slips.setdefault(slip, []).append(at)

    mistaken = list(slipped_rules(run.rule, len(trained.members) > 1))
    for slip, rule in mistaken:
        note_if_it_fits(slip, 0, retrained(replace(training, rule=rule)))
    for slip, alpha in () if run.rule.own_rates else _mistimed_rates(trained.schedule, steps):
        note_if_it_fits(slip, 0, retrained(replace(training, alpha=alpha)))
    if written.rounded_to:
        note_if_it_fits(ROUNDED, 0, retrained(training, digits=written.rounded_to))

    effort = 0
    for t in reversed(range(steps if mistaken else 0)):
        model, right = run.model_at(t), [move[:3] for move in run[t].moves]
        for slip, rule in mistaken:
            if [move[:3] for move in training.step(model, t, rule).moves] != right:
                note_if_it_fits(slip, t + 1, retrained(training, t, rule))
                effort += steps - t
        if effort > MOST_RETRAINED:
            return Findings(slips, t + 1)
    return Findings(slips)


def _mistimed_rates(schedule: Schedule, steps: int) -> Iterator[tuple[str, Floats]]:
    """α at each step, for each way of lowering it at the wrong time."""
    if schedule.kind == "constant":
        return
    t, tick = np.arange(steps), "epoch" if schedule.by_epoch else "step"
    yield NEVER_FALLS, schedule.at_ticks(0 * t)
    yield FALLS_EARLY.format(tick), schedule.at_ticks(t // schedule.held_for + 1)
    yield FALLS_LATE.format(tick), schedule.at_ticks(np.maximum(t // schedule.held_for - 1, 0))
    if schedule.by_epoch:
        yield FALLS_EACH_STEP, schedule._replace(epoch_length=1).at_ticks(t)
    else:
        yield FALLS_EACH_EPOCH, schedule.at_ticks(t - t % schedule.epoch_length)
