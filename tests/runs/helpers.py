"""Short ways to make experiments and runs."""

import pytest

from lvqviz.link.experiment import Experiment, parameters, read_experiment
from lvqviz.runs.trained import UntrainableError, train_experiment


def experiment(link="", *edits):
    notes = []
    read = read_experiment(parameters(link), notes)
    assert not notes
    return Experiment(read.settings, read.edits + edits)


def trained(link="", *edits, attachment=None):
    return train_experiment(experiment(link, *edits), attachment)


def problem(experiment, attachment=None):
    """Why the experiment gives no run."""
    with pytest.raises(UntrainableError) as raised:
        train_experiment(experiment, attachment)
    return str(raised.value)


def final(result):
    return result.run.prototypes_at(len(result.run))


def accuracy(result, t=None, on_test=True):
    """By brute force."""
    t = len(result.run) if t is None else t
    rows = result.points.is_test == on_test
    offsets = (result.points.X[rows, None] - result.run.prototypes_at(t)) @ result.run.omega_at(t).T
    return float((result.training.labels[(offsets**2).sum(axis=2).argmin(axis=1)] == result.points.data.y[rows]).mean())


def table(names=("cat", "dog"), rows=40, heading="length,weight,kind"):
    """A small CSV file whose classes lie apart."""
    lines = [f'{i % 7 + 5 * (i % len(names))}.5,{100 + i * 37 % 90}.25,"{names[i % len(names)]}"' for i in range(rows)]
    return "\n".join([heading, *lines]).encode()
