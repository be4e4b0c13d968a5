"""The manual's examples and links, against the product."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from lvqviz.data.catalogue import SOURCES
from lvqviz.link.comparison import PAIRS
from lvqviz.link.experiment import parameters, read_experiment
from lvqviz.link.position import Position, read_position
from lvqviz.link.settings import SETTINGS
from lvqviz.runs.trained import train_experiment
from lvqviz.teaching.exercise_reading import ExerciseForm, read_exercise
from lvqviz.teaching.homework.checking import check
from lvqviz.teaching.lesson import read_lesson
from lvqviz.teaching.slips import SIGN

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def example(language):
    return re.search(f"```{language}\n(.*?)```", read("CONTRIBUTING.md"), re.DOTALL)[1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    faults = []
    for target in re.findall(r"\]\(([^)#]+)[^)]*\)", re.sub("`.*?`", "", read(page))):
        if target.startswith("http://localhost"):
            read_experiment(parameters(target), faults)
            read_position(parameters(target), faults)
            faults += {parameters(target).get("pair", "signs")} - set(PAIRS)
        elif "://" not in target and not (page.parent / target).exists():
            faults.append(target)
    assert faults == []


def test_every_parameter_of_a_link_is_documented():
    named = set(re.findall(r"`([\w-]+)`", read("docs/formats.md")))
    assert {*SETTINGS, *Position.__struct_fields__, *SOURCES, *PAIRS} - named == set()


def test_the_example_lesson_reads_and_is_true(tmp_path):
    (tmp_path / "10.md").write_text(example("markdown"), encoding="utf-8")
    few, many = map(int, re.findall(r"(\d+)%", read_lesson(tmp_path / "10.md").insight))
    assert few < 75 < many


def in_a_copy(tmp_path, script):
    """What `script` prints in a copy of the package to which CONTRIBUTING.md's Python examples have been added."""
    shutil.copytree(ROOT / "lvqviz", tmp_path / "lvqviz")
    for path, anchor, code in re.findall(
        r"```python\n# (\S+?)(?:, before `(.*?)`)?\n(.*?)```", read("CONTRIBUTING.md"), re.DOTALL
    ):
        before = (tmp_path / path).read_text(encoding="utf-8") if anchor else ""
        assert anchor in before
        (tmp_path / path).write_text(before.replace(anchor, code + anchor, 1) if anchor else code, encoding="utf-8")
    search = {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT)])}
    return subprocess.check_output([sys.executable, "-c", script], text=True, cwd=tmp_path, env=os.environ | search)


def test_the_example_rule_needs_no_other_change(tmp_path):
    script = """
from lvqviz.teaching.worksheet import worksheet
from tests.service.tab import Tab
print(ascii(Tab("?dataset=hand&variant=lvq2-pull&step=3").frame["sentences"]["move"]))
print(ascii(worksheet({"variant": "lvq2-pull", "key": "1"})))
"""
    sentence, key = in_a_copy(tmp_path, script).splitlines()
    assert "is pulled" in sentence
    assert "pushed" not in sentence
    assert "LVQ2, no push on a miss" in key


def test_the_guides_exercise_ends_as_it_says():
    guide = read("docs/guide.md")
    samples, prototypes, queries = (
        "\n".join(re.findall("`(.*?)`", re.search(rf"\| {box} \|(.*)", guide)[1]))
        for box in ("Samples", "Prototypes", "Vectors to classify")
    )
    form = ExerciseForm(samples=samples, prototypes=prototypes, queries=queries, variant="lvq1", alpha="0.5")
    result = train_experiment(read_exercise(form))
    assert check(result, 3, "\n".join(re.search(r"ends at (w1.*?\)) and\s+(w2.*?\))", guide).groups())).agrees
    mistaken = check(result, 3, re.search("enter `(.*?)`", guide)[1])
    assert mistaken.slips == {SIGN: [0, 3]}
