"""The form in which an exercise is typed, and how it is read as an Experiment."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from lvqviz import limits
from lvqviz.core.gradient import GradientRule
from lvqviz.core.rules import Rule
from lvqviz.core.variants import rule_named
from lvqviz.core.window import threshold, width_for
from lvqviz.data.dataset import NO_CLASS, DataError
from lvqviz.data.numerals import is_number, parse_number
from lvqviz.data.typed.entries import FormError, TextBox, restored, split_pasted
from lvqviz.data.typed.notation import typed_number
from lvqviz.data.typed.rows import Reading, Row, heading_names_class, read_queries, read_rows
from lvqviz.data.wording import as_text, quoted
from lvqviz.link.edits import Labelled, Typed
from lvqviz.link.experiment import LINK_LIMIT, Experiment
from lvqviz.link.settings import SETTINGS, Setting, Settings, settings_in
from lvqviz.link.values import Choice, Count
from lvqviz.runs.trained import UntrainableError, train_experiment

BOXES = {"samples": "Samples", "prototypes": "Prototypes", "order": "Sample order", "queries": "Vectors to classify"}
RULE_FIELDS = (*settings_in("rule", "schedule"), "epochs", "scale", "prototype_units")
SHORTCUTS = {
    "": "As typed",
    "skip": "The first sample of each class, left out of training",
    "train": "The first sample of each class, trained on too",
}
LAST_COLUMNS = {"": "Automatic", "class": "The class", "feature": "A coordinate"}
# The ways in which books give the window, each with the threshold s for its number.
WINDOW_TESTS: dict[str, tuple[str, Callable[[float], float]]] = {
    "width": ("w: ratio > (1 − w)/(1 + w)", threshold),
    "threshold": ("s: ratio > s", lambda s: s),
    "below-one": ("ε: ratio > 1 − ε", lambda epsilon: 1 - epsilon),
    "both-ways": ("ε: min > 1 − ε, max < 1 + ε", lambda epsilon: 1 / (1 + epsilon)),
    "product": ("ε: ratio > (1 − ε)(1 + ε)", lambda epsilon: 1 - epsilon**2),
}
# The form's other fields, described as settings are.
FIELDS = {
    "shortcut": Setting("Starting prototypes", Choice(SHORTCUTS), "Many exercises start from the samples."),
    "last_column": Setting("A row's last number", Choice(LAST_COLUMNS), "VQ needs no classes, so it can be either."),
    **{name: SETTINGS[name] for name in ("variant", "alpha", "window")},
    "window_test": Setting(
        "That number is",
        Choice({name: title for name, (title, _) in WINDOW_TESTS.items()}),
        "Choose your book's test. The ratio is the nearest distance over the second nearest.",
    ),
    **{name: SETTINGS[name] for name in RULE_FIELDS},
    "window": SETTINGS["window"]._replace(title="Window"),
    "epochs": Setting("Epochs", Count(1, limits.STEPS), "An epoch is one pass over the samples, or over their order."),
}
USUAL = Settings().changed("dataset", "typed")
BLANK = {name: as_text(getattr(USUAL, name)) if name in RULE_FIELDS else "" for name in BOXES | FIELDS} | {
    "variant": "lvq1",
    "window_test": "width",
}


class ExerciseForm(dict[str, str]):
    """The text of every box and field. A field that the variant or the schedule ignores may hold anything."""

    def __init__(self, /, **texts: str) -> None:
        super().__init__({name: texts.get(name, blank) for name, blank in BLANK.items()})

    def box(self, name: str) -> TextBox:
        return TextBox(name, BOXES.get(name) or FIELDS[name].title, self[name])

    def value(self, name: str) -> Any:
        """Raises FormError."""
        box, kind = self.box(name), FIELDS[name].kind
        try:
            return kind.read(box.text if isinstance(kind, Choice) else as_text(typed_number(box.text)))
        except DataError as error:
            raise box.fault(None, str(error)) from None
        except ValueError as wanted:
            raise box.fault(None, f"{quoted(box.text)} is not {wanted}.") from None

    @property
    def rule(self) -> Rule:
        return rule_named(self.value("variant"))


def read_exercise(form: ExerciseForm) -> Experiment:
    """The Experiment that runs what the form says, with every other setting at its default. Raises FormError."""
    return _read(form, {})


def read_so_far(form: ExerciseForm) -> tuple[dict[str, Reading], FormError | None]:
    """The boxes that come before the first mistake, and that mistake. "order" holds the samples in their order."""
    boxes: dict[str, Reading] = {}
    try:
        _read(form, boxes)
    except FormError as error:
        return boxes, error
    return boxes, None


def _read(form: ExerciseForm, boxes: dict[str, Reading]) -> Experiment:
    rule, shortcut = form.rule, form.value("shortcut")
    samples = boxes["samples"] = _samples(form)
    prototypes = boxes["prototypes"] = _prototypes(form, samples)
    classes = _classes(form, rule, samples, prototypes)
    order = _order(form, samples, prototypes.rows if shortcut == "skip" else [])
    turns = [row._replace(name=row.name or str(number)) for number, row in enumerate(samples.rows, 1)]
    boxes["order"] = Reading([turns[index] for index in order] or turns)
    queries = boxes["queries"] = read_queries(form.box("queries"), samples.dimensions)

    settings = _settings(form)
    if (steps := settings.epochs * len(boxes["order"].rows)) > limits.STEPS and not settings.least_alpha_in_use:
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
    try:
        train_experiment(experiment)
    except UntrainableError as error:
        raise form.box("samples").fault(None, str(error)) from None
    return experiment


def _settings(form: ExerciseForm) -> Settings:
    settings = USUAL
    for name in RULE_FIELDS:
        try:
            value = form.value(name)
            if name == "window" and (test := form.value("window_test")) != "width":
                value = width_for(WINDOW_TESTS[test][1](value))
            settings = settings.changed(name, value)
        except FormError:
            if settings.uses(name):
                raise
    return settings


def _ends_in_class(form: ExerciseForm) -> bool:
    """Whether a row of plain numbers ends in its class. Only VQ can do without, so only there is it in doubt."""
    if form.rule.uses_classes or form["shortcut"]:
        return True
    if form.value("last_column"):
        return form["last_column"] == "class"
    samples, prototypes = (split_pasted(form.box(name), False) for name in ("samples", "prototypes"))
    if heading_names_class(samples):
        return True
    entries = samples.entries + prototypes.entries
    if not samples.entries or not prototypes.entries or any(entry.in_brackets for entry in entries):
        return False
    width = len(samples.entries[0].numbers)
    is_constant = width > 2 and len({entry.numbers[-1] for entry in entries}) == 1
    return is_constant or width == len(prototypes.entries[0].numbers) + 1


def _samples(form: ExerciseForm) -> Reading:
    box, ends_in_class = form.box("samples"), _ends_in_class(form)
    samples = read_rows(box, ends_in_class)
    if not samples.rows:
        raise box.fault(None, "Type at least one, such as “2 1 A”.")
    try:
        _prototypes(form, samples)
    except FormError:
        # Prototypes that do not fit can show that a first column counts the rows, or what a comma is.
        with suppress(FormError):
            prototypes = read_rows(form.box("prototypes"), ends_in_class)
            if prototypes.rows and prototypes.dimensions != samples.dimensions:
                samples = read_rows(box, ends_in_class, prototypes.dimensions)
    if not form.rule.uses_classes and not any(row.class_name for row in samples.rows):
        samples.notes.append("There are no classes: every number is a coordinate.")
    elif classless := next((row for row in samples.rows if not row.class_name), None):
        raise box.fault(classless.line, "The class is missing. Put it last, as in “2 1 A”. Only VQ needs none.")
    return samples


def _prototypes(form: ExerciseForm, samples: Reading) -> Reading:
    if form["shortcut"]:
        return _first_of_each_class(form, samples)
    box, classes = form.box("prototypes"), {row.class_name for row in samples.rows} - {""}
    prototypes = read_rows(box, bool(classes), samples.dimensions, classes)
    if not prototypes.rows:
        raise box.fault(None, "Type at least one, or start from the first sample of each class.")
    if len(prototypes.rows) > limits.PROTOTYPES:
        raise box.fault(prototypes.rows[limits.PROTOTYPES].line, f"The limit is {limits.PROTOTYPES} prototypes.")
    if form.rule.uses_classes and (classless := next((row for row in prototypes.rows if not row.class_name), None)):
        raise box.fault(classless.line, "The class is missing. Put it after the coordinates.")
    return prototypes


def _first_of_each_class(form: ExerciseForm, samples: Reading) -> Reading:
    firsts: dict[str, Row] = {}
    for row in samples.rows:
        firsts.setdefault(row.class_name, row)
    notes = ["These are the first sample of each class."]
    if form["prototypes"].strip():
        notes.append("What is typed under Prototypes is not used.")
    return Reading(list(firsts.values()), (), notes)


def _classes(form: ExerciseForm, rule: Rule, samples: Reading, prototypes: Reading) -> tuple[str, ...]:
    owners = {row.class_name or NO_CLASS for row in prototypes.rows}
    box, names = form.box("prototypes"), owners | {row.class_name or NO_CLASS for row in samples.rows}
    if len(names) > limits.CLASSES:
        raise form.box("samples").fault(
            None, f"There are {len(names)} classes, and the limit is {limits.CLASSES}. Is the class last in each row?"
        )
    if rule.uses_k and len(prototypes.rows) < 2:
        raise box.fault(None, f"{rule.title} looks at two prototypes, so it needs at least two.")
    if isinstance(rule, GradientRule) and len(owners) < 2:
        raise box.fault(None, f"{rule.title} needs prototypes of at least two classes.")
    # An exercise on one push may give a lone prototype. Anywhere else a class with none is a typing error.
    for row in samples.rows if rule.uses_classes else ():
        is_misspelt = row.class_name.casefold() in map(str.casefold, owners)
        if row.class_name not in owners and (len(owners) > 1 or is_misspelt):
            reason = f"Class {quoted(row.class_name)} has no prototype. Add one, or check the spelling."
            raise form.box("samples").fault(row.line, reason)
    if rule.uses_classes:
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
        known = ("the name of a sample or " if named else "") + f"a number from 1 to {len(rows):,}"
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
