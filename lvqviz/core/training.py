"""`train`: check a caller's arguments, run the loop and keep its history."""

import math
import warnings
from collections.abc import Mapping
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from lvqviz.core.arrays import Floats, Ints, as_choice, as_count, as_floats, as_number, as_points
from lvqviz.core.gradient import GradientLearner
from lvqviz.core.learner import Learner
from lvqviz.core.loop import Loop, Placements
from lvqviz.core.rules import VARIANTS, Variant
from lvqviz.core.run import Run


def train(
    X: ArrayLike,
    y: ArrayLike,
    prototypes: ArrayLike,
    labels: ArrayLike,
    variant: str = "lvq3",
    *,
    order: ArrayLike | None = None,
    alpha: ArrayLike = 0.1,
    window: float = 0.3,
    epsilon: float = 0.2,
    beta: float | None = None,
    metric_rate: float = 0.1,
    tolerance: float | None = None,
    epoch_length: int | None = None,
    placements: Placements | None = None,
    warn: bool = True,
) -> Run:
    """Train `prototypes` (P, D), of classes `labels` (P,), on samples `X` (N, D) of classes `y` (N,).

    order: the row of X shown at each step. The default is one pass.
    alpha: the learning rate, as one number or one per step.
    window, epsilon: the window width w and the factor ε, for the variants that have them.
    beta: GLVQ and GMLVQ descend the sigmoid 1/(1 + exp(−βμ)), or μ itself when this is None.
    metric_rate: GMLVQ's Ω learns at metric_rate × α.
    tolerance: stop once no prototype's net movement over an epoch exceeds tolerance × R,
        where R is the RMS distance of the samples from their mean.
    epoch_length: the steps in an epoch. The default is N.
    placements: {step: {prototype: position}} puts prototypes somewhere else before a step.
    warn: whether to warn of a class that has samples but no prototype.

    Nothing is rescaled and no argument is changed. A bad argument raises ValueError.
    """
    chosen = as_variant(variant)
    samples = as_points("X", X)
    start = as_points("prototypes", prototypes, samples.shape[1])
    if chosen.has_window and len(start) < 2:
        raise ValueError(f"{chosen.title} compares the nearest two prototypes, so it needs at least two.")

    sample_names = _classes("y", y, len(samples), "row of X")
    prototype_names = _classes("labels", labels, len(start), "prototype")
    present, served = set(sample_names), set(prototype_names)
    if not present & served and isinstance(sample_names[0], str) != isinstance(prototype_names[0], str):
        raise ValueError("y and labels must name classes in the same way, not one by text and one by number.")
    numbers = _class_numbers(present | served)
    unserved = sorted(present - served, key=numbers.__getitem__)

    rows = _rows(order, len(samples))
    if chosen.by_gradient and (len(served) < 2 or unserved):
        raise ValueError(f"{chosen.title} needs a prototype of the same class, and one of another, for every sample.")
    alphas = _alphas(alpha, len(rows), math.inf if chosen.by_gradient else 1)
    learner = new_learner(
        chosen,
        start,
        [numbers[name] for name in prototype_names],
        alpha=float(alphas[0]) if len(alphas) else 0.0,
        window=window,
        epsilon=epsilon,
        beta=beta,
        metric_rate=metric_rate,
    )
    if tolerance is not None:
        tolerance = as_number("tolerance", tolerance, 0)
    if epoch_length is not None:
        epoch_length = as_count("epoch_length", epoch_length, 1)
    placed = _placements({} if placements is None else placements, start)
    if warn and unserved and chosen.uses_classes:
        message = f"y holds classes {unserved} that no prototype has in labels, so their samples can only push."
        warnings.warn(message, stacklevel=2)
    classes = np.array([numbers[name] for name in sample_names])
    loop = Loop(learner, samples, classes, rows, alphas, tolerance, placed, epoch_length)
    return Run(loop, {number: str(name) for name, number in numbers.items()})


