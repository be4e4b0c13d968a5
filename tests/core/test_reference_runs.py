"""Runs computed by R's `class`, LVQ_PAK and sklvq. Each file names its source."""

import json
from pathlib import Path

import pytest
from numpy.testing import assert_allclose

from lvqviz import train

FILES = sorted((Path(__file__).parent / "reference").glob("*.json"))


def test_all_ten_runs_are_present():
    assert len(FILES) == 10


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_training_ends_where_the_other_program_does(path):
    case = json.loads(path.read_text())
    run = train(case["X"], case["y"], case["prototypes"], case["labels"], **case["options"])

    assert len(run) == len(case["options"]["order"])
    found = {"prototypes": run.prototypes_at(len(run)), "omega": run.omega_at(len(run))}
    for name, expected in case["expected"].items():
        assert_allclose(found[name], expected, rtol=0, atol=case["tolerance"], err_msg=case["source"])
