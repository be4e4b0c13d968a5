"""The Lessons page: a lesson's text and its one or two controls, beside a live stage."""

from collections.abc import Mapping, Sequence

from msgspec import structs

from lvqviz import limits
from lvqviz.core.variants import rule_named
from lvqviz.data.dataset import DataError
from lvqviz.data.wording import as_text
from lvqviz.explain.markup import Child, Html, tag
from lvqviz.link.actions import Action, Drag, Set, Submit
from lvqviz.link.experiment import Experiment
from lvqviz.link.probe import PROBE_SETTINGS, Probe, read_probe
from lvqviz.link.settings import SETTINGS, read_settings
from lvqviz.link.values import Choice, Count, joined, query_text, read_or_note
from lvqviz.link.versions import upgraded_settings
from lvqviz.pages import player, toolbar
from lvqviz.pages.controls import app_link
from lvqviz.pages.fields import Field, field_html, setting_field
from lvqviz.pages.layout import layout
from lvqviz.pages.lesson_text import LessonText, contents
from lvqviz.pages.page import Answer, Change, Page, Request
from lvqviz.pages.rule_editor import switched, switches
from lvqviz.pages.run_page import RunPage, has_same_plane
from lvqviz.pages.slides import Slide
from lvqviz.pages.timeline import timeline
from lvqviz.pages.window import ProbePage
from lvqviz.runs.gestures import in_own_units
from lvqviz.stage.probe_stage import ProbeStage
from lvqviz.stage.run_stage import RunStage
from lvqviz.stage.scene import Gesture
from lvqviz.teaching.lesson import Lesson, lesson_files, read_lesson, title_of
from lvqviz.teaching.placeholders import filled_in

SWITCHED_LAYERS = ("cells", "window", "circles", "forces")  # those that a lesson lets the learner switch


def lessons_page(link: Mapping[str, str], request: Request) -> Page:
    """The kind of page that suits the lesson which `link` names."""
    files, notes = lesson_files(request.lesson_folder), list[str]()
    number = read_or_note("lesson", Count(1, len(files)), link, 1, notes)
    path = files[number - 1]
    try:
        lesson = read_lesson(path)
    except DataError as fault:
        return FaultyLesson(link, request, notes, number, f"The lesson {path.name} cannot be used: {fault}")
    return (WindowLesson if lesson.probe else RunLesson)(link, request, notes, number, lesson)


class FaultyLesson(Page):
    name, title = "lessons", "Lessons"

    def __init__(self, link: Mapping[str, str], request: Request, notes: list[str], number: int, fault: str) -> None:
        super().__init__(link, request, notes)
        self.number, self.fault, self.query, self.subject = number, fault, f"lesson={number}", f"lesson={number}"

    def html(self) -> Html:
        fault = tag("p", self.fault, role="alert")
        return layout("lesson", text=tag("div.lvq-text", contents(self.request, self.number), fault))


