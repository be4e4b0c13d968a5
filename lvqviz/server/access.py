"""Which host names the server answers to, and which pages may talk to it."""

import json
import logging
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import lru_cache
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from lvqviz.server.listening import is_loopback

_log = logging.getLogger("lvqviz")


class AccessCheck:
    """Refuses other sites' pages, and names that a stranger's DNS points at this machine. It says why.

    `public_names` adds to the names in Streamlit's options `server.corsAllowedOrigins` and `browser.serverAddress`.
    """

    def __init__(self, app: ASGIApp, public_names: Iterable[str] = ()) -> None:
        self._app = app
        named = [*public_names, *st.get_option("server.corsAllowedOrigins")]
        if not is_loopback(address := st.get_option("browser.serverAddress")):
            named.append(address)
        self._public_names = {_name_and_port(name)[0] for name in named} - {""}
        self._any_origin = not st.get_option("server.enableCORS")
        self._host_patterns = [pattern.strip().lower().rstrip(".") for pattern in st.get_option("server.allowedHosts")]
        self._any_host = not self._host_patterns and not is_loopback(st.get_option("server.address") or "")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan" and (sentence := self._objection(scope)):
            _log_once(sentence)
            if scope["type"] == "websocket":
                await send({"type": "websocket.close", "code": 1008})
            else:
                await _refusal(scope, sentence)(scope, receive, send)
            return
        if scope["type"] == "websocket":
            # Streamlit would check both headers again, and for an origin that it does not know it asks the internet
            # for this machine's address. So it is shown only what it accepts at once.
            headers = MutableHeaders(scope=scope)
            del headers["origin"]
            if self._host_patterns:
                headers["host"] = self._host_patterns[0]
        await self._app(scope, receive, send)

    def _objection(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        name = _name_and_port(host)[0]
        is_named = name in self._public_names or any(fnmatchcase(name, pattern) for pattern in self._host_patterns)
        if not (self._any_host or is_named or is_loopback(name)):
            return f"This server does not answer to the name {name[:100]!r}. {_remedy(name)}"

        origin = _origin(scope, headers)
        if origin is None or self._any_origin:
            return None
        page = _name_and_port(origin)
        # Apache rewrites Host and reports the original. Another site's page cannot set that header.
        hosts = [host, headers.get("x-forwarded-host", host).partition(",")[0]]
        if page[0] in self._public_names or page in map(_name_and_port, hosts):
            return None
        return (
            f"The page is at {page[0][:100]!r} on port {page[1] or '80 or 443'}, but its request was addressed to "
            f"{host[:100]!r}. A proxy in between should pass on the Host header. {_remedy(page[0])}"
        )


def _origin(scope: Scope, headers: Headers) -> str | None:
    """The page that sent a request. Any page may link to ours, so a plain visit has none."""
    if scope["type"] == "websocket" or scope["method"] not in ("GET", "HEAD"):
        return headers.get("origin")
    return headers.get("origin", headers.get("referer")) if _is_script(scope) else None


def _is_script(scope: Scope) -> bool:
    return bool(scope["path"].endswith(".js"))


def _name_and_port(address: str) -> tuple[str, int | None]:
    """Of a URL or a Host header. The usual ports count as none, since a proxy may write `:443` or leave it out."""
    address = address.strip()
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        return (parts.hostname or "").rstrip("."), None if parts.port in (80, 443) else parts.port
    except ValueError:
        return "", None


def _remedy(name: str) -> str:
    return (
        f"If that name is yours, start lvqviz with --allow-host {name[:100] or 'NAME'}, "
        "or add it to Streamlit's option server.corsAllowedOrigins."
    )


def _refusal(scope: Scope, sentence: str) -> Response:
    headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
    if scope["method"] == "POST":
        return JSONResponse({"error": sentence}, 403, headers)
    if _is_script(scope):
        # A page whose websocket is refused stays blank, so its script is replaced by one that shows the reason.
        script = f"document.body.textContent = {json.dumps(f'lvqviz: {sentence}')};"
        return Response(script, 200, headers, "text/javascript")
    return PlainTextResponse(f"lvqviz: {sentence}", 403, headers)


@lru_cache(maxsize=100)
def _log_once(sentence: str) -> None:
    _log.warning("lvqviz refused a request. %s", sentence)
