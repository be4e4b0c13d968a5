"""A run's Frames made ahead of time, for a page that has no server to ask."""

import math
import zlib
from typing import NamedTuple

from msgspec import Raw

from lvqviz.explain.markup import to_json
from lvqviz.link.position import Position
from lvqviz.stage.run_stage import RunStage

PARTS = 2  # A server makes them side by side, in processes of their own.
MOST_FRAMES = 2001
MOST_BYTES = 56_000_000  # what the browser must unpack
MOST_ZIPPED_BYTES = 5_200_000  # in base64, and with plotly.js, that is a page of about 9 MB
EVERYTHING = Position(arithmetic=True, table=True, layers=("wrong",))
IN_FAST_PLAY = Position(layers=("wrong",))
OF_THE_VIEW = ("shapes", "marks", "plane", "caption")  # the fields of a Frame that "All the data" changes


class Recording(NamedTuple):
    steps: list[int]
    detailed: list[Raw]
    fast: list[Raw]
    all_data: list[Raw]
    note: str  # says which steps it holds, if not all


def record(stage: RunStage, current: int, part: int) -> Recording:
    """One of PARTS stretches of the run."""
    length, room = len(stage.run), _room(stage)
    steps, note = list(range(length + 1)), ""
    if length >= room:
        unbroken = room // 2
        stride = math.ceil((length - unbroken) / (room - unbroken))
        steps = sorted({*range(unbroken), *range(unbroken, length, stride), current, length})
        note = f"This file holds steps 0 to {unbroken:,}, then one in {stride}, and {current:,} and {length:,}."
    steps = steps[part * len(steps) // PARTS : (part + 1) * len(steps) // PARTS]
    frames = [_frames(stage, t) for t in steps]
    fast, detailed, all_data = ([Raw(it[kind]) for it in frames] for kind in range(3))
    return Recording(steps, detailed, fast, all_data, note)


def _frames(stage: RunStage, t: int) -> list[bytes]:
    """A step's Frames are made together, since they share their cells, window and accuracy."""
    frames, changes = [stage.frame(t, IN_FAST_PLAY, True), stage.frame(t, EVERYTHING)], {}
    for frame in frames:
        frame.forces, frame.has_more = None, False  # The forces need Python, for a selection and for the paths.
    if stage.points.dimensions > 2:
        shadow = stage.frame(t, Position(all_data=True))
        changes = {name: getattr(shadow, name) for name in OF_THE_VIEW}
    return [to_json(part) for part in (*frames, changes)]


def _room(stage: RunStage) -> int:
    """How many steps fit, judged by a few that are as far apart as those held will be."""
    length, tried, size, zipped = len(stage.run), 12, 0, 0
    stride = max(1, 2 * length // MOST_FRAMES)
    tries = (_frames(stage, min(length // 3 + n * stride, length)) for n in range(tried + 1))
    for first, *rest in zip(*tries, strict=True):
        size += sum(map(len, rest))
        # Frames share most of their words, so what counts is how much the later ones add to the first.
        zipped += len(zlib.compress(b"".join([first, *rest]))) - len(zlib.compress(first))
    return max(20, min(MOST_FRAMES, MOST_BYTES * tried // size, MOST_ZIPPED_BYTES * tried // zipped))
