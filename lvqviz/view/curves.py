"""What the timeline plots: accuracy with its references, drift, and GLVQ's cost."""

from functools import lru_cache

import numpy as np
from msgspec import Struct

from lvqviz import limits
from lvqviz.core.arrays import Floats, Ints
from lvqviz.core.gradient import mean_mu
from lvqviz.core.nearest import CLEARLY_LONGER, nearest
from lvqviz.data.bayes import Bayes, bayes
from lvqviz.data.generators import Recipe
from lvqviz.experiment.edits import Draw, Erase
from lvqviz.experiment.experiment import Experiment
from lvqviz.experiment.points import recipe
from lvqviz.experiment.settings import Settings
from lvqviz.view.frame import RunFrames

DISTANCES = 20_000_000  # the most that one curve may take, so that a large run is still answered at once
NEIGHBOUR_PAIRS = 25_000_000  # with more than two features, 1-NN is left out past this many pairs of points
NEIGHBOUR_BATCH = 128


class Curves(Struct):
    steps: list[int]
    accuracy: dict[str, list[float]]  # train, and test if there is a split
    drift: list[float]  # the prototypes' mean distance from their start
    cost: list[float]
    references: dict[str, float]  # accuracies to compare with, by name
    distortion: dict[str, list[float]]  # like accuracy, but only for a rule that ignores classes

    @property
    def error_name(self) -> str:
        return "quantisation error" if self.distortion else "error"

    @property
    def errors(self) -> dict[str, list[float]]:
        """What the rule tries to make small."""
        return self.distortion or {name: [round(1 - it, 4) for it in each] for name, each in self.accuracy.items()}


def curves(run_frames: RunFrames) -> Curves:
    run, labels = run_frames.trained.run, run_frames.trained.inputs.labels
    per_point = len(labels) * sum(len(y) for _, y in run_frames.scored.values())
    count = min(limits.ACCURACY_POINTS, len(run) + 1, max(20, DISTANCES // per_point))
    steps = np.linspace(0, len(run), count).round().astype(int).tolist()
    learners = [run.learner_at(t) for t in steps]
    scores = [run_frames.accuracies(learner) for learner in learners]
    places = np.array([learner.prototypes for learner in learners])
    X, y = run_frames.scored["train"]
    quantised = {} if run.variant.uses_classes else run_frames.scored
    return Curves(
        steps,
        {name: [round(score[name], 4) for score in scores] for name in run_frames.scored},
        np.linalg.norm(places - places[0], axis=2).mean(axis=1).tolist(),
        [round(mean_mu(X, y, at.prototypes, labels, at.omega), 4) for at in learners if run.variant.by_gradient],
        {} if quantised else _references(run_frames),
        {name: [_distortion(points, at) for at in places] for name, (points, _) in quantised.items()},
    )


def _distortion(X: Floats, prototypes: Floats) -> float:
    return float(np.square(X - prototypes[nearest(X, prototypes)]).sum(axis=1).mean())


def bayes_of(experiment: Experiment) -> Bayes | None:
    """None unless the points are wholly generated."""
    settings = experiment.settings
    if any(isinstance(edit, Draw | Erase) for edit in experiment.edits):
        return None
    return _bayes(settings.dataset, recipe(settings))


@lru_cache(maxsize=64)
def _bayes(dataset: str, of: Recipe) -> Bayes | None:
    generate = Settings(dataset=dataset).source.generate
    return bayes(generate(of)) if generate else None


def _references(run_frames: RunFrames) -> dict[str, float]:
    found = {}
    inputs, (X, y) = run_frames.trained.inputs, run_frames.scored.get("test", (np.empty(0), np.empty(0)))
    # Sixteen features cost about as much as the pair itself, and finding repeated rows as much as 100 test points.
    dimensions = inputs.X.shape[1]
    if len(y) and (dimensions <= 2 or (len(y) + 100) * len(inputs.y) * (1 + dimensions // 16) <= NEIGHBOUR_PAIRS):
        # Of points in one place the first wins, so the others need not be searched.
        first = np.sort(np.unique(inputs.X, axis=0, return_index=True)[1])
        found["1-NN"] = float(np.mean(inputs.y[first][_neighbours(X, inputs.X[first])] == y))
    if best := bayes_of(run_frames.trained.experiment):
        found["Bayes"] = best.accuracy
    return found


def _neighbours(X: Floats, training: Floats) -> Ints:
    """Each point's nearest training row. Points are taken in strips, and measured against the rows near their strip."""
    axis = np.ptp(training, axis=0).argmax()
    along, found = training[:, axis], np.empty(len(X), dtype=np.intp)
    by_place = along.argsort()
    for strip in np.array_split(X[:, axis].argsort(), 1 + len(X) // NEIGHBOUR_BATCH):
        points = X[strip]
        low, high = points[:, axis].min(), points[:, axis].max()
        first, last = along.searchsorted([low, high], sorter=by_place)
        close = training[by_place[max(first - NEIGHBOUR_BATCH, 0) : last + NEIGHBOUR_BATCH]]
        # No point's neighbour is farther away than the best of the close rows.
        reach = CLEARLY_LONGER * np.linalg.norm(points - close[nearest(points, close)], axis=1).max()
        rows = np.flatnonzero((low - along <= reach) & (along - high <= reach))
        found[strip] = rows[nearest(points, training[rows])]
    return found
