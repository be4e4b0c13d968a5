"""The plane divided by nearest, second nearest and window verdict, in exact lines and arcs.

Where j is nearest and k second, only j's disc matters, since k's lies on k's side of their border.
So each region is a convex polygon inside or outside one circle.
"""

import math
from typing import NamedTuple

from lvqviz.core.cells import Diagram, Point, Polygon
from lvqviz.core.window import disc_factors, threshold

# A closed path of (x, y, bulge). The edge that leaves a corner is an arc that turns anticlockwise
# through 4·atan(bulge), so a bulge of 0 is a straight line. A clockwise outline is a hole.
Outline = list[tuple[float, float, float]]

GRAZING = 1e-12  # an edge this near to a tangent, relative to the radius, misses the circle


class Region(NamedTuple):
    j: int
    k: int
    in_window: bool
    outlines: list[Outline]


def straight(polygon: Polygon) -> Outline:
    return [(x, y, 0.0) for x, y, _ in polygon]


def circle(centre: Point, radius: float, turn: float = 1.0) -> Outline:
    return [(centre[0] + radius, centre[1], turn), (centre[0] - radius, centre[1], turn)]


def regions(diagram: Diagram, window: float, pair: tuple[int, int] | None = None) -> list[Region]:
    """Every region of the plane, or only those where `pair` are the nearest two."""
    found = []
    for j in pair or range(len(diagram.points)):
        for k, polygon in diagram.by_second_nearest(j, pair).items():
            outside, inside = _divide(polygon, diagram, j, k, window)
            found += [Region(j, k, True, outside), Region(j, k, False, inside)]
    return [region for region in found if region.outlines]


def _divide(polygon: Polygon, diagram: Diagram, j: int, k: int, window: float) -> tuple[list[Outline], list[Outline]]:
    """The parts of `polygon` outside and inside the disc where d_j ≤ s·d_k."""
    whole = straight(polygon)
    if threshold(window) == 1:
        return [], [whole]
    lean, size = disc_factors(window)
    a, b, heights = diagram.points[j], diagram.points[k], diagram.squared_heights
    # The disc is the plane's cut through a ball, which it may miss if the prototypes are off the plane.
    squared_radius = (size * math.dist(a, b)) ** 2 + lean * heights[k] - (1 + lean) * heights[j]
    if squared_radius <= 0:
        return [whole], []
    centre, radius = (a[0] + lean * (a[0] - b[0]), a[1] + lean * (a[1] - b[1])), math.sqrt(squared_radius)

    corners = [(x, y) for x, y, _ in polygon]
    stops = _walk(corners, centre, radius)
    exits = [index for index, (_, kind) in enumerate(stops) if kind == "exit"]
    if not exits:
        if stops[0][1] == "in":
            return [], [whole]
        if _holds(corners, centre):
            return [whole, circle(centre, radius, turn=-1)], [circle(centre, radius)]
        return [whole], []

    # Each stretch of the boundary outside the disc, closed by its arc, is one piece of the window.
    outside: list[Outline] = []
    inside: Outline = []
    stretch: list[Point] = []
    for point, kind in stops[exits[0] :] + stops[: exits[0]]:
        if kind == "in":
            inside.append((*point, 0.0))
        elif kind == "entry":
            middle, bulge = _arc(stretch[0], point, centre, radius)
            outside.append([*((x, y, 0.0) for x, y in stretch), (*point, -bulge), (*middle, -bulge)])
            inside += [(*stretch[0], bulge), (*middle, bulge), (*point, 0.0)]
            stretch = []
        else:
            stretch.append(point)
    return outside, [inside]


def _walk(corners: list[Point], centre: Point, radius: float) -> list[tuple[Point, str]]:
    """Go round the polygon: its corners, "in" or "out" of the disc, and each "entry" and "exit"."""
    within = [math.dist(corner, centre) < radius for corner in corners]
    stops = []
    for index, (x1, y1) in enumerate(corners):
        (x0, y0), was_in, is_in = corners[index - 1], within[index - 1], within[index]
        length = math.hypot(x1 - x0, y1 - y0)
        if length and not (was_in and is_in):
            ux, uy = (x1 - x0) / length, (y1 - y0) / length
            along = (centre[0] - x0) * ux + (centre[1] - y0) * uy
            aside = abs((centre[0] - x0) * uy - (centre[1] - y0) * ux)
            if was_in or is_in or (0 < along < length and aside < radius * (1 - GRAZING)):
                half_chord = math.sqrt(max(0.0, (radius - aside) * (radius + aside)))
                if not was_in:
                    reach = max(0.0, along - half_chord)
                    stops.append(((x0 + reach * ux, y0 + reach * uy), "entry"))
                if not is_in:
                    reach = min(length, along + half_chord)
                    stops.append(((x0 + reach * ux, y0 + reach * uy), "exit"))
        stops.append(((x1, y1), "in" if is_in else "out"))
    return stops


def _arc(start: Point, end: Point, centre: Point, radius: float) -> tuple[Point, float]:
    """The midpoint of the anticlockwise arc from start to end, and the bulge of each half."""
    first = math.atan2(start[1] - centre[1], start[0] - centre[0])
    angle = (math.atan2(end[1] - centre[1], end[0] - centre[0]) - first) % math.tau
    if angle > math.tau - math.sqrt(GRAZING):
        angle = 0.0  # A corner just touches the circle, and rounding has swapped its two crossings.
    middle = first + angle / 2
    return (centre[0] + radius * math.cos(middle), centre[1] + radius * math.sin(middle)), math.tan(angle / 8)


def _holds(corners: list[Point], point: Point) -> bool:
    """Whether a convex polygon holds a point, by counting the edges that pass to its right."""
    x, y = point
    crossings = sum(
        (y0 > y) != (y1 > y) and x < x0 + (y - y0) / (y1 - y0) * (x1 - x0)
        for (x0, y0), (x1, y1) in zip(corners, corners[1:] + corners[:1], strict=True)
    )
    return crossings % 2 == 1
