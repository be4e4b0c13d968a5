"""The geometry of a Frame: cells, borders, the window and the marks of one sample."""

import math
from collections.abc import Hashable, Iterable, Sequence
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached
from msgspec import Struct

from lvqviz.core.arrays import Floats
from lvqviz.core.cells import Diagram
from lvqviz.core.model import Model
from lvqviz.core.regions import Outline, circle, regions, straight
from lvqviz.core.rules import Rule
from lvqviz.core.step import Step
from lvqviz.core.window import circles_of, threshold
from lvqviz.explain.notation import class_letters
from lvqviz.explain.numbers import decimals_for, short, show
from lvqviz.explain.step_context import StepContext
from lvqviz.stage.projection import Projection

ArcPath = list[float]  # a closed Outline, flattened to x, y, bulge, x, y, bulge, …
Polyline = list[float]  # an open line: x, y, x, y, …

PLANE_REACH = 10_000  # in widths of the first view; the player keeps the view well within this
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
    cells: Sequence[list[ArcPath]] = ()  # for each class
    borders: Sequence[Polyline] = ()  # between classes
    window: Sequence[ArcPath] = ()
    window_labels: Sequence[int] = ()  # the class of the cell in which each piece of it lies
    idle_window: Sequence[ArcPath] = ()  # where the pair can move nothing
    circles: Sequence[ArcPath] = ()
    ellipses: Sequence[Polyline] = ()  # GMLVQ: points at one learned distance from a prototype
    effects: Sequence[list[ArcPath]] = ()  # for each case of the rule


class Tiling:
    """The cells and windows of one arrangement of the prototypes. Frames share its lists, so none may change them."""

    def __init__(self, projection: Projection, rule: Rule, labels: list[int], places: Floats, reach: float) -> None:
        size, (left, bottom, right, top) = projection.size, projection.home
        box = (left - reach * size, bottom - reach * size, right + reach * size, top + reach * size)
        self.diagram = Diagram(places, box, projection.omega, projection.heights, size)
        self.decimals = decimals_for(size / 2, 4) + 4
        self._labels, self._width, self._scale = labels, rule.window, 10.0**self.decimals
        self._can_move = {alike: can_move(rule, alike) for alike in (True, False) if rule.has_window}
        self._whole: dict[tuple[int, int], list[ArcPath]] | None = None  # by the nearest and the second nearest

        self.cells: list[list[ArcPath]] = [[] for _ in projection.notation.class_names]
        for label, cell in zip(labels, self.diagram.cells, strict=True):
            self.cells[label] += self.paths([straight(cell)] if cell else [])
        self.borders = [
            [round(value * self._scale) / self._scale for value in (*start, *end)]
            for j, k, start, end in self.diagram.edges()
            if labels[j] != labels[k]
        ]

    def paths(self, outlines: Iterable[Outline]) -> list[ArcPath]:
        scale = self._scale  # Rounding to a whole number is several times quicker than to decimals.
        return [
            [value for x, y, bulge in outline for value in (round(x * scale) / scale, round(y * scale) / scale, bulge)]
            for outline in outlines
        ]

    def window(self, pair: tuple[int, int] | None) -> tuple[list[ArcPath], list[int], list[ArcPath]]:
        """Of one pair, or of every pair: the part where a sample can move something, and the part where none can."""
        pieces = self._whole
        if pieces is None:
            found = regions(self.diagram, self._width, pair) if self._can_move else []
            pieces = {(j, k): self.paths(outlines) for j, k, in_window, outlines in found if in_window}
            self._whole = None if pair else pieces
        active: list[ArcPath] = []
        idle: list[ArcPath] = []
        labels: list[int] = []
        for j, k in (pair, pair[::-1]) if pair else pieces:
            (active if self._can_move[self._labels[j] == self._labels[k]] else idle).extend(pieces.get((j, k), ()))
            labels += [self._labels[j]] * (len(active) - len(labels))
        return active, labels, idle


def _tiling_key(projection: Projection, rule: Rule, labels: list[int], places: Floats, reach: float) -> Hashable:
    arrays = (None if array is None else array.tobytes() for array in (places, projection.omega, projection.heights))
    return *arrays, projection.home, len(projection.notation.class_names), rule, reach, *labels


# Most steps of a rule with a window move nothing, so the next Frame often has the same Tiling.
_tiling = cached(LRUCache(4), _tiling_key, Lock())(Tiling)


