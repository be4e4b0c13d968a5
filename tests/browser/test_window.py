import numpy as np
from playwright.sync_api import expect

import lvqviz


def test_the_verdict_flips_across_a_circle_during_a_drag(open_tab):
    tab = open_tab("/window")
    (centre, radius), _ = lvqviz.window_circles((-2, 0), (2, 0), 0.3)
    way = np.array([0.6, 0.8])
    tab.drag((-0.5, 2), centre + (radius - 0.08) * way, release=False)
    tab.says("outside the window")
    tab.page.mouse.move(*tab.pixel(*centre + (radius + 0.08) * way))
    tab.says("is in the window")
    assert np.allclose(np.linalg.norm(tab.trace("circles")[:5] - centre, axis=1), radius)


def test_w_acts_while_it_is_dragged(open_tab):
    tab = open_tab("/window?show=waist_win")
    expect(tab.root).to_contain_text("waist 1.2")
    expect(tab.root).to_contain_text("0.5505")
    slider = tab.page.get_by_label("Window width w").bounding_box()
    tab.page.mouse.move(slider["x"] + 0.3 * slider["width"], slider["y"] + 12)
    tab.page.mouse.down()
    tab.page.mouse.move(slider["x"] - 5, slider["y"] + 12, steps=5)
    expect(tab.notices).to_contain_text("the window is empty")
    assert tab.trace("window") == []
    tab.page.mouse.move(slider["x"] + slider["width"] + 5, slider["y"] + 12, steps=5)
    expect(tab.notices).to_contain_text("circles have shrunk")


def test_every_case_can_be_reached_and_applied(open_tab):
    tab = open_tab("/window")
    lit = tab.page.locator("tr[aria-current]")
    expect(lit).to_contain_text("j other, k same")
    for press, case in (
        ("Sample x: class A", "j same, k other"),
        ("B1: class A", "both same"),
        ("Sample x: class B", "both other"),
    ):
        tab.press(press)
        expect(lit).to_contain_text(case)
    expect(tab.button("Apply")).to_be_disabled()
    tab.press("A2: class B")
    expect(lit).to_contain_text("j other, k same")
    tab.press("Apply")
    tab.link_has(prototypes="-2.45_-0.6_0_1~1.25_0.6_1_1")


def test_every_topic_opens_with_a_third_prototype_and_the_link_carries_it(open_tab):
    tab = open_tab("/window")
    tab.press("Add a prototype")
    for summary in tab.page.locator("details:has(.lvq-topic) summary").all():
        summary.click()
    expect(tab.page.locator(".lvq-topic:has(p)")).to_have_count(8)
    tab.link_has(show="outside_waist_centres_strip_contours_profile_derivation_win")
    again = open_tab(tab.page.url)
    expect(again.page.locator(".lvq-topic:has(p)")).to_have_count(8)
    assert again.trace("prototypes") == tab.trace("prototypes")
    assert len(tab.trace("prototypes")) == 3


def test_coincident_prototypes(open_tab):
    tab = open_tab("/window?prototypes=1_1_0_1~1_1_1_1&show=waist_centres_profile_strip_contours")
    expect(tab.notices).to_contain_text("coincide")
    tab.says("in the window")


def test_examining_a_step_and_widening_w_until_it_is_inside(open_tab):
    tab = open_tab("/?step=2")
    tab.says("outside the window")
    prototypes = tab.trace("prototypes")
    tab.press("Examine this step")
    tab.page.get_by_test_id("lvq-probe").wait_for()
    tab.says("outside the window")
    assert tab.trace("prototypes") == prototypes
    tab.page.get_by_label("Window width w").fill("0.9")
    tab.says("is in the window")
    tab.visit("Playground")
    tab.link_has(step=2, window=0.3)


def test_keyboard_and_touch(open_tab):
    tab = open_tab("/window", size=(390, 844), has_touch=True, is_mobile=True)
    for _ in range(4):
        tab.page.get_by_test_id("lvq-probe").press("ArrowLeft")
    tab.says("outside the window")
    box = tab.page.get_by_test_id("lvq-probe").bounding_box()
    touch = tab.page.context.new_cdp_session(tab.page)
    for kind, places in (("Start", [(box["x"] + 17, box["y"] + 17)]), ("Move", [tab.pixel(-0.1, 3)]), ("End", [])):
        touch.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": y} for x, y in places]}
        )
    tab.says("is in the window")
