"""Ten times the usual size: 3,000 points and 20,000 steps."""

import time
import tracemalloc

from benchmarks.browsing import frames_per_second, tab_on
from benchmarks.result import Result
from lvqviz.link.experiment import Experiment
from lvqviz.link.settings import Settings
from lvqviz.stage.run_stage import stage_of
from tests.serving import Served


def _cost(times: int) -> tuple[float, int]:
    """The seconds and the peak bytes from an Experiment to its Scene."""
    experiment = Experiment(Settings(points=300 * times, steps=2000 * times))
    seconds = []
    for _ in range(5):
        began = time.process_time()
        stage_of(experiment)
        seconds.append(time.process_time() - began)
    tracemalloc.start()
    stage_of(experiment)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(seconds), peak


def measure() -> list[Result]:
    with Served() as app, tab_on(app) as tab:
        rate = frames_per_second(tab, "/?points=3000&steps=20000&step=15000&speed=300")
    (usual_time, usual_memory), (large_time, large_memory) = _cost(1), _cost(10)
    return [
        Result("Frames drawn", rate, "/s", at_least=50),
        Result("Time to train and describe the run", 1000 * large_time, "ms"),
        Result("That against the usual size", large_time / usual_time, "×", at_most=10),
        Result("Peak memory against the usual size", large_memory / usual_memory, "×", at_most=10),
    ]
