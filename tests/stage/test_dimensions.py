"""Frames of data with one feature or many, against brute force in the full space."""

import base64
import io
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from scipy.spatial.distance import cdist

from lvqviz import train
from lvqviz.core.metric import EUCLIDEAN, LearnedMetric
from lvqviz.core.schedules import Schedule
from lvqviz.core.section import Section
from lvqviz.data.dataset import numbered_features
from lvqviz.explain.notation import Notation
from lvqviz.explain.step_context import StepContext
from lvqviz.link.edits import Typed
from lvqviz.link.position import Position
from lvqviz.stage.drawing import marks, shapes
from lvqviz.stage.projection import for_step
from lvqviz.stage.run_stage import RunStage
from tests.runs.helpers import trained
from tests.stage.test_frames import painted

LAYOUTS = ["anywhere", "grid", "in line", "twins", "on a prototype", "one place", "mirrored", "flat"]
LABELS = np.array([0, 1, 2, 0, 1, 2])


def scene(layout, dimensions, random):
    """A sample and six prototypes."""
    points = random.normal(size=(7, dimensions))
    if layout == "grid":
        points = random.randint(3, size=points.shape) / 10
    elif layout in ("in line", "flat"):
        rank = 1 if layout == "in line" else 2
        points = random.normal(size=(7, rank)) @ points[:rank] + points[-1]
    elif layout == "twins":
        points[4:] = points[[2, 3, 1]]
    elif layout == "on a prototype":
        points[0] = points[3]
    elif layout == "one place":
        points[1:3] = points[0]
    elif layout == "mirrored":  # two prototypes at the same height on either side of the plane
        points[:3] *= 0.3
        points[:3, 2:] = 0
        points[4] = points[3] * np.r_[1, 1, -np.ones(dimensions - 2)]
    return points[0], points[1:]


def context_of(x, prototypes, variant, omega=None):
    run = train([x], [0], prototypes, LABELS[: len(prototypes)], variant, alpha=0.3)
    model = run.model_at(0)
    if omega is not None:
        model.metric = LearnedMetric(omega=omega)
    members = list(zip(model.labels, range(6), strict=False))
    notation = Notation(("A", "B", "C"), members, (0, 0, 1, 1), numbered_features(len(x)), {})
    return StepContext(notation, run.rule, model, run.training.step(model, 0), 0, Schedule("constant", 0.3))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("variant", ["lvq1", "lvq3", "gmlvq"])
def test_a_point_of_the_plane_is_painted_exactly_when_brute_force_says_so(variant, layout):
    judged = in_window = 0
    for seed, dimensions in enumerate([3, 3, 3, 4, 4, 5, 13, 64]):
        random = np.random.RandomState(seed)
        x, prototypes = scene(layout, dimensions, random)
        rank = random.choice([1, 2, dimensions])
        omega = random.normal(size=(dimensions, rank)) @ random.normal(size=(rank, dimensions))
        context = context_of(x, prototypes, variant, omega if variant == "gmlvq" else None)
        step, projection = context.step, for_step(context)
        drawn = shapes(projection, context.rule, context.model, step, effects_of=0)

        # Lift points of the stage into the full space, which for GMLVQ is the space after Ω.
        section = projection.place.__self__
        mapped = np.eye(dimensions) if section.metric.omega is None else omega
        points = random.uniform(-1, 1, (150, 2)) * projection.size
        lifted = mapped @ section.a + (points + np.array([section.gap / 2, 0])) @ section.axes.T
        distances = cdist(lifted, prototypes @ mapped.T)
        order = (distances / projection.size).round(9).argsort(axis=1, kind="stable")
        (j, k, *_), (d_j, d_k, *_) = order.T, np.take_along_axis(distances, order, axis=1).T
        for label, cell in enumerate(drawn.cells):
            assert np.array_equal(painted(cell, points), LABELS[j] == label)

        clear = np.abs(d_j / d_k - 0.7 / 1.3) > 1e-3  # the oracle flattens arcs
        inside, rule = d_j / d_k > 0.7 / 1.3, context.rule
        fired = [rule.decide(*asked) for asked in zip(LABELS[j] == 0, LABELS[k] == 0, inside, strict=True)]
        for case, region in zip(rule.cases, drawn.effects, strict=True):
            assert np.array_equal(painted(region, points)[clear], np.array([it == case for it in fired])[clear])
        shown = inside & np.isin(j, (step.j, step.k)) & np.isin(k, (step.j, step.k)) & rule.has_window
        assert np.array_equal(painted(drawn.window, points)[clear], shown[clear])
        judged, in_window = judged + clear.sum(), in_window + shown.sum()
    assert judged > 1000
    assert in_window > 10 or variant != "lvq3"


@given(st.integers(0, 10**6), st.sampled_from(LAYOUTS), st.integers(3, 20), st.sampled_from([1, 1e-20, 1e20]))
def test_distances_and_moves_are_true_in_the_plane_and_within_its_view(seed, layout, dimensions, scale):
    x, prototypes = scene(layout, dimensions, np.random.RandomState(seed))
    context = context_of(x * scale, prototypes * scale, ["lvq1", "lvq3", "glvq"][seed % 3])
    projection = for_step(context, usual_half_width=scale * 10.0 ** (seed % 7 - 3))
    marked, places = marks(context, projection), projection.place(context.model.prototypes)
    flat, full = [marked.sample], [context.step.x]
    for index in context.roles:
        assert projection.plane.in_plane[index]
        flat.append(places[index])
        full.append(context.model.prototypes[index])
    after = {move.prototype: move.after for move in context.step.moves}
    flat += [places[arrow.prototype] + arrow.by for arrow in marked.moves]
    full += [after[arrow.prototype] for arrow in marked.moves]
    assert cdist(flat, flat) == pytest.approx(cdist(full, full), rel=1e-9, abs=1e-12 * scale)
    assert np.all((projection.plane.home[:2] < np.array(flat)) & (np.array(flat) < projection.plane.home[2:]))


