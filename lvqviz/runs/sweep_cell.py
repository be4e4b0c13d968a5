"""One cell of a sweep: the final accuracy of one set-up over several seeds."""

import statistics
from collections import Counter
from typing import Any

from msgspec import Struct

from lvqviz.core.loop import End, Loop
from lvqviz.link.attachment import Attachment
from lvqviz.link.experiment import Experiment
from lvqviz.runs.trained import train_experiment

SEEDS = 5
GRIDS: dict[str, tuple[Any, ...]] = {
    "prototypes": (1, 2, 3, 5, 10),
    "window": (0.05, 0.2, 0.3, 0.5, 0.8),
    "epsilon": (0.0, 0.1, 0.3, 0.5, 0.8),
    "alpha": (0.01, 0.03, 0.1, 0.3, 0.5),
}


class Cell(Struct):
    mean: float
    on_training: float
    spread: float | None  # the standard deviation, if there are several runs
    ran_away: int
    fewest: int  # the fewest prototypes that a class got
    measured_on: str
    query: str  # one of its runs: the first that ran away, or else the first


def repeats(experiment: Experiment) -> list[Experiment]:
    """The runs that a cell averages over. Edits hold on one set of points, so with them only start and order vary."""
    settings = experiment.settings
    if (settings.start, settings.order) == ("given", "fixed") and not settings.test:
        return [experiment]  # Nothing is left to chance.
    name = "shuffle" if experiment.edits else "seed"
    numbers = ((getattr(settings, name) + offset) % 2**32 for offset in range(SEEDS))
    return [Experiment(settings.changed(name, number), experiment.edits) for number in numbers]


def sweep_cell(experiment: Experiment, attachment: Attachment | None) -> Cell:
    scores, on_training, queries, ran_away = [], [], [], []
    for seeded in repeats(experiment):
        trained = train_experiment(seeded, attachment)
        points, loop = trained.points, Loop(trained.training)  # A Run's history would take half as long again.
        steps = loop.finish()
        is_right = loop.model.classify(points.X) == points.data.y
        scores.append(float(is_right[points.judged].mean()))
        on_training.append(float(is_right[~points.is_test].mean()))
        queries.append(f"{seeded.query}&step={steps}")
        if loop.end is End.RAN_AWAY:
            ran_away.append(queries[-1])
    fewest = min(Counter(trained.training.labels.tolist()).values())
    measured_on = "test" if points.is_test.any() else "training"
    spread = statistics.stdev(scores) if len(scores) > 1 else None
    return Cell(
        statistics.mean(scores),
        statistics.mean(on_training),
        spread,
        len(ran_away),
        fewest,
        measured_on,
        [*ran_away, *queries][0],
    )
