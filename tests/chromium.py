"""Find and launch a browser. As a script, it gets one if there is none, or else says how to."""

import os
import shlex
import shutil
import subprocess
import sys

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")

# Without these the browser calls its maker's hosts at every start.
OFFLINE_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
)

# By package manager. One source that cannot be reached fails apt's update, although the others may have the browser.
# Playwright's driver needs libatomic, which a minimal Debian lacks.
APT_INSTALL = "DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends"
INSTALLS = {
    "apt-get": f"apt-get update; {APT_INSTALL} chromium libatomic1",
    "dnf": "dnf install -y chromium",
    "pacman": "pacman -S --noconfirm chromium",
    "zypper": "zypper --non-interactive install chromium",
}


def on_path():
    return next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright, *flags):
    """A headless browser: the one on PATH, or else Playwright's own."""
    return playwright.chromium.launch(executable_path=on_path(), args=[*OFFLINE_FLAGS, *flags])


def starts():
    """Playwright's own browser may be there, and yet lack the system's libraries. So may its driver."""
    try:
        with sync_playwright() as playwright, launch(playwright):
            return True
    except Exception:  # A driver that cannot start raises a plain Exception.
        return False


def succeeds(*command):
    return subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL).returncode == 0


def provide():
    """Playwright's download is tried first, because it leaves the system as it is."""
    if starts():
        return
    print("The tests need a browser. Trying to download Playwright's.", flush=True)
    download = [sys.executable, "-m", "playwright", "install", "chromium"]
    if succeeds(*download) and starts():
        return
    command = download
    if script := next((script for manager, script in INSTALLS.items() if shutil.which(manager)), None):
        is_root = os.geteuid() == 0
        command = ["sh", "-c", script] if is_root else ["sudo", "sh", "-c", script]
        if is_root or (shutil.which("sudo") and succeeds("sudo", "-n", "true")):
            print(f"That did not work. Installing the system's: {shlex.join(command)}", flush=True)
            subprocess.run(command, stdin=subprocess.DEVNULL)
            if starts():
                return
    sys.exit(f"The tests need Chromium or Chrome on PATH. To get it, run:\n  {shlex.join(command)}")


if __name__ == "__main__":
    provide()
