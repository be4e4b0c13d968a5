"""The Lessons page: a lesson's text and its one or two controls, beside a live stage."""

from dataclasses import dataclass, field

import streamlit as st
from markdown_it import MarkdownIt
from msgspec.structs import replace

from lvqviz.experiment.experiment import Experiment
from lvqviz.experiment.kinds import Choice
from lvqviz.experiment.settings import SETTINGS, Settings
from lvqviz.lessons.figures import frames_of
from lvqviz.lessons.lesson import Lesson, lesson_files, read_lesson
from lvqviz.ui.component import go_to, player
from lvqviz.ui.visit import Opening, current_visit
from lvqviz.ui.widgets import Controls, bound, plain
from lvqviz.ui.window_page import probe_data
from lvqviz.view.probe_view import examined
from lvqviz.view.scene import scene

# Streamlit's own Markdown would show the subscripts' tags, and read $ and : as markup.
MARKDOWN = MarkdownIt()


@dataclass
class Progress:
    """Within one lesson."""

    number: int
    lesson: Lesson
    settings: Settings
    opening: Opening
    prediction: int | None = None
    explained: bool = False
    stage: dict[str, object] = field(default_factory=dict)

    def change(self, name: str, value: object) -> None:
        self.settings = self.settings.changed(name, value)

    def predict(self, answer: int | None) -> None:
        self.prediction = answer

    def explain(self) -> None:
        self.explained = True


def lessons() -> None:
    count = len(lesson_files())
    link = current_visit().link_on_entering("lessons")
    if "lesson" in link or "lesson" not in st.session_state:
        asked = link.get("lesson", "1")
        known = asked in map(str, range(1, count + 1))
        _begin(
            int(asked) if known else 1, () if known else (f"There is no lesson “{asked[:20]}”, so here is the first.",)
        )
    progress: Progress | ValueError = st.session_state.lesson
    if isinstance(progress, ValueError):
        plain(str(progress), "error")
        return

    with st.container(key="study", horizontal=True):
        with st.container(key="study-text"):
            chosen = bound("lesson-number", progress.number, lambda number: _begin(number or progress.number))
            st.segmented_control("Lesson", range(1, count + 1), label_visibility="collapsed", width="stretch", **chosen)
            _text(progress, count)
        with st.container(key="study-stage"):
            _stage(progress)


def _begin(number: int, notes: tuple[str, ...] = ()) -> None:
    try:
        lesson = read_lesson(lesson_files()[number - 1])
    except ValueError as fault:
        st.session_state.lesson = fault
        return
    position = replace(lesson.position, phase="nearest") if lesson.heading.stage == "classify" else lesson.position
    opening = Opening(lesson.experiment.packed_edits, position, notes)
    st.session_state.lesson = Progress(number, lesson, lesson.experiment.settings, opening)


def _prose(text: str) -> None:
    html = MARKDOWN.render(text.replace(" = ", "&nbsp;=&nbsp;")).replace("<a href", '<a target="_blank" href')
    st.html(f'<div class="lvq-prose">{html}</div>')


def _text(progress: Progress, count: int) -> None:
    lesson, heading = progress.lesson, progress.lesson.heading
    _prose(f"# {progress.number}\\. {heading.title}")
    if progress.explained:
        with st.expander("Read the start again"):
            _prose(f"{lesson.opening}\n\n{lesson.trial}")
    else:
        _prose(lesson.opening)
        st.radio(
            f"**Predict.** {heading.question}",
            range(1, len(heading.answers) + 1),
            index=None,
            format_func=lambda answer: heading.answers[answer - 1],
            **bound(f"prediction-{progress.number}", progress.prediction, progress.predict),
        )
        _prose(f"**Try it.** {lesson.trial}")

    if heading.stage in ("run", "worked"):
        controls = Controls(progress.settings, progress.change, f"lesson-{progress.number}")
        with st.container(horizontal=True, vertical_alignment="center", key="study-controls"):
            for name, offered in heading.controls.items():
                kind = SETTINGS[name].kind
                with st.container():
                    controls.show(name, {it: kind.titles[it] for it in offered} if isinstance(kind, Choice) else None)
    if not progress.explained:
        st.button("Tell me why", type="primary", on_click=progress.explain)
        return

    verdict = f"**{'You predicted right' if progress.prediction == heading.right else 'The answer'}:**"
    if progress.prediction and progress.prediction != heading.right:
        verdict = f"You said: {heading.answers[progress.prediction - 1]}.\\\n> {verdict}"
    _prose(f"> {heading.question}\\\n> {verdict} {heading.answers[heading.right - 1]}.\n\n{lesson.insight}")
    with st.container(horizontal=True):
        if progress.number < count:
            st.button("Next lesson", type="primary", on_click=_begin, args=(progress.number + 1,))
        else:
            st.button("Go on to practice", type="primary", on_click=go_to, args=("practice",))
        query = Experiment(progress.settings, lesson.experiment.edits).query
        st.button("Open in the playground", on_click=go_to, args=("", f"{query}&step={lesson.position.step}"))


def _stage(progress: Progress) -> None:
    lesson, stage = progress.lesson, progress.lesson.heading.stage
    data = {"link": f"lesson={progress.number}", "lesson": stage}
    key = f"lesson-{progress.number}"
    if stage in ("run", "worked"):
        player("lesson", progress.opening, {**data, "sides": [Experiment(progress.settings).query]}, key=key)
        return
    if not progress.stage:
        run_frames = frames_of(lesson.experiment)
        progress.stage = {
            **probe_data(examined(run_frames, lesson.position.step), []),
            "only": list(lesson.heading.controls),
        }
        if stage == "classify":
            progress.stage["dots"] = scene(run_frames).plane.dots
    player("window", progress.opening, {**data, **progress.stage}, key=key)
