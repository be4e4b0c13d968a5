"""Cells and circles that can be checked on paper, with the lay-outs that break Voronoi routines."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lvqviz import voronoi_cells, window_circles
from lvqviz.core.cells import Diagram
from lvqviz.core.regions import regions
from tests.outlines import area, flatten

BOX = (-2, -2, 4, 4)


def corners(cell):
    return sorted(map(tuple, cell.tolist()))


def test_one_prototype_owns_the_box():
    assert corners(*voronoi_cells([[9, 9]], BOX)) == [(-2, -2), (-2, 4), (4, -2), (4, 4)]


@pytest.mark.parametrize("offset", [0, 1e8])
def test_two_prototypes_share_it_at_their_bisector(offset):
    left, right = voronoi_cells(np.add([[0, 0], [1, 0]], offset), np.add(BOX, offset))
    assert corners(left - offset) == [(-2, -2), (-2, 4), (0.5, -2), (0.5, 4)]
    assert corners(right - offset) == [(0.5, -2), (0.5, 4), (4, -2), (4, 4)]


def test_collinear_prototypes_make_strips():
    sums = [cell.sum(axis=1) for cell in voronoi_cells([[0, 0], [1, 1], [2, 2]], BOX)]
    assert [(total.min(), total.max()) for total in sums] == [(-4, 1), (1, 3), (3, 8)]


def test_first_of_two_coincident_prototypes_owns_their_cell():
    cells = voronoi_cells([[0, 0], [0, 0], [1, 0], [0, 1]], BOX)
    assert [area(cell) for cell in cells] == [6.25, 0, 14.875, 14.875]
    assert cells[1].shape == (0, 2)


@pytest.mark.parametrize("far", [1e3, 1e12, 1e100])
def test_distant_prototypes_leave_the_box_painted(far):
    assert [area(cell) for cell in voronoi_cells([[0, 0], [far, far], [1, 0]], BOX)] == [15, 0, 21]
    assert [area(cell) for cell in voronoi_cells([[-far, 0], [far, 0]], BOX)] == pytest.approx([12, 24])


def test_zooming_far_out_leaves_the_box_painted():
    cells = voronoi_cells([[0, 0], [1, 0], [0, 1]], (-1e9, -1e9, 1e9, 1e9))
    assert [area(cell) for cell in cells] == pytest.approx([1e18, 1.5e18, 1.5e18])


def test_four_cells_that_meet_in_a_point_have_four_edges():
    edges = Diagram(np.array([[0.0, 0], [2, 0], [2, 2], [0, 2]]), BOX).edges()
    assert sorted((j, k, math.dist(a, b)) for j, k, a, b in edges) == [(0, 1, 3), (0, 3, 3), (1, 2, 3), (2, 3, 3)]


def test_rank_one_metric_ignores_an_axis():
    diagram = Diagram(np.array([[0.0, 0], [0, 3], [2, 1]]), BOX, np.diag([1.0, 0]))
    assert [sorted({x for x, _, _ in cell}) for cell in diagram.cells] == [[-2, 1], [], [1, 4]]


def test_first_of_two_prototypes_that_the_metric_cannot_tell_apart_owns_their_cell():
    diagram = Diagram(np.array([[1.0, 2], [3, 0], [0, 3]]), BOX, np.full((2, 2), 0.5))
    assert [len(cell) for cell in diagram.cells] == [4, 0, 0]


def test_circles_on_paper():
    # s = 1/2: the disc around 0 spans −3 to 1, and the waist from 1 to 2 is w times the gap.
    (near, radius), (far, other_radius) = window_circles([0, 0], [3, 0], 1 / 3)
    assert_allclose([*near, radius, *far, other_radius], [-1, 0, 2, 4, 0, 2])


def test_widest_window_leaves_only_the_prototypes():
    assert [(centre.tolist(), radius) for centre, radius in window_circles([0, 1], [3, 0], 1)] == [
        ([0, 1], 0),
        ([3, 0], 0),
    ]


def test_disc_within_its_cell_is_a_hole_in_the_window():
    found = regions(Diagram(np.array([[0.0, 0], [3, 0]]), (-10, -10, 13, 10)), 1 / 3)
    areas = {(part.j, part.in_window): sum(area(flatten(line)) for line in part.outlines) for part in found}
    disc = 4 * math.pi
    expected = {(0, True): 230 - disc, (0, False): disc, (1, True): 230 - disc, (1, False): disc}
    assert areas == pytest.approx(expected, rel=1e-4)
