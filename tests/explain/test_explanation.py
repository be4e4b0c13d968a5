import math
import re
from dataclasses import replace
from itertools import repeat

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lvqviz.core.variants import VARIANTS
from lvqviz.explain.explainer import prototype_table
from lvqviz.explain.explainers import explainer
from lvqviz.explain.rule_table import rule_table
from lvqviz.explain.sentences import VERBS
from lvqviz.explain.step_context import StepContext
from lvqviz.link.edits import Place, Typed
from lvqviz.stage.run_stage import RunStage
from tests.core.test_own_rules import TABLES
from tests.explain.reading import check_arithmetic, number, numbers, of_class, parse, rounds_to, statements, text
from tests.runs.helpers import trained
from tests.stage.scenes import one_step, small_runs

HOSTILE = ("<b>x</b>", "$x$ & ![a](b)", '"><i>')
every_variant = pytest.mark.parametrize("variant", VARIANTS)


def context_at(stage, t=0, decimals=None):
    notation = replace(stage.notation, chosen_decimals=decimals)
    return StepContext.of_run(stage.trained, notation, t, stage.run.model_at(t))


def sentences(context):
    return explainer(context).sentences()


def explain(context):
    return explainer(context).summary(), explainer(context).working()


def check_step(stage, t, decimals=None):
    context, run = context_at(stage, t, decimals), stage.run
    step, told, table = run[t], sentences(context), prototype_table(context.notation, context.model, context.step)
    summary, working = explain(context)
    root, whole = parse(working), len(step.x) <= 4
    assert not re.search(r"\b(nan|inf)\b", summary + working + table + str(told))
    noise = 8e-15 * np.abs(stage.run.training.X).max() + 1e-11 * stage.notation.size  # what floats cannot hold
    (check_nearest if whole else check_tables)(stage, t, root, noise)
    check_results(stage, t, root, noise)
    check_summary(stage, t, parse(summary))
    check_sentence(stage, t, told, root)
    check_rule_table(context)
    check_secrecy(stage, root)
    check_secrecy(stage, parse(summary))
    for index, row in enumerate(parse(table).iterfind(".//tbody/tr") if whole else ()):
        _, before, _, after = (numbers(text(cell)) for cell in row)
        assert all(map(rounds_to, stage.run.prototypes_at(t)[index], before, repeat(noise)))
        assert all(map(rounds_to, stage.run.prototypes_at(t + 1)[index], after or before, repeat(noise)))
    moves = of_class(root, "lvq-move") + of_class(root, "lvq-distance")
    checked = sum(
        check_arithmetic(
            move, noise * (4 * stage.notation.size if step.gradient and "distance" in move.get("class") else 1)
        )
        for move in moves
    )
    for parent in root.iter():
        parent[:] = [child for child in parent if child not in moves]
    checked += check_arithmetic(root, 1e-11)
    assert checked >= whole * len(step.moves) + 2 * (step.ratio is not None)


def check_nearest(stage, t, root, noise):
    step, places = stage.run[t], stage.run.prototypes_at(t)
    x = numbers(text(root.find(".//li")).split(", class")[0])
    assert all(map(rounds_to, step.x, x, repeat(noise)))
    metric = next((sides[-1].value for sides in statements(root) if sides[0].text == "Λ"), np.eye(len(x)))
    metric = metric.reshape(len(x), -1)
    for role, index in zip("jk", (step.j, step.k)[: 1 + (step.k is not None)], strict=False):
        line = root.find(f".//div[@data-mark='{role}']")
        name, place, kind = map(text, line[0][1:])
        distance = text(line[1][-1])
        assert name.endswith(stage.notation.names[index])
        assert (kind == "same class") == (stage.run.training.labels[index] == stage.run.training.y[step.sample])
        assert all(map(rounds_to, places[index], numbers(place), repeat(noise)))
        offset = np.array([number(a) - number(b) for a, b in zip(x, numbers(place), strict=True)])
        squared = offset @ metric @ offset
        by_hand, slack = (squared, 4 * noise * stage.notation.size) if step.gradient else (math.sqrt(squared), noise)
        assert rounds_to(by_hand, numbers(distance)[0], slack), (by_hand, distance)
        if "=" in distance:
            true = (step.d_j if index == step.j else step.d_k) ** (2 if step.gradient else 1)
            assert number(numbers(distance)[0]) == pytest.approx(true, rel=1e-9, abs=slack)


