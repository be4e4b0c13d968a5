"""A run's Frames made ahead of time, for a page that has no server to ask."""

import math

import msgspec
from msgspec import Raw, Struct

from lvqviz.view.frame import Extras, Film
from lvqviz.view.scene import Scene, scene

MOST_FRAMES = 2001
MOST_BYTES = 48_000_000  # before compression, which leaves about a tenth
EVERYTHING = Extras(table=True, wrong=True)


class Recording(Struct):
    scene: Scene
    steps: list[int]
    detailed: list[Raw]
    steady: list[Raw]


def record(film: Film, current: int) -> Recording:
    def frame(t: int, steady: bool) -> Raw:
        return Raw(msgspec.json.encode(film.frame(t, EVERYTHING, steady)))

    length, recorded = len(film.trained.run), scene(film)
    size = max(len(frame(t, False)) + len(frame(t, True)) for t in (0, length // 2))
    room = max(20, min(MOST_FRAMES, MOST_BYTES // size))
    steps = list(range(length + 1))
    if length >= room:
        unbroken = room // 2
        stride = math.ceil((length - unbroken) / (room - unbroken))
        steps = sorted({*range(unbroken), *range(unbroken, length, stride), current, length})
        held = f"This file holds steps 0 to {unbroken:,}, then one in {stride}, and {current:,} and {length:,}."
        recorded.notes = [*recorded.notes, held]
    return Recording(recorded, steps, [frame(t, False) for t in steps], [frame(t, True) for t in steps])
