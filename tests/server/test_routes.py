import gzip
import itertools
import time
from importlib.resources import files

import anyio
import pytest
import streamlit as st
from starlette.routing import WebSocketRoute

from lvqviz import limits
from lvqviz.exports.assets import WEB
from lvqviz.server import access, api
from tests.server import client
from tests.server.stand_in import StandIn

PUBLIC = "ml.example"


def request(*arguments, **options):
    return client.request(*arguments, service=StandIn(), **options)


@pytest.fixture(autouse=True)
def options(monkeypatch):
    """Streamlit's options, for a test to change."""
    changed, usual = {"server.address": "localhost"}, st.get_option
    monkeypatch.setattr(st, "get_option", lambda name: changed[name] if name in changed else usual(name))
    access._log_once.cache_clear()
    return changed


@pytest.mark.parametrize(("name", "limit"), [("scene", "400 KB"), ("file", "64 MB")])
def test_an_endless_body_is_cut_off_at_the_cap(name, limit):
    reply = request(f"/lvq/api/{name}", itertools.repeat(b" " * 50_000))
    assert reply.status == 413
    assert reply.json["error"].endswith(f"larger than the limit of {limit}.")


@pytest.mark.parametrize(("name", "size"), [("scene", 400_000), ("file", limits.SAVED_BYTES + 1_000)])
def test_a_body_at_the_cap_arrives_whole(name, size):
    assert int(request(f"/lvq/api/{name}", [b"a", bytes(size - 1)]).body) == size
    assert request(f"/lvq/api/{name}", [b"a", bytes(size)]).status == 413


def test_a_fault_goes_to_the_log_and_not_to_the_visitor(caplog):
    reply = request("/lvq/api/fault", [])
    assert (reply.status, list(reply.json)) == (500, ["error"])
    assert b"secret" not in reply.body
    assert "RuntimeError: a secret" in caplog.text


def test_the_service_is_told_again_and_again_to_clear_out(monkeypatch):
    monkeypatch.setattr(api, "EXPIRY_SECONDS", 0)
    monkeypatch.setattr(api, "WorkerPool", client.PoolInThisProcess)
    monkeypatch.setattr(api, "_on_stop_signal", lambda stop: None)
    service, deadline = StandIn(), time.monotonic() + 30

    async def run():
        async with api.Api(service).running():
            while service.expiries < 2 and time.monotonic() < deadline:
                await anyio.sleep(0)

    anyio.run(run)
    assert service.expiries >= 2


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST.:8501", "127.0.0.1:8501", "[::1]:8501", "a.localhost:80"])
def test_loopback_names_are_answered(host):
    assert request("/lvq/api/scene", [], {"host": host, "origin": f"http://{host}"}).status == 200


@pytest.mark.parametrize("host", [PUBLIC, "localhost.example", "127.0.0.1.example", "notlocalhost", "", "[", "a:b"])
def test_on_loopback_no_other_name_is_answered(host, caplog):
    assert request("/lvq/api/scene", [], {"host": host, "origin": f"http://{host}"}).status == 403
    page = request("/", headers={"host": host})
    assert page.status == 403
    assert b"--allow-host" in page.body
    assert caplog.text.count("does not answer to the name") == 1


@pytest.mark.parametrize(
    ("changed", "public_names"),
    [
        ({}, [PUBLIC]),
        ({}, [f"https://{PUBLIC}/lvq"]),
        ({"server.corsAllowedOrigins": [f"https://{PUBLIC}"]}, []),
        ({"browser.serverAddress": PUBLIC}, []),
    ],
)
@pytest.mark.parametrize("host", [PUBLIC, "127.0.0.1:8501"])
def test_a_named_proxy_works_whether_or_not_it_rewrites_host(options, changed, public_names, host):
    options.update(changed)
    for origin, status in [(f"https://{PUBLIC}", 200), ("https://other.example", 403), ("null", 403)]:
        reply = request("/lvq/api/scene", [], {"host": host, "origin": origin}, public_names=public_names)
        assert reply.status == status


@pytest.mark.parametrize(
    ("patterns", "host", "status"),
    [([], PUBLIC, 200), (["*.example"], PUBLIC, 200), ([PUBLIC], "other.example", 403), ([PUBLIC], "localhost", 200)],
)
def test_open_to_the_network_any_name_is_answered_unless_some_are_listed(options, patterns, host, status):
    options.update({"server.address": "0.0.0.0", "server.allowedHosts": patterns})
    assert request("/lvq/api/scene", [], {"host": host}).status == status


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"origin": "https://localhost:8501"}, 200),
        ({"origin": "https://localhost", "host": "localhost:443"}, 200),
        ({"origin": f"https://{PUBLIC}", "x-forwarded-host": f"{PUBLIC}, inner.example"}, 200),
        ({"origin": "http://localhost:9"}, 403),
        ({"origin": "http://localhost"}, 403),
        ({"origin": "null"}, 403),
    ],
)
def test_only_our_own_pages_may_post(headers, status):
    assert request("/lvq/api/scene", [], headers).status == status


def test_switching_streamlits_origin_check_off_leaves_the_host_check_on(options):
    options["server.enableCORS"] = False
    assert request("/lvq/api/scene", [], {"origin": f"https://{PUBLIC}"}).status == 200
    assert request("/lvq/api/scene", [], {"host": PUBLIC}).status == 403


def test_any_page_may_link_to_ours_but_a_refused_page_gets_a_script_that_says_why():
    headers = {"referer": f"https://{PUBLIC}/lvq/"}
    assert request("/lvq/web/icon.svg", headers=headers).body == (WEB / "icon.svg").read_bytes()
    script = request("/lvq/plotly.js", headers=headers)
    assert script.body.startswith(b"document.body.textContent = ")
    assert f"--allow-host {PUBLIC}".encode() in script.body
    assert script.headers["cache-control"] == "no-store"


def test_streamlit_never_sees_an_origin_that_it_would_look_up():
    seen = []

    async def stream(websocket):
        seen.append(websocket.headers.get("origin"))

    common = {"kind": "websocket", "routes": [WebSocketRoute("/stream", stream)], "service": StandIn()}
    origin = {"origin": f"https://{PUBLIC}"}
    assert client.call("/stream", headers=origin, **common) == [{"type": "websocket.close", "code": 1008}]
    assert seen == []
    client.call("/stream", headers=origin, public_names=[PUBLIC], **common)
    assert seen == [None]


def test_plotly_is_the_installed_packages_and_is_revalidated():
    installed = files("plotly").joinpath("package_data", "plotly.min.js").read_bytes()
    plain, packed = (request("/lvq/plotly.js", headers={"accept-encoding": name}) for name in ("identity", "gzip"))
    assert plain.body == gzip.decompress(packed.body) == installed
    assert int(packed.headers["content-length"]) == len(packed.body)
    assert (packed.headers["content-type"], packed.headers["cache-control"]) == ("text/javascript", "no-cache")
    again = {"accept-encoding": "gzip", "if-none-match": packed.headers["etag"]}
    assert request("/lvq/plotly.js", headers=again).status == 304


@pytest.mark.parametrize("path", ["../server.py", "../limits.py", "missing.js"])
def test_only_the_players_files_are_served(path):
    assert request(f"/lvq/web/{path}", headers={"accept-encoding": "gzip"}).status == 404


@pytest.mark.parametrize("base", ["class/lvq", "/class/lvq/"])
def test_routes_follow_the_base_path(options, base):
    options["server.baseUrlPath"] = base
    assert request("/class/lvq/lvq/api/scene", []).status == 200
    assert request("/lvq/api/scene", []).status == 404
