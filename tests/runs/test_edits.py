import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lvqviz import limits
from lvqviz.data.dataset import DataError
from lvqviz.link.edits import Add, Choose, Draw, Erase, Place, Remove, Typed
from lvqviz.link.experiment import parameters, read_experiment
from lvqviz.runs.trained import Trained, train_experiment
from lvqviz.stage.run_stage import stage_of
from tests.runs.helpers import experiment, final, trained

SHORT = "steps=120"
EVERY_KIND = (
    Draw(2, ((3.0, 1.0), (3.1, 1.2))),
    Erase((0, 301)),
    Add(0, 0.1, 0.2),
    Remove(1, 2),
    Place(20, 0, 1, -0.5, 0.25),
    Choose(30, 300),
)


@pytest.mark.parametrize("variant", ["lvq3", "olvq1", "gmlvq"])
def test_a_moved_prototype_leaves_the_past_as_it_was(variant):
    link = f"{SHORT}&variant={variant}"
    plain, edited = trained(link), trained(link, Place(50, 1, 2, 0.5, 0.25))
    assert all(np.array_equal(plain.run.prototypes_at(t), edited.run.prototypes_at(t)) for t in range(50))
    expected = plain.run.prototypes_at(50)
    expected[4] = 0.5, 0.25
    assert np.array_equal(edited.run.prototypes_at(50), expected)
    assert not np.allclose(final(plain), final(edited))


def test_a_chosen_sample_replaces_one_step_only():
    plain = trained(SHORT)
    point = int(np.flatnonzero(~plain.points.is_test)[-1])
    edited = trained(SHORT, Choose(50, point))
    assert np.flatnonzero(plain.training.order != edited.training.order).tolist() == [50]
    assert np.array_equal(edited.run[50].x, plain.points.X[point])


def test_edits_are_in_the_units_of_the_data():
    result = trained(f"{SHORT}&dataset=iris", Place(0, 0, 1, 5.0, 3.0))
    assert np.allclose(result.run.prototypes_at(0)[0] * result.points.scale + result.points.offset, [5, 3])


def test_names_stay_when_a_prototype_is_removed():
    result = trained("dataset=hand", Place(3, 0, 1, 0, 0), Remove(0, 1), Add(0, 1, 1))
    assert result.members == [(0, 2), (1, 1), (1, 2), (0, 3)]
    assert result.run.prototypes_at(0).tolist() == [[2, 6], [8, 2], [8, 6], [1, 1]]
    assert not result.notes


def test_drawing_and_erasing_leave_the_other_points_alone():
    plain, edited = trained(f"{SHORT}&standardise=1").points, trained(f"{SHORT}&standardise=1", *EVERY_KIND).points
    assert edited.ids.tolist() == list(range(1, 301))
    assert np.array_equal(edited.X[:-1], plain.X[1:])
    assert edited.is_test.tolist() == [*plain.is_test[1:], False]
    assert (edited.home, edited.data.class_names) == (plain.home, ("A", "B", "C"))


def test_a_link_carries_every_kind_of_edit():
    edited = experiment("dataset=typed", Typed(("ä", "b"), ((0.1, 2, 0),), ((0, 0, 1),), (0, 0)), *EVERY_KIND)
    assert experiment(edited.query) == edited


@pytest.mark.parametrize(("change", "kept"), [("classes=2", 0), ("seed=1", 0), ("dataset=moons", 0), ("alpha=0.4", 1)])
def test_edits_made_on_other_data_are_dropped_with_a_note(change, kept):
    notes = []
    link = experiment("dataset=blobs", Place(0, 2, 1, 0, 0)).query
    assert len(read_experiment(parameters(f"{link}&{change}"), notes).edits) == kept
    assert notes == ["The edits were made on other data, so they are dropped here."] * (1 - kept)


@pytest.mark.parametrize(
    ("edits", "refusal"),
    [
        ((Remove(0, 1), Remove(0, 2)), "last prototype of class A"),
        ((Remove(0, 3),), "not in this set-up"),
        ((Place(1, 5, 1, 0, 0),), "not in this set-up"),
        ((Place(1, 0, 1, 1e9, 0),), "too far"),
        ((Place(9, 0, 1, 0, 0),), "ends after 8 steps"),
        ((Add(2, 0, 0),), "no points"),
        ((Add(0, 1, 1),) * 97, "limit is 100"),
        ((Choose(8, 0),), "ends after 8 steps"),
        ((Erase((3,)), Choose(0, 3)), "has been erased"),
    ],
)
def test_a_refused_edit_says_why_and_changes_nothing(edits, refusal):
    refused, before = trained("dataset=hand", *edits), trained("dataset=hand", *edits[:-1])
    assert refusal in refused.refusal
    assert before.refusal is None
    assert np.array_equal(final(refused), final(before))


