"""What holds for every page, whatever the address and the action."""

import csv
import io
import json
from contextlib import suppress
from urllib.parse import urlencode

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lvqviz.core.variants import VARIANTS
from lvqviz.data.catalogue import SOURCES
from lvqviz.link.edits import Typed
from lvqviz.link.experiment import parameters
from lvqviz.link.position import POSITION_NAMES, TOOLS
from lvqviz.link.settings import SETTINGS, SIDED
from lvqviz.link.values import joined
from lvqviz.runs.opening import open_file
from lvqviz.service import Service
from lvqviz.stage.window_topics import TOPICS
from tests.runs.helpers import experiment, table, trained
from tests.service.tab import Document, RefusedError, Tab
from tests.service.test_messages import recording_in

SMALL = "steps=12&points=20"
ADDRESSES = [
    *(f"?{SMALL}&dataset={name}" for name in SOURCES),
    *(f"?{SMALL}&tool={tool}" for tool in TOOLS),
    f"?{SMALL}&dataset=iris&features=all",
    f"compare?{SMALL}&variant2=gmlvq",
    f"compare?{SMALL}&sweep=",
    f"solution?{SMALL}",
    f"window?{SMALL}&examine=1",
    "window?",
    *(f"lessons?lesson={number}" for number in (1, 2, 5, 6, 8)),
    *(f"practice?seed=1&number={number}" for number in range(4)),
    f"nowhere?{SMALL}",
]
NAMES = [
    *SETTINGS,
    *POSITION_NAMES,
    *(f"{name}2" for name in SIDED),
    *("threshold", "sweep", "stop", "first", "last", "decimals", "prediction", "column", "letters", "sample", "names"),
]
VALUES = ["0", "1", "2", "0.5", "", "all", "0_1_2", "-1", "nan", "1e99_0", "9" * 30, "²", "<b>", "\0", "gmlvq", "drawn"]
FILES = [
    table(),
    table(rows=4, heading="a,a,a"),
    b"1,2,3,4\n5.5,6,7,8\n9,1.5,2,3\n4,5,6.5,7",
    b"x,kind\n1.5,a\n2.5,b",
    b"a,b\nc,d\ne,f",
    "größe,b,c,art\n1,2,3,ä\n2,1,4,ö\n3,3,1,ä".encode("cp1252"),
]
names, values = st.sampled_from(NAMES), st.sampled_from(VALUES)
places = st.tuples(*[st.sampled_from([0, 1, 0.5, -2, 3, 1e-300, 1e50])] * 2)
pixels = st.sampled_from([0.01, 0.1, 1e-100, 1e100])
forms = st.sampled_from(["classify", "clear", "exercise", "topic", "apply", "add", "remove", "answer", "why", "forget"])
fields = st.dictionaries(st.sampled_from(["point", "value", "samples", "x₁", "x₂"]), values | st.just("1 2 A\n2 1 B"))
actions = st.one_of(
    st.fixed_dictionaries({"kind": st.just(kind), **rest})
    for kind, rest in {
        "set": {"name": names, "value": values},
        "submit": {"name": forms, "fields": fields},
        "drag": {"index": st.sampled_from([0, 1, 2, 99]), "to": places, "pixel": pixels},
        "stroke": {"points": st.lists(places, min_size=1, max_size=3), "pixel": pixels},
    }.items()
)


def offered(tab):
    """Every action that a button or a menu of the page can send, but for those that start long runs."""
    found, menu = [], None
    for name, attributes, _ in Document(tab.view["html"] + tab.view["settings_html"]).elements:
        value = attributes.get("value", "")
        if name == "select":
            menu = attributes.get("data-set")
        elif setting := menu if name == "option" else attributes.get("data-set"):
            found += [{"kind": "set", "name": setting, "value": value}] * (setting != "pair")
        elif name == "button" and "data-do" in attributes:
            found.append({"kind": "submit", "name": attributes["data-do"], "fields": {"value": value}})
    return found


def check_reload(tab):
    """A page's own address gives that page again, with no notes but those about its run."""
    shown = tab.view
    while shown["unfinished"]:
        shown = tab.set(stop=1).view
    again = tab.visit(tab.address).view
    assert again | {"notes": []} == shown | {"notes": [], "answers": None}
    assert set(again["notes"]) <= set(shown["notes"])
    assert not [note for note in again["notes"] if "=" in note or "link" in note or "dropped" in note]


