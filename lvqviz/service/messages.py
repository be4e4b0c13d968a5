"""What the browser may ask, and the answers. Each message is validated by its type, and holds all that it needs."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from lvqviz import limits
from lvqviz.link.actions import Action, Drag, StoredFile
from lvqviz.link.edits import StepNumber
from lvqviz.link.position import Position
from lvqviz.pages.page import Answer
from lvqviz.stage.drawing import Shapes
from lvqviz.stage.frame import Frame
from lvqviz.stage.palette import PALETTE, Palette
from lvqviz.stage.scene import Scene

# A page's name, a question mark and a query.
Address = str
Side = Annotated[int, Meta(ge=0, le=1)]


class Message(Struct, kw_only=True, forbid_unknown_fields=True):
    files: tuple[StoredFile, ...] = ()  # those that the browser keeps


class AskPage(Message, kw_only=True):
    """The page at an address, after an action if there is one. The answer is a PageView."""

    address: Address
    action: Action | None = None
    recent: tuple[Address, ...] = ()
    answers: dict[str, Answer] = {}
    with_settings: bool = False  # for a host that has no widgets of its own


class AskFrames(Message, kw_only=True):
    """The answer is a list of Frames, which may stop short if they take long."""

    address: Address
    steps: Annotated[list[StepNumber], Meta(min_length=1, max_length=120)]
    side: Side = 0
    fast: bool = False
    at_rest: bool = False  # the slow parts are wanted too
    placed: Drag | None = None  # a drag that is still going on, for which nothing is trained
    answers: dict[str, Answer] = {}


class AskGlide(Message, kw_only=True):
    """The answer is a list of Shapes, along the moves of one step."""

    address: Address
    step: StepNumber
    side: Side = 0


class AskPart(Message, kw_only=True):
    """The answer is a piece of HTML, such as a dialog."""

    address: Address
    name: str
    fields: dict[str, str]
    recent: tuple[Address, ...] = ()


class AskExport(Message, kw_only=True):
    address: Address
    kind: str
    side: Side = 0


class AskWorksheet(Message, kw_only=True):
    query: Address


class Forget(Message, kw_only=True):
    """Drops the browser's files, and the runs on them, from the cache."""


class PageView(Struct):
    page: str
    title: str
    query: str  # the link without its position
    subject: str  # names the points on show
    position: Position
    usual: Position  # what the link means where it gives none
    html: str
    scenes: list[Scene]
    frames: list[Frame | None]  # for each Scene, at the position
    notes: list[str]
    answers: dict[str, Answer] | None = None  # if the action changed them, for the browser to keep
    has_settings: bool = False
    settings_html: str = ""
    unfinished: bool = False  # asking again would show more
    glide: Sequence[Shapes] = ()  # leads from the page that was on screen to this one
    upload_bytes: int = limits.SAVED_BYTES
    palette: Palette = PALETTE


class SidebarChange(Struct):
    """A widget's new value, on its way from Streamlit to the browser."""

    id: str
    page: str  # the one that it was made on
    name: str
    value: str


class FromSidebar(Struct):
    changes: list[SidebarChange]
    run: int  # counts Streamlit's runs, so that the browser hears of each
    serial: int  # of the last ToSidebar that arrived


class ToSidebar(Struct):
    """What the browser shows, for Streamlit's widgets to mirror."""

    address: Address
    files: tuple[StoredFile, ...] = ()
    done: tuple[str, ...] = ()  # the ids of the changes that have been dealt with
    serial: int = 0
