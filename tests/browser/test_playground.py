import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import lvqviz


def run_of(link):
    return lvqviz.train(**lvqviz.load_experiment(link)._asdict())


def test_first_screen_is_paused_lvq3_and_fits_without_scrolling(open_tab):
    tab = open_tab()
    tab.says("in the window")
    tab.link_has(variant="lvq3", step=0, v=1)
    assert tab.trace("window")
    left, right, bottom, top = tab.view()
    area = tab.page.locator(".lvq-area").bounding_box()
    assert (right - left) / area["width"] == pytest.approx((top - bottom) / area["height"], rel=1e-3)
    for step in range(10):
        tab.at_step(step)
        for part in (".lvq-panel", "[data-testid=stMain]"):
            assert tab.page.locator(part).evaluate("it => it.scrollHeight - it.clientHeight") <= 1
        tab.press("Step")


def test_the_stage_shows_the_run_that_the_library_trains(open_tab):
    link = "/?dataset=blobs&variant=lvq3&alpha=0.2&seed=4&step=120"
    tab, run = open_tab(link), run_of(link)
    for press, step in (("Step", 121), ("Back", 120), ("Go to the end", 2000), ("Go to the start", 0)):
        tab.press(press)
        tab.at_step(step)
        assert np.allclose(tab.trace("prototypes"), run.prototypes_at(step))
    tab.page.get_by_label("Timeline").fill("777")
    tab.at_step(777)
    assert np.allclose(tab.trace("prototypes"), run.prototypes_at(777))


def test_data_points_stay_in_front_of_the_window(open_tab):
    tab = open_tab("/?dataset=hand&window=0.9&layers=trails_circles")
    tab.press("Step")
    tab.press("Back")
    tab.at_step(0)
    tab.at_rest()
    picture = Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB")
    red, green, _ = picture.getpixel(tab.pixel(6, 1))
    assert red > green + 60  # an orange point
    red, green, blue = picture.getpixel(tab.pixel(6.3, 0.5))
    assert min(red, green) > blue + 50  # on gold


@pytest.mark.parametrize(
    "link",
    [
        "/?dataset=blobs&classes=6&variant=lvq2&step=300&layers=wrong",
        "/?effects=1&step=40&view=-90_-90_90_90",
        "/?dataset=hand&view=4.99_0.99_5.01_1.01&window=0.001",
        "/?dataset=stretched&variant=gmlvq&step=900",
    ],
)
def test_the_sketch_is_the_picture_that_plotly_draws(open_tab, link):
    tab = open_tab(link)
    area, step = tab.page.locator(".lvq-area").bounding_box(), tab.step
    by_plotly = Image.open(io.BytesIO(tab.page.screenshot(clip=area))).convert("RGB")
    tab.page.evaluate("Plotly.animate = async () => {}")  # so that the sketch stays
    for key, change in (("ArrowRight", 1), ("ArrowLeft", 0)):
        tab.page.keyboard.press(key)
        tab.at_step(step + change)
    expect(tab.page.locator(".lvq-sketched")).to_have_count(1)
    sketched = Image.open(io.BytesIO(tab.page.screenshot(clip=area))).convert("RGB")
    # Blurred a little, since a dash or a hatch may begin elsewhere.
    difference = np.abs(np.asarray(by_plotly.reduce(8), dtype=int) - np.asarray(sketched.reduce(8))).max(axis=2)
    assert (difference > 12).mean() < 0.03


def test_keys_and_clickers(open_tab):
    tab = open_tab("/?speed=20")
    for key, step in (("ArrowRight", 1), ("PageDown", 2), ("PageDown", 3), ("PageUp", 2), ("ArrowLeft", 1)):
        tab.page.keyboard.press(key)
        tab.at_step(step)
    tab.variant("LVQ2")  # the focus is now on a Streamlit button
    tab.link_has(variant="lvq2")
    tab.page.keyboard.press("ArrowRight")
    tab.at_step(2)
    tab.page.keyboard.press("Space")
    tab.past_step(10)
    tab.says("Too fast")
    expect(tab.marks("sample")).to_have_count(0)
    tab.page.keyboard.press("Space")
    expect(tab.marks("sample")).to_have_count(1)
    tab.link_has(step=tab.step, variant="lvq2")


