"""One cell of a sweep: the final accuracy of one set-up over several seeds."""

import statistics
from dataclasses import replace

from msgspec import Struct

from lvqviz.core.loop import End
from lvqviz.core.nearest import nearest
from lvqviz.data.dataset import DataError
from lvqviz.experiment.attachment import Attachment
from lvqviz.experiment.experiment import Experiment
from lvqviz.experiment.trained import Untrainable, carry_out

SEEDS = 5
GRIDS = {
    "alpha": (0.01, 0.03, 0.1, 0.2, 0.3, 0.5),
    "window": (0.05, 0.1, 0.2, 0.3, 0.5, 0.8),
    "epsilon": (0.0, 0.1, 0.2, 0.3, 0.5, 0.8),
}


class Cell(Struct):
    mean: float
    spread: float  # the standard deviation over the seeds
    ran_away: int
    measured_on: str
    query: str  # one of its runs: the first that ran away, or else the first


def sweep_cell(experiment: Experiment, attachment: Attachment | None) -> Cell:
    settings = experiment.settings
    edits = () if settings.source.generate else experiment.edits  # another seed generates other points
    scores, queries, ran_away = [], [], []
    for offset in range(SEEDS):
        seeded = Experiment(replace(settings, seed=(settings.seed + offset) % 2**32), edits)
        result = carry_out(seeded, attachment)
        if isinstance(result, Untrainable):
            raise DataError(result.problem)
        points, learner = result.points, result.run.learner_at(len(result.run))
        held_out = points.is_test.any()
        rows = points.is_test if held_out else ~points.is_test
        predicted = result.inputs.labels[nearest(points.X[rows], learner.prototypes, learner.omega)]
        scores.append(float((predicted == points.data.y[rows]).mean()))
        queries.append(f"{seeded.query}&step={len(result.run)}")
        if result.run.end is End.RAN_AWAY:
            ran_away.append(queries[-1])
    measured_on = "test" if held_out else "training"
    return Cell(statistics.mean(scores), statistics.stdev(scores), len(ran_away), measured_on, [*ran_away, *queries][0])
