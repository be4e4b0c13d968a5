import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PAGES = [
    "/?step=1&table=1",
    "/?variant=gmlvq&effects=0",
    "/window?show=waist_profile_derivation",
    "/compare",
    "/compare?steps=20&sweep=window_epsilon",
    "/lessons?lesson=1",
    "/lessons?lesson=8",
    "/practice",
]
OURS = {"include": [".lvq", ".lvq-prose", ".lvq-tally", "p[class^=lvq-]"]}


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious_in_what_we_render(open_tab, scheme):
    tab = open_tab(color_scheme=scheme)
    found = []
    for path in PAGES:
        tab.go(path)
        if "sweep" in path:
            expect(tab.page.locator(".lvq-heat button")).to_have_count(25)
        violations = Axe().run(tab.page, OURS).response["violations"]
        serious = [it for it in violations if it["impact"] in ("serious", "critical")]
        found += [(path, it["id"], node["html"][:120]) for it in serious for node in it["nodes"]]
    assert found == []


def test_nothing_is_wider_than_a_phone(open_tab):
    tab = open_tab(size=(390, 844), has_touch=True, is_mobile=True)
    for path in PAGES:
        tab.go(path)
        assert tab.page.get_by_test_id("stMain").evaluate("it => it.scrollWidth") <= 390, path


@pytest.mark.parametrize("path", ["/", "/window", "/compare"])
def test_tab_reaches_every_control_and_shows_the_focus(open_tab, path):
    tab = open_tab(path)
    tab.page.evaluate(
        """() => {
            const controls = document.querySelectorAll('.lvq :is(button, select, input, summary, a):not(:disabled)');
            window.unseen = new Set([...controls].filter(it => it.checkVisibility()));
            document.addEventListener('focusin', ({ target }) => {
                if (getComputedStyle(target).outlineStyle !== 'none') unseen.delete(target);
            });
        }"""
    )
    assert tab.page.evaluate("unseen.size") > 15
    for _ in range(100):
        tab.page.keyboard.press("Tab")
    assert tab.page.evaluate("[...unseen].map(it => it.outerHTML)") == []


def test_the_sentence_is_announced_only_when_paused(open_tab):
    tab = open_tab()
    expect(tab.sentence).to_have_attribute("aria-live", "polite")
    tab.press("Play")
    expect(tab.sentence).to_have_attribute("aria-live", "off")
    tab.press("Pause")
    expect(tab.sentence).to_have_attribute("aria-live", "polite")


@pytest.mark.parametrize(("motion", "glides"), [("reduce", False), ("no-preference", True)])
def test_reduced_motion(open_tab, motion, glides):
    tab = open_tab("/practice?variant=lvq1&seed=1&number=0", reduced_motion=motion)
    for field in tab.page.get_by_label("to two decimals").all():
        field.fill("1")
    for group in tab.page.get_by_role("radiogroup").all():
        group.locator("label").first.click()
    tab.press("Check")
    assert (tab.page.locator(".lvq-landing").evaluate("it => getComputedStyle(it).animationName") != "none") == glides


def test_twelve_classes_have_twelve_shapes(open_tab):
    tab = open_tab()
    tab.open_uploader()
    tab.upload("twelve.csv", "\n".join(["a,b,kind", *(f"{n % 13}.5,{n % 7}.5,k{n % 12}" for n in range(120))]).encode())
    expect(tab.page.locator(".lvq-classes b")).to_have_count(12)
    symbols = tab.page.evaluate("document.querySelector('.lvq-plot').data.at(-1).marker.symbol")
    keys = tab.page.locator(".lvq-classes b").evaluate_all(
        "all => all.map(it => getComputedStyle(it, ':before').clipPath)"
    )
    assert len(set(symbols)) == len(set(keys)) == 12
