"""What a user did by hand, in the order done, and how that travels in a link.

Coordinates are in the data's own units. A prototype is named by its class and its number in that
class, and a point by an id that erasing other points does not change.
"""

import base64
import zlib
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from lvqviz import limits

EDITS_JSON_BYTES = 200_000

Coordinate = Annotated[float, Meta(ge=-1e50, le=1e50)]
Label = Annotated[int, Meta(ge=0, lt=limits.CLASSES)]
StepNumber = Annotated[int, Meta(ge=0, le=limits.STEPS)]
Id = Annotated[int, Meta(ge=0, le=10 * limits.ROWS)]
Text = Annotated[str, Meta(max_length=200)]
Vector = Annotated[tuple[Coordinate, ...], Meta(min_length=1, max_length=limits.FEATURES)]
Whole = Annotated[int, Meta(ge=-(2**53), le=2**53)]
Labelled = Annotated[tuple[Whole | Coordinate, ...], Meta(min_length=2, max_length=limits.FEATURES + 1)]  # class last
Shortcut = Literal["", "skip", "train"]  # the first sample of each class is its prototype, and is skipped or trained on


class _Edit(Struct, frozen=True, tag_field="kind", tag=str.lower, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Place(_Edit, frozen=True):
    """A prototype is put somewhere else, just before the sample of `step` arrives."""

    step: StepNumber
    label: Label
    number: Id
    x: Coordinate
    y: Coordinate


class Choose(_Edit, frozen=True):
    """A point is shown at `step`, in place of the one that was due."""

    step: StepNumber
    point: Id


class Add(_Edit, frozen=True):
    """A further prototype, from step 0."""

    label: Label
    x: Coordinate
    y: Coordinate


class Remove(_Edit, frozen=True):
    label: Label
    number: Id


class Draw(_Edit, frozen=True):
    """New points. While the settings have the checksum `keeps_start`, the starting prototypes stay as they were."""

    label: Label
    points: tuple[tuple[Coordinate, Coordinate], ...]
    keeps_start: Text = ""


class Erase(_Edit, frozen=True):
    points: tuple[Id, ...]
    keeps_start: Text = ""  # as in Draw


class Typed(_Edit, frozen=True):
    """A whole exercise. It replaces the data, and with it every earlier edit.

    Each list of names is empty or has an entry, perhaps "", for everything that it names.
    """

    classes: Annotated[tuple[Text, ...], Meta(max_length=limits.CLASSES)]
    points: Annotated[tuple[Labelled, ...], Meta(min_length=1)]
    prototypes: Annotated[tuple[Labelled, ...], Meta(max_length=limits.PROTOTYPES)]
    order: Annotated[tuple[Id, ...], Meta(max_length=limits.STEPS)] = ()
    queries: Annotated[tuple[Vector, ...], Meta(max_length=limits.QUERIES)] = ()  # to classify afterwards
    feature_names: tuple[Text, ...] = ()
    point_names: tuple[Text, ...] = ()
    prototype_names: tuple[Text, ...] = ()
    query_names: tuple[Text, ...] = ()
    shortcut: Shortcut = ""  # how `prototypes` and `order` came about

    def __post_init__(self) -> None:
        rows = self.points + self.prototypes
        if {len(row) - 1 for row in rows} | set(map(len, self.queries)) != {self.dimensions}:
            raise ValueError("the typed rows differ in length")
        if any(row[-1] not in range(len(self.classes)) for row in rows):
            raise ValueError("a typed row has a class with no name")
        if any(row >= len(self.points) for row in self.order):
            raise ValueError("the typed order names a point that is not there")
        counts = (self.dimensions, len(self.points), len(self.prototypes), len(self.queries))
        if any(len(names) not in (0, count) for names, count in zip(self.names, counts, strict=True)):
            raise ValueError("the typed names do not match what they name")

    @property
    def dimensions(self) -> int:
        return len(self.points[0]) - 1

    @property
    def names(self) -> tuple[tuple[str, ...], ...]:
        return self.feature_names, self.point_names, self.prototype_names, self.query_names


Edit = Place | Choose | Add | Remove | Draw | Erase | Typed


def pack(edits: tuple[Edit, ...]) -> str:
    return base64.urlsafe_b64encode(zlib.compress(msgspec.json.encode(edits), 9)).decode().rstrip("=")


def unpack(text: str) -> tuple[Edit, ...] | None:
    """None for anything that `pack` did not write."""
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(text + "==="), EDITS_JSON_BYTES)
        return msgspec.json.decode(content, type=tuple[Edit, ...]) if unpacker.eof else None
    except (ValueError, zlib.error, msgspec.DecodeError, RecursionError):
        return None
