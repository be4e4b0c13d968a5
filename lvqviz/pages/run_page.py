"""What the pages that play runs share."""

from collections.abc import Sequence

from msgspec import structs

from lvqviz.data.catalogue import AXES
from lvqviz.link.actions import Drag
from lvqviz.link.experiment import Experiment
from lvqviz.link.position import Position
from lvqviz.link.settings import Settings
from lvqviz.pages.page import Page, on_side
from lvqviz.stage.frame import Frame
from lvqviz.stage.results import Results
from lvqviz.stage.run_stage import ExperimentStage, RunStage


class RunPage(Page):
    experiments: Sequence[Experiment]
    shows_results = True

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
        return structs.replace(asked, step=min(asked.step, max(len(it.run) for it in stages)), phase=phase, point=point)

    def frame(self, side: int, step: int, fast: bool = False, dragged: Drag | None = None) -> Frame:
        frame = super().frame(side, step, fast, dragged)
        # A Frame with no marks, outside fast play, is the end of the run.
        if self.shows_results and not fast and (self.asked.results or not frame.marks):
            frame.results = self.results(side, step).html()
        return frame

    def results(self, side: int, step: int) -> Results:
        stage = on_side(self.stages, side).require_run()
        return Results(stage, min(step, len(stage.run)), [it.curves for it in self.stages if isinstance(it, RunStage)])


def has_same_plane(before: Settings, after: Settings) -> bool:
    """Whether a zoomed view still shows the same points."""
    names = "scale", *AXES
    return before.basis == after.basis and before.checksum(names) == after.checksum(names)
