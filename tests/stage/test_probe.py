import re
from dataclasses import replace
from urllib.parse import urlencode

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lvqviz.core.variants import VARIANTS
from lvqviz.explain.markup import join, to_json
from lvqviz.link.experiment import parameters
from lvqviz.link.position import START, Position
from lvqviz.link.probe import WINDOWED, Marker, Probe, read_probe
from lvqviz.stage.probe_stage import ProbeStage, examined
from lvqviz.stage.run_stage import RunStage
from lvqviz.stage.window_topics import CONTOURS, TOPICS
from tests.explain.reading import check_arithmetic, number, numbers, parse, rounds_to, statements, text
from tests.runs.helpers import trained
from tests.stage.scenes import ragged, shares, small_runs, whole


def through_its_link(probe):
    notes = []
    read = read_probe(parameters(urlencode(probe.texts)), notes)
    assert (read.texts, notes) == (probe.texts, [])
    assert (read.prototypes, read.sample, read.home) == (probe.prototypes, probe.sample, probe.home)
    return read


def check_examine(stage, t):
    probe = through_its_link(examined(stage.trained, t))
    lifted, frame = ProbeStage(probe).frame(0, START), stage.frame(t, Position(arithmetic=True))
    assert lifted.marks.moves == frame.marks.moves
    assert lifted.sentences["move"] == frame.sentences["move"]
    model, step = probe.consider()
    model.apply(step)
    assert model.prototypes.tolist() == stage.run.prototypes_at(t + 1).tolist()


@settings(max_examples=settings().max_examples // 2)
@given(st.sampled_from(list(WINDOWED.titles)).flatmap(small_runs))
def test_an_examined_step_has_the_same_verdict_and_moves(stage):
    check_examine(stage, len(stage.run) - 1)


def test_examine_on_named_classes():
    stage = RunStage(trained("dataset=penguins&steps=20"))
    for t in range(20):
        check_examine(stage, t)


@st.composite
def probes(draw):
    scale = draw(st.sampled_from([1, 1e-9, 1e7]))
    a, b, x = ([scale * draw(whole | ragged) for _ in "xy"] for _ in "abx")
    return Probe(
        rule=replace(VARIANTS["lvq3"], window=draw(shares)),
        prototypes=(Marker(*a, 0, 1), Marker(*b, 1, 1)),
        sample=Marker(*x, 0),
        home=(-4 * scale, -4 * scale, 4 * scale, 4 * scale),
    )


@given(probes())
def test_every_topic_is_true_of_its_scene(probe):
    view = ProbeStage(through_its_link(probe), list(TOPICS))
    # Each topic has two parts.
    names = ("outside", "centres", "strip", "waist", "contours", "profile", "derivation", "win")
    texts, drawn = ([part for topic in view.topics.values() for part in topic[at]] for at in (0, 1))
    figures, pages = dict(zip(names, drawn, strict=False)), dict(zip(names, map(join, texts), strict=False))
    sent = to_json([figures, pages, view.frame(0, Position(arithmetic=True))]).decode()
    assert not re.search(r'\b(nan|inf|(?<!"plane":)(?<!"forces":)null)\b', sent)  # a NaN is sent as null
    pages = {name: parse(html) for name, html in pages.items()}
    a, b, x = (np.array([marker.x, marker.y]) for marker in (*probe.prototypes, probe.sample))
    w, s, gap = probe.rule.window, (1 - probe.rule.window) / (1 + probe.rule.window), np.hypot(*(a - b))
    assert sum(check_arithmetic(page) for page in pages.values()) == (2 if gap else 0)
    assert view.remark or (gap and 0 < w < 1)

    def ratio(point):
        return min(np.hypot(*(point - a)), np.hypot(*(point - b))) / max(np.hypot(*(point - a)), np.hypot(*(point - b)))

    if not gap:
        return
    # R compares squared distances, so its threshold must be s².
    assert rounds_to((1 - s * s) / (1 + s * s), next(statements(pages["win"]))[-1].literals[0], 1e-15)
    ends = np.reshape(figures["waist"].bars[0], (2, 2))
    assert [ratio(end) for end in ends] == pytest.approx([s, s], abs=1e-9)
    assert rounds_to(np.hypot(*(ends[0] - ends[1])), numbers(figures["waist"].tags[0].text)[0], 1e-12 * gap)
    for tag in figures["contours"].tags:
        assert ratio(np.array([tag.x, tag.y])) == pytest.approx(number(tag.text))
    assert [ratio(np.array(ring[:2])) for ring in figures["contours"].rings] == pytest.approx(np.repeat(CONTOURS, 2))
    off_border = abs(np.dot(x - (a + b) / 2, b - a)) / gap**2
    if abs(off_border - w / 2) > 1e-9 and abs(ratio(x) - s) > 1e-9:
        verdict = "in both" if off_border < w / 2 else "not in the strip" if ratio(x) > s else "in neither"
        assert verdict in text(pages["strip"])
    if 1e-3 < w < 1:
        centre, radius = (a - s * s * b) / (1 - s * s), s * gap / (1 - s * s)
        slack = [1e-9 * gap] * 6
        shown = numbers(re.sub(r"[AB]1", "", text(pages["centres"])))
        assert all(map(rounds_to, [np.hypot(*(centre - a)), *a, *centre, radius], shown, slack))
        assert all(map(rounds_to, [*centre, radius], numbers(text(pages["derivation"][-1])), slack))
        assert rounds_to(gap * s / (1 - s), numbers(text(pages["profile"].find("p")))[-1], slack[0])


@pytest.mark.parametrize(
    "link",
    [
        "prototypes=1_2",
        "sample=0_0_7",
        "sample=1e9_0_0",
        "sample=nan_0_0",
        "letters=<b",
        "variant=glvq",
        "home=1",
    ],
)
def test_a_bad_probe_link_gives_the_usual_scene_and_a_note(link):
    notes = []
    assert read_probe(parameters(f"{link}&window=0.5"), notes) == Probe().with_rule_values(window=0.5)
    assert len(notes) == 1


def test_prototypes_that_a_link_does_not_number_get_names_of_their_own():
    probe = read_probe({"prototypes": "0_0_0~1_1_1~2_0_0"}, [])
    assert ProbeStage(probe).context.notation.names == ["A1", "B1", "A2"]


def test_gold_inside_a_circle_is_explained_once_there_is_a_third_prototype():
    two = Probe()
    three = Probe(prototypes=(*two.prototypes, Marker(0, -4, 0, 2)))
    assert ProbeStage(two).remark == ""
    assert re.search("A1 and B1.*another pair", ProbeStage(three).remark)
