import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PAGES = [
    "/?step=1&table=1&arithmetic=1",
    "/?variant=gmlvq&effects=0&results=1",
    "/?dataset=iris&features=all&tool=classify",
    "/window?show=waist_profile_derivation",
    "/compare?steps=20",
    "/compare?steps=20&sweep=window_epsilon",
    "/lessons?lesson=1",
    "/lessons?lesson=8",
    "/practice?seed=1",
    "/solution?dataset=hand&last=2",
]


def serious_faults(tab):
    violations = tab.page.evaluate("axe.run('.lvq', { resultTypes: ['violations'] }).then(it => it.violations)")
    serious = [it for it in violations if it["impact"] in ("serious", "critical")]
    return [(tab.href[:60], it["id"], node["html"][:160]) for it in serious for node in it["nodes"]]


@pytest.mark.long
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious_in_what_we_render(start_at, scheme):
    tab = start_at(color_scheme=scheme)
    expect(tab.root).to_have_css("color-scheme", scheme)
    tab.page.evaluate(Axe().axe_script)
    tab.type_exercise()
    found = serious_faults(tab.settled())
    for path in PAGES:
        found += serious_faults(tab.jump(path))
    assert found == []


@pytest.mark.long
def test_a_phone_fits_every_page_and_drags_by_touch(start_at):
    tab = start_at("/window", size=(390, 844), touch=True)
    probe = tab.page.get_by_test_id("lvq-probe")
    for _ in range(4):
        probe.press("ArrowLeft")
    tab.says("outside the window")
    box, touch = tab.settled() and probe.bounding_box(), tab.page.context.new_cdp_session(tab.page)
    middle = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    for kind, places in (("Start", [middle]), ("Move", [tab.pixel(-0.1, 3)]), ("End", [])):
        points = [{"x": x, "y": y} for x, y in places]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    tab.says("is in the window")
    for path in PAGES:
        assert tab.jump(path).page.get_by_test_id("stMain").evaluate("it => it.scrollWidth") <= 390, path


def test_tab_reaches_every_control_and_shows_the_focus(start_at):
    tab = start_at()
    for path in ("/?step=1", "/window", "/compare"):
        tab.jump(path).page.evaluate(
            """() => {
                const kinds = 'button, select, input, summary, a, tr[tabindex]';
                const all = document.querySelectorAll(`.lvq :is(${kinds}):not(:disabled)`);
                window.unseen = new Set([...all].filter(it => it.checkVisibility({ visibilityProperty: true })));
                document.addEventListener('focusin', ({ target }) => {
                    if (getComputedStyle(target).outlineStyle !== 'none') unseen.delete(target);
                });
                [...unseen][1].focus();
            }"""
        )
        count = tab.page.evaluate("unseen.size")
        assert count > 10
        tab.key("Shift+Tab", *["Tab"] * (count + 6))
        assert tab.page.evaluate("[...unseen].map(it => it.outerHTML)") == []


def test_the_sentence_is_announced_only_when_paused_and_twelve_classes_differ_in_shape(start_at):
    tab = start_at()
    for press, manner in (("Play", "off"), ("Pause", "polite")):
        tab.press(press)
        expect(tab.sentence).to_have_attribute("aria-live", manner)

    tab.upload("twelve.csv", "\n".join(["a,b,kind", *(f"{n % 13}.5,{n % 7}.5,k{n % 12}" for n in range(120))]).encode())
    shapes = tab.page.locator(".traceprototypes .point").evaluate_all("all => all.map(it => it.getAttribute('d'))")
    keys = tab.page.locator(".lvq-classes b").evaluate_all(
        "all => all.map(it => getComputedStyle(it, ':before').clipPath)"
    )
    assert len(set(shapes)) == len(set(keys)) == 12
