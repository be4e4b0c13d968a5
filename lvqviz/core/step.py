"""One step of training. The picture, the formula and the sentence all read the same Step."""

from dataclasses import dataclass
from typing import NamedTuple

from lvqviz.core.arrays import Floats, Ints

PULL, STAY, PUSH = 1, 0, -1


@dataclass(frozen=True)
class Case:
    """One line of a rule: when it applies, and what happens to j and k."""

    name: str
    when: str
    j: int = STAY
    k: int = STAY
    by_epsilon: str = ""  # which of "j" and "k" move at ε·α in place of α


class Move(NamedTuple):
    """A prototype's update: after = before + sign · rate · (x − before), times Λ in GMLVQ."""

    prototype: int
    sign: int  # +1 for a pull, −1 for a push
    rate: float
    before: Floats
    after: Floats
    next_rate: float | None = None  # OLVQ1: this prototype's rate from now on


class Gradient(NamedTuple):
    """The terms of a GLVQ or GMLVQ step."""

    mu: float
    g_j: float
    g_k: float
    omega: Floats | None  # GMLVQ: Ω from now on


class Step(NamedTuple):
    """What sample `x`, row `sample` of the data, met at step `t`, and what it moved.

    j is the nearest prototype and k the second, unless the rule chooses k by class. In GLVQ and GMLVQ
    they are J and K, the nearest of the sample's class and of another. d_j and d_k are never squared.
    """

    t: int
    sample: int
    x: Floats
    alpha: float
    case: Case
    moves: tuple[Move, ...]
    j: int
    d_j: float
    # The rest is None where the rule has no use for it.
    k: int | None = None
    d_k: float | None = None
    ratio: float | None = None
    in_window: bool | None = None
    gradient: Gradient | None = None

    @property
    def branch(self) -> str:
        """The name of the rule's case that fired."""
        return self.case.name


class Verdicts(NamedTuple):
    """What each of N samples would meet, if it came next."""

    picked: Ints  # (2, N): j and k
    cases: Ints  # (N,): indexes the rule's cases
    factors: Floats  # (2, N): the factor on α with which j and k would move. A push is negative.
