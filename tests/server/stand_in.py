"""A service whose jobs a test controls through files. `command` starts the real server with that service."""

import os
import sys
import time
from pathlib import Path

from lvqviz.service.jobs import Job

ROOT = Path(__file__).parents[2]
MAIN = "from tests.server.stand_in import main; main()"


def work(folder, _part=0):
    """Notes its process in `folder`, and goes on until the test puts a file named finish there."""
    with Path(folder, "started").open("a") as started:
        print(os.getpid(), file=started)
    while not Path(folder, "finish").exists():
        time.sleep(0.01)
    return os.getpid()


def process_given(_data):
    return os.getpid()


def processes_started(folder):
    started = Path(folder, "started")
    return list(map(int, started.read_text().split())) if started.exists() else []


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().split()[2] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


class StandIn:
    def __init__(self, **_):
        self.expiries = 0

    def answer(self, name, body, run_in_worker):
        if name == "fault":
            raise RuntimeError("a secret")
        if name == "work":
            return 200, "text/plain", b"%d" % run_in_worker(Job(body.decode(), 60, work, (body.decode(),)))
        return 200, "text/plain", b"%d" % len(body)

    def expire(self):
        self.expiries += 1


def command(_port, options):
    return [sys.executable, "-c", f"import sys; sys.path[0] = {str(ROOT)!r}; {MAIN}", *options]


def main():
    from lvqviz.server import cli

    serve = cli._serve
    cli._serve = lambda _, *rest: serve(StandIn(), *rest)
    cli.main()
