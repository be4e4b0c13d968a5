"""Whatever comes from outside gives an answer, a note or a clear error."""

import base64
import json
import re
import zlib
from contextlib import suppress
from urllib.parse import urlencode

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lvqviz.core.variants import VARIANTS
from lvqviz.data.catalogue import SOURCES
from lvqviz.link.comparison import read_comparison
from lvqviz.link.edits import Edit
from lvqviz.link.experiment import Experiment, parameters, read_experiment
from lvqviz.link.position import Position, read_position
from lvqviz.link.probe import Probe, read_probe
from lvqviz.link.settings import SETTINGS, SIDED, START_TITLES, Settings
from lvqviz.link.values import joined
from lvqviz.pages.paths import PAGES
from lvqviz.stage.window_topics import TOPICS
from lvqviz.teaching.exercise_reading import ExerciseForm, read_exercise, read_so_far
from tests.runs.helpers import table
from tests.runs.test_saved import FIXTURES
from tests.service.tab import SERVICE, RefusedError, Tab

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
    *Probe().texts,
    "names",
    "v",
    "edits",
]


def check(answer):
    """A number that is not finite would arrive as null, or as a word in the text."""
    sent = json.dumps(answer, separators=(",", ":"), ensure_ascii=False)
    assert not re.search(r"[\[,]null|[>( −](nan|inf)\b", sent)


def check_run(tab):
    scene = tab.scene
    check(scene)
    assert bool(scene["problem"]) != bool(scene["history"])
    if scene["history"]:
        last = scene["history"]["length"]
        for step in {0, max(0, last - 1), last}:
            check(tab.ask("frames", address=f"{tab.address}&arithmetic=1&table=1&layers=wrong&effects=1", steps=[step]))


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
        assert read(found.texts if isinstance(found, Probe) else parameters(found.query), notes) == found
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
places = st.sampled_from([0, 0, 1, 2, 0.5]) | extremes.filter(lambda value: abs(value) <= 1e50)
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
    settings = read_experiment(parameters(query), []).settings
    check_run(Tab(f"?{Experiment(settings, msgspec.convert(made, tuple[Edit, ...])).query}"))


@given(small_runs, typed_rows, st.tuples(places, places, places, places), st.tuples(places, places))
def test_extreme_typed_tables_give_a_run_or_a_reason(query, points, at, to):
    form = ExerciseForm(samples="\n".join(map(" ".join, points)), prototypes="({}; {}) a\n({}; {}) b".format(*at))
    if read_so_far(form)[1]:
        return
    typed = Experiment(read_experiment(parameters(f"{query}&dataset=typed"), []).settings, read_exercise(form).edits)
    check_run(tab := Tab(f"?{typed.query}"))
    with suppress(RefusedError):
        check(tab.ask("frames", steps=[0], placed={"kind": "drag", "index": 0, "to": to, "pixel": 1e-100}))
    assert not Tab(Tab(f"window?examine=1&{typed.query}").address).view["notes"]


@given(st.lists(st.tuples(places, places, few), min_size=3, max_size=5), tiny_or_plain, tiny_or_plain)
def test_an_extreme_probe_is_shown_or_refused(markers, window, alpha):
    sample, *prototypes = (joined(*marker) for marker in markers)
    link = {"sample": sample, "prototypes": "~".join(prototypes), "window": window, "alpha": alpha, "letters": "ABC"}
    tab = Tab(f"window?{urlencode(link)}&show={joined(*TOPICS)}&effects=0&table=1&arithmetic=1")
    check([tab.scene, tab.frame, tab.view["html"]])
    assert (not tab.view["notes"]) == all(abs(value) < 1000 for marker in markers for value in marker)


ADDRESS = {"address": "?dataset=hand&tool=draw"}
FILE = {"name": "a.csv", "fingerprint": "0" * 10, "key": "0" * 64, "expires": 0}
WELL_FORMED = {
    "page": {
        **ADDRESS,
        "action": {"kind": "stroke", "points": [[1, 2]], "pixel": 0.1},
        "recent": ["?dataset=iris"],
        "answers": {"lvq3 1 1": {"given": [1], "is_checked": True}},
        "files": [FILE],
    },
    "frames": {**ADDRESS, "steps": [0, 8], "placed": {"kind": "drag", "index": 0, "to": [1, 2], "pixel": 0.1}},
    "part": {**ADDRESS, "name": "reading", "fields": {"samples": "1 2 A", "variant": "lvq1"}},
    "export": {**ADDRESS, "kind": "saved", "side": 0},
    "worksheet": {"query": "variant=lvq3&seed=1"},
    "forget": {"files": [FILE]},
    "file": "a.csv",
}


@pytest.mark.parametrize("name", WELL_FORMED)
def test_a_malformed_message_is_answered_or_refused(name):
    ending = b"\n" + table() if name == "file" else b""

    @settings(max_examples=settings().max_examples // 4)
    @given(damaged(WELL_FORMED[name]).map(lambda message: json.dumps(message).encode()) | st.binary(max_size=9))
    def answered(body):
        reply = SERVICE.answer(name, body + ending)
        assert reply.status == 200 or (reply.status == 400 and json.loads(reply.body)["error"])

    assert SERVICE.answer(name, json.dumps(WELL_FORMED[name]).encode() + ending).status == 200
    assert SERVICE.answer(name, b'{"action":{"a":' + b"[" * 100_000).status == 400
    answered()


@given(damaged(json.loads((FIXTURES / "experiment.json").read_bytes())))
def test_a_damaged_saved_file_opens_or_is_refused(document):
    try:
        tab = Tab("?dataset=hand").open("a.json", json.dumps(document).encode())
    except RefusedError as error:
        assert str(error).startswith("a.json was not opened.")  # noqa: PT017
    else:
        check_run(tab)


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("name", ["edits", "alpha", "unknown"])
def test_a_link_of_40_000_characters_opens_its_page_with_a_note(page, name):
    tab = Tab(f"{page}?{name}={'1' * 40_000}")
    assert tab.view["page"] == page
    assert tab.view["notes"][0] == "That link is too long to be one of lvqviz's, so here are the usual settings."
    assert len(tab.address) < 1000


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("page", {**ADDRESS, "action": {"kind": "stroke", "points": [[1e300, "a"]], "pixel": 0.1}}),
        ("frames", {**ADDRESS, "steps": [-1]}),
        ("export", {**ADDRESS, "kind": "saved", "side": 2}),
        ("part", {}),
        ("worksheet", {"query": 1}),
        ("forget", {"other": 1}),
        ("file", 1),
    ],
)
def test_a_message_that_is_refused_by_its_type_gets_a_plain_sentence(name, message):
    reply = SERVICE.answer(name, json.dumps(message).encode())
    assert reply.status == 400
    assert re.fullmatch(r"That was not done: [a-z ,]+\.", json.loads(reply.body)["error"])
