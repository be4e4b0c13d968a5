"""The Window page: a few prototypes and one sample, all of them draggable."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import structs

from lvqviz.core.rules import VARIANTS
from lvqviz.data.dataset import DataError
from lvqviz.experiment import probe as probes
from lvqviz.experiment.actions import Action, Drag, Set, Submit
from lvqviz.experiment.experiment import read_experiment
from lvqviz.experiment.kinds import entered
from lvqviz.experiment.position import Position, joined, read_position
from lvqviz.experiment.probe import RULE_KINDS, WINDOWED, Probe, read_probe
from lvqviz.experiment.settings import SETTINGS
from lvqviz.pages import parts
from lvqviz.pages.fields import Field, field_for, field_html
from lvqviz.pages.layout import layout
from lvqviz.pages.page import Link, Page, Request, cached_property
from lvqviz.view.explain.window_topics import TOPICS
from lvqviz.view.markup import Html, button, tag
from lvqviz.view.probe_view import examined
from lvqviz.view.stages import ProbeStage

RULE = tuple(RULE_KINDS)


class Window(Page):
    name, title = "window", "Window"

    def __init__(self, link: Mapping[str, str], request: Request) -> None:
        super().__init__(link, request)
        self.probe = self._examined() if "examine" in link else read_probe(link, request.notes)
        self.query, self.subject = self.probe.query, "probe"

    def _examined(self) -> Probe:
        """A playground link with `examine` stands for its step, lifted out of the run."""
        try:
            stage = self.request.computing.stage(read_experiment(self.link, self.request.notes))
            return examined(stage.trained, read_position(self.link, []).step)
        except DataError as error:
            self.request.notes.append(f"{error} The usual scene is shown.")
            return Probe()

    @cached_property
    def position(self) -> Position:
        position = super().position
        return structs.replace(position, step=0, show=tuple(topic for topic in position.show if topic in TOPICS))

    @cached_property
    def stages(self) -> Sequence[ProbeStage]:
        return [ProbeStage(self.probe, self.position.show, "both")]

    def apply(self, action: Action) -> Link:
        match action:
            case Submit("topic", {"value": topic}):
                return self.linked(
                    self.query, show=joined(*(it for it in TOPICS if (it in self.position.show) != (it == topic)))
                )
            case Submit("apply"):
                return self.linked(probes.stepped(self.probe).query)
            case Submit("add"):
                return self.linked(probes.with_another(self.probe).query)
            case Submit("remove" | "relabel" as name, {"value": value}):
                if value not in self._choices():
                    raise DataError("That prototype is no longer there.")
                index, label = self._choices()[value]
                changed = (
                    probes.without(self.probe, index)
                    if name == "remove"
                    else probes.relabelled(self.probe, index, label)
                )
                return self.linked(changed.query)
        changed_probe = probe_after(self.probe, action)
        return self.linked(changed_probe.query) if changed_probe else super().apply(action)

    def on_presenting(self, begins: bool) -> Link:
        """The window is this page's subject, so a presentation begins with it in view."""
        return {"phase": "window" if begins else ""}

    def _choices(self) -> dict[str, tuple[int, int]]:
        """By "name class": the index and the class that a button stands for. A name outlasts a change of index."""
        names = [*self.stages[0].context.notation.names, "Sample x"]
        return {
            f"{name} {label}": (index, label)
            for index, name in enumerate(names)
            for label in range(len(self.probe.letters))
        }

    def html(self) -> Html:
        (stage,), position = self.stages, self.position
        scenes = [stage.scene]
        variant, alpha, width, *epsilon = probe_fields(self.probe, RULE)
        apply = button(
            "Apply",
            kind="lvq-primary",
            data_do="apply",
            data_onward=True,
            title="Makes the move.",
            disabled=not stage.context.step.moves,
        )
        remark = tag("p.lvq-caption.lvq-special", stage.remark or "Drag the sample x and the prototypes.")
        if position.bare:
            top, bar, controls = parts.presenting_bar([variant, alpha, width, *epsilon], position), None, None
        else:
            tools = (parts.layers_menu(scenes), parts.present_button(position), parts.share_menu("Opens this scene."))
            top, bar = None, parts.toolbar(parts.legend(scenes), parts.undo_buttons(), tools)
            rule = tag("details", tag("summary", "Variant, α and ε"), map(field_html, (variant, alpha, *epsilon)))
            content = (field_html(width), self._markers(), rule, tag("h2", "Show me"), map(self._topic, TOPICS))
            controls = tag("section.lvq-controls", content, aria_label="Controls")
        main = (bar, parts.stages(), parts.outcomes_key(scenes), remark)
        return layout("window", top=top, main=main, controls=controls, panel=parts.panel(apply))

    def _topic(self, topic: str) -> Html:
        figure = self.stages[0].figures.get(topic)
        is_open = str(bool(figure)).lower()
        switch = button(TOPICS[topic][0], kind="lvq-disclosure", data_do="topic", value=topic, aria_expanded=is_open)
        return tag("div", switch, tag("div.lvq-topic", Html(figure.html) if figure else None))

    def _markers(self) -> Html:
        probe, names = self.probe, self.stages[0].context.notation.names

        def row(name: str, own: int, removable: bool) -> Html:
            classes = (
                button(
                    parts.class_name(label, letter),
                    data_do="relabel",
                    value=f"{name} {label}",
                    aria_label=f"{name}: class {letter}",
                    aria_pressed=str(label == own).lower(),
                )
                for label, letter in enumerate(probe.letters)
            )
            remove = button("×", data_do="remove", value=f"{name} 0", aria_label=f"Remove {name}", data_once=True)
            return tag("div.lvq-marker", tag("span", name), tag("div.lvq-row", classes), remove if removable else None)

        rows = (row(name, marker.label, len(names) > 2) for name, marker in zip(names, probe.prototypes, strict=True))
        add = button("Add a prototype", data_do="add", data_once=True)
        return tag("div.lvq-markers", row("Sample x", probe.sample.label, False), tag("div", rows), add)


def probe_fields(probe: Probe, names: Iterable[str]) -> list[Field]:
    return [
        field_for(name, SETTINGS[name], getattr(probe, name), WINDOWED if name == "variant" else None)
        for name in names
        if name != "epsilon" or VARIANTS[probe.variant].has_epsilon
    ]


def probe_after(probe: Probe, action: Action) -> Probe | None:
    """The probe after a drag or a change of its rule. None for any other action."""
    if isinstance(action, Drag):
        return probes.dragged(probe, action)
    if isinstance(action, Set) and action.name in RULE:
        value = entered(SETTINGS[action.name].title, RULE_KINDS[action.name], action.value)
        return structs.replace(probe, **{action.name: value})
    return None
