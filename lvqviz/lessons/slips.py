"""Known slips. Each is the step that a learner who made it would get."""

import math
from collections.abc import Iterator
from dataclasses import replace

from lvqviz.core.rules import BOTH_OTHER, PULL, PUSH, Case, Variant
from lvqviz.core.step import Step
from lvqviz.core.window import threshold
from lvqviz.experiment.probe import Probe

SQUARED = "squared distances in the ratio. The window test takes the plain distances: remember the roots."
W_FOR_S = "w taken for s. The ratio is compared with s = (1 − w)/(1 + w), not with w."
SIGN = "the sign. A prototype of the sample's class is pulled (+), and one of another class is pushed (−)."
PRINTED_SIGN = "Wikipedia's sign. It prints a minus for the nearest, but Kohonen's LVQ3 pulls both."
EPSILON = "ε forgotten. When both have the sample's class, the rate is ε·α, not α."
BOTH_PUSHED = "both wrong treated as a push. When neither has the sample's class, nothing moves."


def slipped_steps(probe: Probe) -> Iterator[tuple[str, Step]]:
    learner, step = probe.consider()
    rule = learner.variant.rule

    def instead(
        variant: Variant = learner.variant, window: float = probe.window, epsilon: float = probe.epsilon
    ) -> Step:
        mistaken = replace(learner, variant=variant, window=window, epsilon=epsilon)
        return mistaken.consider(0, 0, step.x, probe.sample.label, probe.alpha)

    def with_case(changed: Case) -> Step:
        return instead(
            replace(learner.variant, rule=lambda *asked: changed if rule(*asked) == step.case else rule(*asked))
        )

    # threshold is its own inverse, so it also gives the width that has a given s.
    yield SQUARED, instead(window=threshold(math.sqrt(threshold(probe.window))))
    yield W_FOR_S, instead(window=threshold(probe.window))
    yield EPSILON, instead(epsilon=1)
    if step.case == BOTH_OTHER:
        yield BOTH_PUSHED, with_case(replace(step.case, j=PUSH, k=PUSH))
        yield BOTH_PUSHED, with_case(replace(step.case, j=PUSH))
    if step.case.by_epsilon and step.case.j == PULL:
        yield PRINTED_SIGN, with_case(replace(step.case, j=PUSH))
    if probe.variant not in ("vq", "lvq3-printed") or step.case.name in (
        "j-same",
        "k-same",
    ):  # else labels don't set it
        yield SIGN, with_case(replace(step.case, j=-step.case.j, k=-step.case.k))
