"""Which sample comes at each step, and at what learning rate."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lvqviz.core.arrays import Floats, Ints

# The share of α that is left at steps t of T. A schedule by epochs counts epochs in place of steps.
SCHEDULES: dict[str, Callable[[Floats, int, float], Floats]] = {
    "constant": lambda t, T, decay: np.ones_like(t),
    "linear": lambda t, T, decay: (T - t) / T,
    "inverse": lambda t, T, decay: (T / 100) / (T / 100 + t),
    "harmonic": lambda t, T, decay: 1 / (1 + t),
    "epoch-linear": lambda t, T, decay: (T - t) / T,
    "epoch-factor": lambda t, T, decay: decay**t,
}
DEFAULT_DECAY = 0.5


class Schedule(NamedTuple):
    """α over a whole run."""

    kind: str  # one of SCHEDULES
    alpha: float
    steps: int = 1
    epoch_length: int = 1
    decay: float = DEFAULT_DECAY
    unit: float = 1.0  # the rule's `alpha_unit`
    least: float = 0.0  # 0 is off

    @property
    def by_epoch(self) -> bool:
        return self.kind.startswith("epoch")

    @property
    def held_for(self) -> int:
        """The number of steps for which α stays the same."""
        return self.epoch_length if self.by_epoch else 1

    @property
    def ticks(self) -> int:
        """T, or E in a schedule by epochs. A last, partial epoch counts as one."""
        return math.ceil(self.steps / self.held_for)

    def at_ticks(self, ticks: Ints) -> Floats:
        return self.alpha * self.unit * SCHEDULES[self.kind](ticks.astype(np.float64), self.ticks, self.decay)

    @property
    def steps_run(self) -> int:
        """The steps before the first epoch whose α is not above `least`. What is equal on paper counts as equal."""
        if not self.least:
            return self.steps
        firsts = np.arange(0, self.steps, self.epoch_length)
        too_low = firsts[self.at_ticks(firsts // self.held_for) <= self.least * self.unit * (1 + 1e-12)]
        return int(min(too_low, default=self.steps))

    def rates(self) -> Floats:
        return self.at_ticks(np.arange(self.steps_run) // self.held_for)


def sample_order(kind: str, count: int, steps: int, random: np.random.RandomState) -> Ints:
    """The row shown at each step. More steps extend the order and leave its beginning as it was."""
    if kind == "fixed":
        return np.arange(steps) % count
    if kind == "replacement":
        # The default integer differs between platforms, and the stream with it.
        return random.randint(count, size=steps, dtype=np.int64).astype(np.intp)
    epochs = [random.permutation(count) for _ in range(steps // count + 1)]
    return np.concatenate(epochs)[:steps].astype(np.intp)
