"""The sockets that the command listens on."""

import asyncio
import errno
import ipaddress
import socket
from contextlib import ExitStack, suppress

USUAL_PORT = 8501
PORTS_TRIED = 50
ACCEPT_AGAIN_SECONDS = 0.01

# Windows answers EACCES for the ports that it has reserved, as it does for Hyper-V and WSL.
TAKEN = {errno.EADDRINUSE: "busy", errno.EACCES: "reserved"}


class CannotListenError(Exception):
    """Its message is a sentence for the user."""


def is_loopback(name: str) -> bool:
    """Whether a name or address always means this machine, whatever DNS says."""
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name.lower().rpartition(".")[2] == "localhost"


def listen(host: str, port: int | None) -> list[socket.socket]:
    """Sockets on `port`, or with None on the first free port from the usual one."""
    if not 0 <= (port or 0) < 2**16:
        raise CannotListenError(f"a port is from 0 to 65535, not {port}.")
    for candidate in range(USUAL_PORT, USUAL_PORT + PORTS_TRIED) if port is None else [port]:
        try:
            return _sockets(host, candidate)
        except (OSError, UnicodeError, TypeError) as error:
            reason = TAKEN.get(getattr(error, "errno", 0))
            if reason is None:
                raise CannotListenError(f"cannot listen on {host}, port {candidate}: {error}") from None
    raise CannotListenError(f"port {candidate} is {reason}. Choose another with --port.")


def _sockets(host: str, port: int) -> list[socket.socket]:
    with ExitStack() as opened:
        sockets = [opened.enter_context(_socket("127.0.0.1" if host == "localhost" else host, port))]
        if host == "localhost":  # A browser tries IPv6 first, and might find another program there.
            try:
                sockets.append(_socket("::1", sockets[0].getsockname()[1]))
            except OSError as error:
                if error.errno in TAKEN:  # Any other error means that the machine has no IPv6.
                    raise
        opened.pop_all()
    return sockets


def _socket(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    both = address == "::" and socket.has_dualstack_ipv6()
    listener = socket.create_server((address, port), family=family, backlog=512, dualstack_ipv6=both)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def keep_listening(loop: asyncio.AbstractEventLoop) -> None:
    """Windows' loop closes a listening socket when one accept fails, as it does if a visitor hangs up too soon.

    The other kind of loop cannot start worker processes there, so this one is made to try again.
    """
    if not (proactor := getattr(loop, "_proactor", None)):
        return
    accept_once = proactor.accept

    async def accept(listener: socket.socket) -> object:
        while listener.fileno() != -1:
            with suppress(OSError):
                return await accept_once(listener)
            await asyncio.sleep(ACCEPT_AGAIN_SECONDS)
        raise OSError("The socket is closed.")

    proactor.accept = lambda listener: loop.create_task(accept(listener))
