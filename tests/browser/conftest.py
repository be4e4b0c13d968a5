import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import Tab
from tests.chromium import launch
from tests.serving import Served


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def browser(playwright):
    launched = launch(playwright)
    yield launched
    launched.close()


@pytest.fixture(scope="package")
def app():
    with Served() as served:
        yield served


@pytest.fixture
def open_tab(browser, request):
    """Opens tabs, each a visitor of its own. None may log an error or ask another host for anything.

    `url` is where the app is, if not in the shared server. With `path` None, the tab stays blank.
    """
    tabs = []

    def opener(path="/", url=None, size=(1366, 768), **options):
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        tabs.append(Tab(context.new_page(), url or request.getfixturevalue("app").url))
        return tabs[-1] if path is None else tabs[-1].go(path)

    yield opener
    for tab in tabs:
        tab.page.context.close()
    for tab in tabs:
        assert tab.errors == []
        assert [url for url in tab.requests if not url.startswith((tab.url, "data:", "blob:", "file:"))] == []
