"""Calls our routes as plain ASGI, with no socket and no worker process."""

import json
from typing import NamedTuple
from unittest.mock import patch

import anyio
from starlette.applications import Starlette

from lvqviz.server import api
from lvqviz.server.routes import app_options
from lvqviz.service import Service
from lvqviz.service.jobs import run_here


class Reply(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class PoolInThisProcess:
    def __init__(self, *_):
        pass

    async def run(self, job):
        return run_here(job)


def call(path, chunks=None, headers=(), kind="http", service=None, public_names=(), routes=()):
    """A POST if there are `chunks`. Returns the ASGI messages that the app sent."""
    parts, sent = app_options(service or Service(), public_names), []
    app = Starlette(routes=[*parts["routes"], *routes], middleware=parts["middleware"])
    scope = {"type": kind, "path": path, "query_string": b"", "asgi": {"spec_version": "2.4"}}
    named = {"host": "localhost:8501", **dict(headers)}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in named.items()]
    if kind == "http":
        scope["method"] = "GET" if chunks is None else "POST"

    def body():
        for chunk in chunks or ():
            yield {"type": "http.request", "body": chunk, "more_body": True}
        yield {"type": "http.request"}

    pending = body()

    async def receive():
        return next(pending, None) or await anyio.sleep_forever()

    async def send(message):
        sent.append(message)

    async def run():
        async with parts["lifespan"]():
            await app(scope, receive, send)

    with patch.object(api, "WorkerPool", PoolInThisProcess), patch.object(api, "_on_stop_signal"):
        anyio.run(run)
    return sent


def request(path, chunks=None, headers=(), **options):
    start, *parts = call(path, chunks, headers, **options)
    named = {name.decode(): value.decode() for name, value in start["headers"]}
    return Reply(start["status"], named, b"".join(part["body"] for part in parts))