def test_a_section_on_paper():
    section = Section.through(np.array([1.0, 1, 1]), np.array([1.0, 5, 1]), np.array([1.0, 2, -2]), EUCLIDEAN)
    points = np.array([[1.0, 1, 1], [1, 2, -2], [8, 3, 2]])
    assert section.shadows(points) == pytest.approx(np.array([[-2, 0], [-1, 3], [0, -1]]))
    assert section.heights(points) == pytest.approx([0, 0, 7])


def test_a_lone_prototype_has_a_plane_too():
    context = context_of(np.array([3.0, 4, 12]), np.zeros((1, 3)), "vq")
    assert np.hypot(*marks(context, for_step(context)).sample) == pytest.approx(13)


def test_the_view_of_the_plane_seldom_changes():
    stage = RunStage(trained("dataset=wine&features=all&steps=100"))
    homes = [stage.frame(t, Position(arithmetic=True)).plane.home for t in range(100)]
    assert max(map(homes.count, homes)) >= 90


@pytest.mark.parametrize(("t", "shadow", "fast"), [(7, True, False), (7, False, True), (20, False, False)])
def test_the_shadow_draws_nothing_false_and_marks_the_truly_wrong(t, shadow, fast):
    result = trained("dataset=iris&features=all&variant=gmlvq&steps=20")
    frame = RunStage(result).frame(t, Position(layers=("wrong",), effects=0, all_data=shadow), fast)
    drawn, places, omega = frame.shapes, result.run.prototypes_at(t), result.run.omega_at(t)
    assert (frame.plane, drawn.prototypes) == (None, result.points.shadow.place(places).tolist())
    assert "shadow of 4 features" in frame.caption
    assert not any([*drawn.cells, *drawn.effects, drawn.borders, drawn.window, drawn.ellipses])
    winners = cdist(result.points.X @ omega.T, places @ omega.T).argmin(axis=1)
    assert frame.wrong == np.flatnonzero(result.training.labels[winners] != result.points.data.y).tolist()
    if shadow:
        assert [near.distance for near in frame.marks.nearest] == [it.length for it in frame.marks.moves] == ["", ""]


@pytest.mark.parametrize("variant", ["lvq3", "gmlvq"])
def test_one_feature_is_drawn_on_a_line(variant):
    stage = RunStage(trained(f"dataset=typed&variant={variant}", Typed(("A", "B"), ((4, 0),), ((0, 0), (10, 1)))))
    frame = stage.frame(0, Position(arithmetic=True))
    assert (frame.shapes.prototypes, frame.marks.sample, frame.plane) == ([[0, 0], [10, 0]], [4, 0], None)
    assert (
        frame.shapes.borders[0][::2]
        == stage.frame(0, Position(arithmetic=True), fast=True).shapes.borders[0][::2]
        == [5, 5]
    )


def test_two_features_have_no_plane_caption_or_strip():
    frame = RunStage(trained("steps=5")).frame(1, Position(all_data=True))
    assert (frame.plane, frame.caption, frame.readable, len(frame.shapes.circles)) == (None, "", "", 2)


def pictures(html):
    """The ink of each picture, from −1 to 1."""

    def opacity(uri):
        return np.array(Image.open(io.BytesIO(base64.b64decode(uri))))[:, :, 1].ravel() / 255 if uri else 0

    uris = re.findall(r"--more:url\([^,]*,([^)]*)\)(?:;--less:url\([^,]*,([^)]*)\))?", html)
    return np.array([opacity(more) - opacity(less) for more, less in uris])


@pytest.mark.parametrize("standardise", [0, 1])
def test_the_pictures_are_the_prototypes_the_sample_and_the_push(standardise):
    result = trained(f"dataset=digits&variant=lvq1&prototypes=1&steps=50&standardise={standardise}")
    step = next(step for step in result.run if step.branch == "other")
    before, move = RunStage(result).frame(step.t, Position(arithmetic=True)).readable.split('data-from="move"')
    (push,) = step.moves

    def ink(*vectors):
        return np.clip((np.array(vectors) * result.points.scale + result.points.offset) / 16, -1, 1)

    assert pictures(before) == pytest.approx(ink(*result.run.prototypes_at(step.t), step.x), abs=0.003)
    assert pictures(move) == pytest.approx(ink(push.before, step.x, push.before, push.after), abs=0.003)
    assert pictures(move)[-1].min() < 0
    assert re.search(r"<span>− 0\.\d+ \(", move)


def test_profiles_run_from_each_features_lowest_value_to_its_highest_and_names_stay_text():
    samples, prototypes = ((0, 10, 5, 0), (4, 30, 5, 1)), ((1, 30, 5, 0), (4, 20, 5, 1))
    typed = Typed(("A", "B"), samples, prototypes, feature_names=("<b>", 'a"b', "flat"))
    html = (
        RunStage(trained("dataset=typed&variant=gmlvq", typed)).frame(0, Position(arithmetic=True), fast=True).readable
    )
    assert re.findall(r'points="([^"]*)" data-class="(.)"', html) == [("0,75 1,0 2,50", "0"), ("0,0 1,50 2,50", "1")]
    assert html.count("<span>33%</span>") == 3
    assert ">&lt;b&gt;<" in html
    assert 'title="a&quot;b"' in html
