"""Known slips in a rule. Each is a Rule that makes it, for Practice and for checking homework."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from lvqviz.core.rules import ANY, BOTH_OTHER, BOTH_SAME, OTHER, Rule
from lvqviz.core.step import PULL, PUSH, STAY, Case
from lvqviz.core.variants import rule_named
from lvqviz.core.window import threshold, width_for
from lvqviz.explain.markup import Html, tag

SQUARED = "squared distances in the ratio. The window test takes the plain distances: remember the roots."
W_FOR_S = "w taken for s. The ratio is compared with s = (1 − w)/(1 + w), not with w."
SIGN = "the sign. A pull adds α (x − w), and a push subtracts it."
PRINTED_SIGN = "Wikipedia's sign. It prints a minus for the nearest, but Kohonen's LVQ3 pulls both."
EPSILON = "ε forgotten. In this line of the rule the rate is ε·α, not α."
BOTH_PUSHED = "both wrong treated as a push. When neither has the sample's class, nothing moves."
BOTH_PULLED = "both prototypes pulled. Only the moves that the rule names are made, each with its own sign."
NO_PUSH = "the push forgotten. A prototype that the rule pushes moves away from the sample."

PULLS_BOTH = rule_named("_".join(["PP"] * 8))


def slipped_rules(rule: Rule, has_second_prototype: bool = True) -> Iterator[tuple[str, Rule]]:
    """Each slip that can be made in `rule`, and the rule that makes it. Slips are known only for tables of cases."""
    if type(rule) is not Rule:
        return

    def is_epsilon_pull(case: Case) -> bool:
        return replace(case, when=BOTH_SAME.when) == BOTH_SAME

    def is_signed_by_class(case: Case) -> bool:
        return case != ANY and (is_epsilon_pull(case) or not case.by_epsilon)

    if rule.has_window:
        yield SQUARED, replace(rule, window=width_for(math.sqrt(threshold(rule.window))))
        yield W_FOR_S, replace(rule, window=width_for(rule.window))
    elif has_second_prototype and not rule.uses_k:
        yield BOTH_PULLED, PULLS_BOTH
    if "epsilon" in rule.parameters:
        yield EPSILON, replace(rule, epsilon=1)
    changes: list[tuple[str, Callable[[Case], Case]]] = [
        (BOTH_PUSHED, lambda case: replace(case, j=PUSH, k=PUSH) if case == BOTH_OTHER else case),
        (BOTH_PUSHED, lambda case: replace(case, j=PUSH) if case == BOTH_OTHER else case),
        (PRINTED_SIGN, lambda case: replace(case, j=PUSH) if is_epsilon_pull(case) else case),
        (SIGN, lambda case: replace(case, j=-case.j, k=-case.k) if is_signed_by_class(case) else case),
        (SIGN, lambda case: replace(case, j=PULL) if case == OTHER else case),
        (BOTH_PULLED, lambda case: replace(case, j=PULL, k=PULL) if {case.j, case.k} == {PULL, PUSH} else case),
        (NO_PUSH, lambda case: replace(case, j=max(case.j, STAY), k=max(case.k, STAY))),
    ]
    for slip, change in changes:
        if any(change(case) != case for case in rule.cases):
            yield slip, _with_cases(rule, change)


def _with_cases(rule: Rule, change: Callable[[Case], Case]) -> Rule:
    return replace(rule, decide=lambda *asked: change(rule.decide(*asked)))


def slips_html(slips: Sequence[str]) -> Html:
    """One slip or more that each give a wrong answer. Nobody can know which was made, so none is preferred."""
    if len(slips) == 1:
        return tag("p", tag("b", "One slip fits your answer: "), slips[0])
    heading = tag("p", tag("b", "Each of these slips fits your answer"), ", so it does not show which one was made:")
    return tag("div", heading, tag("ul", (tag("li", slip) for slip in slips)))
