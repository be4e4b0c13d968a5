import math
import re

import numpy as np
import pytest
from hypothesis import given, settings

from lvqviz.core.rules import VARIANTS
from lvqviz.view.frame import Extras, RunFrames
from tests.experiment.helpers import trained
from tests.view.reading import check_arithmetic, number, numbers, of_class, parse, rounds_to, statements, text
from tests.view.scenes import one_step, small_runs

HOSTILE = ("<b>x</b>", "$x$ & ![a](b)", '"><i>')
every_variant = pytest.mark.parametrize("variant", VARIANTS)


def check_step(run_frames, t):
    frame, step = run_frames.frame(t, Extras(table=True)), run_frames.trained.run[t]
    root = parse(frame.html)
    assert not re.search(r"\b(nan|inf)\b", frame.html + frame.table + str(frame.sentences))
    noise = 4e-15 * np.abs(run_frames.notation.home).max() + 1e-11 * run_frames.notation.size  # what floats cannot hold
    check_nearest(run_frames, t, root, noise)
    check_results(run_frames, t, root, noise)
    check_sentence(run_frames, t, frame.sentences, root)
    check_secrecy(run_frames, root)
    for index, row in enumerate(parse(frame.table).iterfind(".//tbody/tr")):
        _, before, _, after = (numbers(text(cell)) for cell in row)
        assert all(map(rounds_to, run_frames.trained.run.prototypes_at(t)[index], before, [noise] * 2))
        assert all(map(rounds_to, run_frames.trained.run.prototypes_at(t + 1)[index], after or before, [noise] * 2))
    moves = of_class(root, "lvq-move")
    checked = sum(check_arithmetic(move, noise) for move in moves)
    for parent in root.iter():
        parent[:] = [child for child in parent if child not in moves]
    checked += check_arithmetic(root, 1e-11)
    assert checked >= len(step.moves) + 2 * (step.ratio is not None)


def check_nearest(run_frames, t, root, noise):
    step, places = run_frames.trained.run[t], run_frames.trained.run.prototypes_at(t)
    x = numbers(text(root.find(".//li")).split(", class")[0])
    assert all(map(rounds_to, step.x, x, [noise] * 2))
    metric = next((sides[-1].value for sides in statements(root) if sides[0].text == "Λ"), np.eye(2)).reshape(2, 2)
    for row, index in zip(of_class(root, "lvq-nearest")[0], (step.j, step.k), strict=False):
        name, place, kind, distance = map(text, row)
        assert name.endswith(run_frames.notation.names[index])
        assert (kind == "same class") == (
            run_frames.trained.inputs.labels[index] == run_frames.trained.inputs.y[step.sample]
        )
        assert all(map(rounds_to, places[index], numbers(place), [noise] * 2))
        offset = np.array([number(a) - number(b) for a, b in zip(x, numbers(place), strict=True)])
        squared = offset @ metric @ offset
        by_hand, slack = (
            (squared, 4 * noise * run_frames.notation.size) if step.gradient else (math.sqrt(squared), noise)
        )
        assert rounds_to(by_hand, numbers(distance)[0], slack), (by_hand, distance)
        if "=" in distance:
            true = (step.d_j if index == step.j else step.d_k) ** (2 if step.gradient else 1)
            assert number(numbers(distance)[0]) == pytest.approx(true, rel=1e-9, abs=slack)


def check_results(run_frames, t, root, noise):
    """Each statement ends in the number that training used."""
    run, w = run_frames.trained.run, run_frames.trained.inputs.window
    step, found = run[t], list(statements(root))
    truth = {"αt": step.alpha, "s": (1 - w) / (1 + w), "djdk": step.ratio, "Ω": run.omega_at(t + 1)}
    if step.gradient:
        truth |= {"μ": step.gradient.mu, "gJ": step.gradient.g_j, "gK": step.gradient.g_k}
    for sides in found:
        if sides[0].text in truth and sides[-1].literals:
            values = np.ravel(truth[sides[0].text])
            assert all(map(rounds_to, values, sides[-1].literals, [1e-12] * 4)), sides
    updates = [sides for sides in found if not sides[0].text and len(sides[-1].literals) == 2]
    for move, sides in zip(step.moves, updates, strict=True):
        assert all(map(rounds_to, run.prototypes_at(t + 1)[move.prototype], sides[-1].literals, [noise] * 2))
    for sides in found:
        if sides[0].text == "Ω" and len(sides) == 3:
            rescaled = next(other[-1] for other in found if other[0].text == "Ω" and other[-1].literals)
            assert all(map(rounds_to, sides[2].value / np.linalg.norm(sides[2].value), rescaled.literals)), sides


