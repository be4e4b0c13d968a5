"""Endless questions, each answered by the Step that the rule itself returns."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from numpy.random import RandomState

from lvqviz.core.rules import OUTSIDE
from lvqviz.core.step import Step
from lvqviz.core.variants import rule_named
from lvqviz.explain.step_context import StepContext
from lvqviz.link.probe import Probe
from lvqviz.teaching.slips import slipped_rules
from lvqviz.teaching.whole_numbers import HOME, some_prototypes, with_sample

Asked = Literal["nearest", "window", "moves", "lands"]
# A prototype's index; whether it is in the window; a sign for each prototype; or a position.
Response = tuple[float, ...]
TOLERANCE = 0.0051  # an answer to two decimals is right


@dataclass(frozen=True)
class Question:
    probe: Probe
    kind: Asked
    asked_of: int  # the prototype whose landing is asked for

    @cached_property
    def context(self) -> StepContext:
        return StepContext.of_probe(self.probe)

    @property
    def text(self) -> str:
        name = self.context.notation.names[self.asked_of]
        return {
            "nearest": "Which prototype is nearest to the sample?",
            "window": "Is the sample in the window of its nearest two prototypes?",
            "moves": "Which prototypes move, and which way?",
            "lands": f"Where is {name} after this step? If it stays, give its place.",
        }[self.kind]

    def answer(self, step: Step) -> Response:
        moves, marker = {move.prototype: move for move in step.moves}, self.probe.prototypes[self.asked_of]
        if self.kind == "nearest":
            return (step.j,)
        if self.kind == "window":
            return (bool(step.in_window),)
        if self.kind == "moves":
            return tuple(moves[index].sign if index in moves else 0 for index in range(len(self.probe.prototypes)))
        return tuple(moves[self.asked_of].after.tolist()) if self.asked_of in moves else (marker.x, marker.y)

    def is_right(self, given: Response) -> bool:
        return _agree(given, self.answer(self.context.step))

    def slips(self, given: Response) -> list[str]:
        """The known slips that lead to this wrong answer."""
        steps = ((slip, self.probe.consider(rule)[1]) for slip, rule in slipped_rules(self.probe.rule))
        return list(dict.fromkeys(slip for slip, step in steps if _agree(given, self.answer(step))))


def question(variant: str, seed: int, number: int) -> Question:
    """Each round of questions goes through the rule's cases once, in an order of its own."""
    rule = rule_named(variant)
    round_number, turn = divmod(number, len(rule.cases))
    case = rule.cases[RandomState([seed, round_number, 0]).permutation(len(rule.cases))[turn]]
    random = RandomState([seed, number, 1])

    def one_of(*options: float) -> float:
        return options[int(random.permutation(len(options))[0])]

    probe = None
    while probe is None:
        alpha, window, epsilon = one_of(0.5, 0.2, 0.1), one_of(0.2, 0.25, 0.3), one_of(0.2, 0.5)
        rule = replace(rule, window=window, epsilon=epsilon)
        probe = with_sample(Probe(rule, alpha, some_prototypes(random), home=HOME), case, random)

    kinds: list[Asked] = ["nearest", "moves", "moves", "lands", "lands"]
    # Only one case is outside the window, so it is asked about more: "yes" must not be a safe guess.
    if rule.has_window:
        kinds += ["window"] * (6 if case == OUTSIDE else 1)
    step = probe.consider()[1]
    asked_of = int(one_of(step.j, step.j if step.k is None else step.k))
    return Question(probe, kinds[random.permutation(len(kinds))[0]], asked_of)


def _agree(given: Response, expected: Response) -> bool:
    return all(math.isclose(a, b, abs_tol=TOLERANCE) for a, b in zip(given, expected, strict=True))
