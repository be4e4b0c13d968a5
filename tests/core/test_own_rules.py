"""Any table of cases trains as a plain loop does."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from lvqviz import LVQClassifier, train
from lvqviz.core.own_rules import letters_of
from lvqviz.core.variants import PRESETS, rule_named

ANY_PAIR = st.text("Pp0xX", min_size=2, max_size=2)
# Tables of few different pairs are the ones whose lines merge, and that lose their window or their k.
TABLES = (
    st.lists(ANY_PAIR | st.sampled_from(["00", "P0", "X0"]), min_size=1, max_size=8)
    .flatmap(lambda pairs: st.sampled_from([2, 4, 8]).flatmap(lambda n: st.tuples(*[st.sampled_from(pairs)] * n)))
    .map(lambda pairs: "_".join([pairs[0]] * 2 + [pairs[1]] * 2 if len(pairs) == 2 else pairs))
    .map(lambda letters: letters if len(letters) > 11 else f"{letters}_{letters}")
)


def plain_loop(X, y, places, labels, letters, alpha, w, epsilon):
    rates = {"P": alpha, "p": epsilon * alpha, "0": 0, "x": -epsilon * alpha, "X": -alpha}
    for x, label in zip(X, y, strict=True):
        d = np.linalg.norm(x - places, axis=1)
        j, k = np.argsort(d)[:2]
        line = 4 * (d[j] / d[k] <= (1 - w) / (1 + w)) + 2 * (labels[j] != label) + (labels[k] != label)
        for index, letter in zip((j, k), letters.split("_")[line], strict=True):
            places[index] += rates[letter] * (x - places[index])
    return places


@given(TABLES, st.integers(0, 999), st.integers(1, 5))
def test_any_table_gives_the_run_of_a_plain_loop(letters, seed, features):
    random, labels = np.random.RandomState(seed), [0, 0, 1, 1, 2]
    X, y, start = random.normal(size=(40, features)), random.randint(3, size=40), random.normal(size=(5, features))
    run = train(X, y, start, labels, "own", rule=letters, alpha=0.03, window=0.2, epsilon=0.4)
    assert_allclose(run.prototypes_at(40), plain_loop(X, y, start, labels, letters, 0.03, 0.2, 0.4), atol=1e-12)


@given(TABLES)
def test_a_table_keeps_its_letters_and_asks_only_what_matters(letters):
    rule, pairs = rule_named(letters), letters.split("_")
    assert letters_of(rule) == letters
    assert rule.has_window == (pairs[:4] != pairs[4:])
    assert rule.uses_k == (rule.has_window or pairs[::2] != pairs[1::2] or any(pair[1] != "0" for pair in pairs))
    assert len({case.name for case in rule.cases}) == len({case.when for case in rule.cases}) == len(rule.cases)


def test_the_presets_have_as_few_lines_as_counted_on_paper():
    assert [len(rule.cases) for rule in PRESETS.values()] == [2, 4, 6, 6, 5]


def test_scattered_cases_that_move_nothing_share_one_last_line():
    whens = [case.when for case in rule_named("00_PX_00_00_P0_00_00_00").cases]
    assert whens == ["j same, k other, inside", "both same, outside", "otherwise"]


@pytest.mark.parametrize(
    ("letters", "name"),
    [("P0_P0_X0_X0_P0_P0_X0_X0", "lvq1"), ("pp_PX_XP_00_00_00_00_00", "lvq3"), ("pp_PX_XP_00_pp_00_00_00", "lvq3-pak")],
)
def test_a_table_that_has_a_name_goes_by_it(letters, name):
    assert rule_named(letters).name == name


def test_a_table_that_ignores_k_needs_only_one_prototype():
    assert train([[2]], [0], [[0]], [0], "own", rule=next(iter(PRESETS)), alpha=0.5).prototypes_at(1) == [[1]]


def test_hagans_rule_pulls_the_nearest_of_the_right_class_wherever_it_ranks():
    run = train([[0], [10]], ["A", "A"], [[1], [2], [8], [20]], ["B", "B", "A", "A"], "lvq2-hagan", alpha=0.5)
    assert [run.prototypes_at(t).ravel().tolist() for t in (1, 2)] == [[1.5, 2, 4, 20], [1.5, 2, 7, 20]]
    assert [step.k for step in run] == [2, None]


def test_the_classifier_takes_a_table():
    X, y = np.array(list(product(range(6), repeat=2)), dtype=float), np.arange(36) % 2
    own, named = LVQClassifier("own", rule="00_PX_XP_00_00_00_00_00"), LVQClassifier("lvq2")
    assert (own.fit(X, y).prototypes_ == named.fit(X, y).prototypes_).all()


@pytest.mark.parametrize(
    ("variant", "rule"),
    [("own", None), ("own", "P0_P0"), ("own", "Q0_" * 7 + "00"), ("own", 3), ("lvq3", "00_" * 7 + "00")],
)
def test_a_malformed_rule_is_refused(variant, rule):
    with pytest.raises(ValueError, match=r"^rule "):
        train([[0]], [0], [[1], [2]], [0, 1], variant, rule=rule)
    with pytest.raises(ValueError, match=r"^rule "):
        LVQClassifier(variant, 1, rule=rule).fit([[0], [1]], [0, 1])
