"""More than two features: the digits in the browser, and how time and memory grow with rows × features."""

import time
import tracemalloc

import numpy as np

from benchmarks.browsing import clicks_to_paint, frames_per_second, tab_on
from benchmarks.result import Result
from lvqviz.link.experiment import Experiment
from lvqviz.link.position import Position
from lvqviz.runs.opening import open_file
from lvqviz.stage.run_stage import stage_of
from tests.serving import Served


def _cost(rows: int, features: int) -> tuple[float, int]:
    """The seconds and the peak bytes from a table that has been read to its first Frame."""
    X = np.random.default_rng(0).normal(size=(rows, features)) + np.arange(rows)[:, None] % 3
    lines = (",".join([*(f"{value:.3f}" for value in row), "abc"[index % 3]]) for index, row in enumerate(X))
    experiment, attachment, _ = open_file("\n".join(lines).encode(), "table.csv")
    experiment = Experiment(experiment.settings.changed("features", "all"))

    def show() -> float:
        began = time.process_time()
        stage_of(experiment, attachment).frame(0, Position())
        return time.process_time() - began

    seconds = min(show() for _ in range(3))
    tracemalloc.start()
    show()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def measure() -> list[Result]:
    with Served() as app, tab_on(app) as tab:
        rate = frames_per_second(tab, "/?dataset=digits&variant=lvq3&speed=100")
        step = clicks_to_paint(tab.go("/?dataset=digits&variant=lvq3&step=500"), [tab.button("Step")])
        slider = tab.page.get_by_test_id("stSlider").first.get_by_role("group").last
        change = clicks_to_paint(tab, [slider], [0.03 + (0.0381 * turn) % 0.3 for turn in range(20)])
    small, large = _cost(3_000, 16), _cost(30_000, 64)
    return [
        Result("Digits: frames drawn", rate, "/s", at_least=50),
        Result("Digits: Step, click to paint", step, "ms", at_most=35),
        Result("Digits: a new α, click to paint", change, "ms", at_most=200),
        Result("30,000 × 64 against 3,000 × 16: time", large[0] / small[0], "×", at_most=40),
        Result("The same: peak memory", large[1] / small[1], "×", at_most=40),
    ]
