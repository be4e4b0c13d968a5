"""Fingers that pinch or scroll change nothing but the view."""

import pytest
from playwright.sync_api import expect


class Fingers:
    def __init__(self, tab):
        self.tab, self.session = tab, tab.page.context.new_cdp_session(tab.page)

    def at(self, kind, *places):
        points = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(places)]
        self.session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        self.tab.frames_later(1)

    def swipe(self, element, share, across=0, down=0):
        """Starts at this share of the element's width. With no distance, it is a tap."""
        self.tab.until("!document.getAnimations().length")
        element.scroll_into_view_if_needed()
        box = element.bounding_box()
        x, y = box["x"] + share * box["width"], box["y"] + box["height"] / 2
        self.at("Start", (x, y))
        for part in range(1, 7) if across or down else ():
            self.at("Move", (x + across * part / 6, y + down * part / 6))
        self.tab.frames_later(8)  # A finger that has come to rest starts no fling.
        self.at("End")
        return self.tab.settled()


@pytest.fixture
def fingers(start_at):
    return Fingers(start_at("/?dataset=hand&step=1", size=(1180, 700), touch=True))


def test_a_pinch_that_starts_on_a_prototype_only_zooms(fingers):
    tab = fingers.tab
    for path in ("/?dataset=hand&step=1", "/window"):
        link, prototypes, (left, right, *_) = tab.jump(path).link_has(), tab.markers("prototypes"), tab.view()
        x, y = tab.pixel(*prototypes[0])
        fingers.at("Start", (x, y))
        fingers.at("Move", (x - 20, y))
        tab.settled()
        fingers.at("Start", (x - 20, y), (x + 40, y))
        tab.settled()
        for spread in (10, 20, 30):
            fingers.at("Move", (x - 20 - spread, y), (x + 40 + spread, y))
        fingers.at("End")
        after = tab.settled().link_has(view=...)
        assert after == link | {"view": after["view"]}
        assert tab.view()[1] - tab.view()[0] < 0.8 * (right - left)
        tab.shows(prototypes[:1] + tab.markers("prototypes")[1:])

    href = tab.href
    fingers.swipe(tab.page.get_by_test_id("lvq-handle").first, 0.5, down=40)
    assert tab.href != href


@pytest.mark.long
def test_a_slider_takes_a_slide_or_a_tap_and_no_vertical_swipe(fingers):
    tab = fingers.tab
    streamlits = tab.sidebar.get_by_test_id("stSlider").filter(has_text="Window width w").get_by_role("group")
    sliders = (
        ("/?step=5", "step", tab.page.get_by_label("Timeline"), 2000),
        ("/?step=5", "window", streamlits, 1),
        ("/window", "window", tab.page.get_by_role("slider", name="Window width w"), 1),
    )
    for path, name, slider, most in sliders:
        href = tab.jump(path).href
        for share in (0.3, 0.8):  # The first is on the thumb of w.
            assert fingers.swipe(slider, share, across=3, down=-60).href == href
        for start, end in ((0.7, 0.7), (0.9, 0.5)):
            fingers.swipe(slider, start, (end - start) * slider.bounding_box()["width"])
            tab.until(f"Math.abs(new URLSearchParams(location.search).get('{name}') / {most} - {end}) < 0.05")
    tab.press("Undo")
    assert float(tab.settled().link_has()["window"]) == pytest.approx(0.7, abs=0.05)
    shown = slider.input_value()
    fingers.swipe(slider, 0.1, down=-60)
    expect(slider).to_have_value(shown)


def test_a_tap_selects_a_prototype_and_the_key_leaves_it_in_view(start_at):
    tab = start_at("/", size=(390, 844), touch=True)
    x, y = tab.pixel(*tab.markers("prototypes")[3])
    tab.page.touchscreen.tap(x, y)
    tab.link_has(selected=3)
    key = tab.settled().page.locator(".lvq-area rect").first.bounding_box()
    assert not key["y"] < y < key["y"] + key["height"]


def test_the_window_page_has_its_verdict_in_view_and_each_distance_by_its_own_line(start_at):
    sides = set()
    for width in (390, 470, 640):
        tab = start_at("/window", size=(width, 900), touch=True)
        expect(tab.sentence).to_be_in_viewport(ratio=1)
        for label in tab.page.locator(".lvq-area text:has(tspan)").all():
            box = label.bounding_box()
            sides.add((label.text_content()[:2], box["x"] + box["width"] / 2 < tab.pixel(-0.5, 2)[0]))
    assert sides == {("dj", True), ("dk", False)}


def test_apply_brings_the_stage_into_view(start_at):
    tab = start_at("/window", size=(390, 844), touch=True)
    tab.press("Apply")
    expect(tab.page.locator(".lvq-area")).to_be_in_viewport(ratio=0.95)
    header = tab.page.get_by_test_id("stHeader").bounding_box()
    assert tab.page.locator(".lvq-area").bounding_box()["y"] >= header["y"] + header["height"]