def test_a_test_point_cannot_be_chosen():
    point = int(np.flatnonzero(trained(SHORT).points.is_test)[0])
    assert "held out" in trained(SHORT, Choose(0, point)).refusal


def test_drawing_far_away_is_refused():
    assert "too far" in stage_of(experiment(SHORT, Draw(0, ((1e9, 0),)))).refusal


def test_the_longest_link_is_within_the_limit():
    edited, points = experiment("dataset=gaussians"), np.random.RandomState(0).rand(1000, 2).tolist()
    with pytest.raises(DataError, match="8 KB"):  # noqa: PT012
        for point in points:
            edited = edited.with_edits((*edited.edits, Draw(0, (tuple(point),))))
    assert limits.LINK_BYTES - 1000 < len(edited.query) < limits.LINK_BYTES - 400
    assert experiment(edited.query) == edited


@pytest.mark.parametrize("start", ["samples", "kmeans", "random", "lvq1"])
def test_a_stroke_leaves_the_start_as_it_was(start):
    before = trained(f"start={start}&steps=1")
    strokes = (Erase(tuple(before.points.training_ids[:9].tolist())), Draw(1, ((4.0, 4.0),)))
    after = train_experiment(before.experiment.with_edits(strokes))
    assert after.training.prototypes.tolist() == before.training.prototypes.tolist()
    assert len(after.training.y) == len(before.training.y) - 8


def start_of(edited):
    planned = train_experiment(edited, None)
    return dict(zip(planned.members, planned.training.prototypes.tolist(), strict=True))


places = st.tuples(st.integers(-4, 4), st.integers(-3, 3))
draws = st.builds(Draw, st.integers(0, 3), st.lists(places, min_size=1, max_size=4).map(tuple))


@pytest.mark.parametrize("link", ["dataset=drawn", "dataset=drawn&start=random", "points=8&start=samples"])
@settings(max_examples=15)
@given(st.lists(draws | st.builds(Erase, st.tuples(st.integers(4, 14))), max_size=8))
def test_no_stroke_moves_a_starting_prototype(link, strokes):
    edited = experiment(f"{link}&steps=1").with_edit(Draw(0, ((0, 0), (0, 1))), []).with_edit(Draw(1, ((1, 0),)), [])
    for stroke in strokes:
        before, edited = start_of(edited), edited.with_edit(stroke, [])
        after, planned = start_of(edited), train_experiment(edited, None)
        classes = set(planned.training.y.tolist())
        assert {name: place for name, place in before.items() if name[0] in classes}.items() <= after.items()
        assert {label for label, _ in after} == classes


def test_a_new_start_takes_in_every_drawn_point():
    strokes = (Draw(0, ((0, 0),)), Draw(1, ((5, 0),)), Draw(0, ((2, 2),)))
    edited = experiment("dataset=drawn&prototypes=1&steps=1")
    for stroke in strokes:
        edited = edited.with_edit(stroke, [])
    assert start_of(edited)[0, 1] == [0, 0]
    assert start_of(experiment(f"{edited.query}&start=kmeans"))[0, 1] == [1, 1]


def test_a_stroke_too_long_for_a_link_keeps_its_beginning():
    points, notes = tuple(map(tuple, np.random.RandomState(0).rand(1000, 2).tolist())), []
    edited = experiment(SHORT).with_edit(Draw(0, points), notes)
    kept = edited.edits[0].points
    assert kept == points[: len(kept)]
    assert f"only {len(kept)} of those 1,000 points could be drawn" in notes[0]
    assert limits.LINK_BYTES - 600 < len(edited.query) < limits.LINK_BYTES - 400
    with pytest.raises(DataError, match="8 KB"):
        edited.with_edit(Draw(1, points[-9:]), [])


def test_a_link_with_several_exercises_uses_the_last():
    first, second = (Typed(("A", "B"), ((n, 1, 0),), ((0, 0, 0), (3, 0, 1))) for n in (1, 2))
    several = experiment("dataset=typed", first, Place(0, 0, 1, 1, 1), second)
    assert trained(several.query).run[0].x.tolist() == [2, 1]
    assert trained(several.query).run.prototypes_at(0).tolist() == [[0, 0], [3, 0]]


@pytest.mark.parametrize("edit", [Place(0, 0, 1, 5, 3), Add(0, 5, 3), Draw(0, ((5, 3),))])
def test_a_place_is_refused_beyond_two_features(edit):
    assert "has 4 features" in stage_of(experiment("dataset=iris&features=all&steps=1", edit)).refusal


def test_other_edits_work_in_any_dimension():
    result = train_experiment(
        experiment("dataset=iris&features=all&test=0&steps=1", Erase((0,)), Remove(0, 1), Choose(0, 9))
    )
    assert isinstance(result, Trained)
    assert (result.training.X.shape, len(result.members), result.training.order.tolist()) == ((149, 4), 5, [8])
