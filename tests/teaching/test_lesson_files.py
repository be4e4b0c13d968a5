"""A teacher's own lessons, and the figures that follow a lesson's controls."""

import re
from pathlib import Path

import pytest

from lvqviz.data.dataset import DataError
from lvqviz.service import Service
from lvqviz.teaching.lesson import lesson_files, read_lesson
from lvqviz.teaching.placeholders import subject
from tests.service.tab import Tab

BUILT_IN = len(lesson_files())
GUIDE = Path(__file__).parents[2] / "CONTRIBUTING.md"
EXAMPLE = re.search(r"```markdown\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)[1]


def first_own_lesson(folder):
    return Tab(f"lessons?lesson={BUILT_IN + 1}", Service(lessons=folder))


def title(tab):
    return tab.html.named("h1")[0].text


def alert(tab):
    return next(element.text for element in tab.html.named("p") if element.attributes.get("role") == "alert")


def readout(tab):
    return next(it.text for it in tab.html.named("div") if it.attributes.get("class") == "lvq-readout")


def test_a_teacher_s_lessons_follow_the_built_in_ones(tmp_path):
    (tmp_path / "00-xor.md").write_bytes(EXAMPLE.replace("\n", "\r\n").encode("utf-8-sig"))
    tab = Tab(f"lessons?lesson={BUILT_IN}", Service(lessons=tmp_path)).submit("why").follow("Next lesson")
    assert title(tab) == f"{BUILT_IN + 1}. Two are not enough"
    assert len(tab.set(prototypes=4).scene["prototypes"]) == 8
    assert re.search(r"Eight score \d+%.*Go on to practice", tab.submit("why").html.text, re.DOTALL)


def test_a_file_with_a_built_in_name_replaces_that_lesson(tmp_path):
    (tmp_path / lesson_files()[1].name).write_text(EXAMPLE, encoding="utf-8")
    assert len(lesson_files(tmp_path)) == BUILT_IN
    assert title(Tab("lessons?lesson=2", Service(lessons=tmp_path))) == "2. Two are not enough"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("## Why", "## Because", "## Why"),
        ("right = 2", "right = 9", "not the number of an answer"),
        ("right = 2", "right = two", "line 6"),
        ("{{accuracy}}", "{{wobble}}", "wobble"),
        ("{{accuracy}}", "{{accuracy step=99999}}", "step=99999"),
        ("accuracy prototypes=4", "accuracy protos=4", "protos"),
        ("seed=1", "sede=1", "sede"),
        ("dataset=xor", "variant2=lvq3&dataset=xor", "variant2"),
        ("dataset=xor", "http://localhost:8501/compare?dataset=xor", "playground"),
        ("dataset=xor", "dataset=upload", "Upload a table"),
        ("right = 2", 'right = 2\nedits = [{ kind = "remove", label = 0, number = 7 }]', "no effect"),
        ("seed=1", "alpha=3", "alpha=3"),
        ("title =", "tilte =", "tilte"),
        ("{ prototypes =", "{ gap =", "gap"),
        ("{ prototypes =", "{ dataset = [], features =", "list of choices"),
        ("prototypes = []", 'prototypes = ["many"]', "many"),
        ("right = 2", 'right = 2\nreadout = "{{wobble}}"', "wobble"),
        ("right = 2", 'right = 2\nstage = "window"', "no window test"),
        ("Opposite", "Gegenüber", "UTF-8"),
    ],
)
def test_a_broken_lesson_names_its_fault_and_is_read_again_once_mended(tmp_path, old, new, cause):
    path = tmp_path / "mine.md"
    path.write_text(EXAMPLE.replace(old, new), encoding="latin-1")
    with pytest.raises(DataError, match=cause):  # so the site's export notices it too
        read_lesson(path)
    tab = first_own_lesson(tmp_path)
    assert re.search(f"mine.md.*{cause}", alert(tab))
    address = tab.address
    assert title(tab.follow("Be the classifier")) == "1. Be the classifier"
    path.write_text(EXAMPLE, encoding="utf-8")
    assert "Two are not enough" in title(tab.visit(address))


def test_controls_follow_the_chosen_dataset_and_lead_back_from_one_with_no_points(tmp_path):
    text = EXAMPLE.replace("dataset=xor", "dataset=iris").replace("prototypes = []", "dataset = [], noise = []")
    (tmp_path / "mine.md").write_text(text, encoding="utf-8")
    tab = first_own_lesson(tmp_path)
    assert "Noise" not in tab.html.text
    assert "Noise" in tab.set(dataset="drawn").set(dataset="moons").html.text


