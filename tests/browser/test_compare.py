import pytest
from playwright.sync_api import expect

from tests.browser.test_homework import PROTOTYPES, type_exercise


@pytest.mark.long
def test_two_sides_disagree_zoom_and_play_together(start_at):
    tab = start_at("/compare?dataset=hand&variant=lvq2&variant2=lvq3")
    expect(tab.page.locator(".lvq-title")).to_have_text(["LVQ2", "LVQ3"])
    tab.press("Jump to the first disagreement")
    tab.at_step(2)
    expect(tab.sentence).to_contain_text(["nothing moves", "pulled gently"])
    expect(tab.sentence.last).to_be_in_viewport()
    tab.shows(tab.markers("prototypes", 0), side=1)
    tab.press("Step")
    assert tab.settled().markers("prototypes", 0) != tab.markers("prototypes", 1)

    tab.jump("/compare?dataset=moons&step=30")
    assert len(tab.markers("prototypes", 0)) == 6
    tab.shows(tab.markers("prototypes", 0), side=1)
    expect(tab.root).to_contain_text("never disagree")
    home = tab.view()
    tab.drag((-1, -0.5), (0, -0.5))
    tab.link_has(view=...)
    assert tab.view(0) == pytest.approx(tab.view(1))
    assert tab.view(0) != pytest.approx(home)

    tab.link("Sweep").click()
    tab.link_has(sweep=..., step=30)
    tab.link("Side by side").click()
    tab.link_has(sweep=None, step=30)
    tab.settled().at_step(30)

    tab.sidebar.get_by_text("A narrow and a wide window").click()
    expect(tab.page.locator(".lvq-title")).to_contain_text(["w = 0.05", "w = 0.5"])
    tab.choose("Speed", "300 steps a second")
    tab.press("Play")
    tab.past_step(100)
    tab.press("Pause")
    expect(tab.settled().drawn("sample")).to_have_count(2)
    expect(tab.page.locator(".lvq-status strong")).to_contain_text([f"Step {tab.step:,} of"] * 2)


@pytest.mark.long
def test_a_sweep_stays_stopped_goes_on_and_opens_a_run(start_at):
    tab = start_at(
        "/compare?dataset=gaussians&variant=lvq2&prototypes=1&schedule=constant&steps=600&tolerance=0.001&sweep=window_alpha&stop=2"
    )
    cells, sweep = tab.page.locator(".lvq-heat a"), tab.page.get_by_test_id("lvq-sweep")
    tab.page.evaluate("reader.slow(100)")
    tab.press("Go on")
    expect(cells.nth(3)).to_be_visible()
    tab.press("Stop")
    expect(sweep).to_contain_text("Stopped at")
    stopped = tab.settled().link_has(stop=...)["stop"]
    expect(tab.reload().page.get_by_test_id("lvq-sweep")).to_contain_text(f"Stopped at {stopped} of")
    expect(cells).to_have_count(int(stopped))

    tab.page.evaluate("reader.slow(100)")
    tab.press("Go on")
    running = tab.link_has(stop=None)
    cells.first.hover()
    tab.page.mouse.down()
    expect(cells.nth(int(stopped) + 1)).to_be_visible()  # Cells arrive in the middle of the click.
    tab.page.mouse.up()
    tab.link_has(sweep=None, variant="lvq2")
    tab.page.evaluate("reader.slow(0)")
    assert tab.back().link_has() == running
    expect(cells).to_have_count(25)
    expect(tab.page.locator("td[data-edges~=left]")).to_have_count(5)
    tab.page.get_by_title("w = 0.8, α = 0.5").filter(has_text="5 ran away").click()
    tab.link_has(window=0.8, alpha=0.5, variant="lvq2")
    tab.says("ran away")


@pytest.mark.long
def test_compare_offers_the_exercise_that_was_typed_in_the_playground(start_at):
    tab = type_exercise(start_at("/?dataset=typed"), "2 1 A\n4 2 A\n3 3 B\n6 1 B\n0 0 A", PROTOTYPES, variant="lvq3")
    points = tab.markers("points")
    tab.visit("Compare")
    tab.open_group("Data, for both")
    tab.choose("Dataset", "Type your own")
    tab.shows(points, "points")


def test_each_side_has_a_key_to_the_patterns_that_it_draws(start_at):
    page = start_at("/compare?effects=0&step=5").page
    for side, title in enumerate(["LVQ2", "LVQ3"]):
        drawn = page.locator(".lvq-plot").nth(side).evaluate("plot => plot.data.map(it => it.fillpattern)")
        key = page.locator(".lvq-outcomes", has_text=title)
        swatches = key.locator("[data-pattern]").evaluate_all("all => all.map(it => it.dataset.pattern)")
        assert {it["shape"] for it in drawn if it} == set(swatches)


def test_the_arithmetic_opens_in_view(start_at):
    tab = start_at("/compare?steps=50")
    tab.press("Show the arithmetic")
    expect(tab.page.locator(".lvq-steps").first).to_be_in_viewport(ratio=0.3)
