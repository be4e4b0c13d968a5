"""Python for the browser. The first run on a machine downloads Pyodide and the wheels."""

import gzip
import re
from base64 import b64decode
from io import BytesIO
from zipfile import ZipFile

import pytest

from lvqviz.site import runtime
from lvqviz.site.export import export_site
from tests.service.tab import Tab


@pytest.mark.long
def test_a_second_export_downloads_nothing_and_holds_only_what_is_needed(monkeypatch):
    runtime._cached_downloads()
    monkeypatch.delattr(runtime, "_download")
    files = runtime.runtime_files()
    with ZipFile(BytesIO(files["packages.zip"])) as packages, ZipFile(BytesIO(files["lvqviz.zip"])) as own:
        names = packages.namelist() + own.namelist()
    assert {"numpy/__init__.pyc", "lvqviz/core/rules.pyc", "lvqviz/datasets/iris.csv"} <= set(names)
    assert [
        name for name in names if name.endswith((".py", ".pyi")) or "/tests/" in name or "lvqviz/server/" in name
    ] == []


@pytest.mark.long  # It needs Node.
def test_all_that_is_shipped_has_the_text_of_its_licence():
    texts = {name: " ".join(text.decode().split()) for name, text in runtime.licences()}
    expected = {
        "lvqviz.txt": "the lvqviz contributors Permission is hereby granted",
        "plotly.txt": "Permission is hereby granted",
        "pyodide.txt": "Mozilla Public License Version 2.0",
        "python.txt": "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2",
        "source-sans.txt": "SIL OPEN FONT LICENSE Version 1.1",
        "datasets.txt": "CC BY 4.0",
    }
    assert [
        name for name, words in expected.items() if words not in texts[name] or name not in texts["NOTICE.txt"]
    ] == []
    for wheel in runtime.WHEELS:
        folder = wheel.replace("-", "_").replace("==", "-")
        assert re.search("Permission is hereby granted|Redistribution and use", texts[f"packages/{folder}/LICENSE.txt"])


def test_the_offline_page_keeps_plotlys_notice():
    packed = re.search(rb'unpacked\("(.+?)"\)', Tab("?dataset=hand").export("page"))[1]
    assert re.search(
        rb"Copyright .* Plotly.*Licensed under the MIT", gzip.decompress(b64decode(packed))[:200], re.DOTALL
    )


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
        export_site(tmp_path / "site")
    assert list((tmp_path / "cache").iterdir()) == []
    assert not (tmp_path / "site").exists()
