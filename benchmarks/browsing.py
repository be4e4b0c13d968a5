"""The real app in headless Chromium, and ways to time what it paints."""

from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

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

# From the input event's own time stamp to just after the paint that follows the panel's change.
TIME_TO_PAINT = """kind => {
    window.painted = new Promise(resolve => addEventListener(kind, ({ timeStamp }) => {
        const observer = new MutationObserver(() => {
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
        });
        observer.observe(document.querySelector('.lvq-body'), { childList: true, characterData: true, subtree: true });
    }, { once: true, capture: true }));
}"""

STEP = "document.querySelector('[data-testid=lvq-stage]').dataset.step"


@contextmanager
def tab_on(app: Served, size: tuple[int, int] = (1366, 768)) -> Iterator[Tab]:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield Tab(browser.new_page(viewport={"width": size[0], "height": size[1]}), app.url)
        browser.close()


def distinct_per_second(tab: Tab, expression: str, seconds: float = 4) -> float:
    return tab.page.evaluate(DISTINCT_PER_SECOND, [expression, seconds])


def frames_per_second(tab: Tab, link: str, seconds: float = 4) -> float:
    tab.go(link).press("Play")
    tab.past_step(20)
    return distinct_per_second(tab, STEP, seconds)


def milliseconds_to_paint(tab: Tab, x: float, y: float, event: str = "pointerup") -> float:
    """For a click at this pixel, after a pause such as a user leaves."""
    tab.page.mouse.move(x, y)
    tab.page.wait_for_timeout(250)
    tab.page.evaluate(TIME_TO_PAINT, event)
    tab.page.mouse.click(x, y)
    return tab.page.evaluate("painted")
