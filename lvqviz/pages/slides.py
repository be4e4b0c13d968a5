"""A presentation is a page's own content, as a list of Slides that one clicker walks."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from lvqviz.explain.markup import Child
from lvqviz.pages import player


class Slide(NamedTuple):
    """The browser splits its `panel`, or else its `words`, into as many parts as the screen needs."""

    name: str  # in the link
    words: Child  # above the stage, or in its place
    arrival: Mapping[str, object] = {}  # what becomes of the position; None restores what is usual
    band: Child = None  # under the stage
    panel: Child = None  # beside the stage, for arithmetic
    has_stage: bool = True
    # Before it leaves the slide, the clicker goes through the phases of one step, or through the run.
    walks: Literal["", "step", "run"] = ""


def working_slide(band: Child = None) -> Slide:
    return Slide("working", player.words(), band=band, panel=player.slot("div.lvq-body", "working"))


def step_slides(
    arithmetic: bool, band: Child, panel: Child = None, walks: Literal["step", "run"] = "step"
) -> list[Slide]:
    """A step phase by phase, and then its arithmetic, unless the phases have shown that."""
    working = working_slide(band)
    if arithmetic:
        panel = working.panel, player.slot("div.lvq-places", "table")
    step = Slide("step", player.words(), {"phase": "sample"}, band, panel, walks=walks)
    return [step] if arithmetic or walks == "run" else [step, working]
