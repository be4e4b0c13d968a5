"""The playground: one run, with every setting and tool."""

from collections.abc import Callable, Mapping, Sequence

from lvqviz.data.dataset import DataError
from lvqviz.experiment.actions import Action, Drag, Set, Stroke, Submit, drag_edit, in_own_units, stroke_edit
from lvqviz.experiment.edits import Add, Edit, Remove, Typed, in_force
from lvqviz.experiment.experiment import Experiment, read_experiment
from lvqviz.experiment.playground_link import misspellings
from lvqviz.experiment.position import Position, joined, read_position
from lvqviz.pages import exercise_dialog, parts, settings_form, storage_form
from lvqviz.pages.experiment_page import ON_OTHER_POINTS, ExperimentPage
from lvqviz.pages.fields import Group, setting_field
from lvqviz.pages.layout import layout
from lvqviz.pages.page import Link, Request, cached_property
from lvqviz.pages.preview import preview
from lvqviz.pages.timeline import timeline
from lvqviz.pages.tools import edit_menu, tool_bar
from lvqviz.view.classifying import read_vector
from lvqviz.view.markup import Html, button, join, tag
from lvqviz.view.stages import RunStage

DOWNLOADS = {
    "saved": ("Saved experiment", "Data, settings, edits and step, to open here again.", "experiment.json"),
    "page": ("Offline page", "One HTML file that plays this run, with no server.", "lvq-run.html"),
    "prototypes": ("Prototypes as CSV", "", "lvq-prototypes.csv"),
    "steps": ("Step log as CSV", "", "lvq-steps.csv"),
    "python": ("Python", "A few lines that reproduce this run.", "lvq_run.py"),
}


