"""How an Experiment fills the exercise form, and what of it outlasts a change to that form."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from lvqviz.core.arrays import Floats
from lvqviz.core.window import threshold
from lvqviz.data.dataset import NO_CLASS
from lvqviz.data.typed.entries import as_word
from lvqviz.data.wording import as_text, counted, isolated
from lvqviz.link.edits import Choose, Place
from lvqviz.link.experiment import Experiment
from lvqviz.link.settings import settings_in
from lvqviz.runs.trained import Trained, UntrainableError, train_experiment
from lvqviz.teaching.exercise_reading import RULE_FIELDS, USUAL, ExerciseForm

# A setting outside the form gives way when one of these fields is changed.
OVERRULED_BY = {
    "start": {"prototypes", "shortcut"},
    "prototypes": {"prototypes", "shortcut"},
    "order": {"order", "shortcut"},
}


def exercise_form(experiment: Experiment) -> ExerciseForm:
    """The exercise as it now starts, with what was drawn, erased or dragged. Other datasets get the example."""
    if not experiment.exercise:
        experiment = Experiment(experiment.settings.changed("dataset", "typed"))
    settings = replace(experiment.settings, start="given", order="fixed", test=0.0)
    # The prototypes are written in the units that they were typed in.
    is_scaled = settings.prototype_units == "scaled"
    as_typed = replace(settings, scale=settings.scale if is_scaled else "none", least_alpha=0.0)
    try:
        trained = train_experiment(Experiment(as_typed, experiment.edits))
    except UntrainableError:  # Every point may have been erased, for example.
        return exercise_form(experiment.without_hand_edits() if experiment.hand_edits else Experiment(settings))

    fields = {name: as_text(getattr(settings, name)) for name in RULE_FIELDS}
    fields["epochs"] = str(settings.epochs or math.ceil(settings.steps / trained.schedule.epoch_length))
    # A width with many digits was most likely entered as a threshold with few.
    if len(s := f"{threshold(settings.window):.12g}") < len(f"{settings.window:.12g}") - 3:
        fields |= {"window": s, "window_test": "threshold"}
    return ExerciseForm(**fields, **_boxes(trained))


def kept_settings(form: ExerciseForm, before: Experiment) -> dict[str, Any]:
    """What was set outside the form for the exercise `before`, and still holds after this change to its form."""
    # Words are compared, since a browser may send a text back with other line endings.
    changed = {name for name, text in exercise_form(before).items() if text.split() != form[name].split()}
    if not before.exercise or ("samples" in changed and changed & OVERRULED_BY["start"]):
        return {}
    outside = (name for name in settings_in("data", "columns", "start", "order") if name not in (*RULE_FIELDS, "steps"))
    kept = (name for name in outside if before.settings.uses(name) and changed.isdisjoint(OVERRULED_BY.get(name, ())))
    return {name: value for name in kept if (value := getattr(before.settings, name)) != getattr(USUAL, name)}


def left_out_of_form(experiment: Experiment) -> str | None:
    """A warning of the edits that the form cannot show, and that applying it therefore ends."""
    count = sum(isinstance(edit, Choose) or (isinstance(edit, Place) and edit.step > 0) for edit in experiment.edits)
    if not (count and experiment.exercise):
        return None
    return f"Apply starts afresh, without the {counted(count, 'change')} made by hand during the run."


def _boxes(trained: Trained) -> dict[str, str]:
    given, points, training = trained.experiment.exercise, trained.points, trained.training
    assert given is not None
    classes = list(map(_class_word, points.data.class_names))
    ids = points.ids.tolist()
    names = [points.name(point) for point in ids]

    def lines(names: Sequence[str], X: Floats | Sequence[Sequence[float]], labels: Sequence[int] = ()) -> str:
        written = []
        for index, vector in enumerate(X):
            name = f"{isolated(as_word(names[index]))} = " if names and names[index] else ""
            label = classes[labels[index]] if labels else ""
            written.append(f"{name}({', '.join(as_text(float(value)) for value in vector)}) {label}".rstrip())
        return "\n".join(written)

    shortcut = "" if trained.experiment.hand_edits else given.shortcut
    rows = {point: row for row, point in enumerate(ids)}
    order = [rows[point] for point in given.order if point in rows]
    firsts = {training.y.tolist().index(label) for label in set(training.y.tolist())}
    if shortcut == "skip" and order == [row for row in range(len(ids)) if row not in firsts]:
        order = []
    columns = [*map(as_word, given.feature_names), *(["class"] if any(classes) else [])]
    heading = ", ".join(columns) + "\n" if given.feature_names else ""
    prototype_names = [trained.typed_names.get(member, "") for member in trained.members]
    return {
        "samples": heading + lines(names, points.data.X, training.y.tolist()),
        "prototypes": "" if shortcut else lines(prototype_names, training.prototypes, training.labels.tolist()),
        "order": " ".join(as_word(names[row]) if names[row] else str(row + 1) for row in order),
        "queries": lines(given.query_names, given.queries),
        "shortcut": shortcut,
    }


def _class_word(name: str) -> str:
    if name == NO_CLASS:
        return ""
    return name if re.fullmatch(r"0|-?[1-9][0-9]{0,8}", name) else as_word(name)
