"""What a page puts on a stage: a run, or a probe. Each gives a Scene, and the Frame for a Position."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from msgspec import structs

from lvqviz import limits
from lvqviz.core.arrays import Ints
from lvqviz.data.dataset import DataError
from lvqviz.experiment.actions import Drag, drag_edit
from lvqviz.experiment.attachment import Attachment
from lvqviz.experiment.edits import Add, Choose, Edit, Place, Remove, Typed, in_force
from lvqviz.experiment.experiment import Experiment
from lvqviz.experiment.points import within_reach
from lvqviz.experiment.position import Position
from lvqviz.experiment.probe import Probe
from lvqviz.experiment.trained import Trained, Untrainable, train_experiment
from lvqviz.view.classifying import point_frame
from lvqviz.view.curves import Curves, curves
from lvqviz.view.explain.window_topics import Figure, NearestTwo, figure, special_case
from lvqviz.view.frame import Extras, Frame, RunFrames, drawn_rows, step_frame
from lvqviz.view.probe_view import probe_context
from lvqviz.view.results import Results
from lvqviz.view.scene import Dots, Gesture, Scene, plane_of, rule_scene, scene
from lvqviz.view.step_context import StepContext


def extras_for(position: Position, classes: int) -> Extras:
    return Extras(
        working=position.arithmetic or position.bare,
        table=position.table,
        wrong="wrong" in position.layers,
        effects=position.effects if position.effects is not None and position.effects < classes else None,
        shadow=position.all_data,
    )


@dataclass(frozen=True, eq=False)
class RunStage:
    """An Experiment's run, or its points alone if they cannot be trained on."""

    result: Trained | Untrainable
    run_frames: RunFrames | None
    scene: Scene
    curves: Curves | None
    shows_results: bool = True
    beside: Sequence[Curves] = ()  # of the runs that it is compared with

    @classmethod
    def of(cls, experiment: Experiment, attachment: Attachment | None = None) -> "RunStage":
        result = train_experiment(experiment, attachment)
        if isinstance(result, Untrainable):
            return cls(result, None, scene(result), None)
        run_frames = RunFrames(result)
        return cls(result, run_frames, scene(run_frames), curves(run_frames))

    def taking(self, gesture: Gesture) -> "RunStage":
        return replace(self, scene=structs.replace(self.scene, gesture=gesture))

    def compared_with(self, others: Sequence["RunStage"]) -> "RunStage":
        return replace(self, beside=[other.curves for other in others if other.curves])

    def without_results(self) -> "RunStage":
        return replace(self, shows_results=False)

    def played(self) -> tuple[RunFrames, Curves]:
        """Raises DataError if there is no run."""
        if not (self.run_frames and self.curves):
            raise DataError(self.scene.problem)
        return self.run_frames, self.curves

    def results(self, t: int) -> Results:
        return Results(*self.played(), t, self.beside)

    @property
    def trained(self) -> Trained:
        return self.played()[0].trained

    @property
    def notes(self) -> list[str]:
        notes, points = list(self.result.notes), self.result.points
        if (count := len(points.ids)) > limits.POINTS_DRAWN:
            drawn = (
                f"A stratified sample of {limits.POINTS_DRAWN:,} of the {count:,} points is drawn; training uses all."
            )
            is_thinned = np.bincount(points.is_test).max() > limits.ACCURACY_ROWS
            notes.append(drawn + f" Accuracy is measured on at most {limits.ACCURACY_ROWS:,}." * bool(is_thinned))
        return notes

    @property
    def hand_edits(self) -> list[Edit]:
        return [edit for edit in in_force(self.result.experiment.edits) if not isinstance(edit, Typed)]

    @property
    def edited_steps(self) -> list[int]:
        steps = {
            getattr(edit, "step", 0) for edit in self.hand_edits if isinstance(edit, Place | Choose | Add | Remove)
        }
        return sorted(step for step in steps if step <= len(self.trained.run))

    def shown_rows(self, position: Position) -> Ints:
        rows = drawn_rows(self.result.points)
        return rows if "test" in position.layers else rows[~self.result.points.is_test[rows]]

    def frame(self, step: int, position: Position, fast: bool = False, dragged: Drag | None = None) -> Frame:
        """A run that has ended shows its last Frame from then on."""
        (run_frames, _), points = self.played(), self.result.points
        length = len(run_frames.trained.run)
        t, extras = min(step, length), extras_for(position, len(points.data.class_names))
        placed = None
        if dragged:
            edit = drag_edit(run_frames.trained, t, dragged)
            placed = dragged.index, points.on_stage(edit.x, edit.y)
            if not within_reach(placed[1], points.home):
                raise DataError("That prototype cannot be put there.")
        if position.point:
            frame = point_frame(run_frames, t, extras, position.point)
        else:
            frame = run_frames.frame(t, extras, fast, placed)
        if self.shows_results and not fast and (position.results or (t == length and not position.point)):
            frame.results = str(self.results(t).html())
        return frame


@dataclass(frozen=True, eq=False)
class ProbeStage:
    """One step with no data behind it. A question shows only its own pair's window, and only once it is answered."""

    probe: Probe
    topics: Sequence[str] = ()
    gesture: Gesture = ""
    is_question: bool = False
    is_held_back: bool = False
    notes: Sequence[str] = ()

    @cached_property
    def context(self) -> StepContext:
        return probe_context(self.probe)

    @cached_property
    def scene(self) -> Scene:
        notation = self.context.notation
        plane = plane_of(self.probe.home, notation.class_names, notation.feature_names, Dots())
        plane.grid = self.is_question
        found = rule_scene(plane, notation, self.context.learner.variant)
        found.figures, found.gesture = list(self.figures.values()), self.gesture
        if self.is_held_back:
            found.layers = {}
        return found

    @cached_property
    def _pair(self) -> NearestTwo | None:
        step, notation, places = self.context.step, self.context.notation, self.context.learner.prototypes
        if step.k is None:
            return None
        a, b = sorted((step.j, step.k))  # j and k would swap as the sample crosses the border
        names = notation.names[a], notation.names[b]
        return NearestTwo(notation, names, places[a], places[b], step.x, self.probe.window, bool(step.in_window))

    @cached_property
    def figures(self) -> dict[str, Figure]:
        return {topic: figure(topic, self._pair) for topic in self.topics} if self._pair else {}

    @property
    def remark(self) -> str:
        return special_case(self._pair) if self._pair else ""

    def frame(self, step: int, position: Position, fast: bool = False, dragged: Drag | None = None) -> Frame:
        extras = extras_for(position, len(self.probe.letters))
        frame = step_frame(self.context, extras, whole_window=not self.is_question)
        if not (self.is_held_back and frame.marks):
            return frame
        shapes = structs.replace(frame.shapes, cells=[], borders=[], window=[], idle_window=[], circles=[], effects=[])
        marks = structs.replace(frame.marks, nearest=[], moves=[])
        return Frame(
            0, shapes, marks, {"sample": f"{frame.sentences['sample']} Its working appears here once you answer."}
        )


Stage = RunStage | ProbeStage
