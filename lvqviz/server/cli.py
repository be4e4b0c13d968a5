"""The `lvqviz` command. It serves through uvicorn, whose sockets answer about 40 ms sooner than `streamlit run`'s."""

import argparse
import os
import re
import socket
import sys
import threading
import tomllib
import webbrowser
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from importlib.resources import files
from pathlib import Path

from lvqviz.data.dataset import DataError
from lvqviz.runs.opening import open_path
from lvqviz.server.listening import USUAL_PORT, CannotListenError, is_loopback, listen
from lvqviz.service import Service
from lvqviz.site.export import export_site
from lvqviz.site.runtime import ExportError


def main() -> None:
    arguments = _parser().parse_args()
    try:
        if arguments.export_site:
            _export(arguments.export_site, arguments.lessons)
            return
        opened = open_path(arguments.file) if arguments.file else None
        with ExitStack() as stack:
            sockets = [stack.enter_context(listener) for listener in listen(arguments.host, arguments.port)]
            _configure_streamlit(arguments.host, sockets[0].getsockname()[1], arguments.base_path)
            _serve(Service(start=opened, lessons=arguments.lessons), sockets, arguments)
    except (DataError, CannotListenError, ExportError) as error:
        sys.exit(f"lvqviz: {error}")
    except KeyboardInterrupt:
        print("Stopped.")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="lvqviz", description="Step through Learning Vector Quantization.")
    either = parser.add_mutually_exclusive_group()
    either.add_argument("file", nargs="?", type=Path, help="a table or a saved experiment to open")
    either.add_argument("--export-site", type=Path, metavar="DIR", help="write a static site instead of serving")
    parser.add_argument("--lessons", type=_folder, metavar="DIR", help="a folder of your own lessons")
    parser.add_argument("--host", help="0.0.0.0 opens it to the network (default: %(default)s)")
    parser.add_argument("--port", type=int, help=f"default: {USUAL_PORT}, or the next free one")
    parser.add_argument("--base-path", help="serve under this path, behind a proxy")
    parser.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="the name by which visitors reach a proxy in front of lvqviz; may be repeated",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    # The user's own Streamlit variables stand, unless an option says otherwise.
    host, port, path = (os.environ.get(f"STREAMLIT_SERVER_{name}") for name in ("ADDRESS", "PORT", "BASE_URL_PATH"))
    parser.set_defaults(host=host or "localhost", port=port or None, base_path=path or "")
    return parser


def _folder(text: str) -> Path:
    if not Path(text).is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder {text}")
    return Path(text)


def _export(folder: Path, lessons: Path | None) -> None:
    print("Exporting the site. The first time, this downloads Python for the browser.", flush=True)
    export_site(folder, lessons)
    print(f"The site is in {folder}. Copy that folder to any web space, or try it with:")
    print(f'  python -m http.server --bind 127.0.0.1 --directory "{folder}"')


def _configure_streamlit(host: str, port: int, base_path: str) -> None:
    """Streamlit reads its options on import, and would not find our config.toml from another folder."""
    defaults = tomllib.loads(files("lvqviz.config").joinpath("config.toml").read_text(encoding="utf-8"))
    defaults["server"]["headless"] = True
    for variable, value in _as_environment(defaults):
        os.environ[variable] = os.environ.get(variable) or value
    os.environ.update(_as_environment({"server": {"address": host, "port": port, "baseUrlPath": base_path.strip("/")}}))


def _as_environment(options: Mapping[str, object], prefix: str = "STREAMLIT") -> Iterator[tuple[str, str]]:
    for name, value in options.items():
        variable = f"{prefix}_{re.sub('(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])', '_', name).upper()}"
        if isinstance(value, dict):
            yield from _as_environment(value, variable)
        elif isinstance(value, list):
            yield variable, " ".join(value)
        else:
            yield variable, str(value).lower() if isinstance(value, bool) else str(value)


def _serve(service: Service, sockets: list[socket.socket], arguments: argparse.Namespace) -> None:
    # These are imported only now, after Streamlit's options are set. Worker processes never import them from here.
    import streamlit as st
    import uvicorn

    from lvqviz.server.routes import announce, app_options
    from lvqviz.server.script import show_page

    certificate, key = st.get_option("server.sslCertFile") or None, st.get_option("server.sslKeyFile") or None
    if bool(certificate) != bool(key):
        raise CannotListenError("HTTPS needs both of Streamlit's options server.sslCertFile and server.sslKeyFile.")
    options = uvicorn.Config(
        st.App(partial(show_page, service), **app_options(service, arguments.allow_host)),
        log_level="warning",
        timeout_graceful_shutdown=1,
        ws_per_message_deflate=False,
        ssl_certfile=certificate,
        ssl_keyfile=key,
    )
    try:
        options.load()
    except OSError as error:
        raise CannotListenError(f"cannot serve HTTPS with {certificate} and {key}: {error}") from None

    url = announce()
    if arguments.file and (arguments.allow_host or not is_loopback(arguments.host)):
        print(f"Everyone who can reach this server will see the data in {arguments.file}.", flush=True)
    if not arguments.no_browser:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    os.environ["PYTHONSAFEPATH"] = "1"  # A worker process would otherwise import a random.py that lies in this folder.
    sys.setswitchinterval(0.001)  # Training on one thread then delays the others less.
    uvicorn.Server(options).run(sockets)
