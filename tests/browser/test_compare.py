import pytest
from playwright.sync_api import expect


def test_the_first_disagreement_shows_both_explanations(open_tab):
    tab = open_tab("/compare?dataset=hand&variant=lvq2&variant2=lvq3")
    expect(tab.page.locator(".lvq-title")).to_have_text(["LVQ2", "LVQ3"])
    tab.press("Jump to the first disagreement")
    tab.at_step(2)
    expect(tab.sentence).to_contain_text(["nothing moves", "pulled gently"])
    expect(tab.sentence.last).to_be_in_viewport()
    assert tab.trace("prototypes", 0) == tab.trace("prototypes", 1)
    tab.press("Step")
    tab.at_step(3)
    assert tab.trace("prototypes", 0) != tab.trace("prototypes", 1)


def test_identical_sides_are_both_drawn_and_zoom_together(open_tab):
    tab = open_tab("/compare?dataset=moons&step=30")
    assert len(tab.trace("prototypes", 0)) == 6
    assert tab.trace("prototypes", 0) == tab.trace("prototypes", 1)
    tab.press("Jump to the first disagreement")
    expect(tab.notices).to_contain_text("never disagree")
    home = tab.view()
    tab.drag((-1, -0.5), (0, -0.5))
    tab.link_has(view=...)
    assert tab.view(0) == pytest.approx(tab.view(1))
    assert tab.view(0) != pytest.approx(home)


def test_a_pair_in_one_click_plays_in_lockstep(open_tab):
    tab = open_tab("/compare")
    tab.sidebar.get_by_text("A narrow and a wide window").click()
    expect(tab.page.locator(".lvq-title")).to_contain_text(["w = 0.05", "w = 0.5"])
    tab.press("Play")
    tab.past_step(100)
    tab.press("Pause")
    expect(tab.marks("sample")).to_have_count(2)
    expect(tab.page.locator(".lvq-status strong")).to_contain_text([f"t = {tab.step}"] * 2)


def test_a_sweep_stops_goes_on_and_opens_a_run(open_tab):
    tab = open_tab(
        "/compare?dataset=gaussians&variant=lvq2&prototypes=1&schedule=constant&steps=600&sweep=window_alpha"
    )
    tab.press("Stop")
    expect(tab.page.get_by_test_id("lvq-sweep")).to_contain_text("Stopped at")
    tab.press("Go on")
    expect(tab.page.locator(".lvq-heat button")).to_have_count(25, timeout=90_000)
    expect(tab.page.locator("td[data-edges~=left]")).to_have_count(5)
    tab.page.get_by_title("w 0.8, α 0.5").filter(has_text="5 ran away").click()
    tab.says("ran away")
    tab.link_has(window=0.8, alpha=0.5, variant="lvq2")
