"""Each press acts once and wherever it is made, and what it says goes when it no longer holds."""

import pytest
from playwright.sync_api import expect

from tests.service.tab import Tab as ServiceTab


def twice(tab, name):
    """A double click whose second half comes after the first has been answered."""
    box = tab.button(name).bounding_box()
    tab.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    for count in (1, 2):
        tab.page.mouse.down(click_count=count)
        tab.page.mouse.up(click_count=count)
        tab.settled()


@pytest.mark.long
def test_a_double_click_acts_once_except_on_buttons_that_repeat(start_at):
    tab = start_at("/?dataset=hand&tool=draw")
    twice(tab, "Step")
    link = tab.link_has(step=2)
    tab.type_exercise()
    tab.button("Cancel").wait_for()
    twice(tab, "Cancel")
    assert tab.link_has() == link
    tab.type_exercise()
    tab.button("Apply").wait_for()
    twice(tab, "Apply")
    assert tab.link_has(dataset="typed")["step"] == "0"

    tab.jump("/window").press("Apply")
    once = tab.settled().href
    tab.press("Undo")
    twice(tab.settled(), "Apply")
    assert tab.href == once

    tab.jump("/compare?dataset=xor&tolerance=0.001&sweep=&stop=0").press("Go on")
    tab.button("Stop").wait_for()
    twice(tab, "Stop")
    expect(tab.button("Go on")).to_be_visible()


@pytest.mark.long
def test_ctrl_z_works_wherever_no_text_is_being_typed(start_at):
    tab = start_at("/compare?dataset=xor&steps=50")

    def undoes(undo=lambda: tab.key("Control+z")):
        assert tab.settled().link_has()["dataset"] != "xor"
        undo()
        tab.settled().link_has(dataset="xor")

    tab.sidebar.get_by_text("A narrow and a wide window").click()
    undoes()
    tab.jump("/?dataset=xor&steps=50").choose("Dataset", "Iris")
    undoes()
    tab.key("Control+y")
    tab.settled().open_menu("Layers")
    tab.page.get_by_role("checkbox").first.click()
    undoes()
    tab.key("Escape", "Control+Shift+z")
    russian = {"key": "я", "code": "KeyZ", "ctrlKey": True}
    undoes(lambda: tab.root.dispatch_event("keydown", russian))
    tab.key("Control+y")
    tab.settled().press("Present")
    undoes()
    tab.link_has(bare=1)

    tab.press("Leave")
    tab.settled().open_group("More")
    href = tab.href
    tab.box("Exact α").press_sequentially("7")
    tab.key("Control+z")
    expect(tab.box("Exact α")).to_have_value("0.1")
    assert tab.settled().href == href


def test_an_error_goes_with_the_next_thing_that_is_done(start_at):
    tab = start_at("/?dataset=hand&step=999")
    for go_on in (lambda: tab.key("PageUp"), lambda: tab.press("Back")):
        tab.scrub(int(tab.page.get_by_label("Timeline").get_attribute("max")))
        tab.open_menu("Jump")
        tab.page.locator("[data-player=jump]").first.click()
        expect(tab.alert).to_contain_text("does not happen again")
        go_on()
        expect(tab.alert).to_be_empty()


@pytest.mark.parametrize("variants", ["variant=lvq1&variant2=lvq2", "variant=lvq2&variant2=lvq1"])
def test_compare_plays_the_one_side_that_can_be_trained(start_at, variants):
    exercise = {"samples": "1 1 A\n2 2 B\n3 1 A", "prototypes": "0 0 A", "variant": "lvq1", "epochs": "40"}
    query = ServiceTab("?dataset=typed").submit("exercise", **exercise).view["query"]
    tab = start_at(f"/compare?{query.replace('variant=lvq1', variants)}&speed=300")
    refused = []
    tab.page.on("response", lambda response: response.status == 400 and refused.append(response.text()))
    expect(tab.sentence.filter(has_text="looks at two prototypes")).to_have_count(1)
    tab.press("Step")
    tab.at_step(1)
    tab.press("Play")
    tab.at_step(120)
    assert refused == []


def test_an_exercise_draft_is_kept_until_apply_or_cancel(start_at):
    tab = start_at("/?dataset=typed")

    def draft_on_opening():
        with tab.page.expect_request(lambda it: it.url.endswith("/part") and "draft" in it.post_data) as asked:
            tab.type_exercise()
        return asked.value.post_data_json["fields"]["draft"]

    tab.type_exercise()
    tab.box("Samples").fill("1 2 kept")
    tab.key("Escape")
    tab.variant("LVQ2")
    assert "1 2 kept" in draft_on_opening()
    tab.press("Cancel")
    assert draft_on_opening() == "null"


@pytest.mark.long
def test_a_dialog_does_not_follow_the_user_to_another_page(start_at):
    tab = start_at("/?dataset=hand")
    with tab.answers_held():
        tab.press("Type an exercise")
        tab.page.get_by_role("link", name="Window").click()
    tab.until("location.pathname.endsWith('window')")
    assert not tab.settled().page.locator("dialog").count()


@pytest.mark.long
def test_a_verdict_goes_with_any_change_and_a_newer_step_wins(start_at):
    tab = start_at("/solution?dataset=hand&last=1")
    verdict, count = tab.page.locator("[data-verdict]"), tab.box("Which step or epoch")

    def check():
        tab.press("Check")
        expect(verdict).to_have_count(1)

    tab.box("My prototypes").fill("0 0\n1 1\n4 4\n5 5")
    for change in (lambda: tab.box("My prototypes").fill("1 0\n1 1\n4 4\n5 5"), lambda: count.fill("2")):
        check()
        change()
        expect(verdict).to_have_count(0)
    rounded = tab.page.get_by_label("My whole numbers are rounded")
    rounded.check()
    expect(tab.reload().box("Which step or epoch")).to_have_value("2")
    expect(rounded).to_be_checked()
    rounded.uncheck()
    check()
    tab.jump("/solution?dataset=hand&last=3")
    expect(verdict).to_have_count(0)
    expect(count).to_have_value("3")
    expect(rounded).not_to_be_checked()
    expect(tab.box("My prototypes")).to_have_value("1 0\n1 1\n4 4\n5 5")
    check()
    tab.jump("/solution?dataset=hand&last=3&alpha=0.2")
    expect(verdict).to_have_count(0)
