"""An Experiment's points: loaded, split, scaled, and then drawn on or erased."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from string import ascii_uppercase

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike

from lvqviz import limits
from lvqviz.core.arrays import Flags, Floats, Ints
from lvqviz.core.boxes import Box, box_around, within_reach
from lvqviz.data.bundled import feature_names, load_bundled
from lvqviz.data.dataset import DataError, Dataset, letters, numbered_features
from lvqviz.data.generators import Recipe
from lvqviz.data.wording import quoted
from lvqviz.link.attachment import SPLIT_SETTINGS, Attachment, SavedRandomness
from lvqviz.link.edits import Draw, Edit, Erase, Labelled, Typed
from lvqviz.link.experiment import Experiment
from lvqviz.link.settings import Settings
from lvqviz.runs.shadow import Shadow, on_features, on_principal_components

EMPTY_PLANE: Box = (-5.0, -3.5, 5.0, 3.5)
LEAST_EXTENT = 1e-40  # Squared distances and their inverses are then far from underflow and overflow.


class Purpose(IntEnum):
    DATA, SPLIT, START, ORDER = range(4)


def stream(settings: Settings, purpose: Purpose) -> RandomState:
    """Each purpose has a random stream of its own, so that changing one setting leaves the other draws alone."""
    shuffled = settings.shuffle and purpose in (Purpose.START, Purpose.ORDER)
    return RandomState([settings.seed, purpose, settings.shuffle] if shuffled else [settings.seed, purpose])


@dataclass(frozen=True, eq=False)
class Points:
    data: Dataset  # in its own units
    ids: Ints  # what edits call each row
    is_test: Flags
    offset: Floats
    scale: Floats
    shadow: Shadow
    home: Box  # the first view of the shadow; drawing does not move it
    axes: tuple[int, int] = (0, 1)  # the features that the settings `x` and `y` name
    names: tuple[str, ...] = ()  # by id, where an exercise names its samples
    before_strokes: "Points | None" = None

    @cached_property
    def X(self) -> Floats:
        """(N, D), as training sees them."""
        return self.scaled(self.data.X)

    @property
    def dimensions(self) -> int:
        return len(self.offset)

    @property
    def unedited(self) -> "Points":
        return self.before_strokes or self

    @cached_property
    def training_ids(self) -> Ints:
        """Ascending, one for each row that training sees."""
        return self.ids[~self.is_test]

    @cached_property
    def plotted(self) -> Ints:
        """The rows that are on the stage. Those that the user drew are always among them."""
        rows, by_hand = np.arange(len(self.ids)), self.ids >= len(self.unedited.ids)
        most = max(limits.POINTS_DRAWN - int(by_hand.sum()), limits.CLASSES)
        return np.concatenate([thinned(rows[~by_hand], self.data.y, most), rows[by_hand]])

    @cached_property
    def scored(self) -> dict[str, Ints]:
        """The rows on which accuracy is measured: "train", and "test" if there are any."""
        parts = {"train": np.flatnonzero(~self.is_test), "test": np.flatnonzero(self.is_test)}
        return {name: thinned(rows, self.data.y, limits.ACCURACY_ROWS) for name, rows in parts.items() if len(rows)}

    @cached_property
    def all_scored(self) -> tuple[Floats, Ints]:
        """The points and classes of both parts of `scored`, one after the other."""
        rows = np.concatenate([*self.scored.values()])
        return self.X[rows], self.data.y[rows]

    @property
    def judged(self) -> Flags:
        """The rows that give a run's final score: all the test points, or the training points if there are none."""
        return self.is_test if self.is_test.any() else ~self.is_test

    def name(self, point: int) -> str:
        """The name of the point with this id, or "" if it has none."""
        return self.names[point] if point < len(self.names) else ""

    def scaled(self, X: Floats) -> Floats:
        """Points in the data's own units, on the scale of `self.X`."""
        return (X - self.offset) / self.scale

    @property
    def why_no_places(self) -> str | None:
        """Why nothing can be drawn, added or dragged, if so."""
        if self.dimensions == 2:
            return None
        features = "one feature" if self.dimensions == 1 else f"{self.dimensions} features"
        return f"A place on the stage has two coordinates and this data has {features}, so nothing can be put there."

    def require_two_features(self) -> None:
        if self.why_no_places:
            raise DataError(self.why_no_places)

    def on_stage(self, places: ArrayLike, too_far: str) -> Floats:
        """Places in the data's own units, on the scale of `self.X`. Raises DataError if nothing can be put there."""
        self.require_two_features()
        if not within_reach(scaled := self.scaled(np.array(places, dtype=np.float64)), self.home):
            raise DataError(too_far)
        return scaled


