"""The rule's table and its switches."""

import numpy as np
from playwright.sync_api import expect

from tests.runs.helpers import trained


def test_switches_retrain_at_the_same_step_and_undo_takes_one_back(start_at):
    tab = start_at("/?step=300")
    tab.page.get_by_text("Change the rule").click()
    tab.page.evaluate("reader.slow(300)")  # The second switch is used before the first is answered.
    for role in "jk":
        tab.page.get_by_label(f"{role}: both other, in the window").select_option(label="push")
    tab.link_has(variant="own", rule="pp_PX_XP_XX_00_00_00_00", step="300")
    tab.page.evaluate("reader.slow(0)")
    tab.shows(trained("variant=own&rule=pp_PX_XP_XX_00_00_00_00").run.prototypes_at(300))
    expect(tab.page.locator("tr[data-changed]")).to_contain_text("both other")
    tab.press("Undo")
    tab.link_has(rule="pp_PX_XP_X0_00_00_00_00")
    expect(tab.page.get_by_label("k: both other, in the window")).to_have_value("10 0")
    tab.pick("Presets", "LVQ2 as in Hagan")
    tab.link_has(variant="lvq2-hagan", rule=None)


def test_in_slow_motion_each_answer_rules_out_lines(start_at):
    tab = start_at("/?phase=sample")
    table = tab.page.get_by_test_id("lvq-rule")
    for left, lit in ((5, 0), (2, 0), (1, 0), (1, 1)):
        expect(table.locator("tbody tr:not(.lvq-later)")).to_have_count(left)
        expect(table.locator("[aria-current=true]")).to_have_count(lit)
        tab.press("Step")


def test_pointing_at_a_line_shades_where_it_applies(start_at):
    tab = start_at("/window")
    line = tab.page.get_by_test_id("lvq-rule").get_by_role("row")
    is_shaded = """(places) => {
        const fill = document.querySelector('.tracepointed .js-fill[d]');
        const inverse = fill?.getScreenCTM().inverse();
        return places.map(([x, y]) => Boolean(fill?.isPointInFill(new DOMPoint(x, y).matrixTransform(inverse))));
    }"""
    # The sample is of class B and lies on A1's side of the window. Each prototype lies outside it.
    boxes = [it.bounding_box() for it in tab.page.locator(".lvq-handle").all()]
    places = [np.add([it["x"], it["y"]], [it["width"] / 2, it["height"] / 2]).tolist() for it in boxes]
    for words, shaded in (("j other, k same", "false,false,true"), ("outside the window", "true,true,false")):
        line.filter(has_text=words).hover()
        tab.until(f"places => String(({is_shaded})(places)) === '{shaded}'", places)


def test_a_lessons_list_has_room_for_its_numbers(start_at):
    steps = start_at("/lessons?lesson=12").page.locator(".lvq-prose ol")
    assert steps.locator("li").first.bounding_box()["x"] > steps.bounding_box()["x"] + 15
