"""What a user can do to a page, and what each gesture on a run means as an edit."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct

from lvqviz.core.arrays import Floats, Ints
from lvqviz.data.dataset import DataError
from lvqviz.experiment.edits import Add, Choose, Coordinate, Draw, Edit, Erase, Place, Remove
from lvqviz.experiment.experiment import Experiment
from lvqviz.experiment.points import Points
from lvqviz.experiment.position import Position
from lvqviz.experiment.settings import Settings
from lvqviz.experiment.trained import Trained, Untrainable

REACH = 16  # in pixels: how near to a mark a click must be
BRUSH_SPREAD = 6  # in pixels: the standard deviation of brushed points
# These follow the user from one dataset to the next, unless either dataset has values of its own for them.
RULE_SETTINGS = ("variant", "alpha", "window", "epsilon", "beta", "metric_rate", "schedule", "decay")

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


def with_setting(
    experiment: Experiment, name: str, value: str, earlier: Sequence[Experiment], notes: list[str]
) -> Experiment:
    """After one change of setting. Points that were left before come back as they are in `earlier`, latest first."""
    before = experiment.settings
    last = next((other for other in earlier if other.settings.dataset == value), None)
    if name == "dataset" and value != before.dataset and last:
        return returned_to(last, before)
    return with_settings(experiment, before.changed(name, value), earlier, notes)


def with_settings(
    experiment: Experiment, settings: Settings, earlier: Sequence[Experiment], notes: list[str]
) -> Experiment:
    if settings.basis == experiment.settings.basis:
        return Experiment(settings, experiment.edits)
    edits = next((other.edits for other in earlier if other.settings.basis == settings.basis), ())
    if experiment.edits and not edits:
        notes.append("The edits were made on other data. Undo, or going back to that data, brings them back.")
    return Experiment(settings, edits)


def returned_to(last: Experiment, current: Settings) -> Experiment:
    """`last` as it was left, but with the rule that the user has chosen since. An exercise keeps its own rule."""
    if "typed" in (last.settings.dataset, current.dataset):
        return last
    own = {*last.settings.source.defaults, *current.source.defaults}
    rule = {name: getattr(current, name) for name in RULE_SETTINGS if name not in own}
    return Experiment(replace(last.settings, **rule), last.edits)


def snapped(value: float, pixel: float) -> float:
    """A pointed-at coordinate, with no more digits than a pixel is worth."""
    return round(float(value), -math.floor(math.log10(pixel))) + 0.0


def in_own_units(points: Points, place: Sequence[float], pixel: float) -> tuple[float, float]:
    """A place on the stage, in the data's own units."""
    if points.why_no_places:
        raise DataError(points.why_no_places)
    x, y = (
        snapped(value * scale + offset, pixel * scale)
        for value, scale, offset in zip(place, points.scale.tolist(), points.offset.tolist(), strict=True)
    )
    return x, y


def drag_edit(trained: Trained, step: int, drag: Drag) -> Place:
    if drag.index >= len(trained.names):
        raise DataError("That prototype is not in this run.")
    return Place(step, *trained.names[drag.index], *in_own_units(trained.points, drag.to, drag.pixel))


def stroke_edit(result: Trained | Untrainable, shown: Ints, position: Position, stroke: Stroke) -> Edit | None:
    """None if the stroke meets nothing to act on. `shown` are the rows of the points that are on the stage."""
    points, label, dabs = result.points, position.brush or 0, np.array(stroke.points)
    if position.tool == "draw":
        # A click is exact, and a brush scatters its points.
        dabs[1:] += np.random.RandomState(len(points.ids)).normal(0, BRUSH_SPREAD * stroke.pixel, dabs[1:].shape)
        return Draw(label, tuple(in_own_units(points, dab, stroke.pixel) for dab in dabs.tolist()))
    if position.tool == "add":
        if isinstance(result, Untrainable):
            raise DataError(result.problem)
        under = _under(points.shadow(result.run.prototypes_at(0)), dabs[0], stroke.pixel)
        return Remove(*result.names[under[0]]) if under else Add(label, *in_own_units(points, dabs[0], stroke.pixel))

    places, ids = points.shadow(points.X[shown]), points.ids[shown].tolist()
    if position.tool == "erase" and len(dabs) > 1:
        rows = [row for dab in dabs for row in _under(places, dab, stroke.pixel)]
    else:
        rows = _under(places, dabs[0], stroke.pixel)[:1]
    if not rows:
        return None
    met = tuple(dict.fromkeys(ids[row] for row in rows))
    return Erase(met) if position.tool == "erase" else Choose(position.step, met[0])


def _under(places: Floats, dab: Floats, pixel: float) -> list[int]:
    """The indexes of the places within reach of a dab, the closest first."""
    gaps = np.linalg.norm(places - dab, axis=1)
    return sorted(np.flatnonzero(gaps < REACH * pixel).tolist(), key=gaps.__getitem__)
