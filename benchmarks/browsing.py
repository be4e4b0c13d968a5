"""The real app in headless Chromium, and ways to time what it paints."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from playwright.sync_api import Locator, sync_playwright

from tests.browser.driver import Tab
from tests.chromium import launch
from tests.serving import Served

# Looks once for each frame that the browser paints, and counts how often `expression` has changed.
DISTINCT_PER_SECOND = """async ([expression, seconds]) => {
    const read = new Function(`return ${expression}`);
    let [last, count] = [read(), 0];
    const began = performance.now();
    while (performance.now() - began < 1000 * seconds) {
        await new Promise(requestAnimationFrame);
        const now = read();
        count += now !== last;
        last = now;
    }
    return 1000 * count / (performance.now() - began);
}"""

# From the input event's own time stamp to just after the paint that follows Plotly's next drawing.
TIME_TO_PAINT = """kind => {
    window.painted = new Promise(resolve => addEventListener(kind, ({ timeStamp }) => {
        const done = () => resolve(performance.now() - timeStamp);
        let isDrawn = false;
        // In a glide the browser may begin its next frame before it runs any task. This callback is that frame's first.
        const look = () => isDrawn ? [setTimeout(done), requestAnimationFrame(done)] : requestAnimationFrame(look);
        requestAnimationFrame(look);
        const observer = new MutationObserver(() => {
            observer.disconnect();
            isDrawn = true;
        });
        observer.observe(document.querySelector('.lvq-plot'), { attributes: true, childList: true, subtree: true });
    }, { once: true, capture: true }));
}"""

# Notes when Plotly last wrote the paths of each stage.
WATCH_PLOTLY = """() => {
    window.drawings = [...document.querySelectorAll('.lvq-plot')].map((plot, side) => {
        const count = () => { drawings[side] = performance.now(); };
        new MutationObserver(count).observe(plot, { attributeFilter: ['d', 'transform'], subtree: true });
        return 0;
    });
}"""


@contextmanager
def tab_on(app: Served, size: tuple[int, int] = (1366, 768)) -> Iterator[Tab]:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield Tab(browser.new_page(viewport={"width": size[0], "height": size[1]}), app.url)
        browser.close()


def distinct_per_second(tab: Tab, expression: str, seconds: float = 4) -> float:
    return tab.page.evaluate(DISTINCT_PER_SECOND, [expression, seconds])


def drawings_per_second(tab: Tab, seconds: float = 4) -> float:
    """The painted frames in which Plotly has drawn every stage anew."""
    tab.page.evaluate(WATCH_PLOTLY)
    return distinct_per_second(tab, "Math.min(...drawings)", seconds)


def frames_per_second(tab: Tab, link: str, seconds: float = 4) -> float:
    start = tab.go(link).step
    tab.press("Play")
    tab.past_step(start + 20)
    return drawings_per_second(tab, seconds)


def milliseconds_to_paint(tab: Tab, x: float, y: float, event: str = "pointerup") -> float:
    """For a click at this pixel, after a pause such as a user leaves."""
    tab.page.mouse.move(x, y)
    tab.settled().page.wait_for_timeout(250)
    tab.page.evaluate(TIME_TO_PAINT, event)
    tab.page.mouse.click(x, y)
    return tab.page.evaluate("painted")


def clicks_to_paint(
    tab: Tab, targets: list[Locator], shares: Sequence[float] = (0.5,), event: str = "pointerup"
) -> float:
    """The 90th percentile, in milliseconds, of 20 clicks on `targets` in turn, at these shares of their width."""
    times = []
    for turn in range(20):
        box = targets[turn % len(targets)].bounding_box()
        x, y = box["x"] + shares[turn % len(shares)] * box["width"], box["y"] + box["height"] / 2
        times.append(milliseconds_to_paint(tab, x, y, event))
    return float(np.percentile(times, 90))
