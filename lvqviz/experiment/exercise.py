"""The form in which an exercise is typed, and the way between it and an Experiment."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, cast

from msgspec import Struct

from lvqviz import limits
from lvqviz.core.arrays import Floats
from lvqviz.core.rules import VARIANTS
from lvqviz.core.window import threshold
from lvqviz.data.dataset import DataError
from lvqviz.data.numerals import is_number, parse_number
from lvqviz.data.wording import counted, isolated, quoted
from lvqviz.experiment.edits import NO_CLASS, Choose, Labelled, Place, Shortcut, Typed, in_force
from lvqviz.experiment.experiment import LINK_LIMIT, Experiment
from lvqviz.experiment.kinds import Choice, Count, as_text
from lvqviz.experiment.pasted import FormError, TextBox, as_word, restored, split_pasted, typed_number
from lvqviz.experiment.points import exercise
from lvqviz.experiment.settings import SETTINGS, THRESHOLD, Setting, Settings
from lvqviz.experiment.trained import Planned, Untrainable, plan_experiment
from lvqviz.experiment.typed_rows import Reading, Row, heading_names_class, read_rows

BOXES = {"samples": "Samples", "prototypes": "Prototypes", "order": "Sample order", "queries": "Vectors to classify"}
RULE_FIELDS = ("variant", "schedule", "alpha", "window", "epsilon", "beta", "metric_rate", "decay", "epochs")
SHORTCUTS = {
    "": "As typed",
    "skip": "The first sample of each class, left out of training",
    "train": "The first sample of each class, trained on too",
}
LAST_COLUMNS = {"": "Automatic", "class": "The class", "feature": "A coordinate"}
# The settings that the form does not show, each with the fields that overrule it when they are changed.
OVERRULED_BY: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("standardise", "test", "seed", "shuffle", "tolerance", "shadow", "x", "y"), ()),
    **dict.fromkeys(("start", "prototypes"), ("prototypes", "shortcut")),
    "order": ("order", "shortcut"),
}
# The form's other fields, described as settings are.
FIELDS = {name: SETTINGS[name] for name in RULE_FIELDS} | {
    "threshold": THRESHOLD,
    "epochs": Setting("Epochs", Count(1, limits.STEPS), "An epoch is one pass over the samples, or over their order."),
    "shortcut": Setting("Starting prototypes", Choice(SHORTCUTS), "Many exercises start from the samples."),
    "last_column": Setting("A row's last number", Choice(LAST_COLUMNS), "VQ needs no classes, so it can be either."),
}


class ExerciseForm(Struct, frozen=True, kw_only=True):
    """The text of every field. A field that the variant or the schedule ignores may hold anything."""

    samples: str = ""
    prototypes: str = ""
    order: str = ""  # names or numbers of samples; if empty, they come as listed
    queries: str = ""
    shortcut: str = ""
    last_column: str = ""  # only VQ reads it
    variant: str = "lvq1"
    alpha: str = "0.5"
    window: str = "0.3"
    threshold: str = ""  # in place of the window width, which must then be empty or agree
    epsilon: str = "0.2"
    beta: str = "0"
    metric_rate: str = "0.1"
    schedule: str = "constant"
    decay: str = "0.5"
    epochs: str = "1"

    def box(self, name: str) -> TextBox:
        return TextBox(name, BOXES.get(name) or FIELDS[name].title, getattr(self, name))


class Preview(NamedTuple):
    """How far a form could be read."""

    boxes: dict[str, Reading]  # the rows of "order" are the samples in that order, each with its name or number
    error: FormError | None


def read_exercise(form: ExerciseForm) -> Experiment:
    """The Experiment that runs what the form says, with every other setting at its default. Raises FormError."""
    return _read(form, {})


def kept_settings(form: ExerciseForm, before: Experiment) -> dict[str, Any]:
    """What was set outside the form for the exercise `before`, and still holds after this change to its form."""
    opened = exercise_form(before)
    changed = {name for name in ExerciseForm.__struct_fields__ if _differs(form, opened, name)}
    if not before.settings.source.points or ("samples" in changed and changed & {"prototypes", "shortcut"}):
        return {}
    usual = Settings().changed("dataset", "typed")
    names = (name for name, fields in OVERRULED_BY.items() if changed.isdisjoint(fields))
    values = {name: getattr(before.settings, name) for name in names if not before.settings.why_ignored(name)}
    return {name: value for name, value in values.items() if value != getattr(usual, name)}


def _differs(first: ExerciseForm, second: ExerciseForm, name: str) -> bool:
    """A browser may send a text back with other line endings."""
    return first.box(name).text.split() != second.box(name).text.split()


def preview(form: ExerciseForm) -> Preview:
    boxes: dict[str, Reading] = {}
    try:
        _read(form, boxes)
    except FormError as error:
        return Preview(boxes, error)
    return Preview(boxes, None)


def exercise_form(experiment: Experiment) -> ExerciseForm:
    """The exercise as it now starts, with what was drawn, erased or dragged. Other datasets get the example."""
    if not experiment.settings.source.points:
        experiment = Experiment(experiment.settings.changed("dataset", "typed"))
    settings = replace(experiment.settings, start="given", order="fixed", test=0.0, standardise=False)
    planned = plan_experiment(Experiment(settings, experiment.edits), None)
    if isinstance(planned, Untrainable):  # such as with every point erased
        typed = tuple(edit for edit in in_force(experiment.edits) if isinstance(edit, Typed))
        return exercise_form(Experiment(experiment.settings, typed if typed != experiment.edits else ()))

    fields = {name: as_text(getattr(settings, name)) for name in RULE_FIELDS}
    fields["epochs"] = str(settings.epochs or -(-settings.steps // planned.epoch_length))
    if len(s := f"{threshold(settings.window):.12g}") < len(f"{settings.window:.12g}") - 3:
        fields |= {"window": "", "threshold": s}
    return ExerciseForm(**fields, **_boxes(planned))


def left_out_of_form(experiment: Experiment) -> str | None:
    """A warning of the edits that the form cannot show, and that applying it therefore ends."""
    edits = in_force(experiment.edits) if experiment.settings.source.points else ()
    count = sum(isinstance(edit, Choose) or (isinstance(edit, Place) and edit.step > 0) for edit in edits)
    return (
        f"Apply starts afresh, without the {counted(count, 'change')} made by hand during the run." if count else None
    )


def _read(form: ExerciseForm, boxes: dict[str, Reading]) -> Experiment:
    """Fills `boxes` as it goes, so that a preview can show those before a mistake."""
    variant, shortcut = str(_value(form, "variant")), cast(Shortcut, _value(form, "shortcut"))
    samples = boxes["samples"] = _samples(form, shortcut)
    prototypes = boxes["prototypes"] = _first_of_each_class(form, samples) if shortcut else _prototypes(form, samples)
    classes = _classes(form, variant, samples, prototypes)
    order = _order(form, samples, prototypes.rows if shortcut == "skip" else [])
    turns = [row._replace(name=row.name or str(number)) for number, row in enumerate(samples.rows, 1)]
    boxes["order"] = Reading([turns[index] for index in order] or turns)
    queries = boxes["queries"] = read_queries(form.box("queries"), samples.dimensions)

    settings = _settings(form)
    if (steps := settings.epochs * len(boxes["order"].rows)) > limits.STEPS:
        raise form.box("epochs").fault(None, f"That makes {steps:,} steps, and the limit is {limits.STEPS:,}.")

    def labelled(rows: list[Row]) -> tuple[Labelled, ...]:
        return tuple((*row.vector, classes.index(row.class_name or NO_CLASS)) for row in rows)

    def names(rows: list[Row]) -> tuple[str, ...]:
        return tuple(row.name for row in rows) if any(row.name for row in rows) else ()

    typed = Typed(
        classes,
        labelled(samples.rows),
        labelled(prototypes.rows),
        order,
        tuple(row.vector for row in queries.rows),
        samples.feature_names or prototypes.feature_names,
        names(samples.rows),
        () if shortcut else names(prototypes.rows),
        names(queries.rows),
        shortcut,
    )
    experiment = Experiment(settings, (typed,))
    if not experiment.fits_link:
        raise form.box("samples").fault(None, f"This is more than a link can hold ({LINK_LIMIT}). Upload it as a file.")
    if isinstance(planned := plan_experiment(experiment, None), Untrainable):
        raise form.box("samples").fault(None, planned.problem)
    return experiment


def read_queries(box: TextBox, dimensions: int) -> Reading:
    """Vectors with no class. Raises FormError."""
    reading = read_rows(box, False, dimensions)
    if len(reading.rows) > limits.QUERIES:
        raise box.fault(reading.rows[limits.QUERIES].line, f"The limit is {limits.QUERIES} vectors.")
    classed = [row for row in reading.rows if row.class_name not in ("", "?")]
    notes = [f"The class {quoted(row.class_name)} on line {row.line} is not used." for row in classed]
    return Reading([row._replace(class_name="") for row in reading.rows], (), reading.notes + notes)


def _value(form: ExerciseForm, name: str) -> object:
    box, kind = form.box(name), FIELDS[name].kind
    try:
        return kind.read(box.text if isinstance(kind, Choice) else as_text(typed_number(box.text)))
    except DataError as error:
        raise box.fault(None, str(error)) from None
    except ValueError as wanted:
        raise box.fault(None, f"{quoted(box.text)} is not {wanted}.") from None


def _settings(form: ExerciseForm) -> Settings:
    settings = Settings().changed("dataset", "typed")
    for name in RULE_FIELDS:
        try:
            settings = settings.changed(name, _window(form) if name == "window" else _value(form, name))
        except FormError:
            if not settings.why_ignored(name):
                raise
    return settings


def _window(form: ExerciseForm) -> object:
    if not form.threshold.strip():
        return _value(form, "window")
    window = threshold(float(as_text(_value(form, "threshold"))))  # the function is its own inverse
    if form.window.strip() and abs(float(as_text(_value(form, "window"))) - window) > 1e-9:
        raise form.box("threshold").fault(None, f"It means a window width of {window:.4g}. Give only one of the two.")
    return window


def _ends_in_class(form: ExerciseForm, shortcut: Shortcut) -> bool:
    """Whether a row of plain numbers ends in its class. Only VQ can do without, so only there is it in doubt."""
    if form.variant != "vq" or shortcut:
        return True
    if _value(form, "last_column"):
        return form.last_column == "class"
    samples, prototypes = (split_pasted(form.box(name), False) for name in ("samples", "prototypes"))
    if heading_names_class(samples):
        return True
    entries = samples.entries + prototypes.entries
    if not samples.entries or not prototypes.entries or any(entry.in_brackets for entry in entries):
        return False
    width = len(samples.entries[0].numbers)
    is_constant = width > 2 and len({entry.numbers[-1] for entry in entries}) == 1
    return is_constant or width == len(prototypes.entries[0].numbers) + 1


def _samples(form: ExerciseForm, shortcut: Shortcut) -> Reading:
    box, ends_in_class = form.box("samples"), _ends_in_class(form, shortcut)
    samples = read_rows(box, ends_in_class)
    if not samples.rows:
        raise box.fault(None, "Type at least one, such as “2 1 A”.")
    if not shortcut:
        # The prototypes can show that a first column counts the rows, or what a comma is.
        with suppress(FormError):
            prototypes = read_rows(form.box("prototypes"), ends_in_class)
            if prototypes.rows and prototypes.dimensions != samples.dimensions and not _fits(form, samples):
                samples = read_rows(box, ends_in_class, prototypes.dimensions)
    if form.variant == "vq" and not any(row.class_name for row in samples.rows):
        samples.notes.append("There are no classes: every number is a coordinate.")
    elif classless := next((row for row in samples.rows if not row.class_name), None):
        raise box.fault(classless.line, "The class is missing. Put it last, as in “2 1 A”. Only VQ needs none.")
    return samples


def _fits(form: ExerciseForm, samples: Reading) -> bool:
    try:
        _prototypes(form, samples)
    except FormError:
        return False
    return True


def _prototypes(form: ExerciseForm, samples: Reading) -> Reading:
    box, classes = form.box("prototypes"), {row.class_name for row in samples.rows} - {""}
    prototypes = read_rows(box, bool(classes), samples.dimensions, classes)
    if not prototypes.rows:
        raise box.fault(None, "Type at least one, or start from the first sample of each class.")
    if len(prototypes.rows) > limits.PROTOTYPES:
        raise box.fault(prototypes.rows[limits.PROTOTYPES].line, f"The limit is {limits.PROTOTYPES} prototypes.")
    if form.variant != "vq" and (classless := next((row for row in prototypes.rows if not row.class_name), None)):
        raise box.fault(classless.line, "The class is missing. Put it after the coordinates.")
    return prototypes


def _first_of_each_class(form: ExerciseForm, samples: Reading) -> Reading:
    firsts: dict[str, Row] = {}
    for row in samples.rows:
        firsts.setdefault(row.class_name, row)
    notes = ["These are the first sample of each class."]
    notes += ["What is typed under Prototypes is not used."] * bool(form.prototypes.strip())
    return Reading(list(firsts.values()), (), notes)


def _classes(form: ExerciseForm, variant: str, samples: Reading, prototypes: Reading) -> tuple[str, ...]:
    rule, owners = VARIANTS[variant], {row.class_name or NO_CLASS for row in prototypes.rows}
    box, names = form.box("prototypes"), owners | {row.class_name or NO_CLASS for row in samples.rows}
    if len(names) > limits.CLASSES:
        raise form.box("samples").fault(
            None, f"There are {len(names)} classes, and the limit is {limits.CLASSES}. Is the class last in each row?"
        )
    if rule.has_window and len(prototypes.rows) < 2:
        raise box.fault(None, f"{rule.title} compares the nearest two, so it needs at least two.")
    if rule.by_gradient and len(owners) < 2:
        raise box.fault(None, f"{rule.title} needs prototypes of at least two classes.")
    # An exercise on one push may give a lone prototype. Anywhere else a class with none is a typing error.
    for row in samples.rows if variant != "vq" else ():
        is_misspelt = row.class_name.casefold() in map(str.casefold, owners)
        if row.class_name not in owners and (len(owners) > 1 or is_misspelt):
            reason = f"Class {quoted(row.class_name)} has no prototype. Add one, or check the spelling."
            raise form.box("samples").fault(row.line, reason)
    if variant != "vq":
        prototypes.notes.extend(f"Class {quoted(name)} has no prototype." for name in sorted(names - owners))
    return tuple(
        sorted(names, key=lambda name: (not is_number(name), is_number(name) and parse_number(name, "."), name))
    )


def _order(form: ExerciseForm, samples: Reading, left_out: list[Row]) -> tuple[int, ...]:
    """The index of each sample in turn, or nothing for all of them as listed."""
    box, rows, order = form.box("order"), samples.rows, list[int]()
    skipped = {rows.index(row) for row in left_out}
    named = {row.name: index for index, row in enumerate(rows) if row.name}

    def index_of(line: int, word: str) -> int:
        numbered = re.fullmatch(r"(\d{1,9})" if named else r"[^\W\d]?(\d{1,9})", word)
        if word in named:
            return named[word]
        if numbered and 1 <= int(numbered[1]) <= len(rows) and not any(map(str.isdecimal, named)):
            return int(numbered[1]) - 1
        known = "the name of a sample or " * bool(named) + f"a number from 1 to {len(rows):,}"
        raise box.fault(line, f"{quoted(word)} is not {known}.")

    for line, text in box.lines():
        for word in re.findall(r"[^\s,;()\[\]{}→]+", text.replace("->", " ")):
            ends = [word] if restored(word) in named else re.split(r"[-–]|\.\.+|…", word, maxsplit=1)
            first, last = (index_of(line, restored(end or word)) for end in (ends[0], ends[-1]))
            indexes = range(first, last + 1) if first <= last else range(first, last - 1, -1)
            if not skipped.isdisjoint(indexes):
                raise box.fault(line, f"{quoted(restored(word))} takes in a sample that is left out as a prototype.")
            order += indexes
            if len(order) > limits.STEPS:
                raise box.fault(line, f"The limit is {limits.STEPS:,} steps.")
    if skipped and not order:
        order = [index for index in range(len(rows)) if index not in skipped]
        if not order:
            raise form.box("samples").fault(None, "Every sample is a prototype, so none is left to train on.")
    return tuple(order)


def _boxes(planned: Planned) -> dict[str, str]:
    given, points, inputs = exercise(planned.experiment), planned.points, planned.inputs
    assert given is not None
    classes = ["" if name == NO_CLASS else as_word(name) for name in points.data.class_names]
    classes = [
        name if _is_plain_number(name) else word for name, word in zip(points.data.class_names, classes, strict=True)
    ]
    ids = points.ids.tolist()
    names = [points.name(point) for point in ids]

    def lines(names: Sequence[str], X: Floats | Sequence[Sequence[float]], labels: Sequence[int] = ()) -> str:
        written = []
        for index, vector in enumerate(X):
            name = f"{isolated(as_word(names[index]))} = " if names and names[index] else ""
            label = classes[labels[index]] if labels else ""
            written.append(f"{name}({', '.join(as_text(float(value)) for value in vector)}) {label}".rstrip())
        return "\n".join(written)

    is_unedited = len(in_force(planned.experiment.edits)) == 1
    shortcut = given.shortcut if is_unedited else ""
    rows = {point: row for row, point in enumerate(ids)}
    order = [rows[point] for point in given.order if point in rows]
    firsts = {inputs.y.tolist().index(label) for label in set(inputs.y.tolist())}
    if shortcut == "skip" and order == [row for row in range(len(ids)) if row not in firsts]:
        order = []
    heading = (
        f"{', '.join(map(as_word, given.feature_names))}{', class' * any(classes)}\n" if given.feature_names else ""
    )
    prototype_names = [planned.typed_names.get(name, "") for name in planned.names]
    return {
        "samples": heading + lines(names, points.data.X, inputs.y.tolist()),
        "prototypes": "" if shortcut else lines(prototype_names, inputs.prototypes, inputs.labels.tolist()),
        "order": " ".join(as_word(names[row]) if names[row] else str(row + 1) for row in order),
        "queries": lines(given.query_names, given.queries),
        "shortcut": shortcut,
    }


def _is_plain_number(name: str) -> bool:
    return re.fullmatch(r"0|-?[1-9][0-9]{0,8}", name) is not None
