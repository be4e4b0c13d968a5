"""One step of training. The picture, the formula and the sentence all read the same Step."""

from typing import NamedTuple

from lvqviz.core.arrays import Floats
from lvqviz.core.rules import Case


class Move(NamedTuple):
    """A prototype's update: after = before + sign · rate · (x − before)."""

    prototype: int
    sign: int  # +1 for a pull, −1 for a push
    rate: float
    before: Floats
    after: Floats
    next_rate: float | None = None  # OLVQ1: this prototype's rate from now on


class Step(NamedTuple):
    """What sample `x`, row `sample` of the data, met at step `t`, and what it moved."""

    t: int
    sample: int
    x: Floats
    alpha: float
    case: Case
    moves: tuple[Move, ...]
    j: int
    d_j: float
    # The rest is None in variants that look at the nearest prototype alone.
    k: int | None = None
    d_k: float | None = None
    ratio: float | None = None
    in_window: bool | None = None

    @property
    def branch(self) -> str:
        """The name of the rule's case that fired."""
        return self.case.name