@pytest.mark.parametrize("speed", [3, 1000])
def test_play_stops_at_the_end_and_says_why(open_tab, speed):
    steps = 4 if speed == 3 else 1500
    tab = open_tab(f"/?speed={speed}&steps={steps}")
    tab.press("Play")
    tab.at_step(steps)
    tab.says("step budget")
    expect(tab.button("Play")).to_be_visible()


def test_slow_motion_reveals_nothing_early_and_the_link_carries_it(open_tab):
    tab = open_tab("/?dataset=hand&table=1")
    panel = tab.page.locator(".lvq-panel")
    tab.press("Slow motion")
    secrets = {"nearest": "2.828", "window": "in the window", "move": "(3, 1)"}
    for index, phase in enumerate(("sample", "nearest", "window", "move")):
        expect(tab.root).to_have_attribute("data-phase", phase)
        assert [secret in panel.text_content() for secret in secrets.values()] == [index > n for n in range(3)]
        assert bool(tab.trace("window")) == bool(tab.trace("circles")) == (index >= 2)
        assert tab.marks("pull").count() == panel.locator("[aria-current], [data-fired]").count() == (index == 3)
        if phase == "window":
            tab.link_has(phase="window")
            open_tab(tab.page.url).says("is in the window of A1 and B1")
        tab.page.keyboard.press("PageDown")
    tab.at_step(1)
    tab.page.keyboard.press("PageUp")
    tab.link_has(step=0, phase="move")


def test_jumps(open_tab):
    tab = open_tab("/?dataset=hand")
    tab.press("Jump to next")
    tab.at_step(3)
    tab.page.get_by_label("What to jump to").select_option("window miss")
    tab.at_step(4)
    tab.page.get_by_label("What to jump to").select_option("ε step")
    tab.at_step(7)
    tab.press("Jump to next")
    expect(tab.notices).to_contain_text("no later ε step")


def test_a_setting_keeps_the_step_and_the_zoom_and_a_dataset_resets_them(open_tab):
    tab = open_tab("/?step=50")
    home, before = tab.view(), tab.trace("prototypes")
    tab.page.mouse.move(*tab.pixel(-1, -0.8))
    tab.page.mouse.wheel(0, -300)
    tab.link_has(view=...)
    zoomed = tab.view()
    tab.drag((-1, -0.8), (-0.7, -0.6))
    tab.until("left => document.querySelector('.lvq-plot').layout.xaxis.range[0] < left - 0.2", zoomed[0])
    tab.press("Step")
    tab.at_step(51)
    panned = tab.view()
    assert panned[1] - panned[0] < home[1] - home[0]
    tab.nudge("Learning rate α")
    tab.link_has(alpha=0.11, step=51)
    assert tab.view() == pytest.approx(panned)
    assert tab.trace("prototypes") != before
    assert open_tab(tab.page.url).view() == pytest.approx(panned, abs=1e-4)

    tab.press("Play")
    tab.choose("Dataset", "XOR")
    tab.link_has(dataset="xor", step=0, view=None)
    tab.frames_later(60)
    assert tab.step == 0
    assert np.allclose(tab.trace("prototypes"), run_of(tab.page.url).prototypes_at(0))


def test_a_pan_that_begins_just_after_a_step_is_not_lost(open_tab):
    tab = open_tab()
    left, start, end = tab.view()[0], tab.pixel(2, 1.5), tab.pixel(1, 1.5)
    tab.page.mouse.move(*start)
    tab.page.keyboard.press("ArrowRight")
    tab.page.mouse.down()
    tab.frames_later()  # long enough for Plotly to be asked to take the picture over
    tab.page.mouse.move(*end, steps=4)
    tab.page.mouse.up()
    tab.link_has(view=..., step=1)
    assert tab.view()[0] == pytest.approx(left + 1, abs=0.05)


