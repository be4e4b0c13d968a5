"""An Experiment's points: loaded, split, scaled, and then drawn on or erased."""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from string import ascii_uppercase

import numpy as np

from lvqviz.core.arrays import Flags, Floats, Ints
from lvqviz.core.cells import Box
from lvqviz.data.bundled import load_bundled
from lvqviz.data.catalogue import LabelledPoint
from lvqviz.data.dataset import DataError, Dataset, letters
from lvqviz.data.generators import Recipe
from lvqviz.experiment.attachment import SPLIT_SETTINGS, Attachment
from lvqviz.experiment.edits import Draw, Erase, Typed, in_force
from lvqviz.experiment.experiment import Experiment
from lvqviz.experiment.settings import Settings

EMPTY_PLANE: Box = (-5.0, -3.5, 5.0, 3.5)
LEAST_EXTENT = 1e-40  # squared distances and their inverses are then far from underflow and overflow
EDIT_REACH = 500  # in widths of the data; cells are exact well beyond this


class Purpose(IntEnum):
    DATA, SPLIT, START, ORDER = range(4)


def stream(settings: Settings, purpose: Purpose) -> np.random.RandomState:
    """Each purpose has a stream of its own, so that changing one setting leaves the other draws alone."""
    return np.random.RandomState([settings.seed, purpose])


@dataclass(frozen=True, eq=False)
class Points:
    data: Dataset  # in its own units
    ids: Ints  # what edits call each row
    is_test: Flags
    offset: Floats
    scale: Floats
    X: Floats  # on the stage: (data.X − offset) / scale
    home: Box  # the first view; drawing does not move it
    first_drawn: int  # ids from here on belong to points drawn by hand
    unedited: "Points | None" = None  # set once any point is drawn or erased

    @cached_property
    def training_ids(self) -> Ints:
        """Ascending, one for each row that training sees."""
        return self.ids[~self.is_test]

    def on_stage(self, x: float, y: float) -> Floats:
        return (np.array([x, y], dtype=np.float64) - self.offset) / self.scale


def within_reach(places: Floats, home: Box) -> bool:
    return bool((np.abs(places - home[:2]) < EDIT_REACH * max(home[2] - home[0], home[3] - home[1])).all())


def exercise(experiment: Experiment) -> Typed | None:
    """The points and prototypes of a dataset that is given point by point."""
    source = experiment.settings.source
    first = next(iter(in_force(experiment.edits)), None)
    if not source.points:
        return None
    return first if isinstance(first, Typed) else Typed(letters(2), source.points, source.prototypes)


def recipe(settings: Settings) -> Recipe:
    return Recipe(settings.points, settings.noise, settings.classes, settings.gap, settings.balance)


def unzip(points: tuple[LabelledPoint, ...]) -> tuple[Floats, Ints]:
    table = np.array(points, dtype=np.float64).reshape(-1, 3)
    return table[:, :2], table[:, 2].astype(np.intp)


def no_points() -> Points:
    data = Dataset(np.empty((0, 2)), np.empty(0, dtype=np.intp), letters(2))
    return Points(data, data.y, data.y.astype(bool), np.zeros(2), np.ones(2), data.X, EMPTY_PLANE, 0)


def unedited_points(experiment: Experiment, attachment: Attachment | None) -> Points:
    settings, given = experiment.settings, exercise(experiment)
    draws = None
    if settings.dataset == "upload":
        if attachment is None or attachment.fingerprint != settings.file:
            raise DataError(
                "This link was made with a file of its own, which a link cannot carry. Upload that file to go on."
                if settings.file
                else "Upload a table or a saved experiment in the sidebar."
            )
        data, draws = attachment.dataset(settings), attachment.draws
    elif settings.source.file:
        data = load_bundled(settings.source.file, (settings.x, settings.y))
    elif settings.source.generate:
        mixture = settings.source.generate(recipe(settings))
        data = Dataset(mixture.draw(stream(settings, Purpose.DATA)), mixture.y, letters(mixture.y.max() + 1))
    elif given:
        data = Dataset(*unzip(given.points), given.classes)
    else:
        data = no_points().data
    if not len(data.y):
        return no_points()

    if draws and draws.hold_for(settings, SPLIT_SETTINGS):
        is_test = draws.is_test
    else:
        is_test = _split(data.y, settings.test, stream(settings, Purpose.SPLIT))
    offset, scale = _scaling(data.X[~is_test], settings.standardise)
    in_view = np.vstack([data.X, unzip(given.prototypes)[0]]) if given else data.X
    in_view = (in_view - offset) / scale
    if 0 < np.ptp(in_view, axis=0).max() < max(LEAST_EXTENT, 1e-12 * np.abs(in_view).max()):
        raise DataError("The points are too close together to work with. Switch on Standardise, or rescale them.")
    home, count = home_box(in_view), len(data.y)
    return Points(data, np.arange(count), is_test, offset, scale, (data.X - offset) / scale, home, count)


def edited_points(points: Points, experiment: Experiment) -> Points:
    """Drawn points are always training points, and leave the split and the scaling as they were."""
    edits = in_force(experiment.edits)
    drawn = tuple((x, y, edit.label) for edit in edits if isinstance(edit, Draw) for x, y in edit.points)
    erased = [point for edit in edits if isinstance(edit, Erase) for point in edit.points]
    if not drawn and not erased:
        return points
    places, labels = unzip(drawn)
    if not within_reach((places - points.offset) / points.scale, points.home):
        raise DataError("That is too far from the data to draw on.")
    X, y = np.vstack([points.data.X, places]), np.concatenate([points.data.y, labels])
    ids = np.setdiff1d(np.arange(len(y)), erased).astype(np.intp)
    names = points.data.class_names
    names += tuple(letter for letter in ascii_uppercase if letter not in names)[
        : max(0, y.max(initial=0) + 1 - len(names))
    ]
    return replace(
        points,
        data=replace(points.data, X=X[ids], y=y[ids], class_names=names),
        ids=ids,
        unedited=points,
        is_test=np.concatenate([points.is_test, np.zeros(len(labels), dtype=bool)])[ids],
        X=(X[ids] - points.offset) / points.scale,
    )


def home_box(places: Floats, margin: float = 0.07) -> Box:
    low, high = places.min(axis=0), places.max(axis=0)
    pad = margin * float((high - low).max()) or max(1.0, 1e-6 * float(np.abs(high).max()))
    return float(low[0] - pad), float(low[1] - pad), float(high[0] + pad), float(high[1] + pad)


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
    deviation = X.std(axis=0)
    return X.mean(axis=0), np.where((np.ptp(X, axis=0) > 0) & (deviation > 0), deviation, 1.0)