_NO_DATA = Dataset(np.empty((0, 2)), np.empty(0, dtype=np.intp), letters(2))
NO_POINTS = Points(
    _NO_DATA, _NO_DATA.y, _NO_DATA.y > 0, np.zeros(2), np.ones(2), on_features(("x₁", "x₂")), EMPTY_PLANE
)


def thinned(rows: Ints, y: Ints, most: int) -> Ints:
    """At most `most` of `rows`, with each class in proportion and none left out."""
    if len(rows) <= most:
        return rows
    random, labels = RandomState(0), np.unique(y[rows])
    share = (most - len(labels)) / len(rows)
    classes = (rows[y[rows] == label] for label in labels)
    return np.sort(np.concatenate([random.permutation(of)[: 1 + int(share * len(of))] for of in classes]))


def unzip(rows: Sequence[Labelled], dimensions: int = 2) -> tuple[Floats, Ints]:
    table = np.array(rows, dtype=np.float64).reshape(-1, dimensions + 1)
    return table[:, :-1], table[:, -1].astype(np.intp)


def recipe(settings: Settings) -> Recipe:
    return Recipe(*(getattr(settings, name) for name in Recipe._fields))


def dataset_of(experiment: Experiment, attachment: Attachment | None) -> Dataset:
    """The points as their source gives them. Raises DataError."""
    settings, source = experiment.settings, experiment.settings.source
    if source.is_upload:
        return _uploaded(settings, attachment)
    if source.file:
        return load_bundled(source.file, settings.feature_columns or range(len(feature_names(source.file))))
    if source.generate:
        if settings.has("dimensions") and settings.points * settings.dimensions > limits.NUMBERS:
            raise DataError(f"That is more than {limits.NUMBERS:,} numbers. Choose fewer points or fewer features.")
        mixture = source.generate(recipe(settings))
        X = mixture.draw(stream(settings, Purpose.DATA))
        return Dataset(X, mixture.y, letters(mixture.y.max() + 1), numbered_features(X.shape[1]))
    if given := experiment.exercise:
        features = given.feature_names or numbered_features(given.dimensions)
        return Dataset(*unzip(given.points, given.dimensions), given.classes, features)
    return _NO_DATA


def _uploaded(settings: Settings, attachment: Attachment | None) -> Dataset:
    if not settings.file:
        raise DataError("Upload a table or a saved experiment.")
    if attachment is None or attachment.fingerprint != settings.file:
        raise DataError(
            "This link was made with a file of its own, which a link cannot carry. Upload that file to go on."
        )
    data = attachment.dataset(settings)
    if len(data.class_names) > limits.CLASSES:
        raise DataError(
            f"{quoted(data.label_name)} has {len(data.class_names):,} different values, too many classes: the app "
            f"shows at most {limits.CLASSES}. If these are the classes, upload the rows of {limits.CLASSES} of them, "
            "or use the Python library, which has no such limit."
        )
    return data


def held_out(y: Ints, settings: Settings, draws: SavedRandomness | None) -> Flags:
    """The test points: the same share of each class, but never a class's last training point."""
    if draws and draws.hold_for(settings, SPLIT_SETTINGS):
        return draws.is_test
    is_test, random = np.zeros(len(y), dtype=bool), stream(settings, Purpose.SPLIT)
    for label in np.unique(y):
        rows = random.permutation(np.flatnonzero(y == label))
        is_test[rows[: min(round(settings.test * len(rows)), len(rows) - 1)]] = True
    return is_test


