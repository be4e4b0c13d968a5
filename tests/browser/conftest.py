from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import Tab
from tests.chromium import OFFLINE_FLAGS, on_path
from tests.serving import Served

VIEWPORT = {"width": 1366, "height": 768}
OTHER_NAME = "classroom.test"  # for this machine; the browser takes it for another site, and not a secure one


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as started:
        yield started


def launch_options():
    return {
        "executable_path": on_path(),
        # Drawing without the emulated graphics card takes less processor time.
        "args": [*OFFLINE_FLAGS, "--disable-gpu", f"--host-resolver-rules=MAP {OTHER_NAME} 127.0.0.1"],
        # Playwright would lift the limit on history calls that every user's browser has.
        "ignore_default_args": ["--disable-ipc-flooding-protection"],
    }


@pytest.fixture(scope="package")
def browser(playwright):
    launched = playwright.chromium.launch(**launch_options())
    yield launched
    launched.close()


@pytest.fixture(scope="package")
def app():
    with Served("--allow-host", OTHER_NAME) as served:
        yield served


@pytest.fixture(scope="package")
def shared_tab(browser, app):
    """Gives the one tab with a mouse, or the one with a touch screen. Each is opened when it is first asked for."""
    with ExitStack() as contexts:

        @cache
        def tab(touch):
            context = contexts.enter_context(browser.new_context(viewport=VIEWPORT, has_touch=touch, is_mobile=touch))
            return Tab(context.new_page(), app.url)

        yield tab


@pytest.fixture
def start_at(shared_tab):
    """Gives a tab at a path, with nothing kept from earlier tests. It takes a third of the time of `open_tab`."""
    used = []

    def starter(path="/", size=None, touch=False, color_scheme="light"):
        tab = shared_tab(touch)
        used.append(tab)
        tab.errors.clear()
        tab.requests.clear()
        tab.page.set_viewport_size({"width": size[0], "height": size[1]} if size else VIEWPORT)
        tab.page.emulate_media(media="screen", color_scheme=color_scheme, reduced_motion="no-preference")
        return tab.go_afresh(path, as_stranger=True)

    yield starter
    for tab in used:
        tab.page.mouse.up()
        check(tab)
        tab.leave()  # A run that is still playing would slow the next test.


@pytest.fixture
def open_tab(browser, request):
    """Opens tabs, each a visitor of its own.

    `url` is where the app is, if not in the shared server. With `path` None, the tab stays blank.
    """
    tabs = []

    def opener(path="/", url=None, size=None, **options):
        context = browser.new_context(viewport={"width": size[0], "height": size[1]} if size else VIEWPORT, **options)
        tabs.append(Tab(context.new_page(), url or request.getfixturevalue("app").url))
        return tabs[-1] if path is None else tabs[-1].go(path)

    yield opener
    for tab in tabs:
        tab.page.context.close()
    for tab in tabs:
        check(tab)


def check(tab):
    """No tab may log an error or ask another host for anything."""
    assert tab.errors == []
    assert [url for url in tab.requests if not url.startswith((tab.url, "data:", "blob:", "file:"))] == []
