"""What a page puts on a stage for a Probe, and how a step of a run becomes one."""

from collections.abc import Sequence

import numpy as np
from msgspec import structs

from lvqviz.core.boxes import widened
from lvqviz.data.dataset import DataError, numbered_features
from lvqviz.explain.markup import join
from lvqviz.explain.notation import class_letters
from lvqviz.explain.step_context import StepContext
from lvqviz.link.actions import Drag
from lvqviz.link.position import Position
from lvqviz.link.probe import Marker, Probe
from lvqviz.runs.trained import Trained
from lvqviz.stage.drawing import Shapes, shapes
from lvqviz.stage.frame import Frame, step_frame
from lvqviz.stage.projection import for_step
from lvqviz.stage.scene import Dots, plane_of, rule_scene
from lvqviz.stage.window_topics import NearestTwo, special_case, topic


class ProbeStage:
    notes = ()

    def __init__(
        self, probe: Probe, topics: Sequence[str] = (), is_question: bool = False, is_held_back: bool = False
    ) -> None:
        """A question shows only its own pair's window, and nothing that gives the answer while it `is_held_back`."""
        self.context, self._is_question, self._is_held_back = StepContext.of_probe(probe), is_question, is_held_back
        step, notation, places = self.context.step, self.context.notation, self.context.model.prototypes
        self.topics, self.remark = {}, ""
        if step.k is not None and probe.rule.has_window:
            a, b = sorted((step.j, step.k))  # j and k would swap as the sample crosses the border.
            names = notation.names[a], notation.names[b]
            pair = NearestTwo(notation, names, places[a], places[b], step.x, probe.rule.window, bool(step.in_window))
            self.topics, self.remark = {name: topic(name, pair) for name in topics}, special_case(pair)
        plane = plane_of(probe.home, notation.class_names, notation.feature_names, Dots(), grid=is_question)
        self.scene = rule_scene(plane, notation, probe.rule)
        if is_held_back:
            self.scene.layers = {}

    def frame(self, step: int, position: Position, fast: bool = False, dragged: Drag | None = None) -> Frame:
        context, projection = self.context, for_step(self.context)
        frame = step_frame(context, projection, position, whole=not self._is_question)
        if not (self._is_held_back and frame.marks):
            frame.case_regions = shapes(projection, context.rule, context.model, None, context.label).effects
            frame.figures = [figure for _, figures in self.topics.values() for figure in figures]
            frame.topics = {name: join(text) for name, (text, _) in self.topics.items()}
            frame.topics["remark"] = join(self.remark or "Drag the sample x and the prototypes.")
            return frame
        bare = Shapes(frame.shapes.prototypes)
        marks = structs.replace(frame.marks, nearest=[], moves=[])
        return Frame(
            0, bare, marks, {"sample": f"{frame.sentences['sample']} Its working appears here once you answer."}
        )


def examined(trained: Trained, t: int) -> Probe:
    """Step t of a run, lifted out with its names. Raises DataError if it has no window test to show."""
    run, points, settings = trained.run, trained.points, trained.experiment.settings
    if t >= len(run) or not run.rule.has_window or points.dimensions != 2:
        raise DataError("That step has no window test in the plane.")
    step, places, classes, names = run[t], run.prototypes_at(t), points.data.class_names, trained.typed_names
    letters, suffix = "".join(class_letters(classes)).ljust(2, "Z"), settings.scaled_how and f", {settings.scaled_how}"
    features = tuple(name[:180] + suffix for name in points.data.feature_names)
    return Probe(
        run.rule,
        step.alpha,
        tuple(
            Marker(x, y, *it, names.get(it, "")) for (x, y), it in zip(places.tolist(), trained.members, strict=True)
        ),
        Marker(float(step.x[0]), float(step.x[1]), int(run.y[step.sample])),
        letters,
        widened(points.home, np.vstack([places, *(move.after for move in step.moves)])),
        () if classes == tuple(letters) or len(classes) < 2 else tuple(name[:200] for name in classes),
        () if features == numbered_features(2) else features,
    )
