"""The geometry of a Frame: cells, borders, the window and the marks of one sample."""

import math
from collections.abc import Hashable, Iterable
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached
from msgspec import Struct

from lvqviz.core.arrays import Floats
from lvqviz.core.cells import Diagram
from lvqviz.core.learner import Learner
from lvqviz.core.regions import Outline, circle, regions, straight
from lvqviz.core.rules import Variant
from lvqviz.core.step import Step
from lvqviz.core.window import circles_of, threshold
from lvqviz.view.explain.numbers import decimals_for, short, show
from lvqviz.view.projection import Projection
from lvqviz.view.step_context import PLANE_REACH, StepContext, class_letters

Path = list[float]  # a closed Outline, flattened to x, y, bulge, x, y, bulge, …
Line = list[float]  # an open line: x, y, x, y, …

# GMLVQ's ellipses: their learned radius, and how far a long one is drawn, as shares of the view's width.
ELLIPSE_RADIUS, ELLIPSE_REACH = 0.04, 0.12
FEW_PROTOTYPES = 6  # with no step to show, up to this many all get an ellipse


class Near(Struct):
    prototype: int
    role: str
    distance: str  # empty where the stage does not show it truly


class Arrow(Struct):
    prototype: int
    sign: int
    gentle: bool
    by: list[float]  # the displacement, unrounded: it can be tiny
    length: str  # empty where the arrow is only a shadow of the move


class Marks(Struct):
    sample: list[float]
    label: int
    nearest: list[Near]
    moves: list[Arrow]
    title: str


class Shapes(Struct):
    prototypes: list[list[float]]
    cells: list[list[Path]]  # for each class
    borders: list[Line]  # between classes
    edges: list[Line]  # within a class
    window: list[Path]
    idle_window: list[Path]  # where the pair can move nothing
    circles: list[Path]
    ellipses: list[Line]  # GMLVQ: points at one learned distance from a prototype
    effects: list[list[Path]]  # for each case of the rule


class Layout:
    """The cells and windows of one arrangement of the prototypes. Frames share its lists, so none may change them."""

    def __init__(self, projection: Projection, learner: Learner, places: Floats, classes: int, reach: float) -> None:
        size, (left, bottom, right, top) = projection.size, projection.home
        box = (left - reach * size, bottom - reach * size, right + reach * size, top + reach * size)
        self.diagram = Diagram(places, box, projection.omega, projection.heights, size)
        self.decimals = decimals_for(size / 2, 4) + 4
        self._labels, self._width, self._scale = list(learner.labels), learner.window, 10.0**self.decimals
        variant, labels = learner.variant, learner.labels
        self._can_move = {alike: _can_move(variant, alike) for alike in (True, False) if variant.has_window}
        self._whole: dict[tuple[int, int], list[Path]] | None = None  # by the nearest and the second nearest

        self.cells: list[list[Path]] = [[] for _ in range(classes)]
        for label, cell in zip(labels, self.diagram.cells, strict=True):
            self.cells[label] += self.paths([straight(cell)] if cell else [])
        self.borders: list[Line] = []
        self.edges: list[Line] = []
        for j, k, start, end in self.diagram.edges():
            line = [round(value * self._scale) / self._scale for value in (*start, *end)]
            (self.edges if labels[j] == labels[k] else self.borders).append(line)

    def paths(self, outlines: Iterable[Outline]) -> list[Path]:
        scale = self._scale  # Rounding to a whole number is several times quicker than to decimals.
        return [
            [value for x, y, bulge in outline for value in (round(x * scale) / scale, round(y * scale) / scale, bulge)]
            for outline in outlines
        ]

    def window(self, pair: tuple[int, int] | None) -> tuple[list[Path], list[Path]]:
        """Of one pair, or of every pair: the part where a sample can move something, and the part where none can."""
        pieces = self._whole
        if pieces is None:
            found = regions(self.diagram, self._width, pair) if self._can_move else []
            pieces = {(j, k): self.paths(outlines) for j, k, in_window, outlines in found if in_window}
            self._whole = None if pair else pieces
        active: list[Path] = []
        idle: list[Path] = []
        for j, k in (pair, pair[::-1]) if pair else pieces:
            (active if self._can_move[self._labels[j] == self._labels[k]] else idle).extend(pieces.get((j, k), ()))
        return active, idle


def _layout_key(projection: Projection, learner: Learner, places: Floats, *rest: float) -> Hashable:
    arrays = (None if array is None else array.tobytes() for array in (places, projection.omega, projection.heights))
    return *arrays, projection.home, learner.variant.title, learner.window, *learner.labels, *rest


