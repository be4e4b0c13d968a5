"""From an Experiment to its Run."""

from dataclasses import dataclass, field
from typing import NamedTuple
from zlib import crc32

import numpy as np

from lvqviz.core.arrays import Floats, Ints
from lvqviz.core.gradient import alpha_unit
from lvqviz.core.loop import Placements, rms_radius
from lvqviz.core.rules import VARIANTS
from lvqviz.core.run import Run
from lvqviz.core.schedules import learning_rates
from lvqviz.core.training import train
from lvqviz.data.dataset import DataError
from lvqviz.experiment.attachment import Attachment
from lvqviz.experiment.edits import in_force
from lvqviz.experiment.experiment import Experiment
from lvqviz.experiment.plan import Name, Plan, numbered, unedited_plan
from lvqviz.experiment.points import Points, edited_points, exercise, no_points, unedited_points, unzip
from lvqviz.experiment.settings import Settings


class Inputs(NamedTuple):
    """The arguments of `train` that give an Experiment's run."""

    X: Floats
    y: Ints
    prototypes: Floats
    labels: Ints
    variant: str
    order: Ints
    alpha: Floats
    window: float
    epsilon: float
    beta: float | None
    metric_rate: float
    tolerance: float | None
    placements: Placements
    epoch_length: int  # the steps in one pass over the training points, or over a typed order

    @property
    def checksum(self) -> str:
        """Tells one set of data, start, order and rates from another. The last digits of a number do not count."""
        placed = [[t, index, *place] for t in sorted(self.placements) for index, place in self.placements[t].items()]
        checksum = 0
        for values in (self.X, self.y, self.prototypes, self.labels, self.order, self.alpha, placed):
            mantissas, exponents = np.frexp(np.asarray(values, dtype=np.float64))
            checksum = crc32(np.ldexp(mantissas.round(5), exponents).astype("<f8").tobytes(), checksum)
        return f"{checksum:08x}"


@dataclass(frozen=True, eq=False)
class Planned:
    experiment: Experiment
    points: Points
    names: list[Name]
    inputs: Inputs
    notes: list[str]
    refusal: str | None  # why the last edit has no effect
    typed_names: dict[Name, str]  # of the prototypes that an exercise names

    @property
    def epoch_length(self) -> int:
        return self.inputs.epoch_length


@dataclass(frozen=True, eq=False)
class Trained(Planned):
    run: Run


@dataclass(frozen=True, eq=False)
class Untrainable:
    """Points that give no run yet, such as a drawing with one class."""

    experiment: Experiment
    points: Points
    problem: str
    notes: list[str] = field(default_factory=list)
    refusal: str | None = None


def train_experiment(experiment: Experiment, attachment: Attachment | None = None) -> Trained | Untrainable:
    planned = plan_experiment(experiment, attachment)
    if isinstance(planned, Untrainable):
        return planned
    try:
        return Trained(**vars(planned), run=train(**planned.inputs._asdict(), warn=False))
    except ValueError as error:
        return Untrainable(experiment, planned.points, str(error), planned.notes, planned.refusal)


def plan_experiment(experiment: Experiment, attachment: Attachment | None) -> Planned | Untrainable:
    points = no_points()
    try:
        points = unedited_points(experiment, attachment)
        points = edited_points(points, in_force(experiment.edits))
    except DataError as error:
        return Untrainable(experiment, points, str(error), refusal=str(error))

    if not len(points.training_ids):
        return Untrainable(experiment, points, "There are no points yet. Choose Draw and click on the plane.")
    notes = list(points.data.notes)
    try:
        plan = unedited_plan(experiment, points, attachment, notes)
    except ValueError as error:  # The static site has no k-means.
        return Untrainable(experiment, points, f"{error} Choose another start.")
    settings, given = experiment.settings, exercise(experiment)
    present = {*np.unique(points.data.y[~points.is_test]).tolist(), *(label for label, _ in plan.start)}
    # With one class there is no border to learn, but an exercise may be set that way and VQ ignores classes.
    if len(present) == 1 and not given and settings.variant != "vq":
        only = points.data.class_names[present.pop()]
        return Untrainable(experiment, points, f"Every point is of class {only}. Add points of a second class.")

    refusal = None
    for edit in in_force(experiment.edits):
        try:
            refusal = None
            plan.apply(edit)
        except DataError as error:
            refusal = str(error)
            notes.append(f"An edit is left out. {error}")

    typed_names = {}
    if given and given.prototype_names and settings.start == "given":
        typed_names = dict(
            zip(numbered(*unzip(given.prototypes, given.dimensions)), given.prototype_names, strict=True)
        )
    inputs, notes = _inputs(plan, settings), list(dict.fromkeys(notes))
    return Planned(experiment, points, list(plan.start), inputs, notes, refusal, typed_names)


def rate_unit(variant: str, X: Floats) -> float:
    """What α is multiplied by: R²/2 in GLVQ and GMLVQ, so that one α suits data of any size."""
    return alpha_unit(rms_radius(X)) if VARIANTS[variant].by_gradient else 1.0


def _inputs(plan: Plan, settings: Settings) -> Inputs:
    X, y = plan.points.X[~plan.points.is_test], plan.points.data.y[~plan.points.is_test]
    unit = rate_unit(settings.variant, X)
    index = {name: index for index, name in enumerate(plan.start)}
    return Inputs(
        X,
        y,
        np.array(list(plan.start.values())),
        np.array([label for label, _ in plan.start]),
        settings.variant,
        plan.order,
        learning_rates(settings.schedule, settings.alpha * unit, len(plan.order), plan.epoch_length, settings.decay),
        settings.window,
        settings.epsilon,
        settings.beta or None,
        settings.metric_rate / unit,
        settings.tolerance or None,
        {step: {index[name]: place for name, place in placed.items()} for step, placed in plan.placements.items()},
        plan.epoch_length,
    )
