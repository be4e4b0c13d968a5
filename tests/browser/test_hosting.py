"""The app where teachers put it: in another site's iframe, on plain HTTP, and in a host's own frame."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import OTHER_NAME
from tests.browser.test_files import FILE
from tests.serving import Served, plain_web_space

FRAME = '<link rel="icon" href="data:,"><body style="margin:0"><iframe style="width:100vw;height:100vh;border:0"'


def enter_frame(tab):
    tab.frame = tab.page.wait_for_selector("iframe").content_frame()
    return tab.settled()


def copied_link(tab):
    """What Copy link really puts on the clipboard."""
    tab.open_menu("Share")
    tab.press("Copy link")
    expect(tab.frame.locator(".lvq-remark")).to_have_text("Copied.")
    tab.key("Escape")
    tab.type_exercise()
    tab.box("Samples").fill("")
    tab.key("Control+v")
    pasted = tab.box("Samples").input_value()
    tab.press("Cancel")
    return pasted


@pytest.mark.long
def test_uploads_and_links_in_another_sites_iframe(open_tab, app, tmp_path):
    (tmp_path / "index.html").write_text(f'{FRAME} src="{app.url}/?step=2"></iframe>', encoding="utf-8")
    with plain_web_space(tmp_path) as space:
        course = space.replace("127.0.0.1", OTHER_NAME)
        tab = open_tab(None)
        tab.page.goto(course)
        assert copied_link(enter_frame(tab)) == tab.href
        tab.upload(*FILE)
        expect(tab.frame.locator(".lvq-classes")).to_contain_text("=1+1")
        tab.requests.remove(f"{course}/")


@pytest.mark.long
def test_links_and_downloads_on_plain_http(open_tab, app):
    tab = open_tab("/?step=2", app.url.replace("127.0.0.1", OTHER_NAME))
    assert not tab.page.evaluate("isSecureContext")
    assert copied_link(tab) == tab.href
    assert b"import lvqviz" in tab.download("Python")
    expect(tab.page.locator(".lvq-remark")).to_contain_text("press Keep")


@pytest.fixture
def wrapping_host(open_tab):
    """Answers every address with a page whose frame holds the app, at the same address under /~/+/."""
    wrapper = f"""{FRAME}></iframe><script>
        document.querySelector("iframe").src = "/~/+" + location.pathname + location.search</script>"""
    with Served("--base-path", "~/+", path="/~/+") as served:
        tab = open_tab(None, served.url.removesuffix("/~/+"))
        tab.page.route(
            lambda url: "/~/+" not in url, lambda route: route.fulfill(body=wrapper, content_type="text/html")
        )
        yield tab
        tab.page.close()


@pytest.mark.long
def test_in_a_hosts_own_frame_a_reload_keeps_the_step_and_links_are_public(wrapping_host):
    tab = wrapping_host
    tab.page.goto(f"{tab.url}/?dataset=xor&step=4")
    enter_frame(tab).press("Step")
    public = tab.settled().href.replace("/~/+", "")
    assert tab.page.evaluate("location.href") == public
    tab.page.reload()
    enter_frame(tab).at_step(5)
    assert copied_link(tab) == public
    tab.press("Examine this step")
    tab.link_has(letters=...)
    assert tab.page.evaluate("location.href") == tab.settled().href.replace("/~/+", "")
    tab.page.evaluate("history.back()")
    tab.at_step(5)
    assert tab.settled().page.evaluate("location.href") == public
