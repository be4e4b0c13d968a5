"""The Window page: a few prototypes and one sample, all of them draggable."""

from collections.abc import Collection, Mapping, Sequence
from itertools import count

from msgspec import structs

from lvqviz.core.rules import PARAMETERS
from lvqviz.data.dataset import DataError
from lvqviz.explain.markup import Child, Html, button, tag
from lvqviz.explain.mathml import chain
from lvqviz.explain.notation import class_mark
from lvqviz.link.actions import Action, Drag, Set, Submit, snapped
from lvqviz.link.experiment import read_experiment
from lvqviz.link.position import Position, read_position
from lvqviz.link.probe import PROBE_SETTINGS, WINDOWED, Probe, read_probe
from lvqviz.link.values import query_text
from lvqviz.link.versions import upgraded_topics
from lvqviz.pages import player, toolbar
from lvqviz.pages.fields import Field, field_for, field_html
from lvqviz.pages.layout import layout
from lvqviz.pages.page import Change, Page, Request
from lvqviz.pages.slides import Slide, step_slides
from lvqviz.stage.frame import glide
from lvqviz.stage.probe_stage import ProbeStage, examined
from lvqviz.stage.projection import for_step
from lvqviz.stage.window_topics import TOPICS

BOOKS_TEST = tag(
    "div.lvq-caption",
    "The test in books, for LVQ2.1 (here LVQ2) and LVQ3:",
    chain(["min ( d_j / d_k , d_k / d_j ) > s"]),
    chain(["s = ( 1 − w ) / ( 1 + w )"]),
    "Here j is the nearer, so the min is the first ratio.",
)


class ProbePage(Page):
    """What the Window page and a lesson on one step share: a Probe to drag, and controls for its rule."""

    gesture = "both"
    probe: Probe
    controls: Collection[str] = tuple(PROBE_SETTINGS)

    def query_of(self, probe: Probe) -> str:
        return query_text(probe.texts)

    def moved_to(self, probe: Probe, **position: object) -> Change:
        return self.linked(self.query_of(probe), **position)

    def fields(self) -> list[Field]:
        rule, values = self.probe.rule, self.probe.rule_values
        used = (name for name in self.controls if name not in PARAMETERS or name in rule.parameters)
        options = {"variant": WINDOWED.including(rule.name).titles}
        return [field_for(name, PROBE_SETTINGS[name], values[name], options.get(name)) for name in used]

    def apply(self, action: Action) -> Change:
        match action:
            case Drag(index, (x, y), pixel):
                return self.moved_to(self.probe.with_marker(index, x=snapped(x, pixel), y=snapped(y, pixel)))
            case Set(name, value) if name in PROBE_SETTINGS:
                return self.moved_to(self.probe.with_rule_values(**{name: PROBE_SETTINGS[name].entered(value)}))
        return super().apply(action)


