"""The column of text beside a lesson's stage: the list of lessons, the question, and the answer."""

from base64 import b64encode
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from lvqviz.data.wording import quoted, unbroken
from lvqviz.explain.markup import Child, Html, button, join, tag
from lvqviz.pages.controls import app_link, forget_button, menu, switch
from lvqviz.pages.page import Answer, Request
from lvqviz.teaching.lesson import IMAGE_TYPES, Lesson, image_file, lesson_files, title_of


def contents(request: Request, current: int) -> Html:
    files = lesson_files(request.lesson_folder)
    done = [request.answers.get(path.name, Answer()).is_checked for path in files]

    def entry(number: int, path: Path, is_done: bool) -> Html:
        title = app_link(title_of(path), f"lessons?lesson={number}", aria_current=number == current and "page")
        return tag(
            "li", title, tag("span", "✓", role="img", aria_label="done", data_done=path.name, hidden=not is_done)
        )

    progress = tag("p.lvq-caption", tag("span", str(sum(done)), data_count_done=True), f" of {len(done)} done")
    entries = tag("ol", map(entry, count(1), files, done), data_closes=True)
    listed = menu("All lessons", progress, entries, bool(request.answers) and forget_button())
    return tag("nav.lvq-contents", listed, aria_label="Lessons")


@dataclass(frozen=True)
class LessonText:
    lesson: Lesson
    answer: Answer
    folder: Path | None  # holds its pictures

    def question(self) -> Html:
        heading, given = self.lesson.heading, self.answer.given
        options = (
            switch(text, "radio", name="prediction", data_set="prediction", value=number, checked=given == (number,))
            for number, text in enumerate(heading.answers, 1)
        )
        return tag("fieldset", tag("legend", tag("b", "Predict. "), heading.question), options)

    def trial(self) -> Html:
        return self.prose(f"**Try it.** {self.lesson.trial}")

    def why(self) -> Child:
        heading = self.lesson.heading
        right = heading.answers[heading.right - 1]
        said = next((text for number, text in enumerate(heading.answers, 1) if self.answer.given == (number,)), "")
        verdict = (
            tag("p", heading.question),
            said not in ("", right) and tag("p", f"You said: {said}."),
            tag("p", tag("b", "You predicted right: " if said == right else "The answer: "), f"{right}."),
        )
        return tag("blockquote", verdict, tabindex=-1, data_focus=True), self.prose(self.lesson.insight)

    def column(self, links: Child) -> Child:
        """The question, or once the learner has asked for it, the answer and the `links` onwards."""
        opening: Child = self.prose(self.lesson.opening)
        if self.answer.is_checked:
            opening = tag("details", tag("summary", "Read the start again"), opening, self.trial())
            closing = tag("div.lvq-closing", self.why(), tag("div.lvq-row", links), data_key="told")
        else:
            opening = opening, self.question(), self.trial()
            why = button("Tell me why", kind="lvq-primary", data_do="why")
            closing = tag("div.lvq-closing", tag("div.lvq-row", why), data_key="ask")
        return tag("div.lvq-opening", opening), closing

    def prose(self, text: str) -> Html:
        from markdown_it import MarkdownIt  # It would add a quarter to the time that the service takes to start.

        markdown = MarkdownIt().disable("html_block").enable("table")
        markdown.add_render_rule("html_inline", lambda _renderer, tokens, at, *_: _inline_html(tokens[at].content))
        markdown.add_render_rule(
            "image", lambda _renderer, tokens, at, *_: self._image(tokens[at].attrs["src"], tokens[at].content)
        )
        html = markdown.render(text.replace(" = ", unbroken(" = ")))
        return tag("div.lvq-prose", Html(html.replace("<a href", '<a target="_blank" href')))

    def _image(self, address: str, about: str) -> str:
        """A picture from the lessons' folder travels in the page, so that every host can show it."""
        if path := image_file(self.folder, address):
            address = f"data:image/{IMAGE_TYPES[path.suffix.lower()]};base64,{b64encode(path.read_bytes()).decode()}"
        elif not address.startswith(("https://", "http://", "data:")):
            return tag("span.lvq-fault", f"The picture {quoted(address)} is not in the lessons' folder.")
        return tag("img", src=address, alt=about)


def _inline_html(html: str) -> str:
    """Markdown has no subscripts or superscripts, so their tags stay. All other HTML is shown as it was written."""
    return html if html in ("<sub>", "</sub>", "<sup>", "</sup>") else join(html)
