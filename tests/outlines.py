"""Which points an outline of lines and arcs covers, worked out without the code that drew it."""

import cmath
import math

import numpy as np


def flatten(outline, pieces=256):
    """The (m, 2) corners of an outline of (x, y, bulge), with each arc as `pieces` straight lines."""
    corners = []
    for (x0, y0, bulge), (x1, y1, _) in zip(outline, [*outline[1:], outline[0]], strict=True):
        start, chord, turn = complex(x0, y0), complex(x1 - x0, y1 - y0), 4 * math.atan(bulge)
        corners.append(start)
        if turn:
            # Chords from the start, rather than radii: the centre of a flat arc is too far away to be exact.
            for share in np.arange(1, pieces) / pieces:
                length = math.sin(share * turn / 2) / math.sin(turn / 2)
                corners.append(start + chord * cmath.rect(length, (share - 1) * turn / 2))
    return np.array([(corner.real, corner.imag) for corner in corners])


def winding(polygon, points):
    """How many times an (m, 2) polygon goes anticlockwise round each of (n, 2) points."""
    x0, y0 = np.asarray(polygon, dtype=float).reshape(-1, 2).T
    x1, y1 = np.roll(x0, -1), np.roll(y0, -1)
    x, y = np.asarray(points, dtype=float).T[:, :, None]
    left = (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)
    return ((y0 <= y) & (y < y1) & (left > 0)).sum(axis=1) - ((y1 <= y) & (y < y0) & (left < 0)).sum(axis=1)


def coats(outlines, points):
    """How many times the outlines paint each point, a hole counting −1. For a sound region, 0 or 1."""
    return sum((winding(flatten(outline), points) for outline in outlines), np.zeros(len(points), dtype=int))


def covers(outlines, points):
    """Whether each point lies in the region that the outlines enclose."""
    return coats(outlines, points) != 0


def area(polygon):
    """Positive for an anticlockwise (m, 2) polygon."""
    x, y = (np.asarray(polygon) - np.asarray(polygon)[:1]).T
    return float(x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2
