"""Our routes beside Streamlit's: the player's files, and its messages."""

from importlib.metadata import version

import anyio
import msgspec
import streamlit as st
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from lvqviz.data.dataset import DataError
from lvqviz.ui.assets import WEB, plotly_gzipped
from lvqviz.ui.messages import MESSAGES, Message
from lvqviz.ui.worker import computing
from lvqviz.ui.worksheet_route import worksheet_page

MESSAGE_BYTES = 200_000

# Enough that a whole class can be waiting for the worker process while someone else steps.
_threads = anyio.CapacityLimiter(100)


def routes() -> list[BaseRoute]:
    base = f"/{st.get_option('server.baseUrlPath')}/".replace("//", "/").replace("//", "/")
    return [
        Route(f"{base}lvq/api/{{name}}", _message, methods=["POST"]),
        Route(f"{base}lvq/plotly.js", _plotly),
        Route(f"{base}lvq/worksheet", worksheet_page),
        Mount(f"{base}lvq/web", _Revalidated(directory=WEB)),
    ]


def middleware() -> list[Middleware]:
    return [Middleware(_SameOrigin)]


async def _message(request: Request) -> Response:
    kind = MESSAGES.get(request.path_params["name"])
    if kind is None:
        return _refusal("There is no such request.", 404)
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MESSAGE_BYTES:
                return _refusal(f"The request is larger than the limit of {MESSAGE_BYTES // 1000} KB.", 413)
        message = msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, ValueError, RecursionError, ClientDisconnect) as error:
        return _refusal(f"The request cannot be used: {error}")
    return await anyio.to_thread.run_sync(_answer, message, limiter=_threads)


def _answer(message: Message) -> Response:
    try:
        with computing():
            answer = message.answer()
    except DataError as error:
        return _refusal(str(error))
    if isinstance(answer, bytes):
        return Response(answer, media_type="application/octet-stream")
    return Response(msgspec.json.encode(answer), media_type="application/json")


def _refusal(sentence: str, status: int = 400) -> Response:
    return JSONResponse({"error": sentence}, status)


def _plotly(request: Request) -> Response:
    headers = {"ETag": f'"{version("plotly")}"', "Cache-Control": "no-cache"}
    if request.headers.get("If-None-Match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(plotly_gzipped(), headers={**headers, "Content-Encoding": "gzip"}, media_type="text/javascript")


class _Revalidated(StaticFiles):
    """After an upgrade, a browser must not mix old modules with new."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        if path.endswith(".js"):
            response.headers["Content-Type"] = "text/javascript"  # Windows' registry may say text/plain
        return response


class _SameOrigin:
    """Refuses what another site's page sends. Streamlit would too, but first asks the internet for our address."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" or scope.get("method", "GET") != "GET":
            headers = Headers(scope=scope)
            if "origin" in headers and headers["origin"].partition("://")[2] != headers.get("host"):
                if scope["type"] == "websocket":
                    await send({"type": "websocket.close", "code": 1008})
                else:
                    await PlainTextResponse("Origin and Host differ. A proxy must pass Host on.", 403)(
                        scope, receive, send
                    )
                return
        await self._app(scope, receive, send)
