"""One cell of a sweep: the final accuracy of one set-up over several seeds."""

import statistics

from msgspec import Struct

from lvqviz.core.loop import End, Loop
from lvqviz.core.nearest import nearest
from lvqviz.core.rules import VARIANTS
from lvqviz.core.training import new_learner
from lvqviz.data.dataset import DataError
from lvqviz.experiment.attachment import Attachment
from lvqviz.experiment.experiment import Experiment
from lvqviz.experiment.trained import Inputs, Untrainable, plan_experiment

SEEDS = 5
GRIDS = {
    "alpha": (0.01, 0.03, 0.1, 0.3, 0.5),
    "window": (0.05, 0.2, 0.3, 0.5, 0.8),
    "epsilon": (0.0, 0.1, 0.3, 0.5, 0.8),
}


class Cell(Struct):
    mean: float
    spread: float | None  # the standard deviation, if there are several runs
    ran_away: int
    measured_on: str
    query: str  # one of its runs: the first that ran away, or else the first


def repeats(experiment: Experiment) -> list[Experiment]:
    """The runs that a cell averages over. Edits hold on one set of points, so with them only start and order vary."""
    settings = experiment.settings
    if (settings.start, settings.order) == ("given", "fixed") and not settings.test:
        return [experiment]  # nothing is left to chance
    name = "shuffle" if experiment.edits else "seed"
    numbers = ((getattr(settings, name) + offset) % 2**32 for offset in range(SEEDS))
    return [Experiment(settings.changed(name, number), experiment.edits) for number in numbers]


def sweep_cell(experiment: Experiment, attachment: Attachment | None) -> Cell:
    scores, queries, ran_away = [], [], []
    for seeded in repeats(experiment):
        result = plan_experiment(seeded, attachment)
        if isinstance(result, Untrainable):
            raise DataError(result.problem)
        points, loop = result.points, _loop(result.inputs)
        steps, learner = loop.finish(), loop.learner
        held_out = points.is_test.any()
        rows = points.is_test if held_out else ~points.is_test
        predicted = result.inputs.labels[nearest(points.X[rows], learner.prototypes, learner.omega)]
        scores.append(float((predicted == points.data.y[rows]).mean()))
        queries.append(f"{seeded.query}&step={steps}")
        if loop.end is End.RAN_AWAY:
            ran_away.append(queries[-1])
    measured_on = "test" if held_out else "training"
    spread = statistics.stdev(scores) if len(scores) > 1 else None
    return Cell(statistics.mean(scores), spread, len(ran_away), measured_on, [*ran_away, *queries][0])


def _loop(given: Inputs) -> Loop:
    """The training of `train`, without the history that takes a third of its time."""
    learner = new_learner(
        VARIANTS[given.variant],
        given.prototypes.copy(),
        given.labels.tolist(),
        alpha=float(given.alpha[0]),
        window=given.window,
        epsilon=given.epsilon,
        beta=given.beta,
        metric_rate=given.metric_rate,
    )
    return Loop(
        learner, given.X, given.y, given.order, given.alpha, given.tolerance, given.placements, given.epoch_length
    )
