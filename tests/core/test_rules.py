"""Every branch of every rule, with numbers that can be checked on paper."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lvqviz import train
from lvqviz.core.gradient import GradientRule
from lvqviz.core.metric import EUCLIDEAN, LearnedMetric
from lvqviz.core.rules import Rule
from lvqviz.core.step import PULL, Case
from lvqviz.core.variants import VARIANTS

# j = (0, 0) and k = (10, 0), with α = 0.5, ε = 0.25 and s = 0.6.
PAIR = [[0, 0], [10, 0]]
INSIDE = [4, 2]  # ratio √20/√40 = 0.71
OUTSIDE = [2, 0]  # ratio 2/8
MIXED_INSIDE = {"AB": ("j-same", [[2, 1], [13, -1]]), "BA": ("k-same", [[-2, -1], [7, 1]])}
NOTHING_OUTSIDE = dict.fromkeys(["AB", "BA", "AA", "BB"], ("outside", PAIR))
LVQ1_INSIDE = {"AB": ("same", [[2, 1], [10, 0]]), "BA": ("other", [[-2, -1], [10, 0]])}
LVQ1_OUTSIDE = {"AA": ("same", [[1, 0], [10, 0]]), "BB": ("other", [[-1, 0], [10, 0]])}
LVQ2_INSIDE = MIXED_INSIDE | {"AA": ("both-same", PAIR), "BB": ("both-other", PAIR)}
LVQ3_INSIDE = LVQ2_INSIDE | {"AA": ("both-same", [[0.5, 0.25], [9.25, 0.25]])}

# variant → for a sample of class A inside, then outside: {classes of j and k: (branch, prototypes afterwards)}
ON_PAPER = {
    "vq": (dict.fromkeys(["AB", "BA"], ("any", [[2, 1], [10, 0]])), {"BB": ("any", [[1, 0], [10, 0]])}),
    "lvq1": (LVQ1_INSIDE, LVQ1_OUTSIDE),
    "olvq1": (LVQ1_INSIDE, LVQ1_OUTSIDE),
    "lvq2-hagan": (LVQ1_INSIDE | {"BA": ("other", MIXED_INSIDE["BA"][1])}, LVQ1_OUTSIDE),
    "lvq2": (LVQ2_INSIDE, NOTHING_OUTSIDE),
    "lvq2-original": (LVQ2_INSIDE | {"AB": ("j-same", PAIR)}, NOTHING_OUTSIDE),
    "lvq3": (LVQ3_INSIDE, NOTHING_OUTSIDE),
    "lvq3-pak": (LVQ3_INSIDE, NOTHING_OUTSIDE | {"AA": ("both-same", [[0.25, 0], [9, 0]])}),
    "lvq3-printed": (LVQ2_INSIDE | {"AA": ("both-same", [[-0.5, -0.25], [9.25, 0.25]])}, NOTHING_OUTSIDE),
}
STEPS = [
    pytest.param(variant, x, classes, *outcome, id=f"{variant}-{where}-{classes}")
    for variant, tables in ON_PAPER.items()
    for where, x, table in zip(["inside", "outside"], [INSIDE, OUTSIDE], tables, strict=True)
    for classes, outcome in table.items()
]
WINDOW_RULES = [name for name, variant in VARIANTS.items() if variant.has_window]


def one_step(variant, x, prototypes, classes, window=0.25):
    return train([x], ["A"], prototypes, list(classes), variant, alpha=0.5, window=window, epsilon=0.25, warn=False)


@pytest.mark.parametrize(("variant", "x", "classes", "branch", "after"), STEPS)
def test_step_on_paper(variant, x, classes, branch, after):
    run = one_step(variant, x, PAIR, classes)
    assert run[0].branch == branch
    assert run.prototypes_at(1).tolist() == after
    assert run.moved[0] == bool(run[0].moves) == (after != PAIR)


@pytest.mark.parametrize("name", [name for name, variant in VARIANTS.items() if type(variant) is Rule])
def test_every_branch_is_worked_on_paper(name):
    worked = {branch for table in ON_PAPER[name] for branch, _ in table.values()}
    assert worked == {case.name for case in VARIANTS[name].cases}


def test_lvq3_lists_its_cases_in_textbook_order():
    assert [case.name for case in VARIANTS["lvq3"].cases] == ["outside", "j-same", "k-same", "both-same", "both-other"]


def test_variants_know_which_settings_they_use():
    assert WINDOW_RULES == ["lvq2", "lvq3", "lvq2-original", "lvq3-pak", "lvq3-printed"]
    assert [name for name, variant in VARIANTS.items() if ("epsilon" in variant.parameters)] == [
        "lvq3",
        "lvq3-pak",
        "lvq3-printed",
    ]


def test_step_reports_plain_distances_and_its_moves():
    step = one_step("lvq3", [0, 0], [[0, 4], [9, 9], [3, 0]], "ABA")[0]
    assert (step.j, step.d_j, step.k, step.d_k, step.ratio, step.in_window) == (2, 3, 0, 4, 0.75, True)
    assert [(move.prototype, move.sign, move.rate) for move in step.moves] == [(2, 1, 0.125), (0, 1, 0.125)]
    assert [(move.before.tolist(), move.after.tolist()) for move in step.moves] == [
        ([3, 0], [2.625, 0]),
        ([0, 4], [0, 3.5]),
    ]


@pytest.mark.parametrize(
    ("window", "x", "inside"),
    [(0.25, 3, False), (0.25, 3.001, True), (0, 4, False), (1, 0.001, True), (1, 0, False)],
    ids=["ratio equal to s", "just above s", "empty even on the border", "widest", "widest, on a prototype"],
)
def test_window_test_is_strict(window, x, inside):
    assert one_step("lvq2", [x], [[0], [8]], "AB", window)[0].in_window is inside


@pytest.mark.parametrize("variant", VARIANTS)
def test_tie_goes_to_the_lowest_index(variant):
    step = one_step(variant, [0, 0], [[9, 9], [0, 5], [5, 0], [-5, 0], [0, -5]], "AABAB")[0]
    assert step.j == 1
    assert step.k == (2 if variant in WINDOW_RULES or isinstance(VARIANTS[variant], GradientRule) else None)


@pytest.mark.parametrize("omega", [None, np.eye(2) / np.sqrt(2)], ids=["plain", "GMLVQ's start"])
def test_tie_in_prediction_goes_to_the_lowest_index(omega):
    prototypes = np.array([[x, 1.0] for x in range(0, 42, 2)])
    assert_array_equal(
        (EUCLIDEAN if omega is None else LearnedMetric(omega=omega)).nearest(
            prototypes[:-1] + np.array([1, 0]), prototypes
        ),
        range(20),
    )


@pytest.mark.parametrize("variant", VARIANTS)
def test_sample_on_two_coincident_prototypes_moves_nothing(variant):
    run = one_step(variant, [1, 1], [[1, 1], [1, 1]], "AB")
    assert (run[0].j, run[0].d_j, run.end) == (0, 0, "budget")
    assert run[0].ratio == (1 if variant in WINDOW_RULES else None)
    assert run.prototypes_at(1).tolist() == [[1, 1], [1, 1]]
    assert np.isfinite(run.omega_at(1)).all()


def test_olvq1_rates_fall_on_a_pull_and_rise_to_the_cap_on_a_push():
    run = train([[0], [0], [100]], list("ABB"), [[12], [99]], list("AB"), "olvq1", order=[0, 0, 1, 1, 1, 2], alpha=0.5)
    assert [step.alpha for step in run] == pytest.approx([1 / 2, 1 / 3, 1 / 4, 1 / 3, 1 / 2, 1 / 2])
    assert [step.moves[0].next_rate for step in run] == pytest.approx([1 / 3, 1 / 4, 1 / 3, 1 / 2, 1 / 2, 1 / 3])
    assert_allclose([run.prototypes_at(t)[0, 0] for t in range(6)], [12, 6, 4, 5, 20 / 3, 10])


def test_olvq1_push_at_rate_one_keeps_the_rate():
    assert train([[0]], ["A"], [[1]], ["B"], "olvq1", alpha=1, warn=False)[0].moves[0].next_rate == 1


def test_olvq1_takes_the_first_of_a_sequence_of_rates():
    run = train([[1], [9]], [0, 1], [[0], [10]], [0, 1], "olvq1", alpha=[0.5, 0.1])
    assert run.prototypes_at(2).tolist() == [[0.5], [9.5]]


def test_a_new_rule_may_leave_the_nearest_alone(monkeypatch):
    def pull_only(j_same, k_same, in_window):
        return Case("same", "j same class", j=PULL) if j_same else Case("other", "j other class")

    monkeypatch.setitem(VARIANTS, "pull-only", Rule("pull-only", "Pull only", "", pull_only))
    run = train([[2, 0], [2, 0]], ["B", "A"], [[0, 0], [9, 0]], ["A", "B"], "pull-only", alpha=0.5)
    assert (run[0].moves, run.prototypes_at(2).tolist()) == ((), [[1, 0], [9, 0]])
