import numpy as np
import pytest
from playwright.sync_api import expect

import lvqviz


def test_the_verdict_and_the_window_follow_a_drag(start_at):
    tab = start_at("/window")
    remark = tab.page.locator(".lvq-special")
    (centre, radius), _ = lvqviz.window_circles((-2, 0), (2, 0), 0.3)
    way = np.array([0.6, 0.8])
    tab.drag((-0.5, 2), centre + (radius - 0.08) * way, release=False)
    tab.says("outside the window")
    tab.page.mouse.move(*tab.pixel(*centre + (radius + 0.08) * way))
    tab.says("is in the window")
    tab.page.mouse.up()
    assert np.allclose(np.linalg.norm(tab.settled().paths("circles")[0] - centre, axis=1), radius, atol=0.01)
    tab.press("Undo")
    tab.link_has(sample="-0.5_2_1")  # The whole drag is one change.

    tab.jump("/window?show=waist_win")
    expect(tab.root).to_contain_text("waist 1.2")
    expect(tab.root).to_contain_text("0.5505")
    slider = tab.page.get_by_label("Window width w").bounding_box()
    middle = slider["y"] + slider["height"] / 2
    tab.page.mouse.move(slider["x"] + 0.3 * slider["width"], middle)
    tab.page.mouse.down()
    tab.page.mouse.move(slider["x"] - 5, middle, steps=5)
    expect(remark).to_contain_text("the window is empty")
    assert tab.settled().paths("window") == []
    tab.page.mouse.move(slider["x"] + slider["width"] + 5, middle, steps=5)
    expect(remark).to_contain_text("circles have shrunk")


def test_every_case_can_be_reached_and_applied(start_at):
    tab = start_at("/window?arithmetic=1&table=1")
    lit = tab.page.locator("tr[aria-current]:visible").first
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


@pytest.mark.long
def test_more_prototypes_and_every_topic(start_at):
    tab = start_at("/window")
    tab.button("Add a prototype").dblclick(delay=50)
    assert len(tab.settled().markers("prototypes")) == 3
    tab.press("Add a prototype")
    tab.settled().page.get_by_role("button", name="Remove").nth(2).click()
    prototypes = tab.settled().markers("prototypes")
    assert len(prototypes) == 3
    for topic in tab.page.locator("[data-do=topic]").all():
        topic.click()
        expect(tab.settled().page.locator(".lvq-topic:has(p)")).to_be_in_viewport(ratio=1)
    tab.link_has(show="derivation")
    tab.reload().shows(prototypes)
    expect(tab.page.locator(".lvq-topic:has(p)")).to_have_count(1)

    tab.jump("/window?prototypes=1_1_0_1~1_1_1_1&show=waist_centres_profile_strip_contours")
    expect(tab.page.locator(".lvq-special")).to_contain_text("coincide")
    tab.says("in the window")


@pytest.mark.long
def test_a_sample_out_of_view_can_be_taken_at_the_edge(start_at):
    tab = start_at("/window?sample=40_0_1")
    expect(tab.page.get_by_test_id("lvq-probe")).to_be_in_viewport(ratio=0.5)
    tab.page.get_by_test_id("lvq-probe").press("ArrowLeft")
    assert float(tab.settled().link_has()["sample"].split("_")[0]) < 10
