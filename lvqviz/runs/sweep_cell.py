"""One cell of a sweep: the final accuracy of one set-up over several seeds."""

import statistics
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import Any

from msgspec import Struct

from lvqviz.core.loop import Training
from lvqviz.core.together import Ending, can_go_together, finish_all
from lvqviz.link.attachment import Attachment
from lvqviz.link.experiment import Experiment
from lvqviz.runs.trained import Trained, UntrainableError, train_experiment

SEEDS = 5
MOST_NUMBERS = 20_000_000  # in one batch; a longer sweep comes in several, so that it can be stopped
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


def sweep_cells(experiments: Sequence[Experiment], attachment: Attachment | None) -> list[Cell | str]:
    """The first cells: as many as can be trained side by side, and at least one. A text says why one has no run."""
    groups, problems, numbers = list[list[Trained]](), {}, 0
    for experiment in experiments:
        try:
            groups.append([train_experiment(seeded, attachment) for seeded in repeats(experiment)])
        except UntrainableError as error:
            problems[len(groups)] = str(error)
            groups.append([])
            continue
        numbers += sum(_numbers(trained.training) for trained in groups[-1])
        if numbers > MOST_NUMBERS or not can_go_together(groups[-1][-1].training):
            break
    endings = iter(finish_all([trained.training for group in groups for trained in group]))
    return [problems.get(at) or _cell(it, list(islice(endings, len(it)))) for at, it in enumerate(groups)]


def _numbers(training: Training) -> int:
    """Stands for both memory and time: the copies of its data, what it holds for each step, and the distances."""
    count, features = training.prototypes.shape
    return int(4 * training.X.size + len(training.order) * (6 + features + count * features // 10))


def _cell(runs: list[Trained], endings: list[Ending]) -> Cell:
    scores, on_training = [], []
    for points, ending in zip((it.points for it in runs), endings, strict=True):
        is_right = ending.model.classify(points.X) == points.data.y
        scores.append(float(is_right[points.judged].mean()))
        on_training.append(float(is_right[~points.is_test].mean()))
    ran_away = [it.has_run_away for it in endings]
    shown = ran_away.index(any(ran_away))
    return Cell(
        statistics.mean(scores),
        statistics.mean(on_training),
        statistics.stdev(scores) if len(scores) > 1 else None,
        sum(ran_away),
        min(Counter(endings[0].model.labels).values()),
        "test" if runs[0].points.is_test.any() else "training",
        f"{runs[shown].experiment.query}&step={endings[shown].steps}",
    )
