import json
import pickle
import tracemalloc
from threading import Thread

import pytest

from lvqviz.link import attachment
from lvqviz.link.actions import StoredFile
from lvqviz.link.edits import Draw, Typed
from lvqviz.link.position import Position
from lvqviz.service import Service, computing
from lvqviz.service.cache import Cache
from lvqviz.service.computing import stage_bytes
from lvqviz.service.jobs import run_here
from lvqviz.service.messages import ToSidebar
from lvqviz.stage import run_stage
from lvqviz.stage.run_stage import stage_of
from tests.runs.helpers import experiment, table
from tests.service.tab import Tab
from tests.tables.files import workbook


def test_an_upload_outlasts_a_restart_and_goes_when_it_is_forgotten():
    tab = Tab("?steps=20", Service()).open("pets.csv", table())
    shown, (key,) = tab.view, tab.files
    tab.service = Service()
    assert tab.visit(tab.address).view == shown
    assert tab.service.uploads.find(key)
    tab.send("forget")
    assert not tab.service.uploads.find(key)
    assert not tab.service.runs.find(f"{key} {shown['query']}")


def test_a_visitor_sees_their_own_name_for_a_file_that_another_has_too():
    first = Tab("?steps=20", Service()).open("private.csv", table())
    assert "private" not in str(Tab("?steps=20", first.service).open("mine.csv", table()).view)


@pytest.mark.parametrize("page", ["?", "compare?", "solution?last=1&", "window?examine=1&"])
def test_others_are_answered_while_a_page_waits_for_its_run(page, monkeypatch):
    service, statuses = Service(), []

    def ask(query, run_in_worker):
        body = json.dumps({"address": f"{page}dataset=hand&{query}"}).encode()
        statuses.append(service.answer("page", body, run_in_worker).status)

    def after_another_visitor(job):
        other = Thread(target=ask, args=("seed=2", run_here), daemon=True)
        other.start()
        other.join(20)
        assert not other.is_alive()
        return run_here(job)

    monkeypatch.setattr(computing, "LONG_SECONDS", 0)
    ask("seed=1", after_another_visitor)
    assert len(statuses) > 1
    assert set(statuses) == {200}


class Host(Service):
    """Runs each job on a copy of its arguments, as another process would."""

    def __init__(self):
        super().__init__()
        self.jobs, self.is_in_worker = [], False

    def answer(self, name, body):
        return super().answer(name, body, self._run)

    def _run(self, job):
        self.jobs.append(job)
        self.is_in_worker = True
        try:
            return run_here(pickle.loads(pickle.dumps(job)))
        finally:
            self.is_in_worker = False

    def places_of(self, module, name, monkeypatch):
        """Gives a list that gains "worker" or "server" at each call of that function."""
        places, function = [], getattr(module, name)

        def noted(*arguments, **options):
            places.append("worker" if self.is_in_worker else "server")
            return function(*arguments, **options)

        monkeypatch.setattr(module, name, noted)
        return places


@pytest.mark.parametrize(
    ("link", "edits", "is_long"),
    [
        ("", (), False),
        ("variant=gmlvq", (), False),
        ("dataset=iris&features=all", (), False),
        ("dataset=digits&variant=gmlvq&steps=1000", (), True),
        ("dataset=digits&prototypes=10", (), True),
        ("dataset=clouds&dimensions=64&points=30000&steps=10", (), True),
        ("points=10000&variant=glvq&prototypes=50&steps=500", (), True),
        ("dataset=drawn&epochs=10", (Draw(0, ((0.5, 0.5),) * 5000),), True),
    ],
)
def test_features_prototypes_and_drawn_points_can_make_a_job_long(link, edits, is_long):
    assert (computing.seconds_to_train(experiment(link, *edits), None) > computing.LONG_SECONDS) == is_long


def test_what_all_frames_share_is_worked_out_with_the_run(monkeypatch):
    host = Host()
    places = host.places_of(run_stage, "usual_half_width", monkeypatch)
    Tab("?dataset=digits&variant=gmlvq&steps=300", host).ask("frames", steps=[7])
    assert places == ["worker"]


