"""Every other feature: the milliseconds that Python takes to answer it, in the app and on the site, at two sizes."""

from collections.abc import Iterator

from playwright.sync_api import Page, sync_playwright

from benchmarks.result import Result
from tests.chromium import launch
from tests.serving import Served, static_site

SIZES = {
    "usual": "dataset=blobs&noise=0.35&seed=907&points=300&steps=2000&prototypes=2",
    "×10": "dataset=blobs&noise=0.35&seed=907&points=3000&steps=20000&prototypes=20",
}
END = 50_000

IN_THE_APP = """() => { window.send = async (name, body) => {
    const response = await fetch(`lvq/api/${name}`, { method: 'POST', body });
    await response.arrayBuffer();
    return response.status;
} }"""
ON_THE_SITE = """() => {
    const script = new URL('python-worker.js', document.querySelector('[src$="site.js"]').src);
    const worker = new Worker(script, { type: 'module' });
    window.send = (name, body) => new Promise(resolve => {
        worker.onmessage = ({ data }) => data.id && resolve(data.reply.status);
        worker.postMessage({ id: 1, name, body: new TextEncoder().encode(body) });
    });
}"""
TIMED = """async ([name, message]) => {
    const began = performance.now();
    const status = await send(name, JSON.stringify(message));
    if (status !== 200) throw new Error(`${name} ${JSON.stringify(message)} gave status ${status}.`);
    return performance.now() - began;
}"""


def _features(run: str, rows: int) -> Iterator[tuple[str, str, dict[str, object]]]:
    """Each one's title, request and message. A run stays in the cache for those that follow it."""
    here, pasted = f"?{run}&step=150", "\n".join(f"p{n} = ({n % 7}.5, {n % 5}) {'AB'[n % 2]}" for n in range(rows))
    wrong = {"count": str(rows // 2), "mine": "A1 = (0.123, 0.456)"}
    yield "A new run", "page", {"address": here}
    yield "A step with its arithmetic", "frames", {"address": f"{here}&arithmetic=1&table=1", "steps": [151]}
    yield "A glide", "glide", {"address": here, "step": 152}
    yield "What would happen here?", "frames", {"address": f"{here}&effects=1", "steps": [153]}
    yield "A selected prototype", "frames", {"address": f"{here}&selected=1", "steps": [154]}
    yield "The average path", "frames", {"address": f"{here}&layers=forces", "steps": [155], "at_rest": True}
    yield "The diagnosis and the results", "frames", {"address": here, "steps": [END]}
    yield "The remedies", "frames", {"address": here, "steps": [END], "at_rest": True}
    yield "A slide", "page", {"address": f"{here}&bare=1"}
    yield "Examine this step", "page", {"address": f"window{here}&examine=1"}
    yield "The worked solution", "page", {"address": f"solution?{run}"}
    yield "Checking a wrong answer", "part", {"address": f"solution?{run}", "name": "check", "fields": wrong}
    for kind in ("saved", "steps", "page"):
        yield f"Export: {kind}", "export", {"address": here, "kind": kind}
    yield "Compare", "page", {"address": f"compare?{run}&variant2=lvq2"}
    yield "A sweep's first cells", "page", {"address": f"compare?{run}&sweep=window_epsilon"}
    yield "A new GMLVQ run", "page", {"address": f"{here}&variant=gmlvq"}
    fields = {"samples": pasted, "prototypes": "1 1 A\n5 2 B"}
    yield "Reading a pasted exercise", "part", {"address": "?dataset=typed", "name": "reading", "fields": fields}


def _timed(page: Page, host: str) -> Iterator[Result]:
    page.evaluate(TIMED, ["page", {"address": "?"}])  # This waits for Python to start.
    for (size, run), rows in zip(SIZES.items(), (20, 200), strict=True):
        for title, name, message in _features(run, rows):
            yield Result(f"{host}, {size}: {title}", page.evaluate(TIMED, [name, message]), "ms")
    lessons = (page.evaluate(TIMED, ["page", {"address": f"lessons?lesson={n}"}]) for n in range(1, 14))
    yield Result(f"{host}: The slowest lesson's first opening", max(lessons), "ms")
    yield Result(f"{host}: A practice question", page.evaluate(TIMED, ["page", {"address": "practice?seed=9"}]), "ms")
    yield Result(f"{host}: A worksheet's key", page.evaluate(TIMED, ["worksheet", {"query": "seed=9&key=1"}]), "ms")


def measure() -> Iterator[Result]:
    with Served() as app, static_site() as site, sync_playwright() as playwright, launch(playwright) as browser:
        for host, url, connect in (("App", app.url, IN_THE_APP), ("Site", site, ON_THE_SITE)):
            page = browser.new_page()
            page.goto(f"{url}/")
            page.locator(".lvq-plot .point").first.wait_for()
            page.locator(".site-loading").wait_for(state="hidden")
            page.evaluate(connect)
            yield from _timed(page, host)
            page.close()
