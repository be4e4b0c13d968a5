import numpy as np
import pytest
from sklearn.decomposition import PCA

from lvqviz import limits
from lvqviz.core.loop import End
from lvqviz.link.edits import Draw, Typed
from lvqviz.stage.run_stage import stage_of
from tests.runs.helpers import experiment, final, problem, trained


def draws(link):
    result = trained(link)
    return {
        "data": result.points.data.X.tolist(),
        "split": result.points.is_test.tolist(),
        "start": result.training.prototypes.tolist(),
        "order": result.training.order[:100].tolist(),
    }


@pytest.mark.parametrize(
    ("change", "differing"),
    [
        ("alpha=0.5&window=0.1&epsilon=0.4&schedule=constant", set()),
        ("variant=gmlvq", set()),
        ("steps=700", set()),
        ("prototypes=5", {"start"}),
        ("start=kmeans", {"start"}),
        ("order=replacement", {"order"}),
        ("noise=0.3", {"data", "start"}),
        ("test=0.1", {"split", "start", "order"}),
        ("shuffle=1", {"start", "order"}),
        ("seed=5", {"data", "split", "start", "order"}),
    ],
)
def test_a_setting_changes_only_the_draws_that_it_concerns(change, differing):
    before, after = draws("steps=200&start=lvq1"), draws(f"steps=200&start=lvq1&{change}")
    assert {name for name in before if before[name] != after[name]} == differing


def test_the_split_is_stratified_and_scaling_sees_only_training_points():
    result = trained("dataset=penguins&steps=1")
    assert np.bincount(result.points.data.y[result.points.is_test]).tolist() == [38, 17, 31]
    assert np.allclose([result.training.X.mean(axis=0), result.training.X.std(axis=0)], [[0, 0], [1, 1]])


def typed(*points):
    return Typed(("cat", "dog"), points, ())


def test_a_class_with_one_row_keeps_it_for_training():
    result = trained("dataset=typed&test=0.5", typed((0, 0, 0), (1, 0, 0), (2, 0, 0), (3, 0, 0), (5, 5, 1)))
    assert result.training.y.tolist() == [0, 0, 1]


def test_prototypes_are_capped_by_the_rows_with_a_note_that_names_the_class():
    result = trained("dataset=typed&start=samples&prototypes=5", typed(*((i, i % 3, i % 2) for i in range(6))))
    assert result.training.labels.tolist() == [0, 0, 0, 1, 1, 1]
    assert [note.split()[1] for note in result.notes] == ["cat", "dog"]


def test_limits_are_kept_and_named():
    result = trained("dataset=blobs&classes=6&prototypes=50&steps=1")
    assert len(result.members) == 96
    assert f"{limits.PROTOTYPES} prototypes" in result.notes[0]
    result = trained("points=60000&test=0&one_pass=1&window=0")
    assert len(result.run) == limits.STEPS
    assert "50,000" in result.notes[0]


def test_a_constant_feature_is_not_blown_up_by_standardising():
    result = trained("dataset=typed&standardise=1", typed(*((i, 0.1, i % 2) for i in range(7))))
    assert np.abs(result.training.X[:, 1]).max() < 1e-12


@pytest.mark.parametrize("second", [(0, 1e-200), (1e12, 1e-9)])
def test_points_too_close_for_arithmetic_are_refused(second):
    crowded = experiment("dataset=typed", typed((second[0], 0, 0), (*second, 1)))
    assert "too close together" in problem(crowded)


def test_overlapping_classes_run_away_before_any_overflow():
    points = np.random.RandomState(0).standard_normal((200, 2)).tolist()
    link = "dataset=drawn&variant=lvq1&prototypes=1&alpha=0.5&schedule=constant&steps=50000"
    result = trained(link, *(Draw(label, tuple(map(tuple, points[label::4]))) for label in range(4)))
    assert result.run.end is End.RAN_AWAY
    assert 10 < np.abs(final(result)).max() < 100


@pytest.mark.parametrize(
    ("link", "edits", "advice"),
    [
        ("dataset=drawn", (), "Choose Draw"),
        ("dataset=drawn", (Draw(1, ((0, 0), (1, 1))),), "class B. Add points of a second class"),
        ("dataset=upload", (), "Upload a table"),
        ("dataset=upload&file=abc", (), "a link cannot carry"),
    ],
)
def test_what_cannot_be_trained_says_what_to_do_and_keeps_the_points(link, edits, advice):
    result = stage_of(experiment(link, *edits))
    assert advice in result.scene.problem
    assert len(result.points.ids) == 2 * len(edits)


@pytest.mark.parametrize("variant", ["glvq", "gmlvq"])
def test_one_alpha_suits_data_of_any_size(variant):
    def ending(scale):
        points = (scale * np.random.RandomState(0).rand(20, 2) + scale * (np.arange(20) % 2)[:, None]).tolist()
        exercise = typed(*((x, y, row % 2) for row, (x, y) in enumerate(points)))
        return final(trained(f"dataset=typed&variant={variant}", exercise)) / scale

    assert np.allclose(ending(1), ending(1e6))


def test_epochs_set_the_steps_and_hold_alpha():
    result = trained("points=8&test=0.25&epochs=3&alpha=0.4&schedule=epoch-factor&decay=0.25")
    assert result.schedule.epoch_length == 6
    assert result.training.alpha.tolist() == [0.4] * 6 + [0.1] * 6 + [0.025] * 6


def test_the_shadow_is_the_first_two_principal_components():
    points = trained("dataset=wine&features=all&steps=1").points
    pca = PCA(2).fit(points.X)
    shadow = points.shadow.place(points.X)
    assert np.allclose(np.abs(shadow), np.abs(pca.transform(points.X)))
    assert f"{pca.explained_variance_ratio_[1]:.0%}" in points.shadow.names[1]
    assert (shadow > points.home[:2]).all()
    assert (shadow < points.home[2:]).all()


@pytest.mark.parametrize(
    ("link", "columns"),
    [("all&x=3&y=1", [3, 1]), ("3_0_2&x=2&y=3", [2, 0]), ("3_0_2&x=1&y=2", [2, 0]), ("3_2", [0, 1])],
)
def test_the_shadow_can_be_two_features(link, columns):
    points = trained(f"dataset=iris&steps=1&shadow=features&features={link}").points
    assert np.array_equal(points.shadow.place(points.X), points.X[:, columns])
    assert list(points.shadow.names) == [points.data.feature_names[column] for column in columns]


def test_one_feature_lies_along_the_horizontal_axis():
    points = trained("dataset=iris&steps=1&features=2").points
    assert points.shadow.place(np.array([[1.5]])).tolist() == [[1.5, 0]]


def test_the_digits_always_have_all_their_pixels():
    assert trained("dataset=digits&features=1_2&steps=1").points.dimensions == 64
