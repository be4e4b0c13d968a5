"""From an Experiment to what training needs: points, split, start and sample order."""

from dataclasses import dataclass

import numpy as np

from lvqviz import limits
from lvqviz.core.arrays import Flags, Floats, Ints
from lvqviz.core.run import Run
from lvqviz.core.schedules import learning_rates, sample_order
from lvqviz.core.starts import STARTS
from lvqviz.core.training import train
from lvqviz.data.bundled import load_bundled
from lvqviz.data.catalogue import LabelledPoint
from lvqviz.data.dataset import Dataset, letters
from lvqviz.data.generators import Recipe
from lvqviz.experiment.experiment import Experiment
from lvqviz.experiment.settings import Settings

# Each purpose has a stream of its own, so that changing one setting leaves the other draws alone.
DATA, SPLIT, START, ORDER = range(4)


@dataclass(frozen=True, eq=False)
class Setup:
    data: Dataset  # in its original units
    is_test: Flags
    offset: Floats
    scale: Floats
    X: Floats  # on the stage: (data.X − offset) / scale
    start: Floats
    labels: Ints
    order: Ints  # indexes the training rows
    notes: tuple[str, ...]

    def train(self, settings: Settings) -> Run:
        return train(
            self.X[~self.is_test],
            self.data.y[~self.is_test],
            self.start,
            self.labels,
            settings.variant,
            order=self.order,
            alpha=learning_rates(settings.schedule, settings.alpha, len(self.order)),
            window=settings.window,
            epsilon=settings.epsilon,
            tolerance=settings.tolerance or None,
        )


def prepare(experiment: Experiment) -> Setup:
    settings = experiment.settings
    notes: list[str] = []
    data = _load(settings)
    is_test = _split(data.y, settings.test, _stream(settings, SPLIT))
    offset, scale = _scaling(data.X[~is_test], settings.standardise)
    X = (data.X - offset) / scale

    if settings.start == "given":
        places, labels = _unzip(settings.source.prototypes)
        start = (places - offset) / scale
    else:
        labels = _prototype_labels(data, is_test, settings.prototypes, notes)
        start = STARTS[settings.start](X[~is_test], data.y[~is_test], labels, _stream(settings, START))

    rows = int(np.sum(~is_test))
    steps = rows if settings.one_pass else settings.steps
    if steps > limits.STEPS:
        notes.append(f"One pass would take {steps:,} steps; it stops at the limit of {limits.STEPS:,}.")
    order = sample_order(settings.order, rows, min(steps, limits.STEPS), _stream(settings, ORDER))
    return Setup(data, is_test, offset, scale, X, start, labels, order, tuple(notes))


def _stream(settings: Settings, purpose: int) -> np.random.RandomState:
    return np.random.RandomState([settings.seed, purpose])


def _unzip(points: tuple[LabelledPoint, ...]) -> tuple[Floats, Ints]:
    table = np.array(points, dtype=np.float64).reshape(-1, 3)
    return table[:, :2], table[:, 2].astype(np.intp)


def _load(settings: Settings) -> Dataset:
    source = settings.source
    if source.file:
        return load_bundled(source.file, settings.x, settings.y)
    if source.generate:
        recipe = Recipe(settings.points, settings.noise, settings.classes, settings.gap, settings.balance)
        X, y = source.generate(recipe, _stream(settings, DATA))
    else:
        X, y = _unzip(source.points)
    return Dataset(X, y.astype(np.intp), letters(y.max() + 1))


def _split(y: Ints, share: float, random: np.random.RandomState) -> Flags:
    """Hold out the same share of each class, but never a class's last training row."""
    is_test = np.zeros(len(y), dtype=bool)
    for label in np.unique(y):
        rows = random.permutation(np.flatnonzero(y == label))
        is_test[rows[: min(round(share * len(rows)), len(rows) - 1)]] = True
    return is_test


def _scaling(X: Floats, standardise: bool) -> tuple[Floats, Floats]:
    if not standardise:
        return np.zeros(2), np.ones(2)
    # Rounding can leave a constant feature a tiny deviation, which would blow it up.
    return X.mean(axis=0), np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1.0)


def _prototype_labels(data: Dataset, is_test: Flags, per_class: int, notes: list[str]) -> Ints:
    rows = np.bincount(data.y[~is_test], minlength=len(data.class_names))
    most = limits.PROTOTYPES // int(np.count_nonzero(rows))
    if per_class > most:
        notes.append(f"The limit is {limits.PROTOTYPES} prototypes in all, so each class gets at most {most}.")
        per_class = most
    for name, count in zip(data.class_names, rows.tolist(), strict=True):
        if 0 < count < per_class:
            plural = "s" * (count > 1)
            notes.append(f"Class {name} has only {count} training point{plural}, so it gets {count} prototype{plural}.")
    return np.repeat(np.arange(len(rows)), np.minimum(rows, per_class))
