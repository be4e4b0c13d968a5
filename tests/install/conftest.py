from tests.browser.conftest import app, browser, open_tab

__all__ = ["app", "browser", "open_tab"]
