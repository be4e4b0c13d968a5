"""The Lessons page: a lesson's text and its one or two controls, beside a live stage."""

from collections.abc import Mapping, Sequence
from html import escape
from urllib.parse import urlencode

from msgspec import structs

from lvqviz.data.dataset import DataError
from lvqviz.experiment.actions import Action, Drag, Set, Submit, in_own_units
from lvqviz.experiment.experiment import Experiment, parameters
from lvqviz.experiment.kinds import Choice, Count, read_or_note
from lvqviz.experiment.position import Position, joined
from lvqviz.experiment.probe import Probe, as_exercise, read_probe
from lvqviz.experiment.settings import SETTINGS, read_settings
from lvqviz.lessons.figures import filled_in
from lvqviz.lessons.lesson import Lesson, lesson_files, read_lesson, title_of
from lvqviz.pages import parts
from lvqviz.pages.experiment_page import RunPage, checked, has_same_plane
from lvqviz.pages.fields import Field, field_html, setting_field
from lvqviz.pages.layout import layout
from lvqviz.pages.page import Answer, Link, Page, Request, cached_property
from lvqviz.pages.storage_form import forget_button
from lvqviz.pages.timeline import timeline
from lvqviz.pages.window import RULE, probe_after, probe_fields
from lvqviz.view.markup import Child, Html, button, tag
from lvqviz.view.probe_view import examined
from lvqviz.view.stages import ProbeStage, RunStage

LAYERS = ("cells", "window", "circles")  # those that a lesson lets the learner switch


def lessons_page(link: Mapping[str, str], request: Request) -> "LessonPage":
    """The kind of page that suits the lesson which `link` names."""
    files = lesson_files(request.lesson_folder)
    number = read_or_note("lesson", Count(1, len(files)), link, 1, request.notes)
    assert isinstance(number, int)
    try:
        lesson = read_lesson(files[number - 1])
        return (WindowLesson if lesson.heading.stage == "window" else RunLesson)(link, request, number, lesson)
    except DataError as fault:
        return LessonPage(link, request, number, fault=f"The lesson {files[number - 1].name} cannot be used: {fault}")


class LessonPage(Page):
    """The list of lessons. By itself it shows why a lesson cannot be read."""

    name, title = "lessons", "Lessons"

    def __init__(self, link: Mapping[str, str], request: Request, number: int, fault: str = "") -> None:
        super().__init__(link, request)
        self.number, self.fault = number, fault
        self.files = lesson_files(request.lesson_folder)
        self.query = self.subject = f"lesson={number}"

    def html(self) -> Html:
        return layout("lesson", text=tag("div.lvq-text", self.contents(), tag("p", self.fault, role="alert")))

    def contents(self) -> Html:
        done = [self.request.answers.get(path.name, Answer()).is_checked for path in self.files]
        entries = (
            tag(
                "li",
                parts.link(title_of(path), f"lessons?lesson={number}", aria_current=number == self.number and "page"),
                tag("span", "✓", role="img", aria_label="done") if is_done else None,
            )
            for number, (path, is_done) in enumerate(zip(self.files, done, strict=True), 1)
        )
        progress = tag("p.lvq-caption", f"{sum(done)} of {len(done)} done")
        forget = forget_button() if self.request.answers else None
        listed = parts.menu("All lessons", progress, tag("ol", entries, data_closes=True), forget)
        return tag("nav.lvq-contents", listed, aria_label="Lessons")


