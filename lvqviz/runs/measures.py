"""What is measured on a run: accuracy and what to compare it with, drift, cost, and where two runs part."""

from functools import lru_cache
from hashlib import sha256
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached
from msgspec import Struct

from lvqviz import limits
from lvqviz.core.arrays import Floats, Ints
from lvqviz.core.gradient import GradientRule
from lvqviz.core.metric import EUCLIDEAN
from lvqviz.core.model import Model
from lvqviz.core.samples import rms_radius
from lvqviz.core.ties import CLEARLY_LONGER
from lvqviz.data.bayes import Bayes, bayes
from lvqviz.data.catalogue import SOURCES
from lvqviz.data.generators import Recipe
from lvqviz.link.edits import Draw, Erase
from lvqviz.link.experiment import Experiment
from lvqviz.runs.points import Points, recipe
from lvqviz.runs.trained import Trained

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


def accuracies(points: Points, model: Model) -> dict[str, float]:
    return {name: float(it) for name, it in _shares_right(points, model.classify(points.all_scored[0])).items()}


def _shares_right(points: Points, predicted: Ints) -> dict[str, Floats]:
    """Of each part of `points.scored`, for classes (..., N). One search of both is quicker than two."""
    parts = np.split(predicted == points.all_scored[1], [len(points.scored["train"])], axis=-1)
    return {name: part.sum(axis=-1) / part.shape[-1] for name, part in zip(points.scored, parts, strict=False)}


def curves(trained: Trained) -> Curves:
    run, rule, points = trained.run, trained.rule, trained.points
    per_point = len(trained.members) * sum(map(len, points.scored.values()))
    count = min(limits.ACCURACY_POINTS, len(run) + 1, max(20, DISTANCES // per_point))
    steps = np.linspace(0, len(run), count).round().astype(int).tolist()
    places = np.stack([track.positions_at(np.array(steps)) for track in run.tracks], axis=1)
    models = [run.model_at(t) for t in steps] if isinstance(rule, GradientRule) else []
    if rule.learns_metric:
        winners = np.array([model.metric.nearest(points.all_scored[0], model.prototypes) for model in models])
    else:
        winners = EUCLIDEAN.nearest(points.all_scored[0], places)
    X, y = points.X[points.scored["train"]], points.data.y[points.scored["train"]]
    quantised = {} if rule.uses_classes else points.scored
    return Curves(
        steps,
        {name: it.round(4).tolist() for name, it in _shares_right(points, trained.training.labels[winners]).items()},
        np.linalg.norm(places - places[0], axis=2).mean(axis=1).tolist(),
        [round(rule.mean_cost(model, X, y), 4) for model in models] if isinstance(rule, GradientRule) else [],
        {} if quantised else _references(trained),
        {name: [_distortion(points.X[rows], at) for at in places] for name, rows in quantised.items()},
    )


def _distortion(X: Floats, prototypes: Floats) -> float:
    return float(np.square(X - prototypes[EUCLIDEAN.nearest(X, prototypes)]).sum(axis=1).mean())


def first_disagreement(left: Trained, right: Trained) -> int | None:
    """The first step whose moves differ by more than rounding, or None."""
    tolerance, common = 1e-10 * rms_radius(left.training.X), min(len(left.run), len(right.run))
    first = common + 1
    for ours, theirs in zip(left.run.tracks, right.run.tracks, strict=False):
        times = np.union1d(ours.times, theirs.times)
        gaps = np.abs(ours.positions_at(times) - theirs.positions_at(times)).max(axis=1)
        first = int(times[gaps > tolerance].min(initial=first))
    return max(first - 1, 0) if first <= common else None


def bayes_of(experiment: Experiment) -> Bayes | None:
    """None unless the points are wholly generated."""
    settings = experiment.settings
    if any(isinstance(edit, Draw | Erase) for edit in experiment.edits):
        return None
    return _bayes(settings.dataset, recipe(settings))


@lru_cache(maxsize=64)
def _bayes(dataset: str, of: Recipe) -> Bayes | None:
    generate = SOURCES[dataset].generate
    return bayes(generate(of)) if generate else None


def _references(trained: Trained) -> dict[str, float]:
    found, training, points = {}, trained.training, trained.points
    rows = points.scored.get("test", ())
    # Skip the 1-NN line when it would be slow. The cost grows with test points × training points × features.
    pairs = (len(rows) + 100) * len(training.y) * (1 + points.dimensions // 16)
    if len(rows) and (points.dimensions <= 2 or pairs <= NEIGHBOUR_PAIRS):
        found["1-NN"] = _neighbour_accuracy(training.X, training.y, points.X[rows], points.data.y[rows])
    if best := bayes_of(trained.experiment):
        found["Bayes"] = best.accuracy
    return found


# A change of rule or rate keeps the points, and with them this accuracy.
@cached(LRUCache(64), lambda *arrays: tuple((it.shape, sha256(it.tobytes()).digest()) for it in arrays), Lock())
def _neighbour_accuracy(X: Floats, y: Ints, X_test: Floats, y_test: Ints) -> float:
    # Of several training points in one place the first wins, so the others need not be searched.
    first = np.sort(np.unique(X, axis=0, return_index=True)[1])
    return float(np.mean(y[first][_neighbours(X_test, X[first])] == y_test))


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
        reach = CLEARLY_LONGER * np.linalg.norm(points - close[EUCLIDEAN.nearest(points, close)], axis=1).max()
        rows = np.flatnonzero((low - along <= reach) & (along - high <= reach))
        found[strip] = rows[EUCLIDEAN.nearest(points, training[rows])]
    return found
