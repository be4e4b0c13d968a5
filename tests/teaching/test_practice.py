import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import lvqviz
from lvqviz.core.variants import VARIANTS, rule_named
from lvqviz.link.probe import PROBED, Marker, Probe
from lvqviz.link.values import own_rules_apart
from lvqviz.teaching import slips
from lvqviz.teaching.questions import Question, question
from lvqviz.teaching.worksheet import steps_to_work, worksheet


@pytest.mark.parametrize("variant", PROBED.titles)
def test_cases_come_up_evenly_on_whole_numbers_with_no_ties(variant):
    cases = rule_named(variant).cases
    asked = [question(variant, 7, number) for number in range(6 * len(cases))]
    assert Counter(it.context.step.branch for it in asked) == {case.name: 6 for case in cases}
    for it in asked:
        markers, x = it.probe.prototypes, it.probe.sample
        assert all(isinstance(value, int) for marker in (*markers, x) for value in (marker.x, marker.y))
        first, second, third, _ = sorted(math.hypot(marker.x - x.x, marker.y - x.y) for marker in markers)
        assert 0 < first < second < third
        if rule_named(variant).has_window:
            assert abs(first / second - (1 - it.probe.rule.window) / (1 + it.probe.rule.window)) > 0.02
        assert it.is_right(it.answer(it.context.step))


def test_every_kind_is_asked_and_yes_is_no_safe_guess():
    asked = [question("lvq3", 1, number) for number in range(200)]
    assert {it.kind for it in asked} == {"nearest", "window", "moves", "lands"}
    assert 0.3 < np.mean([it.context.step.in_window for it in asked if it.kind == "window"]) < 0.7


def scene(x, labels, label):
    """Prototypes at (0, 0) and (10, 0), α 0.5, ε 0.2 and s = 0.6. The sample is at (x, 0)."""
    return Probe(
        replace(VARIANTS["lvq3"], window=0.25),
        0.5,
        (Marker(0, 0, labels[0], 1), Marker(10, 0, labels[1], 2)),
        Marker(x, 0, label),
    )


@pytest.mark.parametrize(
    ("probe", "kind", "given", "slip"),
    [
        (scene(4, (0, 1), 0), "window", (False,), slips.SQUARED),  # 4/6 > 0.6, but 16/36 is not
        (scene(4, (0, 1), 0), "lands", (0, 0), slips.SQUARED),
        (scene(3, (0, 1), 0), "window", (True,), slips.W_FOR_S),  # 3/7 > 0.25, but not > 0.6
        (scene(3, (0, 1), 0), "moves", (1, -1), slips.W_FOR_S),
        (scene(4, (0, 1), 0), "lands", (-2, 0), slips.SIGN),
        (scene(4, (0, 1), 1), "moves", (1, -1), slips.SIGN),
        (scene(4, (0, 0), 0), "lands", (2, 0), slips.EPSILON),
        (scene(4, (0, 0), 0), "lands", (-0.4, 0), slips.PRINTED_SIGN),
        (scene(4, (0, 0), 1), "moves", (-1, -1), slips.BOTH_PUSHED),
        (scene(4, (0, 0), 1), "lands", (-2, 0), slips.BOTH_PUSHED),
        (scene(4, (0, 1), 0), "lands", (7, 7), None),
        (scene(1, (0, 1), 0), "window", (True,), None),
    ],
)
def test_a_wrong_answer_gets_its_slip_named(probe, kind, given, slip):
    asked = Question(probe, kind, 0)
    assert not asked.is_right(given)
    assert slip in asked.slips(given) if slip else not asked.slips(given)


def test_two_decimals_are_enough():
    asked = Question(scene(4.13, (0, 0), 0), "lands", 0)
    assert asked.is_right((0.41, 0))
    assert not asked.is_right((0.42, 0))


@pytest.mark.parametrize("variant", PROBED.titles)
@pytest.mark.parametrize("seed", [0, 1, 2])
def test_the_answer_key_is_what_training_gives(variant, seed):
    probes = steps_to_work(variant, seed)
    first, samples = probes[0], [probe.sample for probe in probes]
    run = lvqviz.train(
        [(it.x, it.y) for it in samples],
        [it.label for it in samples],
        [(it.x, it.y) for it in first.prototypes],
        [it.label for it in first.prototypes],
        **own_rules_apart({"variant": variant}),
        alpha=first.alpha,
        window=first.rule.window,
        epsilon=first.rule.epsilon,
    )
    assert len({step.branch for step in run}) == min(4, len(rule_named(variant).cases))
    link = {"variant": variant, "seed": str(seed)}
    end = worksheet(link | {"key": "1"}).split("At the end:")[1].split("</p>")[0]
    for x, y in run.prototypes_at(-1):
        assert f"({round(x, 9):g},\N{NO-BREAK SPACE}{round(y, 9):g})" in end
    assert "At the end" not in worksheet(link)