def test_a_variant_with_no_window_leaves_none_behind(open_tab):
    tab = open_tab()
    tab.variant("LVQ1")
    tab.says("The nearest prototype")
    assert tab.trace("window") == tab.trace("circles") == []
    expect(tab.sidebar).to_contain_text("LVQ1 has no window.")
    expect(tab.page.get_by_role("slider", name="Window width w")).to_be_disabled()
    tab.choose("Other variants", "GMLVQ (learns the distance)")
    expect(tab.root).to_contain_text("Relevance of each axis")
    assert tab.trace("ellipses")


def test_one_click_switches_to_wikipedias_sign_and_back(open_tab):
    tab = open_tab("/?dataset=hand&step=2")
    tab.press("Use Wikipedia's sign")
    tab.link_has(variant="lvq3-printed", step=2)
    expect(tab.marks("push")).to_have_count(1)
    tab.press("Pull both")
    expect(tab.marks("pull")).to_have_count(2)
    expect(tab.marks("inset")).to_have_count(1)


def test_layers_and_hover(open_tab):
    tab = open_tab("/?dataset=penguins")
    given = lvqviz.load_experiment("dataset=penguins")
    tab.press("Misclassified")
    tab.link_has(layers="wrong")
    winners = np.linalg.norm(given.X[:, None] - given.prototypes, axis=2).argmin(axis=1)
    assert sorted(tab.trace("wrong")) == sorted(given.X[given.labels[winners] != given.y].tolist())
    tab.press("Test points")
    tab.link_has(layers="wrong_test")
    assert len(tab.points(".*-open")) == 342 - len(given.X)
    tab.page.mouse.move(*tab.pixel(*given.prototypes[0]))
    expect(tab.page.locator(".hovertext")).to_contain_text(re.compile("A1, class Adelie.*original units"))


def test_bad_links_fall_back_with_notes(open_tab):
    tab = open_tab("/?alpha=nan&window=7&steps=999999999&variant=<b>nope</b>&edits=1.x&step=-1")
    for note in ("alpha=nan", "window=7", "steps=999999999", "<b>nope</b>", "edits are damaged"):
        expect(tab.notices).to_contain_text(note)
    tab.link_has(alpha=0.1, window=0.3, steps=2000, variant="lvq3", step=0, edits=None)


def test_a_runaway_is_pointed_to_and_the_view_stays_painted(open_tab):
    tab = open_tab("/?dataset=gaussians&variant=lvq2&prototypes=1&schedule=constant&step=2000")
    tab.says("ran away")
    expect(tab.marks("pointer")).to_have_count(2)
    for _ in range(13):
        tab.press("Zoom out")
    picture = Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB")
    area = tab.page.locator(".lvq-area").bounding_box()
    for x, y in ((4, 4), (area["width"] - 4, 4), (4, area["height"] - 4), (area["width"] - 4, area["height"] - 4)):
        assert min(picture.getpixel((area["x"] + x, area["y"] + y))) < 240


def test_another_page_and_back_keeps_the_place_and_stops_the_clock(open_tab):
    tab = open_tab("/?dataset=xor&alpha=0.2&step=10&speed=20")
    tab.press("Play")
    tab.past_step(12)
    tab.visit("Window")
    assert "dataset" not in tab.link_has(letters="AB")
    asked = len(tab.requests)
    tab.frames_later(60)
    assert not [url for url in tab.requests[asked:] if url.endswith("frames")]
    tab.visit("Playground")
    assert int(tab.link_has(dataset="xor", alpha=0.2)["step"]) == tab.step > 12
    expect(tab.button("Play")).to_be_visible()


def test_the_link_survives_the_navigation_bar_and_the_back_button(open_tab):
    tab = open_tab("/?dataset=xor&step=10")
    tab.press("Step")
    tab.link_has(step=11)
    tab.visit("Playground")
    tab.frames_later()
    tab.link_has(dataset="xor", step=11)
    tab.visit("Window")
    tab.page.go_back()
    tab.at_step(11)
    tab.link_has(dataset="xor", step=11)


def test_the_projector_view_has_only_the_player(open_tab):
    tab = open_tab("/?step=3&bare=1&embed=true")
    expect(tab.sidebar).to_have_count(0)
    expect(tab.page.get_by_role("link", name="Compare")).to_have_count(0)
    tab.press("Step")
    tab.link_has(step=4, bare=1, embed="true")