def columns_of(table):
    return [
        [text(cell) for cell in column]
        for column in zip(*(row[1:] for row in table.iterfind(".//tbody/tr")), strict=True)
    ]


def check_tables(stage, t, root, noise):
    """Each column follows from those before it, and the last is what training used."""
    run = stage.run
    step, places = run[t], run.prototypes_at(t)
    table = of_class(root, "lvq-features")[0]
    x, *rest = columns_of(table)
    assert all(map(rounds_to, step.x, x, repeat(noise)))
    for n, (role, index) in enumerate(zip("jk", (step.j, step.k)[: 1 + (step.k is not None)], strict=False)):
        place, offset = rest[2 * n : 2 * n + 2]
        assert all(map(rounds_to, places[index], place, repeat(noise)))
        assert all(map(rounds_to, values(x) - values(place), offset, repeat(noise)))
        length = np.linalg.norm(run.omega_at(t) @ (values(x) - values(place)))
        distance = numbers(text(root.find(f".//div[@data-mark='{role}']")[1][-1]))[0]
        squared_noise = 8 * noise * stage.notation.size
        assert (
            rounds_to(length**2, distance, squared_noise) if step.gradient else rounds_to(length, distance, 3 * noise)
        )
        if not run.rule.learns_metric:
            assert rounds_to(length**2, text(table.find(".//tfoot/tr")[3 + 2 * n]), squared_noise)
    for move, shown in zip(step.moves, of_class(root, "lvq-move"), strict=False):
        before, _, direction, after = columns_of(shown)
        rate = math.prod(number(mn.text) for mn in shown[1].iter("mn"))
        assert all(map(rounds_to, values(before) + move.sign * rate * values(direction), after, repeat(noise)))
        assert all(map(rounds_to, move.after, after, repeat(noise)))


def values(shown):
    return np.array(list(map(number, shown)))


def check_summary(stage, t, root):
    step, names = stage.run[t], stage.notation.names
    marks = {it.get("data-mark"): text(it) for it in reversed(root.findall(".//*[@data-mark]"))}
    assert marks["j"].endswith(names[step.j])
    if step.ratio is not None:
        assert ("inside" in marks["window"]) == step.in_window
        assert rounds_to(step.ratio, numbers(marks["window"])[0], 1e-6)
    assert len(re.findall(r"[^\W_][\w.]*", " ".join(root.itertext()))) <= 34


def check_results(stage, t, root, noise):
    """Each statement ends in the number that training used."""
    run, w = stage.run, stage.run.rule.window
    step, found = run[t], list(statements(root))
    truth = {"αt": step.alpha, "s": (1 - w) / (1 + w), "djdk": step.ratio, "Ω": run.omega_at(t + 1)}
    if step.gradient:
        truth |= {"μ": step.gradient.mu, "gJ": step.gradient.g_j, "gK": step.gradient.g_k}
    for sides in found:
        if sides[0].text in truth and sides[-1].literals:
            values = np.ravel(truth[sides[0].text])
            assert all(map(rounds_to, values, sides[-1].literals, repeat(1e-12))), sides
    updates = [sides for sides in found if not sides[0].text and len(sides[-1].literals) == len(step.x)]
    for move, sides in zip(step.moves if len(step.x) <= 4 else (), updates, strict=True):
        assert all(map(rounds_to, run.prototypes_at(t + 1)[move.prototype], sides[-1].literals, repeat(noise)))
    for sides in found:
        if sides[0].text == "Ω" and len(sides) == 3:
            rescaled = next(other[-1] for other in found if other[0].text == "Ω" and other[-1].literals)
            assert all(map(rounds_to, sides[2].value / np.linalg.norm(sides[2].value), rescaled.literals)), sides


