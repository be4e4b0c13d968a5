"""Fills in the numbers in a lesson's text. `{{accuracy variant=vq}}` is the accuracy of its run with that setting.

Besides any setting, a figure takes `step=` (default: the end), `of=` a prototype's name,
and `pair=` with `side=` to use a run from the Compare page.
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from lvqviz.core.arrays import Floats
from lvqviz.core.metric import EUCLIDEAN
from lvqviz.core.step import Step
from lvqviz.core.window import are_in_window, threshold
from lvqviz.explain.forces import acting
from lvqviz.explain.notation import Notation
from lvqviz.explain.numbers import percent, short, show
from lvqviz.link.comparison import PAIRS
from lvqviz.link.experiment import Experiment
from lvqviz.link.settings import read_settings
from lvqviz.runs.measures import accuracies
from lvqviz.runs.trained import Trained, train_experiment

RECENT_STEPS = 100

Train = Callable[[Experiment], Trained]

train_cached = lru_cache(maxsize=8)(train_experiment)


@dataclass(frozen=True)
class Subject:
    trained: Trained
    t: int
    of: str = ""

    @property
    def places(self) -> Floats:
        return self.trained.run.prototypes_at(self.t)

    @property
    def step(self) -> Step:
        return self.trained.run[self.t]

    @property
    def accuracy(self) -> float:
        """On the test points, if there are any."""
        return [*accuracies(self.trained.points, self.trained.run.model_at(self.t)).values()][-1]

    @property
    def gap(self) -> float:
        """Between the first two prototypes."""
        return math.dist(self.places[0], self.places[1])

    @property
    def recent(self) -> list["Subject"]:
        """The run at each of its last steps."""
        return [replace(self, t=t) for t in range(max(0, self.t - RECENT_STEPS), self.t + 1)]

    @property
    def in_window(self) -> float:
        """The share of the training points that are in the window of their nearest two."""
        X = self.trained.training.X
        d_j, d_k = np.sort(EUCLIDEAN.distances(X, self.places))[:, :2].T
        return float(are_in_window(d_j, d_k, self.trained.rule.window, X).mean())

    @property
    def index(self) -> int:
        return Notation.of(self.trained).names.index(self.of)

    @property
    def acting(self) -> tuple[int, int]:
        return acting(self.trained.forces(self.trained.run.model_at(self.t)), self.index)

    @property
    def reach(self) -> float:
        """The mean distance from a training point to its nearest prototype."""
        return float(EUCLIDEAN.distances(self.trained.training.X, self.places).min(axis=1).mean())

    @property
    def stray(self) -> float:
        """The greatest distance from a prototype to the training point that is nearest to it."""
        return float(EUCLIDEAN.distances(self.trained.training.X, self.places).min(axis=0).max())

    @property
    def jitter(self) -> float:
        """How far the prototypes strayed from their mean places, over the last steps."""
        places = np.array([it.places for it in self.recent])
        return float(np.linalg.norm(places - places.mean(axis=0), axis=2).mean())

    @property
    def rewon(self) -> int:
        """The training points whose nearest prototype is another in the data's own units than on the stage."""
        X, scale = self.trained.training.X, self.trained.points.scale
        return int((EUCLIDEAN.nearest(X, self.places) != EUCLIDEAN.nearest(X * scale, self.places * scale)).sum())


def _point(place: Floats) -> str:
    x, y = (show(value, 1).text for value in place.tolist())
    return f"({x},\N{NO-BREAK SPACE}{y})"


def _brief(value: float | None, digits: int = 2) -> str:
    if value is None:
        raise ValueError("this variant has no such figure")
    return short(value, digits).text


FIGURES: dict[str, Callable[[Subject], str]] = {
    "accuracy": lambda it: percent(it.accuracy),
    "lowest_accuracy": lambda it: percent(min(then.accuracy for then in it.recent)),
    "highest_accuracy": lambda it: percent(max(then.accuracy for then in it.recent)),
    "in_window": lambda it: percent(it.in_window),
    "reach": lambda it: _brief(it.reach),
    "stray": lambda it: _brief(it.stray),
    "features": lambda it: str(it.trained.points.dimensions),
    "steps": lambda it: f"{it.t:,}",
    "points": lambda it: f"{len(it.trained.training.y):,}",
    "prototypes": lambda it: str(len(it.places)),
    "moved": lambda it: percent(float(it.trained.run.moved[: it.t].mean())),
    "place": lambda it: _point(it.places[it.index]),
    "pulls": lambda it: str(it.acting[0]),
    "pushes": lambda it: str(it.acting[1]),
    "gap": lambda it: _brief(it.gap),
    "waist": lambda it: _brief(it.trained.rule.window * it.gap),
    "jitter": lambda it: _brief(it.jitter, 1),
    "rewon": lambda it: str(it.rewon),
    "stretch": lambda it: _brief(float(it.trained.points.scale.max() / it.trained.points.scale.min())),
    "sample": lambda it: _point(it.step.x),
    "d_j": lambda it: _brief(it.step.d_j, 3),
    "d_k": lambda it: _brief(it.step.d_k, 3),
    "ratio": lambda it: _brief(it.step.ratio),
    "rate": lambda it: _brief(it.step.moves[0].rate),
    "s": lambda it: _brief(threshold(it.trained.rule.window)),
    "alpha": lambda it: _brief(it.trained.experiment.settings.alpha),
    "window": lambda it: _brief(it.trained.rule.window),
}


def subject(experiment: Experiment, train: Train = train_cached, /, **options: str) -> Subject:
    step, of, pair, side = (options.pop(name, "") for name in ("step", "of", "pair", "side"))
    if pair:
        experiment = Experiment(getattr(PAIRS[pair].comparison, side))
    faults = [f"“{name}” is not a setting" for name in options if name not in experiment.settings.as_texts()]
    settings = read_settings(experiment.settings.as_texts() | options, faults)
    if faults:
        raise ValueError(faults[0])
    trained = train(Experiment(settings, experiment.edits))
    return Subject(trained, int(step) if step else len(trained.run), of)


def filled_in(text: str, experiment: Experiment, train: Train = train_cached) -> str:
    """`train` can bring a cache of its own. Raises ValueError, naming the figure that cannot be worked out."""

    def figure(match: re.Match[str]) -> str:
        try:
            name, *options = match[1].split()
            return FIGURES[name](subject(experiment, train, **dict(option.split("=") for option in options)))
        except (LookupError, AttributeError, ValueError) as error:
            raise ValueError(f"{match[0]} is not a figure of this run ({error})") from None

    return re.sub(r"\{\{(.*?)\}\}", figure, text, flags=re.DOTALL)
