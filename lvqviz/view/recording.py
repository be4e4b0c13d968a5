"""A run's Frames made ahead of time, for a page that has no server to ask."""

import math
import zlib
from typing import NamedTuple

import msgspec
from msgspec import Raw

from lvqviz.view.frame import Extras, RunFrames

MOST_FRAMES = 2001
MOST_BYTES = 56_000_000  # what the browser must unpack
MOST_ZIPPED_BYTES = 5_200_000  # in base64, and with plotly.js, that is a page of about 9 MB
EVERYTHING = Extras(table=True, wrong=True)
OF_THE_VIEW = ("shapes", "marks", "plane", "caption")  # the fields of a Frame that "All the data" changes


class Recording(NamedTuple):
    steps: list[int]
    detailed: list[Raw]
    fast: list[Raw]
    all_data: list[Raw]
    note: str  # says which steps it holds, if not all


def record(run_frames: RunFrames, current: int) -> Recording:
    length, room = len(run_frames.trained.run), _room(run_frames)
    steps, note = list(range(length + 1)), ""
    if length >= room:
        unbroken = room // 2
        stride = math.ceil((length - unbroken) / (room - unbroken))
        steps = sorted({*range(unbroken), *range(unbroken, length, stride), current, length})
        note = f"This file holds steps 0 to {unbroken:,}, then one in {stride}, and {current:,} and {length:,}."
    fast, detailed, all_data = (
        list(map(Raw, each)) for each in zip(*(_frames(run_frames, t) for t in steps), strict=True)
    )
    return Recording(steps, detailed, fast, all_data, note)


def _frames(run_frames: RunFrames, t: int) -> list[bytes]:
    """A step's Frames are made together, since they share their cells, window and accuracy."""
    frames, changes = [run_frames.frame(t, EVERYTHING, fast) for fast in (True, False)], {}
    if run_frames.trained.points.dimensions > 2:
        shadow = run_frames.frame(t, Extras(working=False, wrong=True, shadow=True))
        changes = {name: getattr(shadow, name) for name in OF_THE_VIEW}
    return [msgspec.json.encode(part) for part in (*frames, changes)]


def _room(run_frames: RunFrames) -> int:
    """How many steps fit, judged by a few that are as far apart as those held will be."""
    length, tried, size, zipped = len(run_frames.trained.run), 12, 0, 0
    stride = max(1, 2 * length // MOST_FRAMES)
    tries = (_frames(run_frames, min(length // 3 + n * stride, length)) for n in range(tried + 1))
    for first, *rest in zip(*tries, strict=True):
        size += sum(map(len, rest))
        # The first frame pays for the words that all of them share.
        zipped += len(zlib.compress(b"".join([first, *rest]))) - len(zlib.compress(first))
    return max(20, min(MOST_FRAMES, MOST_BYTES * tried // size, MOST_ZIPPED_BYTES * tried // zipped))
