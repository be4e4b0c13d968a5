"""The Compare page: two runs in lockstep, or a sweep over two settings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from lvqviz.experiment.actions import Action, Set
from lvqviz.experiment.comparison import PAIRS, SIDED, Comparison, first_disagreement, read_comparison
from lvqviz.experiment.experiment import Experiment
from lvqviz.experiment.kinds import Choice, read_or_note
from lvqviz.experiment.position import POSITION_NAMES
from lvqviz.pages import parts, settings_form, storage_form
from lvqviz.pages.experiment_page import ExperimentPage, checked
from lvqviz.pages.fields import Field, Group
from lvqviz.pages.layout import layout
from lvqviz.pages.page import Link, Request, cached_property
from lvqviz.pages.sweep import Sweep
from lvqviz.pages.timeline import timeline
from lvqviz.view.markup import Html, button, tag
from lvqviz.view.stages import RunStage

SIDES = ("left", "right")
PAIR_TITLES = Choice({name: pair.title for name, pair in PAIRS.items()})


class Compare(ExperimentPage):
    name, title = "compare", "Compare"

    def __init__(self, link: Mapping[str, str], request: Request) -> None:
        super().__init__(link, request)
        is_blank = set(link) <= {*POSITION_NAMES, "sweep", "stop"}
        usual = next(iter(PAIRS)) if is_blank else ""
        pair = PAIRS.get(str(read_or_note("pair", PAIR_TITLES, link, usual, request.notes)))
        self.comparison = pair.comparison if pair else read_comparison(link, request.notes)
        self.experiments, self.subject = self.comparison.sides, self.comparison.left.basis
        self.sweep = Sweep(self.comparison, link, request) if "sweep" in link else None
        self.query = self.comparison.query + (self.sweep.query if self.sweep else "")
        self.pair = next((name for name, pair in PAIRS.items() if pair.comparison == self.comparison), "")

    @cached_property
    def stages(self) -> Sequence[RunStage]:
        stages = [] if self.sweep else super().stages
        return [stage.compared_with(stages) for stage in stages]

    def query_with(self, experiment: Experiment) -> str:
        return self._query_of(self.comparison.with_left(experiment))

    def _query_of(self, comparison: Comparison) -> str:
        return comparison.query + (self.sweep.query_for_another() if self.sweep else "")

    def apply(self, action: Action) -> Link:
        match action:
            case Set("pair", name) if name in PAIRS:
                return self.linked(self._query_of(PAIRS[name].comparison), step=0, view=None, effects=None)
            case Set(name, value) if name.endswith("2") and name[:-1] in SIDED:
                right = self.comparison.right.changed(name[:-1], checked(self.comparison.right, name[:-1], value))
                return self.linked(self._query_of(replace(self.comparison, right=right)))
            case Set("sweep" | "stop" as name, value) if self.sweep:
                return self.linked(self.comparison.query + self.sweep.query_with(name, value))
        return super().apply(action)

    def settings(self) -> list[Group]:
        left, request = self.comparison.left, self.request
        titles = PAIR_TITLES.titles
        pairs = Field(
            "pair", "Pairs to try", "Ready comparisons, each with something to watch.", "list", self.pair, titles
        )
        shared = {
            field.name: field
            for side in (left, self.comparison.right)
            for field in settings_form.in_effect(side, ("beta", "metric_rate"))
        }
        data = (*settings_form.data_items(self.experiments[0], request), *settings_form.prototypes_fields(left))
        return [
            Group("", [pairs]),
            *(Group(f"{name.capitalize()} side", self._side_fields(side)) for side, name in enumerate(SIDES)),
            Group("Data, for both", [*data, *shared.values()]),
            settings_form.more(left, request),
            storage_form.file_group(request),
        ]

    def _side_fields(self, side: int) -> list[Field]:
        fields = settings_form.in_effect(self.experiments[side].settings, SIDED)
        return [field._replace(name=field.name + "2" * side) for field in fields]

    def html(self) -> Html:
        here, kept = f"compare?{self.comparison.query}", " ".join(POSITION_NAMES)
        views = (
            parts.link("Side by side", here, takes=kept, aria_current=not self.sweep and "page"),
            parts.link("Sweep", f"{here}&sweep=", takes=kept, aria_current=bool(self.sweep) and "page"),
        )
        switch, position = tag("nav.lvq-buttons", views, aria_label="Kind of comparison"), self.position
        about = parts.link_about(self.experiments[0])
        if self.sweep:
            share = parts.share_menu(about, has_stage=False)
            bar = parts.toolbar(switch, parts.undo_buttons(), parts.present_button(position), share)
            body, self.is_unfinished = self.sweep.html()
            return layout("sweep", top=bar, main=body, data_testid="lvq-sweep")

        scenes = [stage.scene for stage in self.stages]
        is_same = len(set(self.comparison.titles())) == 1
        caption = "Both sides are the same." if is_same else "Same data, start and sample order."
        tools = (
            parts.undo_buttons(),
            parts.layers_menu(scenes),
            parts.present_button(position),
            parts.share_menu(about),
        )
        top = (
            parts.toolbar((switch, parts.legend(scenes)), tools),
            tag("p.lvq-caption", PAIRS[self.pair].watch if self.pair else caption),
        )
        leave = parts.present_button(position) if position.bare else None
        main = (
            None if position.bare else top,
            parts.views_switch(scenes[0]),
            parts.stages(*map(self._side, (0, 1))),
            parts.outcomes_key(scenes),
            parts.transport(scenes, position, self._disagreement(), leave),
            timeline(self.stages),
        )
        details = tag("div.lvq-actions", parts.arithmetic_button(), parts.results_button())
        return layout("compare", main=main, panel=(details, tag("div.lvq-panels", map(self._details, (0, 1)))))

    def _side(self, side: int) -> Html:
        title = tag("h2.lvq-title", self.comparison.titles()[side], data_kind=f"side-{side}")
        heading = tag("div.lvq-side-heading", title, parts.status(side))
        if self.position.bare:
            fields = [field for field in self._side_fields(side) if not field.name.startswith("schedule")]
            heading = tag("div", parts.presenting_fields(fields), parts.status(side))
        return tag("div.lvq-side", heading, parts.slot("div.lvq-plane", "stage", side), parts.sentence(side))

    def _details(self, side: int) -> Html:
        content = (
            parts.slot("div.lvq-brief", "summary", side),
            parts.readable(side),
            parts.working(side),
            parts.slot("div.lvq-results", "results", side),
        )
        label = f"Explanation of the {SIDES[side]} side"
        return tag(
            "section.lvq-panel", tag("h2", self.comparison.titles()[side]), content, aria_label=label, data_of_side=side
        )

    def _disagreement(self) -> Html | None:
        left, right = (stage.run_frames for stage in self.stages)
        if not (left and right):
            return None
        step = first_disagreement(left.trained, right.trained)
        if step is None:
            return tag("span.lvq-caption", "They never disagree.")
        return button("Jump to the first disagreement", data_player="go", value=step, data_whole_step=True)
