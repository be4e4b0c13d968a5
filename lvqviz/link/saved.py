"""The saved experiment: one JSON file with data, settings, edits, step and every random draw."""

from codecs import BOM_UTF8
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from lvqviz import limits
from lvqviz.data.dataset import DataError
from lvqviz.data.wording import as_text
from lvqviz.link.edits import Edit, Id, Label, StepNumber
from lvqviz.link.versions import READABLE, VERSION, upgraded_edits, upgraded_settings

FORMAT = "lvqviz-experiment"
TOO_LARGE = f"The experiment is larger than the limit of {limits.SAVED_BYTES // 2**20} MB."

SavedNumber = Annotated[float, Meta(ge=-1e100, le=1e100)]
SavedPoint = Annotated[list[SavedNumber], Meta(min_length=1, max_length=limits.FEATURES)]


class Header(Struct):
    format: str
    version: int


class SavedData(Struct):
    """Before any edit, in its own units."""

    X: Annotated[list[SavedPoint], Meta(max_length=limits.ROWS)]
    y: list[Label]
    class_names: Annotated[tuple[str, ...], Meta(min_length=1, max_length=limits.CLASSES)]
    feature_names: tuple[str, ...]


class SavedDraws(Struct):
    test_ids: list[Id]
    training_ids: list[Id]  # after points were drawn and erased
    start: Annotated[list[SavedPoint], Meta(min_length=1, max_length=limits.PROTOTYPES)]
    labels: list[Label]
    order: Annotated[list[Id], Meta(min_length=1, max_length=limits.STEPS)]  # indexes training_ids


class Saved(Header):
    settings: dict[str, bool | int | float | str | None]
    edits: tuple[Edit, ...]
    step: StepNumber
    data: SavedData
    draws: SavedDraws
    axes: tuple[Id, Id] = (0, 1)  # indexes into the data's features, whereas `x` and `y` count a table's columns


def read_saved(content: bytes) -> Saved:
    """Raises DataError. The file is only ever parsed as JSON."""
    if len(content) > limits.SAVED_BYTES:
        raise DataError(TOO_LARGE)
    text = content.removeprefix(BOM_UTF8)
    try:
        header = msgspec.json.decode(text, type=Header)
    except (ValueError, RecursionError, msgspec.DecodeError):
        header = Header("", 0)
    if header.format != FORMAT:
        raise DataError("This is not a whole experiment saved by lvqviz. A table must be CSV, TSV, text, xlsx or ARFF.")
    if header.version not in READABLE:
        raise DataError(f"This experiment has format version {header.version}; this lvqviz reads up to {VERSION}.")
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
    texts = {name: as_text(value) for name, value in saved.settings.items()}
    saved.settings, saved.edits = dict(upgraded_settings(texts, None)), upgraded_edits(saved.edits)
    return saved
