"""Nothing is lost on the way to a picture, to paper or to a narrow panel."""

import io
import re
from base64 import b64decode
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.runs.helpers import table
from tests.service.test_results import LONG_NAMES

RULE = (0xC5, 0xCA, 0xD6)
# The cells that lie beyond the side of the page, or beyond the edge of a box that would clip them.
CUT_CELLS = """([selector, downToo]) => [...document.querySelectorAll(selector)].filter(cell => {
    const box = cell.getBoundingClientRect();
    for (let outer = cell; outer; outer = outer.parentElement) {
        if (outer.parentElement && getComputedStyle(outer).overflowX === 'visible') continue;
        const room = outer.getBoundingClientRect();
        if (box.right > room.right + 1) return true;
        if (downToo && outer.closest('.lvq') && box.bottom > room.bottom + 1) return true;
    }
    return false;
}).length"""


def save(tab, name):
    with tab.page.expect_download() as started:
        tab.press(name)
    return started.value.suggested_filename, started.value.path().read_bytes()


def ruled_rows(png):
    """How many lines of a table cross the picture's first column."""
    is_rule = (np.array(Image.open(io.BytesIO(png)).convert("RGB"))[:, 30] == RULE).all(axis=1)
    return int((is_rule[1:] & ~is_rule[:-1]).sum())


def test_saved_files_name_their_run_and_step_and_carry_their_font(start_at):
    tab = start_at("/?dataset=gaussians&gap=8&noise=0.35&variant=lvq1&steps=50&step=7&results=1")
    ticks = tab.page.locator(".lvq-chart .ytick").all_text_contents()
    assert len(set(ticks)) == len(ticks) > 2
    code = re.search(r"\(run (\w+)\)", tab.page.locator(".lvq-results").text_content())[1]
    run = f"lvq1-gaussians-{code}"
    assert save(tab, "Confusion matrix as CSV")[0] == f"lvq-confusion-{run}-step-7.csv"
    assert save(tab, "Error as PNG")[0] == f"lvq-errors-{run}-steps-0-to-50.png"
    tab.open_menu("Share")
    name, svg = save(tab, "Picture as SVG")
    assert name == f"lvq-{run}-step-7.svg"
    text = " ".join(ElementTree.fromstring(svg).itertext())
    assert f"(run {code}), at step 7" in text
    assert b64decode(re.search(r"@font-face.*Source Sans.*base64,([^\"]+)", text)[1]).startswith(b"wOF2")


@pytest.mark.long
def test_long_names_and_many_features_lose_no_cell(start_at):
    tab = start_at("/?dataset=digits&prototypes=1&steps=2&epochs=0&results=1")
    png = save(tab, "Prototypes as PNG")[1]
    width, height = Image.open(io.BytesIO(png)).size
    assert max(width, height) <= min(4096, 3 * min(width, height))

    tab.jump("/?steps=5&results=1").upload("long.csv", table(LONG_NAMES, 2400))
    expect(tab.page.locator(".lvq-confusion tbody tr")).to_have_count(12)
    assert tab.page.evaluate(CUT_CELLS, [".lvq-results td", False]) == 0
    assert ruled_rows(save(tab, "Confusion matrix as PNG")[1]) == 13

    tab.page.set_viewport_size({"width": 700, "height": 1000})
    tab.page.emulate_media(media="print")
    assert tab.page.evaluate(CUT_CELLS, [".lvq td", True]) == 0
    tab.jump("/solution?dataset=digits&prototypes=3&steps=1&epochs=0")
    assert tab.page.locator(".lvq td").count() > 30 * 64
    assert tab.page.evaluate(CUT_CELLS, [".lvq td", True]) == 0
    tab.page.emulate_media(media="screen")
    assert tab.page.evaluate(CUT_CELLS, [".lvq-features", False]) == 0


@pytest.mark.long
def test_charts_follow_the_theme_and_paper_is_white(start_at):
    tab = start_at("/?steps=20&step=20")
    chart, axis = tab.page.locator(".lvq-chart .xtick text").first, tab.page.locator(".lvq-still .xtick text").first
    expect(chart).to_have_css("fill", "rgb(27, 33, 48)")
    tab.page.emulate_media(color_scheme="dark")
    expect(chart).to_have_css("fill", "rgb(233, 236, 244)")
    dark_ink = axis.evaluate("it => getComputedStyle(it).fill")

    tab.page.emulate_media(media="print")
    expect(chart).to_have_css("fill", "rgb(0, 0, 0)")
    expect(axis).not_to_have_css("fill", dark_ink)
    assert np.mean(np.array(Image.open(io.BytesIO(tab.page.screenshot())).convert("L")) < 100) < 0.05
    tab.page.emulate_media(media="screen")
    expect(axis).to_have_css("fill", dark_ink)
    room = tab.page.locator(".lvq-chart").evaluate("it => it.clientWidth")
    expect(tab.page.locator(".lvq-chart .main-svg").first).to_have_attribute(
        "width", re.compile(f"^({room}|{room - 1})")
    )


def test_a_classified_vector_s_answer_is_in_view(start_at):
    tab, link = start_at(), "/?dataset=iris&features=all&steps=20&tool=classify&point=5_3_1_0"
    for more in ("arithmetic=1", "results=1", "step=20"):
        expect(tab.jump(f"{link}&{more}").page.locator(".lvq-answer")).to_be_in_viewport(ratio=1)
        expect(tab.page.locator(".lvq-answer")).to_contain_text("its class is setosa")


@pytest.mark.long
def test_the_offline_page_has_both_views_of_many_features(start_at, open_tab, tmp_path):
    tab = start_at("/?dataset=iris&features=all&steps=10&step=3&all_data=1")
    (tmp_path / "run.html").write_bytes(tab.download("Offline page"))
    tab.key("Escape")
    offline = open_tab(None, offline=True)
    offline.page.goto((tmp_path / "run.html").as_uri())
    offline.at_step(3)
    assert offline.axis_titles == tab.axis_titles
    offline.shows(tab.markers("prototypes"))
    for each in (offline, tab):
        each.press("This step")
    expect(offline.page.locator(".lvq-views p")).to_have_text(tab.settled().page.locator(".lvq-views p").text_content())
    offline.frames_later(2)
    offline.shows(tab.markers("prototypes"))
