import numpy as np
from playwright.sync_api import expect


def count_is(tab, trace, count):
    script = (
        "([name, count]) => document.querySelector('.lvq-plot').data.find(it => it.name === name)?.x.length === count"
    )
    tab.until(script, [trace, count])


def test_dragging_a_prototype_changes_the_verdict_but_not_the_past(open_tab):
    tab = open_tab("/?dataset=hand&step=1")
    tab.says("outside the window")
    tab.drag((3, 1), (0.5, 2), release=False)
    tab.says("in the window")
    tab.page.mouse.up()
    tab.link_has(edits=...)
    expect(tab.page.get_by_label("Edited at step 1")).to_have_count(1)
    moved = tab.trace("prototypes")
    assert np.allclose(moved[0], (0.5, 2), atol=0.03)
    assert open_tab(tab.page.url).trace("prototypes") == moved
    tab.press("Back")
    tab.at_step(0)
    assert tab.trace("prototypes")[0] == [2, 2]
    tab.press("Step")
    tab.press("Undo")
    tab.link_has(edits=None, step=1)
    assert tab.trace("prototypes")[0] == [3, 1]


def test_a_clicked_point_becomes_the_next_sample(open_tab):
    tab = open_tab("/?dataset=hand&step=1")
    tab.press("Pick")
    tab.click(10, 1)
    expect(tab.page.locator(".lvq-steps li").first).to_contain_text("(10, 1)")


def test_adding_and_removing_prototypes(open_tab):
    tab = open_tab("/?dataset=hand&step=3")
    tab.press("Add")
    tab.at_step(0)
    tab.click(5, 5)
    count_is(tab, "prototypes", 5)
    tab.click(8, 6)
    count_is(tab, "prototypes", 4)
    tab.click(8, 2)
    expect(tab.notices).to_contain_text("last prototype of class B")
    assert len(tab.trace("prototypes")) == 4


def test_drawing_from_an_empty_plane(open_tab):
    tab = open_tab("/?dataset=drawn")
    tab.says("no points yet")
    tab.click(-2, 0)
    tab.says("Add points of a second class")
    tab.nudge("Learning rate α")
    tab.link_has(alpha=0.11, edits=...)
    assert len(tab.points("circle")) == 1
    tab.notices.get_by_role("button", name="B", exact=True).click()
    tab.drag((1, -2), (3, 2))
    tab.says("sample")
    brushed = len(tab.points("diamond"))
    assert brushed > 3
    tab.press("Erase")
    tab.click(*tab.points("diamond")[0])
    count_is(tab, "points", brushed)
    tab.press("Undo")
    count_is(tab, "points", brushed + 1)

    tab.choose("Dataset", "Moons")
    expect(tab.notices).to_contain_text("made on other data")
    tab.link_has(edits=None)
    tab.choose("Dataset", "Draw your own")
    tab.link_has(edits=..., dataset="drawn")
    tab.page.reload()
    tab.says("sample")
    assert len(tab.points("diamond")) == brushed


def test_a_typed_exercise_and_a_bad_cell(open_tab):
    tab = open_tab()
    tab.press("Type")
    tab.press("Cancel")
    tab.press("Step")
    tab.link_has(dataset="moons", step=1)
    tab.press("Type")
    cell = tab.page.get_by_label("Points, row 1, x₁")
    cell.fill("three")
    tab.page.get_by_label("Sample order", exact=True).last.fill("1 1")
    tab.press("Apply")
    expect(tab.page.get_by_role("dialog")).to_contain_text("Points, row 1: x₁ is “three”")
    expect(cell).to_have_value("three")
    cell.fill("2,5")
    tab.press("Apply")
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    tab.link_has(dataset="typed", edits=...)
    tab.press("Go to the end")
    tab.at_step(2)
    # x = (2.5, 1): d = 1.5 and √7.25, so A1 is pulled to (1.75, 1) and B1 pushed; the second time x is outside.
    assert tab.trace("prototypes") == [[1.75, 1], [6.25, 2.5]]


def test_edits_by_keyboard_alone(open_tab):
    tab = open_tab("/?dataset=hand")
    tab.page.get_by_role("button", name="Prototype A1").press("ArrowUp")
    tab.link_has(edits=..., step=0)
    assert tab.trace("prototypes")[0][1] > 2.1
    tab.button("Draw").press("Enter")
    tab.page.get_by_test_id("lvq-cursor").press("ArrowLeft")
    tab.page.get_by_test_id("lvq-cursor").press("Enter")
    count_is(tab, "points", 9)


def test_what_would_happen_here(open_tab):
    tab = open_tab("/?dataset=hand")
    tab.page.get_by_label("What would happen here").select_option("0")
    tab.link_has(effects=0)
    expect(tab.page.locator(".lvq-outcomes span")).to_have_count(5)
    assert max(x for x, _ in tab.trace("effect-pull-push")) == 5 == min(x for x, _ in tab.trace("effect-push-pull"))
