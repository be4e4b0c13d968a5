"""The playground at the usual size: frames a second, and the time from a click to its paint."""

import sys
from pathlib import Path

import numpy as np

from benchmarks.browsing import (
    TIME_TO_PAINT,
    WATCH_PLOTLY,
    clicks_to_paint,
    distinct_per_second,
    frames_per_second,
    tab_on,
)
from benchmarks.result import Result
from tests.browser.driver import Tab
from tests.serving import Served

ROOT = Path(__file__).parents[1]


def _baseline() -> float:
    def command(port: int, _: list[str]) -> list[str]:
        options = ["--server.address=127.0.0.1", f"--server.port={port}", "--server.headless=true"]
        return [sys.executable, "-m", "streamlit", "run", "benchmarks/baseline_app.py", *options]

    # From the project's folder, so that it has our configuration. It is tried at several rates, and gets its best.
    rates = []
    with Served(command=command, folder=ROOT) as app, tab_on(app) as tab:
        for every in (0.02, 0.06, 0.12):
            tab.page.goto(f"{app.url}/?every={every}")
            tab.page.locator(".js-plotly-plot .gtitle").first.wait_for(timeout=60_000)
            rates.append(distinct_per_second(tab, "document.querySelector('.js-plotly-plot .gtitle')?.textContent"))
    return max(rates)


def switches_to_paint(tab: Tab) -> float:
    times, switch = [], tab.page.get_by_label("j: both other, in the window")
    for title in ["push", "pull ε", "pull", "push ε"] * 5:
        tab.settled().nudge("Learning rate α")  # so that no run is in the cache
        tab.settled().page.wait_for_timeout(250)
        tab.page.evaluate(TIME_TO_PAINT, "change")
        switch.select_option(label=title)
        times.append(tab.page.evaluate("painted"))
    return float(np.percentile(times, 90))


def glide_frames_per_second(tab: Tab) -> float:
    rates = []
    for _ in range(10):
        tab.settled().page.wait_for_timeout(250)
        tab.page.evaluate(WATCH_PLOTLY)
        tab.button("Step").dispatch_event("click")
        rates.append(distinct_per_second(tab, "drawings[0]", 0.35))
    return float(np.mean(rates))


def measure() -> list[Result]:
    with Served() as app, tab_on(app) as tab:
        rates = {speed: frames_per_second(tab, f"/?speed={speed}", min(4, 1600 / speed)) for speed in (60, 300, 1000)}
        with_forces = frames_per_second(tab, "/?speed=60&layers=forces")
        tab.go("/?step=500")
        scattered = [0.05 + (0.381 * turn) % 0.9 for turn in range(20)]
        variants = [tab.sidebar.get_by_text(f"LVQ{n}", exact=True) for n in (1, 2, 3)]
        clicks = {
            "Step": (clicks_to_paint(tab, [tab.button("Step")]), 25),
            "Back": (clicks_to_paint(tab, [tab.button("Back")]), 25),
            "Scrub": (clicks_to_paint(tab, [tab.page.get_by_label("Timeline")], scattered, "pointerdown"), 150),
            "A new variant": (clicks_to_paint(tab, variants), 250),
        }
        tab.go("/?step=500")
        slider = tab.page.get_by_test_id("stSlider").nth(1).get_by_role("group").last
        clicks["A new window width"] = clicks_to_paint(tab, [slider], scattered), 100
        tab.go("/?step=500&arithmetic=1")
        clicks["Step with the arithmetic open"] = clicks_to_paint(tab, [tab.button("Step")]), 30
        tab.go("/?step=500").page.get_by_text("Change the rule").click()
        clicks["A switch in the rule"] = switches_to_paint(tab), 100
        glide = glide_frames_per_second(tab.go("/?variant=lvq1&step=100"))
        tab.page.context.new_cdp_session(tab.page).send("Emulation.setCPUThrottlingRate", {"rate": 2})
        slowed = frames_per_second(tab, "/?speed=60")
    baseline = _baseline()
    return [
        *(Result(f"Frames drawn at {speed} steps/s", rate, "/s", at_least=50) for speed, rate in rates.items()),
        Result("With the forces shown", with_forces, "/s", at_least=50),
        Result("In a glide", glide, "/s", at_least=50),
        Result("With the browser's processor slowed twofold", slowed, "/s", at_least=30),
        Result("The same picture by st.plotly_chart", baseline, "/s"),
        Result("The slowest of ours against that", min(rates.values()) / baseline, "×", at_least=6),
        *(Result(f"{name}, click to paint", time, "ms", at_most=target) for name, (time, target) in clicks.items()),
    ]
