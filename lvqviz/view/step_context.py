"""Everything that a picture or an explanation needs to know about one instant."""

from dataclasses import dataclass
from functools import cached_property
from html import escape
from string import ascii_uppercase
from typing import NamedTuple

from lvqviz.core.cells import Box
from lvqviz.core.learner import Learner
from lvqviz.core.step import Step
from lvqviz.experiment.plan import Name
from lvqviz.view.explain.numbers import decimals_for

PLANE_REACH = 10_000  # in widths of the first view; the player keeps the view well within this


def class_letters(class_names: tuple[str, ...]) -> str:
    """Classes named by single letters keep them. Others are lettered in order."""
    if all(len(name) == 1 and name.isalpha() for name in class_names):
        return "".join(class_names)
    return ascii_uppercase[: len(class_names)]


@dataclass(frozen=True)
class Notation:
    """Who is on the stage, and how large it is."""

    class_names: tuple[str, ...]
    members: list[Name]
    home: Box

    @cached_property
    def names(self) -> list[str]:
        letters = class_letters(self.class_names)
        return [f"{letters[label]}{number}" for label, number in self.members]

    @cached_property
    def size(self) -> float:
        return max(self.home[2] - self.home[0], self.home[3] - self.home[1])

    @cached_property
    def decimals(self) -> int:
        """For a coordinate or a distance: 3 where the stage is from 2 to 20 wide."""
        return decimals_for(self.size / 2, 4)

    @cached_property
    def plane(self) -> Box:
        x, y, reach = self.home[0], self.home[1], PLANE_REACH * self.size
        return x - reach, y - reach, x + reach, y + reach

    def class_html(self, label: int) -> str:
        return f'<b class="lvq-name" data-class="{label}">{escape(self.class_names[label])}</b>'

    def prototype_html(self, index: int) -> str:
        return f'<b class="lvq-name" data-class="{self.members[index][0]}">{self.names[index]}</b>'


class RateSchedule(NamedTuple):
    """Where α_t comes from."""

    alpha: float
    schedule: str = "constant"
    steps: int = 1
    unit: float = 1.0  # R²/2 in GLVQ and GMLVQ


@dataclass(frozen=True)
class StepContext:
    """The prototypes as they stand, and the Step that is about to be taken."""

    notation: Notation
    learner: Learner
    step: Step
    label: int  # the sample's class
    rate_schedule: RateSchedule

    def is_same(self, prototype: int) -> bool:
        return self.learner.labels[prototype] == self.label

    @property
    def nearest(self) -> list[tuple[str, int, float]]:
        """(role, prototype, distance) of those that the rule looks at."""
        step, (first, second) = self.step, "JK" if self.step.gradient else "jk"
        if step.k is None or step.d_k is None:
            return [(first, step.j, step.d_j)]
        return [(first, step.j, step.d_j), (second, step.k, step.d_k)]

    def role(self, prototype: int) -> str:
        return next(role for role, index, _ in self.nearest if index == prototype)
