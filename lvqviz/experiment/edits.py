"""What a user did by hand, in the order done, and how that travels in a link.

Coordinates are in the data's own units. A prototype is named by its class and its number in that
class, and a point by an id that erasing other points does not change.
"""

import base64
import zlib
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from lvqviz import limits

EDITS_JSON_BYTES = 200_000

Coordinate = Annotated[float, Meta(ge=-1e50, le=1e50)]
Label = Annotated[int, Meta(ge=0, lt=limits.CLASSES)]
StepNumber = Annotated[int, Meta(ge=0, le=limits.STEPS)]
Id = Annotated[int, Meta(ge=0, le=10 * limits.ROWS)]
Labelled = tuple[Coordinate, Coordinate, Label]


class _Edit(Struct, frozen=True, tag_field="kind", tag=str.lower, forbid_unknown_fields=True):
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
    label: Label
    points: tuple[tuple[Coordinate, Coordinate], ...]


class Erase(_Edit, frozen=True):
    points: tuple[Id, ...]


class Typed(_Edit, frozen=True):
    """A whole exercise. It replaces the data, and with it every earlier edit."""

    classes: Annotated[tuple[Annotated[str, Meta(max_length=200)], ...], Meta(max_length=limits.CLASSES)]
    points: Annotated[tuple[Labelled, ...], Meta(min_length=1)]
    prototypes: Annotated[tuple[Labelled, ...], Meta(max_length=limits.PROTOTYPES)]
    order: Annotated[tuple[Id, ...], Meta(max_length=limits.STEPS)] = ()

    def __post_init__(self) -> None:
        if any(label >= len(self.classes) for _, _, label in self.points + self.prototypes):
            raise ValueError("a typed row has a class with no name")
        if any(row >= len(self.points) for row in self.order):
            raise ValueError("the typed order names a point that is not there")


Edit = Place | Choose | Add | Remove | Draw | Erase | Typed


def in_force(edits: tuple[Edit, ...]) -> tuple[Edit, ...]:
    """The edits from the last typed exercise on. The earlier ones are kept for Undo."""
    return edits[max((index for index, edit in enumerate(edits) if isinstance(edit, Typed)), default=0) :]


def pack(edits: tuple[Edit, ...]) -> str:
    return base64.urlsafe_b64encode(zlib.compress(msgspec.json.encode(edits), 9)).decode().rstrip("=")


def unpack(text: str) -> tuple[Edit, ...]:
    """Raises ValueError for anything that `pack` did not write."""
    try:
        unpacker = zlib.decompressobj()
        content = unpacker.decompress(base64.urlsafe_b64decode(text + "==="), EDITS_JSON_BYTES)
        if not unpacker.eof:
            raise ValueError("The edits are cut short.")
        edits: tuple[Edit, ...] = msgspec.json.decode(content, type=tuple[Edit, ...])
    except (zlib.error, msgspec.DecodeError, RecursionError) as error:
        raise ValueError(str(error)) from None
    return edits
