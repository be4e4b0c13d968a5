"""Which sample comes at each step, and at what learning rate."""

from collections.abc import Callable

import numpy as np

from lvqviz.core.arrays import Floats, Ints, as_choice

# The share of α that is left at steps t of T.
SCHEDULES: dict[str, Callable[[Floats, int], Floats]] = {
    "constant": lambda t, T: np.ones_like(t),
    "linear": lambda t, T: (T - t) / T,
    "inverse": lambda t, T: (T / 100) / (T / 100 + t),
}
ORDERS = ("shuffled", "replacement", "fixed")


def learning_rates(schedule: str, alpha: float, steps: int) -> Floats:
    return alpha * SCHEDULES[as_choice("schedule", schedule, SCHEDULES)](np.arange(steps, dtype=np.float64), steps)


def sample_order(kind: str, count: int, steps: int, random: np.random.RandomState) -> Ints:
    """The row shown at each step. More steps extend the order and leave its beginning as it was."""
    if as_choice("order", kind, ORDERS) == "fixed":
        return np.arange(steps) % count
    if kind == "replacement":
        # The default integer differs between platforms, and the stream with it.
        return random.randint(count, size=steps, dtype=np.int64).astype(np.intp)
    epochs = [random.permutation(count) for _ in range(steps // count + 1)]
    return np.concatenate(epochs)[:steps].astype(np.intp)
