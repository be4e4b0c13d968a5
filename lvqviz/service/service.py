"""The service: it reads a message, finds the page that it is about, and writes the answer."""

import time
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import structs

from lvqviz import limits
from lvqviz.data.dataset import DataError
from lvqviz.explain.markup import Html, to_json
from lvqviz.link.actions import StoredFile
from lvqviz.link.attachment import Opened
from lvqviz.link.experiment import parameters
from lvqviz.link.position import POSITION_NAMES
from lvqviz.pages.fields import Group, groups_html
from lvqviz.pages.page import Change, Page, Request, on_side
from lvqviz.pages.paths import PAGES, WITH_SETTINGS
from lvqviz.pages.presenting import presentation
from lvqviz.pages.run_page import RunPage
from lvqviz.service.cache import Cache
from lvqviz.service.computing import CachedComputing, LacksFileError
from lvqviz.service.downloads import download
from lvqviz.service.jobs import RunInWorker, run_here
from lvqviz.service.messages import (
    AskExport,
    AskFrames,
    AskGlide,
    AskPage,
    AskPart,
    AskWorksheet,
    Forget,
    Message,
    PageView,
    ToSidebar,
)
from lvqviz.stage.drawing import Shapes
from lvqviz.stage.frame import Frame
from lvqviz.teaching.worksheet import worksheet

RUN_CACHE_BYTES = 200_000_000
UPLOAD_CACHE_BYTES = 250_000_000
FRAMES_SECONDS = 0.05  # a request that takes longer is answered with the Frames made so far
LONGEST_QUERY = 4 * limits.LINK_BYTES
JSON = "application/json"


class Reply(NamedTuple):
    status: int
    content_type: str
    body: bytes


