"""Sends scripts and style sheets gzipped. Streamlit sends its own as they are, which doubles a first visit."""

import asyncio
import gzip

import anyio
import anyio.to_thread
from cachetools import LRUCache
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

CACHE_BYTES = 16_000_000


class CompressedFiles:
    """Compresses each version of a file once, however many visitors arrive together."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._compressed: LRUCache[tuple[str, str], bytes] = LRUCache(CACHE_BYTES, len)
        self._compressing = anyio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not _wants_gzipped_file(scope):
            return await self._app(scope, receive, send)
        start, *_ = await self._ask_uncompressed(scope, "HEAD")
        headers = MutableHeaders(scope=start)
        if start["status"] != 200 or "etag" not in headers:
            return await self._app(scope, receive, send)

        key = scope["path"], headers["etag"]
        async with self._compressing:
            if key not in self._compressed:
                _, *parts = await self._ask_uncompressed(scope, "GET")
                content = b"".join(part["body"] for part in parts)
                self._compressed[key] = await anyio.to_thread.run_sync(gzip.compress, content, 6)
            body = self._compressed[key]
        headers.update({"Content-Encoding": "gzip", "Content-Length": str(len(body)), "Vary": "Accept-Encoding"})
        del headers["Accept-Ranges"]
        await send(start)
        return await send({"type": "http.response.body", "body": body})

    async def _ask_uncompressed(self, scope: Scope, method: str) -> list[Message]:
        """The app's messages in reply. It is never told that the visitor has gone, so a file is never cut short."""
        never, sent = asyncio.Queue[Message](), asyncio.Queue[Message]()
        headers = [header for header in scope["headers"] if header[0] != b"accept-encoding"]
        await self._app({**scope, "method": method, "headers": headers}, never.get, sent.put)
        return [sent.get_nowait() for _ in range(sent.qsize())]


def _wants_gzipped_file(scope: Scope) -> bool:
    is_file = scope.get("method") == "GET" and scope["path"].endswith((".js", ".css"))
    return is_file and "gzip" in Headers(scope=scope).get("accept-encoding", "")
