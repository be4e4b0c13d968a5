"""`train`: check a caller's arguments, run the loop and keep its history."""

import math
import warnings
from collections.abc import Mapping
from dataclasses import replace
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from lvqviz.core.arrays import Floats, Ints, as_choice, as_count, as_floats, as_number, as_points
from lvqviz.core.loop import Placements, Training
from lvqviz.core.own_rules import LETTERS, LETTERS_WANTED
from lvqviz.core.rules import Rule
from lvqviz.core.run import Run
from lvqviz.core.variants import OWN, VARIANTS, rule_named


def train(
    X: ArrayLike,
    y: ArrayLike,
    prototypes: ArrayLike,
    labels: ArrayLike,
    variant: str = "lvq3",
    *,
    rule: str | None = None,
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

    rule: with variant="own", a table of cases as eight pairs of letters. LVQ3's is "pp_PX_XP_00_00_00_00_00".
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
    chosen = as_rule(variant, rule, window, epsilon, beta, metric_rate)
    samples = as_points("X", X)
    start = as_points("prototypes", prototypes, samples.shape[1])
    sample_names = _classes("y", y, len(samples), "row of X")
    prototype_names = _classes("labels", labels, len(start), "row of prototypes")
    present, served = set(sample_names), set(prototype_names)
    if not present & served and isinstance(sample_names[0], str) != isinstance(prototype_names[0], str):
        raise ValueError("y and labels must name classes in the same way, not one by text and one by number.")
    numbers = _class_numbers(present | served)
    rows = _rows(order, len(samples))
    training = Training(
        chosen,
        samples,
        np.array([numbers[name] for name in sample_names]),
        start,
        np.array([numbers[name] for name in prototype_names]),
        rows,
        _alphas(alpha, len(rows), chosen.largest_alpha),
        len(samples) if epoch_length is None else as_count("epoch_length", epoch_length, 1),
        None if tolerance is None else as_number("tolerance", tolerance, 0),
        _placements({} if placements is None else placements, start),
    )
    if warn and chosen.uses_classes and (unserved := sorted(present - served, key=numbers.__getitem__)):
        message = f"y holds classes {unserved} that no prototype has in labels, so their samples can only push."
        warnings.warn(message, stacklevel=2)
    return Run(training, {number: str(name) for name, number in numbers.items()})


def as_rule(variant: object, rule: object, window: object, epsilon: object, beta: object, metric_rate: object) -> Rule:
    """The Rule that a caller's arguments name. Many books call `lvq2` LVQ2.1, so that name works too."""
    name = (
        "lvq2" if isinstance(variant, str) and variant == "lvq2.1" else as_choice("variant", variant, [*VARIANTS, OWN])
    )
    if name == OWN:
        if not (isinstance(rule, str) and LETTERS.fullmatch(rule)):
            raise ValueError(f"rule must be {LETTERS_WANTED}, not {rule!r}.")
        name = rule
    elif rule is not None:
        raise ValueError(f"rule is only for variant={OWN!r}, but variant is {name!r}.")
    if beta is not None and as_number("beta", beta, 0) == 0:
        raise ValueError("beta must be above 0, or None for no sigmoid: at 0 the cost is flat and nothing would move.")
    return replace(
        rule_named(name),
        window=as_number("window", window, 0, 1),
        epsilon=as_number("epsilon", epsilon, 0, 1),
        beta=as_number("beta", beta or 0, 0),
        metric_rate=as_number("metric_rate", metric_rate, 0),
    )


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
