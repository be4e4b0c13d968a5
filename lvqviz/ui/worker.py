"""A second process for long jobs. On a thread, they would share one interpreter with every visitor's Frames.

A bare pipe, because a process pool's semaphores leave a warning and an orphan when the server is killed.
"""

import multiprocessing
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from lvqviz.data.dataset import DataError

Answer = TypeVar("Answer")

_turn = threading.Lock()
_here = threading.Lock()
_thread = threading.local()


@contextmanager
def computing() -> Iterator[None]:
    """One request at a time in this process. Side by side, threads lose a quarter of their time in handing over."""
    with _here:
        _thread.computing = True
        try:
            yield
        finally:
            _thread.computing = False


@cache
def start() -> Connection:
    """It takes a few seconds to be ready, so the command calls this early."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    context.Process(target=_serve, args=(theirs,), daemon=True).start()
    theirs.close()
    return ours


def run_in_worker(job: Callable[..., Answer], *arguments: object) -> Answer:
    """`job(*arguments)` in the other process, one job at a time. That process keeps nothing."""
    with ExitStack() as afterwards:
        if getattr(_thread, "computing", False):
            _here.release()  # waiting is not computing
            afterwards.callback(_here.acquire)
        afterwards.enter_context(_turn)
        try:
            start().send((job, arguments))
            outcome: Answer | Exception = start().recv()
        except (EOFError, OSError):
            start().close()
            start.cache_clear()
            raise DataError("That job was stopped, perhaps for lack of memory. Try it again.") from None
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _serve(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to handle; this ends when the pipe closes
    with suppress(EOFError, OSError):
        while True:
            connection.send(_outcome(*connection.recv()))


def _outcome(job: Callable[..., object], arguments: tuple[Any, ...]) -> object:
    try:
        return job(*arguments)
    except Exception as error:
        return error
