import io
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.walk import FILES
from tests.serving import Served

INPUTS = Path(__file__).parents[1] / "tables" / "inputs"
NAMES = ["#", "None", "<b>x</b>", "![a](b)", "$x$", "=1+1"]
TABLE = "\n".join(
    ["id;<i>Länge</i>;Breite;Art", *(f"{n + 1};{n % 7},5;{n * n % 11},25;{NAMES[n % 6]}" for n in range(60))]
)
FILE = ("käfer.csv", TABLE.encode("cp1252"))


@pytest.fixture
def uploaded(start_at):
    tab = start_at()
    tab.upload(*FILE)
    tab.link_has(dataset="upload")
    return tab


def lift_first(tab):
    tab.page.get_by_test_id("lvq-handle").first.press("ArrowUp")
    return tab.settled().link_has(edits=...)


def test_a_users_words_stay_text_on_the_page_and_in_pictures(uploaded):
    tab = uploaded
    for name in NAMES:
        expect(tab.page.locator(".lvq-classes")).to_contain_text(name)
    assert "<i>Länge</i>" in tab.axis_titles[0]
    text = "".join(ElementTree.fromstring(tab.download("Picture as SVG")).itertext())
    for words in ("<b>x</b>", "Window", "Class border", "j = "):
        assert words in text
    picture = Image.open(io.BytesIO(tab.download("Picture as PNG")))
    assert picture.width > 1200
    assert len(picture.getcolors(10**6)) > 200
    tab.key("Escape")
    tab.choose("Class", "id")
    tab.says("classes")


@pytest.mark.long
def test_work_on_a_table_outlasts_other_files_datasets_and_pages(start_at):
    a, b, bad = FILES
    tab = start_at()
    tab.upload(*a)
    tab.choose("Across", "high")
    tab.scrub(33)
    tab.press("Close the preview")
    link, prototypes = lift_first(tab.settled()), tab.markers("prototypes")
    tab.upload(*a)
    tab.upload(*bad)
    expect(tab.alert).to_contain_text("bad.csv was not opened")
    expect(tab.alert).to_be_in_viewport()
    assert tab.link_has() == link

    tab.visit("Compare")
    tab.upload(*b)
    tab.visit("Playground")
    assert tab.link_has() == link
    tab.choose("Dataset", "Moons")
    tab.settled().choose("Dataset", "a.csv")
    assert tab.link_has() == link
    tab.shows(prototypes)


@pytest.mark.long
def test_a_link_asks_a_stranger_for_its_file_and_a_saved_experiment_holds_it(uploaded):
    tab = uploaded
    tab.press("Close the preview")
    tab.settled().scrub(40)
    link, href, prototypes = lift_first(tab), tab.href, tab.markers("prototypes")
    saved = tab.download("Saved experiment")
    expect(tab.page.locator("#lvq-share")).to_contain_text("cannot travel in a link")

    tab.go_afresh(href, as_stranger=True).says("that file")
    assert tab.markers("points") == []
    tab.upload(*FILE)
    assert tab.link_has() == link
    tab.shows(prototypes)

    tab.go_afresh(as_stranger=True).upload("anything.txt", saved)
    tab.at_step(40)
    tab.shows(prototypes)
    tab.variant("LVQ1")
    link, prototypes = lift_first(tab), tab.markers("prototypes")
    tab.reload().shows(prototypes)
    tab.go_afresh(tab.href, as_stranger=True).upload("anything.txt", saved)
    assert tab.link_has() == link
    tab.shows(prototypes)


@pytest.mark.long
def test_the_preview_chooses_columns_blocks_and_letters(start_at):
    tab = start_at()
    preview, classes = tab.page.get_by_role("region", name="Preview"), tab.page.locator(".lvq-classes b")
    tab.upload(*FILES[0])
    expect(preview).to_contain_text("a.csv: 30 rows")
    tab.choose("Use of high", "up")
    assert tab.axis_titles[1].startswith("high")

    tab.upload("long.csv", FILES[0][1].replace(b"high", b"monthly spend in euros including all taxes and fees"))
    assert preview.locator("th").evaluate_all("cells => cells.every(it => it.scrollWidth <= it.clientWidth)")

    tab.upload("halves.csv", (INPUTS / "classes_by_halves.csv").read_bytes())
    preview.get_by_role("button", name="2 equal blocks").click()
    tab.says("sample")
    expect(classes).to_have_count(2)

    tab.upload("fruit.csv", (INPUTS / "excel_cp1251.csv").read_bytes())
    expect(tab.notices).to_contain_text("choose another encoding")
    preview.get_by_label("Letters").select_option(label="Cyrillic")
    expect(classes.filter(has_text="груша")).to_have_count(1)
    expect(tab.reload().setting("Dataset")).to_have_value("fruit.csv")
    expect(classes.filter(has_text="груша")).to_have_count(1)


@pytest.mark.long
def test_the_offline_page_is_made_once_and_plays_with_no_server(start_at, open_tab, tmp_path):
    tab = start_at("/?steps=150&step=7&phase=window&layers=wrong&view=-1_-1_1_1")
    tab.open_menu("Share")
    button = tab.button("Offline page")
    with tab.page.expect_download(timeout=120_000) as started, tab.answers_held():
        button.dblclick()
        expect(button).to_have_attribute("aria-busy", "true")
    assert sum(url.endswith("/export") for url in tab.requests) == 1
    started.value.save_as(tmp_path / "run.html")

    offline = open_tab(None, offline=True)
    offline.page.goto((tmp_path / "run.html").as_uri())
    offline.at_step(7)
    expect(offline.root).to_have_attribute("data-phase", "window")
    assert offline.sentence.text_content() == tab.sentence.text_content()
    assert min(offline.view()[1::2]) == pytest.approx(1)
    offline.shows(tab.markers("wrong"), "wrong")
    offline.press("Slow motion")
    offline.page.get_by_label("Speed").select_option("300")
    offline.press("Play")
    offline.at_step(150)
    offline.shows(tab.jump("/?steps=150&step=150").markers("prototypes"))


@pytest.mark.long
def test_a_file_named_on_the_command_line(open_tab, tmp_path):
    (tmp_path / FILE[0]).write_bytes(FILE[1])
    with Served(tmp_path / FILE[0]) as app:
        tab = open_tab(url=app.url)
        expect(tab.page.locator(".lvq-classes")).to_contain_text("=1+1")
        tab.page.close()
