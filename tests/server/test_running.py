"""The server as a process: visitors who leave, Ctrl+C, HTTPS, `streamlit run`, and the size of a first visit."""

import gzip
import re
import ssl
import subprocess
import time
from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from websockets.sync.client import connect

from tests.chromium import launch
from tests.server import stand_in
from tests.server.stand_in import ROOT, is_running, processes_started
from tests.serving import Served, streamlit_run


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def sent(served, path, body=None, headers=()):
    connection = HTTPConnection("127.0.0.1", served.port, timeout=60)
    connection.request("GET" if body is None else "POST", path, body, dict(headers))
    return closing(connection)


def reply(*request, **options):
    with sent(*request, **options) as connection:
        response = connection.getresponse()
        return response.status, response.read()


def children(served):
    listed = Path(f"/proc/{served.process.pid}/task").glob("*/children")
    return [int(child) for file in listed for child in file.read_text().split()]


def test_work_is_dropped_when_its_visitor_leaves_and_on_ctrl_c(tmp_path):
    with Served(command=stand_in.command) as served:
        with sent(served, "/lvq/api/work", str(tmp_path)):
            until(lambda: processes_started(tmp_path))
            assert reply(served, "/lvq/api/size", "abc") == (200, b"3")
        until(lambda: not is_running(*processes_started(tmp_path)))

        with sent(served, "/lvq/api/work", str(tmp_path)) as waiting:
            until(lambda: len(processes_started(tmp_path)) == 2)
            workers = children(served)
            assert processes_started(tmp_path)[1] in workers
            served.press_ctrl_c()
            assert waiting.getresponse().status == 503
        assert served.process.wait(60) == 0
        until(lambda: not any(map(is_running, workers)))
        assert served.log.splitlines()[1:] == ["Stopped."]


def test_workers_import_nothing_from_the_users_folder(tmp_path):
    for name in ("random.py", "pickle.py", "finish"):
        (tmp_path / name).write_text("raise SystemExit")
    with Served(command=stand_in.command, folder=tmp_path) as served:
        assert reply(served, "/lvq/api/work", str(tmp_path))[0] == 200


def test_streamlit_run_has_the_same_defaults(monkeypatch):
    monkeypatch.setenv("STREAMLIT_SERVER_ALLOWED_HOSTS", "*.example")
    with Served(command=streamlit_run, folder=ROOT) as served:
        assert reply(served, "/", headers={"Host": "other.test"})[0] == 403
        status, page = reply(served, "/", headers={"Host": "ml.example"})
        assert status == 200
        script = re.search(r'src="\.(/static/js/[^"]+)"', page.decode())[1]
        assert (
            gzip.decompress(reply(served, script, headers={"Accept-Encoding": "gzip"})[1]) == reply(served, script)[1]
        )
        with connect(f"ws://127.0.0.1:{served.port}/_stcore/stream", origin=served.url, proxy=None) as websocket:
            assert websocket.response.status_code == 101
        served.press_ctrl_c()
        served.process.wait(60)
        assert f"lvqviz is at http://localhost:{served.port}/" in served.log
        assert "URL:" not in served.log  # Streamlit's own message, for which it may ask the internet.


@pytest.mark.long
def test_a_first_visit_is_under_three_megabytes():
    sizes = []
    with Served() as served, sync_playwright() as playwright, launch(playwright) as browser:
        page = browser.new_page()
        # In the week of New Year, Streamlit marks a slow start with 100 KB of fireworks.
        page.clock.set_system_time("2027-03-01")
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
        network.on("Network.webSocketFrameReceived", lambda event: sizes.append(len(event["response"]["payloadData"])))
        page.goto(served.url)
        page.locator("[data-testid=lvq-stage][data-step='0']").wait_for(timeout=90_000)
        page.wait_for_load_state("networkidle")
    print(f"A first visit is {sum(sizes):,} bytes.")
    assert 1_000_000 < sum(sizes) < 3_000_000


def test_with_a_certificate_it_serves_https(tmp_path, monkeypatch):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*make.split(), "-out", certificate, "-keyout", key], check=True, capture_output=True)
    monkeypatch.setenv("STREAMLIT_SERVER_SSL_CERT_FILE", str(certificate))
    monkeypatch.setenv("STREAMLIT_SERVER_SSL_KEY_FILE", str(key))
    monkeypatch.setattr(Served, "_answers", lambda served: "lvqviz is at https://" in served.log)
    context = ssl.create_default_context(cafile=certificate)
    with Served() as served, closing(HTTPSConnection("127.0.0.1", served.port, context=context)) as connection:
        connection.request("GET", "/_stcore/health")
        assert connection.getresponse().read() == b"ok"
