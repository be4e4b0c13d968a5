"""What each lesson says about its run: on its own seed, and on most others."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist

from lvqviz.core.cells import Diagram
from lvqviz.core.loop import End
from lvqviz.core.metric import EUCLIDEAN
from lvqviz.core.window import threshold
from lvqviz.link.comparison import PAIRS
from lvqviz.link.experiment import Experiment
from lvqviz.teaching.lesson import lesson_files, read_lesson
from lvqviz.teaching.placeholders import subject

OTHER_SEEDS = range(100, 108)


def lesson(number):
    return read_lesson(lesson_files()[number - 1])


def runs(number, **fixed):
    return lambda **options: subject(lesson(number).experiment, **{k: str(v) for k, v in (fixed | options).items()})


def run_of(it):
    return it.trained.run


def few_prototypes_classify_well_and_only_some_edges_are_borders(run):
    then = run(step=1000)
    labels, edges = then.trained.training.labels, Diagram(then.places, then.trained.points.home).edges()
    return then.accuracy > 0.85 and {labels[j] == labels[k] for j, k, _, _ in edges} == {True, False}


def constant_alpha_jitters(run):
    constant, falling = run(), run(schedule="linear")
    swings = [np.ptp([then.accuracy for then in it.recent]) for it in (constant, falling)]
    return constant.jitter > 5 * falling.jitter and constant.gap > 1 and swings[0] > 2 * swings[1]


def the_spare_is_only_pushed_and_ends_idle_further_right(run):
    end = run()
    signs = {move.sign for step in run_of(end) for move in step.moves if move.prototype == 2}
    wins = (EUCLIDEAN.nearest(end.trained.run.training.X, end.places) == 2).mean()
    rises = end.accuracy > run(step=0).accuracy
    return rises and signs == {-1} and end.places[2, 0] > 4.5 and wins < 0.05 and run(alpha=0.5).places[2, 0] > 4.5


def the_window_lets_lvq2_right_the_border(run):
    def tilt(it):
        across, up = it.places[1] - it.places[0]
        return abs(up / across)

    moved = run_of(run()).moved
    upright = tilt(run()) < tilt(run(step=0)) / 3 and run().accuracy >= run(step=0).accuracy
    return upright and moved.mean() < 0.5 and run_of(run(window=1)).end is End.RAN_AWAY


def lvq2_runs_away_and_smaller_settings_only_slow_it(run):
    end, start = run(), run(step=0)
    moved = run_of(end).moved
    admits_more = moved[-100:].mean() > moved[:100].mean()
    slower = all(start.gap < it.gap and it.t > end.t for it in (run(alpha=0.03), run(window=0.15)))
    return run_of(end).end is End.RAN_AWAY and end.gap > 3 * start.gap and admits_more and slower


def units_change_winners_and_gmlvq_gains(run):
    return run(scale="standard", step=0).rewon > 0 and run(variant="gmlvq").accuracy > run().accuracy


def digits_become_the_average_of_their_class(run):
    start, end, three = run(step=0), run(), run(prototypes=3)
    X, y = end.trained.run.X, end.trained.run.y
    means = np.array([X[y == digit].mean(axis=0) for digit in range(10)])
    is_sample = all((X[y == digit] == place).all(axis=1).any() for digit, place in enumerate(start.places))
    before, after = (np.linalg.norm(it.places - means, axis=1) for it in (start, end))
    are_unlike = all(pdist(own).min() > after.mean() for own in three.places.reshape(10, 3, 64))
    improves = start.accuracy + 0.1 < end.accuracy < three.accuracy
    return is_sample and (after < before / 2).all() and end.places.min() < 0 and are_unlike and improves


def the_window_swallows_the_points_as_features_are_added(run):
    starts = [run(step=0, dimensions=count) for count in (2, 4, 8, 16, 64)]
    plane, many = starts[0], starts[-1]
    return (
        [it.in_window for it in starts] == pytest.approx([0.12, 0.24, 0.55, 0.95, 1], abs=0.08)
        and all(np.abs(it.places[:, 0] - [-2, 2]).max() < 0.4 and abs(it.gap - 4) < 0.6 for it in starts)
        and many.reach > 5 * plane.reach
        and many.accuracy > plane.accuracy - 0.04
        and run(dimensions=64).gap > 4 * run().gap
        and run(step=0, dimensions=64, window=0.05).in_window > 2 * plane.in_window
    )


def each_part_of_lvq3_buys_something(run):
    pull, lvq1, lvq2, lvq3 = run(), *(run(variant=name) for name in ("lvq1", "lvq2", "lvq3"))
    improves = pull.accuracy < lvq1.accuracy < lvq2.accuracy < lvq3.accuracy + 0.06
    return improves and lvq2.stray > 3 * max(lvq3.stray, lvq1.stray)


def lvq1_rests_beyond_the_class_means_even_without_its_push(run):
    start, end, pull_only = run(step=0, of="A1"), run(), run(variant="P0_P0_00_00_P0_P0_00_00")
    return end.gap > pull_only.gap > start.gap and abs(run(step=1000).gap - end.gap) < 0.4


CLAIMS = {
    13: lvq1_rests_beyond_the_class_means_even_without_its_push,
    1: few_prototypes_classify_well_and_only_some_edges_are_borders,
    3: constant_alpha_jitters,
    4: the_spare_is_only_pushed_and_ends_idle_further_right,
    5: the_window_lets_lvq2_right_the_border,
    7: lvq2_runs_away_and_smaller_settings_only_slow_it,
    9: units_change_winners_and_gmlvq_gains,
    10: digits_become_the_average_of_their_class,
    11: the_window_swallows_the_points_as_features_are_added,
    12: each_part_of_lvq3_buys_something,
}


@pytest.mark.parametrize("number", CLAIMS)
def test_the_claim_holds_on_the_lesson_s_seed_and_on_most_others(number):
    assert CLAIMS[number](runs(number))
    assert sum(bool(CLAIMS[number](runs(number, seed=seed))) for seed in OTHER_SEEDS) > len(OTHER_SEEDS) / 2


def test_lesson_2_on_paper():
    run = runs(2)
    assert run(step=1).step.x.tolist() == [7, 4]
    assert run(step=2).places.tolist() == [[3, 3], [8.5, 1]]
    assert run(step=2, variant="vq").places.tolist() == [[3, 3], [7.5, 3]]


def test_lesson_3_s_own_run_ends_no_worse_with_a_falling_alpha():
    assert runs(3)(schedule="linear").accuracy > runs(3)().accuracy


def test_lesson_11_s_share_is_that_of_brute_force():
    it = runs(11)(step=0, dimensions=8)
    near, far = np.sort(cdist(it.trained.run.training.X, it.places)).T
    assert it.in_window == np.mean(near / far > 0.7 / 1.3)
    assert "holds 12% of the points, so" in lesson(11).opening


def test_lesson_5_shows_both_kinds_of_step_at_once():
    assert {len(run_of(runs(5)())[t].moves) for t in range(6)} == {0, 2}


def test_lesson_6_s_sample_enters_the_window_going_straight_up():
    start = runs(6)(step=0)
    rule, model = run_of(start).rule, run_of(start).model_at(0)
    verdicts = [rule.consider(model, 0, 0, start.step.x + np.array([0, up]), 0, 0.1).in_window for up in (0, 1, 2, 3)]
    assert verdicts == [False, False, True, True]


def test_lesson_8_on_paper():
    run, heading = runs(8), lesson(8).heading
    step = run(step=2).step
    assert (step.d_j, step.d_k) == pytest.approx((5**0.5, 10**0.5))
    assert step.ratio > threshold(0.3)
    assert run(step=3).places[2:] == pytest.approx(np.array([[9.7, 3.1], [7.9, 5.8]]))
    assert heading.answers[heading.right - 1] == "(7.9, 5.8)"
    assert run(step=3, variant="lvq3-printed").places[3] == pytest.approx([8.1, 6.2])


def test_with_one_prototype_a_class_lvq3_is_lvq2():
    pair = Experiment(PAIRS["lvq2-lvq3"].comparison.left)
    lvq2, lvq3 = (subject(pair, prototypes="1", variant=variant) for variant in ("lvq2", "lvq3"))
    assert lvq2.places.tolist() == lvq3.places.tolist()


@pytest.mark.parametrize(
    ("pair", "better"), [("lvq2-lvq3", "right"), ("signs", "left"), ("pull-lvq1", "right"), ("glvq-gmlvq", "right")]
)
def test_the_pairs_that_lessons_quote_come_out_as_told(pair, better):
    scores = {side: subject(lesson(8).experiment, pair=pair, side=side).accuracy for side in ("left", "right")}
    assert scores[better] > min(scores.values()) + 0.03


@pytest.mark.parametrize("opening", [*PAIRS, 3, 4, 5, 7, 9, 11])
def test_the_first_step_moves_something_and_its_marks_lie_apart(opening):
    it = subject(PAIRS[opening].comparison.sides[1] if opening in PAIRS else lesson(opening).experiment, step="0")
    width = np.ptp(it.trained.points.X, axis=0).max()
    assert it.step.moves
    assert pdist([*it.places, it.step.x]).min() > width / 10


def test_numbers_in_the_text_come_from_the_run():
    end = runs(7)()
    assert f"after {end.t} steps" in lesson(7).insight
    assert f"to {end.gap:.0f}," in lesson(7).insight


@pytest.mark.parametrize("path", lesson_files(), ids=lambda path: path.stem)
def test_every_lesson_is_brief_and_has_at_most_two_controls(path):
    read = read_lesson(path)
    text = read.opening + read.trial + read.insight
    assert "{{" not in text
    assert len(text.split()) < 300
    assert len(read.heading.controls) <= 2


def test_no_lesson_or_ready_pair_needs_scikit_learn():
    settings = [read_lesson(path).experiment.settings for path in lesson_files()]
    assert "kmeans" not in {each.start for each in (*settings, *(pair.comparison.left for pair in PAIRS.values()))}
