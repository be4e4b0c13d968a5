"""The static site, against the served app. Python takes seconds to start, so each test starts it at most twice."""

import io
import json
import math
import os
import re
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from lvqviz.link.comparison import PAIRS
from lvqviz.pages.paths import PAGES
from lvqviz.site import export, first_views
from lvqviz.teaching.lesson import lesson_files
from tests.serving import Served, plain_web_space, static_site

pytestmark = pytest.mark.long

OWN_LESSON = re.search(
    "```markdown\n(.*?)```", (Path(__file__).parents[2] / "CONTRIBUTING.md").read_text(encoding="utf-8"), re.DOTALL
)[1]

# The labels in pictures are left out, since a pixel more or less of room decides which ones are drawn.
WORDS = """() => {
    const style = document.head.appendChild(document.createElement("style"));
    style.textContent = "svg text { visibility: hidden }";
    const words = document.querySelector(".lvq-page").innerText;
    style.remove();
    return words;
}"""


@pytest.fixture(scope="module")
def lessons(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    (folder / "xor.md").write_text(OWN_LESSON, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def site(lessons):
    """On a web server as old as many a university's."""
    with static_site("--lessons", lessons, unknown_types={".mjs", ".wasm"}) as url:
        yield url


@pytest.fixture
def served(lessons):
    with Served("--lessons", lessons) as app:
        yield app.url


def loaded(tab):
    expect(tab.page.locator(".site-loading")).to_be_hidden(timeout=90_000)
    return tab.settled()


def hold_python(tab):
    """Keeps Python from starting. Gives the function that lets it."""
    held = []
    tab.page.context.route("**/lvqviz.zip", lambda route: held.append(route))

    def release():
        while not held:
            tab.frames_later(1)
        held.pop().continue_()

    return release


def screen(tab):
    """The address, every word, and the marks that Plotly drew."""
    tab.settled()
    plots = range(tab.page.locator(".lvq-plot").count())
    marks = [place for side in plots for place in tab.markers("prototypes", side)]
    # WebAssembly's logarithm and the machine's own can differ in the last digit.
    address = re.sub(r"\d+\.\d{12,}", lambda number: f"{float(number[0]):.8f}", tab.href.removeprefix(tab.url))
    return address, tab.page.evaluate(WORDS).splitlines(), marks


def follow(tab, address):
    """Goes there as a link within the app does, so that Python need not start again."""
    tab.page.evaluate("to => { history.pushState(null, '', to); dispatchEvent(new Event('popstate')); }", address)
    tab.settled()


def journey(tab, lessons):
    """What a student does on every page. It stops wherever the screen is to be compared."""
    tab.press("Show the arithmetic")
    tab.press("Step")
    yield
    tab.variant("LVQ2")
    tab.nudge("Learning rate α")
    tab.link_has(alpha=0.11)
    tab.pick("Jump", "Go to the end")
    tab.press("Results")
    yield
    tab.press("Undo")
    tab.settled().press("Back")
    tab.settled().press("Examine this step")
    expect(tab.page.get_by_test_id("lvq-probe")).to_be_visible()
    yield
    tab.back()
    yield
    tab.page.get_by_role("button", name="Prototype A1.").press("Enter")
    tab.says("would pull A1")
    yield
    tab.page.get_by_text("Change the rule").click()
    tab.page.get_by_label("j: both other, in the window").select_option(label="push")
    tab.link_has(variant="own")
    yield

    tab.type_exercise()
    tab.page.get_by_role("textbox", name="Samples").fill("1 1 a\n4 2 b\n2,5 3 a")
    tab.page.get_by_role("textbox", name="Prototypes").fill("0 0 a\n3 3 b")
    tab.page.get_by_role("textbox", name="Sample order").fill("3 1 2")
    tab.press("Apply")
    tab.link_has(dataset="typed")
    tab.settled().drag((3, 3), (3.5, 2.5))
    assert min(math.dist(place, (3.5, 2.5)) for place in screen(tab)[2]) < 0.1
    yield
    tab.link("Worked solution").click()
    expect(tab.page.get_by_role("heading", name="Where did I go wrong?")).to_be_visible()
    yield

    tab.visit("Compare")
    for pair in PAIRS:
        follow(tab, f"compare?pair={pair}&step=1000")
        yield

    tab.visit("Lessons")
    for number in range(1, len(lesson_files(lessons)) + 1):
        follow(tab, f"lessons?lesson={number}&step=1000")
        tab.page.locator("[data-do=why]").click()
        yield


def test_one_journey_says_the_same_as_in_the_served_app(served, site, lessons, open_tab):
    tabs = open_tab("/", served), loaded(open_tab("/", site))
    for _ in zip(*(journey(tab, lessons) for tab in tabs), strict=True):
        (*said, served_marks), (*repeated, marks) = map(screen, tabs)
        assert repeated == said
        assert marks or "solution" in said[0]
        np.testing.assert_allclose(marks, served_marks, atol=0.01 * np.ptp(marks or [0]))
    assert "Eight score" in " ".join(said[1])  # the teacher's own lesson came last

    seeds = set()
    for _ in range(3):
        tabs[1].page.evaluate("sessionStorage.clear()")
        follow(tabs[1], "practice")
        seeds.add(int(re.search(r"seed=(\d+)", tabs[1].href)[1]))
        follow(tabs[1], "window")
    assert len(seeds) > 1
    assert max(seeds) > 24

    # A question and its worksheet are named by links, which a fresh page must read alike.
    for tab in tabs:
        tab.go("/practice?variant=lvq2&seed=5&number=3")
    assert screen(tabs[1])[:2] == screen(tabs[0])[:2]
    sheets = []
    for tab in tabs:
        tab.page.get_by_text("A worksheet to print").click()
        tab.page.get_by_label("Sheet number").fill("7")
        with tab.page.context.expect_page() as opened:
            tab.press("Its answer key")
        expect(opened.value.get_by_role("heading", level=1)).to_contain_text("sheet 7: answer key", timeout=90_000)
        expect(opened.value.locator("main")).to_have_css("max-width", re.compile("^680"))  # its style sheet's
        sheets.append((opened.value.title(), opened.value.locator("main").inner_text()))
    assert sheets[1] == sheets[0]


def test_pages_show_before_python_has_loaded_and_no_press_is_lost(open_tab, site):
    tab = open_tab(None, site)
    release = hold_python(tab)
    key, answers = f"lvqviz{urlsplit(site).path} answers lessons", {lesson_files()[1].name: {"is_checked": True}}
    tab.page.add_init_script(f"localStorage[{key!r}] = {json.dumps(answers)!r}")
    early = screen(tab.go("/"))
    assert len(early[2]) == 6
    expect(tab.page.get_by_role("progressbar", name="Loading Python")).to_be_visible()
    tab.link("New to LVQ? Start here").click()
    expect(tab.page.get_by_role("heading", level=1)).to_contain_text("1. ")
    expect(tab.page.get_by_text(re.compile(r"^1 of \d+ done"))).to_be_visible()
    expect(tab.page.get_by_role("img", name="done")).to_have_count(1)
    for title in ("Window", "Compare", "Playground"):
        tab.visit(title)
        expect(tab.link(title)).to_have_attribute("aria-current", "page")
    assert screen(tab) == early

    tab.press("Step")
    tab.press("Step")
    tab.press("LVQ1")
    tab.page.get_by_label("Dataset").select_option("circles")
    release()
    loaded(tab).link_has(variant="lvq1", dataset="circles")
    tab.press("Undo")
    tab.link_has(variant="lvq1", dataset="moons", step=2)
    tab.settled().press("Undo")
    tab.settled().pick("Jump", "Go to the start")
    assert screen(tab) == early  # Python in the browser gives what the export had made.
    assert Axe().run(tab.page).response["violations"] == []


def test_a_link_with_settings_waits_for_its_own_run_and_files_work(open_tab, site, tmp_path):
    tab = open_tab(None, site, size=(390, 800))
    release = hold_python(tab)
    tab.page.goto(f"{site}/?dataset=iris&start=kmeans")
    expect(tab.root).to_have_attribute("aria-busy", "true")
    tab.frames_later()
    expect(tab.page.get_by_role("status")).to_contain_text("worked out in your browser")
    assert tab.page.locator(".lvq-page").count() == 0
    release()
    expect(loaded(tab).root).to_contain_text("The k-means start needs scikit-learn")

    expect(tab.sidebar).to_be_hidden()
    tab.press("Settings")
    tab.open_group("More")
    tab.sidebar.get_by_role("combobox", name="Start").select_option("samples")
    tab.upload("table.csv", b"x,y,class\n1,2,a\n3,4,b\n")
    expect(tab.alert).to_contain_text("opens only saved experiments")
    tab.page.set_viewport_size({"width": 1366, "height": 768})
    tab.page.keyboard.press("Escape")

    tab.press("Step")
    words = screen(tab)[1]
    saved, offline = tab.download("Saved experiment"), tab.download("Offline page")
    assert json.loads(saved)["step"] == 1
    sentence = tab.sentence.inner_text()
    tab.page.keyboard.press("Escape")
    tab.choose("Dataset", "Circles")
    tab.upload("experiment.json", saved)
    assert screen(tab)[1] == words

    tab.press("Results")
    with Image.open(io.BytesIO(tab.download("Prototypes as PNG", menu=None))) as picture:
        rules = (np.array(picture.convert("RGB")) == (0xC5, 0xCA, 0xD6)).all(axis=2)
    assert rules.mean(axis=1).max() > 0.8  # The table's lines cross the picture.
    assert b'class="point"' in tab.download("Picture as SVG")
    tab.page.keyboard.press("Escape")

    tab.press("Present")
    expect(tab.sidebar).to_be_hidden()
    expect(tab.link("Window")).to_be_hidden()

    (tmp_path / "run.html").write_bytes(offline)
    tab.page.goto((tmp_path / "run.html").as_uri())
    tab.says(sentence)


def test_every_page_opens_by_its_link_and_says_if_python_cannot_be_loaded(open_tab, site):
    tab = open_tab(None, site)
    tab.page.context.route("**/pyodide.asm.wasm", lambda route: route.fulfill(status=404))
    tab.page.context.route("**/*.zip", lambda route: route.fulfill(status=404))
    for page in (*PAGES, "lvq/worksheet"):
        tab.page.goto(f"{site}/{page}?seed=77")
        expect(tab.page.locator(".site-loading[role=alert]")).to_contain_text("Python could not be started")
        assert tab.href == f"{site}/{page}?seed=77"
    tab.page.close()
    assert [error for error in tab.errors if not re.search(r"404|wasm|\.zip", error)] == []
    tab.errors.clear()


@pytest.mark.parametrize("name", ["plotly.js", "hosts/site.js", "player/player.js"])
def test_a_script_that_fails_to_load_is_reported(open_tab, site, name):
    tab = open_tab(None, site)
    tab.page.context.route(f"**/{name}", lambda route: route.fulfill(status=404))
    tab.page.goto(f"{site}/")
    expect(tab.page.get_by_role("alert")).to_contain_text("Part of this site could not be loaded")
    expect(tab.page.get_by_role("alert")).to_be_in_viewport()
    tab.page.close()
    tab.errors.clear()


def test_a_cached_page_gives_way_to_a_later_export(browser, tmp_path, monkeypatch):
    """Python is left out, since a first view shows without it. Routing requests would switch the cache off."""
    monkeypatch.setattr(export, "runtime_files", lambda _: {})
    monkeypatch.setattr(first_views, "PAIRS", {})
    monkeypatch.setattr(first_views, "lesson_files", lambda _: [])
    export.export_site(tmp_path)
    for path in tmp_path.rglob("*"):
        os.utime(path, (1e9, 1e9))  # A browser does not ask again for a file that is this old.
    with plain_web_space(tmp_path) as url, browser.new_context() as context:
        page = context.new_page()
        for address in ("/", "/window/"):
            page.goto(url + address)
            expect(page.locator(".lvq-page")).to_be_visible()
        page.goto("about:blank")
        usual = export.styles
        monkeypatch.setattr(export, "styles", lambda *names: usual(*names) + "body { order: 2 }")
        export.export_site(tmp_path)
        for address in ("/", "/window/"):
            page.goto(url + address, wait_until="commit")
            expect(page.locator("body")).to_have_css("order", "2")
            expect(page.locator(".lvq-page")).to_be_visible()