def check_sentence(stage, t, told, root):
    step, names = stage.run[t], stage.notation.names
    verdict, _, caveat = told["move"].partition(" But ")
    assert bool(re.search("nothing moves|No line", verdict)) == (not step.moves)
    assert {sign for sign, verb in ((1, "pulled"), (-1, "pushed")) if verb in verdict} == {m.sign for m in step.moves}
    for name, verb in re.findall(r"(\w\d+)(?:, [^,]+,)? is (pulled|pushed)", verdict):
        assert (names.index(name), 1 if verb == "pulled" else -1) in [move[:2] for move in step.moves]
    assert ("gently" in verdict) == bool(step.case.by_epsilon)
    assert set(re.findall(r"\w\d+", caveat)) == {names[m.prototype] for m in step.moves if (m.after == m.before).all()}
    assert told["nearest"].startswith(names[step.j])
    if step.in_window is not None:
        shown = text(of_class(root, "lvq-verdict")[0])
        assert ("is in the window" in told["window"]) == (": in the window" in shown) == step.in_window
        assert "≈" in shown or (">" in shown) == step.in_window
    check_classes(stage, step, verdict)


def check_classes(stage, step, sentence):
    """What a sentence says of classes and of the window is so."""
    labels, label = stage.run.training.labels, stage.run.y[step.sample]
    same = {name: labels[index] == label for index, name in enumerate(stage.notation.names)}
    pair = [same[stage.notation.names[index]] for index in (step.j, step.k) if index is not None]
    claims = {
        "have its class": all(pair),
        "neither": not any(pair),
        "already has": pair[0],
        "has the class of the sample": pair[0],
        "has another class": not pair[0],
        "is in the window": step.in_window,
        "is outside the window": step.in_window is False,
    }
    assert all(is_true for claim, is_true in claims.items() if claim in sentence.lower()), sentence
    for name in re.findall(r"[Oo]nly (\w+) has", sentence):
        assert same[name]
        assert sum(pair) == 1


def check_rule_table(context):
    """The lit line says what the step does."""
    step, roles = context.step, context.roles
    (line,) = parse(rule_table(context.rule, context)).iterfind(".//tr[@data-fired]")
    told = text(line[1]).replace("pull both", "pull j, pull k")
    if not step.gradient and not context.rule.by_class:
        assert re.findall(r"(pu..) ([jk])", told) == [(VERBS[m.sign], roles[m.prototype]) for m in step.moves]


def check_secrecy(stage, root):
    """What is always in view names no prototype and gives no verdict. The rest is tagged with its own phase."""

    def in_view(element):
        held_back = "data-from" in element.attrib
        return "" if held_back else (element.text or "") + "".join(in_view(it) + (it.tail or "") for it in element)

    assert not re.search(
        "|".join([*stage.notation.names, "in the window|outside|Pull|Push|classified|moves"]), in_view(root)
    )
    for line in root.iter("li"):
        assert {it.get("data-from") for it in line.iterfind(".//*[@data-from]")} <= {line.get("data-phase")}


@given(st.tuples(TABLES, st.sampled_from([2, 1, 6])).flatmap(lambda it: small_runs(it[0], dimensions=it[1])))
def test_any_table_is_explained_truly(stage):
    for t in range(len(stage.run)):
        check_step(stage, t)