class LessonPage(Page):
    name, title = "lessons", "Lessons"
    first_slide = "opening"

    def __init__(self, link: Mapping[str, str], request: Request, notes: list[str], number: int, lesson: Lesson):
        self.lesson, self.number, self.subject = lesson, number, f"lesson={number}"
        self.files, self.kind = lesson_files(request.lesson_folder), lesson.heading.stage
        self.key, self.has_panel = self.files[number - 1].name, self.kind in ("worked", "rule", "forces")
        self.text = LessonText(lesson, request.answers.get(self.key, Answer()), request.lesson_folder)
        super().__init__(link, request, notes, structs.replace(lesson.position, arithmetic=self.kind == "worked"))

    def playground_link(self) -> Html:
        raise NotImplementedError

    def stage_slides(self) -> list[Slide]:
        """Those between the question and its answer."""
        return [Slide("step", player.words(), {"phase": None}, self._under_slide())]

    def readout(self) -> Child:
        return None

    def apply(self, action: Action) -> Change:
        answer, position = self.text.answer, {}
        match action:
            case Set("prediction", value) if value.isdecimal():
                answer = Answer((int(value[:3]),))
            case Submit("why"):
                answer, position = structs.replace(answer, is_checked=True), self._answer_layers
            case _:
                return super().apply(action)
        return self.linked(self.query, **position)._replace(answers={**self.request.answers, self.key: answer})

    @property
    def _answer_layers(self) -> dict[str, str]:
        """The answer may point to a layer that the learner was asked to switch on."""
        return {"layers": joined(*(it for it in self.asked.layers if it not in SWITCHED_LAYERS or it == "forces"))}

    def slides(self) -> list[Slide]:
        text, start = self.text, {"step": None, "phase": None}
        unanswered = start | {"layers": None}
        has_pictures = any(isinstance(it, RunStage) and it.points.data.image_shape for it in self.stages)
        band, later = (self.readout(), has_pictures and player.strip()), self.files[self.number :]
        following = f"Next: {self.number + 1}. {title_of(later[0])}" if later else "That was the last lesson."
        shown = self.stage_slides()
        end = {"step": limits.STEPS} if shown[-1].walks == "run" else {}
        return [
            Slide("opening", (self._title(), text.prose(self.lesson.opening)), unanswered, band),
            Slide("question", text.question(), unanswered, band),
            Slide("trial", text.trial(), start, self._under_slide()),
            *shown,
            Slide("why", text.why(), {**self._answer_layers, **end}, band),
            Slide("onward", (tag("h1", following), self._onward("bare"))),
        ]

    def beyond_slides(self, by: int) -> Change:
        if not 1 <= self.number + by <= len(self.files):
            return super().beyond_slides(by)
        return Change({"lesson": str(self.number + by), "bare": "1", "slide": "onward" if by < 0 else ""})

    def html(self) -> Html:
        scenes = [stage.scene for stage in self.stages]
        panel = self.has_panel and player.panel(self.drawer(), first=player.status())
        tools = toolbar.present_button(self.asked), toolbar.share_menu("Opens this lesson as it is now.")
        strip = scenes[0].plane.dimensions > 2 and tag("div.lvq-scroll", player.strip(), tabindex=0)
        main = (
            toolbar.bar(toolbar.legend(scenes), tools),
            not panel and tag("div.lvq-words", player.status(), player.sentence()),
            player.views_switch(scenes[0]),
            tag("div.lvq-beside", player.stage_box(), strip),
            tag("div.lvq-lesson-controls", map(field_html, self.fields()), self._layer_switches()),
            self.readout(),
            self.under_stage(),
        )
        column = self._title(), self.text.column((self._onward(), self.playground_link()))
        text = tag("div.lvq-text", contents(self.request, self.number), column, data_key=self.key)
        return layout("lesson", text=text, main=main, panel=panel, data_lesson=self.kind)

    def _title(self) -> Html:
        return tag("h1", f"{self.number}. {self.lesson.heading.title}")

    def _onward(self, takes: str = "") -> Html:
        if self.number == len(self.files):
            return app_link("Go on to practice", "practice?", "lvq-button.lvq-primary", takes)
        return app_link("Next lesson", f"lessons?lesson={self.number + 1}", "lvq-button.lvq-primary", takes)

    def _layer_switches(self) -> Html:
        switched = [name for name in SWITCHED_LAYERS if f"no{name}" not in self.usual.layers]
        return tag("div.lvq-row.lvq-layer-row", toolbar.layer_switches([self.stages[0].scene], switched))

    def _under_slide(self) -> Child:
        return self.has_panel and player.rule_box(), tag("div.lvq-row", self.readout(), self._layer_switches())