def scaled_points(data: Dataset, is_test: Flags, experiment: Experiment, attachment: Attachment | None) -> Points:
    """`data` on the scale that training uses, with the view of it. Raises DataError."""
    if not len(data.y):
        return NO_POINTS
    settings, given = experiment.settings, experiment.exercise
    offset, scale = _scaling(data.X[~is_test], settings.scale)
    in_view = (data.X - offset) / scale
    if given:
        in_view = np.vstack([in_view, typed_prototypes(given, settings, offset, scale)[0]])
    if 0 < np.ptp(in_view, axis=0).max() < max(LEAST_EXTENT, 1e-12 * np.abs(in_view).max()):
        raise DataError("The points are too close together to work with. Choose a Scaling, or rescale them.")
    is_flat = len(offset) <= 2
    axes = (0, 1) if is_flat else _axis_features(settings, attachment, len(offset))
    is_pca = not is_flat and settings.shadow == "pca"
    shadow = on_principal_components(in_view) if is_pca else on_features(data.feature_names, *axes)
    ids, names = np.arange(len(data.y)), given.point_names if given else ()
    return Points(data, ids, is_test, offset, scale, shadow, box_around(shadow.place(in_view)), axes, names)


def _axis_features(settings: Settings, attachment: Attachment | None, count: int) -> tuple[int, int]:
    """`x` and `y` count a table's columns. An axis whose column is no feature takes the first feature that is free."""
    columns: Sequence[int] = (settings.source.file and settings.feature_columns) or range(count)
    if attachment and not attachment.saved:
        columns = attachment.columns(settings).features
    across, up, *_ = dict.fromkeys(column for column in (settings.x, settings.y, *columns) if column in columns)
    return columns.index(across), columns.index(up)


def typed_prototypes(given: Typed, settings: Settings, offset: Floats, scale: Floats) -> tuple[Floats, Ints]:
    """Their places on the scale that training uses, and their classes."""
    places, labels = unzip(given.prototypes, given.dimensions)
    is_scaled = settings.uses("prototype_units") and settings.prototype_units == "scaled" and not given.shortcut
    return places if is_scaled else (places - offset) / scale, labels


def _scaling(X: Floats, kind: str) -> tuple[Floats, Floats]:
    """The offset and the scale of each feature. A constant one goes to 0."""
    if kind == "none":
        return np.zeros(X.shape[1]), np.ones(X.shape[1])
    extent = np.ptp(X, axis=0)
    offset, scale = (X.min(axis=0), extent) if kind == "minmax" else (X.mean(axis=0), X.std(axis=0))
    # Rounding can leave a constant feature a tiny deviation, which would blow it up.
    return offset, np.where((extent > 0) & (scale > 0), scale, 1.0)


def after_strokes(points: Points, edits: Sequence[Edit]) -> Points:
    """Drawn points are always training points, and leave the split and the scaling as they were."""
    drawn = [(x, y, edit.label) for edit in edits if isinstance(edit, Draw) for x, y in edit.points]
    erased = [point for edit in edits if isinstance(edit, Erase) for point in edit.points]
    if not drawn and not erased:
        return points
    if drawn:
        points.on_stage(unzip(drawn)[0], "That is too far from the data to draw on.")
    places, labels = unzip(drawn, points.dimensions)
    X, y = np.vstack([points.data.X, places]), np.concatenate([points.data.y, labels])
    ids, names = np.setdiff1d(np.arange(len(y)), erased).astype(np.intp), points.data.class_names
    free = tuple(letter for letter in ascii_uppercase if letter not in names)
    data = replace(points.data, X=X[ids], y=y[ids], class_names=(names + free)[: max(len(names), y.max(initial=0) + 1)])
    is_test = np.concatenate([points.is_test, np.zeros(len(labels), dtype=bool)])[ids]
    return replace(points, data=data, ids=ids, is_test=is_test, before_strokes=points)
