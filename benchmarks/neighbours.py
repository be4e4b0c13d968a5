"""One visitor asks for the heaviest things there are. How long does another wait, and how much memory does it take?"""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

from benchmarks.classroom import megabytes
from benchmarks.result import Result
from benchmarks.tables import _csv, _most_numbers, _numbers_csv, _rows, _wide_csv
from benchmarks.visitor import Visitor
from lvqviz import limits
from tests.serving import Served

LONGEST_WAIT, MOST_MEGABYTES = 0.5, 1000
DIGITS = "dataset=digits&variant=gmlvq"
MOST_PROTOTYPES = f"{DIGITS}&prototypes=10&steps={limits.STEPS}"
MOST_POINTS = f"dataset=blobs&classes=4&points={limits.ROWS}&prototypes=25&test=0.5&steps=100"


def study(visitor: Visitor) -> None:
    """Plays, opens everything, and reads the results and the worked solution."""
    last = visitor.scene["history"]["length"]
    address = f"?{visitor.query}&arithmetic=1&table=1&layers=wrong&effects=0"
    for fast in (True, False):
        visitor.post("frames", address=address, steps=list(range(last - 60, last)), fast=fast)
    visitor.post("page", address=f"{address}&step={last - 1}&results=1")
    for kind in ("confusion", "prototypes", "errors", "python"):
        visitor.post("export", kind=kind)
    visitor.post("page", address=f"solution?{visitor.query}")


def run(port: int, link: str) -> None:
    with closing(Visitor(port, link)) as visitor:
        study(visitor)


def table(port: int, content: bytes) -> None:
    with closing(Visitor(port, "")) as visitor:
        visitor.open("table.csv", content)
        for name, value in (("x", "3"), ("encoding", "cp1251"), ("alpha", "0.2"), ("features", "all")):
            visitor.set(name, value)
        study(visitor)


def step_log(port: int, link: str) -> None:
    with closing(Visitor(port, link)) as visitor:
        visitor.post("export", kind="steps")


def search_for_a_slip(port: int, link: str, features: int) -> None:
    with closing(Visitor(port, link)) as visitor:
        mine = f"{visitor.scene['prototypes'][0]['name']} = ({', '.join(['0.123'] * features)})"
        fields = {"unit": "step", "count": "1500", "mine": mine}
        if "differs" not in visitor.post("part", address=f"solution?{visitor.query}", name="check", fields=fields):
            raise RuntimeError("No slip was looked for.")


def uploads(port: int, contents: list[bytes]) -> None:
    def upload(content: bytes) -> None:
        with closing(Visitor(port, "")) as visitor:
            visitor.open("table.csv", content)

    with ThreadPoolExecutor(len(contents)) as pool:
        list(pool.map(upload, contents))


def cases(port: int) -> Iterator[tuple[str, Callable[[], None]]]:
    long, wide = _csv(_rows(limits.ROWS)).replace(b"moth", b"m\xf6th"), _most_numbers()
    largest = [_numbers_csv(limits.ROWS, 11, decimals=6), _wide_csv(4), _wide_csv(0)]
    yield "three uploads of 20 MB at once", partial(uploads, port, largest)
    yield "a table of 200,000 rows", partial(table, port, long)
    yield "a table of two million numbers", partial(table, port, wide)
    yield "GMLVQ on the digits", partial(run, port, f"{DIGITS}&steps=1000")
    yield "its step log", partial(step_log, port, f"{DIGITS}&steps=1400")
    yield "GMLVQ with 100 prototypes and 50,000 steps", partial(run, port, MOST_PROTOTYPES)
    yield "200,000 points and 100 prototypes", partial(run, port, MOST_POINTS)
    yield "the search for a slip", partial(search_for_a_slip, port, "variant=lvq3", 2)
    yield "the search for a slip in the digits", partial(search_for_a_slip, port, DIGITS, 64)


def measure() -> Iterator[Result]:
    memory = []

    def longest_wait(over: threading.Event) -> float:
        waits = []
        while not waits or not over.wait(0.02):
            began = time.perf_counter()
            neighbour.post("frames", steps=[len(waits) % 1000])
            waits.append(time.perf_counter() - began)
        return max(waits)

    def note_memory(over: threading.Event) -> None:
        while not over.wait(0.2):
            memory.append(megabytes(app))

    with Served() as app, closing(Visitor(app.port, "")) as neighbour, ThreadPoolExecutor(2) as pool:
        for title, case in cases(app.port):
            over = threading.Event()
            wait, noted = pool.submit(longest_wait, over), pool.submit(note_memory, over)
            try:
                case()
            finally:
                over.set()
            noted.result()
            yield Result(f"Wait beside {title}", wait.result(), "s", at_most=LONGEST_WAIT)
            yield Result("The most memory so far", max(memory), "MB", at_most=MOST_MEGABYTES)
