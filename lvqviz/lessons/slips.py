"""Known slips in a rule. Each is a Learner that makes it, for Practice and for checking homework."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

from lvqviz.core.learner import Learner
from lvqviz.core.rules import ANY, BOTH_OTHER, PULL, PUSH, Case, Variant
from lvqviz.core.step import Step
from lvqviz.core.window import threshold
from lvqviz.experiment.probe import Probe

SQUARED = "squared distances in the ratio. The window test takes the plain distances: remember the roots."
W_FOR_S = "w taken for s. The ratio is compared with s = (1 − w)/(1 + w), not with w."
SIGN = "the sign. A prototype of the sample's class is pulled (+), and one of another class is pushed (−)."
PRINTED_SIGN = "Wikipedia's sign. It prints a minus for the nearest, but Kohonen's LVQ3 pulls both."
EPSILON = "ε forgotten. When both have the sample's class, the rate is ε·α, not α."
BOTH_PUSHED = "both wrong treated as a push. When neither has the sample's class, nothing moves."


def slipped_learners(learner: Learner) -> Iterator[tuple[str, Learner]]:
    """Each slip that the learner's rule allows. The mistaken learners share its prototypes, so copy before training."""
    variant = learner.variant

    def is_epsilon_pull(case: Case) -> bool:
        return case.by_epsilon and case.j == PULL

    def is_signed_by_class(case: Case) -> bool:
        return case != ANY and (is_epsilon_pull(case) or not case.by_epsilon)

    if variant.has_window:
        # threshold is its own inverse, so it also gives the width that has a given s.
        yield SQUARED, replace(learner, window=threshold(math.sqrt(threshold(learner.window))))
        yield W_FOR_S, replace(learner, window=threshold(learner.window))
    if variant.has_epsilon:
        yield EPSILON, replace(learner, epsilon=1)
    changes: list[tuple[str, Callable[[Case], Case]]] = [
        (BOTH_PUSHED, lambda case: replace(case, j=PUSH, k=PUSH) if case == BOTH_OTHER else case),
        (BOTH_PUSHED, lambda case: replace(case, j=PUSH) if case == BOTH_OTHER else case),
        (PRINTED_SIGN, lambda case: replace(case, j=PUSH) if is_epsilon_pull(case) else case),
        (SIGN, lambda case: replace(case, j=-case.j, k=-case.k) if is_signed_by_class(case) else case),
    ]
    for slip, change in changes:
        if not variant.by_gradient and any(change(case) != case for case in variant.cases):
            yield slip, replace(learner, variant=_with_cases(variant, change))


def _with_cases(variant: Variant, change: Callable[[Case], Case]) -> Variant:
    return replace(variant, rule=lambda *asked: change(variant.rule(*asked)))


def slipped_steps(probe: Probe) -> Iterator[tuple[str, Step]]:
    """The step that each slip makes of a single sample."""
    learner, step = probe.consider()
    for slip, mistaken in slipped_learners(learner):
        yield slip, mistaken.consider(0, 0, step.x, probe.sample.label, probe.alpha)
