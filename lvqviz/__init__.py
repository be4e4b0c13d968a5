"""Learning Vector Quantization, one sample at a time."""

from lvqviz.core.cells import voronoi_cells
from lvqviz.core.classifier import LVQClassifier
from lvqviz.core.run import Run
from lvqviz.core.step import Move, Step
from lvqviz.core.training import train
from lvqviz.core.window import window_circles
from lvqviz.data.dataset import DataError, Dataset
from lvqviz.data.tables import load_dataset
from lvqviz.experiment.loading import load_experiment

__all__ = [
    "DataError",
    "Dataset",
    "LVQClassifier",
    "Move",
    "Run",
    "Step",
    "load_dataset",
    "load_experiment",
    "train",
    "voronoi_cells",
    "window_circles",
]
