"""A vector's distances, winner and class at one step of a run. Nothing is trained."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

import numpy as np

from lvqviz.core.arrays import Floats
from lvqviz.core.learner import Learner
from lvqviz.core.nearest import nearest
from lvqviz.data.dataset import DataError
from lvqviz.data.wording import counted, isolated
from lvqviz.experiment.exercise import read_queries
from lvqviz.experiment.pasted import TextBox
from lvqviz.experiment.points import Points
from lvqviz.view.drawing import Marks, Near
from lvqviz.view.explain.distances import Distances
from lvqviz.view.explain.mathml import formula
from lvqviz.view.explain.numbers import relation, short
from lvqviz.view.explain.vectors import coordinates, fits_whole
from lvqviz.view.frame import Extras, Frame, RunFrames
from lvqviz.view.step_context import Notation

MOST_WORKED_NUMBERS = 1_000  # prototypes × features; beyond this only the winner's distance is worked out


class Classified(NamedTuple):
    html: str
    position: Floats  # (D,), on the scale of training; `Points.shadow` gives its place among the data
    winner: int  # the nearest prototype
    label: int  # its class
    distance: str  # to the winner, as the working gives it


def read_vector(points: Points, text: str) -> tuple[float, ...]:
    """One typed vector, with as many numbers as the data has features. Raises DataError."""
    box = TextBox("vector", "Vector", text)
    rows = read_queries(box, points.dimensions).rows
    if len(rows) != 1:
        raise box.fault(None, f"Type one vector of {counted(points.dimensions, 'number')}.")
    return rows[0].vector


def point_frame(run_frames: RunFrames, t: int, extras: Extras, vector: Sequence[float]) -> Frame:
    """The prototypes after t steps, with a vector in the data's own units in place of the sample."""
    notation, points, learner = run_frames.notation, run_frames.trained.points, run_frames.trained.run.learner_at(t)
    html, x, winner, label, distance = classified(notation, learner, points, np.array(vector))
    frame = run_frames.frame(t, extras, fast=True)
    frame.shapes.window = frame.shapes.idle_window = []
    of_class = f", so x gets class {notation.class_names[label]}" * notation.has_classes
    frame.sentences = {"sample": f"{notation.names[winner]} is the nearest prototype{of_class}."}
    near = Near(winner, "j", distance if points.dimensions <= 2 else "")
    frame.marks = Marks(points.shadow(x[None])[0].tolist(), label, [near], [], "x")
    frame.summary = html
    return frame


def checked_step(run_frames: RunFrames, t: int) -> int:
    if not 0 <= t <= (length := len(run_frames.trained.run)):
        raise DataError(f"The run has {counted(length, 'step')}, so there is no step {t:,}.")
    return t


def classified(
    notation: Notation, learner: Learner, points: Points, vector: Floats, name: str = "", worked: bool = True
) -> Classified:
    """`vector` is in the data's own units. Unless it is `worked`, the HTML is the verdict alone."""
    x = points.scaled(vector)
    winner = int(nearest(x[None], learner.prototypes, learner.omega)[0])
    label = learner.labels[winner]
    distances = Distances(notation, learner, x, {winner: "j"}, every=learner.prototypes.size <= MOST_WORKED_NUMBERS)

    typed = coordinates(short(value, 10) for value in vector.tolist()) if fits_whole(notation) else ""
    subject = f"{escape(isolated(name))} {typed}".strip() or "The vector"
    of_class = f", so its class is {notation.class_html(label)}" * notation.has_classes
    html = f'<p class="lvq-answer">{subject} is nearest to {notation.prototype_html(winner)}{of_class}.</p>'
    if worked:
        if not np.array_equal(x, vector):
            scaled = f"{formula('*x', relation(*distances.point))} {coordinates(distances.point)}"
            html += f"<p>Standardised like the data, it is {scaled if typed else formula('*x')}.</p>"
        html += f"<div>By {distances.definition}{distances.metric}</div>{distances.working}"
    distance = distances.result(winner).text + (" (squared)" if learner.variant.by_gradient else "")
    return Classified(f'<div class="lvq-classified">{html}</div>', x, winner, label, distance)
