"""Find and launch a browser. As a script, it downloads Playwright's Chromium if PATH has none."""

import shutil
import subprocess
import sys

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")

# Without these the browser calls its maker's hosts at every start.
OFFLINE_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
)


def on_path():
    return next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright, *flags):
    """A headless browser: the one on PATH, or else Playwright's own."""
    return playwright.chromium.launch(executable_path=on_path(), args=[*OFFLINE_FLAGS, *flags])


if __name__ == "__main__" and not on_path():
    sys.exit(subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"]))
