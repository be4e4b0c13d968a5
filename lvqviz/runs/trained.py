"""From an Experiment to its Run."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from zlib import crc32

import numpy as np

from lvqviz.core.arrays import Ints
from lvqviz.core.forces import Forces
from lvqviz.core.loop import Training
from lvqviz.core.model import Model
from lvqviz.core.rules import Rule
from lvqviz.core.run import Run
from lvqviz.core.schedules import Schedule
from lvqviz.data.dataset import DataError
from lvqviz.data.wording import counted
from lvqviz.link.attachment import Attachment
from lvqviz.link.experiment import Experiment
from lvqviz.link.settings import SETTINGS
from lvqviz.link.values import joined
from lvqviz.runs.plan import Member, Plan, numbered, order_of, rows_of_epoch, schedule_of
from lvqviz.runs.points import NO_POINTS, Points, after_strokes, dataset_of, held_out, scaled_points, unzip
from lvqviz.runs.start import Start, starting_prototypes


@dataclass(frozen=True, eq=False)
class Trained:
    """An Experiment, worked out. The training itself is put off until `run` is first read."""

    experiment: Experiment
    points: Points
    members: list[Member]  # one for each prototype
    schedule: Schedule
    training: Training
    drawn_start: Start  # before any edit
    drawn_order: Ints  # likewise
    epoch_rows: Ints  # the training rows that an epoch shows
    notes: list[str]
    refusal: str | None  # why the last edit has no effect

    @cached_property
    def run(self) -> Run:
        return Run(self.training, dict(enumerate(self.points.data.class_names)))

    @property
    def rule(self) -> Rule:
        return self.training.rule

    @property
    def typed_names(self) -> dict[Member, str]:
        """Of the prototypes that an exercise names."""
        given = self.experiment.exercise
        if not given or self.experiment.settings.start != "given":
            return {}
        return dict(zip(numbered(*unzip(given.prototypes, given.dimensions)), given.prototype_names, strict=False))

    @cached_property
    def sampled(self) -> tuple[Ints, Ints]:
        """The rows of an epoch that are on the stage, over which forces are averaged; and their dots' indexes."""
        dots = np.full(len(self.points.ids), -1)
        dots[self.points.plotted] = np.arange(len(self.points.plotted))
        dots = dots[~self.points.is_test][self.epoch_rows]
        return self.epoch_rows[dots >= 0], dots[dots >= 0]

    @property
    def is_thinned(self) -> bool:
        return len(self.points.plotted) < len(self.points.ids)

    @property
    def sampled_in_words(self) -> str:
        return counted(len(self.sampled[0]), "sampled point" if self.is_thinned else "sample")

    def forces(self, model: Model) -> Forces:
        rows, training = self.sampled[0], self.training
        return Forces(self.rule, model, training.X[rows], training.y[rows])

    def sample_name(self, row: int) -> tuple[str, int]:
        """A training row's typed name, or "" if it has none; and its number among the points, from 1."""
        point = int(self.points.training_ids[row])
        return self.points.name(point), point + 1

    @cached_property
    def code(self) -> str:
        """Tells this run from one that differs only in what its title leaves out. A saved run keeps its code."""
        rule = self.experiment.settings.rule
        values = [rule.name, *(getattr(rule, name) for name in rule.parameters), self.training.tolerance]
        return f"{crc32(f'{checksum(self.training)} {joined(*values)}'.encode()):08x}"[:6]

    @property
    def title(self) -> str:
        settings = self.experiment.settings
        used = (name for name, row in SETTINGS.items() if row.symbol and settings.uses(name))
        rates = ", ".join(SETTINGS[name].equation(getattr(settings, name)) for name in used)
        return f"{settings.title}, {rates}, seed {settings.seed} (run {self.code})"


class UntrainableError(DataError):
    """The Experiment gives no run, but it may have points to show, as a drawing with one class does."""

    def __init__(self, problem: str, points: Points = NO_POINTS, notes: Sequence[str] = (), refusal: str | None = None):
        super().__init__(problem)
        self.points, self.notes, self.refusal = points, notes, refusal


def train_experiment(experiment: Experiment, attachment: Attachment | None = None) -> Trained:
    """Dataset, split, scale, start, order, edits, training. Raises UntrainableError."""
    settings, rule, points = experiment.settings, experiment.settings.rule, NO_POINTS
    attachment = attachment if settings.source.is_upload else None
    draws = attachment.draws if attachment else None
    try:
        data = dataset_of(experiment, attachment)
        points = scaled_points(data, held_out(data.y, settings, draws), experiment, attachment)
        points = after_strokes(points, experiment.edits)
    except DataError as error:
        raise UntrainableError(str(error), points, refusal=str(error)) from None
    X, y, notes = points.X[~points.is_test], points.data.y[~points.is_test], list(points.data.notes)
    if not len(y):
        raise UntrainableError("There are no points yet. Choose Draw and click on the plane.", points)

    try:
        start = starting_prototypes(experiment, points, draws, notes)
    except ValueError as error:  # The static site has no k-means.
        raise UntrainableError(f"{error} Choose another start.", points) from None
    # With one class there is no border to learn, but an exercise may be set that way and VQ ignores classes.
    if len(np.union1d(y, start[1])) == 1 and rule.uses_classes and not experiment.exercise:
        only = points.data.class_names[y[0]]
        raise UntrainableError(f"Every point is of class {only}. Add points of a second class.", points)
    if not len(rows := rows_of_epoch(experiment, points, start)):
        raise UntrainableError(
            "Every sample is a prototype, so none is left to train on. Choose another start.", points
        )
    schedule = schedule_of(settings, len(rows), rule.alpha_unit(X), notes)
    if not schedule.steps_run:
        raise UntrainableError("α is not above the least α, so no epoch is run. Raise α, or lower the least α.", points)
    order = order_of(settings, points, rows, schedule.steps_run, draws)

    plan, refusal = Plan(points, numbered(*start), order.copy()), None
    for edit in experiment.edits:
        try:
            refusal = None
            plan.apply(edit)
        except DataError as error:
            refusal = str(error)
            notes.append(f"An edit is left out. {error}")

    rule, members = replace(rule, metric_rate=rule.metric_rate / schedule.unit), list(plan.start)
    prototypes, labels = np.array(list(plan.start.values())), np.array([label for label, _ in members])
    placed = {t: {members.index(it): place for it, place in at.items()} for t, at in plan.placements.items()}
    alphas, tolerance = schedule.rates(), settings.tolerance or None
    try:
        training = Training(rule, X, y, prototypes, labels, plan.order, alphas, len(rows), tolerance, placed)
    except ValueError as error:
        raise UntrainableError(str(error), points, notes, refusal) from None
    return Trained(experiment, points, members, schedule, training, start, order, rows, notes, refusal)


def checksum(given: Any) -> str:
    """Tells one Training's data, start, order and rates from another's. The last digits of a number do not count."""
    placed = [[t, index, *place] for t in sorted(given.placements) for index, place in given.placements[t].items()]
    total = 0
    for values in (given.X, given.y, given.prototypes, given.labels, given.order, given.alpha, placed):
        mantissas, exponents = np.frexp(np.asarray(values, dtype=np.float64))
        total = crc32(np.ldexp(mantissas.round(5), exponents).astype("<f8").tobytes(), total)
    return f"{total:08x}"
