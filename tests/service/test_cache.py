import json
import pickle
import tracemalloc
from threading import Thread

import pytest

from lvqviz.experiment.edits import Draw, Typed
from lvqviz.experiment.position import Position
from lvqviz.service import Service, computing
from lvqviz.service.cache import Cache
from lvqviz.service.computing import stage_bytes
from lvqviz.service.jobs import run_here
from lvqviz.view.stages import RunStage
from tests.experiment.helpers import experiment, table
from tests.service.tab import Tab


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
        assert statuses == [200]
        return run_here(job)

    monkeypatch.setattr(computing, "LONG_SECONDS", 0)
    ask("seed=1", after_another_visitor)
    assert statuses == [200, 200]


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
        if stage.run_frames:
            stage.frame(0, Position(layers=("wrong",)))
        return stage

    query = experiment(link, *edits).query
    # Making it once fills the caches that runs share. A long run comes pickled from a worker.
    from_worker = pickle.dumps(opened(lambda: RunStage.of(experiment(query))))
    for make in (lambda: RunStage.of(experiment(query)), lambda: pickle.loads(from_worker)):
        tracemalloc.start()
        try:
            stage = opened(make)
            held = tracemalloc.get_traced_memory()[0]
        finally:
            tracemalloc.stop()
        assert held < stage_bytes(stage) < 6 * held
