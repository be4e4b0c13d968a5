import pytest
from playwright.sync_api import expect

from tests.browser.test_files import FILE, lift_first
from tests.serving import Served


@pytest.mark.long
def test_a_dropped_connection_pauses_with_a_message_and_resumes(start_at):
    tab = start_at("/?speed=20")
    tab.press("Play")
    tab.page.context.set_offline(True)
    try:
        expect(tab.alert).to_contain_text("connection is lost")
        expect(tab.button("Play")).to_be_visible()
        stopped = tab.step
    finally:
        tab.page.context.set_offline(False)
    tab.past_step(stopped + 30)
    expect(tab.alert).to_be_empty()
    tab.forget_connection_errors()


@pytest.mark.long
def test_a_restart_in_mid_lecture_keeps_the_table_the_edits_and_the_step(open_tab):
    with Served() as app:
        tab = open_tab(url=app.url)
        tab.upload(*FILE)
        tab.variant("LVQ2")
        tab.scrub(321)
        link, prototypes = lift_first(tab), tab.markers("prototypes")

        def go_on_talking():
            tab.key("PageDown")
            tab.at_step(322)

        tab.restart(app, go_on_talking)
        expect(tab.setting("Class")).to_have_value("Art")
        tab.nudge("Window width w")
        tab.link_has(window=0.31, step=322)
        tab.nudge("Window width w", "ArrowLeft")
        tab.key("PageUp")
        assert tab.link_has(window=0.3, step=321) == link
        tab.settled().shows(prototypes)
        tab.page.close()


def test_a_link_of_40_000_characters_gives_a_note_and_a_page_that_works(start_at):
    tab = start_at(f"/?edits={'a' * 40_000}")
    expect(tab.root).to_contain_text("That link is too long")
    tab.variant("LVQ2")
    tab.link_has(variant="lvq2")
