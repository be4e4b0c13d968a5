"""What an export does to its folder. A stand-in takes the place of Python for the browser, which is slow to write."""

import json
import stat
import sys

import pytest

from lvqviz.exports.assets import plotly_path
from lvqviz.server import cli
from lvqviz.site import export, first_views


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setattr(export, "runtime_files", lambda lessons: {})
    monkeypatch.setattr(export, "basic_plotly_path", plotly_path)
    monkeypatch.setattr(export, "licences", lambda: [("packages/numpy-2.6/LICENSE.txt", b"A licence.")])
    monkeypatch.setattr(first_views, "PAIRS", {})
    monkeypatch.setattr(first_views, "lesson_files", lambda folder: sorted(folder.glob("*.md")) if folder else [])

    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["lvqviz", "--export-site", *map(str, arguments)])
        cli.main()

    return command


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def test_a_later_export_replaces_the_earlier_one_and_nothing_else(run, tmp_path, monkeypatch):
    others = {"notes.pdf": b"1", "lessons/week-1.html": b"2", "lvq/files-old/a.txt": b"3", ".git/HEAD": b"4"}
    write(tmp_path / "site", others)
    run(tmp_path / "site")
    first = contents(tmp_path / "site")
    monkeypatch.setattr(export, "styles", lambda *_: "/* A later version. */")
    run(tmp_path / "site")
    run(tmp_path / "fresh")
    assert contents(tmp_path / "site") == contents(tmp_path / "fresh") | others
    # No cached script of the first can be mixed with the second's.
    assert [name for name in contents(tmp_path / "fresh") if name in first and not name.endswith("index.html")] == []


def test_a_web_server_may_read_it_and_it_has_the_fonts(run, tmp_path):
    run(tmp_path / "site")
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").touch()
    usual = {stat.S_IMODE((tmp_path / name).stat().st_mode) for name in ("folder", "file")}
    assert {stat.S_IMODE(path.stat().st_mode) for path in (tmp_path / "site").rglob("*")} == usual
    assert {path.name for path in tmp_path.rglob("*.woff2")} == {"Upright.woff2", "Italic.woff2"}
    assert [path.read_bytes() for path in tmp_path.glob("site/lvq/*/licences/packages/*/*")] == [b"A licence."]


@pytest.mark.parametrize("name", ["index.html", "lessons/index.html", "practice", "lvq"])
def test_a_file_in_the_way_is_named_before_anything_is_written(run, tmp_path, name):
    write(tmp_path, {name: b"\xffmine"})
    with pytest.raises(SystemExit, match=f"{name}.*Choose another folder"):
        run(tmp_path)
    assert contents(tmp_path) == {name: b"\xffmine"}


def test_a_table_cannot_be_put_on_the_site(run, tmp_path, capsys):
    with pytest.raises(SystemExit):
        run(tmp_path, "table.csv")
    assert "not allowed with argument --export-site" in capsys.readouterr().err


def lesson(link="dataset=hand", controls="", insight="Insight"):
    heading = f'title = "T"\nlink = "{link}"\nquestion = "Q"\nanswers = ["A", "B"]\nright = 1'
    return f"+++\n{heading}\ncontrols = {{{controls}}}\n+++\nOpening\n## Try it\nTrial\n## Why\n{insight}".encode()


def test_lessons_that_would_not_work_stop_the_export_before_it_changes_anything(run, tmp_path):
    write(tmp_path, {"good.md": lesson(controls='start = ["samples"]')})
    run(tmp_path / "site", "--lessons", tmp_path)
    before = contents(tmp_path / "site")
    faulty = {
        "broken.md": (b"Hello", "it needs a heading"),
        "linked.md": (lesson("start=kmeans"), "no k-means"),
        "listed.md": (lesson(controls='start = ["samples", "kmeans"]'), "no k-means"),
        "offered.md": (lesson(controls="start = []"), "no k-means"),
        "quoted.md": (lesson(insight="{{accuracy start=kmeans}}"), "no k-means"),
        "uploaded.md": (lesson("dataset=upload&file=0123456789"), "file"),
    }
    write(tmp_path, {name: content for name, (content, _) in faulty.items()})
    with pytest.raises(SystemExit, match="The site was not exported") as stopped:
        run(tmp_path / "site", "--lessons", tmp_path)
    for line, (name, (_, words)) in zip(str(stopped.value).splitlines()[1:], faulty.items(), strict=True):
        assert line.startswith(f"  {name}: ")
        assert words in line
    assert contents(tmp_path / "site") == before


def test_no_practice_question_is_made_in_advance(run, tmp_path):
    run(tmp_path)
    pages = {json.loads(path.read_bytes())["page"] for path in tmp_path.glob("lvq/*/views/*.json")}
    assert pages == {"", "window", "compare"}