# Most steps of a rule with a window move nothing, so the next Frame often has the same Layout.
@cached(LRUCache(4), _layout_key, Lock())
def _layout(projection: Projection, learner: Learner, places: Floats, classes: int, reach: float) -> Layout:
    return Layout(projection, learner, places, classes, reach)


def shapes(
    projection: Projection,
    learner: Learner,
    classes: int,
    step: Step | None,
    effects_of: int | None = None,
    whole: bool = False,
    reach: float = PLANE_REACH,
) -> Shapes:
    """The prototypes and what surrounds them, out to `reach` times the width of the first view.

    With a `step` the window is its pair's, unless `whole` asks for that of the whole plane.
    """
    variant, places = learner.variant, projection.place(learner.prototypes)
    if not projection.true_distances:
        effects: list[list[Path]] = [] if effects_of is None else [[] for _ in variant.cases]
        return Shapes(places.tolist(), [[] for _ in range(classes)], [], [], [], [], [], [], effects)

    layout = _layout(projection, learner, places, classes, reach)
    pair = (step.j, step.k) if step and step.k is not None and variant.has_window else None
    active, idle = layout.window(None if whole else pair)

    circles = []
    if pair and threshold(learner.window) < 1:
        discs = circles_of(places[pair[0]], places[pair[1]], learner.window)
        circles = [circle((float(x), float(y)), radius) for (x, y), radius in discs if radius]

    ellipses: list[Line] = []
    if projection.omega is not None and (step or len(places) <= FEW_PROTOTYPES):
        centres = places[[step.j, step.k]] if step and step.k is not None else places
        arcs = _ellipse(projection.omega, projection.size)
        ellipses = [(centre + arc).round(layout.decimals - 2).ravel().tolist() for centre in centres for arc in arcs]

    return Shapes(
        places.tolist(),
        layout.cells,
        layout.borders,
        layout.edges,
        active,
        idle,
        layout.paths(circles),
        ellipses,
        [] if effects_of is None else [*map(layout.paths, _effects(learner, layout.diagram, effects_of))],
    )


def marks(context: StepContext, projection: Projection) -> Marks:
    step, decimals = context.step, decimals_for(context.notation.size / 2, 3)

    def distance(value: float) -> str:
        if not projection.true_distances:
            return ""
        shown = show(value**2, decimals_for(value**2, 3)) if step.gradient else show(value, decimals)
        return shown.text + " (squared)" * bool(step.gradient)

    nearest = [Near(index, role, distance(value)) for role, index, value in context.nearest]
    moves = []
    for move in step.moves:
        before, after = projection.place(np.array([move.before, move.after]))
        if any(by := (after - before).tolist()):
            length = short(math.hypot(*by), 2).text if projection.true_moves else ""
            moves.append(Arrow(move.prototype, move.sign, step.case.by_epsilon, by, length))
    names = context.notation.class_names
    name = (names if len(names[context.label]) <= 20 else class_letters(names))[context.label]
    of_class = f", class {name}" * context.notation.has_classes
    title = (context.sample_name[:20] or "x") + of_class
    return Marks(projection.place(step.x[None])[0].tolist(), context.label, nearest, moves, title)


def _can_move(variant: Variant, alike: bool) -> bool:
    """Whether a sample of some class would move anything in the window of a pair whose classes are `alike`, or not."""
    possible = [(True, True)] if alike else [(True, False), (False, True)]
    cases = (variant.table[j_same, k_same, True] for j_same, k_same in [*possible, (False, False)])
    return any(case.j or case.k for case in cases)


def _effects(learner: Learner, diagram: Diagram, label: int) -> list[list[Outline]]:
    """The plane divided by the case that a sample of class `label` would fire, by asking the rule."""
    variant, same = learner.variant, [owner == label for owner in learner.labels]
    found: list[list[Outline]] = [[] for _ in variant.cases]
    if variant.has_window:
        for j, k, in_window, outlines in regions(diagram, learner.window):
            found[variant.cases.index(variant.table[same[j], same[k], in_window])] += outlines
    else:
        for j, cell in enumerate(diagram.cells):
            if cell:
                found[variant.cases.index(variant.table[same[j], False, True])].append(straight(cell))
    return found


def _ellipse(omega: Floats, size: float) -> list[Floats]:
    """The points at one learned distance from the origin: a closed line, or the two sides of a long ellipse."""
    _, stretch, axes = np.linalg.svd(omega)
    short_radius, long_radius = ELLIPSE_RADIUS * size / np.maximum(stretch, 1e-9)
    widest = math.asin(min(1, ELLIPSE_REACH * size / long_radius))
    angles = np.linspace(-widest, widest, 17)
    side = np.column_stack([short_radius * np.cos(angles), long_radius * np.sin(angles)]) @ axes
    return [np.vstack([side, -side[1:]])] if long_radius <= ELLIPSE_REACH * size else [side, -side]
