"""An Experiment's points: loaded, split, scaled, and then drawn on or erased."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from string import ascii_uppercase

import numpy as np

from lvqviz import limits
from lvqviz.core.arrays import Flags, Floats, Ints
from lvqviz.core.cells import Box
from lvqviz.data.bundled import feature_names, load_bundled
from lvqviz.data.dataset import DataError, Dataset, letters
from lvqviz.data.generators import Recipe
from lvqviz.data.wording import quoted
from lvqviz.experiment.attachment import SPLIT_SETTINGS, Attachment
from lvqviz.experiment.edits import Draw, Edit, Erase, Labelled, Typed, in_force
from lvqviz.experiment.experiment import Experiment
from lvqviz.experiment.settings import Settings
from lvqviz.experiment.shadow import Shadow, on_features, on_principal_components

EMPTY_PLANE: Box = (-5.0, -3.5, 5.0, 3.5)
LEAST_EXTENT = 1e-40  # squared distances and their inverses are then far from underflow and overflow
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
EDIT_REACH = 500  # in widths of the data; cells are exact well beyond this


class Purpose(IntEnum):
    DATA, SPLIT, START, ORDER = range(4)


def stream(settings: Settings, purpose: Purpose) -> np.random.RandomState:
    """Each purpose has a stream of its own, so that changing one setting leaves the other draws alone."""
    shuffled = settings.shuffle and purpose in (Purpose.START, Purpose.ORDER)
    return np.random.RandomState([settings.seed, purpose, settings.shuffle] if shuffled else [settings.seed, purpose])


@dataclass(frozen=True, eq=False)
class Points:
    data: Dataset  # in its own units
    ids: Ints  # what edits call each row
    is_test: Flags
    offset: Floats
    scale: Floats
    X: Floats  # (N, D), as training sees them: (data.X − offset) / scale
    projection: Shadow
    home: Box  # the first view of the shadow; drawing does not move it
    first_drawn: int  # ids from here on belong to points drawn by hand
    names: tuple[str, ...] = ()  # by id, where an exercise names its samples
    unedited: "Points | None" = None  # set once any point is drawn or erased

    @property
    def dimensions(self) -> int:
        return int(self.X.shape[1])

    @property
    def shadow_names(self) -> tuple[str, str]:
        return self.projection.names

    def shadow(self, X: Floats) -> Floats:
        """Where (n, D) points on the scale of `self.X` are drawn, as (n, 2)."""
        return X if self.dimensions == 2 else (X - self.projection.centre) @ self.projection.axes

    def name(self, point: int) -> str:
        """The name of the point with this id, or "" if it has none."""
        return self.names[point] if point < len(self.names) else ""

    @property
    def why_no_places(self) -> str | None:
        """Why nothing can be drawn, added or dragged, if so."""
        if self.dimensions == 2:
            return None
        features = "one feature" if self.dimensions == 1 else f"{self.dimensions} features"
        return f"A place on the stage has two coordinates and this data has {features}, so nothing can be put there."

    @cached_property
    def training_ids(self) -> Ints:
        """Ascending, one for each row that training sees."""
        return self.ids[~self.is_test]

    def scaled(self, X: Floats) -> Floats:
        """Points in the data's own units, on the scale of `self.X`."""
        return (X - self.offset) / self.scale

    def on_stage(self, x: float, y: float) -> Floats:
        """A place in the data's own units, on the scale of `self.X`. Raises DataError unless there are two features."""
        if self.why_no_places:
            raise DataError(self.why_no_places)
        return self.scaled(np.array([x, y], dtype=np.float64))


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
    return Recipe(
        settings.points, settings.noise, settings.classes, settings.gap, settings.balance, settings.dimensions
    )


def unzip(rows: Sequence[Labelled], dimensions: int = 2) -> tuple[Floats, Ints]:
    table = np.array(rows, dtype=np.float64).reshape(-1, dimensions + 1)
    return table[:, :-1], table[:, -1].astype(np.intp)


def numbered_features(count: int) -> tuple[str, ...]:
    return tuple(f"x{number}".translate(SUBSCRIPTS) for number in range(1, count + 1))


def no_points() -> Points:
    data = Dataset(np.empty((0, 2)), np.empty(0, dtype=np.intp), letters(2))
    projection = on_features(data.feature_names)
    return Points(data, data.y, data.y.astype(bool), np.zeros(2), np.ones(2), data.X, projection, EMPTY_PLANE, 0)


