"""What a newcomer and a lecturer see: how much there is, how large it is, and that nothing covers anything."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from lvqviz.link.comparison import PAIRS
from lvqviz.teaching.lesson import lesson_files
from tests.runs.helpers import trained
from tests.service.tab import Tab as ServiceTab

HELPERS = """
    const inView = box => box.width > 0 && box.bottom > 0 && box.right > 0
        && box.top < innerHeight && box.left < innerWidth;
    const shown = it => it.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    const all = selector => [...document.querySelectorAll(selector)].filter(shown);
"""
COUNTS = """
    const [texts, range] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), new Range()];
    let words = 0;
    while (texts.nextNode()) {
        range.selectNode(texts.currentNode);
        if (shown(texts.currentNode.parentElement) && inView(range.getBoundingClientRect()))
            words += texts.currentNode.data.split(/\\s+/).filter(word => /[\\p{L}\\p{N}]/u.test(word)).length;
    }
    const controls = all('a[href], button, input, select, textarea, summary');
    return [words, controls.filter(it => inView(it.getBoundingClientRect())).length];
"""
OVERLAPS = """
    const labels = all('.lvq-area text');
    const marks = all('.traceprototypes .point, [data-drawn=sample], [data-drawn=pointer]');
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    return [labels.length, labels.flatMap((label, index) => [...labels.slice(0, index), ...marks]
        .filter(other => meet(label.getBoundingClientRect(), other.getBoundingClientRect()))
        .map(other => `${label.textContent} over ${other.textContent || 'a mark'}`))];
