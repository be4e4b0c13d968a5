"""Python in a Web Worker. The first run on a machine downloads Pyodide and the wheels."""

import shutil
from zipfile import ZipFile

import numpy as np
import pytest
from playwright.sync_api import sync_playwright

from lvqviz.service.assets import WEB
from lvqviz.site import runtime
from tests.chromium import launch
from tests.serving import plain_web_space

# It uses every wheel, and gives the worker's side of each kind of reply.
SERVICE = b"""
import cachetools, contourpy, markdown_it, msgspec, numpy
from lvqviz.service.jobs import Job

class Service:
    def __init__(self, lessons):
        self.lessons = lessons

    def answer(self, name, body, run_in_worker):
        if name == "draw":
            drawn = run_in_worker(Job("", 0, numpy.random.default_rng(body[0]).normal, (0, 1, 3)))
            return 200, "application/json", msgspec.json.encode(drawn.tolist())
        if name == "lesson":
            return 404, "text/html", markdown_it.MarkdownIt().render((self.lessons / "1.md").read_text()).encode()
        raise RuntimeError("a secret")
"""

ASK = """names => new Promise((resolve) => {
  const [worker, posted] = [new Worker("lvq/web/hosts/python-worker.js", { type: "module" }), []];
  worker.onerror = () => resolve(posted);
  worker.onmessage = ({ data }) => {
    posted.push(data.body ? { ...data, body: new TextDecoder().decode(data.body) } : data);
    if (data.id === names.length - 1) resolve(posted);
  };
  names.forEach((name, id) => worker.postMessage({ id, name, body: new Uint8Array([7]) }));
})"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    lessons, site = tmp_path_factory.mktemp("lessons"), tmp_path_factory.mktemp("web") / "course" / "lvq"
    (lessons / "1.md").write_text("*α*", encoding="utf-8")
    own_files = runtime._own_files
    replaced = {"lvqviz/__init__.py": b"", "lvqviz/service/__init__.py": SERVICE}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runtime, "_own_files", lambda folder: (dict(own_files(folder)) | replaced).items())
        runtime.write_runtime(site / "lvq" / "python", lessons)
    shutil.copytree(WEB / "hosts", site / "lvq" / "web" / "hosts")
    return site


def ask(site, names, missing=None):
    """What the worker posted. Every request must stay within the site."""
    with plain_web_space(site.parents[1]) as url, sync_playwright() as playwright, launch(playwright) as browser:
        page, requests = browser.new_page(), []
        page.goto(f"{url}/course/lvq/")
        page.on("request", lambda request: requests.append(request.url))
        if missing:
            page.route(f"**/{missing}", lambda route: route.fulfill(status=404))
        posted = page.evaluate(ASK, names)
    assert f"{url}/course/lvq/lvq/python/lvqviz.zip" in requests
    assert all(request.startswith((f"{url}/course/lvq/", f"{url}/favicon")) for request in requests)
    return posted


def test_the_worker_starts_under_a_sub_path_and_answers_in_order(site):
    *loading, draw, fault, lesson = ask(site, ["draw", "fault", "lesson"])
    progress = [message["progress"] for message in loading]
    assert progress == sorted(set(progress))
    assert (progress[0], *progress[-2:]) == (0, 0.8, 1)
    assert list(map(float, draw["body"][1:-1].split(","))) == np.random.default_rng(7).normal(0, 1, 3).tolist()
    assert (fault["id"], fault["status"]) == (1, 500)
    assert "secret" not in fault["body"]
    assert lesson == {"id": 2, "status": 404, "type": "text/html", "body": "<p><em>α</em></p>\n"}


@pytest.mark.parametrize("missing", ["packages.zip", "pyodide.asm.wasm"])
def test_a_missing_file_is_reported(site, missing):
    *_, failure, reply = ask(site, ["draw"], missing)
    assert "could not be started" in failure["failed"]
    assert reply["status"] == 500


def test_only_what_is_needed_is_copied(site):
    with ZipFile(site / "lvq/python/packages.zip") as packages, ZipFile(site / "lvq/python/lvqviz.zip") as own:
        names = packages.namelist() + own.namelist()
    assert {"numpy/__init__.pyc", "lvqviz/core/rules.pyc", "lvqviz/datasets/iris.csv"} <= set(names)
    assert [name for name in names if name.endswith((".py", ".pyi")) or "/tests/" in name or "lvqviz/ui/" in name] == []


def test_a_second_export_downloads_nothing(site, tmp_path, monkeypatch):
    monkeypatch.delattr(runtime, "_download")
    runtime.write_runtime(tmp_path)
    assert (tmp_path / "packages.zip").read_bytes() == (site / "lvq/python/packages.zip").read_bytes()


@pytest.mark.parametrize(
    ("npm", "has_pip", "words"),
    [
        (None, True, "needs npm. Install Node.js"),
        ("exit 0", False, "needs pip. Install it with: .* -m ensurepip"),
        ("echo no network >&2; exit 1", True, "npm could not fetch pyodide.*\n  no network"),
    ],
)
def test_a_missing_or_failing_tool_is_named_and_leaves_nothing(tmp_path, monkeypatch, npm, has_pip, words):
    if npm:
        (tmp_path / "npm").write_text(f"#!/bin/sh\n{npm}\n")
        (tmp_path / "npm").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(runtime, "find_spec", lambda name: has_pip)
    monkeypatch.setattr(runtime, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    with pytest.raises(runtime.ExportError, match=words):
        runtime.write_runtime(tmp_path / "site")
    assert list((tmp_path / "cache").iterdir()) == []
    assert not (tmp_path / "site").exists()
