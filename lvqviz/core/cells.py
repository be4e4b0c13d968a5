"""Voronoi cells, as a box cut by half-planes.

Cutting by hand is exact for two, collinear, coincident and very distant prototypes, where
library Voronoi routines fail. Plain floats beat NumPy on polygons this small.

In more dimensions the box lies in a plane. A prototype at height h above its shadow p is at squared
distance ‖q − p‖² + h² from a point q of the plane, which shifts its borders and leaves them straight.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from lvqviz.core.arrays import Floats, as_floats, as_points
from lvqviz.core.boxes import Box
from lvqviz.core.ties import tie_margin

Point = tuple[float, float]


# A convex polygon, anticlockwise. Each corner carries the prototype across the edge that leaves it.
Polygon = list[tuple[float, float, int]]
NOBODY = -1


class Diagram:
    """The Voronoi diagram of (P, 2) prototypes within a box.

    omega: the distance is ‖Ω (x − w)‖.
    heights: (P,), how far each prototype is from the plane.
    size: the width of the view, if the box is much larger. Prototypes that tie across it count as one.
    """

    def __init__(
        self,
        prototypes: Floats,
        box: Box,
        omega: Floats | None = None,
        heights: Floats | None = None,
        size: float | None = None,
    ) -> None:
        self.points: list[Point] = [(x, y) for x, y in prototypes.tolist()]
        heights = np.zeros(len(prototypes)) if heights is None else heights
        self.squared_heights: list[float] = np.square(heights).tolist()
        self._box = box
        self._omega = None
        sites = prototypes
        if omega is not None:
            # Turn Ω so that its weak direction has a coordinate of its own, safe from the other's rounding.
            # Scaling its largest entry to 1 makes the starting Ω = I/√2 exactly the identity.
            omega = omega / np.abs(omega).max()
            turned = np.linalg.svd(omega).U.T @ omega
            sites = prototypes @ turned.T
            self._omega = turned.ravel().tolist()
        self._sites: list[Point] = [(x, y) for x, y in sites.tolist()]
        places = np.column_stack([sites, heights])
        self._gaps = np.linalg.norm(places[:, None] - places, axis=2)
        # Of prototypes in one place, the lowest index owns the cell.
        size = size or min(box[2] - box[0], box[3] - box[1], float(np.abs(prototypes).max()))
        margins = tie_margin(size, prototypes)
        self._owners: list[int] = (self._gaps <= margins[:, None]).argmax(axis=1).tolist()

    @cached_property
    def cells(self) -> list[Polygon]:
        xmin, ymin, xmax, ymax = self._box
        whole = [(xmin, ymin, NOBODY), (xmax, ymin, NOBODY), (xmax, ymax, NOBODY), (xmin, ymax, NOBODY)]
        # Cut by the near prototypes first. That leaves a small polygon, which the far ones' borders do not cross.
        by_distance = self._gaps.argsort(axis=1).tolist()
        return [
            self._nearer_than(whole, j, [k for k in rivals if self._owners[k] == k]) if self._owners[j] == j else []
            for j, rivals in enumerate(by_distance)
        ]

    def edges(self) -> Iterator[tuple[int, int, Point, Point]]:
        """Each edge between two cells once: the two prototypes and the two ends."""
        for j, cell in enumerate(self.cells):
            for (x0, y0, k), (x1, y1, _) in zip(cell, cell[1:] + cell[:1], strict=True):
                if k > j:
                    yield j, k, (x0, y0), (x1, y1)

    def by_second_nearest(self, j: int, only: tuple[int, int] | None = None) -> dict[int, Polygon]:
        """Cell j, divided by which prototype is second nearest: any, or one of `only`.

        The box must hold every prototype.
        """
        cell = self.cells[j]
        if not cell:
            return {}
        if twins := [k for k, owner in enumerate(self._owners) if owner == j != k]:
            rivals = twins[:1]
        elif any(self.squared_heights):
            # A prototype off the plane can come second without having a cell in it.
            rivals = [k for k, owner in enumerate(self._owners) if owner == k != j]
        else:
            # In the plane, a point's second nearest prototype always has a cell next to that of its nearest.
            rivals = list(dict.fromkeys(k for _, _, k in cell if k != NOBODY))
        parts = {k: self._nearer_than(cell, k, rivals) for k in rivals if only is None or k in only}
        return {k: part for k, part in parts.items() if part}

    def _nearer_than(self, polygon: Polygon, j: int, rivals: list[int]) -> Polygon:
        """The part of `polygon` that is no farther from prototype j than from any rival."""
        ax, ay = self._sites[j]
        for k in rivals:
            if k == j:
                continue
            bx, by = self._sites[k]
            nx, ny, mx, my = bx - ax, by - ay, (ax + bx) / 2, (ay + by) / 2
            shift = (self.squared_heights[j] - self.squared_heights[k]) / 2
            if self._omega:
                # Map each corner by Ω and test it there. Ω tends to rank 1, so it must never be inverted.
                a, b, c, d = self._omega
                beyond = [(a * x + b * y - mx) * nx + (c * x + d * y - my) * ny + shift for x, y, _ in polygon]
            else:
                beyond = [(x - mx) * nx + (y - my) * ny + shift for x, y, _ in polygon]
            if min(beyond) >= 0:
                return []
            if max(beyond) > 0:
                polygon = _cut(polygon, beyond, k)
        return polygon


def _cut(polygon: Polygon, beyond: list[float], rival: int) -> Polygon:
    """Keep the side of a line where `beyond`, given at each corner, is not positive."""
    kept: Polygon = []
    (x0, y0, across), b0 = polygon[-1], beyond[-1]
    for corner, b1 in zip(polygon, beyond, strict=True):
        x1, y1, _ = corner
        if b0 < 0 < b1 or b1 < 0 < b0:
            x, y = (x0 * b1 - x1 * b0) / (b1 - b0), (y0 * b1 - y1 * b0) / (b1 - b0)
            kept.append((x0 if x0 == x1 else x, y0 if y0 == y1 else y, rival if b0 < 0 else across))
        elif b0 == 0 < b1:
            kept.append((x0, y0, rival))
        if b0 == 0 and b1 <= 0:
            kept.append((x0, y0, across))
        if b1 < 0:
            kept.append(corner)
        (x0, y0, across), b0 = corner, b1
    return kept


def voronoi_cells(prototypes: ArrayLike, box: ArrayLike) -> list[Floats]:
    """One (m, 2) polygon per prototype within box = (xmin, ymin, xmax, ymax); m = 0 where it wins nowhere."""
    bounds = as_floats("box", box)
    if bounds.shape != (4,) or not (bounds[:2] < bounds[2:]).all():
        raise ValueError("box must be (xmin, ymin, xmax, ymax), with each minimum below its maximum.")
    diagram = Diagram(as_points("prototypes", prototypes, 2), tuple(bounds.tolist()))
    return [np.array([(x, y) for x, y, _ in cell], dtype=np.float64).reshape(-1, 2) for cell in diagram.cells]