class ReadableLesson(LessonPage):
    def __init__(self, link: Mapping[str, str], request: Request, number: int, lesson: Lesson) -> None:
        super().__init__(link, request, number)
        self.lesson, self.key = lesson, self.files[number - 1].name
        self.usual = structs.replace(lesson.position, arithmetic=lesson.heading.stage == "worked")

    def fields(self) -> list[Field]:
        raise NotImplementedError

    def playground_link(self) -> Html:
        raise NotImplementedError

    def readout(self) -> Html | None:
        return None

    def under_stage(self) -> Child:
        return None

    def apply(self, action: Action) -> Link:
        answers = self.request.answers
        answer = answers.get(self.key, Answer())
        match action:
            case Set("prediction", value) if value.isdecimal():
                answers[self.key] = Answer((int(value[:3]),))
            case Submit("why"):
                answers[self.key] = structs.replace(answer, is_checked=True)
            case _:
                return super().apply(action)
        return self.linked(self.query)

    def on_presenting(self, begins: bool) -> Link:
        return {"phase": "sample"} if begins and self.lesson.heading.stage == "worked" else {}

    def html(self) -> Html:
        heading, position = self.lesson.heading, self.position
        scenes = [stage.scene for stage in self.stages]
        is_worked = heading.stage == "worked"
        switches = tag("div.lvq-row.lvq-layer-row", parts.layer_switches(scenes, LAYERS))
        picture = (parts.views_switch(scenes[0]), parts.stage_with_readable(scenes[0]))
        panel = parts.panel(first=parts.status()) if is_worked else None
        words = None if is_worked else tag("div.lvq-words", parts.status(), parts.sentence())
        if position.bare:
            main = (words, picture, switches, self.readout(), self.under_stage())
            bar = parts.presenting_bar(self.fields(), position)
            return layout("lesson", top=bar, main=main, panel=panel, data_lesson=heading.stage)

        tools = (parts.present_button(position), parts.share_menu("Opens this lesson as it is now."))
        controls = tag("div.lvq-lesson-controls", map(field_html, self.fields()), switches)
        bar = parts.toolbar(parts.legend(scenes), tools)
        main = (bar, words, picture, controls, self.readout(), self.under_stage())
        title = tag("h1", f"{self.number}. {heading.title}")
        text = tag("div.lvq-text", self.contents(), title, self._text(), data_key=self.key)
        return layout("lesson", text=text, main=main, panel=panel, data_lesson=heading.stage)

    def _text(self) -> Child:
        lesson, heading = self.lesson, self.lesson.heading
        answer = self.request.answers.get(self.key, Answer())
        said = next((text for number, text in enumerate(heading.answers, 1) if (number,) == answer.given), None)
        if not answer.is_checked:
            options = (
                tag(
                    "label.lvq-switch",
                    tag(
                        "input",
                        type="radio",
                        name="prediction",
                        data_set="prediction",
                        value=number,
                        checked=text == said,
                    ),
                    text,
                )
                for number, text in enumerate(heading.answers, 1)
            )
            question = tag("fieldset", tag("legend", tag("b", "Predict. "), heading.question), options)
            why = button("Tell me why", kind="lvq-primary", data_do="why", data_once=True)
            opening = tag("div.lvq-opening", _prose(lesson.opening), question, _prose(f"**Try it.** {lesson.trial}"))
            return opening, tag("div.lvq-closing", tag("div.lvq-row", why), data_key="ask")

        right = heading.answers[heading.right - 1]
        verdict = (
            tag("p", heading.question),
            tag("p", f"You said: {said}.") if said and said != right else None,
            tag("p", tag("b", "You predicted right: " if said == right else "The answer: "), f"{right}."),
        )
        is_last = self.number == len(self.files)
        title, address = (
            ("Go on to practice", "practice?") if is_last else ("Next lesson", f"lessons?lesson={self.number + 1}")
        )
        onwards = tag("div.lvq-row", parts.link(title, address, "lvq-button.lvq-primary"), self.playground_link())
        again = tag("details", tag("summary", "Read the start again"), _prose(f"{lesson.opening}\n\n{lesson.trial}"))
        closing = (tag("blockquote", verdict, tabindex=-1, data_focus=True), _prose(lesson.insight), onwards)
        return tag("div.lvq-opening", again), tag("div.lvq-closing", closing, data_key="told")


