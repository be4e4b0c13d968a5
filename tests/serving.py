"""Start the real app on loopback, for browser tests and benchmarks."""

import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("lvqviz"))


def streamlit_run(port, _options):
    """The `command` for the other way to start the app. Its `folder` is the top of the checkout."""
    return [sys.executable, "-m", "streamlit", "run", "app.py", f"--server.port={port}", "--server.headless=true"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Served:
    """`with Served() as app:` runs `lvqviz` from an empty folder. A traceback in its log fails the block."""

    def __init__(self, *arguments, command=None, path="", folder=None):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}{path}"
        options = ["--no-browser", "--host", "127.0.0.1", "--port", str(self.port), *map(str, arguments)]
        self._command = command(self.port, options) if command else [COMMAND, *options]
        self._folder = folder

    def __enter__(self):
        self._scratch = tempfile.TemporaryDirectory()
        self._log = Path(self._scratch.name, "log")
        self.start()
        return self

    def __exit__(self, *raised):
        self.stop()
        log = self.log
        self._scratch.cleanup()
        assert not re.search("Traceback|Warning", log), log

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    def start(self):
        with self._log.open("ab") as log:
            folder = self._folder or self._scratch.name
            self.process = subprocess.Popen(self._command, cwd=folder, stdout=log, stderr=log, start_new_session=True)
        deadline = time.monotonic() + 90
        while not self._answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"The app did not start:\n{self.log}")
            time.sleep(0.1)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def press_ctrl_c(self):
        """A terminal signals the server and its workers alike."""
        os.killpg(self.process.pid, signal.SIGINT)

    def _answers(self):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with direct.open(f"{self.url}/_stcore/health", timeout=5):
                return True
        except OSError as error:
            getattr(error, "close", lambda: None)()
            return False


@contextmanager
def plain_web_space(folder, unknown_types=(), sent=None):
    """Serves the files in `folder` and nothing more, as a static host does. Gives its address.

    It has no content type for the suffixes in `unknown_types`, and adds each file that it sends to the list `sent`.
    """

    class Quiet(SimpleHTTPRequestHandler):
        def guess_type(self, path):
            return "application/octet-stream" if Path(path).suffix in unknown_types else super().guess_type(path)

        def copyfile(self, source, output):
            if sent is not None:
                sent.append(Path(source.name))
            super().copyfile(source, output)

        def handle(self):
            with suppress(ConnectionError):  # A page may close in the middle of a download.
                super().handle()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def static_site(*arguments, **server_options):
    """Exports the site with the real command, and serves it under a sub-path. Gives its address."""
    with tempfile.TemporaryDirectory() as top, plain_web_space(top, **server_options) as url:
        folder = Path(top, "course", "week-3")
        done = subprocess.run([COMMAND, "--export-site", folder, *arguments], capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, ""), done.stderr
        yield f"{url}/course/week-3"
