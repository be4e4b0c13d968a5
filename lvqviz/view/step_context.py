"""Everything that a picture or an explanation needs to know about one instant."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from itertools import count
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from lvqviz.core.cells import Box
from lvqviz.core.learner import Learner
from lvqviz.core.step import Step
from lvqviz.data.wording import isolated
from lvqviz.experiment.edits import NO_CLASS
from lvqviz.experiment.plan import Name
from lvqviz.experiment.points import numbered_features
from lvqviz.experiment.trained import Planned, Trained, rate_unit
from lvqviz.view.explain.numbers import decimals_for

PLANE_REACH = 10_000  # in widths of the first view; the player keeps the view well within this


def class_letters(class_names: tuple[str, ...]) -> tuple[str, ...]:
    """A class that is named by one letter keeps it, and so do digits. No other class gets a letter that is in use."""
    if all(len(name) == 1 and name.isalnum() for name in class_names):
        return class_names
    # B1 would read as class B, B+ or B2.
    in_use = {name[0].upper() for name in class_names if name and not any(map(str.isalpha, name[1:]))}
    free = (letter * length for length in count(1) for letter in ascii_uppercase if letter * length not in in_use)
    return tuple(name if len(name) == 1 and name.isalpha() else next(free) for name in class_names)


def prototype_name(letter: str, number: int) -> str:
    """A1, A2, … for class A. Class 5 has 5a, 5b, …, 5z, 5aa, since 51 would read as a number."""
    if letter.isalpha():
        return f"{letter}{number}"
    suffix = ""
    while number > 0:
        number, last = divmod(number - 1, len(ascii_lowercase))
        suffix = ascii_lowercase[last] + suffix
    return letter + suffix


@dataclass(frozen=True)
class Notation:
    """The names of the classes, prototypes and features, and the scale on which numbers are shown.

    Names are the user's text: escape them in HTML.
    """

    class_names: tuple[str, ...]
    members: list[Name]
    home: Box
    feature_names: tuple[str, ...] = numbered_features(2)
    typed_names: Mapping[Name, str] = field(default_factory=dict)
    chosen_decimals: int | None = None  # results then have this many, in place of what suits the data

    @classmethod
    def of(cls, planned: Planned) -> "Notation":
        data = planned.points.data
        return cls(data.class_names, planned.names, planned.points.home, data.feature_names, planned.typed_names)

    @property
    def has_classes(self) -> bool:
        return self.class_names != (NO_CLASS,)

    @cached_property
    def names(self) -> list[str]:
        letters, taken = class_letters(self.class_names) if self.has_classes else "w", set(self.typed_names.values())

        def usual(label: int, number: int) -> str:
            name = prototype_name(letters[label], number)
            return name + "′" * (name in taken)

        return [self.typed_names.get(member) or usual(*member) for member in self.members]

    @cached_property
    def size(self) -> float:
        return max(self.home[2] - self.home[0], self.home[3] - self.home[1])

    @cached_property
    def decimals(self) -> int:
        """For a coordinate or a distance: 3 where the stage is from 2 to 20 wide."""
        return self.chosen_or(decimals_for(self.size / 2, 4))

    def chosen_or(self, decimals: int) -> int:
        return decimals if self.chosen_decimals is None else self.chosen_decimals

    def class_html(self, label: int) -> str:
        return f'<b class="lvq-name" data-class="{label}">{escape(isolated(self.class_names[label]))}</b>'

    def prototype_html(self, index: int) -> str:
        return f'<b class="lvq-name" data-class="{self.members[index][0]}">{escape(isolated(self.names[index]))}</b>'


class RateSchedule(NamedTuple):
    """Where α_t comes from."""

    alpha: float
    schedule: str = "constant"
    steps: int = 1
    unit: float = 1.0  # R²/2 in GLVQ and GMLVQ
    epoch_length: int = 1
    decay: float = 1.0

    @classmethod
    def of(cls, planned: Planned) -> "RateSchedule":
        settings, inputs = planned.experiment.settings, planned.inputs
        unit = rate_unit(settings.variant, inputs.X)
        return cls(settings.alpha, settings.schedule, len(inputs.order), unit, planned.epoch_length, settings.decay)

    @property
    def epochs(self) -> int:
        """The last may be cut short."""
        return -(-self.steps // self.epoch_length)


@dataclass(frozen=True)
class StepContext:
    """The prototypes as they stand, and the Step that is about to be taken."""

    notation: Notation
    learner: Learner
    step: Step
    label: int  # the sample's class
    rate_schedule: RateSchedule
    sample_name: str = ""
    placed: tuple[int, ...] = ()  # the prototypes that the user put elsewhere just before this step

    @classmethod
    def of(
        cls, trained: Trained, t: int, notation: Notation, rate_schedule: RateSchedule, learner: Learner | None = None
    ) -> "StepContext":
        """Step t of a run, or what its sample would do to another `learner`."""
        inputs, points = trained.inputs, trained.points
        learner = learner or trained.run.learner_at(t)
        row = int(inputs.order[t])
        label, name = int(inputs.y[row]), isolated(points.name(int(points.training_ids[row])))
        step = trained.run.step_of(learner, t)
        return cls(notation, learner, step, label, rate_schedule, name, tuple(inputs.placements.get(t, ())))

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
