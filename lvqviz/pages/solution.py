"""The worked solution of a run, to read or print, and "Where did I go wrong?"."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from lvqviz import limits
from lvqviz.data.dataset import DataError
from lvqviz.data.wording import as_text
from lvqviz.explain.markup import Html, button, tag
from lvqviz.link.actions import Action, Set
from lvqviz.link.experiment import read_experiment
from lvqviz.link.position import Position
from lvqviz.link.settings import SETTINGS, Setting
from lvqviz.link.values import Count, Switch, read_or_note
from lvqviz.pages import toolbar
from lvqviz.pages.controls import app_link, switch
from lvqviz.pages.fields import field_for, field_html, options_html
from lvqviz.pages.layout import layout
from lvqviz.pages.page import Change, Page, Request, Value
from lvqviz.stage.run_stage import RunStage
from lvqviz.teaching.homework.checking import check
from lvqviz.teaching.homework.slip_search import MOST_RETRAINED
from lvqviz.teaching.homework.worked_solution import MOST_STEPS, blank_sheet, solution

OPTIONS = {
    "first": Setting("From step", Count(1, limits.STEPS), ""),
    "last": Setting("To step", Count(1, limits.STEPS), ""),
    "decimals": Setting("Decimals", Count(0, 8), ""),
    "blank": Setting("Blank sheet first", Switch(), "For a class: the task on a sheet of its own, and then its key."),
}
DECIMALS = {"": "As needed", **{str(count): str(count) for count in range(9)}}
SECONDS_TO_TRAIN, SECONDS_TO_SHOW = 3e-5, 1e-4  # one step, and one number of the working


class Solution(Page):
    name, title = "solution", "Worked solution"

    def __init__(self, link: Mapping[str, str], request: Request) -> None:
        notes: list[str] = []
        self.experiment = read_experiment(link, notes)
        read = {name: read_or_note(name, OPTIONS[name].kind, link, None, notes) for name in OPTIONS if link.get(name)}
        self.options = {name: value for name, value in read.items() if value is not None}
        self.query = "&".join([self.experiment.query, *(f"{name}={as_text(it)}" for name, it in self.options.items())])
        self.subject, self.stage = self.experiment.settings.basis, request.computing.stage(self.experiment)
        super().__init__(link, request, notes + (self.stage.trained.notes if self.stage.trained else []))

    @property
    def position(self) -> Position:
        """The step is kept for the way back to the playground."""
        return self.asked

    def apply(self, action: Action) -> Change:
        match action:
            case Set(name, text) if name in OPTIONS:
                return self.linked(self.query, **{name: text.strip() and OPTIONS[name].entered(text)})
            case Set(name, text) if name in SETTINGS:
                settings = self.experiment.settings.entered(name, text)
                return self.linked(replace(self.experiment, settings=settings).query)
        return super().apply(action)

    def part(self, name: str, fields: Mapping[str, str]) -> Html:
        if name != "check":
            return super().part(name, fields)
        try:
            epoch = self.stage.require_run().trained.schedule.epoch_length
            count = Setting("The step or epoch", Count(0, limits.STEPS), "").entered(fields.get("count", ""))
            step = count * epoch if fields.get("unit") == "epoch" else count
            seconds = 90 * step * SECONDS_TO_TRAIN + min(step**2, MOST_RETRAINED) * SECONDS_TO_TRAIN
            attachment = self.request.computing.attachment(self.experiment)
            return self._computed(seconds, check, step, fields.get("mine", ""), "rounded" in fields, attachment).html
        except DataError as error:
            return tag("p.lvq-fault", str(error))

    def _computed(self, seconds: float, function: Callable[..., Value], *arguments: object) -> Value:
        """`function` of the trained experiment and `arguments`, in a worker if it takes long."""
        key = f"{self.request.computing.key(self.experiment)} {function.__name__} {arguments}"
        return self.request.computing.run(key, seconds, function, self.stage.trained, *arguments)

    def html(self) -> Html:
        back = app_link("← Back to the playground", f"?{self.experiment.query}", "lvq-button", takes="step")
        notes, stage = tag("div.lvq-page-notes", data_slot="notices"), self.stage
        if not isinstance(stage, RunStage):
            return layout("paper", top=toolbar.bar(back), main=(notes, tag("p", stage.scene.problem, role="alert")))
        last, decimals = min(self.options.get("last", limits.STEPS), len(stage.run)), self.options.get("decimals")
        first = min(self.options.get("first", 1), max(last, 1))
        fields = [field_for(name, OPTIONS[name], step) for name, step in (("first", first), ("last", last))]
        fields.append(field_for("decimals", OPTIONS["decimals"], decimals, DECIMALS))
        fields.append(field_for("blank", OPTIONS["blank"], has_sheet := self.options.get("blank", False)))
        share = toolbar.share_menu(toolbar.link_about(self.experiment), has_stage=False)
        # A label leads to its box at the foot of the page, and leaves the address alone.
        to_check = tag("label.lvq-button", "Check mine ↓", for_="lvq-mine")
        print_it = button("Print", kind="lvq-primary", data_print=True)
        bar = toolbar.bar(back, map(field_html, fields), to_check, print_it, share)
        numbers = min(last - first + 1, MOST_STEPS) * (20 + stage.run.training.prototypes.size)
        worked = self._computed(numbers * SECONDS_TO_SHOW, solution, first, last, decimals)
        sheet = has_sheet and blank_sheet(stage.trained, first, last)
        return layout("paper", top=bar, main=(notes, sheet, worked, self._check_form(last, stage.notation.names[0])))

    def _check_form(self, step: int, name: str) -> Html:
        units = tag("select", options_html({"step": "step", "epoch": "epoch"}), name="unit", aria_label="Counted in")
        count = tag("input", name="count", value=step, inputmode="numeric", aria_label="Which step or epoch")
        example = f"One on each line, in order or by name:\n{name} = (1.5, 2)"
        rounded = switch("My whole numbers are rounded", name="rounded")
        look = {"rows": 3, "placeholder": example, "spellcheck": "false"}
        form = tag(
            "form",
            tag("div.lvq-row", "My prototypes after", units, count),
            tag("textarea", name="mine", id="lvq-mine", aria_label="My prototypes", **look),
            tag("div.lvq-row", tag("button.lvq-primary", "Check"), rounded),
            tag("div.lvq-output", role="status", data_slot="output"),
            data_part="check",
            data_draft=f"check {self.subject} {self.experiment.packed_edits}",
        )
        return tag("section.lvq-check", tag("h2", "Where did I go wrong?"), form, data_key=self.experiment.query)
