import numpy as np
import pytest
from sklearn.datasets import load_digits, load_iris, load_wine

from lvqviz.core.variants import VARIANTS
from lvqviz.data.bundled import load_bundled
from lvqviz.data.catalogue import SOURCES
from tests.runs.helpers import accuracy, experiment, final, problem, trained


@pytest.mark.parametrize(("file", "load"), [("iris.csv", load_iris), ("wine.csv", load_wine)])
def test_bundled_data_is_that_of_scikit_learn(file, load):
    X, y = load(return_X_y=True)
    for up in range(1, X.shape[1]):
        data = load_bundled(file, (0, up))
        assert np.allclose(data.X, X[:, [0, up]], rtol=0, atol=2e-6)  # theirs has a 9.899999
        assert np.array_equal(data.y, y)


def test_the_penguins_are_the_342_that_were_measured():
    data = load_bundled("penguins.csv", (0, 1))
    assert dict(zip(data.class_names, np.bincount(data.y), strict=True)) == {
        "Adelie": 151,
        "Chinstrap": 68,
        "Gentoo": 123,
    }


@pytest.mark.parametrize("name", sorted(SOURCES.keys() - {"drawn", "upload"}))
def test_every_dataset_trains_without_a_note(name):
    result = trained(f"dataset={name}&steps=100")
    assert (len(result.run), result.notes) == (len(result.training.order), [])


@pytest.mark.parametrize("variant", VARIANTS)
def test_by_hand_fires_every_case(variant):
    assert {step.case for step in trained(f"dataset=hand&variant={variant}").run} == set(VARIANTS[variant].cases)


def test_by_hand_agrees_with_paper():
    # s² = 49/169 = 0.29. The squared distances of the nearest two are, step by step:
    # 8 and 20, 1 and 29, 5 and 10, 9 and 18.1, 4.5 and 27.45, 5.5 and 12.25, 3.25 and 40, 4.25 and 10.
    result = trained("dataset=hand")
    assert [(step.branch, [move.after.tolist() for move in step.moves]) for step in result.run] == [
        ("j-same", [[2 + 0.5 * 2, 2 - 0.5 * 2], [8 + 0.5 * 4, 2 + 0.5 * 2]]),
        ("outside", []),
        ("both-same", [[8 - 0.1 * 1, 6 - 0.1 * 2], [10 - 0.1 * 3, 3 + 0.1 * 1]]),
        ("k-same", [[3 - 0.5 * 3, 1], pytest.approx([9.7 - 0.5 * 3.7, 3.1 - 0.5 * 2.1])]),
        ("outside", []),
        ("both-other", []),
        ("outside", []),
        ("both-same", [[1.5 - 0.1 * 0.5, 1 + 0.1 * 2], [2 - 0.1 * 1, 6 - 0.1 * 3]]),
    ]
    assert np.allclose(final(result), [[1.45, 1.2], [1.9, 5.7], [7.85, 2.05], [7.9, 5.8]])


def test_the_first_screen_shows_what_lvq3_does():
    result = trained()
    first = [result.run[t] for t in range(10)]
    assert result.rule.name == "lvq3"
    assert first[0].in_window
    assert first[0].moves
    assert {"j-same", "k-same", "both-same", "outside"} <= {step.branch for step in first}
    for step in first:
        _, second, third = np.sort(np.linalg.norm(step.x - result.run.prototypes_at(step.t), axis=1))[:3]
        assert third > 1.2 * second
    assert accuracy(result) > max(0.95, accuracy(result, 0) + 0.2)


def test_the_digits_are_pictures_only_with_every_pixel():
    data, theirs = load_bundled("digits.csv", range(64)), load_digits()
    assert np.array_equal(data.X.reshape(-1, *data.image_shape), theirs.images)
    assert np.array_equal(data.y, theirs.target)
    assert load_bundled("digits.csv", (20, 21)).image_shape is None


def test_the_clouds_have_as_many_features_as_asked_for_within_the_limit():
    result = trained("dataset=clouds&dimensions=5&steps=10")
    assert result.points.dimensions == 5
    assert result.experiment.settings.basis != experiment("dataset=clouds&dimensions=6").settings.basis
    assert "2,000,000 numbers" in problem(experiment("dataset=clouds&dimensions=64&points=200000"))
