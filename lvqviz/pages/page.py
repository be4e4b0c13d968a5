"""What every page has, and what it may use of the service and the visitor's browser."""

import functools
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, ClassVar, Protocol, TypeVar

from msgspec import Meta, Struct

from lvqviz.data.dataset import DataError
from lvqviz.experiment.actions import Action, Set, StoredFile
from lvqviz.experiment.attachment import Attachment
from lvqviz.experiment.experiment import Experiment, parameters
from lvqviz.experiment.kinds import as_text
from lvqviz.experiment.position import POSITION_NAMES, START, Position, read_position
from lvqviz.experiment.saved import Opened
from lvqviz.experiment.sweep import Cell
from lvqviz.pages.fields import Group
from lvqviz.view.markup import Html
from lvqviz.view.stages import RunStage, Stage

Link = dict[str, str]  # a link's parameters
Value = TypeVar("Value")


class cached_property(functools.cached_property[Value]):  # noqa: N801
    """Python 3.11's has one lock for all instances, so a page that waited for a run would stop everyone's pages."""

    def __init__(self, function: Callable[[Any], Value]) -> None:
        super().__init__(function)
        vars(self)["lock"] = nullcontext()


class Answer(Struct, frozen=True, omit_defaults=True):
    """What a learner said to one question. Their browser keeps it."""

    given: Annotated[tuple[float, ...], Meta(max_length=4)] = ()
    is_checked: bool = False
    is_right: bool = False
    case: str = ""


class Computing(Protocol):
    """The results that take time, which the service keeps in its cache."""

    def run(self, key: str, seconds: float, function: Callable[..., Value], *arguments: Any) -> Value: ...
    def key(self, experiment: Experiment) -> str: ...
    def stage(self, experiment: Experiment) -> RunStage: ...
    def attachment(self, experiment: Experiment) -> Attachment | None: ...
    def forget(self) -> None: ...
    def opened(self, file: StoredFile) -> Opened: ...
    def cell(self, experiment: Experiment, compute: bool) -> Cell | None: ...


@dataclass
class Request:
    """All that a page depends on besides its link."""

    computing: Computing
    lesson_folder: Path | None = None
    start: Opened | None = None  # named on the command line, for every visitor
    reads_tables: bool = True  # the table reader and k-means are installed
    files: Sequence[StoredFile] = ()
    recent: Sequence[str] = ()  # each set of points' last address here and in the playground, the latest first
    answers: dict[str, Answer] = field(default_factory=dict)  # an action may change these
    notes: list[str] = field(default_factory=list)


class Page:
    name: ClassVar[str]  # its path
    title: ClassVar[str]
    query: str  # all of its link but the position, with nothing left to a default
    subject = ""  # names the points that it shows
    usual = START
    is_unfinished = False  # asking for it again would show more

    def __init__(self, link: Mapping[str, str], request: Request) -> None:
        self.link, self.request = link, request

    @cached_property
    def position(self) -> Position:
        return read_position(self.link, self.request.notes, self.usual)

    @property
    def stages(self) -> Sequence[Stage]:
        return ()

    def html(self) -> Html:
        raise NotImplementedError

    def settings(self) -> list[Group]:
        """What the host shows beside the page."""
        return []

    def apply(self, action: Action) -> Link:
        """The link after `action`. Raises DataError if it cannot be done."""
        if isinstance(action, Set) and action.name == "bare":
            return self.linked(self.query, bare=action.value, **self.on_presenting(action.value == "1"))
        if isinstance(action, Set) and action.name in POSITION_NAMES:
            return self.linked(self.query, **{action.name: action.value})
        raise DataError("That cannot be done on this page.")

    def on_presenting(self, begins: bool) -> Link:
        """A presentation goes through each step one phase at a time."""
        return {"phase": "sample" if begins else "", "tool": "", "point": "", "results": "0", "preview": "0"}

    def parts(self) -> Mapping[str, Callable[[Mapping[str, str]], Html]]:
        """Pieces of HTML that can be asked for with a form's fields, and leave the link as it is."""
        return {}

    def linked(self, query: str, **changes: object) -> Link:
        """`query` at this page's position, with `changes` to that. A change to None restores what is usual."""
        kept = {name: self.link[name] for name in POSITION_NAMES if name in self.link}
        position = {name: as_text(value) for name, value in (kept | changes).items() if value is not None}
        return parameters(query) | position
