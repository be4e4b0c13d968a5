"""Whatever comes from outside gives an answer, a note or a clear error."""

import base64
import json
import re
import zlib
from urllib.parse import urlencode

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lvqviz.ui.messages import MESSAGES

from lvqviz.core.rules import VARIANTS
from lvqviz.data.catalogue import SOURCES
from lvqviz.data.dataset import DataError
from lvqviz.experiment.comparison import SIDED, read_comparison
from lvqviz.experiment.exercise import ExerciseForm, preview, read_exercise
from lvqviz.experiment.experiment import Experiment, parameters, read_experiment
from lvqviz.experiment.loading import open_file
from lvqviz.experiment.position import Position, read_position
from lvqviz.experiment.probe import Probe, read_probe
from lvqviz.experiment.settings import SETTINGS, START_TITLES, Settings
from lvqviz.ui import store
from lvqviz.view.explain.window_topics import TOPICS
from tests.experiment.helpers import experiment
from tests.experiment.test_saved import FIXTURES
from tests.server.client import ask, request

EXTREMES = [0, 1, -1, 2, 0.5, 5e-324, 1e-300, 1e-160, 1e-17, 1 - 1e-16, 999, 1e12, 1e50, -1e50, 1e100, 1e308]
extremes = st.sampled_from(EXTREMES)
tiny_or_plain = st.sampled_from([value for value in EXTREMES if 0 <= value <= 1])
words = st.sampled_from(["", " ", "nan", "-inf", "²", "٣", "1_0", "9" * 5000, "<b>", "\0", "a.b", "AB", *VARIANTS])
texts = words | extremes.map(str) | st.text(max_size=6) | st.lists(extremes.map(str), max_size=5).map("_".join)
anything = st.recursive(
    st.none() | st.booleans() | extremes | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=2),
    max_leaves=4,
)
NAMES = [
    *SETTINGS,
    *(f"{name}2" for name in SIDED),
    *Position.__struct_fields__,
    *Probe.__struct_fields__,
    "v",
    "edits",
]


def check(reply):
    """The JSON of an answer, or None for a refusal."""
    if reply.status != 200:
        assert reply.status == 400
        assert reply.json["error"]
        return None
    # A number that is not finite arrives as null, or as a word in the text.
    assert not re.search(r"[\[,]null|[>( −](nan|inf)\b", reply.body.decode())
    return reply.json


def check_run(query, token=""):
    scene = check(ask("scene", query=query, token=token))
    assert bool(scene["problem"]) != bool(scene["history"])
    if scene["history"]:
        last = scene["history"]["length"]
        for step in {0, max(0, last - 1), last}:
            extras = {"table": True, "wrong": True, "effects": 1}
            assert check(ask("frames", query=query, token=token, steps=[step], extras=extras))


@st.composite
def damaged(draw, document):
    """A copy of a JSON document with one part replaced or removed."""
    if not isinstance(document, dict | list) or not document or draw(st.integers(0, 9)) == 9:
        return draw(extremes | anything)
    copy, key = (
        document.copy(),
        draw(st.sampled_from([*document] if isinstance(document, dict) else range(len(document)))),
    )
    if draw(st.integers(0, 9)) == 9:
        del copy[key]
    else:
        copy[key] = draw(damaged(copy[key]))
    return copy


@given(st.dictionaries(st.sampled_from(NAMES), texts, max_size=8), st.sampled_from(list(SOURCES)))
def test_any_link_is_read_into_one_that_needs_no_note(given, dataset):
    given, notes = {"dataset": dataset, **given}, []
    for read in (read_experiment, read_comparison, read_probe):
        found = read(given, [])
        assert read(parameters(found.query), notes) == found
    position = read_position(given, [])
    assert msgspec.json.decode(msgspec.json.encode(position), type=Position) == position
    assert not notes


@pytest.mark.parametrize(
    "content",
    [b"", b"{}", b"[1]", b'[{"kind":"nope"}]', b'[{"a":' + b"[" * 100_000, b" " * 10**6 + b"[]", b"\xff"],
    ids=range(7),
)
def test_damaged_edits_are_dropped_with_a_note(content):
    notes = []
    packed = base64.urlsafe_b64encode(zlib.compress(content)).decode()
    assert not read_experiment({"edits": f"{Settings().basis}.{packed}"}, notes).edits
    assert notes == ["The link's edits are damaged or cut short, so they are dropped."]


def test_a_link_cut_short_in_its_edits_says_so():
    edits = parameters((FIXTURES / "link.txt").read_text(encoding="utf-8"))["edits"]
    for end in range(1, len(edits)):
        notes = []
        assert not read_experiment({"edits": edits[:end]}, notes).edits
        assert "cut short" in notes[0]


