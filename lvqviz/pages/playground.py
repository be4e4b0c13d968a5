"""The playground: one run, with every setting and tool."""

from collections.abc import Mapping
from dataclasses import replace

from lvqviz import limits
from lvqviz.data.dataset import DataError
from lvqviz.data.typed.rows import read_vector
from lvqviz.explain.markup import Child, Html, button, tag
from lvqviz.link.actions import Action, Drag, Set, Stroke, Submit
from lvqviz.link.edits import Add, Edit, Remove
from lvqviz.link.experiment import Experiment, read_experiment
from lvqviz.link.playground_names import misspellings
from lvqviz.link.position import Position
from lvqviz.link.settings import VARIANT_TITLES, settings_in
from lvqviz.link.values import joined
from lvqviz.pages import exercise_dialog, player, settings_form, toolbar
from lvqviz.pages.controls import app_link, menu_item
from lvqviz.pages.experiment_page import ON_OTHER_POINTS, ExperimentPage
from lvqviz.pages.fields import Field, Group
from lvqviz.pages.layout import layout
from lvqviz.pages.page import Change, Request
from lvqviz.pages.rule_editor import rule_editor, switched
from lvqviz.pages.slides import Slide
from lvqviz.pages.table_preview import table_preview
from lvqviz.pages.timeline import timeline
from lvqviz.pages.tools import TYPING, edit_menu, tool_bar
from lvqviz.runs.gestures import add_or_remove, drag_edit, in_own_units, stroke_edit
from lvqviz.stage.run_stage import ExperimentStage, RunStage
from lvqviz.stage.scene import Gesture

DOWNLOADS = {
    "saved": ("Saved experiment", "Data, settings, edits and step, to open here again.", "experiment.json"),
    "page": ("Offline page", "One HTML file that plays this run, with no server.", "lvq-run.html"),
    "prototypes": ("Prototypes as CSV", "", "lvq-prototypes.csv"),
    "steps": ("Step log as CSV", "", "lvq-steps.csv"),
    "python": ("Python", "A few lines that reproduce this run.", "lvq_run.py"),
}
INTRODUCTION = "The large marks are prototypes: a point gets the class of the nearest one."


