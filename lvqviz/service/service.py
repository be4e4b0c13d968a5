"""The service: it reads a message, finds the page that it is about, and writes the answer."""

import time
from collections.abc import Callable, Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from lvqviz import limits
from lvqviz.data.dataset import DataError
from lvqviz.experiment.experiment import parameters
from lvqviz.experiment.position import POSITION_NAMES
from lvqviz.experiment.saved import Opened
from lvqviz.lessons.worksheet import worksheet_for
from lvqviz.pages.catalogue import PAGES, WITH_SETTINGS
from lvqviz.pages.fields import Group, groups_html
from lvqviz.pages.page import Page, Request
from lvqviz.service.cache import Cache
from lvqviz.service.computing import Computing, LacksFileError
from lvqviz.service.downloads import download
from lvqviz.service.jobs import RunInWorker, run_here
from lvqviz.service.messages import (
    AskExport,
    AskFrames,
    AskPage,
    AskPart,
    AskWorksheet,
    Forget,
    Message,
    PageView,
    ToSidebar,
)
from lvqviz.view.frame import Frame
from lvqviz.view.stages import RunStage, Stage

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
            "part": (AskPart, self._part),
            "export": (AskExport, self._export),
            "worksheet": (AskWorksheet, lambda message, _: worksheet_for(parameters(message.query))),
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
        return Reply(200, JSON, msgspec.json.encode(answer))

    def settings(self, shown: ToSidebar) -> list[Group]:
        """The settings of the page that a browser shows, for a host that makes widgets of them."""
        name, _, query = shown.address.partition("?")
        if name not in WITH_SETTINGS or parameters(query).get("bare") in ("1", "true"):
            return []
        try:
            return self._page(shown.address, self._request(shown, run_here)).settings()
        except LacksFileError:
            return self.settings(ToSidebar(shown.address))
        except DataError:
            return []

    def expire(self) -> None:
        self.runs.expire()
        self.uploads.expire()

    def _computing(self, run_in_worker: RunInWorker) -> Computing:
        return Computing(self.runs, self.uploads, run_in_worker, public=self.start and self.start.attachment)

    def _request(self, message: Message | ToSidebar, run_in_worker: RunInWorker) -> Request:
        computing = self._computing(run_in_worker)
        computing.files = message.files
        recent, answers = getattr(message, "recent", ()), dict(getattr(message, "answers", {}))
        return Request(computing, self.lessons, self.start, self.reads_tables, message.files, recent, answers)

    def _store(self, name: str, content: bytes, run_in_worker: RunInWorker) -> object:
        try:
            return self._computing(run_in_worker).store(name, content)
        except DataError as error:
            raise DataError(f"{name} was not opened. {error}") from None
        except ImportError:
            raise DataError(f"{name} was not opened. This copy of lvqviz opens only saved experiments.") from None

    def _page(self, address: str, request: Request, link: Mapping[str, str] | None = None) -> Page:
        name, _, query = address.partition("?")
        if name not in PAGES:
            request.notes.append("There is no such page, so here is the playground.")
            name = ""
        if len(query) > LONGEST_QUERY:
            request.notes.append("That link is too long to be one of lvqviz's, so here are the usual settings.")
            query = ""
        link = parameters(f"?{query}") if link is None else link
        if self.start and not name and set(link) <= set(POSITION_NAMES):
            link = {**parameters(self.start.experiment.query), "step": str(self.start.step), **link}
        return PAGES[name](link, request)

    def _page_view(self, message: AskPage, request: Request) -> PageView:
        page = self._page(message.address, request)
        if message.action:
            page = self._page(message.address, request, page.apply(message.action))
        position, html = page.position, page.html()
        groups = page.settings() if message.with_settings and not position.bare else []
        return PageView(
            page.name,
            page.title,
            page.query,
            page.subject,
            position,
            page.usual,
            str(html),
            [stage.scene for stage in page.stages],
            [None if stage.scene.problem else stage.frame(position.step, position) for stage in page.stages],
            list(dict.fromkeys([*request.notes, *(note for stage in page.stages for note in stage.notes)])),
            request.answers if request.answers != message.answers else None,
            page.name in WITH_SETTINGS,
            str(groups_html(groups)) if groups else "",
            page.is_unfinished,
        )

    def _frames(self, message: AskFrames, request: Request) -> list[Frame]:
        page = self._page(message.address, request)
        stage, frames = _stage(page, message.side), []
        deadline = time.monotonic() + FRAMES_SECONDS
        for step in message.steps:
            frames.append(stage.frame(step, page.position, message.fast, message.placed))
            if time.monotonic() > deadline:
                break
        return frames

    def _part(self, message: AskPart, request: Request) -> str:
        parts = self._page(message.address, request).parts()
        if message.name not in parts:
            raise DataError("This page has no such part.")
        return str(parts[message.name](message.fields))

    def _export(self, message: AskExport, request: Request) -> bytes:
        page = self._page(message.address, request)
        stage = _stage(page, message.side)
        if not isinstance(stage, RunStage):
            raise DataError("This page has no run to save.")
        assert isinstance(request.computing, Computing)
        return download(message.kind, stage, page.position, request.computing)


def _stage(page: Page, side: int) -> Stage:
    if side >= len(page.stages):
        raise DataError("This page has no such stage.")
    return page.stages[side]


def _refusal(status: int, **fields: object) -> Reply:
    return Reply(status, JSON, msgspec.json.encode(fields))
