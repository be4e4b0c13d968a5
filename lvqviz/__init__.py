"""Learning Vector Quantization, one sample at a time."""

from importlib import import_module
from typing import TYPE_CHECKING

from lvqviz.core.cells import voronoi_cells
from lvqviz.core.forces import mean_moves
from lvqviz.core.run import Run
from lvqviz.core.step import Move, Step
from lvqviz.core.training import train
from lvqviz.core.window import window_circles
from lvqviz.data.dataset import DataError, Dataset

if TYPE_CHECKING:
    from lvqviz.core.classifier import LVQClassifier
    from lvqviz.data.tables import load_dataset
    from lvqviz.runs.opening import load_experiment
    from lvqviz.stage.plot import plot

# These need libraries that are slow to import, so each is loaded when it is first used.
_LOADED_ON_USE = {
    "LVQClassifier": "lvqviz.core.classifier",
    "load_dataset": "lvqviz.data.tables",
    "load_experiment": "lvqviz.runs.opening",
    "plot": "lvqviz.stage.plot",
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
    "mean_moves",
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


def _show_in_notebook(run: Run, **options: object) -> dict[str, object]:
    from lvqviz.stage.plot import plot

    return {**plot(run)._repr_mimebundle_(**options), "text/plain": repr(run)}


# A notebook shows a Run as the figure of its last step. That is set here, since the core knows nothing of drawing.
Run._repr_mimebundle_ = _show_in_notebook  # type: ignore[attr-defined]
