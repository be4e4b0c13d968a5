"""Windows' event loop, as far as it runs anywhere: asyncio's own code for it, over a mock of the system's part."""

import asyncio
import signal
import socket
from asyncio.proactor_events import BaseProactorEventLoop
from contextlib import closing
from unittest.mock import Mock

import pytest

from lvqviz.server import api
from tests.server.client import PoolInThisProcess
from tests.server.stand_in import StandIn


class Proactor:
    """Its first accept fails at once, the second fails later, the third gives a visitor, and the fourth waits."""

    def __init__(self):
        self.accepts = []

    def set_loop(self, loop):
        self.loop = loop

    def accept(self, _listener):
        self.accepts.append(future := self.loop.create_future())
        if len(self.accepts) == 1:
            raise ConnectionResetError
        if len(self.accepts) == 2:
            future.set_exception(OSError(22, "The specified network name is no longer available"))
        if len(self.accepts) == 3:
            future.set_result(("a visitor", ("127.0.0.1", 1)))
        return future

    def select(self, _timeout):
        return []

    def _stop_serving(self, _listener):
        pass

    def close(self):
        pass


@pytest.fixture
def loop(monkeypatch):
    monkeypatch.setattr(signal, "set_wakeup_fd", Mock())
    with closing(BaseProactorEventLoop(Proactor())) as made:
        made._make_socket_transport = Mock()
        made.set_exception_handler(Mock())
        yield made


async def serve(loop):
    """Whether the socket is still open after the failures."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        async with await loop.create_server(asyncio.Protocol, sock=listener), asyncio.timeout(30):
            while listener.fileno() != -1 and len(loop._proactor.accepts) < 4:
                await asyncio.sleep(0)
            return listener.fileno() != -1


def test_the_server_goes_on_listening_after_failed_accepts_and_still_stops(loop, monkeypatch):
    monkeypatch.setattr(api, "WorkerPool", PoolInThisProcess)
    monkeypatch.setattr(api, "_on_stop_signal", Mock())

    async def run():
        async with api.Api(StandIn()).running():
            return await serve(loop)

    assert loop.run_until_complete(run())
    assert [call.args[0] for call in loop._make_socket_transport.call_args_list] == ["a visitor"]
    assert loop._proactor.accepts[3].cancelled()
    loop.get_exception_handler().assert_not_called()