class RunLesson(LessonPage, RunPage):
    """A lesson on a run. Its link holds the settings that it has controls for."""

    shows_results = False

    def __init__(self, link: Mapping[str, str], request: Request, notes: list[str], number: int, lesson: Lesson):
        controls, given = lesson.heading.controls, lesson.experiment
        texts, names = upgraded_settings(link, notes), [*controls, *(["rule"] if "variant" in controls else [])]
        settings = read_settings(given.settings.as_texts() | {it: texts[it] for it in names if it in texts}, notes)
        self.experiments = [Experiment(settings, given.edits if settings.basis == given.settings.basis else ())]
        chosen = {name: text for name, text in settings.as_texts().items() if name in controls}
        self.query, self.classifies = query_text({"lesson": number, **chosen}), lesson.heading.stage == "classify"
        super().__init__(link, request, notes, number, lesson)

    @property
    def gesture(self) -> Gesture:
        return "sample" if self.classifies else ""

    def fields(self) -> list[Field]:
        settings, fields = self.experiments[0].settings, []
        for name, offered in self.lesson.heading.controls.items():
            if not settings.uses(name):
                continue
            if name == "variant" and offered:  # Switches can lead to a rule that the lesson does not list.
                choices = {it: rule_named(it).title for it in (*offered, settings.variant)}
            else:
                choices = {it: SETTINGS[name].shown(it) for it in offered}
            field = setting_field(settings, name, choices or None)
            is_numbers = offered and not isinstance(SETTINGS[name].kind, Choice)
            fields.append(field._replace(look="buttons") if is_numbers else field)
        return fields

    def under_stage(self) -> Child:
        scenes, is_presented = [self.stages[0].scene], self.asked.bare
        transport = player.transport(scenes, self.position, is_presented and player.status(), jumps=False)
        return not self.classifies and (transport, not is_presented and timeline(self.stages, gives_away=False))

    def stage_slides(self) -> list[Slide]:
        if self.classifies or not self.length:
            return super().stage_slides()
        slides = self.run_slides(self._under_slide(), is_whole=False)
        return slides[-1:] if self.usual.speed else slides

    def drawer(self) -> Child:
        return self.kind == "rule" and switches(self.experiments[0].settings.rule)

    def readout(self) -> Child:
        """The lesson's line of figures, for the settings that the learner has chosen."""
        text, stage_of = self.lesson.heading.readout, self.request.computing.stage
        try:
            text = filled_in(text, self.experiments[0], lambda experiment: stage_of(experiment).require_run().trained)
        except ValueError:
            return None  # The chosen variant or run has no such figure.
        return text and tag("div.lvq-readout", self.text.prose(text), role="status")

    def playground_link(self) -> Html:
        address = f"?{self.experiments[0].query}" + ("&tool=classify" if self.classifies else "")
        takes = "step speed phase layers view arithmetic all_data point selected"
        return app_link("Open in the playground", address, "lvq-button", takes)

    def apply(self, action: Action) -> Change:
        (stage,), settings, step = self.stages, self.experiments[0].settings, self.position.step
        match action:
            case Drag(_, to, pixel) if self.classifies:
                return self.linked(self.query, point=joined(*in_own_units(stage.points, to, pixel)))
            case Set("rule", text):
                return self.apply(Set("variant", switched(settings.rule, text)))
            case Set(name, text) if name in self.lesson.heading.controls:
                value = settings.row(name).entered(text)
                # A new ending would give away what the learner is about to play.
                has_ended = not stage.trained or step == len(stage.trained.run)
                zoom = {} if has_same_plane(settings, settings.changed(name, value)) else {"view": None}
                return self.linked(self.query, step=0 if has_ended else step, **zoom, **{name: as_text(value)})
        return super().apply(action)


class WindowLesson(LessonPage, ProbePage):
    """A lesson on one step whose sample and prototypes can be dragged. Its link holds their places."""

    def __init__(self, link: Mapping[str, str], request: Request, notes: list[str], number: int, lesson: Lesson):
        self.controls = [name for name in PROBE_SETTINGS if name in lesson.heading.controls]
        self.names = [*self.controls, "prototypes", "sample"]
        self.probe = read_probe({name: link[name] for name in self.names if name in link}, notes, lesson.probe)
        super().__init__(link, request, notes, number, lesson)
        self.query = self.query_of(self.probe)

    def query_of(self, probe: Probe) -> str:
        return query_text({"lesson": self.number} | {name: probe.texts[name] for name in self.names})

    @property
    def stages(self) -> Sequence[ProbeStage]:
        return [ProbeStage(self.probe)]

    def playground_link(self) -> Html:
        return app_link("Open in the playground", f"?{self.probe.as_exercise().query}", "lvq-button", "layers view")
