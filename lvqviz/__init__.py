"""Learning Vector Quantization, one sample at a time."""

from importlib import import_module
from typing import TYPE_CHECKING

from lvqviz.core.cells import voronoi_cells
from lvqviz.core.run import Run
from lvqviz.core.step import Move, Step
from lvqviz.core.training import train
from lvqviz.core.window import window_circles
from lvqviz.data.dataset import DataError, Dataset

if TYPE_CHECKING:
    from lvqviz.core.classifier import LVQClassifier
    from lvqviz.data.tables import load_dataset
    from lvqviz.experiment.loading import load_experiment
    from lvqviz.view.plot import plot

# These need libraries that are slow to import, so each is loaded when it is first used.
_LOADED_ON_USE = {
    "LVQClassifier": "lvqviz.core.classifier",
    "load_dataset": "lvqviz.data.tables",
    "load_experiment": "lvqviz.experiment.loading",
    "plot": "lvqviz.view.plot",
}

__all__ = [
    "DataError",
    "Dataset",
    "LVQClassifier",
    "Move",
    "Run",
    "Step",
    "load_dataset",
    "load_experiment",
    "plot",
    "train",
    "voronoi_cells",
    "window_circles",
]


def __getattr__(name: str) -> object:
    if name not in _LOADED_ON_USE:
        raise AttributeError(f"module 'lvqviz' has no attribute {name!r}")
    return getattr(import_module(_LOADED_ON_USE[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
