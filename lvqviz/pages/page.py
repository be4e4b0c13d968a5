"""What every page is. A page is made from its link, and changes nothing: an action gives a new link."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, ClassVar, NamedTuple, Protocol, TypeVar

from msgspec import Meta, Struct, structs

from lvqviz.data.dataset import DataError
from lvqviz.data.wording import as_text
from lvqviz.explain.markup import Child, Html
from lvqviz.explain.remedies import Remedy
from lvqviz.link.actions import Action, Drag, Set, StoredFile
from lvqviz.link.attachment import Attachment, Opened
from lvqviz.link.experiment import Experiment, parameters
from lvqviz.link.position import LAST_PART, POSITION_NAMES, START, Position, read_position
from lvqviz.pages import player
from lvqviz.pages.fields import Field, Group
from lvqviz.pages.slides import Slide
from lvqviz.runs.sweep_cell import Cell
from lvqviz.stage.drawing import Shapes
from lvqviz.stage.frame import Frame
from lvqviz.stage.probe_stage import ProbeStage
from lvqviz.stage.run_stage import ExperimentStage
from lvqviz.stage.scene import Gesture

Value = TypeVar("Value")


class Answer(Struct, frozen=True, omit_defaults=True):
    """What a learner said to one question. Their browser keeps it."""

    given: Annotated[tuple[float, ...], Meta(max_length=4)] = ()
    is_checked: bool = False
    is_right: bool = False
    case: str = ""


class Computing(Protocol):
    """The results that take time, which the service keeps in its cache."""

    def run(self, key: str, seconds: float, function: Callable[..., Value], *arguments: Any) -> Value: ...
    def run_in_parts(self, key: str, seconds: float, parts: int, function: Callable[[int], Value]) -> list[Value]: ...
    def key(self, experiment: Experiment) -> str: ...
    def stage(self, experiment: Experiment) -> ExperimentStage: ...
    def attachment(self, experiment: Experiment) -> Attachment | None: ...
    def forget(self) -> None: ...
    def opened(self, file: StoredFile) -> Opened: ...
    def remedies(self, experiment: Experiment) -> dict[str, Remedy]: ...
    def cells(self, experiments: Sequence[Experiment]) -> list[Cell | str]: ...


class Request(NamedTuple):
    """All that a page depends on besides its link."""

    computing: Computing
    lesson_folder: Path | None
    start: Opened | None  # named on the command line, for every visitor
    reads_tables: bool  # the table reader and k-means are installed
    files: Sequence[StoredFile]
    recent: Sequence[str]  # each set of points' last address here and in the playground, the latest first
    answers: Mapping[str, Answer]


class Change(NamedTuple):
    """What an action leads to."""

    link: dict[str, str]
    notes: Sequence[str] = ()
    answers: dict[str, Answer] | None = None  # for the browser to keep, in place of those that it sent
    glide: Sequence[Shapes] = ()  # how the prototypes get there, if the action makes their move


class Page:
    name: ClassVar[str]  # its path
    title: ClassVar[str]
    query: str  # all of its link but the position, with nothing left to a default
    subject: str  # names the points that it shows

    def __init__(self, link: Mapping[str, str], request: Request, notes: list[str], usual: Position = START) -> None:
        """`notes` say what was wrong with the link, and `usual` is its position where it gives none."""
        self.link, self.request, self.notes, self.usual = link, request, notes, usual
        self.asked = read_position(link, notes, usual)

    @property
    def position(self) -> Position:
        """As much of the position that was `asked` for as this page can show. Without a run, the only step is 0."""
        return structs.replace(self.asked, step=0)

    @property
    def stages(self) -> Sequence[ExperimentStage | ProbeStage]:
        return ()

    @property
    def gesture(self) -> Gesture:
        return ""

    def html(self) -> Html:
        raise NotImplementedError

    @property
    def is_unfinished(self) -> bool:
        """Whether asking for the page again would show more."""
        return False

    def frame(self, side: int, step: int, fast: bool = False, dragged: Drag | None = None) -> Frame:
        return on_side(self.stages, side).frame(step, self.position, fast, dragged)

    def complete(self, side: int, frame: Frame) -> None:
        """Adds the slow parts to a Frame that `has_more`. The player asks for them once it is at rest."""

    def sidebar(self) -> list[Group]:
        """What the host shows beside the page. It must train nothing."""
        return []

    def part(self, name: str, fields: Mapping[str, str]) -> Html:
        """A piece of HTML that is asked for with a form's fields, and leaves the link as it is."""
        raise DataError("This page has no such part.")

    def apply(self, action: Action) -> Change:
        """Raises DataError if `action` cannot be done."""
        match action:
            case Set("bare", value):
                leaving = {} if value == "1" else {"phase": None}
                return self.linked(self.query, bare=value, slide=None, part=None, **leaving)
            case Set("slide", "next" | "previous" as way):
                slides, by = self.slides(), 1 if way == "next" else -1
                index = [slide.name for slide in slides].index(self.slide.name) + by
                return self.arriving_at(slides[index], by) if 0 <= index < len(slides) else self.beyond_slides(by)
            case Set(name, value) if name in POSITION_NAMES:
                return self.linked(self.query, **{name: value})
        raise DataError("That cannot be done on this page.")

    def slides(self) -> list[Slide]:
        """Between them they show all that the ordinary page can."""
        return [Slide("page", self.html(), has_stage=False)]

    @cached_property
    def slide(self) -> Slide:
        """The one that the link names, or else the one that a presentation of this link begins with."""
        named = {slide.name: slide for slide in self.slides()}
        return named.get(self.asked.slide) or named.get(self.first_slide) or next(iter(named.values()))

    @property
    def first_slide(self) -> str:
        return ""

    def arriving_at(self, slide: Slide, by: int = 0) -> Change:
        """`by` is the clicker's direction, or 0 at the start of a presentation. Going back shows a slide's end."""
        point = self.link.get("point") if self.usual.point else None  # Where x is a lesson's subject, it stays put.
        changes: dict[str, object] = {"phase": "", "selected": None, "tool": "", "point": point, "preview": None}
        changes |= {"results": None, "slide": slide.name, "part": LAST_PART if by < 0 else None, **slide.arrival}
        if slide.walks and changes["phase"]:
            changes["phase"] = "move" if by < 0 else changes["phase"] if by else self.asked.phase or changes["phase"]
        return self.linked(self.query, **changes)

    def beyond_slides(self, by: int) -> Change:
        """Where a press after the last slide, or before the first, leads."""
        return self.linked(self.query)

    def fields(self) -> list[Field]:
        """The settings that stand beside the stage of a lesson or a slide."""
        return []

    def picture(self) -> Child:
        return bool(self.stages) and player.stage_box()

    def outcomes_key(self) -> Child:
        return [player.outcomes_key(stage.scene) for stage in self.stages]

    def under_stage(self) -> Child:
        return None

    def drawer(self) -> Child:
        """The page's own controls, for a presentation."""
        return None

    def linked(self, query: str, /, **changes: object) -> Change:
        """`query` at this page's position, with `changes`. A change to None restores what is usual."""
        values = {name: self.link[name] for name in POSITION_NAMES if name in self.link} | changes
        return Change(parameters(query) | {name: as_text(it) for name, it in values.items() if it is not None})


def on_side(stages: Sequence[Value], side: int) -> Value:
    if side >= len(stages):
        raise DataError("This page has no such stage.")
    return stages[side]
