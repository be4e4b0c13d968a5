"""Large uploads stay off the disk, only a few are in memory at once, and none keeps the others out for good."""

import itertools
import sys
from contextlib import asynccontextmanager

import anyio
import pytest
from starlette.requests import Request

from lvqviz.server import api
from tests.server import client
from tests.server.stand_in import StandIn

pytestmark = pytest.mark.anyio

LARGE = bytes(api.MESSAGE_BYTES + 1)


@pytest.fixture
def anyio_backend():
    return "asyncio"


class Visitor:
    """Sends each piece when the server asks for it. A piece may be a function to wait for instead."""

    def __init__(self, pieces):
        self.pieces, self.sent, self.response = iter(pieces), 0, None
        self.has_ended = False

    async def upload(self, host):
        scope = {"type": "http", "path_params": {"name": "file"}}
        self.response = await host.endpoint(Request(scope, self._receive))

    async def _receive(self):
        if self.has_ended:
            await anyio.sleep_forever()
        while callable(piece := next(self.pieces, b"")):
            await piece()
        self.sent, self.has_ended = self.sent + len(piece), not piece
        return {"type": "http.request", "body": piece, "more_body": bool(piece)}


@pytest.fixture
def uploading(monkeypatch):
    monkeypatch.setattr(api, "WorkerPool", client.PoolInThisProcess)
    monkeypatch.setattr(api, "_on_stop_signal", lambda stop: None)

    @asynccontextmanager
    async def start(visitors):
        host = api.Api(StandIn())
        with anyio.fail_after(60):
            async with host.running(), anyio.create_task_group() as tasks:
                for visitor in visitors:
                    tasks.start_soon(visitor.upload, host)
                yield host

    return start


async def test_further_large_uploads_are_left_unread_while_small_ones_pass(uploading):
    resume, small = anyio.Event(), Visitor([b"abc"])
    visitors = [Visitor([LARGE, LARGE, resume.wait, LARGE]) for _ in range(30)]
    async with uploading(visitors) as host:
        await anyio.wait_all_tasks_blocked()
        assert sum(visitor.sent > len(LARGE) for visitor in visitors) == api.UPLOADS_IN_MEMORY
        await small.upload(host)
        assert small.response.body == b"3"
        resume.set()
    assert {int(visitor.response.body) for visitor in visitors} == {3 * len(LARGE)}


@pytest.mark.parametrize("rest", [[anyio.sleep_forever], [lambda: anyio.sleep(0.01), b"a"]], ids=["stall", "trickle"])
async def test_uploads_that_hardly_move_make_room_for_the_next(uploading, monkeypatch, rest):
    monkeypatch.setattr(api, "STALLED_SECONDS", 0.1)
    slow = [Visitor(itertools.chain([LARGE], itertools.cycle(rest))) for _ in range(api.UPLOADS_IN_MEMORY)]
    waiting = Visitor([LARGE, LARGE])
    async with uploading([*slow, waiting]):
        pass
    assert int(waiting.response.body) == 2 * len(LARGE)
    assert all(b"arriving too slowly" in visitor.response.body for visitor in slow)


def test_a_large_upload_opens_no_file_to_write():
    written, watching = [], [True]

    def watch(event, arguments):
        if watching and (event.startswith("tempfile.") or (event == "open" and set("wax+") & set(arguments[1] or ""))):
            written.append(arguments)

    content = b'"big.csv"\nx,y,class\n' + b"".join(b"%d.5,%d.25,%c\n" % (n, n % 7, 97 + n % 2) for n in range(40_000))
    assert len(content) > api.MESSAGE_BYTES
    sys.addaudithook(watch)  # A hook cannot be removed.
    try:
        assert client.request("/lvq/api/file", [content]).status == 200
    finally:
        watching.clear()
    assert [arguments for arguments in written if "__pycache__" not in str(arguments[0])] == []
