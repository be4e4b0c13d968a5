"""The address is the one home of a user's work. Nothing that the user does, however quickly, may lose or change it."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_stage import run_of


@pytest.mark.long
def test_back_from_every_jump_returns_to_what_was_left(start_at):
    tab = start_at("/?dataset=iris&step=500")
    left, prototypes = tab.href, tab.markers("prototypes")
    tab.press("Examine this step")
    tab.page.get_by_test_id("lvq-probe").wait_for()
    tab.settled().shows(prototypes)
    expect(tab.page.locator(".lvq-classes")).to_contain_text("versicolor")
    assert "sepal length" in tab.axis_titles[0]
    expect(tab.sidebar).to_be_hidden()
    assert tab.back().href == left

    tab.link("New to LVQ? Start here").click()
    tab.link_has(lesson=1)
    assert tab.back().href == left
    tab.visit("Playground")
    assert tab.href == left
    tab.visit("Window")
    assert tab.back().href == left
    tab.shows(prototypes)
    expect(tab.setting("Dataset")).to_have_value("Iris")
    expect(tab.alert).to_be_empty()
    tab.choose("Dataset", "Palmer penguins")
    expect(tab.setting("Across")).to_have_value(tab.axis_titles[0].removesuffix(", standardised"))


@pytest.mark.long
def test_another_page_keeps_the_place_and_stops_the_clock(start_at):
    tab = start_at("/?dataset=xor&alpha=0.2&step=10&speed=20")
    tab.press("Play")
    tab.past_step(12)
    tab.nudge("Learning rate α")  # Streamlit's run must not stop the play, or take it back a few steps.
    tab.link_has(alpha=0.21)
    tab.past_step(tab.settled().step + 10)
    tab.visit("Window")
    assert "dataset" not in tab.link_has(letters="AB")
    asked = len(tab.requests)
    tab.frames_later(60)
    assert not [url for url in tab.requests[asked:] if url.endswith("frames")]
    tab.visit("Playground")
    assert int(tab.link_has(dataset="xor", alpha=0.21)["step"]) == tab.step > 22
    expect(tab.button("Play")).to_be_visible()


@pytest.mark.long
def test_training_is_announced_and_clicks_meanwhile_all_count(start_at):
    tab = start_at("/?dataset=moons&step=40")
    veil, old = tab.page.get_by_text("Training…"), tab.href
    with tab.answers_held():
        tab.sidebar.get_by_text("LVQ1", exact=True).click()
        expect(veil).to_be_visible()
        expect(tab.page.locator(".lvq-panel")).not_to_have_css("opacity", "1")
        assert tab.href == old
        tab.nudge("Learning rate α")
        tab.press("Step")
    expect(veil).to_be_hidden()
    tab.link_has(variant="lvq1", alpha=0.11, step=41)
    tab.shows(run_of(tab.href).prototypes_at(41))

    with tab.answers_held():
        box = tab.button("Undo").bounding_box()
        tab.page.mouse.dblclick(box["x"] + 9, box["y"] + 9)
    assert tab.href == old
    for _ in range(2):  # The buttons stay where they are.
        tab.key("Control+y")
    tab.settled().page.mouse.click(box["x"] + 9, box["y"] + 9)
    tab.settled().page.mouse.click(box["x"] + 9, box["y"] + 9)
    assert tab.settled().href == old


@pytest.mark.parametrize(("path", "label"), [("/", "Window width w"), ("/window", "Window width w")])
@pytest.mark.long
def test_a_held_key_loses_no_notch(start_at, path, label):
    tab = start_at(path)
    tab.page.evaluate("reader.slow(60)")
    slider = tab.page.get_by_role("slider", name=label)
    slider.focus()
    for notch in range(24):
        tab.page.keyboard.down("ArrowRight")
        tab.frames_later(18 if notch % 8 == 7 else 1)
    tab.page.keyboard.up("ArrowRight")
    tab.settled().link_has(window=0.54)
    expect(slider).to_have_value("0.54")


@pytest.mark.long
def test_leaving_takes_along_a_change_that_is_on_its_way(start_at):
    tab = start_at("/?dataset=hand&step=1")
    with tab.answers_held():
        tab.drag((3, 1), (1, 3))
        tab.press("Examine this step")
    tab.page.get_by_test_id("lvq-probe").wait_for()
    assert tab.settled().markers("prototypes")[0] == pytest.approx([1, 3], abs=0.03)
    edited = tab.back().link_has(edits=...)

    tab.open_group("More")
    tab.box("Exact α").fill("0.125")
    tab.visit("Compare")
    assert tab.link_has()["alpha"] != "0.125"
    assert tab.back().link_has() == edited | {"alpha": "0.125"}


@pytest.mark.long
def test_back_while_a_request_is_out_changes_neither_entry(start_at):
    tab = start_at("/?dataset=xor&step=3")
    first = tab.href
    second = tab.jump("/?dataset=hand&tool=draw").href
    with tab.answers_held():
        tab.click(5, 5)
        tab.page.go_back()
        tab.click(4, 4)  # on the picture that is about to go
    assert tab.href == first
    expect(tab.setting("Dataset")).to_have_value("XOR")
    assert tab.forward().href == second

    tab.type_exercise()
    tab.box("Samples").fill("1 2 kept")
    expect(tab.back().page.get_by_role("dialog")).to_have_count(0)
    tab.forward().type_exercise()
    expect(tab.box("Samples")).to_have_value("1 2 kept")


@pytest.mark.long
def test_hundreds_of_quick_changes_leave_the_browser_able_to_navigate(start_at):
    """WebKit allows 100 history calls in ten seconds."""
    tab = start_at("/?step=0")
    times = tab.page.evaluate(
        """() => {
            const [times, find] = [[], selector => document.querySelector(selector)];
            navigation.addEventListener('currententrychange', () => times.push(performance.now()));
            const [scrubber, area] = [find('input[data-player]'), find('.lvq-area')];
            for (let value = 1; value <= 300; value++)
                Object.assign(scrubber, { value }).dispatchEvent(new Event('input', { bubbles: true }));
            for (let count = 0; count < 100; count++) {
                document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'PageDown', repeat: true }));
                find('[aria-label=Step]').click();
            }
            for (let count = 0; count < 20; count++) area.dispatchEvent(new WheelEvent('wheel', { deltaY: 1 }));
            return times;
        }"""
    )
    assert max(sum(0 <= later - time < 10_000 for later in times) for time in times) < 70
    tab.visit("Lessons")
    tab.back().at_step(500)
    tab.link_has(view=...)


@pytest.mark.long
def test_a_quick_back_leaves_no_empty_sidebar(start_at):
    tab = start_at("/practice?seed=1")
    tab.link("Compare").click()
    tab.until("location.pathname === '/compare'")
    tab.back().frames_later(60)
    expect(tab.sidebar).to_be_hidden()
