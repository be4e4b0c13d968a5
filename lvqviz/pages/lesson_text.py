"""The column of text beside a lesson's stage: the list of lessons, the question, and the answer."""

from itertools import count
from pathlib import Path

from lvqviz.data.wording import unbroken
from lvqviz.explain.markup import Child, Html, button, join, tag
from lvqviz.pages.controls import app_link, menu
from lvqviz.pages.page import Answer, Request
from lvqviz.pages.storage_form import forget_button
from lvqviz.teaching.lesson import Lesson, lesson_files, title_of


def contents(request: Request, current: int) -> Html:
    files = lesson_files(request.lesson_folder)
    done = [request.answers.get(path.name, Answer()).is_checked for path in files]

    def entry(number: int, path: Path, is_done: bool) -> Html:
        title = app_link(title_of(path), f"lessons?lesson={number}", aria_current=number == current and "page")
        return tag("li", title, is_done and tag("span", "✓", role="img", aria_label="done"))

    progress = tag("p.lvq-caption", f"{sum(done)} of {len(done)} done")
    entries = tag("ol", map(entry, count(1), files, done), data_closes=True)
    listed = menu("All lessons", progress, entries, bool(request.answers) and forget_button())
    return tag("nav.lvq-contents", listed, aria_label="Lessons")


def prediction(lesson: Lesson, answer: Answer) -> Child:
    def option(number: int, text: str) -> Html:
        is_chosen = answer.given == (number,)
        radio = tag("input", type="radio", name="prediction", data_set="prediction", value=number, checked=is_chosen)
        return tag("label.lvq-switch", radio, text)

    legend = tag("legend", tag("b", "Predict. "), lesson.heading.question)
    question = tag("fieldset", legend, map(option, count(1), lesson.heading.answers))
    why = button("Tell me why", kind="lvq-primary", data_do="why", data_once=True)
    opening = tag("div.lvq-opening", prose(lesson.opening), question, prose(f"**Try it.** {lesson.trial}"))
    return opening, tag("div.lvq-closing", tag("div.lvq-row", why), data_key="ask")


def explanation(lesson: Lesson, answer: Answer, links: Child) -> Child:
    heading = lesson.heading
    right = heading.answers[heading.right - 1]
    said = next((text for number, text in enumerate(heading.answers, 1) if answer.given == (number,)), "")
    verdict = (
        tag("p", heading.question),
        said not in ("", right) and tag("p", f"You said: {said}."),
        tag("p", tag("b", "You predicted right: " if said == right else "The answer: "), f"{right}."),
    )
    again = tag("details", tag("summary", "Read the start again"), prose(f"{lesson.opening}\n\n{lesson.trial}"))
    closing = tag("blockquote", verdict, tabindex=-1, data_focus=True), prose(lesson.insight), tag("div.lvq-row", links)
    return tag("div.lvq-opening", again), tag("div.lvq-closing", closing, data_key="told")


def prose(text: str) -> Html:
    from markdown_it import MarkdownIt  # It would add a quarter to the time that the service takes to start.

    text = text.replace(" = ", unbroken(" = "))
    markdown = MarkdownIt().disable("html_block")
    markdown.add_render_rule("html_inline", lambda _renderer, tokens, index, *_: _inline_html(tokens[index].content))
    return tag("div.lvq-prose", Html(markdown.render(text).replace("<a href", '<a target="_blank" href')))


def _inline_html(html: str) -> str:
    """Markdown has no subscripts or superscripts, so their tags stay. All other HTML is shown as it was written."""
    return html if html in ("<sub>", "</sub>", "<sup>", "</sup>") else join(html)