def unedited_points(experiment: Experiment, attachment: Attachment | None) -> Points:
    settings, given = experiment.settings, exercise(experiment)
    draws = None
    if settings.dataset == "upload":
        if attachment is None or attachment.fingerprint != settings.file:
            raise DataError(
                "This link was made with a file of its own, which a link cannot carry. Upload that file to go on."
                if settings.file
                else "Upload a table or a saved experiment."
            )
        data, draws = attachment.dataset(settings), attachment.draws
        _check_classes(data)
    elif settings.source.file:
        data = load_bundled(
            settings.source.file, settings.feature_columns or range(len(feature_names(settings.source.file)))
        )
    elif settings.source.generate:
        if settings.concerns_data("dimensions") and settings.points * settings.dimensions > limits.NUMBERS:
            raise DataError(f"That is more than {limits.NUMBERS:,} numbers. Choose fewer points or fewer features.")
        mixture = settings.source.generate(recipe(settings))
        X = mixture.draw(stream(settings, Purpose.DATA))
        data = Dataset(X, mixture.y, letters(mixture.y.max() + 1), numbered_features(X.shape[1]))
    elif given:
        features = given.feature_names or numbered_features(given.dimensions)
        data = Dataset(*unzip(given.points, given.dimensions), given.classes, features)
    else:
        data = no_points().data
    if not len(data.y):
        return no_points()

    if draws and draws.hold_for(settings, SPLIT_SETTINGS):
        is_test = draws.is_test
    else:
        is_test = _split(data.y, settings.test, stream(settings, Purpose.SPLIT))
    offset, scale = _scaling(data.X[~is_test], settings.standardise)
    in_view = np.vstack([data.X, unzip(given.prototypes, given.dimensions)[0]]) if given else data.X
    in_view = (in_view - offset) / scale
    if 0 < np.ptp(in_view, axis=0).max() < max(LEAST_EXTENT, 1e-12 * np.abs(in_view).max()):
        raise DataError("The points are too close together to work with. Switch on Standardise, or rescale them.")
    projection, count = _projection(settings, data, in_view, attachment), len(data.y)
    home = home_box((in_view - projection.centre) @ projection.axes)
    X, names = (data.X - offset) / scale, given.point_names if given else ()
    return Points(data, np.arange(count), is_test, offset, scale, X, projection, home, count, names)


def _check_classes(data: Dataset) -> None:
    if len(data.class_names) > limits.CLASSES:
        raise DataError(
            f"{quoted(data.label_name)} has {len(data.class_names):,} different values, too many classes: the app "
            f"shows at most {limits.CLASSES}. If these are the classes, upload the rows of {limits.CLASSES} of them, "
            "or use the Python library, which has no such limit."
        )


def _projection(settings: Settings, data: Dataset, in_view: Floats, attachment: Attachment | None) -> Shadow:
    if len(data.feature_names) <= 2:
        return on_features(data.feature_names)
    if settings.shadow == "pca":
        return on_principal_components(in_view)
    return on_features(data.feature_names, *axis_features(settings, attachment, len(data.feature_names)))


def axis_features(settings: Settings, attachment: Attachment | None, count: int) -> tuple[int, int]:
    """The indexes of the two features that `x` and `y` name, among `count` features, which are more than two."""
    columns = feature_columns(settings, attachment) or range(count)
    # An axis whose column is not among the features takes the first feature that is free.
    across, up, *_ = dict.fromkeys(column for column in (settings.x, settings.y, *columns) if column in columns)
    return columns.index(across), columns.index(up)


def feature_columns(settings: Settings, attachment: Attachment | None) -> tuple[int, ...] | None:
    """The column of each feature, as `x` and `y` count them, or None where that is the feature's own index."""
    if settings.dataset == "upload" and attachment:
        return None if attachment.saved else attachment.columns(settings).features
    return settings.feature_columns if settings.source.file else None


def edited_points(points: Points, edits: Sequence[Edit]) -> Points:
    """Drawn points are always training points, and leave the split and the scaling as they were."""
    drawn = tuple((x, y, edit.label) for edit in edits if isinstance(edit, Draw) for x, y in edit.points)
    erased = [point for edit in edits if isinstance(edit, Erase) for point in edit.points]
    if not drawn and not erased:
        return points
    if drawn and points.why_no_places:
        raise DataError(points.why_no_places)
    places, labels = unzip(drawn, points.dimensions)
    if drawn and not within_reach(points.scaled(places), points.home):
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
        X=points.scaled(X[ids]),
    )


def home_box(places: Floats, margin: float = 0.07) -> Box:
    low, high = places.min(axis=0), places.max(axis=0)
    pad = margin * float((high - low).max()) or max(1.0, 1e-6 * float(np.abs(high).max()))
    return float(low[0] - pad), float(low[1] - pad), float(high[0] + pad), float(high[1] + pad)


def holding(home: Box, places: Floats) -> Box:
    """`home`, widened where it must be to show all of `places`."""
    low, high = np.reshape(home, (2, 2))
    pad = 0.06 * max((high - low).max(), np.ptp(places, axis=0).max())
    least, most = places.min(axis=0), places.max(axis=0)
    low, high = np.where(least < low + pad / 2, least - pad, low), np.where(most > high - pad / 2, most + pad, high)
    return float(low[0]), float(low[1]), float(high[0]), float(high[1])


def _split(y: Ints, share: float, random: np.random.RandomState) -> Flags:
    """Hold out the same share of each class, but never a class's last training row."""
    is_test = np.zeros(len(y), dtype=bool)
    for label in np.unique(y):
        rows = random.permutation(np.flatnonzero(y == label))
        is_test[rows[: min(round(share * len(rows)), len(rows) - 1)]] = True
    return is_test


def _scaling(X: Floats, standardise: bool) -> tuple[Floats, Floats]:
    if not standardise:
        return np.zeros(X.shape[1]), np.ones(X.shape[1])
    # Rounding can leave a constant feature a tiny deviation, which would blow it up.
    deviation = X.std(axis=0)
    return X.mean(axis=0), np.where((np.ptp(X, axis=0) > 0) & (deviation > 0), deviation, 1.0)
