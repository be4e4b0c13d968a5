from tests.browser.conftest import app, browser, open_tab, playwright

__all__ = ["app", "browser", "open_tab", "playwright"]
