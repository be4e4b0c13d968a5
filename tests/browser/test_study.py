import re

from playwright.sync_api import expect

from lvqviz.lessons.lesson import lesson_files, read_lesson
from lvqviz.lessons.practice import question
from lvqviz.lessons.slips import EPSILON


def test_a_newcomer_goes_from_the_playground_through_every_lesson(open_tab):
    tab = open_tab()
    tab.page.get_by_role("link", name="New to LVQ?").click()
    for number, path in enumerate(lesson_files(), 1):
        heading = read_lesson(path).heading
        tab.link_has(lesson=number)
        expect(tab.page.get_by_role("heading", level=1)).to_contain_text(heading.title)
        expect(tab.root).to_have_attribute("data-lesson", heading.stage)
        assert tab.trace("prototypes")
        tab.page.get_by_test_id("stRadio").get_by_text(heading.answers[heading.right - 1], exact=True).click()
        tab.press("Tell me why")
        expect(tab.page.locator("blockquote")).to_contain_text("You predicted right")
        tab.press("Next lesson" if path != lesson_files()[-1] else "Go on to practice")
    expect(tab.button("Check")).to_be_visible()


def test_a_lesson_s_control_acts_and_it_opens_in_the_playground(open_tab):
    tab = open_tab("/lessons?lesson=2")
    tab.press("Step")
    tab.says("B1 is pushed")
    tab.choose("Variant", "VQ (ignores labels)")
    tab.says("whatever its class")
    tab.press("Tell me why")
    tab.press("Open in the playground")
    tab.link_has(dataset="typed", variant="vq", edits=...)
    tab.button("Share").wait_for()
    assert tab.trace("prototypes") == [[2, 2], [8, 2]]


def test_a_change_at_the_end_of_a_lesson_s_run_rewinds_it(open_tab):
    tab = open_tab("/lessons?lesson=4")
    tab.press("Go to the end")
    tab.at_step(500)
    tab.nudge("Learning rate α")
    tab.at_step(0)


def test_the_first_lesson_classifies_the_dragged_point(open_tab):
    tab = open_tab("/lessons?lesson=99")
    expect(tab.notices).to_contain_text("no lesson “99”")
    box = tab.page.get_by_test_id("lvq-probe").bounding_box()
    tab.page.mouse.move(box["x"] + 17, box["y"] + 17)
    tab.page.mouse.down()
    for place, label in (((-1, 0.9), "A"), ((1.2, -0.9), "B")):
        tab.page.mouse.move(*tab.pixel(*place))
        tab.says(f"x gets class {label}")


def test_practice_holds_the_answer_back_and_names_a_slip(open_tab):
    number, asked = next(
        (n, it)
        for n in range(200)
        if (it := question("lvq3", 1, n)).kind == "lands" and it.context.step.case.by_epsilon
    )
    tab = open_tab(f"/practice?variant=lvq3&seed=1&number={number}")
    assert not re.search("pulled|≈", tab.root.text_content())
    assert tab.trace("window") == tab.trace("borders") == []
    tab.press("Check")
    expect(tab.page.get_by_role("alert")).to_contain_text("whole answer")
    before, x = asked.context.learner.prototypes[asked.asked_of], asked.context.step.x
    for axis, value in zip(("x₁", "x₂"), before + asked.probe.alpha * (x - before), strict=True):
        tab.page.get_by_label(f"{axis}, to two decimals").fill(f"{value:.2f}")
    tab.press("Check")
    expect(tab.page.locator("blockquote")).to_contain_text(EPSILON)
    expect(tab.marks("pull")).to_have_count(2)
    expect(tab.page.locator(".lvq-tally tr", has_text="both same")).to_contain_text("0 of 1")
    tab.press("Next question")
    expect(tab.root).to_have_attribute("data-revealed", "false")


def test_a_worksheet_and_its_key_each_print_on_one_page(open_tab):
    tab = open_tab("/practice")
    tab.page.get_by_text("A worksheet to print").click()
    for name in ("Worksheet for LVQ3", "its answer key"):
        with tab.page.context.expect_page() as opened:
            tab.page.get_by_role("link", name=name).click()
        opened.value.wait_for_load_state()
        assert ("At the end" in opened.value.content()) == ("key" in name)
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", opened.value.pdf(format=paper))) == 1