@every_variant
def test_every_shown_calculation_can_be_redone_by_hand(variant):
    @settings(max_examples=settings().max_examples // 3)
    @given(st.sampled_from([2, 2, 1, 4, 6]).flatmap(lambda count: small_runs(variant, dimensions=count)))
    def check(stage):
        for t in range(len(stage.run)):
            check_step(stage, t)

    check()


@every_variant
@pytest.mark.parametrize(
    "link",
    [
        "dataset=hand",
        "dataset=penguins&standardise=0&x=2&y=3&beta=4",
        "schedule=inverse",
        "dataset=wine&features=all&schedule=epoch-linear",
    ],
)
def test_steps_of_real_runs_can_be_redone_by_hand(variant, link):
    stage = RunStage(trained(f"{link}&steps=400&variant={variant}"))
    for t in np.linspace(0, len(stage.run) - 1, 8).astype(int).tolist():
        check_step(stage, t, decimals=2 if t % 2 else None)


@every_variant
def test_a_sample_on_two_coincident_prototypes(variant):
    stage = one_step(variant, [(1, 1, 0), (1, 1, 1)], (1, 1, 0))
    check_step(stage, 0)
    assert sentences(context_at(stage))["nearest"].startswith("A1")


@pytest.mark.parametrize("window", [0.28, 0.25, 0.6, 0.2])
@pytest.mark.parametrize("nudge", [0, 2e-16, -2e-16, 4e-16, -4e-16, 1e-13, 1e-9, -1e-9, 1e-5, -1e-5, 4e-4])
def test_a_ratio_next_to_s_is_never_shown_falsely(window, nudge):
    d_j = (1 - window) / (1 + window) * (1 + nudge)
    check_step(one_step("lvq2", [(-d_j, 0, 0), (1, 0, 1)], (0, 0, 0), f"window={window}"), 0)


def test_distances_far_below_the_stage_are_not_shown_as_zero_over_zero():
    check_step(one_step("lvq3", [(1e-21, 0, 0), (0, 3e-21, 0), (5, 5, 1)], (0, 0, 0)), 0)


def test_each_prototype_that_stays_gets_its_own_reason():
    told = sentences(context_at(one_step("glvq", [(0, 0, 0), (1, 0, 1)], (0, 0, 0))))["move"]
    assert told.endswith("But the sample lies exactly on A1 and the rate is 0 for B1, so they stay put.")


@settings(max_examples=10)
@given(small_runs("lvq3", HOSTILE))
def test_class_names_stay_text(stage):
    context, name = context_at(stage), HOSTILE[stage.run.training.y[0]]
    shown = of_class(parse(explain(context)[1]), "lvq-name")[0]
    assert (shown.text, len(shown)) == (name, 0)
    assert name in sentences(context)["sample"]


@every_variant
@pytest.mark.parametrize("count", [2, 5])
def test_typed_names_are_used_and_stay_text(variant, count):
    rows = ((*[0] * count, 0), (*[2] * count, 1))
    names = {"feature_names": ("<u>f",) * count, "point_names": ("<u>p",), "prototype_names": ("<u>a", "<u>b")}
    stage = RunStage(
        trained(f"dataset=typed&variant={variant}", Typed(("A", "B"), ((*[1] * count, 0),), rows, **names))
    )
    context = context_at(stage)
    html = "".join(explain(context)) + prototype_table(context.notation, context.model, context.step)
    assert "<u>p: x" in text(parse(html))
    assert not re.search("<u>[fpab]|[AB]1", html)
    assert sentences(context)["sample"] == "Sample <u>p of class A arrives."


def test_a_distance_is_worked_out_under_its_root():
    working = parse(explain(context_at(one_step("lvq1", [(1, -2, 0), (9, 9, 1)], (4, 2, 0))))[1])
    assert text(of_class(working, "lvq-distance")[0][1]) == "dj=√((4−1)²+(2−(−2))²)=√25=5"


def test_a_tie_on_paper_is_pointed_out():
    summary, working = explain(context_at(one_step("lvq1", [(0.8, 0.6, 0), (0.4, 0.2, 1)], (0.6, 0.4, 0))))
    assert "A1 and B1 are equally far" in text(parse(working))
    assert "by a tie" in summary
    near = explain(context_at(one_step("lvq1", [(1.00001, 0, 0), (0, 1.00002, 1)], (0, 0, 0))))
    assert "tie" not in text(parse("".join(near)))
    assert len({text(line[1][-1]) for line in of_class(parse(near[1]), "lvq-distance")}) == 2


@pytest.mark.parametrize(("window", "edge"), [(1, "0.0000"), (0.25, "0.6000"), (0, "1.0000")])
def test_the_gauge_marks_s(window, edge):
    summary, _ = explain(context_at(one_step("lvq2", [(1, 0, 0), (0, 2, 1)], (0, 0, 0), f"window={window}")))
    assert f"--edge:{edge}" in summary


def test_a_prototype_that_jumps_says_why():
    stage = RunStage(trained("dataset=hand", Place(3, 1, 2, 5, 5)))
    told = [sentences(context_at(stage, t))["move"] for t in range(8)]
    assert [t for t in range(8) if told[t].startswith("B2 was moved by hand")] == [3]


def test_the_sign_is_remarked_on_at_an_epsilon_step_only():
    def is_remarked(variant, label):
        html = explain(context_at(one_step(variant, [(-1, 0, 0), (1, 0, 0), (9, 9, 1)], (0, 1, label))))[1]
        return "pulls both." in html

    assert [is_remarked(*it) for it in (("lvq3", 0), ("lvq3-printed", 0), ("lvq3", 1), ("lvq2", 0))] == [1, 1, 0, 0]
