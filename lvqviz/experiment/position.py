"""Where a viewer is in a run, and how they look at it. With an Experiment it makes up a link."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from lvqviz import limits
from lvqviz.core.cells import Box
from lvqviz.experiment.kinds import Choice, Count, Kind, Number, Switch, read_or_note

PHASES = ("sample", "nearest", "window", "move")


class Position(Struct, frozen=True):
    step: int = 0
    speed: float = 2
    phase: str | None = None  # set in slow motion
    table: bool = False  # the table of prototypes is open
    layers: tuple[str, ...] = ()  # the layers switched from their default
    effects: int | None = None  # the class for "What would happen here"
    bare: bool = False  # only the stage, the transport and the explanation
    view: Box | None = None  # after a zoom or pan


def read_position(texts: Mapping[str, str], notes: list[str]) -> Position:
    kinds: dict[str, Kind] = {
        "step": Count(0, limits.STEPS),
        "speed": Number(0.5, 1000, 0.5),
        "phase": Choice({phase: phase for phase in PHASES}),
        "table": Switch(),
        "effects": Count(0, limits.CLASSES - 1),
        "bare": Switch(),
    }
    values: dict[str, Any] = {
        name: read_or_note(name, kind, texts, getattr(Position(), name), notes) for name, kind in kinds.items()
    }
    layers = tuple(filter(None, texts.get("layers", "").split("_")))[:20]
    return Position(**values, layers=layers, view=read_box("view", texts, notes))


def read_box(name: str, texts: Mapping[str, str], notes: list[str]) -> Box | None:
    if name not in texts:
        return None
    try:
        xmin, ymin, xmax, ymax = map(float, texts[name].split("_"))
        if -1e100 < xmin < xmax < 1e100 and -1e100 < ymin < ymax < 1e100:
            return xmin, ymin, xmax, ymax
    except ValueError:
        pass
    notes.append(f"The link's “{name}” is not a box xmin_ymin_xmax_ymax, so it is ignored.")
    return None
