from playwright.sync_api import expect

from tests.browser.test_files import FILE
from tests.serving import Served


def forget_connection_errors(tab):
    tab.errors[:] = [
        error
        for error in tab.errors
        if not any(word in error for word in ("net::", "WebSocket", "Client Error", "not responding"))
    ]


def test_a_dropped_connection_pauses_with_a_message_and_resumes(open_tab):
    tab = open_tab("/?speed=20")
    tab.press("Play")
    tab.page.context.set_offline(True)
    expect(tab.notices).to_contain_text("connection is lost")
    expect(tab.button("Play")).to_be_visible()
    stopped = tab.step
    tab.page.context.set_offline(False)
    tab.past_step(stopped + 30)
    expect(tab.notices).not_to_contain_text("connection is lost")
    forget_connection_errors(tab)


def test_a_restart_in_mid_lecture(open_tab):
    with Served() as app:
        drawing, table = open_tab(url=app.url), open_tab(url=app.url)
        drawing.variant("LVQ2")
        drawing.link_has(variant="lvq2")
        drawing.press("Draw")
        drawing.click(-1, -0.8)
        drawing.link_has(edits=...)
        drawing.page.get_by_label("Timeline").fill("321")
        link, prototypes = drawing.link_has(step=321), drawing.trace("prototypes")
        table.open_uploader()
        table.upload(*FILE)
        table.link_has(dataset="upload")
        table.page.get_by_label("Timeline").fill("44")
        table.link_has(step=44)

        holder = drawing.page.locator("[data-lvq-session]")
        session = holder.get_attribute("data-lvq-session")
        app.stop()
        expect(drawing.page.get_by_role("slider", name="Window width w")).to_be_disabled()
        drawing.page.keyboard.press("PageDown")
        drawing.link_has(step=322)
        app.start()
        expect(table.sentence).to_contain_text("Upload that file", timeout=90_000)
        expect(holder).not_to_have_attribute("data-lvq-session", session, timeout=90_000)
        expect(drawing.page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
        drawing.nudge("Window width w")
        drawing.link_has(window=0.31, step=322)
        drawing.nudge("Window width w", "ArrowLeft")
        drawing.page.keyboard.press("PageUp")
        assert drawing.link_has(window=0.3, step=321) == link
        assert drawing.trace("prototypes") == prototypes

        table.upload(*FILE)
        table.says("sample")
        table.at_step(44)
        for tab in (drawing, table):
            tab.page.close()
            forget_connection_errors(tab)
