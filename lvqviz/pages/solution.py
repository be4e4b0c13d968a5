"""The worked solution of a run, to read or print, and "Where did I go wrong?"."""

from collections.abc import Callable, Mapping

from lvqviz import limits
from lvqviz.data.dataset import DataError
from lvqviz.experiment.actions import Action, Set
from lvqviz.experiment.experiment import read_experiment
from lvqviz.experiment.kinds import Count, as_text, entered, read_or_note
from lvqviz.lessons.homework.checking import check
from lvqviz.lessons.homework.diagnosis import MOST_RETRAINED
from lvqviz.lessons.homework.solution import MOST_STEPS, solution
from lvqviz.pages import parts
from lvqviz.pages.fields import Field, field_html, options_html
from lvqviz.pages.layout import layout
from lvqviz.pages.page import Link, Page, Request, Value, cached_property
from lvqviz.view.markup import Html, button, tag
from lvqviz.view.stages import RunStage

OPTIONS = {"first": Count(1, limits.STEPS), "last": Count(1, limits.STEPS), "decimals": Count(0, 8)}
TITLES = {"first": "From step", "last": "To step", "decimals": "Decimals"}
SECONDS_TO_TRAIN, SECONDS_TO_SHOW = 3e-5, 1e-4  # one step, and one number of the working


class Solution(Page):
    name, title = "solution", "Worked solution"

    def __init__(self, link: Mapping[str, str], request: Request) -> None:
        super().__init__(link, request)
        self.experiment = read_experiment(link, request.notes)
        given = {name: link[name] for name in OPTIONS if link.get(name)}
        read = {name: read_or_note(name, OPTIONS[name], given, None, request.notes) for name in given}
        self.options = {name: value for name, value in read.items() if isinstance(value, int)}
        self.query = self.experiment.query + "".join(f"&{name}={value}" for name, value in self.options.items())
        self.subject = self.experiment.settings.basis

    @cached_property
    def _stage(self) -> RunStage:
        return self.request.computing.stage(self.experiment)

    def apply(self, action: Action) -> Link:
        if not (isinstance(action, Set) and action.name in OPTIONS):
            return super().apply(action)
        value = action.value.strip() and as_text(entered(TITLES[action.name], OPTIONS[action.name], action.value))
        return self.linked(self.query) | {action.name: value}

    def parts(self) -> Mapping[str, Callable[[Mapping[str, str]], Html]]:
        return {"check": self._checked}

    def _computed(self, seconds: float, function: Callable[..., Value], *arguments: object) -> Value:
        """`function` of the run's Frames and `arguments`, in a worker if it takes long."""
        computing, (run_frames, _) = self.request.computing, self._stage.played()
        key = f"{computing.key(self.experiment)} {function.__name__} {arguments}"
        return computing.run(key, seconds, function, run_frames, *arguments)

    def _checked(self, fields: Mapping[str, str]) -> Html:
        try:
            run_frames, _ = self._stage.played()
            is_epoch = fields.get("unit") == "epoch"
            count = entered("The step or epoch", Count(0, limits.STEPS), fields.get("count", ""))
            assert isinstance(count, int)
            step = count * (run_frames.trained.epoch_length if is_epoch else 1)
            seconds = 30 * step * SECONDS_TO_TRAIN + min(step**2, MOST_RETRAINED) * SECONDS_TO_TRAIN
            return self._computed(seconds, check, step, fields.get("mine", ""), "rounded" in fields).html
        except DataError as error:
            return tag("p.lvq-fault", str(error))

    def html(self) -> Html:
        back = parts.link("← Back to the playground", f"?{self.experiment.query}", "lvq-button", takes="step")
        notes = tag("div.lvq-page-notes", data_slot="notices")
        try:
            run_frames, _ = self._stage.played()
        except DataError as error:
            return layout("paper", top=parts.toolbar(back), main=(notes, tag("p", str(error), role="alert")))

        self.request.notes += self._stage.result.notes
        length = len(run_frames.trained.run)
        last = min(self.options.get("last", length), length)
        first = min(self.options.get("first", 1), max(last, 1))
        decimals = {"": "As needed", **{str(count): str(count) for count in range(OPTIONS["decimals"].high + 1)}}
        fields = (
            Field("first", TITLES["first"], "", "box", str(first), span=OPTIONS["first"]),
            Field("last", TITLES["last"], "", "box", str(last), span=OPTIONS["last"]),
            Field("decimals", TITLES["decimals"], "", "menu", str(self.options.get("decimals", "")), decimals),
        )
        share = parts.share_menu(parts.link_about(self.experiment), has_stage=False)
        tools = (map(field_html, fields), button("Print", kind="lvq-primary", data_print=True), share)
        try:
            numbers = min(last - first + 1, MOST_STEPS) * (20 + run_frames.trained.inputs.prototypes.size)
            worked = Html(
                self._computed(numbers * SECONDS_TO_SHOW, solution, first, last, self.options.get("decimals"))
            )
        except DataError as error:
            worked = tag("p", str(error), role="alert")
        names = run_frames.notation.names
        return layout("paper", top=parts.toolbar(back, tools), main=(notes, self._check_form(last, names[0]), worked))

    def _check_form(self, step: int, name: str) -> Html:
        units = tag("select", options_html({"step": "step", "epoch": "epoch"}), name="unit", aria_label="Counted in")
        count = tag("input", name="count", value=step, inputmode="numeric", aria_label="Which step or epoch")
        example = f"One on each line, in order or by name:\n{name} = (1.5, 2)"
        rounded = tag("label.lvq-switch", tag("input", type="checkbox", name="rounded"), "My whole numbers are rounded")
        form = tag(
            "form",
            tag("div.lvq-row", "My prototypes after", units, count),
            tag("textarea", name="mine", rows=3, placeholder=example, aria_label="My prototypes", spellcheck="false"),
            tag("div.lvq-row", tag("button.lvq-primary", "Check"), rounded),
            tag("div.lvq-output", role="status", data_slot="output"),
            data_part="check",
            data_draft=f"check {self.experiment.query}",
        )
        return tag("section.lvq-check", tag("h2", "Where did I go wrong?"), form, data_key=self.experiment.query)
