"""A Probe as the player shows it, through the same Steps and explanation as a run."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from lvqviz.experiment.points import home_box
from lvqviz.experiment.probe import Marker, Probe
from lvqviz.view.explain.window_topics import TOPICS, Figure, NearestTwo, figure, special_case
from lvqviz.view.frame import Extras, Frame, RunFrames, step_frame
from lvqviz.view.scene import Plane, Scene, members, rule
from lvqviz.view.step_context import Notation, RateSchedule, StepContext, class_letters


class ProbeView(Struct):
    scene: Scene
    frame: Frame
    after: list[list[float]]  # the prototypes once the move is made
    remark: str
    figures: dict[str, Figure]


def probe_context(probe: Probe) -> StepContext:
    notation = Notation(
        tuple(probe.letters), [(marker.label, marker.number) for marker in probe.prototypes], probe.home
    )
    return StepContext(notation, *probe.consider(), probe.sample.label, RateSchedule(probe.alpha))


def probe_view(probe: Probe, extras: Extras, topics: Sequence[str] = (), whole_window: bool = True) -> ProbeView:
    context = probe_context(probe)
    notation, learner, step = context.notation, context.learner, context.step
    plane = Plane(str(probe.home), probe.home, notation.class_names, probe.letters)
    after = learner.prototypes.copy()
    for move in step.moves:
        after[move.prototype] = move.after
    view = ProbeView(
        Scene(probe.query, plane, members(notation), rule(learner.variant)),
        step_frame(context, extras, whole_window=whole_window),
        after.tolist(),
        "",
        {},
    )
    if step.k is not None:
        a, b = sorted((step.j, step.k))  # not j and k, which swap as the sample crosses the border
        names = notation.names[a], notation.names[b]
        pair = NearestTwo(
            notation, names, learner.prototypes[a], learner.prototypes[b], step.x, probe.window, bool(step.in_window)
        )
        view.remark = special_case(pair)
        view.figures = {topic: figure(topic, pair) for topic in topics if topic in TOPICS}
    return view


def examined(run_frames: RunFrames, t: int) -> Probe:
    """Step t of a run, lifted out for the Window page."""
    trained, step = run_frames.trained, run_frames.trained.run[t]
    settings, places = trained.experiment.settings, trained.run.prototypes_at(t)
    return Probe(
        settings.variant,
        step.alpha,
        settings.window,
        settings.epsilon,
        tuple(Marker(x, y, *name) for (x, y), name in zip(places.tolist(), trained.names, strict=True)),
        Marker(float(step.x[0]), float(step.x[1]), int(trained.inputs.y[step.sample])),
        class_letters(run_frames.notation.class_names),
        home_box(np.vstack([np.reshape(run_frames.notation.home, (2, 2)), places]), margin=0.02),
    )