class Service:
    """`start` is what every visitor's playground opens with, and `lessons` a folder of further lessons.

    It is not thread-safe, except while it waits in `run_in_worker`.
    """

    def __init__(self, start: Opened | None = None, lessons: Path | None = None) -> None:
        self.start, self.lessons = start, lessons
        self.runs, self.uploads = Cache(RUN_CACHE_BYTES), Cache(UPLOAD_CACHE_BYTES)
        self.reads_tables = find_spec("sklearn") is not None
        self._handlers: dict[str, tuple[type[Message], Callable[[Any, Request], object]]] = {
            "page": (AskPage, self._page_view),
            "frames": (AskFrames, self._frames),
            "glide": (AskGlide, self._glide),
            "part": (AskPart, self._part),
            "export": (AskExport, self._export),
            "worksheet": (AskWorksheet, lambda message, _: worksheet(parameters(message.query))),
            "forget": (Forget, lambda _, request: request.computing.forget()),
        }

    def answer(self, name: str, body: bytes, run_in_worker: RunInWorker = run_here) -> Reply:
        """A refusal's `error` is a sentence. A "file" is a line with its name as JSON, and then its bytes."""
        if name != "file" and name not in self._handlers:
            return _refusal(404, error="There is no such request.")
        head, _, content = body.partition(b"\n") if name == "file" else (body, b"", b"")
        try:
            message = msgspec.json.decode(head, type=str if name == "file" else self._handlers[name][0])
        except (msgspec.DecodeError, ValueError, RecursionError):
            return _refusal(400, error="That was not done: a text is too long, or a value is out of range or damaged.")
        try:
            if isinstance(message, str):
                answer: object = self._store(message, content, run_in_worker)
            else:
                answer = self._handlers[name][1](message, self._request(message, run_in_worker))
        except DataError as error:
            return _refusal(400, error=str(error))
        except LacksFileError as lack:
            return _refusal(409, error=f"{lack.file.name} must be opened again.", file=lack.file)
        if isinstance(answer, bytes):
            return Reply(200, "application/octet-stream", answer)
        return Reply(200, JSON, to_json(answer))

    def sidebar(self, shown: ToSidebar) -> list[Group]:
        """The settings of the page that a browser shows, for a host that makes widgets of them."""
        name, _, query = shown.address.partition("?")
        if name not in WITH_SETTINGS or parameters(query).get("bare") in ("1", "true"):
            return []
        try:
            return self._page(shown.address, self._request(shown, run_here))[0].sidebar()
        except LacksFileError:
            return self.sidebar(ToSidebar(shown.address))
        except DataError:
            return []

    def expire(self) -> None:
        self.runs.expire()
        self.uploads.expire()

    def _computing(self, run_in_worker: RunInWorker, files: Sequence[StoredFile] = ()) -> CachedComputing:
        return CachedComputing(self.runs, self.uploads, run_in_worker, files, self.start and self.start.attachment)

    def _request(self, message: Message | ToSidebar, run_in_worker: RunInWorker) -> Request:
        computing = self._computing(run_in_worker, message.files)
        recent, answers = getattr(message, "recent", ()), getattr(message, "answers", {})
        return Request(computing, self.lessons, self.start, self.reads_tables, message.files, recent, answers)

    def _store(self, name: str, content: bytes, run_in_worker: RunInWorker) -> object:
        try:
            return self._computing(run_in_worker).store(name, content)
        except DataError as error:
            raise DataError(f"{name} was not opened. {error}") from None
        except ImportError:
            raise DataError(f"{name} was not opened. This copy of lvqviz opens only saved experiments.") from None

    def _page(self, address: str, request: Request) -> tuple[Page, list[str]]:
        """The page, and notes on what was wrong with the address as a whole."""
        (name, _, query), notes = address.partition("?"), []
        if name not in PAGES:
            name, notes = "", ["There is no such page, so here is the playground."]
        if len(query) > LONGEST_QUERY:
            query, notes = "", [*notes, "That link is too long to be one of lvqviz's, so here are the usual settings."]
        link = parameters(f"?{query}")
        if self.start and not name and set(link) <= set(POSITION_NAMES):
            link = {**parameters(self.start.experiment.query), "step": str(self.start.step), **link}
        return PAGES[name](link, request), notes

    def _page_view(self, message: AskPage, request: Request) -> PageView:
        page, notes = self._page(message.address, request)
        link, told, answers, glide = page.apply(message.action) if message.action else Change({})
        if message.action:
            notes += [*page.notes, *told]
            page = PAGES[page.name](link, request._replace(answers=answers or request.answers))
        if page.asked.bare and page.asked.slide != page.slide.name:
            notes += page.notes
            page = PAGES[page.name](page.arriving_at(page.slide).link, page.request)
        position, stages = page.position, page.stages
        groups = page.sidebar() if message.with_settings and not position.bare else []
        return PageView(
            page.name,
            page.title,
            page.query,
            page.subject,
            position,
            page.usual,
            presentation(page) if position.bare else page.html(),
            [structs.replace(stage.scene, gesture=page.gesture) for stage in stages],
            [None if stage.scene.problem else page.frame(side, position.step) for side, stage in enumerate(stages)],
            list(dict.fromkeys([*notes, *page.notes, *(note for stage in stages for note in stage.notes)])),
            answers,
            page.name in WITH_SETTINGS,
            groups_html(groups) if groups else "",
            page.is_unfinished,
            glide,
        )

    def _frames(self, message: AskFrames, request: Request) -> list[Frame]:
        (page, _), frames = self._page(message.address, request), []
        deadline, placed = time.monotonic() + FRAMES_SECONDS, message.placed
        # Only a prototype in a run would need training again. For any other drag, the page after it is quick to make.
        if placed and page.gesture != "prototypes":
            page, placed = PAGES[page.name](page.apply(placed).link, request), None
        for step in message.steps:
            frames.append(page.frame(message.side, step, message.fast, placed))
            if message.at_rest and frames[-1].has_more:
                page.complete(message.side, frames[-1])
            if time.monotonic() > deadline:
                break
        return frames

    def _part(self, message: AskPart, request: Request) -> Html:
        return self._page(message.address, request)[0].part(message.name, message.fields)

    def _run_page(self, address: str, request: Request) -> RunPage:
        page, _ = self._page(address, request)
        if not isinstance(page, RunPage):
            raise DataError("This page has no run to save or to step through.")
        return page

    def _glide(self, message: AskGlide, request: Request) -> list[Shapes]:
        page = self._run_page(message.address, request)
        return on_side(page.stages, message.side).require_run().glide(message.step, page.position)

    def _export(self, message: AskExport, request: Request) -> bytes:
        page = self._run_page(message.address, request)
        return download(message.kind, page.results(message.side, page.position.step), page.position, request.computing)


def _refusal(status: int, **fields: object) -> Reply:
    return Reply(status, JSON, msgspec.json.encode(fields))
