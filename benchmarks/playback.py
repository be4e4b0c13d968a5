"""The playground at the usual size: frames a second, and the time from a click to its paint."""

import sys
from pathlib import Path

import numpy as np

from benchmarks.browsing import distinct_per_second, frames_per_second, milliseconds_to_paint, tab_on
from benchmarks.result import Result
from tests.browser.driver import Tab
from tests.serving import Served

REPEATS = 20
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


def _clicks(tab: Tab, selectors: list[str], shares: list[float], event: str = "pointerup") -> list[float]:
    times = []
    for turn in range(REPEATS):
        box = tab.page.locator(selectors[turn % len(selectors)]).first.bounding_box()
        x, y = box["x"] + shares[turn % len(shares)] * box["width"], box["y"] + box["height"] / 2
        times.append(milliseconds_to_paint(tab, x, y, event))
    return times


def measure() -> list[Result]:
    with Served() as app, tab_on(app) as tab:
        rates = {speed: frames_per_second(tab, f"/?speed={speed}", min(4, 1600 / speed)) for speed in (60, 300, 1000)}
        tab.go("/?step=500")
        scattered = [0.05 + (0.381 * turn) % 0.9 for turn in range(REPEATS)]
        clicks = {
            "Step": (_clicks(tab, ["[aria-label=Step]"], [0.5]), 35),
            "Back": (_clicks(tab, ["[aria-label=Back]"], [0.5]), 35),
            "Scrub": (_clicks(tab, ["[aria-label=Timeline]"], scattered, "pointerdown"), 150),
            "A new variant": (_clicks(tab, [f"button:has-text('LVQ{n}')" for n in (1, 2, 3)], [0.5]), 250),
        }
        tab.go("/?step=500")
        slider = "[data-testid=stSlider] >> nth=1 >> [role=group] >> nth=-1"
        clicks["A new window width"] = _clicks(tab, [slider], scattered), 250
    baseline = _baseline()
    return [
        *(Result(f"Distinct frames at {speed} steps/s", rate, "/s", at_least=50) for speed, rate in rates.items()),
        Result("The same picture by st.plotly_chart", baseline, "/s"),
        Result("The slowest of ours against that", min(rates.values()) / baseline, "×", at_least=5),
        *(
            Result(f"{name}, click to paint: 90th percentile", np.percentile(times, 90), "ms", at_most=target)
            for name, (times, target) in clicks.items()
        ),
    ]