class Window(ProbePage):
    name, title, subject = "window", "Window", "probe"

    def __init__(self, link: Mapping[str, str], request: Request) -> None:
        notes: list[str] = []
        self.probe = _examined(link, request, notes) if "examine" in link else read_probe(link, notes)
        super().__init__(link, request, notes)
        self.query = self.query_of(self.probe)
        # A topic's slide has the topic's name.
        shown = dict.fromkeys([*upgraded_topics(self.asked.show), self.asked.slide if self.asked.bare else ""])
        self.stage = ProbeStage(self.probe, [name for name in shown if name in TOPICS])

    @property
    def position(self) -> Position:
        return structs.replace(self.asked, step=0, show=tuple(self.stage.topics))

    @property
    def stages(self) -> Sequence[ProbeStage]:
        return [self.stage]

    def apply(self, action: Action) -> Change:
        match action:
            case Submit("topic", {"value": name}):
                return self.linked(self.query, show="" if name in self.stage.topics else name)
            case Submit("apply"):
                return self._stepped()
            case Submit("add"):
                return self.moved_to(self.probe.with_another())
            case Submit("remove", {"value": value}):
                return self.moved_to(self.probe.without(self._chosen(value)[0]))
            case Submit("relabel", {"value": value}):
                index, label = self._chosen(value)
                return self.moved_to(self.probe.with_marker(index, label=label))
        return super().apply(action)

    def slides(self) -> list[Slide]:
        band = player.slot("div.lvq-brief", "summary"), player.rule_box()
        steps = step_slides(self.asked.arithmetic, band)
        slides = [it._replace(arrival={**it.arrival, "show": None}) for it in steps]
        for name in TOPICS:
            title, topic = tag("h1", TOPICS[name][0]), player.slot("div.lvq-topic", name)
            if name == "derivation":
                slides.append(Slide(name, title, {"show": name}, panel=topic))
            else:
                slides.append(Slide(name, (title, topic), {"show": name}, band[0]))
        if self.stage.context.step.moves:
            last = tag("h1", "The next press makes this move. Ctrl+Z takes it back.")
            slides.append(Slide("apply", last, {"show": None}, band))
        return slides

    @property
    def first_slide(self) -> str:
        return next(iter(self.stage.topics), "step")

    def beyond_slides(self, by: int) -> Change:
        """The press after the last slide makes the move, and starts again."""
        if by < 0 or not self.stage.context.step.moves:
            return super().beyond_slides(by)
        return self._stepped(slide=None, show=None)

    def _stepped(self, **position: object) -> Change:
        change, context = self.moved_to(self.probe.stepped(), **position), self.stage.context
        return change._replace(glide=glide(context, for_step(context), self.position, whole=True))

    def under_stage(self) -> Html:
        about = {"title": "Makes the move.", "disabled": not self.stage.context.step.moves}
        return button("Apply", kind="lvq-primary", data_do="apply", **about)

    def drawer(self) -> Child:
        return self._markers(), player.arithmetic_switch(self.position)

    def _chosen(self, value: str) -> tuple[int, int]:
        """The index and the class that a button's "name class" stands for. A name outlasts a change of index."""
        names, (name, _, label) = [*self.stage.context.notation.names, "Sample x"], value.rpartition(" ")
        if name not in names or label not in map(str, range(len(self.probe.letters))):
            raise DataError("That prototype is no longer there.")
        return names.index(name), int(label)

    def html(self) -> Html:
        scenes, (variant, alpha, width, *epsilon) = [self.stage.scene], self.fields()
        tools = toolbar.layers_menu(scenes), toolbar.present_button(self.asked), toolbar.share_menu("Opens this scene.")
        remark = player.slot("p.lvq-caption.lvq-special", "remark")
        bar = toolbar.bar(toolbar.legend(scenes), toolbar.undo_buttons(), tools)
        main = bar, self.picture(), self.outcomes_key(), remark
        rule = tag("details", tag("summary", "Variant, α and ε"), map(field_html, (variant, alpha, *epsilon)))
        content = field_html(width), BOOKS_TEST, tag("h2", "Show me"), map(self._topic, TOPICS), self._markers(), rule
        controls = tag("section.lvq-controls", content, aria_label="Controls")
        return layout("window", main=main, controls=controls, panel=player.panel(self.under_stage()))

    def _topic(self, name: str) -> Html:
        is_open = name in self.stage.topics
        switch = button(TOPICS[name][0], kind="lvq-disclosure", data_do="topic", value=name, aria_expanded=is_open)
        return tag("div", switch, player.slot("div.lvq-topic", name))

    def _markers(self) -> Html:
        probe, names = self.probe, self.stage.context.notation.names

        def row(name: str, own: int, is_removable: bool) -> Html:
            def choice(label: int, letter: str) -> Html:
                about = {"value": f"{name} {label}", "aria_label": f"{name}: class {letter}"}
                return button(class_mark(label, letter), data_do="relabel", aria_pressed=label == own, **about)

            classes = tag("div.lvq-row", map(choice, count(), probe.letters))
            remove = button("×", data_do="remove", value=f"{name} 0", aria_label=f"Remove {name}")
            return tag("div.lvq-marker", tag("span", name), classes, is_removable and remove)

        rows = (row(name, marker.label, len(names) > 2) for name, marker in zip(names, probe.prototypes, strict=True))
        add = button("Add a prototype", data_do="add")
        return tag("div.lvq-markers", row("Sample x", probe.sample.label, False), tag("div", rows), add)


def _examined(link: Mapping[str, str], request: Request, notes: list[str]) -> Probe:
    """A playground link with `examine` stands for its step, lifted out of the run."""
    try:
        stage = request.computing.stage(read_experiment(link, notes)).require_run()
        return examined(stage.trained, read_position(link, []).step)
    except DataError as error:
        notes.append(f"{error} The usual scene is shown.")
        return Probe()
