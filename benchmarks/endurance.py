"""Ten minutes of play in one tab."""

from benchmarks.browsing import tab_on
from benchmarks.result import Result
from tests.serving import Served


def measure() -> list[Result]:
    with Served() as app, tab_on(app) as tab:
        tab.go("/?steps=50000&speed=60").press("Play")
        devtools = tab.page.context.new_cdp_session(tab.page)
        devtools.send("Performance.enable")
        samples = []
        for minutes in (2, 8):  # after two, the cache of Frames is full and the code is compiled
            tab.page.wait_for_timeout(minutes * 60_000)
            devtools.send("HeapProfiler.collectGarbage")
            samples.append({it["name"]: it["value"] for it in devtools.send("Performance.getMetrics")["metrics"]})
        played = tab.step
    early, late = samples
    return [
        Result("Steps played", played, "", at_least=30_000),
        Result("JavaScript heap after ten minutes", late["JSHeapUsedSize"] / 1e6, "MB"),
        Result(
            "Its growth since the second minute",
            (late["JSHeapUsedSize"] - early["JSHeapUsedSize"]) / 1e6,
            "MB",
            at_most=3,
        ),
        Result("Growth in DOM nodes", late["Nodes"] - early["Nodes"], "", at_most=200),
    ]
