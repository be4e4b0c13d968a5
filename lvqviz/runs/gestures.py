"""What a drag or a stroke on the stage means as an edit."""

from collections.abc import Sequence

import numpy as np

from lvqviz.core.arrays import Floats
from lvqviz.data.dataset import DataError
from lvqviz.link.actions import Drag, Stroke, snapped
from lvqviz.link.edits import Add, Choose, Draw, Edit, Erase, Place, Remove
from lvqviz.link.position import Position
from lvqviz.runs.points import Points
from lvqviz.runs.trained import Trained

REACH = 16  # in pixels: how near to a mark a click must be
BRUSH_SPREAD = 6  # in pixels: the standard deviation of brushed points


def in_own_units(points: Points, place: Sequence[float], pixel: float) -> tuple[float, float]:
    """A place on the stage, in the data's own units."""
    points.require_two_features()
    x, y = (
        snapped(value * scale + offset, pixel * scale)
        for value, scale, offset in zip(place, points.scale.tolist(), points.offset.tolist(), strict=True)
    )
    return x, y


def drag_edit(trained: Trained, step: int, drag: Drag) -> Place:
    if drag.index >= len(trained.members):
        raise DataError("That prototype is not in this run.")
    return Place(step, *trained.members[drag.index], *in_own_units(trained.points, drag.to, drag.pixel))


def add_or_remove(trained: Trained, label: int, stroke: Stroke) -> Add | Remove:
    """A click on a starting prototype removes it, and a click elsewhere adds one."""
    points, click = trained.points, stroke.points[0]
    under = _under(points.shadow.place(trained.training.prototypes), np.array(click), stroke.pixel)
    return Remove(*trained.members[under[0]]) if under else Add(label, *in_own_units(points, click, stroke.pixel))


def stroke_edit(points: Points, position: Position, stroke: Stroke) -> Edit | None:
    """For the tools that draw, erase and pick. None if the stroke meets nothing to act on."""
    label, dabs = position.brush or 0, np.array(stroke.points)
    if position.tool == "draw":
        # A click is exact, and a brush scatters its points.
        dabs[1:] += np.random.RandomState(len(points.ids)).normal(0, BRUSH_SPREAD * stroke.pixel, dabs[1:].shape)
        return Draw(label, tuple(in_own_units(points, dab, stroke.pixel) for dab in dabs.tolist()))
    shown = points.plotted if "test" in position.layers else points.plotted[~points.is_test[points.plotted]]
    places, ids = points.shadow.place(points.X[shown]), points.ids[shown].tolist()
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