@settings(max_examples=2 * settings().max_examples)
@given(st.sampled_from(ADDRESSES), st.dictionaries(names, values, max_size=3), st.data())
def test_any_address_and_action_give_a_page_that_reloads_or_a_refusal(address, extra, data):
    kept = {name: value for name, value in extra.items() if name not in ("steps", "points")}
    tab = Tab(f"{address}&{urlencode(kept)}")
    check_reload(tab)
    for _ in range(3):
        action = data.draw(st.sampled_from(offered(tab) or FILES) | actions | st.sampled_from(FILES))
        with suppress(RefusedError):
            tab.open("a.csv", action) if isinstance(action, bytes) else tab.visit(tab.address, action)
        check_reload(tab)
    with suppress(RefusedError):
        tab.export(data.draw(st.sampled_from(["saved", "steps", "python", "confusion", "prototypes-figure"])))


HOSTILE = ["<q>x</q>", '"><q q="', "' q='", "</textarea><q>", "</script><q>", "&lt;q&gt;", "$title"]


def check_text(tab, name):
    """`name` is shown as typed, and has become no element or attribute."""
    frames = [frame for frame in tab.view["frames"] if frame]
    slots = ("summary", "working", "table", "counter", "accuracy", "results", "caption", "readable")
    pieces = [tab.view["html"], tab.view["settings_html"], *(frame[slot] for frame in frames for slot in slots)]
    if not tab.view["page"]:
        pieces.append(tab.ask("part", name="exercise", fields={}))
    if tab.view["page"] == "solution":
        pieces += [tab.ask("part", name="check", fields={"count": "1", "mine": mine}) for mine in (name, "9 9\n8 8")]
    document = Document("".join(pieces))
    assert not [element for element in document.elements if "q" in (element.name, *element.attributes)]
    assert name in document.text
    assert "<q>" in name or "<q>" not in document.text


