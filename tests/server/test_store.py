import gc
import threading
import tracemalloc

import pytest
from cachetools import LRUCache

from lvqviz.experiment.edits import Draw, Typed
from lvqviz.experiment.loading import open_file
from lvqviz.experiment.settings import Settings
from lvqviz.ui import store
from lvqviz.view.frame import Extras, RunFrames
from lvqviz.view.scene import scene
from tests.experiment.helpers import experiment, table
from tests.server.client import ask


def test_an_upload_is_reached_by_its_token_alone_and_goes_with_its_holder():
    opened = open_file(table(), "pets.csv", Settings(steps=20))
    query, token = opened.experiment.query, store.attach(opened.attachment)
    other = open_file(table(rows=30), "pets.csv", Settings()).attachment

    def reaches(token):
        saved = ask("export", query=query, token=token, kind="saved", step=0)
        return [b'"cat"' in reply.body for reply in (saved, ask("scene", query=query, token=token))]

    assert all(reaches(token))
    for guess in ("", token[:-1], opened.attachment.fingerprint, store.attach(other)):
        assert not any(reaches(guess))

    threads = set(threading.enumerate())
    del opened
    gc.collect()
    for thread in set(threading.enumerate()) - threads:
        thread.join()
    assert token not in store._attachments
    assert all(key[0] != token for key in store._runs)
    assert not any(reaches(token))


def test_the_cache_keeps_the_recent_runs_within_its_bound(monkeypatch):
    monkeypatch.setattr(store, "_runs", LRUCache(1_000_000, store._bytes))
    small_runs = [store.frames_of(experiment(f"dataset=hand&seed={seed}"), "") for seed in range(30)]
    assert 1 < len(store._runs) < 12
    assert store.frames_of(experiment("dataset=hand&seed=29"), "") is small_runs[-1]


@pytest.mark.parametrize(
    ("link", "edits"),
    [
        ("", ()),
        ("variant=gmlvq&steps=1500", ()),
        ("variant=glvq&steps=2500", ()),
        ("dataset=xor&points=30000&steps=10", ()),
        ("prototypes=50&steps=10", ()),
        ("dataset=gaussians&variant=lvq2&prototypes=1&schedule=constant&steps=50000", ()),
        ("dataset=drawn", (Draw(0, ((0.5, 0.5),) * 15_000),)),
        ("dataset=typed&one_pass=0&steps=1", (Typed(("A", "B"), ((0, 0, 0), (1, 1, 1)) * 6000, ()),)),
    ],
)
def test_a_run_is_counted_at_about_what_it_holds(link, edits, monkeypatch):
    def opened():
        found = store.frames_of(experiment(query), "")
        scene(found)
        if isinstance(found, RunFrames):
            found.frame(0, Extras(wrong=True))
        return found

    query = experiment(link, *edits).query
    opened()  # fills the caches that runs share
    monkeypatch.setattr(store, "_runs", LRUCache(store.CACHE_BYTES, store._bytes))
    tracemalloc.start()
    try:
        found = opened()
        held = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert held < store._bytes(found) < 6 * held
