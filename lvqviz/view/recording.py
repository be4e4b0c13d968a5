"""A run's Frames made ahead of time, for a page that has no server to ask."""

import math
import zlib

import msgspec
from msgspec import Raw, Struct

from lvqviz.view.frame import Extras, RunFrames
from lvqviz.view.scene import Scene, scene

MOST_FRAMES = 2001
MOST_BYTES = 56_000_000  # what the browser must unpack
MOST_ZIPPED_BYTES = 5_200_000  # in base64, and with plotly.js, that is a page of about 9 MB
EVERYTHING = Extras(table=True, wrong=True)


class Recording(Struct):
    scene: Scene
    steps: list[int]
    detailed: list[Raw]
    steady: list[Raw]


def record(run_frames: RunFrames, current: int) -> Recording:
    length, recorded, room = len(run_frames.trained.run), scene(run_frames), _room(run_frames)
    steps = list(range(length + 1))
    if length >= room:
        unbroken = room // 2
        stride = math.ceil((length - unbroken) / (room - unbroken))
        steps = sorted({*range(unbroken), *range(unbroken, length, stride), current, length})
        held = f"This file holds steps 0 to {unbroken:,}, then one in {stride}, and {current:,} and {length:,}."
        recorded.notes = [*recorded.notes, held]
    return Recording(
        recorded, steps, *([Raw(_frame(run_frames, t, steady)) for t in steps] for steady in (False, True))
    )


def _frame(run_frames: RunFrames, t: int, steady: bool) -> bytes:
    return msgspec.json.encode(run_frames.frame(t, EVERYTHING, steady))


def _room(run_frames: RunFrames) -> int:
    """How many steps fit, judged by a few that are as far apart as those held will be."""
    length, tried, size, zipped = len(run_frames.trained.run), 12, 0, 0
    stride = max(1, 2 * length // MOST_FRAMES)
    for steady in (False, True):
        first, *rest = (_frame(run_frames, min(length // 3 + n * stride, length), steady) for n in range(tried + 1))
        size += sum(map(len, rest))
        # The first frame pays for the words that all of them share.
        zipped += len(zlib.compress(b"".join([first, *rest]))) - len(zlib.compress(first))
    return max(20, min(MOST_FRAMES, MOST_BYTES * tried // size, MOST_ZIPPED_BYTES * tried // zipped))