small_runs = st.fixed_dictionaries(
    {
        "dataset": st.sampled_from(list(SOURCES)),
        "variant": st.sampled_from(list(VARIANTS)),
        "points": st.sampled_from([4, 30]),
        "steps": st.sampled_from([1, 40]),
    },
    optional={
        **dict.fromkeys(["noise", "gap", "alpha", "window", "epsilon", "beta", "metric_rate"], tiny_or_plain),
        **dict.fromkeys(["standardise", "one_pass", "x", "y"], st.integers(0, 1)),
        "start": st.sampled_from(list(START_TITLES)),
        "prototypes": st.sampled_from([1, 7]),
        "test": st.just(0.5),
        "tolerance": st.just(0.1),
    },
).map(urlencode)
places = st.sampled_from([0, 0, 1, 2, 0.5]) | extremes
few = st.integers(0, 2)
edits = st.one_of(
    st.fixed_dictionaries({"kind": st.just(kind), **fields})
    for kind, fields in {
        "place": {"step": few, "label": few, "number": few, "x": places, "y": places},
        "choose": {"step": few, "point": few},
        "add": {"label": few, "x": places, "y": places},
        "remove": {"label": few, "number": few},
        "draw": {"label": few | st.just(11), "points": st.lists(st.tuples(places, places), max_size=3)},
        "erase": {"points": st.lists(st.integers(0, 4))},
    }.items()
)
typed_rows = st.lists(st.tuples(places.map(str), places.map(str), st.sampled_from("ab")), min_size=1, max_size=3)


@given(small_runs, st.lists(edits, max_size=3))
def test_extreme_settings_and_edits_give_a_run_or_a_reason(query, made):
    for edit in made:
        query = (check(ask("scene", query=query, edit=edit)) or {"query": query})["query"]
    check_run(query)


@given(small_runs, typed_rows, st.tuples(places, places, places, places), st.tuples(places, places))
def test_extreme_typed_tables_give_a_run_or_a_reason(query, points, at, to):
    form = ExerciseForm(samples="\n".join(map(" ".join, points)), prototypes="({}; {}) a\n({}; {}) b".format(*at))
    if preview(form).error:
        return
    typed = Experiment(experiment(f"{query}&dataset=typed").settings, read_exercise(form).edits)
    if scene := check(ask("scene", query=typed.query)):
        check_run(scene["query"])
        check(ask("drag", query=scene["query"], step=0, prototype=0, to=to))
        if examined := check(ask("examine", query=scene["query"], step=0)):
            notes = []
            read_probe(parameters(examined["query"]), notes)
            assert not notes


@given(st.lists(st.tuples(places, places, few), min_size=3, max_size=5), tiny_or_plain, tiny_or_plain)
def test_an_extreme_probe_is_shown_or_refused(markers, window, alpha):
    sample, *prototypes = (dict(zip(("x", "y", "label"), marker, strict=True)) for marker in markers)
    probe = {"sample": sample, "prototypes": prototypes, "window": window, "alpha": alpha, "letters": "ABC"}
    view = check(ask("probe", probe=probe, topics=list(TOPICS), extras={"effects": 0, "table": True}))
    assert bool(view) == all(abs(value) < 1000 for marker in markers for value in marker)


QUERY = {"query": experiment("dataset=hand").query}
WELL_FORMED = {
    "scene": {**QUERY, "edit": {"kind": "draw", "label": 1, "points": [[1, 2]]}},
    "frames": {**QUERY, "steps": [0, 8], "steady": False, "extras": {"effects": 1}},
    "drag": {**QUERY, "step": 1, "prototype": 0, "to": [1, 2]},
    "examine": {**QUERY, "step": 1},
    "disagreement": {**QUERY, "other": QUERY["query"]},
    "sweep-cell": {**QUERY, "token": ""},
    "export": {**QUERY, "kind": "saved", "step": 0},
    "probe": {"probe": json.loads(msgspec.json.encode(Probe())), "topics": list(TOPICS)},
}


@pytest.mark.parametrize("name", MESSAGES)
def test_a_malformed_message_is_answered_or_refused(name):
    @settings(max_examples=settings().max_examples // 4)
    @given(damaged(WELL_FORMED[name]).map(lambda message: json.dumps(message).encode()) | st.binary(max_size=9))
    def answered(body):
        check(request(f"/lvq/api/{name}", [body]))

    assert check(ask(name, **WELL_FORMED[name]))
    assert request(f"/lvq/api/{name}", [b'{"edit":{"a":' + b"[" * 100_000]).status == 400
    answered()


@given(damaged(json.loads((FIXTURES / "experiment.json").read_bytes())))
def test_a_damaged_saved_file_opens_or_is_refused(document):
    try:
        opened = open_file(json.dumps(document).encode(), "a.json", Settings())
    except DataError as error:
        assert "experiment" in str(error)  # noqa: PT017
    else:
        check_run(opened.experiment.query, store.attach(opened.attachment) if opened.attachment else "")
