"""A drag: how often the marker follows the pointer, and how often the geometry follows it."""

import math

from benchmarks.browsing import tab_on
from benchmarks.result import Result
from tests.browser.driver import Tab
from tests.serving import Served

MOVES = 240

WATCH = """() => {
    const seen = window.seen = { frames: 0, behind: 0, pictures: 0, began: performance.now() };
    let [pointer, last] = [null, null];
    addEventListener('pointermove', event => { pointer = [event.clientX, event.clientY]; }, true);
    (function look() {
        const held = document.querySelector('.lvq-held')?.getBoundingClientRect();
        if (held) {
            seen.frames++;
            seen.behind += Math.hypot(held.x + held.width / 2 - pointer[0], held.y + held.height / 2 - pointer[1]) > 2;
        }
        const picture = document.querySelector('.traceprototypes .point').getAttribute('transform');
        seen.pictures += picture !== last;
        last = picture;
        requestAnimationFrame(look);
    })();
}"""

# A mouse reports in every screen frame. Playwright waits for the answer to each move, and so reports less often.
AS_A_MOUSE = """async ([x, y, moves]) => {
    const area = document.querySelector('.lvq-area');
    for (let move = 0; move < moves; move++) {
        const at = { clientX: x + 80 * Math.sin(move / 15), clientY: y + 80 - 80 * Math.cos(move / 15) };
        area.dispatchEvent(new PointerEvent('pointermove', { ...at, pointerId: 1, bubbles: true }));
        await new Promise(requestAnimationFrame);
    }
}"""
SEEN = "({ ...seen, seconds: (performance.now() - seen.began) / 1000 })"


def _drag(tab: Tab, name: str, link: str) -> list[Result]:
    box = tab.go(link).page.locator(".lvq-handle").first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.page.evaluate(WATCH)
    for move in range(MOVES):
        tab.page.mouse.move(x + 80 * math.sin(move / 15), y + 80 - 80 * math.cos(move / 15))
    seen = tab.page.evaluate(SEEN)
    tab.page.evaluate("Object.assign(seen, { pictures: 0, began: performance.now() })")
    tab.page.evaluate(AS_A_MOUSE, [x, y, MOVES])
    steady = tab.page.evaluate(SEEN)
    tab.page.mouse.up()
    return [
        Result(
            f"{name}: frames with the marker under the pointer",
            100 - 100 * seen["behind"] / seen["frames"],
            "%",
            at_least=100,
        ),
        Result(f"{name}: geometry updates", seen["pictures"] / seen["seconds"], "/s", at_least=50),
        Result(
            f"{name}: the same, with a move in every frame", steady["pictures"] / steady["seconds"], "/s", at_least=50
        ),
    ]


def measure() -> list[Result]:
    with Served() as app, tab_on(app) as tab:
        return _drag(tab, "Window page", "/window?show=waist_profile") + _drag(tab, "Playground", "/?step=100")
