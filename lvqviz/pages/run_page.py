"""What the pages that play runs share."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from msgspec import structs

from lvqviz import limits
from lvqviz.data.catalogue import AXES
from lvqviz.explain.diagnosis import Finding
from lvqviz.explain.markup import Child, Html, tag
from lvqviz.explain.remedies import MOST_FINDINGS, Remedy
from lvqviz.link.actions import Drag
from lvqviz.link.experiment import Experiment
from lvqviz.link.position import Position
from lvqviz.link.settings import SETTINGS, Settings
from lvqviz.pages import player
from lvqviz.pages.controls import app_link
from lvqviz.pages.page import Page, on_side
from lvqviz.pages.slides import Slide, step_slides
from lvqviz.stage.forces import add_paths
from lvqviz.stage.frame import Frame
from lvqviz.stage.results import Results
from lvqviz.stage.run_stage import ExperimentStage, RunStage

SHORT_RUN = 30


class RunPage(Page):
    experiments: Sequence[Experiment]
    shows_results = True
    most_findings = MOST_FINDINGS

    @property
    def stages(self) -> Sequence[ExperimentStage]:
        return [self.request.computing.stage(experiment) for experiment in self.experiments]

    @property
    def position(self) -> Position:
        asked, stages = self.asked, [stage for stage in self.stages if isinstance(stage, RunStage)]
        if not stages:
            return asked
        phase = asked.phase and (asked.phase if any(asked.phase in it.scene.phases for it in stages) else "nearest")
        point = asked.point if len(asked.point) == stages[0].points.dimensions else ()
        return structs.replace(asked, step=min(asked.step, self.length), phase=phase, point=point)

    def frame(self, side: int, step: int, fast: bool = False, dragged: Drag | None = None) -> Frame:
        frame = super().frame(side, step, fast, dragged)
        stage = self.stages[side].require_run()
        is_end = frame.step == len(stage.run) and not (fast or frame.marks or dragged)
        if is_end:
            frame.diagnosis = self._diagnosis(side, {})
        is_wanted = self.asked.results or (is_end and not (frame.forces and frame.forces.selection))
        if is_wanted and self.shows_results and not (fast or self.asked.bare):
            frame.results = self.results(side, step).html()
        return frame

    def complete(self, side: int, frame: Frame) -> None:
        stage, frame.has_more = self.stages[side].require_run(), False
        if frame.forces and frame.step < len(stage.run):
            add_paths(frame.forces, stage.trained, frame.step)
        elif stage.findings[0].kind != "balance":
            frame.diagnosis = self._diagnosis(side, self.request.computing.remedies(self.experiments[side]))

    def address_with(self, side: int, name: str, value: str) -> str:
        """Where a remedy's link leads."""
        experiment = self.experiments[side]
        return f"?{replace(experiment, settings=experiment.settings.changed(name, value)).query}"

    def _diagnosis(self, side: int, found: Mapping[str, Remedy]) -> Html:
        def told(finding: Finding) -> Html:
            here = f"{self.name}?{self.query}&step={finding.step}&selected={finding.prototype}"
            show, link = app_link("Show me", here, takes="layers view bare speed"), None
            if remedy := found.get(finding.kind):
                address = f"{self.address_with(side, remedy.name, remedy.value)}&step={limits.STEPS}"
                link = app_link(remedy.text, address, takes="layers bare speed")
            return tag("p", finding.text, " ", show, " ", link)

        findings = self.stages[side].require_run().findings[: self.most_findings]
        return tag("div", map(told, findings), data_testid="lvq-diagnosis")

    @property
    def length(self) -> int:
        return max((len(it.run) for it in self.stages if isinstance(it, RunStage)), default=0)

    @property
    def first_slide(self) -> str:
        """A link with a speed of its own is meant to be played."""
        is_played = self.asked.speed and not self.asked.phase
        return "run" if is_played or self.asked.selected is not None else "step"

    def run_slides(self, band: Child, is_whole: bool = True) -> list[Slide]:
        """A short run step by step; or one step of a long one, and then all of it as one slide."""
        # Prototypes with many features are seen only as pictures, profiles or words.
        strip, asked = self.stages[0].points.dimensions > 2 and player.strip(), self.asked
        is_short = self.length <= SHORT_RUN and self.usual.phase is None
        steps = step_slides(asked.arithmetic, band, strip, "run" if is_short else "step")
        played = Slide(
            "run", player.words(), {"selected": asked.selected if not asked.slide else None}, band, strip, walks="run"
        )
        if is_short or self.usual.phase or (asked.slide == "step" and asked.step >= self.length):
            return steps[:1]
        return [*([] if asked.step >= self.length else steps if is_whole and not strip else steps[:1]), played]

    def result_slides(self) -> list[Slide]:
        sides = [self.results(side, self.length).sections() for side, it in enumerate(self.stages) if it.trained]

        def slide(name: str) -> Slide:
            shown = (self.on_slide(side, tag("div.lvq-results", it.get(name))) for side, it in enumerate(sides))
            return Slide(name, tag("div.lvq-panels", shown), {"step": self.length}, has_stage=False)

        return [slide(name) for name in ("errors", "confusion", "prototypes") if any(name in it for it in sides)]

    def fixed_values(self) -> Child:
        """Those of the rule that have no field, and on which the sides agree."""
        sides, told = [it.settings for it in self.experiments], []
        for name in ("variant", "alpha", "window", "epsilon"):
            values = {getattr(it, name) for it in sides if it.uses(name)}
            if len(values) == 1 and name not in [field.name for field in self.fields()]:
                told.append(sides[0].rule.title if name == "variant" else SETTINGS[name].equation(*values))
        return self.gesture != "sample" and tag("span", ", ".join(told))

    def on_slide(self, side: int, content: Child) -> Html:
        return tag("div", content)

    def results(self, side: int, step: int) -> Results:
        stage = on_side(self.stages, side).require_run()
        return Results(stage, min(step, len(stage.run)), [it.curves for it in self.stages if isinstance(it, RunStage)])


def has_same_plane(before: Settings, after: Settings) -> bool:
    """Whether a zoomed view still shows the same points."""
    names = "scale", *AXES
    return before.basis == after.basis and before.checksum(names) == after.checksum(names)