def shapes(
    projection: Projection,
    rule: Rule,
    model: Model,
    step: Step | None,
    effects_of: int | None = None,
    whole: bool = False,
    reach: float = PLANE_REACH,
) -> Shapes:
    """The prototypes and what surrounds them, out to `reach` times the width of the first view.

    The window is that of the `step`'s pair, unless `whole` asks for that of the whole plane.
    """
    places, classes = projection.place(model.prototypes), len(projection.notation.class_names)
    effects_of = effects_of if effects_of in range(classes) else None
    if not projection.true_distances:
        effects: list[list[ArcPath]] = [] if effects_of is None else [[] for _ in rule.cases]
        return Shapes(places.tolist(), [[] for _ in range(classes)], effects=effects)

    tiling = _tiling(projection, rule, model.labels, places, reach)
    pair = (step.j, step.k) if step and step.k is not None and rule.has_window else None
    window = tiling.window(None if whole else pair) if pair or whole else ([], [], [])

    circles = []
    if pair and threshold(rule.window) < 1:
        discs = circles_of(places[pair[0]], places[pair[1]], rule.window)
        circles = [circle((float(x), float(y)), radius) for (x, y), radius in discs if radius]

    ellipses: list[Polyline] = []
    if projection.omega is not None and (step or len(places) <= FEW_PROTOTYPES):
        centres = places[[step.j, step.k]] if step and step.k is not None else places
        arcs = _ellipse(projection.omega, projection.size)
        ellipses = [(centre + arc).round(tiling.decimals - 2).ravel().tolist() for centre in centres for arc in arcs]

    effects = [] if effects_of is None else [*map(tiling.paths, _effects(rule, model, tiling.diagram, effects_of))]
    return Shapes(places.tolist(), tiling.cells, tiling.borders, *window, tiling.paths(circles), ellipses, effects)


def marks(context: StepContext, projection: Projection) -> Marks:
    step, notation, is_squared = context.step, context.notation, context.model.metric.is_squared
    nearest, moves = [], []
    for (index, role), distance in zip(context.roles.items(), context.role_distances, strict=True):
        plain = show(distance, decimals_for(notation.size / 2, 3)).text
        shown = f"{short(distance, 3).text} (squared)" if is_squared else plain
        nearest.append(Near(index, role, shown if projection.true_distances else ""))
    for move in step.moves:
        before, after = projection.place(np.array([move.before, move.after]))
        if any(by := (after - before).tolist()):
            length = short(math.hypot(*by), 2).text if projection.true_moves else ""
            moves.append(Arrow(move.prototype, move.sign, context.is_by_epsilon(move.prototype), by, length))
    names = notation.class_names
    name = (names if len(names[context.label]) <= 20 else class_letters(names))[context.label]
    title = (context.sample_name[:20] or "x") + (f", class {name}" if notation.has_classes else "")
    return Marks(projection.place(step.x[None])[0].tolist(), context.label, nearest, moves, title)


def can_move(rule: Rule, alike: bool) -> bool:
    """Whether a sample of some class would move anything in the window of a pair whose classes are `alike`, or not."""
    possible = [(True, True)] if alike else [(True, False), (False, True)]
    cases = (rule.table[j_same, k_same, True] for j_same, k_same in [*possible, (False, False)])
    return any(case.j or case.k for case in cases)


def _effects(rule: Rule, model: Model, diagram: Diagram, label: int) -> list[list[Outline]]:
    """The plane divided by the case that a sample of class `label` would fire, by asking the rule."""
    same = [owner == label for owner in model.labels]
    found: list[list[Outline]] = [[] for _ in rule.cases]
    if rule.questions - {"j"}:
        for j, k, in_window, outlines in regions(diagram, rule.window):
            found[rule.cases.index(rule.table[same[j], same[k], in_window])] += outlines
    else:
        for j, cell in enumerate(diagram.cells):
            if cell:
                found[rule.cases.index(rule.table[same[j], False, True])].append(straight(cell))
    return found


def _ellipse(omega: Floats, size: float) -> list[Floats]:
    """The points at one learned distance from the origin: a closed line, or the two sides of a long ellipse."""
    _, stretch, axes = np.linalg.svd(omega)
    short_radius, long_radius = ELLIPSE_RADIUS * size / np.maximum(stretch, 1e-9)
    widest = math.asin(min(1, ELLIPSE_REACH * size / long_radius))
    angles = np.linspace(-widest, widest, 17)
    side = np.column_stack([short_radius * np.cos(angles), long_radius * np.sin(angles)]) @ axes
    return [np.vstack([side, -side[1:]])] if long_radius <= ELLIPSE_REACH * size else [side, -side]
