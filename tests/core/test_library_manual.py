"""Each example in docs/library.md prints what the page says it does."""

import re
from pathlib import Path

import pytest

MANUAL = (Path(__file__).parents[2] / "docs" / "library.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", MANUAL, re.DOTALL)


def test_every_example_shows_its_output():
    assert len(EXAMPLES) == MANUAL.count("```python") >= 3


@pytest.mark.parametrize(("code", "output"), EXAMPLES, ids=[f"example {n + 1}" for n in range(len(EXAMPLES))])
def test_example_prints_its_output(code, output, capsys):
    exec(code, {})
    assert capsys.readouterr().out == output
