"""The static site from loopback: how soon it shows and answers, what it downloads, and how fast it plays."""

import gzip
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Playwright, sync_playwright

from benchmarks.browsing import frames_per_second
from benchmarks.dragging import _drag
from benchmarks.result import Result
from tests.browser.driver import Tab
from tests.chromium import OFFLINE_FLAGS, on_path
from tests.serving import static_site

VISITORS = 3

# Seconds from the start of the navigation to the first picture, and to the answer to a Step that is pressed at once.
TIME_VISIT = """window.visit = (async () => {
    const painted = async (selector) => {
        while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
        await new Promise((resolve) => setTimeout(resolve));
        return performance.now() / 1000;
    };
    const picture = await painted(".lvq[data-step] .lvq-plot path.point");
    document.querySelector("[aria-label=Step]").click();
    return [picture, await painted(".lvq[data-step='1']")];
})"""


class _SiteTab(Tab):
    def go(self, path: str = "/") -> Tab:
        """Rates are taken once Python has loaded."""
        super().go(path).page.locator(".site-loading").wait_for(state="hidden")
        return self.settled()


def _browser(playwright: Playwright, profile: str):
    """It has a cache on disk, as a student's has."""
    size = {"width": 1366, "height": 768}
    return playwright.chromium.launch_persistent_context(
        profile, executable_path=on_path(), args=OFFLINE_FLAGS, viewport=size
    )


def _two_visits(playwright: Playwright, url: str, sent: list[Path]) -> Iterator[tuple[float, float, float]]:
    with TemporaryDirectory() as profile, _browser(playwright, profile) as browser:
        for _ in range(2):
            page = browser.new_page()
            page.wait_for_timeout(1500)  # The browser's own start is not the site's.
            page.add_init_script(f"{TIME_VISIT}()")
            sent.clear()
            page.goto(f"{url}/")
            picture, answer = page.evaluate("visit")
            page.close()
            yield picture, answer, sum(len(gzip.compress(path.read_bytes(), 6)) for path in sent) / 1e6


def measure() -> list[Result]:
    sent: list[Path] = []
    with static_site(sent=sent) as url, sync_playwright() as playwright:
        visitors = [list(_two_visits(playwright, url, sent)) for _ in range(VISITORS)]
        results = []
        for name, visits, megabytes in zip(("First", "Second"), zip(*visitors, strict=True), (15, 0.1), strict=True):
            picture, answer, size = map(median, zip(*visits, strict=True))
            results += [
                Result(f"{name} visit: the first picture and the text", picture, "s", at_most=1),
                Result(f"{name} visit: Python answers a press", answer, "s", at_most=5),
                Result(f"{name} visit: downloaded, gzipped", size, "MB", at_most=megabytes),
            ]
        with TemporaryDirectory() as profile, _browser(playwright, profile) as browser:
            tab = _SiteTab(browser.new_page(), url)
            for speed in (60, 300):
                rate = frames_per_second(tab, f"/?speed={speed}")
                results.append(Result(f"Frames drawn at {speed} steps/s", rate, "/s", at_least=50))
            return results + _drag(tab, "Window page", "/window") + _drag(tab, "Playground", "/?step=100")
