"""Gives the messages in messages.py the shape of the service."""

import secrets
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec

from lvqviz.data.dataset import DataError
from lvqviz.experiment.saved import Opened
from lvqviz.service.jobs import Job, RunInWorker, run_here

Answer = TypeVar("Answer")

_thread = threading.local()


def run_in_worker(function: Callable[..., Answer], *arguments: object) -> Answer:
    answer: Answer = getattr(_thread, "run", run_here)(Job(secrets.token_hex(8), 1, function, arguments))
    return answer


class Service:
    def __init__(self, start: Opened | None = None, lessons: Path | None = None) -> None:
        from lvqviz.ui import visit

        visit.preload(start)

    def answer(self, name: str, body: bytes, run: RunInWorker) -> tuple[int, str, bytes]:
        from lvqviz.ui.messages import MESSAGES

        if name not in MESSAGES:
            return _refusal("There is no such request.", 404)
        try:
            message = msgspec.json.decode(body, type=MESSAGES[name])
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            return _refusal(f"The request cannot be used: {error}")
        _thread.run = run
        try:
            answer = message.answer()
        except DataError as error:
            return _refusal(str(error))
        if isinstance(answer, bytes):
            return 200, "application/octet-stream", answer
        return 200, "application/json", msgspec.json.encode(answer)

    def expire(self) -> None:
        """An upload goes with its Streamlit session, so nothing is left to clear out."""


def _refusal(sentence: str, status: int = 400) -> tuple[int, str, bytes]:
    return status, "application/json", msgspec.json.encode({"error": sentence})