def test_a_table_is_read_once_for_each_encoding_and_never_in_the_server(monkeypatch):
    monkeypatch.setattr(computing, "LONG_SECONDS", 0)
    host = Host()
    places = host.places_of(attachment, "read_table", monkeypatch)
    content = "x,y,z,вид\n1,2,3,a\n2,1,5,b\n3,4,1,a\n4,3,2,b\n".encode("cp1251")
    first, second = (Tab("?steps=20", host).open("plants.csv", content) for _ in range(2))
    for alpha in (0.2, 0.3):
        assert "вид" in first.set(encoding="cp1251", alpha=alpha, features="all").options("label")
        assert "вид" not in second.set(alpha=alpha).options("label")
        assert host.sidebar(ToSidebar(first.address, tuple(StoredFile(**file) for file in first.files.values())))
    assert places == ["worker", "worker"]
    first.send("forget")
    assert not host.uploads._entries


def test_a_links_sheet_is_read_once_and_never_in_the_server(monkeypatch):
    monkeypatch.setattr(computing, "LONG_SECONDS", 0)
    host, rows = Host(), [["x", "y", "class"], [1, 2, "a"], [2, 1, "b"], [3, 4, "a"], [4, 3, "b"]]
    places = host.places_of(attachment, "read_table", monkeypatch)
    tab = Tab("?steps=20", host).open("plants.xlsx", workbook(Data=rows, Other=[["u", "v", "kind"], *rows[1:]]))
    tab.visit(tab.address.replace("sheet=Data", "sheet=Other")).set(alpha=0.2)
    assert "kind" in tab.options("label")
    assert places == ["worker", "worker"]


def test_a_cache_too_full_for_a_file_and_its_other_reading_still_answers(monkeypatch):
    monkeypatch.setattr("lvqviz.service.cache.LARGEST_SHARE", 1)
    monkeypatch.setattr("lvqviz.service.service.UPLOAD_CACHE_BYTES", 1000)
    tab = Tab("?steps=20", Service()).open("pets.csv", table()).set(encoding="cp1251")
    assert tab.scene["history"]["length"] == 20


def test_two_entries_fit_together_however_large():
    cache = Cache(100)
    for side in ("left", "right"):
        cache.remember(side, lambda: "made", lambda _: 90)
    assert cache.find("left") == cache.find("right") == "made"


def test_the_cache_keeps_the_latest_entry_and_stays_within_its_bound():
    cache = Cache(100)
    for key in map(str, range(30)):
        cache.remember(key, lambda: "made", lambda _: 30)
        assert cache.find(key) == "made"
    assert sum(bool(cache.find(str(key))) for key in range(30)) == 3


@pytest.mark.parametrize(
    ("link", "edits"),
    [
        ("", ()),
        ("variant=gmlvq&steps=1500", ()),
        ("variant=glvq&steps=2500", ()),
        ("dataset=digits&steps=300", ()),
        ("dataset=wine&features=all&variant=gmlvq&steps=500", ()),
        ("dataset=clouds&dimensions=64&points=30&variant=gmlvq&steps=4000", ()),
        ("dataset=xor&points=30000&steps=10", ()),
        ("prototypes=50&steps=10", ()),
        ("dataset=gaussians&variant=lvq2&prototypes=1&schedule=constant&steps=50000", ()),
        ("dataset=drawn", (Draw(0, ((0.5, 0.5),) * 15_000),)),
        ("dataset=typed&one_pass=0&steps=1", (Typed(("A", "B"), ((0, 0, 0), (1, 1, 1)) * 6000, ()),)),
    ],
)
def test_a_run_is_counted_at_about_what_it_holds(link, edits):
    def opened(make):
        stage = make()
        if stage.trained:
            stage.frame(0, Position(layers=("wrong",)))
        return stage

    query = experiment(link, *edits).query
    # Making it once fills the caches that runs share. A long run comes pickled from a worker.
    from_worker = pickle.dumps(opened(lambda: stage_of(experiment(query))))
    for make in (lambda: stage_of(experiment(query)), lambda: pickle.loads(from_worker)):
        tracemalloc.start()
        try:
            stage = opened(make)
            held = tracemalloc.get_traced_memory()[0]
        finally:
            tracemalloc.stop()
        assert held < stage_bytes(stage) < 6 * held