class RunLesson(ReadableLesson, RunPage):
    """A lesson on a run. Its link holds the settings that it has controls for."""

    def __init__(self, link: Mapping[str, str], request: Request, number: int, lesson: Lesson) -> None:
        super().__init__(link, request, number, lesson)
        own = {name: link[name] for name in lesson.heading.controls if name in link}
        settings = read_settings(lesson.experiment.settings.as_texts() | own, request.notes)
        edits = lesson.experiment.edits if settings.basis == lesson.experiment.settings.basis else ()
        self.experiments = [Experiment(settings, edits)]
        chosen = {name: text for name, text in settings.as_texts().items() if name in lesson.heading.controls}
        self.query = urlencode({"lesson": number, **chosen})
        self.classifies = lesson.heading.stage == "classify"
        if self.classifies and not self.usual.point:
            trained = request.computing.stage(lesson.experiment).trained
            row = trained.inputs.order[min(self.usual.step, len(trained.run) - 1)]
            self.usual = structs.replace(
                self.usual, point=tuple(trained.points.data.X[~trained.points.is_test][row].round(2).tolist())
            )

    @cached_property
    def stages(self) -> Sequence[RunStage]:
        return [stage.taking("sample" if self.classifies else "").without_results() for stage in super().stages]

    def fields(self) -> list[Field]:
        settings, fields = self.experiments[0].settings, []
        for name, offered in self.lesson.heading.controls.items():
            kind = SETTINGS[name].kind
            options = {it: kind.titles.get(it, it) if isinstance(kind, Choice) else it for it in offered}
            field = setting_field(settings, name, options or None)
            if offered and not isinstance(kind, Choice):
                field = field._replace(look="buttons")
            fields += [field] if settings.concerns_data(name) and not settings.why_ignored(name) else []
        return fields

    def readout(self) -> Html | None:
        """The lesson's line of figures, for the settings that the learner has chosen."""
        text, computing = self.lesson.heading.readout, self.request.computing
        if not text:
            return None
        try:
            text = filled_in(text, self.experiments[0], lambda experiment: computing.stage(experiment).played()[0])
        except ValueError:
            return None  # the chosen variant or run has no such figure
        return tag("div.lvq-readout", _prose(text), role="status")

    def under_stage(self) -> Child:
        if self.classifies:
            return None
        return parts.transport([self.stages[0].scene], self.position, jumps=False), timeline(
            self.stages, gives_away=False
        )

    def playground_link(self) -> Html:
        tool = "&tool=classify" * self.classifies
        takes = "step speed phase layers view arithmetic all_data point"
        return parts.link("Open in the playground", f"?{self.experiments[0].query}{tool}", "lvq-button", takes)

    def apply(self, action: Action) -> Link:
        if isinstance(action, Drag) and self.classifies:
            return self.linked(
                self.query, point=joined(*in_own_units(self.stages[0].result.points, action.to, action.pixel))
            )
        if isinstance(action, Set) and action.name in self.lesson.heading.controls:
            settings = self.experiments[0].settings
            value = checked(settings, action.name, action.value)
            # A new ending would give away what the learner is about to play.
            run_frames = self.stages[0].run_frames
            has_ended = not run_frames or self.position.step == len(run_frames.trained.run)
            step = 0 if has_ended else self.position.step
            zoom = {} if has_same_plane(settings, settings.changed(action.name, value)) else {"view": None}
            return self.linked(self.query, step=step, **zoom) | {action.name: value}
        return super().apply(action)


class WindowLesson(ReadableLesson):
    """A lesson on one step whose sample and prototypes can be dragged. Its link holds their places."""

    def __init__(self, link: Mapping[str, str], request: Request, number: int, lesson: Lesson) -> None:
        super().__init__(link, request, number, lesson)
        first = examined(request.computing.stage(lesson.experiment).trained, lesson.position.step)
        self.names = [*(name for name in RULE if name in lesson.heading.controls), "prototypes", "sample"]
        self.probe = read_probe({name: link[name] for name in self.names if name in link}, request.notes, first)
        self.query, self.usual = self._query_of(self.probe), structs.replace(self.usual, step=0)

    def _query_of(self, probe: Probe) -> str:
        texts = parameters(probe.query)
        return urlencode({"lesson": self.number, **{name: texts[name] for name in self.names}})

    @cached_property
    def position(self) -> Position:
        return structs.replace(super().position, step=0)

    @cached_property
    def stages(self) -> Sequence[ProbeStage]:
        return [ProbeStage(self.probe, (), "both")]

    def fields(self) -> list[Field]:
        return probe_fields(self.probe, self.names[:-2])

    def playground_link(self) -> Html:
        return parts.link("Open in the playground", f"?{as_exercise(self.probe).query}", "lvq-button", "layers view")

    def apply(self, action: Action) -> Link:
        probe = probe_after(self.probe, action)
        return self.linked(self._query_of(probe)) if probe else super().apply(action)


def _prose(text: str) -> Html:
    from markdown_it import MarkdownIt  # It would add a quarter to the time that the service takes to start.

    unbroken = text.replace(" = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}")
    markdown = MarkdownIt().disable("html_block")
    markdown.add_render_rule("html_inline", lambda _renderer, tokens, index, *_: _as_text(tokens[index].content))
    return tag("div.lvq-prose", Html(markdown.render(unbroken).replace("<a href", '<a target="_blank" href')))


def _as_text(html: str) -> str:
    """Markdown has no subscripts or superscripts, so their tags stay. All other HTML is shown as it was written."""
    return html if html in ("<sub>", "</sub>", "<sup>", "</sup>") else escape(html)
