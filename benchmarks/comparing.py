"""The Compare page: two stages at once, and the default sweep beside another visitor who is stepping."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.browsing import frames_per_second, tab_on
from benchmarks.result import Result
from benchmarks.visitor import Visitor
from tests.serving import Served


def _stepping(visitor: Visitor, until: threading.Event) -> list[float]:
    waits = []
    while not until.wait(0.1):
        began = time.perf_counter()
        visitor.post("frames", steps=[len(waits)])
        waits.append(1000 * (time.perf_counter() - began))
    return waits


def measure() -> list[Result]:
    with Served() as app, tab_on(app) as tab, ThreadPoolExecutor(1) as pool:
        rate = frames_per_second(tab, "/compare?variant=lvq2&variant2=lvq3&speed=100")
        tab.go("/compare")
        other, over = Visitor(app.port, "seed=5"), threading.Event()
        waits = pool.submit(_stepping, other, over)
        began = time.perf_counter()
        tab.link("Sweep").click()
        tab.page.get_by_text("Done.").wait_for(timeout=120_000)
        seconds = time.perf_counter() - began
        over.set()
        longest = max(waits.result())
        other.close()
    return [
        Result("Frames drawn, two stages", rate, "/s", at_least=50),
        Result("The default sweep", seconds, "s", at_most=2),
        Result("Meanwhile, another visitor's longest wait for a Frame", longest, "ms", at_most=250),
    ]
