import base64
import gzip
import json
import re

import pytest

from lvqviz.link.edits import Typed
from lvqviz.service import service
from tests import browser_types
from tests.runs.helpers import experiment
from tests.service.tab import SERVICE, RefusedError, Tab

HAND = "?dataset=hand"
DRAG = {"kind": "drag", "index": 0, "to": [5, 5], "pixel": 0.01}


def test_the_browsers_types_are_current():
    assert browser_types.TARGET.read_text(encoding="utf-8") == browser_types.declarations()


def test_an_edit_is_carried_by_the_address():
    tab = Tab(f"{HAND}&step=2")
    plain = tab.view
    assert Tab(tab.drag(0, (5, 5)).address).prototypes[0] == [5, 5]
    assert "Edited at step 2" in tab.view["html"]
    assert tab.submit("clear").view == plain


def test_a_bad_link_is_answered_with_its_note():
    assert "alpha=nan" in Tab(f"{HAND}&alpha=nan").view["notes"][0]


@pytest.mark.parametrize(
    ("name", "message", "error"),
    [
        ("page", {"action": {**DRAG, "to": [1e9, 0]}}, "too far"),
        ("page", {"action": {**DRAG, "index": -1}}, "out of range"),
        ("page", {"action": DRAG, "address": "?dataset=drawn"}, "no points yet"),
        ("page", {"action": {"kind": "set", "name": "alpha", "value": "2"}}, "must be a number from 0 to 1"),
        ("frames", {"steps": [0], "address": "?dataset=drawn"}, "no points yet"),
        ("frames", {"steps": [0], "side": 1}, "no such stage"),
        ("frames", {"steps": [0], "placed": {**DRAG, "index": 4}}, "not in this run"),
        ("frames", {"steps": [0], "placed": {**DRAG, "to": [1e9, 0]}}, "cannot be put there"),
        ("part", {"name": "check", "fields": {}}, "no such part"),
        ("export", {"kind": "pdf"}, "no such file"),
        ("export", {"kind": "saved", "address": "window?"}, "no run to save"),
    ],
)
def test_a_refusal_says_why(name, message, error):
    with pytest.raises(RefusedError, match=error):
        Tab(HAND).ask(name, **message)


def test_an_unknown_request_is_not_found():
    assert SERVICE.answer("scene", b"{}").status == 404


@pytest.mark.parametrize("link", ["step=8", "variant=lvq1"])
def test_a_step_with_no_window_test_cannot_be_examined(link):
    assert "no window test" in Tab(f"window{HAND}&examine=1&{link}").view["notes"][0]


def test_a_drag_whose_move_would_overflow_is_refused():
    exercise = Typed(("A", "B"), ((0, 0, 0), (4, 4, 1)), ((1, 1, 0), (0, 0, 1)))
    tab = Tab("?" + experiment("dataset=typed&variant=gmlvq", exercise).query)
    with pytest.raises(RefusedError, match="too large"):
        tab.ask("frames", steps=[0], placed={**DRAG, "to": [1e-100, 0], "pixel": 1e-100})


def test_a_slow_request_is_answered_with_its_first_frames(monkeypatch):
    for seconds, steps in ((-1, [3]), (1e9, [3, 1, 8, 8])):
        monkeypatch.setattr(service, "FRAMES_SECONDS", seconds)
        assert [frame["step"] for frame in Tab(HAND).ask("frames", steps=[3, 1, 8, 9])] == steps


def test_lvq2_and_lvq3_first_disagree_at_the_first_epsilon_step():
    buttons = Tab(f"compare{HAND}&variant=lvq2&variant2=lvq3").html.named("button")
    assert [it.attributes["value"] for it in buttons if "first disagreement" in it.text] == ["2"]
    assert "disagree" not in Tab("compare?dataset=drawn").html.text


@pytest.mark.parametrize(
    ("kind", "beginning"),
    [("saved", '{"format"'), ("prototypes", "\ufeffstep,"), ("steps", "\ufefft,"), ("python", "import lvqviz")],
)
def test_each_export_is_of_its_kind(kind, beginning):
    assert Tab(f"{HAND}&step=8").export(kind).decode().startswith(beginning)


def recording_in(page):
    packed = json.loads(re.search(r"\.\.\.(\[.*?\])\.map\(unpacked\)", page)[1])
    parts = [json.loads(gzip.decompress(base64.b64decode(part))) for part in packed]
    return parts[0] | {name: [it for part in parts for it in part[name]] for name in ("steps", "detailed")}


def test_an_exported_page_holds_its_frames_its_position_and_every_module():
    tab = Tab(f"{HAND}&step=3&table=1&layers=wrong&phase=window&view=0_0_2_2")
    page = tab.export("page").decode()
    held = recording_in(page)
    assert (held["steps"], held["detailed"][3], held["view"]["position"]) == (list(range(9)), tab.frame, tab.position)
    modules = json.loads(re.search('"importmap">(.*?)</script>', page)[1])["imports"]
    sources = "".join(base64.b64decode(url.partition(",")[2]).decode() for url in modules.values())
    assert {*re.findall(r'from "([^"]+)";', sources), "lvq/hosts/offline.js"} == set(modules)
    assert not re.search(r"""(src|href)=["']?(https?:)?//|@import""", page)


@pytest.mark.parametrize(("link", "fewest"), [("", 2001), ("dataset=blobs&variant=gmlvq", 400)])
@pytest.mark.long
def test_a_page_of_the_usual_size_is_under_ten_megabytes(link, fewest):
    page = Tab(f"?{link}").export("page")
    assert len(page) < 10_000_000
    assert len(recording_in(page.decode())["steps"]) >= fewest


def test_a_cell_of_a_sweep_that_has_no_run_hides_no_other():
    tab = Tab("compare?dataset=hand&start=first-out&variant=lvq1&variant2=lvq1&sweep=prototypes")
    cells = [cell.text for cell in tab.html.named("td") if "data-edges" in cell.attributes]
    assert ["%" in cell for cell in cells] == [True, True, True, False, False]
    assert cells[3:] == ["no run"] * 2
    assert "Every sample is a prototype" in tab.html.text
    assert not tab.view["unfinished"]


def test_no_slide_shows_an_answer_before_its_question():
    practice = Tab("practice?seed=1&bare=1").set(slide="next")
    assert (practice.position["slide"], practice.set(variant="lvq1").position["slide"]) == ("answer", "question")
    lesson = Tab("lessons?lesson=6&bare=1")
    hidden = lesson.position["layers"]
    while lesson.position["slide"] != "why":
        lesson.set(slide="next")
    assert lesson.position["layers"] != hidden
    while lesson.position["slide"] != "question":
        lesson.set(slide="previous")
    assert lesson.position["layers"] == hidden
