"""Hosts the service at POST lvq/api/{name}: one message at a time, with long jobs in other processes."""

import asyncio
import logging
import signal
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import CancelledError
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from io import BytesIO
from types import FrameType
from typing import Any

import anyio
import anyio.from_thread
import anyio.to_thread
from anyio.abc import TaskGroup
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from lvqviz import limits
from lvqviz.server.listening import keep_listening
from lvqviz.server.worker import WorkerPool
from lvqviz.service import Service
from lvqviz.service.jobs import Job

MESSAGE_BYTES = 400_000
FILE_MESSAGE_BYTES = limits.SAVED_BYTES + 1_000
EXPIRY_SECONDS = 60

# A message keeps its thread while it waits for a job, and a whole class may be waiting while someone else steps.
THREADS = 500

# Thirty large uploads at once would take most of a gigabyte, so further ones are left unread until there is room.
UPLOADS_IN_MEMORY = 2
# An upload must give up its room once it has fallen this far behind the slowest rate.
STALLED_SECONDS = 20
SLOWEST_BYTES_A_SECOND = 20_000

_log = logging.getLogger("lvqviz")


class _Abandoned(BaseException):
    """Unwinds an answer that nobody waits for. It is no Exception, so that the service cannot take it for a fault."""


class Api:
    """`endpoint` answers requests while `running` is entered."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._turn = anyio.Semaphore(1)  # The service is not thread-safe.
        self._uploads = anyio.Semaphore(UPLOADS_IN_MEMORY)
        self._threads = anyio.CapacityLimiter(THREADS)
        self._stopping = anyio.Event()

    @asynccontextmanager
    async def running(self, _app: object = None) -> AsyncIterator[None]:
        async with anyio.create_task_group() as tasks:
            self._pool = WorkerPool(tasks, type(self._service).__module__)
            tasks.start_soon(self._expire_regularly)
            _on_stop_signal(self._stopping.set)
            keep_listening(asyncio.get_running_loop())
            yield
            tasks.cancel_scope.cancel()

    async def endpoint(self, request: Request) -> Response:
        response = _refusal("The server is stopping.", 503)  # A visitor who has gone is sent nothing at all.
        async with anyio.create_task_group() as watchers, AsyncExitStack() as held:
            # Uvicorn waits for every open request before it shuts down, so a stop must end them.
            watchers.start_soon(_cancel_after, self._stopping.wait, watchers)
            with suppress(ClientDisconnect):
                response = await self._respond(request, watchers, held)
            watchers.cancel_scope.cancel()
        return response

    async def _respond(self, request: Request, watchers: TaskGroup, held: AsyncExitStack) -> Response:
        name, body = request.path_params["name"], BytesIO()
        with anyio.CancelScope() as patience:
            async for chunk in request.stream():
                body.write(chunk)
                if name == "file" and body.tell() > FILE_MESSAGE_BYTES:
                    return _refusal(f"The file is larger than the limit of {limits.SAVED_BYTES // 2**20} MB.", 413)
                if name != "file" and body.tell() > MESSAGE_BYTES:
                    return _refusal(f"The request is larger than the limit of {MESSAGE_BYTES // 1000} KB.", 413)
                if body.tell() - len(chunk) <= MESSAGE_BYTES < body.tell():
                    await held.enter_async_context(self._uploads)
                if body.tell() > MESSAGE_BYTES:
                    earned = patience.deadline + len(chunk) / SLOWEST_BYTES_A_SECOND
                    patience.deadline = min(earned, anyio.current_time() + STALLED_SECONDS)
        if patience.cancelled_caught:
            return _refusal("The file was arriving too slowly. Try again on a better connection.", 400)
        # After the body, the only message left is that the visitor has gone.
        watchers.start_soon(_cancel_after, request.receive, watchers)
        async with self._turn:
            return await anyio.to_thread.run_sync(self._answer, name, body.getvalue(), limiter=self._threads)

    def _answer(self, name: str, body: bytes) -> Response:
        try:
            status, content_type, content = self._service.answer(name, body, self._run_in_worker)
        except _Abandoned:
            return _refusal("The server is stopping.", 503)
        except Exception:
            _log.exception("lvqviz: the request %r failed.", name)
            return _refusal("Something went wrong in lvqviz. The server's log has the details.", 500)
        return Response(content, status, media_type=content_type)

    def _run_in_worker(self, job: Job) -> Any:
        try:
            return anyio.from_thread.run(self._wait_out_of_turn, job)
        except CancelledError:
            raise _Abandoned from None

    async def _wait_out_of_turn(self, job: Job) -> Any:
        self._turn.release()
        try:
            return await self._pool.run(job)
        finally:
            with anyio.CancelScope(shield=True):  # Even an abandoned answer needs its turn, to unwind.
                await self._turn.acquire()

    async def _expire_regularly(self) -> None:
        while True:
            await anyio.sleep(EXPIRY_SECONDS)
            async with self._turn:
                try:
                    self._service.expire()
                except Exception:
                    _log.exception("lvqviz: clearing out old files failed.")


async def _cancel_after(wait: Callable[[], Awaitable[object]], tasks: TaskGroup) -> None:
    await wait()
    tasks.cancel_scope.cancel()


def _refusal(sentence: str, status: int) -> Response:
    return JSONResponse({"error": sentence}, status)


def _on_stop_signal(stop: Callable[[], None]) -> None:
    """Calls `stop` as well as uvicorn's handlers. Uvicorn itself puts the original handlers back when it ends."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()
    handlers: dict[int, Any] = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def handle(number: int, frame: FrameType | None) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop)
        handlers[number](number, frame)

    for number, handler in handlers.items():
        if callable(handler):
            signal.signal(number, handle)
