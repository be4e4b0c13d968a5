import re

import pytest
from playwright.sync_api import expect

from lvqviz.teaching.lesson import lesson_files, read_lesson
from lvqviz.teaching.questions import question
from lvqviz.teaching.slips import EPSILON


def test_a_newcomer_goes_from_the_playground_through_lessons_to_practice(start_at):
    """test_look.py opens the lessons in between."""
    tab, files = start_at(), lesson_files()

    def answer(number):
        heading = read_lesson(files[number - 1]).heading
        tab.link_has(lesson=number)
        expect(tab.page.get_by_role("heading", level=1)).to_contain_text(heading.title)
        assert tab.settled().markers("prototypes")
        tab.page.get_by_role("radio", name=heading.answers[heading.right - 1], exact=True).check()
        tab.press("Tell me why")
        expect(tab.page.locator("blockquote")).to_contain_text("You predicted right")

    tab.link("New to LVQ? Start here").click()
    answer(1)
    tab.link("Next lesson").click()
    answer(2)
    tab.jump(f"/lessons?lesson={len(files)}")
    answer(len(files))
    tab.link("Go on to practice").click()
    expect(tab.button("Check")).to_be_visible()
    tab.visit("Lessons")
    tab.open_menu("All lessons")
    expect(tab.root).to_contain_text(f"3 of {len(files)} done")


@pytest.mark.long
def test_a_lesson_keeps_its_state_over_a_reload_and_into_the_playground(start_at):
    tab = start_at("/lessons?lesson=2")
    tab.press("Step")
    tab.says("B1 is pushed")
    tab.choose("Variant", "VQ (ignores labels)")
    tab.choose("Speed", "10 steps a second")
    tab.page.mouse.move(*tab.pixel(5, 2))
    tab.page.mouse.wheel(0, 100)
    view = tab.link_has(view=...)["view"]
    tab.page.get_by_role("radio").first.check()
    prototypes = tab.settled().markers("prototypes")
    tab.reload().says("whatever its class")
    expect(tab.page.get_by_role("radio").first).to_be_checked()
    tab.press("Tell me why")
    tab.link("Open in the playground").click()
    tab.link_has(dataset="typed", variant="vq", step=1, speed=10, view=view)
    tab.settled().shows(prototypes)

    tab.jump("/lessons?lesson=4").pick("Jump", "Go to the end")
    assert tab.step > 0
    tab.nudge("Learning rate α")
    tab.at_step(0)


def test_the_first_lesson_classifies_the_dragged_point(start_at):
    tab = start_at("/lessons?lesson=99")
    expect(tab.notices).to_contain_text("lesson=99")
    tab.page.get_by_test_id("lvq-probe").hover()
    tab.page.mouse.down()
    for place, label in (((-1, 0.9), "A"), ((1.2, -0.9), "B")):
        tab.page.mouse.move(*tab.pixel(*place))
        tab.says(f"x gets class {label}")


@pytest.fixture
def gentle_question():
    questions = ((number, question("lvq3", 1, number)) for number in range(200))
    return next((n, it) for n, it in questions if it.kind == "lands" and it.context.step.case.by_epsilon)


def test_practice_holds_the_answer_back_names_a_slip_and_counts_it_once(start_at, gentle_question):
    number, asked = gentle_question
    tab = start_at(f"/practice?variant=lvq3&seed=1&number={number}")
    tally = tab.page.locator(".lvq-tally tr", has_text="both same")
    assert not re.search("pulled|≈", tab.root.text_content())
    assert tab.paths("window") == tab.paths("borders") == []
    tab.press("Check")
    expect(tab.page.locator(".lvq-reply").get_by_role("alert")).to_contain_text("both coordinates")
    before, x = asked.context.model.prototypes[asked.asked_of], asked.context.step.x
    for axis, value in zip(("x₁", "x₂"), before + asked.probe.alpha * (x - before), strict=True):
        tab.page.get_by_label(f"{axis}, to two decimals").fill(f"{value:.2f}".replace(".", ","))
    tab.key("Enter")
    expect(tab.page.locator("blockquote")).to_contain_text(EPSILON)
    expect(tab.drawn("pull")).to_have_count(2)
    expect(tab.button("Next question")).to_be_focused()

    landing = tab.page.locator(".lvq-landing").first
    expect(landing).not_to_have_css("animation-name", "none")
    tab.page.emulate_media(reduced_motion="reduce")
    expect(landing).to_have_css("animation-name", "none")

    tab.button("Next question").dblclick(delay=80)
    assert tab.settled().link_has()["number"] == str(number + 1)
    expect(tab.page.locator("[data-revealed=false]")).to_have_count(1)
    expect(tab.page.locator(".lvq-reply :checked")).to_have_count(0)
    expect(tab.back().button("Check")).to_have_count(0)
    tab.reload()
    expect(tally).to_contain_text("0 of 1")


def test_a_worksheet_and_its_key_are_of_the_typed_number_and_print_on_one_page(start_at):
    tab = start_at("/practice")
    tab.page.get_by_text("A worksheet to print").click()
    tab.page.get_by_label("Sheet number").fill("7")
    for name in ("Worksheet for LVQ3", "Its answer key"):
        with tab.page.context.expect_page() as opened:
            tab.press(name)
        with opened.value as sheet:
            sheet.wait_for_load_state()
            assert "seed=7" in sheet.url
            assert ("At the end" in sheet.content()) == ("key" in name)
            for paper in ("A4", "Letter"):
                assert len(re.findall(rb"/Type /Page\b", sheet.pdf(format=paper))) == 1
