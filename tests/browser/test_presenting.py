"""A lecture from a clicker."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lvqviz.teaching.lesson import lesson_files
from tests.browser.slides import FAULTS, slides
from tests.runs.helpers import table

DEMONSTRATION = re.findall(
    r"\d \| \[.*\]\(http://localhost:8501(.*)\) \|",
    (Path(__file__).parents[2] / "docs/teaching.md").read_text(encoding="utf-8"),
)
OTHERS = ("/?step=0", "/?dataset=digits", "/?variant=gmlvq", "/practice?seed=1", "/compare?sweep=alpha&steps=50")


def walk(tab, path):
    tab.page.emulate_media(reduced_motion="reduce")
    seen = []
    for link in slides(tab, path):
        assert (path, link["slide"], tab.page.evaluate(FAULTS)) == (path, link["slide"], [])
        seen.append((link["slide"], tab.page.locator(".lvq-slide").inner_text()))
    return list(dict.fromkeys(name for name, _ in seen)), " ".join(text for _, text in seen)


@pytest.mark.long
@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_every_slide_of_every_page_and_lesson_is_large_and_whole(start_at, size):
    tab = start_at(size=size)
    assert len(DEMONSTRATION) >= 8
    lessons = (f"/lessons?lesson={number}" for number in range(1, len(lesson_files()) + 1))
    for path in dict.fromkeys([*lessons, *(it.removesuffix("&bare=1") for it in DEMONSTRATION), *OTHERS]):
        assert walk(tab, path)[0]


@pytest.mark.long
@pytest.mark.parametrize("path", ["/?variant=lvq3&", "/compare?", "/window?"])
def test_the_key_to_what_would_happen_leaves_a_slide_its_stage(start_at, path):
    tab = start_at(f"{path}effects=0&bare=1")
    stages, key = (tab.page.locator(it).first.bounding_box() for it in (".lvq-stages", ".lvq-outcomes"))
    assert stages["width"] > 600
    assert key["y"] >= stages["y"] + stages["height"]


def test_a_clicker_goes_through_a_lesson_and_on_to_the_next(start_at):
    tab = start_at(size=(1024, 768))
    names, text = walk(tab, "/lessons?lesson=3")
    assert names == ["opening", "question", "trial", "run", "why", "onward"]
    for part in ("3. α over a long run", "They have merged", "α over time", "Step 1,000 of 1,000", "Standing still"):
        assert part in text
    tab.link_has(lesson=4, slide="opening")
    tab.key("PageUp", "PageUp")
    tab.link_has(lesson=3, slide="why")
    expect(tab.page.get_by_text("Standing still")).to_be_visible()


@pytest.mark.long
def test_the_slides_hold_the_omega_update_and_every_row_of_a_large_matrix(start_at):
    tab = start_at(size=(1024, 768))
    names, text = walk(tab, "/?variant=gmlvq&steps=100")
    assert names == ["step", "working", "run", "forces", "errors", "confusion", "prototypes"]
    assert "rescaled to trace" in text
    tab.jump("/?dataset=digits&steps=100&step=100&bare=1&slide=confusion")
    expect(tab.page.locator(".lvq-confusion tbody tr:visible")).to_have_count(10)
    tick = tab.go("/?step=2000&bare=1&slide=errors").page.locator(".lvq-chart .xtick text").first
    assert tick.evaluate("it => parseFloat(getComputedStyle(it).fontSize)") > 0.025 * 768


@pytest.mark.long
def test_the_button_and_the_link_agree_and_a_slider_never_takes_the_arrow_keys(start_at):
    tab = start_at("/?tool=draw")
    tab.press("Present")
    pressed = tab.link_has(bare=1, slide="step", phase="sample", tool=None)
    assert tab.go("/?tool=draw&bare=1").link_has(slide="step") == pressed
    tab.page.get_by_role("slider", name="Learning rate α").click()
    alpha = tab.settled().link_has()["alpha"]
    tab.key("ArrowRight")
    assert tab.link_has(phase="nearest")["alpha"] == alpha != "0.1"
    tab.key("s")
    tab.choose("Dataset", "Circles")
    tab.link_has(dataset="circles", bare=1)
    tab.press("Undo")
    tab.link_has(dataset="moons", bare=1, slide="step")
    tab.key("s", "Space")
    tab.past_step(4)
    tab.link_has(phase=None)


@pytest.mark.long
def test_the_window_page_s_last_press_makes_the_move_and_leaving_full_screen_leaves(start_at):
    tab = start_at("/window?show=win")
    before = tab.markers("prototypes")
    tab.press("Present")
    tab.link_has(slide="derivation")
    while tab.settled().link_has()["slide"] in ("derivation", "apply"):
        tab.key("PageDown")
    tab.shows([(-2.45, -0.6), (1.25, 0.6)])
    tab.page.evaluate("document.exitFullscreen()")
    tab.link_has(bare=None, slide=None, phase=None)
    tab.settled().press("Undo")
    tab.settled().shows(before)
    tab.link_has(bare=None)


@pytest.mark.long
@pytest.mark.long
def test_going_to_another_page_while_present_is_opening_does_not_reload(start_at):
    tab = start_at("/practice?seed=1")
    tab.page.evaluate("window.isSameDocument = true")
    with tab.answers_held():
        tab.press("Present")
        tab.link("Window").click(timeout=10_000)
    tab.until("location.pathname.endsWith('window')")
    assert tab.settled().page.evaluate("window.isSameDocument")


@pytest.mark.long
def test_a_projector_link_asks_for_its_file(start_at):
    tab = start_at()
    tab.upload("a.csv", table())
    tab.go_afresh(f"{tab.href}&bare=1", as_stranger=True).says("Upload that file")
    tab.page.get_by_label("Open the file").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": table()})
    tab.link_has(slide="step", bare=1)
