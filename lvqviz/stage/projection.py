"""How prototypes and samples with any number of features are put on a flat stage, and what stays true there."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from msgspec import Struct

from lvqviz.core.arrays import Floats
from lvqviz.core.boxes import Box, box_size
from lvqviz.core.model import Model
from lvqviz.core.section import Section
from lvqviz.core.step import Step
from lvqviz.core.ties import winner
from lvqviz.data.wording import in_words
from lvqviz.explain.notation import Notation
from lvqviz.explain.step_context import StepContext
from lvqviz.runs.shadow import Shadow

# A step's plane is shown from −1 to 1 times a half-width across, and between these multiples of it upwards.
BOTTOM, TOP = -0.4, 1.1
MARGIN = 1.15
# A step keeps the run's usual half-width unless it is larger, or smaller by more than this factor.
MOST_SHRINKING = 5


class StepPlane(Struct):
    home: Box  # holds the sample, its two prototypes and their moves
    axes: tuple[str, str]
    in_plane: list[bool]  # for each prototype; the others are not drawn


@dataclass(frozen=True)
class Projection:
    notation: Notation
    place: Callable[[Floats], Floats]  # from (n, D) to (n, 2)
    home: Box
    caption: str = ""  # plain text
    true_distances: bool = True  # if not, cells, circles and the window would be false
    true_moves: bool = True
    omega: Floats | None = None  # (2, 2), where the stage's own distance is not the learned one
    heights: Floats | None = None  # (P,), of the prototypes above the stage
    plane: StepPlane | None = None

    @property
    def size(self) -> float:
        return box_size(self.home)


def direct(notation: Notation, model: Model) -> Projection:
    """Two features as they are, or one along the horizontal axis."""
    if model.prototypes.shape[1] == 2:
        return Projection(notation, lambda points: points, notation.home, omega=model.metric.omega)
    caption = "There is one feature, so every sample and prototype lies on one line."
    return Projection(notation, lambda points: np.pad(points, ((0, 0), (0, 1))), notation.home, caption)


def onto_shadow(notation: Notation, shadow: Shadow) -> Projection:
    """A fixed flat view of all the data, which shortens distances."""
    count = len(notation.feature_names)
    caption = f"A flat shadow of {count} features. Cells and the window would be false here, so they are not drawn."
    return Projection(notation, shadow.place, notation.home, caption, true_distances=False, true_moves=False)


def for_step(context: StepContext, usual_half_width: float = 0.0) -> Projection:
    """The exact view of a step: the features themselves, or with more than two, the step's own plane."""
    model, step, notation = context.model, context.step, context.notation
    if len(step.x) <= 2:
        return direct(notation, model)
    section, pair = _section(model, step)
    needed = _half_width(section, model.prototypes[pair], step)
    half = usual_half_width or needed or notation.size / 2
    if needed > half:
        half *= 2 ** math.ceil(math.log2(needed / half))
    elif needed:
        half /= MOST_SHRINKING ** math.floor(math.log(half / needed, MOST_SHRINKING))
    home = (-half, BOTTOM * half, half, TOP * half)

    heights = section.heights(model.prototypes)
    heights[pair] = 0
    across = "from J to K" if step.gradient else "from the nearest to the second"
    plane = StepPlane(home, (across, "towards the sample"), (heights == 0).tolist())
    is_plain = model.metric.omega is None
    caption = _caption([notation.names[index] for index in dict.fromkeys(pair)], is_plain, plane)
    return Projection(notation, section.shadows, home, caption, true_moves=is_plain, heights=heights, plane=plane)


def usual_half_width(steps: Sequence[tuple[Model, Step]]) -> float:
    """A half-width that holds nearly all of these steps, so that the axes seldom change between steps."""
    widths = []
    for model, step in steps:
        section, pair = _section(model, step)
        widths.append(_half_width(section, model.prototypes[pair], step))
    widths.sort()
    # A few huge steps, as in a runaway, must not push the typical step out of this view.
    return min(widths[-1] * MARGIN, widths[len(widths) // 2] * MOST_SHRINKING / 2)


def _section(model: Model, step: Step) -> tuple[Section, list[int]]:
    """The step's plane and its two prototypes. A rule that looks only at j borrows the second nearest."""
    k = step.k
    if k is None:
        squared = np.square(model.prototypes - step.x).sum(axis=1).tolist()
        squared[step.j] = math.inf
        k = winner(squared, step.x)
    return Section.through(model.prototypes[step.j], model.prototypes[k], step.x, model.metric), [step.j, k]


def _half_width(section: Section, pair: Floats, step: Step) -> float:
    across, up = section.shadows(np.vstack([pair, step.x, *(move.after for move in step.moves)])).T
    return MARGIN * float(max(np.abs(across).max(), up.max() / TOP, up.min() / BOTTOM))


def _caption(names: list[str], plain_distance: bool, plane: StepPlane) -> str:
    points = in_words(["the sample", *names])
    if not plain_distance:
        return f"The plane through {points}, at their learned distances. The arrows are shadows of the moves."
    others = "" if all(plane.in_plane) else " The other prototypes lie outside it."
    return f"The plane through {points}, at their true distances.{others}"
