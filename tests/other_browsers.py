"""Firefox and WebKit as Debian builds them. Playwright drives only its own builds, so these go through Selenium.

`with firefox() as driver:` and `with webkit() as driver:` give the same WebDriver interface. .ci/run installs both.
"""

import os
import shutil
import subprocess
import warnings
from contextlib import contextmanager

from selenium import webdriver

SIZE = (1366, 768)


def program(*names):
    """With its path given, Selenium never looks for a download."""
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not on PATH. .ci/run shows how to install it."
    return found


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)  # It then reaches 127.0.0.1, and none of its maker's hosts.
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        driver.set_window_size(*SIZE)
        yield driver


@contextmanager
def webkit():
    with _virtual_display() as display:
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env={**os.environ, "DISPLAY": display})
        with warnings.catch_warnings():  # Selenium's own driver for WebKit uses an argument that it has deprecated.
            warnings.filterwarnings("ignore", "setting remote_server_addr", DeprecationWarning)
            driver = webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)
        with driver:
            driver.set_window_size(*SIZE)
            yield driver


@contextmanager
def _virtual_display():
    """WebKitGTK has no headless mode. Xvfb picks a free display, and prints its number when it is ready."""
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()
