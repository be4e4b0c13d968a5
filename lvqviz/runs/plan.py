"""Which sample comes when, and what the user's edits do to that and to the prototypes."""

from dataclasses import dataclass, field

import numpy as np

from lvqviz import limits
from lvqviz.core.arrays import Floats, Ints
from lvqviz.core.schedules import Schedule, sample_order
from lvqviz.data.dataset import DataError
from lvqviz.data.wording import counted
from lvqviz.link.attachment import ORDER_SETTINGS, SavedRandomness
from lvqviz.link.edits import Add, Choose, Edit, Place, Remove
from lvqviz.link.experiment import Experiment
from lvqviz.link.settings import Settings
from lvqviz.runs.points import Points, Purpose, stream
from lvqviz.runs.start import Start

Member = tuple[int, int]  # a prototype's class, and its number in that class


@dataclass
class Plan:
    points: Points
    start: dict[Member, Floats]
    order: Ints  # indexes the training rows
    placements: dict[int, dict[Member, Floats]] = field(default_factory=dict)

    def apply(self, edit: Edit) -> None:
        """Raises DataError, and changes nothing, if the edit cannot be made."""
        match edit:
            case Add(label):
                if label >= len(self.points.data.class_names):
                    raise DataError("That class has no points. Draw some first.")
                if len(self.start) >= limits.PROTOTYPES:
                    raise DataError(f"The limit is {limits.PROTOTYPES} prototypes in all. Remove one first.")
                number = 1 + max((number for owner, number in self.start if owner == label), default=0)
                self.start[label, number] = self._place(edit)
            case Remove(label):
                name = self._member(edit)
                if sum(owner == label for owner, _ in self.start) == 1:
                    raise DataError(
                        f"That is the last prototype of class {self.points.data.class_names[label]}, "
                        "and every class needs one. Add another first, or drag this one."
                    )
                for places in (self.start, *self.placements.values()):
                    places.pop(name, None)
            case Place(step):
                name, place = self._member(edit), self._place(edit)
                if step > len(self.order):
                    raise DataError(
                        f"The run ends after {counted(len(self.order), 'step')}, before that prototype is moved."
                    )
                (self.placements.setdefault(step, {}) if step else self.start)[name] = place
            case Choose(step, point):
                row = self.points.training_ids.searchsorted(point)
                if point not in self.points.ids:
                    raise DataError(f"The point that was picked as the sample of step {step + 1:,} has been erased.")
                if point not in self.points.training_ids[row : row + 1]:
                    raise DataError("Only a training point can be the next sample; test points are held out.")
                if step >= len(self.order):
                    raise DataError(f"The run ends after {counted(len(self.order), 'step')}, so no sample comes there.")
                self.order[step] = row

    def _member(self, edit: Place | Remove) -> Member:
        if (edit.label, edit.number) not in self.start:
            raise DataError("Its prototype is not in this set-up.")
        return edit.label, edit.number

    def _place(self, edit: Add | Place) -> Floats:
        return self.points.on_stage((edit.x, edit.y), "That is too far from the data for a prototype.")


def numbered(places: Floats, labels: Ints) -> dict[Member, Floats]:
    listed = labels.tolist()
    return {(label, listed[: index + 1].count(label)): places[index] for index, label in enumerate(listed)}


def rows_of_epoch(experiment: Experiment, points: Points, start: Start) -> Ints:
    """The training rows that one epoch shows."""
    settings, given = experiment.settings, experiment.exercise
    rows = np.arange(len(points.training_ids))
    if given and given.order and settings.order == "fixed":
        row_of = {point: row for row, point in enumerate(points.training_ids.tolist())}
        rows = np.array([row_of[point] for point in given.order if point in row_of] or rows)
    if not settings.left_out_per_class:
        return rows
    # A prototype's sample is found by its place, as the user may have drawn or erased points since the start.
    X, y, left_out = points.X[~points.is_test], points.data.y[~points.is_test], list[int]()
    for place, label in zip(*start, strict=True):
        left_out += np.setdiff1d(
            np.flatnonzero((y == label) & np.isclose(X, place, rtol=1e-12, atol=0).all(axis=1)), left_out
        )[:1].tolist()
    return rows[~np.isin(rows, left_out)]


def schedule_of(settings: Settings, epoch_length: int, unit: float, notes: list[str]) -> Schedule:
    steps, least = settings.epochs * epoch_length or settings.steps, settings.least_alpha_in_use
    schedule = Schedule(settings.schedule, settings.alpha, steps, epoch_length, settings.decay, unit, least)
    if schedule.steps_run <= limits.STEPS:
        return schedule
    epochs = "One epoch" if settings.epochs == 1 else f"{settings.epochs:,} epochs"
    notes.append(f"{epochs} would take {steps:,} steps; the limit is {limits.STEPS:,}, so the run is shorter.")
    return schedule._replace(steps=limits.STEPS)


def order_of(settings: Settings, points: Points, rows: Ints, steps: int, draws: SavedRandomness | None) -> Ints:
    """The training row that each step shows."""
    holds = draws and draws.hold_for(settings, ORDER_SETTINGS) and len(draws.order) == steps
    if draws and holds and np.array_equal(draws.training_ids, points.training_ids):
        return draws.order
    return rows[sample_order(settings.order, len(rows), steps, stream(settings, Purpose.ORDER))]