def as_variant(name: object) -> Variant:
    """The variant with this id. Many books call `lvq2` LVQ2.1, so that name works too."""
    return VARIANTS["lvq2" if isinstance(name, str) and name == "lvq2.1" else as_choice("variant", name, VARIANTS)]


def new_learner(
    variant: Variant,
    start: Floats,
    labels: list[int],
    *,
    alpha: float,
    window: float,
    epsilon: float,
    beta: float | None = None,
    metric_rate: float = 0.0,
) -> Learner:
    """The learner that suits `variant`, before its first step. It moves `start` in place."""
    window, epsilon = as_number("window", window, 0, 1), as_number("epsilon", epsilon, 0, 1)
    beta, metric_rate = None if beta is None else as_number("beta", beta, 0), as_number("metric_rate", metric_rate, 0)
    if beta == 0:
        raise ValueError("beta must be above 0, or None for no sigmoid: at 0 the cost is flat and nothing would move.")
    if not variant.by_gradient:
        return Learner(variant, start, labels, window, epsilon, alpha)
    dimensions = start.shape[1]
    omega = np.eye(dimensions) / math.sqrt(dimensions) if variant.learns_distance else None
    return GradientLearner(variant, start, labels, window, epsilon, alpha, [], omega, beta, metric_rate)


def _classes(name: str, values: ArrayLike, count: int, owner: str) -> list[object]:
    classes = np.asarray(values, dtype=object)
    if classes.shape != (count,):
        raise ValueError(f"{name} must hold one class per {owner}: expected {count}, got shape {classes.shape}.")
    found: list[object] = classes.tolist()
    try:
        missing = any(value is None or value != value for value in set(found))  # NaN and NaT differ from themselves
    except TypeError:
        raise ValueError(f"{name} must hold numbers or text, with none missing.") from None
    if missing:
        raise ValueError(f"{name} holds a missing value.")
    return found


def _class_numbers(classes: set[object]) -> dict[object, int]:
    """Classes that are already whole numbers from 0 up keep them. Any others are numbered in sorted order."""
    values = {name: float(name) for name in classes if isinstance(name, Real) and 0 <= float(name) < 2**31}
    if len(values) == len(classes) and all(value.is_integer() for value in values.values()):
        return {name: int(values[name]) for name in sorted(values, key=values.__getitem__)}
    ordered = sorted(classes, key=lambda name: (0, name) if isinstance(name, Real) else (1, str(name)))
    return {name: number for number, name in enumerate(ordered)}


def _rows(order: ArrayLike | None, count: int) -> Ints:
    if order is None:
        return np.arange(count)
    rows = as_floats("order", order)
    if rows.ndim != 1 or np.asarray(order).dtype == bool or (rows % 1 != 0).any():
        raise ValueError("order must be a list of whole row numbers.")
    if ((rows < 0) | (rows >= count)).any():
        raise ValueError(f"order must name rows of X, from 0 to {count - 1}.")
    return rows.astype(np.intp)


def _alphas(alpha: ArrayLike, steps: int, most: float) -> Floats:
    alphas = as_floats("alpha", alpha, largest=math.inf)  # in GLVQ it is a squared length
    if alphas.ndim and alphas.shape != (steps,):
        raise ValueError(f"alpha must be one number, or one for each of the {steps} steps.")
    if ((alphas < 0) | (alphas > most)).any():
        raise ValueError("alpha must be from 0 to 1." if most == 1 else "alpha must not be negative.")
    return np.broadcast_to(alphas, steps)


def _placements(placements: Placements, start: Floats) -> Placements:
    if not isinstance(placements, Mapping) or not all(isinstance(placed, Mapping) for placed in placements.values()):
        raise ValueError("placements must be {step: {prototype: position}}.")
    for t in placements:
        as_count("A step in placements", t, 0)
    indices = [as_count("A prototype in placements", index, 0) for placed in placements.values() for index in placed]
    if any(index >= len(start) for index in indices):
        raise ValueError(f"placements must name prototypes from 0 to {len(start) - 1}.")
    return {
        t: {int(index): as_points("placements", [position], start.shape[1])[0] for index, position in placed.items()}
        for t, placed in placements.items()
    }
