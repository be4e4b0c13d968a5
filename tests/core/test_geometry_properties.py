"""A point is in a drawn cell or window region exactly when brute force says so."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist

from lvqviz import voronoi_cells, window_circles
from lvqviz.core.cells import Diagram
from lvqviz.core.regions import regions
from tests.outlines import area, coats, flatten, winding

BOX = (-6.0, -5.0, 5.0, 7.0)
BOX_AREA = 132
PROBES = np.random.RandomState(0).uniform(BOX[:2], BOX[2:], (300, 2))


def lay_outs(coordinates, least):
    return st.lists(st.tuples(coordinates, coordinates), min_size=least, max_size=9).map(lambda p: np.array(p, float))


# Whole numbers make twins, collinear rows, corners on circles and cells that meet in a point.
whole, fine = st.integers(-3, 3), st.integers(-4_000_000, 4_000_000).map(lambda n: n / 1e6)
in_box = lay_outs(whole, 2) | lay_outs(fine, 2)
anywhere = in_box | lay_outs(fine | st.integers(-1000, 1000), 1)
windows = st.sampled_from([0, 1e-6, 0.2, 0.25, 1 / 3, 0.5, 1]) | st.floats(0.001, 1)
angles = st.sampled_from([0, np.pi / 4, np.pi / 2]) | st.floats(0, np.pi)


def rotation(angle):
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


@st.composite
def omegas(draw):
    minor = draw(st.sampled_from([0, 1e-16, 1e-12, 1e-8, 1e-4, 0.1, 1]))
    return rotation(draw(angles)) @ np.diag([1, minor]) @ rotation(draw(angles))


def polygons(diagram):
    return [np.array(cell).reshape(-1, 3)[:, :2] for cell in diagram.cells]


@given(anywhere)
def test_point_is_in_the_cell_of_its_nearest_prototype_alone(prototypes):
    cells = voronoi_cells(prototypes, BOX)
    painted = np.array([winding(cell, PROBES) for cell in cells]).T
    assert_array_equal(painted, np.eye(len(cells))[cdist(PROBES, prototypes).argmin(axis=1)])
    assert_allclose(sum(map(area, cells)), BOX_AREA)


@given(anywhere, omegas())
def test_cells_follow_a_learned_distance_down_to_rank_one(prototypes, omega):
    painted = np.array([winding(cell, PROBES) for cell in polygons(Diagram(prototypes, BOX, omega))]).T
    distances = cdist(PROBES @ omega.T, prototypes @ omega.T)
    assert_array_equal(np.abs(painted).sum(axis=1), 1)
    # Where Ω leaves two prototypes level to within rounding, either may own the point.
    assert_allclose((painted * distances).sum(axis=1), distances.min(axis=1), atol=1e-9)


@pytest.mark.parametrize("minor", [0, 1e-16, 1e-12, 1e-9, 1e-7])
def test_prototypes_in_a_row_that_omega_barely_sees_still_tile_the_box(minor):
    random = np.random.RandomState(0)
    for _ in range(100):
        axes = rotation(random.uniform(0, np.pi))
        omega = rotation(random.choice([np.pi / 4, 1])) @ np.diag([1, minor]) @ axes
        row = random.normal(size=2) + np.outer(random.uniform(-2, 2, 5), axes[1])
        assert_allclose(sum(map(area, polygons(Diagram(row, BOX, omega)))), BOX_AREA)


@pytest.mark.parametrize("gap", [1e-16, 1e-15, 1e-8])
def test_regions_tile_the_box_while_prototypes_merge(gap):
    random = np.random.RandomState(0)
    for _ in range(100):
        merging = random.normal(size=2) + gap * random.normal(size=(4, 2))
        found = regions(Diagram(np.vstack([merging, random.normal(size=(2, 2))]), BOX), 0.3)
        assert_allclose(sum(area(flatten(line, 2)) for part in found for line in part.outlines), BOX_AREA)


@given(in_box)
def test_edges_trace_each_border_once(prototypes):
    diagram = Diagram(prototypes, BOX)
    length = 0
    for j, k, *ends in diagram.edges():
        distances = cdist(ends, prototypes)
        assert_allclose(distances[:, [j, k]].T, [distances.min(axis=1)] * 2, atol=1e-8)
        length += np.linalg.norm(np.subtract(*ends))
    perimeters = sum(np.linalg.norm(cell - np.roll(cell, 1, axis=0), axis=1).sum() for cell in polygons(diagram))
    assert_allclose(2 * length + 2 * (11 + 12), perimeters)


@given(in_box, windows)
def test_point_is_in_the_region_of_its_nearest_two_and_its_verdict_alone(prototypes, window):
    distances = cdist(PROBES, prototypes)
    j, k = distances.argsort(axis=1, kind="stable")[:, :2].T
    d_j, d_k = np.sort(distances, axis=1)[:, :2].T
    margin = d_j / d_k - (1 - window) / (1 + window)
    clear = (np.abs(margin) > 1e-4) | (d_j == d_k)  # the test's own arcs are made of straight lines

    painted = np.zeros(len(PROBES))
    for region in regions(Diagram(prototypes, BOX), window):
        found = coats(region.outlines, PROBES)
        expected = (j == region.j) & (k == region.k) & ((margin > 0) == region.in_window)
        assert_array_equal(found[clear], expected[clear])
        painted += found
    assert_array_equal(painted, 1)


@given(in_box, windows)
def test_pair_s_regions_are_its_share_of_the_whole_plane(prototypes, window):
    diagram = Diagram(prototypes, BOX)
    assert regions(diagram, window, (0, 1)) == [part for part in regions(diagram, window) if {part.j, part.k} == {0, 1}]


@given(st.lists(st.tuples(fine, fine), min_size=2, max_size=2, unique=True), st.floats(0.001, 1))
def test_window_is_everything_outside_both_circles(pair, window):
    near, far = np.sort(cdist(PROBES, pair), axis=1).T
    outside = [np.linalg.norm(PROBES - centre, axis=1) > radius for centre, radius in window_circles(*pair, window)]
    assert_array_equal(np.all(outside, axis=0), near / far > (1 - window) / (1 + window))
