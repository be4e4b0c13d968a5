"""What the player may ask, and the answers. Each message is validated by its type, and holds all that it needs."""

import time
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from lvqviz import limits
from lvqviz.data.dataset import DataError
from lvqviz.experiment.attachment import Attachment
from lvqviz.experiment.comparison import first_disagreement
from lvqviz.experiment.edits import Add, Choose, Coordinate, Draw, Erase, Place, Remove, StepNumber
from lvqviz.experiment.experiment import Experiment, parameters, read_experiment
from lvqviz.experiment.points import within_reach
from lvqviz.experiment.probe import Probe
from lvqviz.experiment.sweep import Cell, sweep_cell
from lvqviz.experiment.trained import Untrainable
from lvqviz.ui import store
from lvqviz.ui.downloads import Download, download
from lvqviz.ui.interim import run_in_worker
from lvqviz.view.frame import Extras, Frame, RunFrames
from lvqviz.view.probe_view import ProbeView, examined, probe_view
from lvqviz.view.scene import Scene, scene

FRAMES_SECONDS = 0.08  # a request that takes longer is answered with the frames made so far

Query = Annotated[str, Meta(max_length=2 * limits.LINK_BYTES)]


class Message(Struct, kw_only=True, forbid_unknown_fields=True):
    def answer(self) -> object:
        raise NotImplementedError


class AboutRun(Message, kw_only=True):
    query: Query
    token: str = ""

    def experiment(self, notes: list[str] | None = None) -> Experiment:
        return read_experiment(parameters(self.query), [] if notes is None else notes)

    @property
    def attachment(self) -> Attachment | None:
        return store.attachment_for(self.experiment(), self.token)

    def run_frames(self, experiment: Experiment | None = None) -> RunFrames:
        found = store.frames_of(experiment or self.experiment(), self.token)
        if not isinstance(found, RunFrames):
            raise DataError(found.problem)
        return found


class AskScene(AboutRun, kw_only=True):
    """The Scene of an experiment, after one further edit or an undo."""

    edit: Place | Choose | Add | Remove | Draw | Erase | None = None
    undo: bool = False

    def answer(self) -> Scene:
        notes: list[str] = []
        experiment = self.experiment(notes)
        edit = self.edit
        if edit:
            experiment = experiment.with_edits((*experiment.edits, edit))
        elif self.undo:
            experiment = experiment.with_edits(experiment.edits[:-1])
        found = store.frames_of(experiment, self.token)
        refusal = (found.trained if isinstance(found, RunFrames) else found).refusal
        if isinstance(found, Untrainable) and isinstance(edit, Place | Choose | Add | Remove):
            refusal = refusal or found.problem  # points can mend that, but there are no prototypes to edit
        if edit and refusal:
            raise DataError(refusal)
        answer = run_in_worker(scene, found) if store.is_large(experiment.settings, self.attachment) else scene(found)
        answer.notes = [*notes, *answer.notes]
        return answer


class AskFrames(AboutRun, kw_only=True):
    steps: Annotated[list[StepNumber], Meta(min_length=1, max_length=120)]
    steady: bool = False
    extras: Extras = Extras()

    def answer(self) -> list[Frame]:
        run_frames, frames = self.run_frames(), []
        deadline = time.monotonic() + FRAMES_SECONDS
        for step in self.steps:
            frames.append(run_frames.frame(_within(run_frames, step), self.extras, self.steady))
            if time.monotonic() > deadline:
                break
        return frames


class AskDrag(AboutRun, kw_only=True):
    """The Frame that a step would have with one prototype elsewhere. Nothing is trained again."""

    step: StepNumber
    prototype: Annotated[int, Meta(ge=0)]
    to: tuple[Coordinate, Coordinate]
    extras: Extras = Extras()

    def answer(self) -> Frame:
        run_frames, place = self.run_frames(), np.array(self.to)
        if self.prototype >= len(run_frames.notation.members) or not within_reach(place, run_frames.notation.home):
            raise DataError("That prototype cannot be put there.")
        return run_frames.frame(_within(run_frames, self.step), self.extras, placed=(self.prototype, place))


class AskExamine(AboutRun, kw_only=True):
    step: StepNumber

    def answer(self) -> dict[str, str]:
        run_frames = self.run_frames()
        if self.step >= len(run_frames.trained.run) or not run_frames.trained.run.variant.has_window:
            raise DataError("This step has no window test to examine.")
        return {"query": examined(run_frames, self.step).query}


class AskDisagreement(AboutRun, kw_only=True):
    other: Query

    def answer(self) -> dict[str, int | None]:
        other = self.run_frames(read_experiment(parameters(self.other), []))
        return {"step": first_disagreement(self.run_frames().trained, other.trained)}


class AskSweepCell(AboutRun, kw_only=True):
    def answer(self) -> Cell:
        return run_in_worker(sweep_cell, self.experiment(), self.attachment)


class AskExport(AboutRun, kw_only=True):
    kind: Download
    step: StepNumber

    def answer(self) -> bytes:
        run_frames = self.run_frames()
        return run_in_worker(download, self.kind, run_frames, self.attachment, _within(run_frames, self.step))


class AskProbe(Message, kw_only=True):
    probe: Probe
    extras: Extras = Extras()
    topics: Annotated[tuple[str, ...], Meta(max_length=20)] = ()
    whole_window: bool = True  # or only that of the nearest two

    def answer(self) -> ProbeView:
        return probe_view(self.probe, self.extras, self.topics, self.whole_window)


MESSAGES: dict[str, type[Message]] = {
    "scene": AskScene,
    "frames": AskFrames,
    "drag": AskDrag,
    "examine": AskExamine,
    "disagreement": AskDisagreement,
    "sweep-cell": AskSweepCell,
    "export": AskExport,
    "probe": AskProbe,
}


def _within(run_frames: RunFrames, step: int) -> int:
    if step > len(run_frames.trained.run):
        raise DataError(f"The run has {len(run_frames.trained.run):,} steps, so there is no step {step:,}.")
    return step
