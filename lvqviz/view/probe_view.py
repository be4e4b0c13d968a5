"""A Probe as the player shows it, through the same Steps and explanation as a run."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from lvqviz.experiment.points import home_box
from lvqviz.experiment.probe import Marker, Probe
from lvqviz.view.frame import Extras, Film, Frame, step_frame
from lvqviz.view.moment import Cast, Moment, Pace, class_letters
from lvqviz.view.scene import Plane, Scene, members, rule
from lvqviz.view.window_topics import TOPICS, Figure, Pair, figure, special_case


class ProbeView(Struct):
    scene: Scene
    frame: Frame
    after: list[list[float]]  # the prototypes once the move is made
    remark: str
    figures: dict[str, Figure]


def probe_moment(probe: Probe) -> Moment:
    cast = Cast(tuple(probe.letters), [(marker.label, marker.number) for marker in probe.prototypes], probe.home)
    return Moment(cast, *probe.consider(), probe.sample.label, Pace(probe.alpha))


def probe_view(probe: Probe, extras: Extras, topics: Sequence[str] = (), whole_window: bool = True) -> ProbeView:
    moment = probe_moment(probe)
    cast, learner, step = moment.cast, moment.learner, moment.step
    plane = Plane(str(probe.home), probe.home, cast.class_names, probe.letters)
    after = learner.prototypes.copy()
    for move in step.moves:
        after[move.prototype] = move.after
    view = ProbeView(
        Scene(probe.query, plane, members(cast), rule(learner.variant)),
        step_frame(moment, extras, whole_window=whole_window),
        after.tolist(),
        "",
        {},
    )
    if step.k is not None:
        a, b = sorted((step.j, step.k))  # not j and k, which swap as the sample crosses the border
        names = cast.names[a], cast.names[b]
        pair = Pair(
            cast, names, learner.prototypes[a], learner.prototypes[b], step.x, probe.window, bool(step.in_window)
        )
        view.remark = special_case(pair)
        view.figures = {topic: figure(topic, pair) for topic in topics if topic in TOPICS}
    return view


def examined(film: Film, t: int) -> Probe:
    """Step t of a run, lifted out for the Window page."""
    trained, step = film.trained, film.trained.run[t]
    settings, places = trained.experiment.settings, trained.run.prototypes_at(t)
    return Probe(
        settings.variant,
        step.alpha,
        settings.window,
        settings.epsilon,
        tuple(Marker(x, y, *name) for (x, y), name in zip(places.tolist(), trained.names, strict=True)),
        Marker(float(step.x[0]), float(step.x[1]), int(trained.inputs.y[step.sample])),
        class_letters(film.cast.class_names),
        home_box(np.vstack([np.reshape(film.cast.home, (2, 2)), places]), margin=0.02),
    )
