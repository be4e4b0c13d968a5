"""What a page puts on a stage for an Experiment: its Scene, and a Frame for any step."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from lvqviz import limits
from lvqviz.core.loop import FARTHEST, End
from lvqviz.core.model import Model
from lvqviz.data.dataset import DataError
from lvqviz.data.words import word_counts
from lvqviz.explain.classifying import Classified
from lvqviz.explain.diagnosis import Diagnosis, Finding
from lvqviz.explain.distances import relevances
from lvqviz.explain.explainer import prototype_table
from lvqviz.explain.markup import Html, join
from lvqviz.explain.notation import Notation
from lvqviz.explain.numbers import percent
from lvqviz.explain.rule_table import rule_table
from lvqviz.explain.sentences import ending, placement
from lvqviz.explain.step_context import StepContext
from lvqviz.link.actions import Drag
from lvqviz.link.attachment import Attachment
from lvqviz.link.experiment import Experiment
from lvqviz.link.position import Position
from lvqviz.runs.gestures import drag_edit
from lvqviz.runs.measures import accuracies, curves
from lvqviz.runs.points import Points
from lvqviz.runs.trained import Trained, UntrainableError, train_experiment
from lvqviz.stage.drawing import Marks, Near, Shapes, shapes
from lvqviz.stage.forces import add_selection, force_marks
from lvqviz.stage.frame import Frame, glide, step_frame
from lvqviz.stage.projection import Projection, direct, for_step, onto_shadow, usual_half_width
from lvqviz.stage.prototype_strip import prototype_strip, value_range
from lvqviz.stage.scene import Scene, data_plane, run_scene
from lvqviz.stage.word_strip import typed_text, word_strip

FAST_SENTENCE = "Too fast to follow each sample, so the stage shows where the prototypes have been."
BY_STARTING_CLASS = ", if each prototype keeps its starting class"
STEPS_MEASURED = 40  # to choose the usual size of a step's plane


class EmptyStage:
    """The points of an Experiment that gives no run."""

    trained = None

    def __init__(self, experiment: Experiment, error: UntrainableError) -> None:
        self.points, self.refusal, self.notes = error.points, error.refusal, [*error.notes, *_thinning(error.points)]
        self.scene = Scene(data_plane(experiment, self.points, self.points.home), {}, problem=str(error))

    def require_run(self) -> "RunStage":
        raise DataError(self.scene.problem)

    def frame(self, step: int, position: Position, fast: bool = False, dragged: Drag | None = None) -> Frame:
        return self.require_run().frame(step, position)


class RunStage:
    def __init__(self, trained: Trained) -> None:
        self.trained, self.run, self.points, self.refusal = trained, trained.run, trained.points, trained.refusal
        self.notation, self.notes = Notation.of(trained), [*trained.notes, *_thinning(trained.points)]
        self.scene, self.curves = run_scene(trained, self.notation), curves(trained)
        self._last_judged: tuple[object, Html, list[int]] = None, Html(), []
        if self.points.dimensions > 2:
            times = np.linspace(0, len(self.run) - 1, min(len(self.run), STEPS_MEASURED)).round().astype(int).tolist()
            steps = [(model := self.run.model_at(t), trained.training.step(model, t)) for t in times]
            self._half_width, self._value_range = usual_half_width(steps), value_range(self.points)

    def require_run(self) -> "RunStage":
        """The stage with its run. An EmptyStage raises DataError here."""
        return self

    def frame(self, step: int, position: Position, fast: bool = False, dragged: Drag | None = None) -> Frame:
        """`fast` leaves out the sample, for fast play. `dragged` tries a prototype elsewhere, and trains nothing again.

        A run that has ended shows its last Frame from then on.
        """
        t = min(step, len(self.run))
        model, context = self.run.model_at(t), None
        if dragged:
            edit = drag_edit(self.trained, t, dragged)
            model.prototypes[dragged.index] = self.points.on_stage((edit.x, edit.y), "It cannot be put there.")
        counts = np.bincount(self.run.cases[:t], minlength=len(self.run.rule.cases)).tolist()
        texts = self.points.data.texts
        vector = word_counts(position.text, self.notation.feature_names) if texts and position.text else position.point
        selected = None if vector or position.selected not in range(len(model.labels)) else position.selected
        if t < len(self.run) and not (fast or vector) and selected is None:
            context = self._context(t, model, dragged)
            projection = self._step_view(context, position)
            frame = step_frame(context, projection, position, counts)
        else:
            projection = self._data_view(model)
            frame = self._frame_without_sample(t, model, projection, position, counts)
        frame.counter, (frame.accuracy, frame.wrong) = self._counter(t), self._judged(model, "wrong" in position.layers)
        if texts:
            frame.readable = word_strip(self.notation, self.points, model, context)
        elif self.points.dimensions > 2:
            shape = self.points.data.image_shape
            frame.readable = prototype_strip(self.notation, shape, self._value_range, model, context)
        if vector:
            return self._classifying(frame, model, vector, position.text if texts else "")
        if "forces" in position.layers or selected is not None or t == len(self.run):
            forces = self.trained.forces(model)
            frame.forces = force_marks(self.trained, forces, projection)
            frame.has_more = not (fast or dragged or frame.plane)
            if selected is not None:
                sentence, frame.summary = add_selection(frame.forces, self.trained, self.notation, forces, selected)
                frame.sentences["move"], frame.rule = sentence, ""
        return frame

    @cached_property
    def findings(self) -> list[Finding]:
        return Diagnosis(self.trained).findings

    def glide(self, step: int, position: Position) -> list[Shapes]:
        if step >= len(self.run):
            return []
        context = self._context(step, self.run.model_at(step), None)
        return glide(context, self._step_view(context, position), position)

    def _step_view(self, context: StepContext, position: Position) -> Projection:
        is_plane = self.points.dimensions > 2 and not position.all_data
        return for_step(context, self._half_width) if is_plane else self._data_view(context.model)

    def _data_view(self, model: Model) -> Projection:
        is_flat = self.points.dimensions <= 2
        return direct(self.notation, model) if is_flat else onto_shadow(self.notation, self.points.shadow)

    def _context(self, t: int, model: Model, dragged: Drag | None) -> StepContext:
        context = StepContext.of_run(self.trained, self.notation, t, model)
        if dragged is None:
            return context
        if not all(np.abs([move.rate, *move.after]).max() <= FARTHEST for move in context.step.moves):
            raise DataError("From there the move would be too large to work out.")
        return replace(context, placed=tuple(dict.fromkeys([*context.placed, dragged.index])))

    def _frame_without_sample(
        self, t: int, model: Model, projection: Projection, position: Position, counts: list[int]
    ) -> Frame:
        run, notation = self.run, self.notation
        # With no sample to test there is no window, except after a runaway, which its growth caused.
        drawing = shapes(projection, run.rule, model, None, position.effects, t == len(run) and run.end is End.RAN_AWAY)
        placed = placement(notation, list(run.training.placements.get(t, ())))
        sentence = FAST_SENTENCE if t < len(run) else placed + ending(self.trained)
        frame = Frame(t, drawing, None, {"move": sentence}, caption=join(projection.caption))
        frame.summary = join(relevances(notation, model.metric))
        frame.rule = rule_table(run.rule, None, counts, position.origin_rule)
        frame.table = prototype_table(notation, model, None) if position.table else ""
        return frame

    def _classifying(self, frame: Frame, model: Model, vector: Sequence[float], text: str) -> Frame:
        """`frame`, with a vector to classify in place of the sample."""
        notation, found = self.notation, Classified(self.notation, model, self.points, vector)
        of_class = f", so x gets class {notation.class_names[found.label]}" if notation.has_classes else ""
        distance = found.distances.result(found.winner).text + (" (squared)" if model.metric.is_squared else "")
        near = Near(found.winner, "j", distance if self.points.dimensions <= 2 else "")
        frame.marks = Marks(self.points.shadow.place(found.x[None])[0].tolist(), found.label, [near], [], "x")
        frame.sentences = {"sample": f"{notation.names[found.winner]} is the nearest prototype{of_class}."}
        frame.summary, frame.rule = found.html(), ""
        if text:
            frame.sentences["sample"], frame.summary = typed_text(notation, text, found.winner, found.distances.plain)
        return frame

    def _judged(self, model: Model, with_wrong: bool) -> tuple[Html, list[int]]:
        """The accuracies in words, and the plotted points that are misclassified. They change only with a move."""
        omega, points = model.metric.omega, self.points
        key = model.prototypes.tobytes(), None if omega is None else omega.tobytes(), with_wrong
        if key != self._last_judged[0]:
            scores = " · ".join(f"{name} {percent(share)}" for name, share in accuracies(points, model).items())
            scores += "" if self.run.rule.uses_classes else BY_STARTING_CLASS
            is_wrong = model.classify(points.X[points.plotted]) != points.data.y[points.plotted] if with_wrong else ()
            self._last_judged = key, join(self.notation.has_classes and scores), np.flatnonzero(is_wrong).tolist()
        return self._last_judged[1:]

    def _counter(self, t: int) -> str:
        schedule, counter = self.trained.schedule, f"Step {t:,} of {len(self.trained.training.order):,}"
        if t == len(self.run) or not self.trained.experiment.settings.epochs:
            return counter
        epoch, sample = divmod(t, schedule.epoch_length)
        return f"{counter} · next: epoch {epoch + 1:,}, sample {sample + 1:,} of {schedule.epoch_length:,}"


ExperimentStage = RunStage | EmptyStage


def stage_of(experiment: Experiment, attachment: Attachment | None = None) -> ExperimentStage:
    try:
        return RunStage(train_experiment(experiment, attachment))
    except UntrainableError as error:
        return EmptyStage(experiment, error)


def _thinning(points: Points) -> list[str]:
    if (count := len(points.ids)) <= limits.POINTS_DRAWN:
        return []
    note = f"A stratified sample of {limits.POINTS_DRAWN:,} of the {count:,} points is drawn; training uses all."
    if np.bincount(points.is_test).max() > limits.ACCURACY_ROWS:
        note += f" Accuracy is measured on at most {limits.ACCURACY_ROWS:,}."
    return [note]
