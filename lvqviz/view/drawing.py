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
from lvqviz.core.window import threshold, window_circles
from lvqviz.view.explain.numbers import decimals_for, short, show
from lvqviz.view.step_context import Notation, StepContext

Path = list[float]  # a closed Outline, flattened to x, y, bulge, x, y, bulge, …
Line = list[float]  # an open line: x, y, x, y, …


class Near(Struct):
    prototype: int
    role: str
    distance: str


class Arrow(Struct):
    prototype: int
    sign: int
    gentle: bool
    by: list[float]  # the displacement, unrounded: it can be tiny
    length: str


class Marks(Struct):
    sample: list[float]
    label: int
    nearest: list[Near]
    moves: list[Arrow]


class Shapes(Struct):
    prototypes: list[list[float]]
    cells: list[list[Path]]  # for each class
    borders: list[Line]  # between classes
    edges: list[Line]  # within a class
    window: list[Path]
    idle_window: list[Path]  # where the pair can move nothing
    circles: list[Path]
    ellipse: Line  # about the origin; the same around every prototype
    effects: list[list[Path]]  # for each case of the rule


def shapes(
    notation: Notation, learner: Learner, context: StepContext | None, effects_of: int | None, whole: bool = False
) -> Shapes:
    """With a `context` the window is its pair's, unless `whole` asks for that of the whole plane."""
    labels, variant, decimals = learner.labels, learner.variant, notation.decimals + 4
    diagram = Diagram(learner.prototypes, notation.plane, learner.omega, size=notation.size)

    def paths(outlines: Iterable[Outline]) -> list[Path]:
        return [[v for x, y, bulge in o for v in (round(x, decimals), round(y, decimals), bulge)] for o in outlines]

    cells: list[list[Outline]] = [[] for _ in notation.class_names]
    for label, cell in zip(labels, diagram.cells, strict=True):
        if cell:
            cells[label].append(straight(cell))
    borders: list[Line] = []
    edges: list[Line] = []
    for j, k, start, end in diagram.edges():
        (edges if labels[j] == labels[k] else borders).append([round(value, decimals) for value in (*start, *end)])

    pair = (context.step.j, context.step.k) if context and context.step.k is not None and variant.has_window else None
    active: list[Outline] = []
    idle: list[Outline] = []
    if variant.has_window:
        for region in regions(diagram, learner.window, None if whole else pair):
            if region.in_window:
                (active if _can_move(variant, labels[region.j] == labels[region.k]) else idle).extend(region.outlines)

    circles = []
    if pair and threshold(learner.window) < 1:
        discs = window_circles(learner.prototypes[pair[0]], learner.prototypes[pair[1]], learner.window)
        circles = [circle((float(x), float(y)), radius) for (x, y), radius in discs if radius]

    return Shapes(
        learner.prototypes.tolist(),
        [paths(outlines) for outlines in cells],
        borders,
        edges,
        paths(active),
        paths(idle),
        paths(circles),
        [] if learner.omega is None else _ellipse(learner.omega, notation),
        [] if effects_of is None else [paths(outlines) for outlines in _effects(learner, diagram, effects_of)],
    )


def marks(context: StepContext) -> Marks:
    step, decimals = context.step, decimals_for(context.notation.size / 2, 3)

    def distance(value: float) -> str:
        shown = show(value**2, decimals_for(value**2, 3)) if step.gradient else show(value, decimals)
        return shown.text + " (squared)" * bool(step.gradient)

    nearest = [Near(index, role, distance(value)) for role, index, value in context.nearest]
    moves = []
    for move in step.moves:
        by = (move.after - move.before).tolist()
        if any(by):
            moves.append(Arrow(move.prototype, move.sign, step.case.by_epsilon, by, short(math.hypot(*by), 2).text))
    return Marks(step.x.tolist(), context.label, nearest, moves)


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


def _ellipse(omega: Floats, notation: Notation) -> Line:
    """The points at one learned distance from the origin. As Λ nears rank 1 it opens into two parallel lines."""
    _, stretch, axes = np.linalg.svd(omega)
    radii = 0.04 * notation.size / np.maximum(stretch, 1e-5)
    # Points crowd at the flanks, the part of a long ellipse that is in view, and at its tips.
    along = np.sinh(np.linspace(-1, 1, 15) * np.arcsinh(radii[1] / radii[0])) * radii[0] / radii[1]
    half = np.union1d(np.arccos(np.clip(along, -1, 1)), np.linspace(0, np.pi, 17))
    angles = np.concatenate([half, half + np.pi])
    points = np.column_stack([radii[0] * np.sin(angles), radii[1] * np.cos(angles)]) @ axes
    line: Line = points.round(notation.decimals + 2).ravel().tolist()
    return line
