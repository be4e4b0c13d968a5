"""What an export does to its folder. A stand-in takes the place of Python for the browser, which is slow to write."""

import stat
import sys

import pytest

from lvqviz.site import export, first_views
from lvqviz.ui import cli


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setattr(export, "write_runtime", lambda folder, lessons: None)
    monkeypatch.setattr(export, "basic_plotly_path", export.plotly_path)
    monkeypatch.setattr(first_views, "PAIRS", {})
    monkeypatch.setattr(first_views, "PRACTICE_SEEDS", [1])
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
    monkeypatch.setattr(export, "NOTICE", "A later version.")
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


def test_lessons_that_will_not_work_are_named(run, tmp_path, capsys):
    heading = b'title = "T"\nlink = "start=kmeans"\nquestion = "Q"\nanswers = ["A", "B"]\nright = 1'
    kmeans = b"+++\n%s\n+++\nOpening\n## Try it\nTrial\n## Why\nInsight" % heading
    write(tmp_path, {"broken.md": b"Hello", "means.md": kmeans})
    run(tmp_path / "site", "--lessons", tmp_path)
    broken, means = capsys.readouterr().err.splitlines()
    assert "broken.md will not work on the site: it needs a heading" in broken
    assert "means.md will not work on the site: there is no k-means" in means
