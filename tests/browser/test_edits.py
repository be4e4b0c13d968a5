import numpy as np
from playwright.sync_api import expect


def test_dragging_a_prototype_changes_the_verdict_but_not_the_past(start_at):
    tab = start_at("/?dataset=hand&step=1")
    tab.says("outside the window")
    tab.drag((3, 1), (0.5, 2), release=False)
    tab.says("in the window")
    tab.page.mouse.up()
    tab.settled().link_has(edits=...)
    expect(tab.page.get_by_label("Edited at step 1")).to_have_count(1)
    moved = tab.markers("prototypes")
    assert np.allclose(moved[0], (0.5, 2), atol=0.03)
    tab.reload().shows(moved)
    tab.press("Back")
    tab.settled().shows([(2, 2), (2, 6), (8, 2), (8, 6)])
    tab.press("Undo")
    tab.link_has(edits=None, step=1)
    tab.settled().shows([(3, 1), (2, 6), (10, 3), (8, 6)])
    tab.press("Redo")
    tab.settled().press("Step")
    tab.settled().shows(moved)


def test_a_press_takes_the_nearer_of_two_close_prototypes(start_at):
    tab = start_at("/window?prototypes=0_0_0_1~0.15_0_1_1")
    tab.drag((0, 0), (-3, 2))
    assert np.allclose(tab.settled().markers("prototypes"), [(-3, 2), (0.15, 0)], atol=0.03)


def test_picking_adding_and_removing(start_at):
    tab = start_at("/?dataset=hand&step=1")
    tab.pick("Edit", "Pick")
    tab.click(10, 1)
    expect(tab.page.locator(".lvq-steps li").first).to_contain_text("(10, 1)")

    tab.pick("Edit", "Add")
    tab.at_step(0)
    tab.page.mouse.dblclick(*tab.pixel(5, 5))
    assert len(tab.settled().markers("prototypes")) == 5
    tab.click(8, 6)
    assert len(tab.settled().markers("prototypes")) == 4
    tab.click(8, 2)
    expect(tab.alert).to_contain_text("last prototype of class B")
    assert len(tab.settled().markers("prototypes")) == 4


def test_drawing_from_an_empty_plane(start_at):
    tab = start_at("/?dataset=drawn")
    tab.says("no points yet")
    tab.click(-2, 0)
    tab.says("Add points of a second class")
    tab.nudge("Learning rate α")
    tab.link_has(alpha=0.11, edits=...)
    assert np.allclose(tab.settled().markers("points"), [(-2, 0)], atol=0.03)
    tab.page.locator(".lvq-hint [data-set=brush]").nth(1).click()
    tab.settled().drag((1, -2), (3, 2))
    tab.says("sample")
    points = tab.settled().markers("points")
    assert len(points) > 4

    tab.pick("Edit", "Erase")
    tab.click(*points[-1])
    tab.settled().shows(points[:-1], "points")
    tab.press("Undo")
    tab.settled().shows(points, "points")


def test_edits_by_keyboard_alone(start_at):
    tab = start_at("/?dataset=hand")
    assert tab.lift("A1")["step"] == "0"
    assert tab.markers("prototypes")[0][1] > 2.1
    tab.button("Edit").press("Enter")
    tab.button("Draw").press("Enter")
    tab.page.get_by_test_id("lvq-cursor").press("ArrowLeft")
    tab.page.get_by_test_id("lvq-cursor").press("Enter")
    assert len(tab.settled().markers("points")) == 9
