"""The rectangles that a view shows."""

import numpy as np

from lvqviz.core.arrays import Floats

Box = tuple[float, float, float, float]  # xmin, ymin, xmax, ymax

EDIT_REACH = 500  # in widths of the first view; cells are exact well beyond this


def box_size(box: Box) -> float:
    return max(box[2] - box[0], box[3] - box[1])


def within_reach(places: Floats, home: Box) -> bool:
    return bool((np.abs(places - home[:2]) < EDIT_REACH * box_size(home)).all())


def box_around(places: Floats, margin: float = 0.07) -> Box:
    low, high = places.min(axis=0), places.max(axis=0)
    pad = margin * float((high - low).max()) or max(1.0, 1e-6 * float(np.abs(high).max()))
    return float(low[0] - pad), float(low[1] - pad), float(high[0] + pad), float(high[1] + pad)


def widened(home: Box, places: Floats) -> Box:
    """`home`, widened where it must be to show all of `places`."""
    low, high = np.reshape(home, (2, 2))
    pad = 0.06 * max((high - low).max(), np.ptp(places, axis=0).max())
    least, most = places.min(axis=0), places.max(axis=0)
    low, high = np.where(least < low + pad / 2, least - pad, low), np.where(most > high - pad / 2, most + pad, high)
    return float(low[0]), float(low[1]), float(high[0]), float(high[1])