@settings(max_examples=settings().max_examples // 2)
@given(st.sampled_from(HOSTILE), st.sampled_from([2, 3, 6]), st.sampled_from(list(VARIANTS)), st.booleans())
def test_users_text_stays_text(name, dimensions, variant, is_upload):
    features, classes = tuple(name + "f" * n for n in range(dimensions)), (name, f"{name}b")
    rows = tuple((*(row * (n + 2) % 7 + 0.5 for n in range(dimensions)), row % 2) for row in range(6))
    if is_upload:
        content = io.StringIO()
        csv.writer(content).writerows([[*features, "class"], *([*row[:-1], classes[row[-1]]] for row in rows)])
        tab = Tab(f"?steps=3&variant={variant}").open(name, content.getvalue().encode()).set(features="all")
    else:
        named = tuple(f"{name}{number}" for number in range(len(rows)))
        typed = Typed(classes, rows, rows[:2], (), (rows[0][:-1],), features, named, named[:2], named[:1])
        tab = Tab("?" + experiment(f"dataset=typed&variant={variant}&shadow=features", typed).query)
    query = f"{tab.view['query']}&arithmetic=1&table=1&results=1&preview=1"
    point = "_".join("1" * dimensions)
    addresses = [f"?{query}&tool=add", f"?{query}&point={point}&all_data=1", f"compare?{query}", f"solution?{query}"]
    if dimensions == 2 and VARIANTS[variant].has_window:
        addresses.append(f"window?{query}&examine=1&show={joined(*TOPICS)}")
    for address in addresses:
        check_text(tab.visit(address), name)


def test_users_text_stays_out_of_the_offline_pages_markup():
    page = Tab("?steps=2").open("<q>.csv", table(("<q>", "</script>"))).export("page").decode()
    assert "<q>" not in page
    assert not Document(recording_in(page)["view"]["html"]).named("q")


@pytest.mark.parametrize("page", ["?", "compare?", "compare?sweep=&", "solution?", "window?examine=1&"])
def test_a_link_gives_nobody_else_an_upload(page):
    owner = Tab("?steps=20", Service()).open("secret.csv", table(("secret", "b"), heading="x,y,kind"))
    address, (file,) = f"{page}{owner.view['query']}&preview=1", owner.files.values()
    assert "secret" in json.dumps(owner.visit(address).view)
    assert file["key"] not in owner.address

    other = Tab("?steps=20", owner.service).open("mine.csv", table(rows=30))
    (own,) = other.files.values()
    guesses = [[], [own], [own | {"fingerprint": file["fingerprint"]}], [own | {"fingerprint": "", "key": "0" * 64}]]
    guesses += [[own | {"fingerprint": file["fingerprint"], "key": file["fingerprint"].ljust(64, "0")}]]
    for files in guesses:
        for name, message in [("page", {}), ("frames", {"steps": [0]}), ("export", {"kind": "saved"})]:
            body = owner.service.answer(name, json.dumps({"address": address, "files": files, **message}).encode()).body
            assert b"secret" not in body
            assert b"%</b>" not in body


def test_a_file_on_the_command_line_opens_for_everyone_and_can_be_come_back_to():
    tab = Tab("?", Service(open_file(table(), "pets.csv")))
    query = tab.view["query"]
    assert (tab.scene["plane"]["classes"], tab.view["notes"]) == (["cat", "dog"], [])
    assert tab.visit(f"compare?{query}").scene["plane"]["classes"] == ["cat", "dog"]
    assert tab.visit("?dataset=hand").link["dataset"] == "hand"
    assert "pets.csv" in tab.options("dataset")
    assert tab.set(dataset=f"file-{parameters(query)['file']}").scene["plane"]["classes"] == ["cat", "dog"]


def test_a_saved_experiment_on_the_command_line_opens_at_its_step():
    tab = Tab("?steps=20").open("a.csv", table()).set(step=7)
    opened = Tab("?", Service(open_file(tab.export("saved"), "a.json")))
    assert (opened.position["step"], opened.prototypes) == (7, tab.prototypes)


@settings(max_examples=settings().max_examples // 2)
@given(
    st.sampled_from(["dataset=blobs&points=60", "dataset=penguins", "dataset=wine&features=all", "dataset=hand"]),
    st.sampled_from([name for name in VARIANTS if VARIANTS[name].uses_classes]),
    st.sampled_from([0, 0.3]),
    st.integers(0, 8),
)
def test_the_results_are_those_of_brute_force(data, variant, test, step):
    link = f"{data}&variant={variant}&test={test}&steps=8&epochs=0&alpha=0.3"
    tab, result = Tab(f"?{link}&step={step}&results=1"), trained(link)
    points, run, y = result.points, result.run, result.points.data.y

    def predicted(t):
        distances = np.linalg.norm((points.X[:, None] - run.prototypes_at(t)) @ run.omega_at(t).T, axis=2)
        return result.training.labels[distances.round(10).argmin(axis=1)]

    def saved(kind, first):
        return np.array([row[first:] for row in csv.reader(tab.export(kind).decode().splitlines()[1:])], dtype=float)

    parts = [~points.is_test, points.is_test][: 1 + bool(test)]
    errors = np.array([[np.mean((predicted(t) != y)[rows]) for rows in parts] for t in range(9)])
    confusion = np.zeros([len(points.data.class_names)] * 2)
    np.add.at(confusion, (y[parts[-1]], predicted(step)[parts[-1]]), 1)
    assert saved("errors", 2) == pytest.approx(errors, abs=1e-4)
    assert saved("confusion", 1).tolist() == confusion.tolist()

    shown = Document(tab.frame["results"])
    figure = json.loads(next(it.attributes["data-figure"] for it in shown.elements if "data-figure" in it.attributes))
    assert np.transpose([line["y"] for line in figure["data"][: len(parts)]]) == pytest.approx(errors, abs=1e-4)
    rows = [row.pieces for row in shown.named("tr")]
    assert np.array([row[1:] for row in rows[1 : 1 + len(confusion)]], dtype=float).tolist() == confusion.tolist()
    places = [[float(cell.replace("−", "-")) for cell in row[2:4]] for row in rows[2 + len(confusion) :]]
    expected = (run.prototypes_at(step) * points.scale + points.offset)[:, :2]
    assert (np.abs(places - expected) < 1e-3 * np.ptp(points.data.X[:, :2], axis=0).max()).all()