class Playground(ExperimentPage):
    name, title = "", "Playground"

    def __init__(self, link: Mapping[str, str], request: Request) -> None:
        super().__init__(link, request)
        self.experiment = read_experiment(link, request.notes)
        request.notes += misspellings(link)
        settings = self.experiment.settings
        self.experiments, self.query, self.subject = [self.experiment], self.experiment.query, settings.basis
        tool = "draw" if settings.dataset == "drawn" and not self.experiment.edits else None
        self.usual = Position(arithmetic=bool(settings.source.points), tool=tool)

    @cached_property
    def stages(self) -> Sequence[RunStage]:
        (stage,) = super().stages
        has_plane, tool = not stage.result.points.why_no_places, read_position(self.link, [], self.usual).tool
        if tool:
            return [stage.taking("stroke" if has_plane or tool in ("pick", "erase") else "")]
        return [stage.taking("prototypes" if has_plane else "")]

    def apply(self, action: Action) -> Link:
        stage, position = self.stages[0], self.position
        match action:
            case Set("tool", tool):
                # Points can be picked and erased only where they are drawn.
                beyond_plane = tool in ("pick", "erase") and stage.result.points.dimensions > 2
                step = 0 if tool == "add" else position.step
                return self.linked(
                    self.query, tool=tool, step=step, point="", all_data=position.all_data or beyond_plane
                )
            case Set("column", choice):
                return super().apply(Set(*choice.partition(" ")[::2]))
            case Drag():
                return self._edited(drag_edit(stage.trained, position.step, action))
            case Stroke(points, pixel) if position.tool == "classify":
                return self.linked(self.query, point=joined(*in_own_units(stage.result.points, points[-1], pixel)))
            case Stroke() if position.tool:
                edit = stroke_edit(stage.result, stage.shown_rows(position), position, action)
                return self._edited(edit) if edit else self.linked(self.query)
            case Submit("classify", fields):
                return self.linked(self.query, point=joined(*read_vector(stage.result.points, fields.get("point", ""))))
            case Submit("clear"):
                typed = tuple(edit for edit in in_force(self.experiment.edits) if isinstance(edit, Typed))
                return self.linked(Experiment(self.experiment.settings, typed).query)
            case Submit("empty"):
                return self.moved_to(Experiment(self.experiment.settings.changed("dataset", "drawn")), step=0)
            case Submit("exercise", fields):
                experiment = exercise_dialog.applied(fields, self._last_exercise())
                return self.linked(experiment.query, step=0, tool=None, arithmetic=None, **ON_OTHER_POINTS)
        return super().apply(action)

    def _edited(self, edit: Edit) -> Link:
        experiment = self.experiment.with_edit(edit, self.request.notes)
        if refusal := self.request.computing.stage(experiment).result.refusal:
            raise DataError(refusal)
        step = 0 if isinstance(edit, Add | Remove) else self.position.step
        return self.linked(experiment.query, step=step, tool=self.position.tool or "")

    def parts(self) -> Mapping[str, Callable[[Mapping[str, str]], Html]]:
        return {
            "exercise": lambda fields: exercise_dialog.dialog(self._last_exercise(), fields.get("draft", "")),
            "reading": lambda fields: exercise_dialog.reading(fields, self._last_exercise()),
        }

    def _last_exercise(self) -> Experiment:
        """The one that is open, or else the one that this tab typed last."""
        typed = (other for other in self.earlier if other.settings.dataset == "typed")
        return self.experiment if self.experiment.settings.source.points else next(typed, self.experiment)

    def settings(self) -> list[Group]:
        settings, request = self.experiment.settings, self.request
        main = (
            *settings_form.data_items(self.experiment, request, offers_preview=True),
            *settings_form.variant_fields(settings),
            *settings_form.in_effect(settings, settings_form.RATES),
            *settings_form.prototypes_fields(settings),
        )
        first = (*settings_form.exact_fields(settings), *settings_form.in_effect(settings, ["schedule"]))
        return [Group("", main), settings_form.more(settings, request, first), storage_form.file_group(request)]

    def html(self) -> Html:
        (stage,), position, settings = self.stages, self.position, self.experiment.settings
        scenes = [stage.scene]
        if position.bare:
            fields = [setting_field(settings, "variant"), *settings_form.in_effect(settings, settings_form.RATES)]
            top, bar = parts.presenting_bar(fields, position), None
        else:
            about = "Enter an exercise: samples, prototypes and the rule."
            tools = [edit_menu(stage), button("Type", data_dialog="exercise", title=about), parts.layers_menu(scenes)]
            tools += (parts.present_button(position), self._share_menu())
            top, bar = self._top(), parts.toolbar(parts.legend(scenes), parts.undo_buttons(), tools)
        main = (
            bar,
            tag("div.lvq-above", tool_bar(stage, position), parts.views_switch(stage.scene)),
            parts.stages(),
            parts.outcomes_key(scenes),
            parts.readable() if position.bare else None,
            parts.transport(scenes, position),
            timeline(self.stages),
        )
        return layout(
            "playground",
            top=top,
            main=main,
            panel=parts.panel(self._actions(), first=parts.status(), with_readable=not position.bare),
        )

    def _top(self) -> Html:
        attachment, table = self.request.computing.attachment(self.experiment), None
        has_run = self.stages[0].run_frames is not None
        if self.position.preview or not has_run:
            table = settings_form.table_of(self.experiment, self.request)
        if attachment and table:
            return preview(attachment, table, self.experiment.settings, may_close=has_run)
        line = (
            "The large marks are prototypes: a point gets the class of the nearest one. Press Play to watch them learn."
        )
        newcomer = parts.link("New to LVQ? Start here", "lessons?lesson=1", "lvq-button.lvq-newcomer")
        return tag("header.lvq-header", tag("h1", "Learning Vector Quantization"), newcomer, tag("p", line))

    def _actions(self) -> Html | None:
        stage = self.stages[0]
        if not stage.run_frames:
            lacks_file = self.experiment.settings.dataset == "upload" and not len(stage.result.points.ids)
            needs = lacks_file and not self.request.computing.attachment(self.experiment)
            return tag("input", type="file", data_file=True, aria_label="Open the file") if needs else None
        examine = parts.link(
            "Examine this step",
            f"window?examine=1&{self.query}",
            "lvq-button.lvq-examine",
            takes="step arithmetic",
            role="button",
            title="Opens these prototypes and this sample on the Window page.",
        )
        solution = parts.link("Worked solution", f"solution?{self.query}", "lvq-button", takes="step")
        can_examine = "window" in stage.scene.layers and not stage.result.points.why_no_places
        is_exercise = bool(self.experiment.settings.source.points)
        return join(parts.results_button(), examine if can_examine else None, solution if is_exercise else None)

    def _share_menu(self) -> Html:
        has_run = self.stages[0].run_frames is not None
        files = (
            parts.item(title, about, data_export=kind, value=file) for kind, (title, about, file) in DOWNLOADS.items()
        )
        solution = parts.link(tag("b", "Worked solution to print"), f"solution?{self.query}", takes="step")
        return parts.share_menu(parts.link_about(self.experiment), (files, solution) if has_run else None)
