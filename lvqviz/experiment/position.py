"""Where a viewer is in a run, and how they look at it. With an Experiment it makes up a link."""

import math
from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from lvqviz import limits
from lvqviz.experiment.kinds import Choice, Count, Number, Switch, read_or_note

PHASES = ("sample", "nearest", "window", "move")


class Position(Struct, frozen=True):
    step: int = 0
    speed: float = 2
    phase: str | None = None  # set in slow motion
    table: bool = False  # the table of prototypes is open
    layers: tuple[str, ...] = ()  # the layers switched from their default
    view: tuple[float, ...] | None = None  # xmin, ymin, xmax, ymax after a zoom or pan


def read_position(texts: Mapping[str, str], notes: list[str]) -> Position:
    kinds = {
        "step": Count(0, limits.STEPS),
        "speed": Number(0.5, 1000, 0.5),
        "phase": Choice({phase: phase for phase in PHASES}),
        "table": Switch(),
    }
    values: dict[str, Any] = {
        name: read_or_note(name, kind, texts, getattr(Position(), name), notes)  # type: ignore[arg-type]
        for name, kind in kinds.items()
    }
    layers = tuple(filter(None, texts.get("layers", "").split("_")))[:20]
    return Position(**values, layers=layers, view=_read_view(texts["view"], notes) if "view" in texts else None)


def _read_view(text: str, notes: list[str]) -> tuple[float, ...] | None:
    try:
        xmin, ymin, xmax, ymax = map(float, text.split("_"))
        if 0 < xmax - xmin < math.inf and 0 < ymax - ymin < math.inf:
            return xmin, ymin, xmax, ymax
    except ValueError:
        pass
    notes.append("The link's “view” is not a box xmin_ymin_xmax_ymax, so all the data is shown.")
    return None
