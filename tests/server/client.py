"""Calls our routes as plain ASGI, with no socket."""

import json
from typing import NamedTuple

import anyio
from starlette.applications import Starlette

from lvqviz.ui import server


class Reply(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


def call(path, chunks=None, headers=(), kind="http"):
    """A POST if there are `chunks`. Returns the ASGI messages that the app sent."""
    app, sent = Starlette(routes=server.routes(), middleware=server.middleware()), []
    pending = iter(chunks or ())
    scope = {"type": kind, "path": path, "query_string": b"", "asgi": {"spec_version": "2.4"}}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in [("host", "localhost:8501"), *headers]]
    if kind == "http":
        scope["method"] = "GET" if chunks is None else "POST"

    async def receive():
        chunk = next(pending, None)
        return {"type": "http.request", "body": chunk or b"", "more_body": chunk is not None}

    async def send(message):
        sent.append(message)

    anyio.run(app, scope, receive, send)
    return sent


def request(path, chunks=None, headers=()):
    start, *parts = call(path, chunks, headers)
    named = {name.decode(): value.decode() for name, value in start["headers"]}
    return Reply(start["status"], named, b"".join(part["body"] for part in parts))


def ask(name, **message):
    return request(f"/lvq/api/{name}", [json.dumps(message).encode()])
