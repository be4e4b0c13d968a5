"""Other processes for long jobs. On a thread, a job would share one interpreter with every visitor's Frames.

AnyIO starts, reuses and ends the processes. This module decides which job runs next, and which is dropped.
"""

import asyncio
import ctypes
import importlib
import logging
import math
import signal
import traceback
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import anyio
import anyio.to_process
from anyio.abc import TaskGroup
from threadpoolctl import threadpool_limits

from lvqviz.data.dataset import DataError
from lvqviz.service.jobs import Job, run_here

# A job joins the first queue whose limit, in seconds, holds its estimate. Each queue runs one job at a time.
# The parts of a job run side by side, but there are never more processes than queues.
QUEUE_LIMITS = (0.25, 1.0, math.inf)

# Dropping a running job costs a new process, so it gets about the time that starting one would take.
GRACE_SECONDS = 1.0

ATTEMPTS = 2

# The server and each worker keep NumPy to one thread. Its products are small, and a second thread waits by spinning.
threadpool_limits(1)

# If Ctrl+C ends a starting process just as AnyIO kills it, asyncio warns of an exit status that nobody needs.
logging.getLogger("asyncio").addFilter(lambda record: "will report returncode 255" not in str(record.msg))


@dataclass
class _Work:
    """One job, and the callers that wait for it."""

    scope: anyio.CancelScope = field(default_factory=anyio.CancelScope)
    finished: anyio.Event = field(default_factory=anyio.Event)
    callers: int = 0
    started: bool = False
    result: Any = None
    error: Exception | None = None


class WorkerPool:
    """Runs jobs as tasks of `tasks`, so cancelling that group ends them all. A spare process imports `module` early."""

    def __init__(self, tasks: TaskGroup, module: str) -> None:
        self._tasks = tasks
        self._queues = {limit: anyio.Lock() for limit in QUEUE_LIMITS}
        self._processes = anyio.CapacityLimiter(len(QUEUE_LIMITS))
        self._pending: dict[str, _Work] = {}
        self._warm_up = Job(f"import {module}", 0, _import, (module,))
        self._start_spare()

    async def run(self, job: Job) -> Any:
        """The job's result or its error. Once every caller for a key has been cancelled, that job is dropped."""
        work = self._pending.get(job.key)
        if work is None or work.scope.cancel_called:
            work = self._pending[job.key] = _Work()
            self._tasks.start_soon(self._perform, job, work)
        work.callers += 1
        work.scope.deadline = math.inf
        try:
            await work.finished.wait()
        finally:
            work.callers -= 1
            if not work.callers:
                work.scope.deadline = anyio.current_time() + (GRACE_SECONDS if work.started else 0)
        if work.error:
            raise work.error
        return work.result

    async def _perform(self, job: Job, work: _Work) -> None:
        limit = next(limit for limit in QUEUE_LIMITS if job.seconds <= limit)
        with work.scope:
            async with self._queues[limit]:
                work.started = True
                if limit != QUEUE_LIMITS[0]:
                    self._start_spare()
                try:
                    work.result = await self._in_process(job)
                except Exception as error:
                    work.error = error
            work.finished.set()
            if job is not self._warm_up:
                _return_free_memory()
        if self._pending.get(job.key) is work:
            del self._pending[job.key]

    async def _in_process(self, job: Job) -> Any:
        if job.parts:
            return await asyncio.gather(*map(self._in_process, job.each_part()))
        for _ in range(ATTEMPTS):
            with suppress(anyio.BrokenWorkerProcess, KeyboardInterrupt):  # A starting process does not ignore Ctrl+C.
                result = await anyio.to_process.run_sync(_run, job, cancellable=True, limiter=self._processes)
                if job is not self._warm_up:
                    self._tasks.start_soon(self._clear_last_process)
                return result
        raise DataError("That job was stopped, perhaps for lack of memory. Try a smaller one.")

    async def _clear_last_process(self) -> None:
        """A process keeps its last job's data until it gets another. AnyIO picks the process that has just finished."""
        with suppress(DataError):
            await self._in_process(self._warm_up)

    def _start_spare(self) -> None:
        """Starts a process unless one is idle, so that the next short job need not wait for Python's imports."""
        self._tasks.start_soon(self._perform, self._warm_up, _Work())


def _run(job: Job) -> Any:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The server handles Ctrl+C, and then ends this process.
    try:
        return run_here(job)
    except Exception as error:
        error.add_note(f"In the worker process:\n{traceback.format_exc()}")  # Pickling drops the traceback.
        raise


def _import(module: str) -> None:
    importlib.import_module(module)
    _return_free_memory()


def _return_free_memory() -> None:
    """Linux's C library keeps freed memory for later use, and after a few large jobs that is hundreds of megabytes."""
    if trim := getattr(ctypes.pythonapi, "malloc_trim", None):
        trim(0)
