"""An Experiment's starting prototypes, which stay where they are while the user draws and erases points."""

from collections.abc import Sequence

import numpy as np

from lvqviz import limits
from lvqviz.core.arrays import Floats, Ints
from lvqviz.core.starts import STARTS
from lvqviz.data.wording import counted
from lvqviz.link.attachment import START_SETTINGS, SavedRandomness
from lvqviz.link.edits import Add, Draw, Edit, Erase, Remove
from lvqviz.link.experiment import Experiment
from lvqviz.link.settings import Settings
from lvqviz.runs.points import Points, Purpose, after_strokes, stream, typed_prototypes

Start = tuple[Floats, Ints]  # (P, D) places and (P,) classes


def starting_prototypes(
    experiment: Experiment, points: Points, draws: SavedRandomness | None, notes: list[str]
) -> Start:
    """The start is drawn on the points as they were when it was asked for, and carried through later strokes."""
    settings, given, edits = experiment.settings, experiment.exercise, experiment.edits
    if settings.start == "given" and given and given.prototypes:
        return typed_prototypes(given, settings, points.offset, points.scale)

    strokes = [(index, edit) for index, edit in enumerate(edits) if isinstance(edit, Draw | Erase)]
    # The first `settled` edits were made before this start was asked for.
    settled = max((index + 1 for index, edit in strokes if edit.keeps_start != settings.start_checksum), default=0)
    unedited = points.unedited
    if draws and not draws.hold_for(settings, START_SETTINGS):
        draws = None
    if draws and np.array_equal(draws.training_ids, points.training_ids):
        return draws.start, draws.labels
    if draws and settled <= len(draws.edits) and edits[: len(draws.edits)] == draws.edits:
        start, settled = (draws.start, draws.labels), len(draws.edits)
    else:
        start = _fresh(settings, after_strokes(unedited, edits[:settled]))
    if strokes and strokes[-1][0] >= settled:
        start = _carried(start, settings, unedited, edits, settled)
    notes += _shortfalls(settings, points, start[1])
    return start


def _drawn_from(settings: Settings, X: Floats, y: Ints, labels: Ints) -> Floats:
    return STARTS.get(settings.start.removesuffix("-out"), STARTS["samples"])(
        X, y, labels, stream(settings, Purpose.START)
    )


def _training_counts(points: Points) -> Ints:
    return np.bincount(points.data.y[~points.is_test], minlength=limits.CLASSES)


def _per_class(settings: Settings, counts: Ints) -> int:
    return min(settings.prototypes, limits.PROTOTYPES // max(1, int(np.count_nonzero(counts))))


def _fresh(settings: Settings, points: Points) -> Start:
    """The dataset's own classes start from their points before any stroke. A new class starts from its drawn ones."""
    counts = _training_counts(points)
    labels = np.repeat(np.arange(len(counts)), np.minimum(counts, _per_class(settings, counts)))
    if not len(labels):
        return points.X[:0], labels
    base = points.unedited
    X, y = base.X[~base.is_test], base.data.y[~base.is_test]
    new = ~points.is_test & ~np.isin(points.data.y, y)
    return _drawn_from(settings, np.vstack([X, points.X[new]]), np.concatenate([y, points.data.y[new]]), labels), labels


def _carried(start: Start, settings: Settings, unedited: Points, edits: Sequence[Edit], settled: int) -> Start:
    """`start` after edits[settled:]. A class short of prototypes gains some, and one with no points loses all."""
    places, labels = start
    drawn = [edit.label for edit in edits if isinstance(edit, Draw) for _ in edit.points]
    classes = np.concatenate([unedited.data.y, drawn]).astype(np.intp)
    is_training = np.concatenate([~unedited.is_test, np.zeros(len(drawn), dtype=bool)])  # by id
    next_id, set_by_hand = len(unedited.ids), set()
    for index, edit in enumerate(edits):
        if isinstance(edit, Add | Remove):
            set_by_hand.add(edit.label)  # A new prototype here would renumber those that these edits name.
        elif isinstance(edit, Erase):
            is_training[[point for point in edit.points if point < next_id]] = False
            if index >= settled:
                kept = np.bincount(classes[is_training], minlength=limits.CLASSES)[labels] > 0
                places, labels = places[kept], labels[kept]
        elif isinstance(edit, Draw):
            is_training[next_id : next_id + len(edit.points)] = True
            next_id += len(edit.points)
            has = int(np.count_nonzero(labels == edit.label))
            wanted = min(settings.prototypes - has, len(edit.points), limits.PROTOTYPES - len(labels))
            if index >= settled and wanted > 0 and not (has and edit.label in set_by_hand):
                X, new = unedited.scaled(np.array(edit.points, dtype=np.float64)), np.full(wanted, edit.label)
                places = np.vstack([places, _drawn_from(settings, X, np.full(len(X), edit.label), new)])
                labels = np.concatenate([labels, new])
            if not has and edit.label not in labels and len(labels) >= limits.PROTOTYPES and edit.points:
                return _fresh(settings, after_strokes(unedited, edits))  # A new class needs its share of the limit.
    by_class = np.argsort(labels, kind="stable")
    return places[by_class], labels[by_class]


def _shortfalls(settings: Settings, points: Points, labels: Ints) -> list[str]:
    counts, notes = _training_counts(points), []
    most = _per_class(settings, counts)
    if most < settings.prototypes:
        notes.append(
            f"The limit is {limits.PROTOTYPES} prototypes in all, so not every class gets {settings.prototypes}."
        )
    for label, (name, count) in enumerate(zip(points.data.class_names, counts.tolist(), strict=False)):
        if 0 < count < most and count == np.count_nonzero(labels == label):
            notes.append(
                f"Class {name} has only {counted(count, 'training point')}, so it gets {counted(count, 'prototype')}."
            )
    return notes
