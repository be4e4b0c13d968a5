"""The classifier's LVQ1 against the loop that anyone would write in NumPy."""

from functools import partial
from time import process_time
from timeit import timeit

import numpy as np
from sklearn.datasets import make_blobs

from benchmarks.result import Result
from lvqviz import LVQClassifier
from lvqviz.core.arrays import Floats, Ints

STEPS = 10_000
ALPHA = 0.1
ROUNDS = 30

# Processor time: both loops use one thread, and other programs should not count against either.
seconds = partial(timeit, timer=process_time, number=1)


def bare_lvq1(X: Floats, y: Ints, prototypes: Floats, labels: Ints, order: Ints) -> None:
    for t, row in enumerate(order):
        offsets = X[row] - prototypes
        j = (offsets * offsets).sum(axis=1).argmin()
        alpha = ALPHA * (STEPS - t) / STEPS
        prototypes[j] += (alpha if labels[j] == y[row] else -alpha) * offsets[j]


def measure() -> list[Result]:
    X, y = make_blobs(300, centers=3, cluster_std=2.0, random_state=0)
    start = LVQClassifier(prototypes_per_class=3, steps=0, start="samples").fit(X, y)
    order = np.random.RandomState(0).randint(len(X), size=STEPS)
    model = LVQClassifier("lvq1", prototypes_per_class=3, alpha=ALPHA, steps=STEPS, start="samples")

    # The best of many short turns evens out noise. The whole fit is timed, with its checks and start.
    ours, bare = [], []
    for _ in range(ROUNDS):
        ours.append(seconds(lambda: model.fit(X, y)))
        bare.append(seconds(lambda: bare_lvq1(X, y, start.prototypes_.copy(), start.prototype_labels_, order)))
    our_speed, bare_speed = model.n_steps_ / min(ours), STEPS / min(bare)
    return [
        Result("Classifier, LVQ1", our_speed, "steps/s"),
        Result("Bare NumPy loop, LVQ1", bare_speed, "steps/s"),
        Result("Classifier against the bare loop", our_speed / bare_speed, "×", at_least=0.5),
    ]
