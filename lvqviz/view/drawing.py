"""The geometry of a Frame: cells, borders, the window and the marks of one sample."""

import math
from collections.abc import Iterable

import numpy as np
from msgspec import Struct

from lvqviz.core.arrays import Floats
from lvqviz.core.cells import Diagram
from lvqviz.core.learner import Learner
from lvqviz.core.regions import Outline, circle, regions, straight
from lvqviz.core.rules import Variant
from lvqviz.core.step import Step
from lvqviz.core.window import threshold, window_circles
from lvqviz.view.explain.numbers import decimals_for, short, show
from lvqviz.view.projection import Projection
from lvqviz.view.step_context import PLANE_REACH, StepContext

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
    labels, variant, places = learner.labels, learner.variant, projection.place(learner.prototypes)
    if not projection.true_distances:
        effects: list[list[Path]] = [] if effects_of is None else [[] for _ in variant.cases]
        return Shapes(places.tolist(), [[] for _ in range(classes)], [], [], [], [], [], [], effects)

    size, (left, bottom, right, top) = projection.size, projection.home
    box = (left - reach * size, bottom - reach * size, right + reach * size, top + reach * size)
    diagram, decimals = Diagram(places, box, projection.omega, projection.heights, size), decimals_for(size / 2, 4) + 4

    def paths(outlines: Iterable[Outline]) -> list[Path]:
        return [[v for x, y, bulge in o for v in (round(x, decimals), round(y, decimals), bulge)] for o in outlines]

    cells: list[list[Outline]] = [[] for _ in range(classes)]
    for label, cell in zip(labels, diagram.cells, strict=True):
        if cell:
            cells[label].append(straight(cell))
    borders: list[Line] = []
    edges: list[Line] = []
    for j, k, start, end in diagram.edges():
        (edges if labels[j] == labels[k] else borders).append([round(value, decimals) for value in (*start, *end)])

    pair = (step.j, step.k) if step and step.k is not None and variant.has_window else None
    active: list[Outline] = []
    idle: list[Outline] = []
    if variant.has_window:
        for region in regions(diagram, learner.window, None if whole else pair):
            if region.in_window:
                (active if _can_move(variant, labels[region.j] == labels[region.k]) else idle).extend(region.outlines)

    circles = []
    if pair and threshold(learner.window) < 1:
        discs = window_circles(places[pair[0]], places[pair[1]], learner.window)
        circles = [circle((float(x), float(y)), radius) for (x, y), radius in discs if radius]

    ellipses: list[Line] = []
    if projection.omega is not None and (step or len(places) <= FEW_PROTOTYPES):
        centres = places[[step.j, step.k]] if step and step.k is not None else places
        arcs = _ellipse(projection.omega, size)
        ellipses = [(centre + arc).round(decimals - 2).ravel().tolist() for centre in centres for arc in arcs]

    return Shapes(
        places.tolist(),
        [paths(outlines) for outlines in cells],
        borders,
        edges,
        paths(active),
        paths(idle),
        paths(circles),
        ellipses,
        [] if effects_of is None else [paths(outlines) for outlines in _effects(learner, diagram, effects_of)],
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
    name = context.notation.class_names[context.label]
    of_class = f", class {name if len(name) <= 20 else name[:19] + '…'}" * context.notation.has_classes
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
