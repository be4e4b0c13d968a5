"""The transport, the view and the link."""

import csv
import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.test_stage import run_of


def test_the_first_screen_is_paused_lvq3_and_fits_without_scrolling(start_at):
    tab = start_at()
    tab.says("in the window")
    tab.link_has(variant="lvq3", step=0, v=3)
    left, right, bottom, top = tab.view()
    area = tab.page.locator(".lvq-area").bounding_box()
    assert (right - left) / area["width"] == pytest.approx((top - bottom) / area["height"], rel=1e-3)
    for step in range(6):
        tab.at_step(step)
        for part in (".lvq-scroll", "[data-testid=stMain]"):
            assert tab.page.locator(part).evaluate("it => it.scrollHeight - it.clientHeight") <= 1
        tab.press("Step")


def test_keys_jumps_and_the_end_of_a_run(start_at):
    tab = start_at("/?speed=20")
    for key, step in (("ArrowRight", 1), ("PageDown", 2), ("PageDown", 3), ("PageUp", 2), ("ArrowLeft", 1)):
        tab.key(key)
        tab.at_step(step)
    tab.variant("LVQ2")  # The focus is now on a Streamlit button.
    tab.key("ArrowRight")
    tab.at_step(2)
    tab.key("Space")
    tab.past_step(10)
    tab.key("Space")
    tab.link_has(step=tab.settled().step, variant="lvq2")

    tab.jump("/?dataset=hand")
    for line, step in (("outside the window", 1), ("outside the window", 4), ("both same", 7), ("both same", 7)):
        tab.press(line)
        tab.at_step(step)
        expect(tab.page.get_by_test_id("lvq-rule").locator("[aria-current=true]")).to_contain_text(line)
    expect(tab.alert).to_contain_text("does not happen again")

    for speed, steps in ((3, 3), (1000, 1500)):
        tab.jump(f"/?speed={speed}&steps={steps}").press("Play")
        tab.at_step(steps)
        tab.says(f"complete after {steps:,} steps")
        expect(tab.button("Play")).to_be_visible()


def test_slow_motion_reveals_nothing_early_and_the_link_carries_it(start_at):
    tab = start_at("/?dataset=hand&table=1")
    panel = tab.page.locator(".lvq-panel")
    tab.press("Slow motion")
    secrets = {"nearest": "2.828", "window": "in the window", "move": "(3, 1)"}
    for index, phase in enumerate(("sample", "nearest", "window", "move")):
        expect(tab.settled().root).to_have_attribute("data-phase", phase)
        assert [secret in panel.inner_text() for secret in secrets.values()] == [index > n for n in range(3)]
        assert bool(tab.paths("window")) == bool(tab.paths("circles")) == (index >= 2)
        assert tab.drawn("pull").count() == bool(panel.locator("[aria-current], [data-fired]").count()) == (index == 3)
        if phase == "window":
            tab.link_has(phase="window")
            tab.reload().says("is in the window of A1 and B1")
        tab.key("PageDown")
    tab.at_step(1)
    tab.key("PageUp")
    tab.link_has(step=0, phase="move")


@pytest.mark.long
def test_a_setting_keeps_the_step_and_the_zoom_and_a_dataset_resets_them(start_at):
    tab = start_at("/?step=50")
    home = tab.view()
    tab.page.mouse.move(*tab.pixel(-1, -0.8))
    tab.page.mouse.wheel(0, -300)
    tab.link_has(view=...)
    zoomed = tab.view()
    tab.key("ArrowRight")
    tab.drag((-1, -0.8), (-0.7, -0.6))
    panned = tab.settled().view()
    assert panned[0] == pytest.approx(zoomed[0] - 0.3, abs=0.03)
    assert panned[1] - panned[0] < home[1] - home[0]
    tab.nudge("Learning rate α")
    tab.link_has(alpha=0.11, step=51)
    tab.settled().shows(run_of(tab.href).prototypes_at(51))
    assert tab.view() == pytest.approx(panned)
    assert tab.go_afresh(tab.href).view() == pytest.approx(panned, abs=1e-4)

    tab.press("Play")
    tab.choose("Dataset", "Circles")
    tab.link_has(dataset="circles", step=0, view=None)
    tab.frames_later(60)
    assert tab.step == 0
    tab.shows(run_of(tab.href).prototypes_at(0))


def test_bad_links_fall_back_with_notes(start_at):
    tab = start_at("/?alpha=nan&window=7&steps=999999999&variant=<b>nope</b>&edits=1.x&step=-1")
    for note in ("alpha=nan", "window=7", "steps=999999999", "<b>nope</b>", "edits are damaged"):
        expect(tab.notices).to_contain_text(note)
    tab.link_has(alpha=0.1, window=0.3, steps=2000, variant="lvq3", step=0, edits=None)


def test_the_projector_view_has_only_the_player(start_at):
    tab = start_at("/?step=3&bare=1&embed=true")
    expect(tab.sidebar).to_be_hidden()
    expect(tab.link("Compare")).to_have_count(0)
    tab.press("Step")
    tab.link_has(step=3, phase="nearest", bare=1, embed="true")


def test_results_are_charted_and_saved(start_at):
    link = "/?dataset=iris&steps=200&step=200"
    tab = start_at(link)
    expect(tab.page.locator(".lvq-chart .js-line").first).to_be_visible()
    titles = [it.get_attribute("aria-label") for it in tab.page.locator(".lvq-results [data-export]").all()]
    saved = {title: tab.download(title, menu=None) for title in titles}
    assert len(saved) == 6
    for title in titles[::2]:
        assert len(Image.open(io.BytesIO(saved[title])).getcolors(10**6)) > 20, title
    errors, confusion, prototypes = (
        list(csv.reader(saved[it].decode("utf-8-sig").splitlines())) for it in titles[1::2]
    )
    assert errors[-1][0] == "200"
    assert [row[0] for row in confusion[1:]] == ["setosa", "versicolor", "virginica"]
    drawn = tab.page.locator(".lvq-confusion tbody td").all_text_contents()
    assert [cell for row in confusion[1:] for cell in row[1:]] == [cell for cell in drawn if cell.isdecimal()]
    assert len(prototypes) == 1 + 6


def test_the_page_loads_nothing_that_slows_down_plotly(start_at):
    tab = start_at("/")
    tab.open_group("More")
    # Streamlit's copy of Apache Arrow marks its own arrays as spreadable, and then every concat is slower.
    scripts = {url for url in tab.requests if "/static/js/" in url}
    assert scripts
    assert not [url for url in scripts if "[Symbol.isConcatSpreadable]=" in tab.page.request.get(url).text()]