class Playground(ExperimentPage):
    name, title = "", "Playground"

    def __init__(self, link: Mapping[str, str], request: Request) -> None:
        notes: list[str] = []
        self.experiment = experiment = read_experiment(link, notes)
        self.experiments, self.query, self.subject = [experiment], experiment.query, experiment.settings.basis
        tool = "draw" if experiment.settings.source.is_drawn and not experiment.edits else None
        usual = Position(arithmetic=experiment.settings.source.is_exercise, tool=tool)
        super().__init__(link, request, notes + misspellings(link), usual)

    @property
    def gesture(self) -> Gesture:
        has_plane, tool = not self.stages[0].points.why_no_places, self.asked.tool
        if tool:
            return "stroke" if has_plane or tool in ("pick", "erase") else ""
        return "prototypes" if has_plane else ""

    def apply(self, action: Action) -> Change:
        (stage,), position = self.stages, self.position
        match action:
            case Set("tool", tool):
                # Points can be picked and erased only in a view that shows them.
                all_data = position.all_data or (tool in ("pick", "erase") and stage.points.dimensions > 2)
                step = 0 if tool == "add" else position.step
                return self.linked(self.query, tool=tool, step=step, point="", text="", all_data=all_data)
            case Set("variant" | "rule" as name, value):
                return self._with_rule(value, is_switch=name == "rule")
            case Set("column", choice):
                return super().apply(Set(*choice.partition(" ")[::2]))
            case Drag():
                return self._edited(drag_edit(stage.require_run().trained, position.step, action))
            case Stroke(points, pixel) if position.tool == "classify":
                return self.linked(self.query, point=joined(*in_own_units(stage.points, points[-1], pixel)))
            case Stroke() if position.tool == "add":
                return self._edited(add_or_remove(stage.require_run().trained, position.brush or 0, action))
            case Stroke() if position.tool:
                edit = stroke_edit(stage.points, position, action)
                return self._edited(edit) if edit else self.linked(self.query)
            case Submit("classify", {"text": text}):
                if len(text) > limits.SENTENCE:
                    raise DataError(f"A sentence may have {limits.SENTENCE} characters, and this has {len(text):,}.")
                return self.linked(self.query, text=" ".join(text.split()))
            case Submit("classify", fields):
                vector = read_vector(fields.get("point", ""), stage.points.dimensions)
                return self.linked(self.query, point=joined(*vector))
            case Submit("clear"):
                return self.linked(self.experiment.without_hand_edits().query)
            case Submit("empty"):
                return self.moved_to(Experiment(self.experiment.settings.changed("dataset", "drawn")), step=0)
            case Submit("exercise", fields):
                experiment = exercise_dialog.applied(fields, self._last_exercise())
                return self.linked(experiment.query, step=0, tool=None, arithmetic=None, **ON_OTHER_POINTS)
        return super().apply(action)

    def _with_rule(self, value: str, is_switch: bool) -> Change:
        """The rule's origin is the last one that was chosen, or that had a name."""
        before = self.experiment.settings
        after = before.entered("variant", switched(before.rule, value) if is_switch else value)
        goes_on_editing = is_switch and self.asked.origin and before.variant not in VARIANT_TITLES.titles
        origin = self.asked.origin if after == before or goes_on_editing else before.variant
        return self.moved_to(replace(self.experiment, settings=after), origin=origin)

    def _edited(self, edit: Edit) -> Change:
        notes: list[str] = []
        experiment = self.experiment.with_edit(edit, notes)
        if refusal := self.request.computing.stage(experiment).refusal:
            raise DataError(refusal)
        step = 0 if isinstance(edit, Add | Remove) else self.position.step
        return self.linked(experiment.query, step=step, tool=self.asked.tool or "")._replace(notes=notes)

    def part(self, name: str, fields: Mapping[str, str]) -> Html:
        if name == "exercise":
            return exercise_dialog.dialog(self._last_exercise(), fields.get("draft", ""))
        if name == "reading":
            return exercise_dialog.reading(fields, self._last_exercise())
        return super().part(name, fields)

    def _last_exercise(self) -> Experiment:
        """The one that is open, or else the one that this tab typed last."""
        return self.experiment if self.experiment.exercise else self.last(dataset="typed") or self.experiment

    def sidebar(self) -> list[Group]:
        settings, request = self.experiment.settings, self.request
        variant, others = settings_form.variant_fields(settings)
        main = [*settings_form.data_items(self.experiment, request, offers_preview=True), variant]
        first = settings_form.prototypes_fields(settings)
        if settings.variant in settings_form.MAIN_VARIANTS:
            first.insert(0, others)
        else:
            main.append(others)
        main += settings_form.in_effect(settings, settings_form.RATES)
        more = settings_form.more(settings, request, [*main, *first], first)
        return [Group("", main), more, settings_form.file_group(request)]

    def html(self) -> Html:
        (stage,), position = self.stages, self.position
        main = (
            self._bar(stage),
            tag("div.lvq-above", tool_bar(self.experiment, stage.points, position), player.views_switch(stage.scene)),
            self.picture(),
            self.outcomes_key(),
            player.transport([stage.scene], position),
            timeline([stage]),
        )
        panel = player.panel(self._actions(stage), first=player.status(), with_strip=True)
        return layout("playground", top=self._top(stage), main=main, panel=panel)

    def fields(self) -> list[Field]:
        return settings_form.in_effect(self.experiment.settings, settings_in("rule"))

    def slides(self) -> list[Slide]:
        (stage,) = self.stages
        if not isinstance(stage, RunStage):
            return [Slide("problem", (player.words(), self._actions(stage)))]
        band = player.views_switch(stage.scene), player.rule_box()
        chosen = {"step": self.length, "selected": stage.findings[0].prototype}
        forces = Slide("forces", player.sentence(), chosen, panel=player.slot("div.lvq-brief", "summary"))
        return [*self.run_slides(band), forces, *self.result_slides()]

    def under_stage(self) -> Child:
        return player.transport([self.stages[0].scene], self.position, player.status())

    def drawer(self) -> Child:
        (stage,), position = self.stages, self.position
        typing = bool(stage.points.data.texts) and tool_bar(self.experiment, stage.points, position)
        return typing, rule_editor(self.experiment, position.origin_rule), player.arithmetic_switch(position)

    def _top(self, stage: ExperimentStage) -> Html:
        attachment = self.request.computing.attachment(self.experiment)
        if attachment and not attachment.saved and (self.asked.preview or not stage.trained):
            return table_preview(attachment, self.experiment.settings, may_close=bool(stage.trained))
        newcomer = app_link("New to LVQ? Start here", "lessons?lesson=1", "lvq-button.lvq-newcomer")
        return tag("header.lvq-header", tag("h1", "Learning Vector Quantization"), newcomer, tag("p", INTRODUCTION))

    def _bar(self, stage: ExperimentStage) -> Html:
        files = (menu_item(title, about, data_export=it, value=file) for it, (title, about, file) in DOWNLOADS.items())
        solution = app_link(tag("b", "Worked solution to print"), f"solution?{self.query}", takes="step")
        tools = (
            edit_menu(self.experiment, stage.points),
            bool(self.experiment.exercise) and button("Type an exercise", data_dialog="exercise", title=TYPING),
            toolbar.layers_menu([stage.scene]),
            toolbar.present_button(self.asked),
            toolbar.share_menu(toolbar.link_about(self.experiment), bool(stage.trained) and (files, solution)),
        )
        return toolbar.bar(toolbar.legend([stage.scene]), toolbar.undo_buttons(), tools)

    def _actions(self, stage: ExperimentStage) -> Child:
        source = self.experiment.settings.source
        if not stage.trained:
            lacks_file = source.is_upload and not self.request.computing.attachment(self.experiment)
            return lacks_file and tag("input", type="file", data_file=True, aria_label="Open the file")
        about = {"role": "button", "title": "Opens these prototypes and this sample on the Window page."}
        address = f"window?examine=1&{self.query}"
        examine = app_link("Examine this step", address, "lvq-button.lvq-examine", "step arithmetic", **about)
        return (
            rule_editor(self.experiment, self.asked.origin_rule),
            player.results_button(),
            stage.trained.rule.has_window and not stage.points.why_no_places and examine,
            source.is_exercise and app_link("Worked solution", f"solution?{self.query}", "lvq-button", takes="step"),
        )
