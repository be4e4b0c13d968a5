"""A class that asks too much at once: long runs for everyone, and offline pages that nobody waits for."""

import time

import numpy as np

from benchmarks.classroom import megabytes
from benchmarks.result import Result
from benchmarks.visitor import Visitor
from lvqviz import limits
from tests.serving import Served

CLASS = 30


def _seconds(visitor: Visitor, name: str, **message: object) -> float:
    began = time.perf_counter()
    visitor.post(name, **message)
    return time.perf_counter() - began


def _frame_waits(visitors: list[Visitor]) -> list[float]:
    return [1000 * _seconds(visitor, "frames", steps=[9000 * turn]) for turn in range(3) for visitor in visitors]


def measure() -> list[Result]:
    with Served() as app:
        lecturer = Visitor(app.port, "dataset=hand")
        students = [Visitor(app.port, f"seed={seed}") for seed in range(CLASS + 4)]
        page = min(_seconds(student, "export", kind="page") for student in students[CLASS:])
        for student in students[:CLASS]:
            student.send("export", kind="page")
        time.sleep(1)
        for student in students:
            student.close()
        short, long = _seconds(lecturer, "export", kind="python"), _seconds(lecturer, "export", kind="page")

        visitors = [Visitor(app.port, f"seed={seed}&steps={limits.STEPS}") for seed in range(CLASS)]
        waits, memory = _frame_waits(visitors), megabytes(app)
        visitors += [Visitor(app.port, f"seed={seed}&steps={limits.STEPS}") for seed in range(CLASS, 3 * CLASS)]
        crowded, most = _frame_waits(visitors), megabytes(app)
        for visitor in (lecturer, *visitors):
            visitor.close()
    return [
        Result("The offline page of a default run", page, "s", at_most=1.95),
        Result("After 30 abandoned offline pages: a short export", short, "s", at_most=2),
        Result("And then an offline page", long, "s", at_most=2),
        Result("30 runs of 50,000 steps: a Frame, 95th percentile", np.percentile(waits, 95), "ms", at_most=20),
        Result("Server memory", memory, "MB", at_most=1000),
        Result("90 such runs: a Frame, on average", np.mean(crowded), "ms"),
        Result("Server memory", most, "MB", at_most=1000),
    ]
