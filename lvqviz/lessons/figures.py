"""The numbers in a lesson's text. `{{accuracy variant=vq}}` is worked out from the lesson's run, so changed.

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
from lvqviz.core.nearest import distances_to, nearest
from lvqviz.core.step import Step
from lvqviz.core.window import threshold, window_test
from lvqviz.experiment.comparison import PAIRS
from lvqviz.experiment.experiment import Experiment
from lvqviz.experiment.settings import Settings, read_settings
from lvqviz.experiment.trained import Untrainable, train_experiment
from lvqviz.view.explain.numbers import percent, short, show
from lvqviz.view.frame import RunFrames

RECENT_STEPS = 100

FramesOf = Callable[[Experiment], RunFrames]


@lru_cache(maxsize=8)
def frames_of(experiment: Experiment) -> RunFrames:
    result = train_experiment(experiment)
    if isinstance(result, Untrainable):
        raise ValueError(result.problem)
    return RunFrames(result)


@dataclass(frozen=True)
class Subject:
    run_frames: RunFrames
    t: int
    of: str = ""

    @property
    def settings(self) -> Settings:
        return self.run_frames.trained.experiment.settings

    @property
    def places(self) -> Floats:
        return self.run_frames.trained.run.prototypes_at(self.t)

    @property
    def step(self) -> Step:
        return self.run_frames.trained.run[self.t]

    @property
    def accuracy(self) -> float:
        """On the test points, if there are any."""
        return [*self.run_frames.accuracies(self.run_frames.trained.run.learner_at(self.t)).values()][-1]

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
        X = self.run_frames.trained.inputs.X
        pairs = np.sort(distances_to(X, self.places))[:, :2].tolist()
        verdicts = [window_test(d_j, d_k, self.settings.window, x)[1] for x, (d_j, d_k) in zip(X, pairs, strict=True)]
        return float(np.mean(verdicts))

    @property
    def reach(self) -> float:
        """The mean distance from a training point to its nearest prototype."""
        return float(distances_to(self.run_frames.trained.inputs.X, self.places).min(axis=1).mean())

    @property
    def jitter(self) -> float:
        """How far the prototypes strayed from their mean places, over the last steps."""
        places = np.array([it.places for it in self.recent])
        return float(np.linalg.norm(places - places.mean(axis=0), axis=2).mean())

    @property
    def rewon(self) -> int:
        """The training points whose nearest prototype is another in the data's own units than on the stage."""
        X, scale = self.run_frames.trained.inputs.X, self.run_frames.trained.points.scale
        return int((nearest(X, self.places) != nearest(X * scale, self.places * scale)).sum())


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
    "features": lambda it: str(it.run_frames.trained.points.dimensions),
    "steps": lambda it: f"{it.t:,}",
    "points": lambda it: f"{len(it.run_frames.trained.inputs.y):,}",
    "prototypes": lambda it: str(len(it.places)),
    "moved": lambda it: percent(float(it.run_frames.trained.run.moved[: it.t].mean())),
    "place": lambda it: _point(it.places[it.run_frames.notation.names.index(it.of)]),
    "gap": lambda it: _brief(it.gap),
    "waist": lambda it: _brief(it.settings.window * it.gap),
    "jitter": lambda it: _brief(it.jitter, 1),
    "rewon": lambda it: str(it.rewon),
    "stretch": lambda it: _brief(
        float(it.run_frames.trained.points.scale.max() / it.run_frames.trained.points.scale.min())
    ),
    "sample": lambda it: _point(it.step.x),
    "d_j": lambda it: _brief(it.step.d_j, 3),
    "d_k": lambda it: _brief(it.step.d_k, 3),
    "ratio": lambda it: _brief(it.step.ratio),
    "rate": lambda it: _brief(it.step.moves[0].rate),
    "s": lambda it: _brief(threshold(it.settings.window)),
    "alpha": lambda it: _brief(it.settings.alpha),
    "window": lambda it: _brief(it.settings.window),
}


def subject(experiment: Experiment, train: FramesOf = frames_of, /, **options: str) -> Subject:
    step, of, pair, side = (options.pop(name, "") for name in ("step", "of", "pair", "side"))
    if pair:
        experiment = Experiment(getattr(PAIRS[pair].comparison, side))
    faults = [f"“{name}” is not a setting" for name in options if name not in experiment.settings.as_texts()]
    settings = read_settings(experiment.settings.as_texts() | options, faults)
    if faults:
        raise ValueError(faults[0])
    run_frames = train(Experiment(settings, experiment.edits))
    return Subject(run_frames, int(step) if step else len(run_frames.trained.run), of)


def filled_in(text: str, experiment: Experiment, train: FramesOf = frames_of) -> str:
    """`train` can bring a cache of its own. Raises ValueError, naming the figure that cannot be worked out."""

    def figure(match: re.Match[str]) -> str:
        try:
            name, *options = match[1].split()
            return FIGURES[name](subject(experiment, train, **dict(option.split("=") for option in options)))
        except (LookupError, AttributeError, ValueError) as error:
            raise ValueError(f"{match[0]} is not a figure of this run ({error})") from None

    return re.sub(r"\{\{(.*?)\}\}", figure, text, flags=re.DOTALL)
