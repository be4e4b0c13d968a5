from dataclasses import replace

import numpy as np
import pytest

from lvqviz.link.comparison import PAIRS, read_comparison
from lvqviz.link.edits import Place
from lvqviz.link.experiment import Experiment, parameters
from lvqviz.runs.measures import first_disagreement
from lvqviz.runs.sweep_cell import SEEDS, sweep_cells
from lvqviz.runs.trained import train_experiment
from tests.runs.helpers import accuracy, experiment, final, trained


def sweep_cell(one, attachment):
    return sweep_cells([one], attachment)[0]


def astray(result):
    """How far the outermost prototype ends from any training point, in units of the data's spread."""
    X = result.training.X
    return np.linalg.norm(final(result)[:, None] - X, axis=2).min(axis=1).max() / X.std(axis=0).mean()


def moving(result):
    return result.run.moved.mean()


def looks_across(result):
    """Λ's weight on the direction across clouds that are tilted by 30°."""
    return np.square(result.run.omega_at(len(result.run)) @ [-0.5, 3**0.5 / 2]).sum()


CLAIMS = {
    "lvq2-lvq3": lambda a, b: astray(a) > 2 and astray(b) < 0.3,
    "vq-lvq1": lambda a, b: accuracy(b) > accuracy(a) + 0.15,
    "pull-lvq1": lambda a, b: accuracy(b) > accuracy(a) + 0.03,
    "lvq1-lvq2": lambda a, b: moving(a) > 0.995 and moving(b) < 1 / 3 and abs(accuracy(a) - accuracy(b)) < 0.05,
    "signs": lambda a, b: astray(a) < 0.3 < 0.8 < astray(b) and accuracy(b) < accuracy(a) - 0.03,
    "windows": lambda a, b: moving(b) > 3 * moving(a) and abs(accuracy(a) - accuracy(b)) < 0.06,
    "glvq-gmlvq": lambda a, b: looks_across(b) > 0.95 and accuracy(b) > accuracy(a) + 0.1,
}


@pytest.mark.parametrize("name", PAIRS)
def test_what_a_pair_says_to_watch_for_happens(name):
    notes = []
    pair = read_comparison(parameters(PAIRS[name].link), notes)
    seen = [
        CLAIMS[name](
            *(train_experiment(Experiment(replace(side, seed=side.seed + n))) for side in (pair.left, pair.right))
        )
        for n in range(11)
    ]
    assert not notes
    assert seen[0]
    assert sum(seen[1:]) >= 7


@pytest.mark.parametrize("name", PAIRS)
def test_a_comparison_travels_in_its_link(name):
    pair = PAIRS[name].comparison
    assert read_comparison(parameters(pair.query), []) == pair


def test_titles_name_only_differences_that_have_an_effect():
    pair = read_comparison(parameters("variant=lvq2&variant2=lvq3&window2=0.5&epsilon2=0.9"), [])
    assert pair.titles() == ["LVQ2, w = 0.3", "LVQ3, w = 0.5"]


def test_the_right_side_follows_the_left_in_what_they_share():
    pair = PAIRS["windows"].comparison
    moved = pair.with_left(Experiment(pair.left.changed("dataset", "hand")))
    assert moved.right == replace(moved.left, window=0.5)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("variant=lvq2", "variant=lvq3"),
        ("variant=lvq1", "variant=vq"),
        ("variant=glvq", "variant=gmlvq"),
        ("window=0.3", "window=0.32"),
        ("schedule=constant", "schedule=linear"),
        ("variant=lvq2", "variant=lvq3&epsilon=0"),
        ("variant=lvq1&window=0.1", "variant=lvq1"),
    ],
)
def test_the_first_disagreement_agrees_with_brute_force(left, right, seed):
    a, b = (trained(f"steps=150&seed={seed}&{side}", Place(2, 0, 1, 0, 0)) for side in (left, right))
    differing = (t for t in range(150) if np.abs(a.run.prototypes_at(t + 1) - b.run.prototypes_at(t + 1)).max() > 1e-10)
    assert first_disagreement(a, b) == first_disagreement(b, a) == next(differing, None)


@pytest.mark.parametrize(("link", "on"), [("variant=gmlvq", "test"), ("dataset=penguins&test=0", "training")])
def test_a_sweep_cell_is_the_mean_over_its_seeds(link, on):
    cell = sweep_cell(experiment(f"{link}&steps=100&seed=7"), None)
    scores = [accuracy(trained(f"{link}&steps=100&seed={7 + n}"), on_test=on == "test") for n in range(SEEDS)]
    assert (cell.mean, cell.spread) == pytest.approx((np.mean(scores), np.std(scores, ddof=1)))
    on_training = [accuracy(trained(f"{link}&steps=100&seed={7 + n}"), on_test=False) for n in range(SEEDS)]
    assert cell.on_training == pytest.approx(np.mean(on_training))
    assert (cell.ran_away, cell.measured_on, accuracy(trained(cell.query), on_test=on == "test")) == (0, on, scores[0])


def test_a_sweep_cell_opens_a_run_that_ran_away_at_its_end():
    cell = sweep_cell(
        experiment(f"dataset=gaussians&variant=lvq2&prototypes=1&schedule=constant&seed={2**32 - 1}"), None
    )
    assert cell.ran_away == SEEDS
    assert int(parameters(cell.query)["step"]) == len(trained(cell.query).run) < 2000


def test_a_sweep_without_points_says_so():
    assert "no points" in sweep_cell(experiment("dataset=drawn"), None)
