"""The manual's examples and links, against the product."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from lvqviz.core import rules
from lvqviz.data.catalogue import SOURCES
from lvqviz.experiment.comparison import PAIRS
from lvqviz.experiment.exercise import ExerciseForm, read_exercise
from lvqviz.experiment.experiment import parameters, read_experiment
from lvqviz.experiment.position import Position, read_position
from lvqviz.experiment.settings import SETTINGS
from lvqviz.lessons.homework.checking import check
from lvqviz.lessons.lesson import read_lesson
from lvqviz.lessons.slips import SIGN
from lvqviz.view.stages import RunStage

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


def test_the_example_variant_needs_no_other_change():
    # In a process of its own, with the example at the end of rules.py, where the tables of settings can see it.
    script = f"""
import sys, types
package = sys.modules["lvqviz"] = types.ModuleType("lvqviz")
package.__path__ = [{str(Path(rules.__file__).parents[1])!r}]
from lvqviz.core import rules
exec({example("python")!r}, vars(rules))
from lvqviz.lessons.worksheet import worksheet
from tests.service.tab import Tab
print(ascii(Tab("?dataset=hand&variant=lvq2-pull&step=3").frame["sentences"]["move"]))
print(ascii(worksheet("lvq2-pull", 1, key=True)))
"""
    sentence, key = subprocess.check_output([sys.executable, "-c", script], text=True, cwd=ROOT).splitlines()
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
    run_frames, _ = RunStage.of(read_exercise(form)).played()
    assert check(run_frames, 3, "\n".join(re.search(r"ends at (w1.*?\)) and\s+(w2.*?\))", guide).groups())).agrees
    mistaken = check(run_frames, 3, re.search("enter `(.*?)`", guide)[1])
    assert mistaken.slips == {SIGN: [3]}
