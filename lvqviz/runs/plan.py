"""Which sample comes when, and what the user's edits do to that and to the prototypes."""

from dataclasses import dataclass, field

import numpy as np

from lvqviz import limits
from lvqviz.core.arrays import Floats, Ints
from lvqviz.core.schedules import sample_order
from lvqviz.data.dataset import DataError
from lvqviz.data.wording import counted
from lvqviz.link.attachment import ORDER_SETTINGS, SavedRandomness
from lvqviz.link.edits import Add, Choose, Edit, Place, Remove
from lvqviz.link.experiment import Experiment
from lvqviz.runs.points import Points, Purpose, stream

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


def order_of(
    experiment: Experiment, points: Points, draws: SavedRandomness | None, notes: list[str]
) -> tuple[Ints, int]:
    """The training row that each step shows, and the number of steps in an epoch."""
    settings, given = experiment.settings, experiment.exercise
    rows = np.arange(len(points.training_ids))
    if given and given.order and settings.order == "fixed":
        row_of = {point: row for row, point in enumerate(points.training_ids.tolist())}
        rows = np.array([row_of[point] for point in given.order if point in row_of] or rows)
    steps = settings.epochs * len(rows) or settings.steps
    if steps > limits.STEPS:
        epochs = "One epoch" if settings.epochs == 1 else f"{settings.epochs:,} epochs"
        notes.append(f"{epochs} would take {steps:,} steps; the run stops at the limit of {limits.STEPS:,}.")
    if draws and draws.hold_for(settings, ORDER_SETTINGS) and np.array_equal(draws.training_ids, points.training_ids):
        return draws.order, len(rows)
    order = sample_order(settings.order, len(rows), min(steps, limits.STEPS), stream(settings, Purpose.ORDER))
    return rows[order], len(rows)
