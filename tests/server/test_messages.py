import base64
import gzip
import json
import re

import pytest
from lvqviz.ui.standalone import standalone_page
from msgspec import Raw

from lvqviz.core.rules import VARIANTS
from lvqviz.experiment.edits import Typed
from lvqviz.ui import messages
from lvqviz.view import recording
from lvqviz.view.frame import RunFrames
from lvqviz.view.recording import Recording
from lvqviz.view.scene import scene
from tests.experiment.helpers import experiment, trained
from tests.server.client import ask

HAND = "dataset=hand"
PLACE = {"kind": "place", "step": 2, "label": 0, "number": 1, "x": 5, "y": 5}


def test_an_edit_is_carried_by_the_query_and_undone():
    plain = ask("scene", query=HAND).json
    edited = ask("scene", query=plain["query"], edit=PLACE).json
    assert edited["history"]["edited_steps"] == [2]
    assert ask("frames", query=edited["query"], steps=[2]).json[0]["shapes"]["prototypes"][0] == [5, 5]
    assert ask("scene", query=edited["query"], undo=True).json == plain
    assert ask("scene", query=plain["query"], undo=True).json == plain


def test_a_bad_link_is_answered_with_its_note():
    assert "alpha=nan" in ask("scene", query=f"{HAND}&alpha=nan").json["notes"][0]


@pytest.mark.parametrize(
    ("name", "message", "error"),
    [
        ("scene", {"edit": {**PLACE, "x": 1e9}}, "too far"),
        ("scene", {"edit": {**PLACE, "step": -1}}, "cannot be used"),
        ("scene", {"edit": PLACE, "query": "dataset=drawn"}, "no points yet"),
        ("scene", {"query": "x" * 20_000}, "length <= 16000"),
        ("frames", {"steps": [9]}, "no step 9"),
        ("frames", {"steps": [0], "query": "dataset=drawn"}, "no points yet"),
        ("drag", {"step": 0, "prototype": 4, "to": [0, 0]}, "cannot be put there"),
        ("examine", {"step": 8}, "no window test"),
        ("examine", {"step": 0, "query": f"{HAND}&variant=lvq1"}, "no window test"),
        ("disagreement", {"other": "dataset=drawn"}, "no points yet"),
        ("export", {"step": 0, "kind": "pdf"}, "cannot be used"),
    ],
)
def test_a_refusal_says_why(name, message, error):
    reply = ask(name, **{"query": HAND, **message})
    assert reply.status == 400
    assert error in reply.json["error"]


def test_a_drag_whose_move_would_overflow_is_refused():
    exercise = Typed(("A", "B"), ((0, 0, 0), (4, 4, 1)), ((1, 1, 0), (0, 0, 1)))
    query = experiment("dataset=typed&variant=gmlvq", exercise).query
    assert "too large" in ask("drag", query=query, step=0, prototype=0, to=[1e-160, 0]).json["error"]


def test_a_slow_request_is_answered_with_its_first_frames(monkeypatch):
    for seconds, steps in ((-1, [3]), (1e9, [3, 1, 8])):
        monkeypatch.setattr(messages, "FRAMES_SECONDS", seconds)
        assert [frame["step"] for frame in ask("frames", query=HAND, steps=[3, 1, 8]).json] == steps


def test_lvq2_and_lvq3_first_disagree_at_the_first_epsilon_step():
    assert ask("disagreement", query=f"{HAND}&variant=lvq2", other=HAND).json == {"step": 2}


@pytest.mark.parametrize(
    ("kind", "beginning"),
    [("saved", '{"format"'), ("prototypes", "\ufeffstep,"), ("steps", "\ufefft,"), ("python", "import lvqviz")],
)
def test_each_export_is_of_its_kind(kind, beginning):
    assert ask("export", query=HAND, kind=kind, step=8).body.decode().startswith(beginning)


def test_an_exported_page_holds_its_frames_and_every_module():
    page = ask("export", query=HAND, kind="page", step=3).body.decode()
    held = json.loads(gzip.decompress(base64.b64decode(re.findall(r'unpacked\("(.*?)"\)', page)[1])))
    served = ask("frames", query=HAND, steps=[3], extras={"table": True, "wrong": True}).json
    assert (held["steps"], held["detailed"][3:4]) == (list(range(9)), served)
    modules = json.loads(re.search('"importmap">(.*?)</script>', page)[1])["imports"]
    sources = "".join(base64.b64decode(url.partition(",")[2]).decode() for url in modules.values())
    assert {*re.findall(r'from "([^"]+)";', sources), "lvq/standalone.js"} == set(modules)
    assert not re.search(r"""(src|href)=["']?(https?:)?//|@import""", page)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_page_of_the_usual_size_is_under_ten_megabytes(variant):
    """Scaled up from a stretch of the frames, since making them all takes seconds."""
    run_frames = RunFrames(trained(f"dataset=blobs&variant={variant}"))
    room, steps, about = recording._room(run_frames), range(100, 140), scene(run_frames)
    frames = ([Raw(recording._frame(run_frames, t, steady)) for t in steps] for steady in (False, True))
    empty, filled = (len(standalone_page(Recording(about, [], *held), "", 0)) for held in (([], []), frames))
    assert empty + (filled - empty) * room / len(steps) < 10_000_000
    assert room > (400 if variant == "gmlvq" else 2000)  # its ellipses change at every step
