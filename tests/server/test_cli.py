import errno
import os
import socket
import sys
from types import SimpleNamespace

import pytest
import streamlit as st
import uvicorn

from lvqviz.server import cli, listening
from tests.runs.helpers import table


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


@pytest.fixture
def command(monkeypatch, tmp_path):
    """Runs the command up to where it would serve, and returns the addresses that it listens on."""
    addresses = []

    def start(*arguments):
        monkeypatch.setattr(sys, "argv", ["lvqviz", "--no-browser", *map(str, arguments)])
        cli.main()
        return addresses.pop()

    def get_option(name, usual=st.get_option):
        """Streamlit reads the environment only once in a process."""
        ((variable, _),) = cli._as_environment({name.replace(".", "_"): ""})
        return os.environ.get(variable, usual(name))

    monkeypatch.setattr(uvicorn.Server, "run", lambda _, it: addresses.append([s.getsockname()[:2] for s in it]))
    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.setattr(st, "get_option", get_option)
    monkeypatch.setattr(sys, "setswitchinterval", lambda seconds: None)
    monkeypatch.chdir(tmp_path)
    return start


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def test_by_default_it_is_private_and_takes_the_next_free_port(command, busy_port, monkeypatch, capsys):
    monkeypatch.setattr(listening, "USUAL_PORT", busy_port)
    addresses = command()
    port = addresses[0][1]
    assert addresses == [("127.0.0.1", port), ("::1", port)][: 1 + has_ipv6()]
    assert busy_port < port < busy_port + listening.PORTS_TRIED
    assert f"http://localhost:{port}/" in capsys.readouterr().out
    assert os.environ["STREAMLIT_BROWSER_GATHER_USAGE_STATS"] == "false"
    assert os.environ["STREAMLIT_CLIENT_SHOW_ERROR_DETAILS"] == "none"
    assert os.environ["STREAMLIT_RUNNER_POST_SCRIPT_GC"] == "false"


@pytest.mark.parametrize(
    ("address", "error", "expected"),
    [
        ("127.0.0.1", errno.EACCES, [("127.0.0.1", 8502), ("::1", 8502)]),  # reserved by Windows
        ("::1", errno.EADDRINUSE, [("127.0.0.1", 8502), ("::1", 8502)]),  # another program, on IPv6 only
        ("::1", errno.EADDRNOTAVAIL, [("127.0.0.1", 8501)]),  # a machine without IPv6
    ],
)
def test_a_port_is_taken_only_if_all_of_localhost_is_free(monkeypatch, address, error, expected):
    class Unbound(SimpleNamespace):
        def __enter__(self):
            return self

        def __exit__(self, *_):
            pass

    def pretend(*where):
        if where == (address, 8501):
            raise OSError(error, os.strerror(error))
        return Unbound(getsockname=lambda: where)

    monkeypatch.setattr(listening, "_socket", pretend)
    assert [listener.getsockname() for listener in listening.listen("localhost", None)] == expected


def test_a_port_that_was_asked_for_is_not_swapped(command, busy_port):
    with pytest.raises(SystemExit, match=f"port {busy_port} is busy"):
        command("--port", busy_port)


@pytest.mark.parametrize("port", [-1, 70_000])
def test_a_port_out_of_range_is_named(command, port):
    with pytest.raises(SystemExit, match=f"lvqviz: .*{port}"):
        command("--port", port)


def test_the_users_own_streamlit_variables_stand_unless_an_option_says_otherwise(command, busy_port):
    own = {"STREAMLIT_THEME_BASE_FONT_SIZE": "20", "STREAMLIT_SERVER_ADDRESS": "127.0.0.1"}
    os.environ.update(own, STREAMLIT_SERVER_PORT=str(busy_port))
    with pytest.raises(SystemExit, match=f"port {busy_port} is busy"):
        command()
    assert [host for host, _ in command("--port", 0)] == ["127.0.0.1"]
    assert own.items() <= os.environ.items()


@pytest.mark.parametrize(
    ("names", "words"), [(["CERT"], "needs both"), (["KEY"], "needs both"), (["CERT", "KEY"], "x.pem")]
)
def test_with_unusable_certificate_settings_it_refuses_to_start(command, names, words):
    os.environ.update({f"STREAMLIT_SERVER_SSL_{name}_FILE": "x.pem" for name in names})
    with pytest.raises(SystemExit, match=f"lvqviz: .*{words}"):
        command("--port", 0)


@pytest.mark.parametrize(("name", "content"), [("gone.csv", None), ("a.json", b"{"), ("a.csv", b"")])
def test_a_bad_file_gets_one_line(command, tmp_path, name, content):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(SystemExit, match=r"\Alvqviz: [^\n]+\.\Z"):
        command(name, "--port", 0)


def test_a_missing_folder_of_lessons_is_named(command, capsys):
    with pytest.raises(SystemExit):
        command("--lessons", "gone")
    assert "there is no folder gone" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "is_shared"), [([], False), (["--host", "0.0.0.0"], True), (["--allow-host", "ml.example"], True)]
)
def test_it_says_when_others_will_see_the_file(command, tmp_path, capsys, monkeypatch, options, is_shared):
    monkeypatch.setattr(cli, "listen", lambda host, port: listening.listen("127.0.0.1", 0))
    (tmp_path / "pets.csv").write_bytes(table())
    command("pets.csv", *options)
    assert ("will see the data in pets.csv" in capsys.readouterr().out) == is_shared
