"""Where a viewer is in a run, and how they look at it. With an Experiment it makes up a link."""

from collections.abc import Mapping
from typing import Annotated, get_type_hints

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


Flag = Annotated[bool, Switch()]
Names = Annotated[tuple[str, ...], Words()]
ClassNumber = Annotated[int | None, Count(0, limits.CLASSES - 1)]
SENTENCE = Pattern(f".{{0,{limits.SENTENCE}}}", f"one line of up to {limits.SENTENCE} characters")


class Position(Struct, frozen=True):
    """A field's name is its name in a link, and its annotation reads it there. None of them changes a run."""

    step: Annotated[int, Count(0, limits.STEPS)] = 0
    speed: Annotated[float | None, Number(0.5, 1000, 0.5)] = None  # steps a second; None starts slowly and speeds up
    phase: Annotated[str | None, Choice({phase: phase for phase in PHASES})] = None  # set in slow motion
    arithmetic: Flag = False  # the full working is open
    table: Flag = False  # the table of prototypes is open
    results: Flag = False
    preview: Flag = False  # an uploaded table's first rows are shown
    all_data: Flag = False  # with more than two features: the shadow of the data, not the plane of the step
    layers: Names = ()  # the layers switched from their default
    show: Names = ()  # the open topics of the Window page
    effects: ClassNumber = None  # for "What would happen here?"
    tool: Annotated[str | None, Choice(TOOLS)] = None  # None moves prototypes
    brush: ClassNumber = None  # the class that a tool adds
    point: Annotated[tuple[float, ...], Numbers()] = ()  # to classify, in the data's own units
    text: Annotated[str, SENTENCE] = ""  # to classify, where the features are word counts
    selected: Annotated[int | None, Count(0, limits.PROTOTYPES - 1)] = None  # the prototype whose forces are shown
    origin: Annotated[str | None, VARIANT_TITLES] = None  # the rule that this one was changed from
    bare: Flag = False  # presenting
    slide: Annotated[str, Pattern("[a-z]{0,20}", "a slide's name")] = ""
    part: Annotated[int | None, Count(0, LAST_PART)] = None  # of a slide that does not fit; None is the first
    view: Annotated[Box | None, Rectangle()] = None  # after a zoom or pan

    @property
    def origin_rule(self) -> Rule | None:
        return rule_named(self.origin) if self.origin else None


_KINDS: dict[str, Kind] = {
    name: hint.__metadata__[0] for name, hint in get_type_hints(Position, include_extras=True).items()
}
POSITION_NAMES = tuple(_KINDS)
START = Position()


def read_position(texts: Mapping[str, str], notes: list[str], usual: Position = START) -> Position:
    """A name that the link leaves out gets its `usual` value. One with an empty value, such as `phase=`, is off."""
    not_off = (name for name in _KINDS if texts.get(name) != "")
    return Position(**{name: read_or_note(name, _KINDS[name], texts, getattr(usual, name), notes) for name in not_off})
