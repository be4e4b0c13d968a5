"""The saved experiment: one JSON file with data, settings, edits, step and every random draw."""

from codecs import BOM_UTF8
from typing import Annotated, NamedTuple

import msgspec
import numpy as np
from msgspec import Meta, Struct

from lvqviz import limits
from lvqviz.data.dataset import DataError, Dataset
from lvqviz.experiment.attachment import Attachment, Draws, fingerprint
from lvqviz.experiment.edits import Edit, Id, Label, StepNumber, Typed, in_force
from lvqviz.experiment.experiment import VERSIONS, Experiment
from lvqviz.experiment.kinds import as_text
from lvqviz.experiment.plan import unedited_plan
from lvqviz.experiment.points import axis_features, edited_points, unedited_points
from lvqviz.experiment.settings import read_settings

FORMAT = "lvqviz-experiment"
TABLE_SETTINGS = ("sheet", "encoding", "label", "blocks", "features", "shadow", "x", "y")  # built into the saved data
TOO_LARGE = f"The experiment is larger than the limit of {limits.SAVED_BYTES // 2**20} MB."

Value = Annotated[float, Meta(ge=-1e100, le=1e100)]
Row = Annotated[list[Value], Meta(min_length=1, max_length=limits.FEATURES)]


class Header(Struct):
    format: str
    version: int


class SavedData(Struct):
    """Before any edit, in its own units."""

    X: Annotated[list[Row], Meta(max_length=limits.ROWS)]
    y: list[Label]
    class_names: Annotated[tuple[str, ...], Meta(min_length=1, max_length=limits.CLASSES)]
    feature_names: tuple[str, ...]


class SavedDraws(Struct):
    test_ids: list[Id]
    training_ids: list[Id]  # after points were drawn and erased
    start: Annotated[list[Row], Meta(min_length=1, max_length=limits.PROTOTYPES)]
    labels: list[Label]
    order: Annotated[list[Id], Meta(min_length=1, max_length=limits.STEPS)]  # indexes training_ids


class Saved(Header):
    settings: dict[str, bool | int | float | str | None]
    edits: tuple[Edit, ...]
    step: StepNumber
    data: SavedData
    draws: SavedDraws
    axes: tuple[Id, Id] = (0, 1)  # indexes into the data's features, whereas `x` and `y` count a table's columns


class Opened(NamedTuple):
    experiment: Experiment
    attachment: Attachment | None
    step: int = 0


def save(experiment: Experiment, attachment: Attachment | None, step: int) -> bytes:
    settings = {name: getattr(experiment.settings, name) for name in experiment.settings.as_texts()}
    data, draws = _contents(experiment, attachment)
    dimensions = len(data.feature_names)
    axes = axis_features(experiment.settings, attachment, dimensions) if dimensions > 2 else (0, 1)
    content = msgspec.json.encode(
        Saved(FORMAT, experiment.version, settings, experiment.edits, step, data, draws, axes)
    )
    if len(content) > limits.SAVED_BYTES:
        raise DataError(f"{TOO_LARGE} Shorten the names of its classes and features.")
    return content


def open_saved(content: bytes, name: str) -> Opened:
    """Raises DataError. The file is only ever parsed as JSON."""
    saved = _parse(content)
    try:
        settings = read_settings({key: as_text(value) for key, value in saved.settings.items()}, None)
    except DataError as error:
        raise DataError(f"The saved experiment has a bad setting: {error}") from None
    experiment = Experiment(settings).with_edits(saved.edits)
    if _comes_out_the_same(experiment, saved):
        return Opened(experiment, None, saved.step)

    # Its data was uploaded, or today's random streams give something else: use what the file holds.
    start = "samples" if settings.start == "given" else settings.start
    data, draws, dimensions = saved.data, saved.draws, len(saved.data.feature_names)
    across, up = map(str, saved.axes)
    columns = {} if dimensions == 2 else {"features": "all", "shadow": settings.shadow, "x": across, "y": up}
    texts = {name: text for name, text in settings.as_texts().items() if name not in TABLE_SETTINGS}
    settings = read_settings(
        texts | columns | {"dataset": "upload", "file": fingerprint(content), "start": start}, None
    )
    X, y = np.array(data.X, dtype=np.float64).reshape(-1, dimensions), np.array(data.y, dtype=np.intp)
    edits = tuple(edit for edit in in_force(saved.edits) if not isinstance(edit, Typed))
    pinned = Draws(
        settings,
        np.isin(np.arange(len(y)), draws.test_ids),
        np.array(draws.training_ids),
        np.array(draws.start),
        np.array(draws.labels),
        np.array(draws.order),
        edits,
    )
    dataset = Dataset(X, y, data.class_names, data.feature_names)
    return Opened(Experiment(settings, edits), Attachment(name, content, dataset, pinned), saved.step)


def _contents(experiment: Experiment, attachment: Attachment | None) -> tuple[SavedData, SavedDraws]:
    base = unedited_points(experiment, attachment)
    points = edited_points(base, in_force(experiment.edits))
    if points.is_test.all():
        raise DataError("There are no training points to save.")
    plan = unedited_plan(experiment, points, attachment, [])
    return (
        SavedData(base.data.X.tolist(), base.data.y.tolist(), points.data.class_names, base.data.feature_names),
        SavedDraws(
            np.flatnonzero(base.is_test).tolist(),
            points.training_ids.tolist(),
            [place.tolist() for place in plan.start.values()],
            [label for label, _ in plan.start],
            plan.order.tolist(),
        ),
    )


def _parse(content: bytes) -> Saved:
    if len(content) > limits.SAVED_BYTES:
        raise DataError(TOO_LARGE)
    text = content.removeprefix(BOM_UTF8)
    try:
        header = msgspec.json.decode(text, type=Header)
    except (ValueError, RecursionError, msgspec.DecodeError):
        header = Header("", 0)
    if header.format != FORMAT:
        raise DataError("This is not a whole experiment saved by lvqviz. A table must be CSV, TSV, text, xlsx or ARFF.")
    if header.version not in VERSIONS:
        raise DataError(f"This experiment has format version {header.version}; this lvqviz reads up to {VERSIONS[-1]}.")
    try:
        saved = msgspec.json.decode(text, type=Saved)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise DataError(f"The saved experiment is damaged: {error}.") from None

    data, draws = saved.data, saved.draws
    faults = {
        "its points and their classes differ in number": len(data.X) != len(data.y),
        "its prototypes and their classes differ in number": len(draws.start) != len(draws.labels),
        "its points and their features differ in length": set(map(len, data.X + draws.start))
        != {len(data.feature_names)},
        "a class has no name": max(data.y + draws.labels, default=0) >= len(data.class_names),
        "its sample order names a point that is not there": max(draws.order) >= len(draws.training_ids),
        "it has no training points": bool(data.y) and set(range(len(data.y))) <= set(draws.test_ids),
    }
    for fault, found in faults.items():
        if found:
            raise DataError(f"The saved experiment is damaged: {fault}.")
    return saved


def _comes_out_the_same(experiment: Experiment, saved: Saved) -> bool:
    try:
        data, draws = _contents(experiment, None)
    except DataError:
        return False

    def close(mine: list[Row], theirs: list[Row]) -> bool:
        return np.shape(mine) == np.shape(theirs) and np.allclose(mine, theirs, rtol=1e-12, atol=1e-14)

    return (
        close(data.X, saved.data.X)
        and close(draws.start, saved.draws.start)
        and msgspec.structs.replace(data, X=saved.data.X) == saved.data
        and msgspec.structs.replace(draws, start=saved.draws.start) == saved.draws
    )
