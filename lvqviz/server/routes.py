"""What is served beside Streamlit's pages: the service, and the player's files."""

import socket
from collections.abc import Iterable
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from lvqviz.data.dataset import DataError
from lvqviz.exports.assets import WEB, plotly_path
from lvqviz.server.access import AccessCheck
from lvqviz.server.api import Api
from lvqviz.server.compression import CompressedFiles
from lvqviz.service import Service
from lvqviz.teaching.worksheet import worksheet


def app_options(service: Service, public_names: Iterable[str] = ()) -> dict[str, Any]:
    """The keyword arguments of `st.App`. `streamlit run` needs to find that call in app.py itself."""
    api = Api(service)
    base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    plotly_folder = _Revalidated(directory=plotly_path().parent, follow_symlink=True)

    async def plotly(request: Request) -> Response:
        return await plotly_folder.get_response(plotly_path().name, request.scope)

    routes = [
        Route(f"{base}/lvq/api/{{name}}", api.endpoint, methods=["POST"]),
        Route(f"{base}/lvq/plotly.js", plotly),
        Route(f"{base}/lvq/worksheet", _worksheet),
        Mount(f"{base}/lvq/web", _Revalidated(directory=WEB)),
    ]
    middleware = [Middleware(AccessCheck, public_names), Middleware(CompressedFiles)]
    return {"routes": routes, "middleware": middleware, "lifespan": api.running}


def _worksheet(request: Request) -> Response:
    """A page of its own, so that it prints without the app around it."""
    try:
        return HTMLResponse(worksheet(request.query_params))
    except DataError as error:
        return PlainTextResponse(str(error), 400)


def announce() -> str:
    """Prints where the app is, and returns that address. Streamlit's own message would ask the internet for it."""
    host, port, base_path, certificate = (
        st.get_option(f"server.{name}") for name in ("address", "port", "baseUrlPath", "sslCertFile")
    )
    names = ["localhost", socket.gethostname()] if not host or host in ("0.0.0.0", "::") else [host]
    bracketed = [f"[{name}]" if ":" in name else name for name in names]
    scheme = "https" if certificate else "http"
    here, *for_others = [f"{scheme}://{name}:{port}/{base_path.strip('/')}" for name in bracketed]
    print(f"lvqviz is at {here}  (Ctrl+C stops it)", flush=True)
    for url in for_others:
        print(f"Others on your network: {url}, or use your IP address.", flush=True)
    return here


class _Revalidated(StaticFiles):
    """Files that a browser checks on every visit, so that it never mixes old modules with new after an upgrade."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        if path.endswith(".js"):
            response.headers["Content-Type"] = "text/javascript"  # Windows' registry may say text/plain.
        return response
