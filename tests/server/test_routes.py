import gzip
import itertools

import pytest
import streamlit as st

from lvqviz.ui import server
from tests.server.client import call, request

SCENE = [b'{"query": ', b'"dataset=hand"}']


def test_an_endless_body_is_cut_off_at_the_cap():
    reply = request("/lvq/api/scene", itertools.repeat(b" " * 50_000))
    assert (reply.status, reply.json) == (413, {"error": "The request is larger than the limit of 200 KB."})


def test_an_unknown_message_is_not_found():
    assert request("/lvq/api/nope", SCENE).status == 404


@pytest.mark.parametrize(
    ("origin", "status"),
    [("http://localhost:8501", 200), ("https://localhost:8501", 200), ("http://localhost:9", 403), ("null", 403)],
)
def test_only_our_own_pages_may_post(origin, status):
    assert request("/lvq/api/scene", SCENE, [("origin", origin)]).status == status


def test_a_foreign_websocket_is_closed_before_streamlit_sees_it():
    sent = call("/_stcore/stream", headers=[("origin", "http://localhost:9")], kind="websocket")
    assert sent == [{"type": "websocket.close", "code": 1008}]


def test_the_players_files_are_served_and_revalidated():
    module = request("/lvq/web/mount.js")
    assert (module.status, module.headers["content-type"]) == (200, "text/javascript")
    assert module.headers["cache-control"] == "no-cache"
    plotly = request("/lvq/plotly.js")
    assert b"plotly.js v" in gzip.decompress(plotly.body)[:200]
    assert request("/lvq/plotly.js", headers=[("if-none-match", plotly.headers["etag"])]).status == 304


def test_files_beside_the_players_folder_are_not_served():
    assert request("/lvq/web/../server.py").status == 404


@pytest.mark.parametrize("base", ["class/lvq", "/class/lvq/"])
def test_routes_follow_the_base_path(base, monkeypatch):
    monkeypatch.setattr(st, "get_option", {"server.baseUrlPath": base}.get)
    assert {route.path[:15] for route in server.routes()} == {"/class/lvq/lvq/"}
    assert request("/class/lvq/lvq/api/scene", SCENE).status == 200
