"""Thirty visitors for six minutes, playing at 10 steps a second and changing α every 10 s; then one at the limits."""

import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

import lvqviz
from benchmarks.result import Result
from benchmarks.visitor import Visitor
from lvqviz import limits
from tests.serving import Served

VISITORS, SECONDS, SPEED, CHANGE_EVERY = 30, 360, 10, 10
BATCH = 5  # the player asks for this many Frames at a time, at this speed
AT_THE_LIMITS = f"dataset=blobs&classes=4&points={limits.ROWS}&steps={limits.STEPS}&prototypes=25&start=kmeans"


class Student:
    def __init__(self, port: int, seed: int) -> None:
        self.visitor, self.seed, self.step = Visitor(port, f"seed={seed}"), seed, 0
        self.changes: list[float] = []
        self.waits: list[float] = []
        self.seen: list[tuple[float, int, list[list[float]]]] = []
        self.alpha = 0.1

    def play(self, until: threading.Event) -> None:
        due = time.monotonic() + self.seed / VISITORS * BATCH / SPEED
        next_change = due + self.seed / VISITORS * CHANGE_EVERY
        while not until.wait(max(0, due - time.monotonic())):
            due = max(due + BATCH / SPEED, time.monotonic())
            if due > next_change:
                next_change += CHANGE_EVERY
                self.alpha = round(self.alpha + 0.01, 2)
                self.changes.append(self.visitor.change_alpha(self.alpha, self.step))
            began = time.perf_counter()
            frames = self.visitor.post("frames", steps=list(range(self.step, self.step + BATCH)), fast=True)
            self.waits.append(time.perf_counter() - began)
            self.seen.append((self.alpha, self.step, frames[0]["shapes"]["prototypes"]))
            self.step = (self.step + len(frames)) % (self.visitor.scene["history"]["length"] - BATCH)

    def foreign_frames(self) -> int:
        """How many of the Frames that it got are not those of its own seed and α."""
        links = {alpha: f"seed={self.seed}&alpha={alpha}" for alpha, _, _ in self.seen}
        runs = {alpha: lvqviz.train(**lvqviz.load_experiment(link)._asdict()) for alpha, link in links.items()}
        return sum(runs[alpha].prototypes_at(step).tolist() != places for alpha, step, places in self.seen)


def megabytes(app: Served) -> float:
    """Of the server and its worker processes together."""
    rows = [line.split() for line in subprocess.check_output(["ps", "-Ao", "pgid=,rss="], text=True).splitlines()]
    return sum(int(size) for group, size in rows if int(group) == app.process.pid) / 1024


def _at_every_limit(port: int) -> None:
    for variant in ("lvq3", "gmlvq"):
        visitor = Visitor(port, f"{AT_THE_LIMITS}&variant={variant}")
        visitor.query += "&table=1&layers=wrong&effects=0"
        for step in range(0, 600, 60):
            visitor.post("frames", steps=list(range(step, step + 60)), fast=True)
        for kind in ("saved", "steps", "page"):
            visitor.post("export", kind=kind)
        visitor.close()


def measure() -> list[Result]:
    with Served() as app, ThreadPoolExecutor(VISITORS) as pool:
        students = [Student(app.port, seed) for seed in range(VISITORS)]
        over = threading.Event()
        playing = [pool.submit(student.play, over) for student in students]
        memory = []
        for _ in range(SECONDS // 60):
            time.sleep(60)
            memory.append(megabytes(app))
        changes = [list(student.changes) for student in students]
        counts = [len(student.waits) for student in students]
        try:
            _at_every_limit(app.port)
        finally:
            over.set()
        errors = [future.exception() for future in playing if future.exception()]
        stalls = [
            wait
            for student, before, count in zip(students, changes, counts, strict=True)
            for wait in student.changes[len(before) :] + student.waits[count:]
        ]
        peak = megabytes(app)
        for student in students:
            student.visitor.close()
    print(*errors, sep="\n", end="")
    return [
        Result("Errors", len(errors), "", at_most=0),
        Result("Frames of another visitor's run", sum(student.foreign_frames() for student in students), "", at_most=0),
        Result("Steps played, for each visitor", BATCH * min(counts) / SECONDS, "/s", at_least=9.5),
        Result("A change answered: 95th percentile", np.percentile(np.concatenate(changes), 95), "s", at_most=1),
        *(Result(f"Server memory after {n} min", size, "MB", at_most=1000) for n, size in enumerate(memory, 1)),
        Result("Its growth in the last two minutes", memory[-1] - memory[-3], "MB", at_most=10),
        Result("The longest wait beside a visitor at every limit", max(stalls), "s", at_most=2),
        Result("Server memory after that", peak, "MB", at_most=1000),
    ]
