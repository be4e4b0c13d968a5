"""Which sample comes at each step, and at what learning rate."""

import math
from collections.abc import Callable

import numpy as np

from lvqviz.core.arrays import Floats, Ints, as_choice, as_count, as_number

# The share of α that is left at steps t of T. A schedule by epochs counts epochs in place of steps.
SCHEDULES: dict[str, Callable[[Floats, int, float], Floats]] = {
    "constant": lambda t, T, decay: np.ones_like(t),
    "linear": lambda t, T, decay: (T - t) / T,
    "inverse": lambda t, T, decay: (T / 100) / (T / 100 + t),
    "epoch-linear": lambda t, T, decay: (T - t) / T,
    "epoch-factor": lambda t, T, decay: decay**t,
}
BY_EPOCH = ("epoch-linear", "epoch-factor")
DEFAULT_DECAY = 0.5
ORDERS = ("shuffled", "replacement", "fixed")


def learning_rates(
    schedule: str, alpha: float, steps: int, epoch_length: int | None = None, decay: float = DEFAULT_DECAY
) -> Floats:
    """α at each step. The schedules by epoch hold it for `epoch_length` steps; a last, partial epoch counts as one."""
    share = SCHEDULES[as_choice("schedule", schedule, SCHEDULES)]
    held = as_count("epoch_length", epoch_length, 1) if schedule in BY_EPOCH else 1
    ticks = (np.arange(steps) // held).astype(np.float64)
    return alpha * share(ticks, math.ceil(steps / held), as_number("decay", decay, 0, 1))


def sample_order(kind: str, count: int, steps: int, random: np.random.RandomState) -> Ints:
    """The row shown at each step. More steps extend the order and leave its beginning as it was."""
    if as_choice("order", kind, ORDERS) == "fixed":
        return np.arange(steps) % count
    if kind == "replacement":
        # The default integer differs between platforms, and the stream with it.
        return random.randint(count, size=steps, dtype=np.int64).astype(np.intp)
    epochs = [random.permutation(count) for _ in range(steps // count + 1)]
    return np.concatenate(epochs)[:steps].astype(np.intp)
