"""The Compare page: two runs in lockstep."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from lvqviz.explain.markup import Child, Html, button, tag
from lvqviz.link.actions import Action, Set
from lvqviz.link.comparison import PAIRS, Comparison, read_comparison
from lvqviz.link.experiment import Experiment
from lvqviz.link.playground_names import misspellings
from lvqviz.link.position import POSITION_NAMES
from lvqviz.link.settings import SIDED, settings_in
from lvqviz.link.values import Choice, read_or_note
from lvqviz.pages import player, settings_form, toolbar
from lvqviz.pages.controls import app_link
from lvqviz.pages.experiment_page import ExperimentPage
from lvqviz.pages.fields import Field, Group, setting_field
from lvqviz.pages.layout import layout
from lvqviz.pages.page import Change, Request
from lvqviz.pages.slides import Slide
from lvqviz.pages.timeline import timeline
from lvqviz.runs.measures import first_disagreement

SIDES = ("left", "right")
OPENING_PAIR = next(iter(PAIRS))
PAIR_TITLES = Choice({name: pair.title for name, pair in PAIRS.items()})


class Compare(ExperimentPage):
    name, title = "compare", "Compare"
    most_findings = 1

    def __init__(self, link: Mapping[str, str], request: Request) -> None:
        notes: list[str] = []
        is_blank = set(link) <= set(POSITION_NAMES)
        pair = PAIRS.get(read_or_note("pair", PAIR_TITLES, link, OPENING_PAIR if is_blank else "", notes))
        self.comparison = comparison = pair.comparison if pair else read_comparison(link, notes)
        self.experiments, self.query, self.subject = comparison.sides, comparison.query, comparison.left.basis
        super().__init__(
            link, request, notes + misspellings(link, [f"{name}2" for name in SIDED] + ["rule2", "stop", "sweep"])
        )

    @property
    def pair(self) -> str:
        """The name of the ready pair that this is, if any."""
        return next((name for name, pair in PAIRS.items() if pair.comparison == self.comparison), "")

    def query_with(self, experiment: Experiment) -> str:
        return self.query_of(self.comparison.with_left(experiment))

    def query_of(self, comparison: Comparison) -> str:
        return comparison.query

    def address_with(self, side: int, name: str, value: str) -> str:
        link = self.apply(Set(f"{name}2" if side and name in SIDED else name, value)).link
        return f"compare?{read_comparison(link, []).query}"

    def apply(self, action: Action) -> Change:
        match action:
            case Set("pair", name) if name in PAIRS:
                return self.linked(self.query_of(PAIRS[name].comparison), step=0, view=None, effects=None)
            case Set(name, value) if name.endswith("2") and name[:-1] in SIDED:
                right = self.comparison.right.entered(name[:-1], value)
                return self.linked(self.query_of(replace(self.comparison, right=right)))
        return super().apply(action)

    def sidebar(self) -> list[Group]:
        (left, right), request = (side.settings for side in self.experiments), self.request
        about = "Ready comparisons, each with something to watch."
        shared = (it for it in settings_in("rule", "schedule") if it not in SIDED and (left.uses(it) or right.uses(it)))
        fields = [setting_field(left, name) for name in shared]
        data = [*settings_form.data_items(self.experiments[0], request), *settings_form.prototypes_fields(left)]
        return [
            Group("", [Field("pair", "Pairs to try", about, "list", self.pair, PAIR_TITLES.titles)]),
            *(Group(f"{name.capitalize()} side", self._side_fields(side)) for side, name in enumerate(SIDES)),
            Group("Data, for both", [*data, *fields]),
            settings_form.more(left, request, [*data, *fields, *self._side_fields(0)]),
            settings_form.file_group(request),
        ]

    def _side_fields(self, side: int) -> list[Field]:
        fields = settings_form.in_effect(self.experiments[side].settings, SIDED)
        return [field._replace(name=f"{field.name}2") for field in fields] if side else fields

    def kind_switch(self) -> Html:
        here, kept, is_sweep = f"compare?{self.comparison.query}", " ".join(POSITION_NAMES), "sweep" in self.link
        sides = app_link("Side by side", here, takes=kept, aria_current=not is_sweep and "page")
        # The opening pair has nothing to show in a sweep, so the sweep has an opening of its own.
        swept = "compare?sweep=" if self.pair == OPENING_PAIR and not is_sweep else f"{here}&sweep="
        sweep = app_link("Sweep", swept, takes=kept, aria_current=is_sweep and "page")
        return tag("nav.lvq-buttons", sides, sweep, aria_label="Kind of comparison")

    def html(self) -> Html:
        scenes, position = [it.scene for it in self.stages], self.position
        share = toolbar.share_menu(toolbar.link_about(self.experiments[0]))
        tools = toolbar.undo_buttons(), toolbar.layers_menu(scenes), toolbar.present_button(position), share
        main = (
            toolbar.bar((self.kind_switch(), toolbar.legend(scenes)), tools),
            tag("p.lvq-caption", self._caption()),
            player.views_switch(scenes[0]),
            self.picture(),
            self.outcomes_key(),
            self.under_stage(),
            timeline(self.stages),
        )
        details = tag("div.lvq-actions", player.arithmetic_button(), player.results_button())
        return layout("compare", main=main, panel=(details, tag("div.lvq-panels", map(self._details, (0, 1)))))

    def _caption(self) -> str:
        if pair := self.pair:
            return PAIRS[pair].watch
        left, right = self.comparison.titles()
        return "Both sides are the same." if left == right else "Same data, start and sample order."

    def picture(self) -> Child:
        return player.stage_box(*map(self._side, (0, 1)))

    def outcomes_key(self) -> Child:
        """Two rules may shade the same case differently, so each side has a key of its own."""
        return map(player.outcomes_key, (it.scene for it in self.stages), self.comparison.titles())

    def under_stage(self) -> Child:
        return player.transport([it.scene for it in self.stages], self.position, self._disagreement())

    def slides(self) -> list[Slide]:
        def both(name: str, *slots: Callable[[int], Html]) -> Slide:
            sides = (self.on_slide(side, [slot(side) for slot in slots]) for side in (0, 1))
            return Slide(name, tag("div.lvq-panels", sides), has_stage=False)

        (left, right), is_flat = (it.settings.rule for it in self.experiments), self.stages[0].points.dimensions <= 2
        words, band = tag("p", self._caption()), player.views_switch(self.stages[0].scene)
        *step, run = (it._replace(words=words, panel=None) for it in self.run_slides(band, is_whole=False))
        working = [both("working", partial(player.slot, "div.lvq-body", "working"))]
        rules = [both("rules", player.rule_box, player.strip)._replace(arrival={"origin": left.name})]
        # Two tables of the same single line say nothing, but with many features this slide also shows the prototypes.
        if is_flat and len({*left.cases, *right.cases}) == 1:
            rules = []
        return [*step, *(working if step and is_flat else []), run, *rules, *self.result_slides()]

    def on_slide(self, side: int, content: Child) -> Html:
        return tag("div", tag("h2", self.comparison.titles()[side]), content, data_of_side=side)

    def _side(self, side: int) -> Html:
        title = tag("h2.lvq-title", self.comparison.titles()[side], data_kind=f"side-{side}")
        heading = tag("div.lvq-side-heading", title, player.status(side))
        return tag("div.lvq-side", heading, player.slot("div.lvq-plane", "stage", side), player.words(side))

    def _details(self, side: int) -> Html:
        brief = player.slot("div.lvq-brief", "summary", side), player.rule_box(side), player.strip(side)
        more = player.working_slots(side), player.slot("div.lvq-results", "results", side)
        title, label = tag("h2", self.comparison.titles()[side]), f"Explanation of the {SIDES[side]} side"
        return tag("section.lvq-panel", title, brief, more, aria_label=label, data_of_side=side)

    def _disagreement(self) -> Html | None:
        left, right = (stage.trained for stage in self.stages)
        if not (left and right):
            return None
        step = first_disagreement(left, right)
        if step is None:
            return tag("span.lvq-caption", "They never disagree.")
        answer = f"They first disagree at step {step:,}, which is now shown."
        return button("Jump to the first disagreement", data_player="go", value=step, data_says=answer)