def check_sentence(run_frames, t, told, root):
    step, names = run_frames.trained.run[t], run_frames.notation.names
    verdict, _, caveat = told["move"].partition(" But ")
    assert ("nothing moves" in verdict) == (not step.moves)
    assert {sign for sign, verb in ((1, "pulled"), (-1, "pushed")) if verb in verdict} == {m.sign for m in step.moves}
    for name, verb in re.findall(r"(\w\d+)(?:, [^,]+,)? is (pulled|pushed)", verdict):
        assert (names.index(name), 1 if verb == "pulled" else -1) in [move[:2] for move in step.moves]
    assert ("gently" in verdict) == step.case.by_epsilon
    assert set(re.findall(r"\w\d+", caveat)) == {names[m.prototype] for m in step.moves if (m.after == m.before).all()}
    assert told["nearest"].startswith(names[step.j])
    if step.in_window is not None:
        shown = text(of_class(root, "lvq-verdict")[0])
        assert ("is in the window" in told["window"]) == (": in the window" in shown) == step.in_window
        assert "≈" in shown or (">" in shown) == step.in_window
    fired = [text(row[0]) for row in root.iterfind(".//tr[@data-fired]")]
    assert fired == ([] if step.gradient else [step.case.when])


def check_secrecy(run_frames, root):
    """What is always in view names no prototype and gives no verdict. The rest is tagged with its own phase."""

    def in_view(element):
        held_back = "data-from" in element.attrib or element.get("class") == "lvq-cases"
        return "" if held_back else (element.text or "") + "".join(in_view(it) + (it.tail or "") for it in element)

    assert not re.search(
        "|".join([*run_frames.notation.names, "in the window|outside|Pull|Push|classified|moves"]), in_view(root)
    )
    for line in root.iter("li"):
        assert {it.get("data-from") for it in line.iterfind(".//*[@data-from]")} <= {line.get("data-phase")}


@every_variant
def test_every_shown_calculation_can_be_redone_by_hand(variant):
    @settings(max_examples=settings().max_examples // 3)
    @given(small_runs(variant))
    def check(run_frames):
        for t in range(len(run_frames.trained.run)):
            check_step(run_frames, t)

    check()


@every_variant
@pytest.mark.parametrize("link", ["dataset=hand", "dataset=penguins&standardise=0&x=2&y=3&beta=4", "schedule=inverse"])
def test_steps_of_real_runs_can_be_redone_by_hand(variant, link):
    run_frames = RunFrames(trained(f"{link}&steps=400&variant={variant}"))
    for t in np.linspace(0, len(run_frames.trained.run) - 1, 8).astype(int).tolist():
        check_step(run_frames, t)


@every_variant
def test_a_sample_on_two_coincident_prototypes(variant):
    run_frames = one_step(variant, [(1, 1, 0), (1, 1, 1)], (1, 1, 0))
    check_step(run_frames, 0)
    assert run_frames.frame(0, Extras()).sentences["nearest"].startswith("A1")


@pytest.mark.parametrize("window", [0.28, 0.25, 0.6, 0.2])
@pytest.mark.parametrize("nudge", [0, 2e-16, -2e-16, 4e-16, -4e-16, 1e-13, 1e-9, -1e-9, 1e-5, -1e-5, 4e-4])
def test_a_ratio_next_to_s_is_never_shown_falsely(window, nudge):
    d_j = (1 - window) / (1 + window) * (1 + nudge)
    check_step(one_step("lvq2", [(-d_j, 0, 0), (1, 0, 1)], (0, 0, 0), f"window={window}"), 0)


def test_distances_far_below_the_stage_are_not_shown_as_zero_over_zero():
    check_step(one_step("lvq3", [(1e-21, 0, 0), (0, 3e-21, 0), (5, 5, 1)], (0, 0, 0)), 0)


def test_each_prototype_that_stays_gets_its_own_reason():
    told = one_step("glvq", [(0, 0, 0), (1, 0, 1)], (0, 0, 0)).frame(0, Extras()).sentences["move"]
    assert told.endswith("But the sample lies exactly on A1 and the rate is 0 for B1, so they stay put.")


@settings(max_examples=10)
@given(small_runs("lvq3", HOSTILE))
def test_class_names_stay_text(run_frames):
    frame, name = run_frames.frame(0, Extras(table=True)), HOSTILE[run_frames.trained.inputs.y[0]]
    shown = of_class(parse(frame.html + frame.table), "lvq-name")[0]
    assert (shown.text, len(shown)) == (name, 0)
    assert name in frame.sentences["sample"]


def test_the_sign_note_offers_the_other_form_on_an_epsilon_step_only():
    def offered(variant, label):
        html = one_step(variant, [(-1, 0, 0), (1, 0, 0), (9, 9, 1)], (0, 1, label)).frame(0, Extras()).html
        return [button.get("data-variant") for button in parse(html).iter("button")]

    assert (offered("lvq3", 0), offered("lvq3-printed", 0)) == (["lvq3-printed"], ["lvq3"])
    assert offered("lvq3", 1) == offered("lvq2", 0) == []
