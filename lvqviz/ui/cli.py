"""The `lvqviz` command. It serves through uvicorn, whose sockets answer about 40 ms sooner than `streamlit run`'s."""

import argparse
import errno
import os
import re
import socket
import sys
import threading
import tomllib
import webbrowser
from collections.abc import Iterator, Mapping
from importlib.resources import files
from pathlib import Path

from lvqviz.data.dataset import DataError
from lvqviz.experiment.loading import open_path
from lvqviz.ui import worker

USUAL_PORT = 8501
PORTS_TRIED = 50


def main() -> None:
    parser = argparse.ArgumentParser(prog="lvqviz", description="Step through Learning Vector Quantization.")
    parser.add_argument("file", nargs="?", type=Path, help="a table or a saved experiment to open")
    parser.add_argument("--host", default="localhost", help="0.0.0.0 opens it to the network (default: localhost)")
    parser.add_argument("--port", type=int, help=f"default: {USUAL_PORT}, or the next free one")
    parser.add_argument(
        "--base-path",
        default=os.environ.get("STREAMLIT_SERVER_BASE_URL_PATH", ""),
        help="serve under this path, behind a proxy",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    arguments = parser.parse_args()
    if not 0 <= (arguments.port or 0) < 2**16:
        sys.exit(f"lvqviz: a port is from 0 to 65535, not {arguments.port}.")
    try:
        opened = open_path(arguments.file) if arguments.file else None
    except DataError as error:
        sys.exit(f"lvqviz: {error}")
    listener = _listen(arguments.host, arguments.port)
    port, base_path = listener.getsockname()[1], arguments.base_path.strip("/")

    # Streamlit reads its options on import, and would not find our file from another folder.
    config = tomllib.loads(files("lvqviz.config").joinpath("config.toml").read_text(encoding="utf-8"))
    config["server"] |= {"address": arguments.host, "port": port, "baseUrlPath": base_path, "headless": True}
    os.environ.update(_as_environment(config))

    worker.start()

    import streamlit as st
    import uvicorn

    from lvqviz.ui import server, visit
    from lvqviz.ui.pages import main as pages

    visit.preload(opened)
    app = st.App(pages, routes=server.routes(), middleware=server.middleware())
    everywhere = arguments.host in ("0.0.0.0", "::")
    host = "localhost" if everywhere else f"[{arguments.host}]" if ":" in arguments.host else arguments.host
    url = f"http://{host}:{port}/{base_path}"
    print(f"lvqviz is at {url}  (Ctrl+C stops it)", flush=True)
    if everywhere:
        print(f"Others on your network: http://{socket.gethostname()}:{port}/{base_path}, or use your IP address.")
    if not arguments.no_browser:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    sys.setswitchinterval(0.001)  # training then delays the pages' scripts less
    options = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=2, ws_per_message_deflate=False)
    try:
        uvicorn.Server(options).run([listener])
    except KeyboardInterrupt:
        print("Stopped.")


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in range(USUAL_PORT, USUAL_PORT + PORTS_TRIED) if port is None else [port]:
        try:
            listener = socket.create_server((host, candidate), family=family, backlog=512)
        except (OSError, UnicodeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                sys.exit(f"lvqviz: cannot listen on {host}, port {candidate}: {error}")
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    sys.exit(f"lvqviz: port {candidate} is busy. Choose another with --port.")


def _as_environment(options: Mapping[str, object], prefix: str = "STREAMLIT") -> Iterator[tuple[str, str]]:
    for name, value in options.items():
        variable = f"{prefix}_{re.sub('(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])', '_', name).upper()}"
        if isinstance(value, dict):
            yield from _as_environment(value, variable)
        else:
            yield variable, str(value).lower() if isinstance(value, bool) else str(value)
