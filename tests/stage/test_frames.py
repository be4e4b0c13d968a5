import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lvqviz import limits
from lvqviz.core.variants import VARIANTS
from lvqviz.explain.numbers import percent
from lvqviz.link.actions import Drag
from lvqviz.link.edits import Draw, Place
from lvqviz.link.position import Position
from lvqviz.stage.run_stage import RunStage
from tests.explain.reading import numbers, of_class, parse, rounds_to, text
from tests.outlines import coats
from tests.runs.helpers import accuracy, trained
from tests.stage.scenes import one_step, small_runs

CLEAR = 0.004  # points nearer than this to a border are not judged, since the oracle flattens arcs


def painted(paths, points):
    return coats([np.reshape(path, (-1, 3)).tolist() for path in paths], points)


def check_shapes(stage, t, label, fast):
    run, labels, w = stage.run, stage.run.training.labels, stage.run.rule.window
    frame, variant, places = stage.frame(t, Position(effects=label), fast), run.rule, run.prototypes_at(t)
    shapes, home = frame.shapes, np.reshape(stage.notation.home, (2, 2))
    assert shapes.prototypes == places.tolist()
    points = home[0] + np.random.RandomState(t).uniform(-1, 2, (50, 2)) * (home[1] - home[0])
    points = np.vstack([run[t].x, points])
    distances = np.linalg.norm((points[:, None] - places) @ run.omega_at(t).T, axis=2)
    j, k = distances.argsort(axis=1, kind="stable").T[:2]
    ranked = np.sort(distances, axis=1)
    twins = (places[:, None] == places).all(axis=2)[tuple(distances.argsort(axis=1, kind="stable").T[[0, 1]])]
    margin = CLEAR * stage.notation.size
    clear = (np.diff(ranked[:, :3], axis=1) > margin).all(axis=1)
    clear |= twins & (ranked[:, -1] > 0) & (ranked[:, 2:].min(axis=1, initial=np.inf) - ranked[:, 1] > margin)
    for owner, cell in enumerate(shapes.cells):
        assert np.array_equal(painted(cell, points)[clear], (labels[j] == owner)[clear])

    ratio = np.divide(ranked[:, 0], ranked[:, 1], out=np.ones(len(points)), where=ranked[:, 1] > 0)
    inside = (ratio > (1 - w) / (1 + w)) | (not variant.has_window)
    clear &= (np.abs(ranked[:, 0] - (1 - w) / (1 + w) * ranked[:, 1]) > margin) | (not variant.has_window)
    fired = [variant.decide(*asked) for asked in zip(labels[j] == label, labels[k] == label, inside, strict=True)]
    for case, region in zip(variant.cases, shapes.effects, strict=True):
        assert np.array_equal(painted(region, points)[clear], np.array([it == case for it in fired])[clear])

    shown = inside & (variant.has_window and not fast)
    if variant.has_window and not fast:
        shown &= np.isin(j, (run[t].j, run[t].k)) & np.isin(k, (run[t].j, run[t].k))
        assert not clear[0] or shown[0] == ("is in the window" in frame.sentences["window"])
    idle = (labels[j] == labels[k]) & ("epsilon" not in variant.parameters)
    assert np.array_equal(painted(shapes.window, points)[clear], (shown & ~idle)[clear])
    assert np.array_equal(painted(shapes.idle_window, points)[clear], (shown & idle)[clear])
    return int(clear.sum())


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_point_is_painted_exactly_when_brute_force_says_so(variant):
    judged = []

    @settings(max_examples=settings().max_examples // 6)
    @given(small_runs(variant), st.integers(0, 2), st.booleans())
    def check(stage, label, fast):
        judged.extend(check_shapes(stage, t, label, fast) for t in range(len(stage.run))[:2])

    check()
    assert sum(judged) > 100


@pytest.mark.parametrize("fast", [False, True])
@pytest.mark.parametrize("variant", ["lvq1", "lvq2", "lvq3", "gmlvq"])
def test_classes_keep_their_colours_whatever_order_the_rows_come_in(variant, fast):
    stage = RunStage(trained(f"dataset=penguins&steps=100&variant={variant}"))  # Gentoo comes before Chinstrap
    assert check_shapes(stage, 60, 1, fast) > 25


def test_two_prototypes_meet_halfway_and_the_circles_are_apollonian():
    shapes = (
        one_step("lvq2", [(0, 0, 0), (1, 0, 1)], (0.5, 1, 0), "window=0.5").frame(0, Position(arithmetic=True)).shapes
    )
    (border,) = shapes.borders
    assert border[::2] == [0.5, 0.5]
    # s = 1/3, so the circle around the first crosses the axis at 1/4 and −1/2.
    assert [circle[::3] for circle in shapes.circles] == [[0.25, -0.5], [1.5, 0.75]]


def test_arrows_end_where_the_prototypes_land():
    stage = RunStage(trained("steps=30"))
    for t in range(30):
        frame = stage.frame(t, Position(arithmetic=True))
        landed = np.array(frame.shapes.prototypes)
        for arrow in frame.marks.moves:
            assert arrow.sign * np.dot(arrow.by, frame.marks.sample - landed[arrow.prototype]) > 0
            assert rounds_to(np.hypot(*arrow.by), arrow.length)
            landed[arrow.prototype] += arrow.by
        assert np.allclose(landed, stage.run.prototypes_at(t + 1), rtol=0, atol=1e-14)
        for near in frame.marks.nearest:
            assert rounds_to(np.hypot(*(frame.shapes.prototypes[near.prototype] - stage.run[t].x)), near.distance)
    last = stage.frame(30, Position(arithmetic=True))
    assert (last.marks, last.shapes.window, last.shapes.circles) == (None, [], [])
    assert "after 30 steps" in last.sentences["move"]


@pytest.mark.parametrize("t", [0, 20, 599])
def test_short_ellipses_surround_the_two_of_the_step_at_one_learned_distance(t):
    stage = RunStage(trained("dataset=stretched&variant=gmlvq&steps=600&metric_rate=1&prototypes=2"))
    run, size = stage.run, stage.notation.size
    ellipses = stage.frame(t, Position(arithmetic=True)).shapes.ellipses
    assert len(ellipses) == (4 if t == 599 else 2) or t == 20  # a long ellipse is drawn as its two sides
    offsets = np.reshape(ellipses, (2, -1, 2)) - run.prototypes_at(t)[[run[t].j, run[t].k], None]
    assert np.linalg.norm(offsets @ run.omega_at(t).T, axis=2) == pytest.approx(0.04 * size, rel=1e-3)
    assert np.linalg.norm(offsets, axis=2).max() < 0.14 * size


@pytest.mark.parametrize(("per_class", "expected"), [(3, 6), (4, 0)])
def test_with_no_step_shown_only_few_prototypes_get_ellipses(per_class, expected):
    stage = RunStage(trained(f"variant=gmlvq&steps=5&prototypes={per_class}"))
    assert len(stage.frame(0, Position(arithmetic=True), fast=True).shapes.ellipses) == expected


@pytest.mark.parametrize("fast", [False, True])
def test_counts_accuracy_and_wrong_points_are_those_after_t_steps(fast):
    result = trained("dataset=penguins&steps=100")
    frame = RunStage(result).frame(70, Position(arithmetic=True, layers=("wrong",)), fast)
    counts = [int(numbers(text(row[2]))[0]) for row in of_class(parse(frame.rule), "lvq-cases")[0].find("tbody")]
    assert counts == [sum(result.run[t].case == case for t in range(70)) for case in result.run.rule.cases]
    assert frame.accuracy == f"train {percent(accuracy(result, 70, False))} · test {percent(accuracy(result, 70))}"
    winners = np.linalg.norm(result.points.X[:, None] - result.run.prototypes_at(70), axis=2).argmin(axis=1)
    assert frame.wrong == np.flatnonzero(result.training.labels[winners] != result.points.data.y).tolist()


@pytest.mark.parametrize("variant", ["lvq3", "olvq1", "gmlvq"])
def test_a_drag_shows_the_frame_that_dropping_gives(variant):
    link, extras = f"steps=50&variant={variant}", Position(arithmetic=True, table=True, layers=("wrong",))
    dragged = RunStage(trained(link)).frame(20, extras, dragged=Drag(4, (0.5, 0.25), 0.001))
    assert dragged == RunStage(trained(link, Place(20, 1, 2, 0.5, 0.25))).frame(20, extras)


def test_a_large_set_is_drawn_as_a_stratified_sample_with_what_was_drawn_by_hand():
    points = trained("dataset=gaussians&points=20000&balance=0.1&steps=1", Draw(2, ((0, 0),))).points
    counts = np.bincount(points.data.y[points.plotted])
    assert counts == pytest.approx([300, 2700, 1], abs=3)
    assert counts[2] == 1
    assert counts.sum() <= limits.POINTS_DRAWN
