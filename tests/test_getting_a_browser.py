"""`make test` on a machine with no browser. Every program that it would run is a mock."""

import shlex
import subprocess
from dataclasses import dataclass, field

import pytest

from tests import chromium

APT = ["sh", "-c", chromium.INSTALLS["apt-get"]]


@dataclass
class Machine:
    programs: set
    user: int = 1000
    working: tuple = ()  # of "download", "sudo" and "packages"
    has_libraries: bool = True
    has_browser: bool = False
    installs: list = field(default_factory=list)

    def run(self, command, **options):
        kind = "download" if "playwright" in command else "sudo" if "true" in command else "packages"
        if kind == "packages":
            self.installs.append(list(command))
        else:
            assert options["capture_output"]  # A failed download prints a stack trace.
        if kind in self.working:
            self.has_browser |= kind == "packages" or (kind == "download" and self.has_libraries)
        return subprocess.CompletedProcess(command, int(kind not in self.working))

    def provide(self):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(chromium.shutil, "which", lambda name: name if name in self.programs else None)
            patch.setattr(chromium.os, "geteuid", lambda: self.user, raising=False)
            patch.setattr(chromium.subprocess, "run", self.run)
            patch.setattr(chromium, "starts", lambda: self.has_browser)
            chromium.provide()


@pytest.mark.parametrize(
    ("machine", "installs"),
    [
        (Machine({"apt-get", "chromium"}, 0, has_browser=True), []),
        (Machine({"apt-get", "chromium"}, 0, ("packages",)), [APT]),
        (Machine({"apt-get"}, 0, has_browser=True), []),
        (Machine({"apt-get"}, 0, ("download", "packages")), []),
        (Machine({"apt-get"}, 0, ("download", "packages"), has_libraries=False), [APT]),
        (Machine({"apt-get"}, 0, ("packages",)), [APT]),
        (Machine({"apt-get", "sudo"}, working=("sudo", "packages")), [["sudo", *APT]]),
        (Machine({"dnf"}, 0, ("packages",)), [["sh", "-c", "dnf install -y chromium"]]),
    ],
)
def test_the_systems_packages_are_used_when_nothing_else_gives_a_browser(machine, installs):
    machine.provide()
    assert machine.installs == installs


@pytest.mark.parametrize(
    ("machine", "command", "installs"),
    [
        (Machine({"apt-get", "sudo"}), shlex.join(["sudo", *APT]), []),
        (Machine({"apt-get"}), shlex.join(["sudo", *APT]), []),
        (Machine({"apt-get"}, 0), shlex.join(APT), [APT]),
        (Machine(set()), "-m playwright install chromium", []),
    ],
)
def test_otherwise_it_ends_with_the_one_command_to_run(machine, command, installs):
    with pytest.raises(SystemExit) as stopped:
        machine.provide()
    assert str(stopped.value).splitlines()[1].endswith(command)
    assert machine.installs == installs


def test_a_driver_that_cannot_start_counts_as_no_browser(monkeypatch):
    def broken_driver():
        raise Exception("Connection closed while reading from the driver")

    monkeypatch.setattr(chromium, "sync_playwright", broken_driver)
    assert not chromium.starts()
