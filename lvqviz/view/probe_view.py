"""Between a Probe and a run: a probe's step is explained as a run's is, and a run's step can become a probe."""

import numpy as np

from lvqviz.data.dataset import DataError
from lvqviz.experiment.points import holding, numbered_features
from lvqviz.experiment.probe import Marker, Names, Probe
from lvqviz.experiment.trained import Trained
from lvqviz.view.step_context import Notation, RateSchedule, StepContext, class_letters


def probe_context(probe: Probe) -> StepContext:
    notation = Notation(
        probe.names.classes or tuple(probe.letters),
        [(marker.label, marker.number) for marker in probe.prototypes],
        probe.home,
        probe.names.features or numbered_features(2),
        {(label, number): name for label, number, name in probe.names.prototypes},
    )
    return StepContext(notation, *probe.consider(), probe.sample.label, RateSchedule(probe.alpha))


def examined(trained: Trained, t: int) -> Probe:
    """Step t of a run, lifted out with its names. Raises DataError if it has no window test to show."""
    run, points, settings = trained.run, trained.points, trained.experiment.settings
    if t >= len(run) or not run.variant.has_window or points.dimensions != 2:
        raise DataError("That step has no window test in the plane.")
    step, places, classes = run[t], run.prototypes_at(t), points.data.class_names
    letters = "".join(class_letters(classes)).ljust(2, "Z")
    features = tuple(name[:180] + ", standardised" * settings.standardise for name in points.data.feature_names)
    names = Names(
        () if classes == tuple(letters) or len(classes) < 2 else tuple(name[:200] for name in classes),
        () if features == numbered_features(2) else features,
        tuple((*member, name) for member, name in trained.typed_names.items() if name),
    )
    return Probe(
        settings.variant,
        step.alpha,
        settings.window,
        settings.epsilon,
        tuple(Marker(x, y, *name) for (x, y), name in zip(places.tolist(), trained.names, strict=True)),
        Marker(float(step.x[0]), float(step.x[1]), int(trained.inputs.y[step.sample])),
        letters,
        holding(points.home, np.vstack([places, *(move.after for move in step.moves)])),
        names,
    )
