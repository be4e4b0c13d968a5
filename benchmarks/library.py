"""The library's calls on small and large inputs, in processor time."""

import os
import resource
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from time import process_time
from timeit import repeat

import numpy as np
from sklearn.datasets import make_blobs
from threadpoolctl import threadpool_limits

import lvqviz
from benchmarks.result import Result

# name: rows, features, classes, steps
SIZES = {"300 × 2": (300, 2, 3, 2_000), "200,000 × 2": (200_000, 2, 3, 50_000), "30,000 × 64": (30_000, 64, 10, 50_000)}


def milliseconds(call: Callable[[], object]) -> float:
    """The best of three turns."""
    return 1000 * min(repeat(call, timer=process_time, number=1, repeat=3))


def import_seconds() -> float:
    """A new interpreter that imports lvqviz, from start to exit."""

    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    subprocess.run([sys.executable, "-c", "import lvqviz"], check=True, env=os.environ | {"OMP_NUM_THREADS": "1"})
    return used() - before


def measure() -> list[Result]:
    results = [Result("import lvqviz", min(import_seconds() for _ in range(5)), "s", at_most=0.4)]
    for size, (rows, features, classes, steps) in SIZES.items():
        X, y = make_blobs(rows, features, centers=classes, cluster_std=3.0, random_state=0)
        model = lvqviz.LVQClassifier(prototypes_per_class=3, steps=steps).fit(X, y)
        train = partial(lvqviz.train, X, y, model.prototypes_, model.prototype_labels_, order=np.arange(steps) % rows)
        calls = {
            f"fit, LVQ1, {steps:,} steps": partial(model.fit, X, y),
            "predict": partial(model.predict, X),
            "decision_function": partial(model.decision_function, X),
            f"train, LVQ3, {steps:,} steps": partial(train, "lvq3", alpha=0.01),
            "plot": partial(lvqviz.plot, train("lvq3", alpha=0.01)),
        }
        # Idle threads of the linear algebra library would count as processor time.
        with threadpool_limits(1):
            results += [Result(f"{name}, on {size}", milliseconds(call), "ms") for name, call in calls.items()]
    return results
