"""An exercise goes in through the dialog, and a worked solution comes out."""

import csv
import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.service.tab import Tab as ServiceTab
from tests.teaching.test_exercise import CASES

SAMPLES, PROTOTYPES = "2,5 1 A\n2,5 1 A", "1 1 A\n5 2 B"


def type_exercise(tab, samples, prototypes, order="", queries="", **settings):
    tab.type_exercise()
    boxes = {"Samples": samples, "Prototypes": prototypes, "Sample order": order, "Vectors to classify": queries}
    for name, text in boxes.items():
        tab.box(name).fill(text)
    for name, value in settings.items():
        field = tab.page.get_by_role("dialog").locator(f"[name={name}]")
        (field.select_option if name in ("variant", "schedule") else field.fill)(str(value))
    tab.press("Apply")
    return tab.settled()


@pytest.mark.long
def test_course_exercises_end_as_published(start_at):
    tab = start_at("/?dataset=typed&start=random&order=random")
    # These two use every box and setting of the dialog that any does. The others are checked without a browser.
    paths = [path for path in CASES if path.stem in ("coincident-start", "sixteen-features")]
    assert len(paths) == 2
    for path in paths:
        case = json.loads(path.read_text(encoding="utf-8"))
        type_exercise(
            tab, case["samples"], case["prototypes"], case["order"], case.get("query", ""), **case["settings"]
        )
        expect(tab.page.get_by_role("dialog")).to_have_count(0)
        tab.pick("Jump", "Go to the end")
        width = len(case["expected"][0])
        _, *rows = csv.reader(tab.download("Prototypes as CSV").decode("utf-8-sig").splitlines())
        tab.key("Escape")
        np.testing.assert_allclose(np.array([row[-width:] for row in rows], float), case["expected"], atol=1e-9)
        if width == 2:
            tab.shows(case["expected"])
        if "query" in case:
            tab.link("Worked solution").click()
            expect(tab.page.locator(".lvq-classified")).to_contain_text(f"class is {case['query_class']}")
            tab.back()


@pytest.mark.long
def test_a_mistake_names_its_line_and_nothing_typed_is_lost(start_at):
    tab = start_at("/?dataset=xor&step=5")
    before = tab.href
    tab.type_exercise()
    tab.press("Cancel")
    type_exercise(tab, "2,5 1 A\n2,5 three A", PROTOTYPES, variant="lvq2", alpha=0.5)
    expect(tab.page.get_by_role("dialog").get_by_role("alert")).to_contain_text(re.compile("Samples, line 2.*three"))
    assert tab.href == before
    tab.reload().type_exercise()
    expect(tab.box("Samples")).to_have_value("2,5 1 A\n2,5 three A")
    tab.box("Samples").fill(SAMPLES)
    expect(tab.page.get_by_role("group", name="How it was read")).to_contain_text("Samples: 2, with 2 features")
    tab.press("Apply")
    tab.settled().pick("Jump", "Go to the end")
    # x = (2.5, 1): d = 1.5 and √7.25, so A1 is pulled to (1.75, 1) and B1 pushed; the second time x is outside.
    tab.shows([(1.75, 1), (6.25, 2.5)])
    tab.press("Undo")
    assert tab.settled().href == before
    tab.press("Redo")

    tab.settled().open_group("More")
    tab.box("Exact α").fill("0,002")
    tab.key("Enter")
    tab.settled().link_has(dataset="typed", alpha=0.002)


def test_classifying_the_worked_solution_and_where_i_went_wrong(start_at):
    tab = type_exercise(start_at("/?dataset=typed"), "2 1 A\n4 2 A", PROTOTYPES, variant="lvq1", alpha=0.5)
    edits = tab.link_has()["edits"]
    tab.pick("Edit", "Classify")
    tab.click(4, 1.5)
    tab.says("B1 is the nearest prototype, so x gets class B")
    tab.box("Point to classify").fill("1 2 3")
    tab.key("Enter")
    expect(tab.page.locator(".lvq-hint").get_by_role("alert")).to_contain_text("2")
    tab.box("Point to classify").fill("4 5")
    tab.key("Enter")
    tab.link_has(point="4_5", edits=edits, step=0)
    expect(tab.page.locator(".lvq-classified")).to_contain_text(re.compile("25.*5.*10.*3.162"))

    tab.link("Worked solution").click()
    expect(tab.page.locator(".lvq-after").last).to_contain_text(re.compile(r"A1.*\(1.5, 1\).*B1.*\(5.5, 2\)"))
    verdict = tab.page.locator(".lvq-check").get_by_role("status")
    for mine, said in (("1.5 1\n5.5 2", "agree"), ("1.5 1\n4.5 2", "One slip"), ("1.7 1\n5.9 2", "No known slip")):
        tab.box("My prototypes").fill(mine)
        tab.press("Check")
        expect(verdict).to_contain_text(said)
    tab.choose("Decimals", "3")
    tab.link_has(decimals=3)
    tab.reload()
    expect(tab.box("My prototypes")).to_have_value("1.7 1\n5.9 2")

    tab.jump("/solution?dataset=hand&epochs=3")
    expect(tab.page.locator(".lvq-solved[data-step]")).to_have_count(24)
    tab.page.emulate_media(media="print")
    expect(tab.button("Print")).to_be_hidden()
    expect(tab.link("Compare")).to_be_hidden()
    assert 3 < len(re.findall(rb"/Type /Page\b", tab.page.pdf(format="A4"))) < 24  # It is not cut off after a page.


# Each pair of neighbouring digits or brackets on one line of a text, where the second is drawn left of the first.
TURNED_ROUND = """() => {
  const [turned, walker] = [[], document.createTreeWalker(document.querySelector(".lvq"), NodeFilter.SHOW_TEXT)];
  for (let node; (node = walker.nextNode()); )
    for (const { 0: pair, index } of node.data.matchAll(/\\(\\d[\\d.]*, \\d/g)) {
      const [first, last] = [index + 1, index + pair.length - 1].map((at) => {
        const range = new Range();
        range.setStart(node, at);
        range.setEnd(node, at + 1);
        return range.getBoundingClientRect();
      });
      if (first.width && first.top === last.top) turned.push(first.left > last.left);
    }
  return turned;
}"""


def test_names_that_run_from_right_to_left_leave_coordinates_as_they_are(start_at):
    fields = {
        "samples": "عينة = (1, 2) تفاح\n(3, 4) موز",
        "prototypes": "أول = (0, 1) تفاح\n(5, 6) موز",
        "queries": "سؤال = (1, 3)",
    }
    tab, query = start_at("/?dataset=typed"), ServiceTab("?dataset=typed").submit("exercise", **fields).view["query"]
    for path in (f"/?{query}&table=1", f"/?{query}&tool=classify&point=1_3", f"/solution?{query}"):
        assert set(tab.jump(path).frame.evaluate(TURNED_ROUND)) == {False}


def test_typed_prototypes_end_a_start_from_the_samples(start_at):
    tab = start_at("/?dataset=typed")
    tab.type_exercise()
    start = tab.page.get_by_label("Starting prototypes")
    start.select_option("skip")
    tab.box("Prototypes").fill("")
    expect(start).to_have_value("skip")
    tab.box("Prototypes").fill(PROTOTYPES)
    expect(start).to_have_value("")
