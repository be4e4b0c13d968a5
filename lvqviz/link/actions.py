"""What a user can do to a page."""

import math
from typing import Annotated, Literal

from msgspec import Meta, Struct

from lvqviz.link.edits import Coordinate

Pixel = Annotated[float, Meta(ge=1e-100, le=1e100)]  # the length of one pixel on the stage


class StoredFile(Struct, frozen=True):
    """An upload that the visitor's browser keeps. The fingerprint goes in links, and the key never does."""

    name: str
    fingerprint: str
    key: Annotated[str, Meta(min_length=64, max_length=64)]
    expires: int  # in seconds since 1970
    lasts: Literal["page", "session", "days"] = "page"  # until a reload, until the browser closes, or until it expires


class _Action(Struct, frozen=True, tag_field="kind", tag=str.lower):
    pass


class Set(_Action, frozen=True):
    """One parameter of the link gets a new value."""

    name: str
    value: str


class Submit(_Action, frozen=True):
    """A form is sent, or a button pressed."""

    name: str
    fields: dict[str, str]


class Open(_Action, frozen=True):
    file: StoredFile
    is_new: bool  # the browser did not have it until now


class Drag(_Action, frozen=True):
    index: Annotated[int, Meta(ge=0)]  # a prototype's, or one past the last for the sample
    to: tuple[Coordinate, Coordinate]
    pixel: Pixel


class Stroke(_Action, frozen=True):
    """A click or a brush stroke with the current tool."""

    points: Annotated[list[tuple[Coordinate, Coordinate]], Meta(min_length=1, max_length=5000)]
    pixel: Pixel


Action = Set | Submit | Open | Drag | Stroke


def snapped(value: float, pixel: float) -> float:
    """A pointed-at coordinate, with no more digits than a pixel is worth."""
    return round(float(value), -math.floor(math.log10(pixel))) + 0.0