"""


def read(tab, script):
    return tab.page.evaluate(f"() => {{ {HELPERS} {script} }}")


def typed(sample, prototypes, alpha="0.1"):
    fields = {"samples": sample, "prototypes": prototypes, "variant": "lvq1", "alpha": alpha}
    return "/?" + ServiceTab("?dataset=typed").submit("exercise", **fields).view["query"]


def test_the_first_minute(start_at):
    tab = start_at()
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("Learning Vector Quantization")
    words, controls = read(tab, COUNTS)
    assert 60 < words <= 200
    assert 25 < controls <= 45
    stage, panel = (tab.page.locator(part).bounding_box() for part in (".lvq-stage", ".lvq-panel"))
    assert stage["width"] * stage["height"] > 1.3 * panel["width"] * panel["height"]
    assert tab.paths("window")

    lit = "it => getComputedStyle(it).getPropertyValue('--marked') !== ''"
    term, mark = (tab.page.locator(f"{part} [data-mark=k]").first for part in (".lvq-summary", ".lvq-area"))
    assert not mark.evaluate(lit)
    term.hover()
    assert mark.evaluate(lit)
    tab.page.mouse.move(*tab.pixel(2.3, -0.5))
    assert not term.evaluate(lit)
    assert tab.page.locator(".lvq-summary [data-mark=window]").first.evaluate(lit)

    tab.press("Play")
    tab.at_step(2)
    expect(tab.drawn("sample")).to_have_count(1)
    tab.past_step(100)
    expect(tab.drawn("sample")).to_have_count(0)


@pytest.mark.long
def test_no_label_covers_another_or_a_mark_on_any_opening_step(start_at):
    lessons = (f"/lessons?lesson={number}" for number in range(1, len(lesson_files()) + 1))
    others = ("/window", "/practice?seed=1", "/?dataset=hand", "/?dataset=digits", "/?prototypes=25", "/?bare=1")
    tab = start_at("/?step=0")
    for path in ("/?step=0", *lessons, *(f"/compare?pair={pair}" for pair in PAIRS), *others):
        tab.jump(path)
        count, covered = read(tab, OVERLAPS)
        assert (path, count >= 3, covered) == (path, True, [])


@pytest.mark.long
def test_pull_and_push_are_nearest_to_their_own_prototypes(start_at):
    tab, run, seen = start_at(), trained().run, 0
    for t in np.flatnonzero(run.moved)[:25].tolist():
        tab.scrub(t)
        places = np.array([tab.pixel(*place) for place in run.prototypes_at(t)])
        for label in tab.page.locator(".lvq-area text").filter(has_text=re.compile("pu(ll|sh)$")).all():
            box, sign = label.bounding_box(), 1 if label.text_content().endswith("pull") else -1
            gaps = np.linalg.norm(places - [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2], axis=1)
            assert min(gaps[move.prototype] for move in run[t].moves if move.sign == sign) <= gaps.min() + 3
            seen += 1
    assert seen > 40


def test_moves_and_axes_stay_visible_at_any_scale(start_at):
    tab = start_at(typed("0 0 A", "4 0 B\n-5 3 A", alpha="1"))
    expect(tab.drawn("inset")).to_have_count(0)
    assert tab.view()[1] > 8  # B1 is pushed from 4 to 8
    tab.jump(typed("0 0 A", "4 0 B\n-5 3 A", alpha="0.001"))
    expect(tab.drawn("inset")).to_have_count(1)

    for scale, offset, title in ((1e-12, 0, "in units of 1e−12"), (1, 1e11, "− 1e11")):
        sample, *prototypes = (f"{offset + scale * x} {offset + scale * x} {'AB'[x % 2]}" for x in (2, 1, 8))
        tab.jump(typed(sample, "\n".join(prototypes)))
        expect(tab.page.locator(".xtitle")).to_contain_text(title)
        assert {"2", "4", "6"} <= set(tab.page.locator(".xtick").all_text_contents())


def test_the_working_is_beside_the_stage_on_a_small_laptop(start_at):
    tab = start_at("/?dataset=hand", size=(1024, 700))
    for part in (".lvq-stage", ".lvq-transport", ".lvq-distance[data-mark=j]"):
        expect(tab.page.locator(part)).to_be_in_viewport(ratio=1)


@pytest.mark.long
def test_on_a_phone_one_finger_scrolls_and_two_zoom(start_at):
    tab = start_at(size=(390, 664), touch=True)
    expect(tab.button("Play")).to_be_in_viewport(ratio=1)
    session, home, (x, y) = tab.page.context.new_cdp_session(tab.page), tab.view(), tab.pixel(0.5, 1.3)

    def touch(*paths):
        for turn, places in enumerate(zip(*paths, strict=True)):
            points = [{"x": x + dx, "y": y + dy, "id": finger} for finger, (dx, dy) in enumerate(places)]
            session.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if turn else "touchStart", "touchPoints": points}
            )
            tab.frames_later(2)
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    touch([(-reach, 0) for reach in range(40, 100, 10)], [(reach, 0) for reach in range(40, 100, 10)])
    tab.link_has(view=...)
    zoomed = tab.view()
    assert zoomed[1] - zoomed[0] < 0.6 * (home[1] - home[0])
    touch([(150, -up) for up in range(0, 120, 15)])
    tab.until("document.querySelector('[data-testid=stMain]').scrollTop > 30")
    assert tab.view() == zoomed

    for path, later in (("/lessons?lesson=3", ".lvq-closing"), ("/practice?seed=1", ".lvq-reply")):
        tab.jump(path)
        assert tab.page.locator(".lvq-stage").bounding_box()["y"] < tab.page.locator(later).bounding_box()["y"]
    tab.page.set_viewport_size({"width": 844, "height": 390})
    for path in ("/?step=1", "/compare?step=1", "/lessons?lesson=3"):
        tab.jump(path)
        expect(tab.button("Play")).to_be_in_viewport(ratio=1)
        area, play = tab.page.locator(".lvq-area").first.bounding_box(), tab.button("Play").bounding_box()
        assert area["height"] > 150
        assert area["y"] + area["height"] < play["y"]
        tab.button("Play").click(trial=True)


def test_both_plots_fill_their_stages_after_a_pair_with_longer_words(start_at):
    tab = start_at("/compare?pair=signs")
    tab.sidebar.get_by_text("GLVQ and GMLVQ").click()
    tab.link_has(variant="glvq")
    tab.settled().until(
        """() => [...document.querySelectorAll('.lvq-stage')].every(
            stage => Math.abs(stage.clientHeight - stage.querySelector('.main-svg').clientHeight) < 2)"""
    )
