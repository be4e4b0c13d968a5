"""Importing the library, training and drawing need neither SciPy nor scikit-learn."""

import subprocess
import sys

import numpy as np
import pytest

import lvqviz
from lvqviz.core.starts import at_kmeans

SCRIPT = """
import sys
import lvqviz

def loaded():
    return sorted({"scipy", "sklearn", "plotly", "streamlit"} & set(sys.modules))

from lvqviz.link.experiment import Experiment
from lvqviz.link.settings import Settings
from lvqviz.runs.trained import train_experiment
from lvqviz.link.position import Position
from lvqviz.stage.run_stage import RunStage

for variant in ("lvq3", "gmlvq"):
    trained = train_experiment(Experiment(Settings(variant=variant, steps=5, beta=2.0)))
    RunStage(trained).frame(2, Position(arithmetic=True, layers=("wrong",)))
print(loaded())
lvqviz.LVQClassifier
print(loaded())
"""


def test_heavy_libraries_are_loaded_only_when_used():
    printed = subprocess.check_output([sys.executable, "-c", SCRIPT], text=True)
    assert printed.splitlines() == ["[]", "['scipy', 'sklearn']"]


def test_every_public_name_can_be_found():
    assert all(callable(getattr(lvqviz, name)) and name in dir(lvqviz) for name in lvqviz.__all__)
    assert not hasattr(lvqviz, "missing")


def test_the_kmeans_start_says_what_it_lacks(monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn.cluster", None)
    with pytest.raises(ValueError, match="needs scikit-learn"):
        at_kmeans(np.eye(2), np.arange(2), np.arange(2), np.random.RandomState(0))
