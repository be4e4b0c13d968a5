"""Where a viewer is in a run, and how they look at it. With an Experiment it makes up a link."""

from collections.abc import Mapping

from msgspec import Struct

from lvqviz import limits
from lvqviz.core.boxes import Box
from lvqviz.core.rules import Rule
from lvqviz.core.variants import rule_named
from lvqviz.link.settings import VARIANT_TITLES
from lvqviz.link.values import Choice, Count, Kind, Number, Numbers, Pattern, Rectangle, Switch, Words, read_or_note

PHASES = ("sample", "nearest", "window", "move")
LAST_PART = 999
TOOLS = {"pick": "Pick", "add": "Add", "draw": "Draw", "erase": "Erase", "classify": "Classify"}


class Position(Struct, frozen=True):
    """A field's name is its name in a link. None of them changes a run."""

    step: int = 0
    speed: float | None = None  # steps a second; None starts slowly and speeds up
    phase: str | None = None  # set in slow motion
    arithmetic: bool = False  # the full working is open
    table: bool = False  # the table of prototypes is open
    results: bool = False
    preview: bool = False  # an uploaded table's first rows are shown
    all_data: bool = False  # with more than two features: the shadow of the data, not the plane of the step
    layers: tuple[str, ...] = ()  # the layers switched from their default
    show: tuple[str, ...] = ()  # the open topics of the Window page
    effects: int | None = None  # the class for "What would happen here?"
    tool: str | None = None  # None moves prototypes
    brush: int | None = None  # the class that a tool adds
    point: tuple[float, ...] = ()  # a point to classify, in the data's own units
    text: str = ""  # a sentence to classify, where the features are word counts
    selected: int | None = None  # the prototype whose forces are shown
    origin: str | None = None  # the rule that this one was changed from
    bare: bool = False  # presenting
    slide: str = ""  # its name, while presenting
    part: int | None = None  # of a slide that does not fit the screen; None is the first
    view: Box | None = None  # after a zoom or pan

    @property
    def origin_rule(self) -> Rule | None:
        return rule_named(self.origin) if self.origin else None


_KINDS: dict[str, Kind] = {
    "step": Count(0, limits.STEPS),
    "speed": Number(0.5, 1000, 0.5),
    "phase": Choice({phase: phase for phase in PHASES}),
    **dict.fromkeys(("arithmetic", "table", "results", "preview", "all_data", "bare"), Switch()),
    **dict.fromkeys(("layers", "show"), Words()),
    **dict.fromkeys(("effects", "brush"), Count(0, limits.CLASSES - 1)),
    "slide": Pattern("[a-z]{0,20}", "a slide's name"),
    "part": Count(0, LAST_PART),
    "selected": Count(0, limits.PROTOTYPES - 1),
    "text": Pattern(f".{{0,{limits.SENTENCE}}}", f"one line of up to {limits.SENTENCE} characters"),
    "origin": VARIANT_TITLES,
    "tool": Choice(TOOLS),
    "point": Numbers(),
    "view": Rectangle(),
}
POSITION_NAMES = tuple(_KINDS)
START = Position()


def read_position(texts: Mapping[str, str], notes: list[str], usual: Position = START) -> Position:
    """A name that the link leaves out gets its `usual` value. One with an empty value, such as `phase=`, is off."""
    not_off = (name for name in _KINDS if texts.get(name) != "")
    return Position(**{name: read_or_note(name, _KINDS[name], texts, getattr(usual, name), notes) for name in not_off})
