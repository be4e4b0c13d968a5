import os
import socket
import sys

import pytest
import uvicorn

from lvqviz.ui import cli, visit
from tests.experiment.helpers import table


@pytest.fixture
def command(monkeypatch, tmp_path):
    """Runs the command up to where it would serve, and returns the address that it listens on."""
    addresses = []

    def run(self, sockets):
        with sockets[0] as listener:
            addresses.append(listener.getsockname())

    def start(*arguments):
        monkeypatch.setattr(sys, "argv", ["lvqviz", "--no-browser", *map(str, arguments)])
        cli.main()
        return addresses.pop()

    monkeypatch.setattr(uvicorn.Server, "run", run)
    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.setattr(sys, "setswitchinterval", lambda seconds: None)
    monkeypatch.chdir(tmp_path)
    yield start
    visit.preload(None)


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def test_by_default_it_is_private_and_takes_the_next_free_port(command, busy_port, monkeypatch, capsys):
    monkeypatch.setattr(cli, "USUAL_PORT", busy_port)
    host, port = command()
    assert host == "127.0.0.1"
    assert busy_port < port < busy_port + cli.PORTS_TRIED
    assert f"http://localhost:{port}/" in capsys.readouterr().out
    assert os.environ["STREAMLIT_BROWSER_GATHER_USAGE_STATS"] == "false"
    assert os.environ["STREAMLIT_SERVER_MAX_UPLOAD_SIZE"] == "20"
    assert os.environ["STREAMLIT_RUNNER_POST_SCRIPT_GC"] == "false"


def test_a_port_that_was_asked_for_is_not_swapped(command, busy_port):
    with pytest.raises(SystemExit, match=f"port {busy_port} is busy"):
        command("--port", busy_port)


@pytest.mark.parametrize("port", [-1, 70_000])
def test_a_port_out_of_range_is_named(command, port):
    with pytest.raises(SystemExit, match=f"lvqviz: .*{port}"):
        command("--port", port)


@pytest.mark.parametrize(("name", "content"), [("gone.csv", None), ("a.json", b"{"), ("a.csv", b"")])
def test_a_bad_file_gets_one_line(command, tmp_path, name, content):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(SystemExit, match=r"\Alvqviz: [^\n]+\.\Z"):
        command(name, "--port", 0)


def test_a_good_file_is_what_every_visitor_starts_with(command, tmp_path):
    (tmp_path / "pets.csv").write_bytes(table())
    command("pets.csv", "--port", 0)
    (opened,) = visit._preloaded
    assert opened.attachment.dataset(opened.experiment.settings).class_names == ("cat", "dog")
