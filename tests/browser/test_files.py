import io
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.serving import Served

NAMES = ["#", "None", "<b>x</b>", "![a](b)", "$x$", "=1+1"]
TABLE = "\n".join(
    ["id;<i>Länge</i>;Breite;Art", *(f"{n + 1};{n % 7},5;{n * n % 11},25;{NAMES[n % 6]}" for n in range(60))]
)
FILE = ("käfer.csv", TABLE.encode("cp1252"))


@pytest.fixture
def uploaded(open_tab):
    tab = open_tab()
    tab.open_uploader()
    tab.upload(*FILE)
    tab.link_has(dataset="upload")
    return tab


def test_a_users_words_stay_text_and_the_table_survives_another_page(uploaded):
    tab = uploaded
    for name in NAMES:
        expect(tab.page.locator(".lvq-classes")).to_contain_text(name)
    expect(tab.page.locator(".xtitle")).to_contain_text("<i>Länge</i>")
    for step in range(1, 11):
        tab.press("Step")
        tab.at_step(step)
    prototypes = tab.trace("prototypes")
    tab.visit("Compare")
    tab.visit("Playground")
    tab.link_has(dataset="upload", step=10)
    assert tab.trace("prototypes") == prototypes
    tab.choose("Class", "id")
    tab.says("classes")


def test_a_bad_file_leaves_the_experiment_open(open_tab):
    tab = open_tab("/?dataset=xor&step=5")
    tab.open_uploader()
    tab.upload("notes.csv", b"just a line")
    expect(tab.sidebar.get_by_role("alert")).to_contain_text("notes.csv was not opened")
    tab.press("Step")
    tab.link_has(dataset="xor", step=6)


def test_a_link_without_its_table_asks_for_it_and_then_goes_on(uploaded, open_tab):
    uploaded.page.get_by_label("Timeline").fill("33")
    uploaded.link_has(step=33)
    uploaded.press("Share")
    expect(uploaded.page.locator(".lvq-menu")).to_contain_text("cannot travel in a link")
    other = open_tab(uploaded.page.url)
    other.says("Upload that file")
    assert other.trace("points") == []
    other.upload(*FILE)
    other.says("sample")
    other.at_step(33)
    assert other.trace("prototypes") == uploaded.trace("prototypes")


def test_a_saved_experiment_reopens_for_another_visitor(uploaded, open_tab):
    uploaded.page.get_by_label("Timeline").fill("40")
    uploaded.at_step(40)
    uploaded.page.get_by_role("button", name="Prototype A1").press("ArrowUp")
    uploaded.link_has(edits=...)
    other = open_tab()
    other.open_uploader()
    other.upload("experiment.json", uploaded.download("Saved experiment"))
    other.at_step(40)
    assert other.trace("prototypes") == uploaded.trace("prototypes")


def test_work_on_a_saved_experiment_survives_a_reload(uploaded, open_tab):
    saved = uploaded.download("Saved experiment")
    tab = open_tab()
    tab.open_uploader()
    tab.upload("experiment.json", saved)
    tab.link_has(dataset="upload")
    tab.variant("LVQ1")
    tab.link_has(variant="lvq1")
    tab.page.get_by_label("Timeline").fill("40")
    tab.at_step(40)
    tab.page.get_by_role("button", name="Prototype A1").press("ArrowUp")
    link = tab.link_has(step=40, edits=...)
    prototypes = tab.trace("prototypes")
    tab.go(tab.page.url).says("Upload that file")
    tab.upload("experiment.json", saved)
    tab.says("nearest prototype")
    tab.at_step(40)
    assert (tab.link_has(), tab.trace("prototypes")) == (link, prototypes)


@pytest.mark.parametrize(("title", "feature"), [("käfer.csv", "Breite"), ("Iris", "petal length (cm)")])
def test_going_back_to_a_table_brings_back_its_columns_and_edits(uploaded, title, feature):
    tab = uploaded
    tab.choose("Dataset", title)
    expect(tab.page.locator(".ytitle")).to_contain_text("sepal width" if title == "Iris" else "Breite")
    tab.choose("Across", feature)
    expect(tab.page.locator(".xtitle")).to_contain_text(feature)
    tab.page.get_by_role("button", name="Prototype A1").press("ArrowUp")
    link = tab.link_has(edits=...)
    tab.choose("Dataset", "XOR")
    tab.link_has(dataset="xor", edits=None)
    tab.choose("Dataset", title)
    tab.link_has(**link)


def test_pictures_hold_the_stage_and_its_legend(uploaded):
    svg = ElementTree.fromstring(uploaded.download("Picture as SVG"))
    text = "".join(svg.itertext())
    for words in ("<b>x</b>", "Window", "Class border", "j = "):
        assert words in text
    picture = Image.open(io.BytesIO(uploaded.download("Picture as PNG")))
    assert picture.width > 1200
    assert len(picture.getcolors(10**6)) > 200


def test_the_exported_page_plays_offline(open_tab, tmp_path):
    tab = open_tab("/?steps=150&step=7")
    page = tmp_path / "run.html"
    page.write_bytes(tab.download("Offline page"))
    offline = open_tab(page.as_uri(), offline=True)
    offline.at_step(7)
    assert offline.page.locator(".lvq-steps").text_content() in tab.page.locator(".lvq-steps").text_content()
    offline.page.get_by_label("Speed").select_option("100")
    offline.press("Play")
    offline.at_step(150)
    tab.page.keyboard.press("Escape")
    tab.press("Go to the end")
    tab.at_step(150)
    assert offline.trace("prototypes") == tab.trace("prototypes")


def test_the_server_lets_go_of_an_upload_when_its_visitor_has_gone(open_tab, monkeypatch):
    monkeypatch.setenv("STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL", "1")
    with Served() as app:
        tab, witness = open_tab(url=app.url), open_tab(url=app.url)
        tab.open_uploader()
        with tab.page.expect_request(lambda it: it.url.endswith("scene") and "upload" in it.post_data) as asked:
            tab.upload(*FILE)
        body = asked.value.post_data

        def is_kept():
            return not witness.page.request.post(f"{app.url}/lvq/api/scene", data=body).json()["problem"]

        assert is_kept()
        tab.page.close()
        assert any(witness.frames_later(10) or not is_kept() for _ in range(200))
        witness.page.close()


def test_a_file_named_on_the_command_line(open_tab, tmp_path):
    (tmp_path / FILE[0]).write_bytes(FILE[1])
    with Served(tmp_path / FILE[0]) as app:
        tab = open_tab(url=app.url)
        expect(tab.page.locator(".lvq-classes")).to_contain_text("=1+1")
        tab.page.close()
