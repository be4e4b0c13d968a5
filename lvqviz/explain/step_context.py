"""Everything that a picture or an explanation needs to know about one step."""

from dataclasses import dataclass
from functools import cached_property

from lvqviz.core.model import Model
from lvqviz.core.rules import Rule
from lvqviz.core.schedules import Schedule
from lvqviz.core.step import Step
from lvqviz.data.dataset import numbered_features
from lvqviz.data.wording import isolated
from lvqviz.explain.notation import Notation
from lvqviz.link.probe import Probe
from lvqviz.runs.trained import Trained


@dataclass(frozen=True)
class StepContext:
    """The model as it stands, and the Step that is about to be taken."""

    notation: Notation
    rule: Rule
    model: Model
    step: Step
    label: int  # the sample's class
    schedule: Schedule
    sample_name: str = ""
    placed: tuple[int, ...] = ()  # the prototypes that the user put elsewhere just before this step

    @classmethod
    def of_run(cls, trained: Trained, notation: Notation, t: int, model: Model) -> "StepContext":
        training = trained.training
        step, placed = training.step(model, t), tuple(training.placements.get(t, ()))
        label, name = int(training.y[step.sample]), isolated(trained.sample_name(step.sample)[0])
        return cls(notation, trained.rule, model, step, label, trained.schedule, name, placed)

    @classmethod
    def of_probe(cls, probe: Probe) -> "StepContext":
        names = {(marker.label, marker.number): marker.name for marker in probe.prototypes}
        classes, features = probe.class_names or tuple(probe.letters), probe.feature_names or numbered_features(2)
        notation = Notation(classes, [(it.label, it.number) for it in probe.prototypes], probe.home, features, names)
        return cls(notation, probe.rule, *probe.consider(), probe.sample.label, Schedule("constant", probe.alpha))

    def is_same(self, prototype: int) -> bool:
        return self.model.labels[prototype] == self.label

    def is_by_epsilon(self, prototype: int) -> bool:
        return self.roles[prototype] in self.step.case.by_epsilon

    @cached_property
    def roles(self) -> dict[int, str]:
        """The prototypes that the rule looks at, such as {3: "j", 0: "k"}."""
        picked = zip((self.step.j, self.step.k), self.rule.roles, strict=True)
        return {index: role for index, role in picked if index is not None}

    @property
    def role_distances(self) -> list[float]:
        """To the prototypes of `roles`, squared if the rule works with squares."""
        return [self.model.metric.as_used(it) for it in (self.step.d_j, self.step.d_k) if it is not None]