def test_code_in_a_lesson_reads_as_written(tmp_path):
    (tmp_path / "mine.md").write_text(EXAMPLE.replace("Play.", "Try `alpha = 0.1`."), encoding="utf-8")
    assert first_own_lesson(tmp_path).html.named("code")[0].text.split() == ["alpha", "=", "0.1"]


def test_answers_can_be_forgotten_beside_a_broken_lesson(tmp_path):
    (tmp_path / "mine.md").write_text("Not a lesson", encoding="utf-8")
    tab = Tab("lessons?lesson=1", Service(lessons=tmp_path)).submit("why").follow("mine.md")
    assert "1 of" in tab.html.text
    assert any("data-forget" in button.attributes for button in tab.html.named("button"))


def test_html_in_a_lesson_is_text_except_for_subscripts(tmp_path):
    html = '<div onclick="x">\n<script>x</script>\n</div>\n\nd<sub>j</sub> <img src=x onerror=x> <sub id=x>'
    (tmp_path / "mine.md").write_text(EXAMPLE.replace("Opposite", f"{html} Opposite"), encoding="utf-8")
    page = first_own_lesson(tmp_path).html
    assert [it.text for it in page.named("sub")] == ["j"]
    assert page.named("script") == page.named("img") == []
    assert all(piece in page.text for piece in ("<div onclick", "<script>x</script>", "<img src=x", "<sub id=x>"))


def test_lessons_are_in_one_order_on_every_platform(tmp_path, monkeypatch):
    for name in ("b.md", "Z.md", "a.md", "c.MD", "._a.md"):
        (tmp_path / name).write_text(EXAMPLE, encoding="utf-8")
    monkeypatch.setattr(type(tmp_path), "__lt__", lambda one, other: str(one).lower() < str(other).lower())  # Windows
    assert [path.name for path in lesson_files(tmp_path)[BUILT_IN:]] == ["Z.md", "a.md", "b.md"]


def test_the_share_in_the_window_follows_the_controls_and_the_link():
    tab, experiment = Tab("lessons?lesson=11"), read_lesson(lesson_files()[10]).experiment
    assert " 12% " in readout(tab)
    assert " 100% " in readout(tab.set(dimensions=64))
    narrow = subject(experiment, step="0", dimensions="64", window="0.05").in_window
    assert f" {narrow:.0%} " in readout(Tab(tab.set(window=0.05).address))
    assert tab.submit("why").follow("Open in the playground").scene["plane"]["dimensions"] == 64


def test_a_zoom_is_kept_only_while_the_points_stay_where_they_are():
    tab = Tab("lessons?lesson=9&view=30_10_60_25")
    assert tab.set(variant="gmlvq").position["view"] == [30, 10, 60, 25]
    assert tab.set(scale="standard").position["view"] is None


def test_a_lesson_works_as_a_teacher_would_first_write_it(tmp_path):
    (tmp_path / "README.md").write_text("My lessons")
    (tmp_path / "my plot.png").write_bytes(b"picture")
    (tmp_path.parent / "private.png").write_bytes(b"private")
    heading = 'title = "Mine"\nlink = "dataset=xor"\ncontrols = { prototypes = [1, 2, 3] }\n'
    heading += 'question = "How many?"\nanswers = [2, 4]\nright = 2'
    opening = "![A plot](my%20plot.png) ![No](../private.png)\n\n| Count | Right |\n| --- | --- |\n| 3 | {{accuracy}} |"
    (tmp_path / "mine.md").write_text(f"\n+++ \n{heading}\n+++  \n{opening}\n\n## Try it \nPlay.\n\n## Why  \nSo.\n")
    number = len(lesson_files()) + 1
    assert len(lesson_files(tmp_path)) == number
    tab = Tab(f"lessons?lesson={number}", Service(lessons=tmp_path))
    assert [it.attributes["src"] for it in tab.html.named("img")] == ["data:image/png;base64,cGljdHVyZQ=="]
    assert "“../private.png” is not in the lessons' folder" in tab.html.text
    assert tab.html.named("td")[0].text == "3"
    assert len(tab.set(prototypes=2).prototypes) == 4
