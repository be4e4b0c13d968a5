"""From the chosen columns to a Dataset: the usable rows, the numbered classes, and notes on likely mistakes."""

import unicodedata
from itertools import compress

import numpy as np

from lvqviz.core.arrays import Flags, Floats, Ints
from lvqviz.data.dataset import DataError, Dataset
from lvqviz.data.numerals import is_number, parse_number
from lvqviz.data.tables.column import FEW, LONGEST_NAME, Column
from lvqviz.data.tables.proposal import is_id
from lvqviz.data.wording import left_out, listed, quoted

LARGEST = 1e100  # Larger numbers are left out, so that squared distances cannot overflow.


def to_dataset(features: list[Column], label: Column, notes: list[str]) -> Dataset:
    """Keep the rows that have every feature and a class, and add to `notes` what was left out. Raises DataError."""
    X = np.column_stack([_feature_numbers(feature) for feature in features])
    labels = label.cells()
    missing = set(filter(label.is_missing, set(labels)))
    unusable = [*(~(np.abs(X) < LARGEST)).T, np.fromiter(map(missing.__contains__, labels), bool)]
    keep = np.ones(len(X), bool)
    for column, rows in zip((*features, label), unusable, strict=True):
        if (dropped := keep & rows).any():
            notes.append(_why_left_out(column, dropped, "no class" if column is label else "no usable number"))
        keep &= ~rows
    if not keep.any():
        raise DataError(" ".join(["No row has every feature and a class.", *notes]))

    X, kept = X[keep], list(compress(labels, keep.tolist()))
    if lost := sorted(set(labels) - set(kept) - missing - {label.name}):  # A repeated header is not a class.
        subject = f"The class {quoted(*lost)} is" if len(lost) == 1 else f"The classes {listed(lost, 8)} are"
        notes.append(f"{subject} gone: no such row has a usable number in every chosen feature.")
    y, class_names = _numbered_classes(label, kept, notes)
    constant = np.flatnonzero(np.ptp(X, axis=0) == 0)
    if len(features) - len(constant) < 2:
        name, value = features[constant[0]].name, X[0, constant[0]]
        raise DataError(f"{quoted(name)} is {value:g} in every row. Choose a feature that varies.")
    notes += _notes_on_classes(class_names, y, label.lines[keep])
    return Dataset(X, y, class_names, tuple(feature.name for feature in features), tuple(notes), label.name)


def _feature_numbers(column: Column) -> Floats:
    if not column.is_numeric:
        words = (f"{quoted(cell)} on line {line}" for cell, line in column.words())
        reason = next(words, "its numbers name categories" if column.values.filled else "it is empty")
        raise DataError(f"{quoted(column.name)} is not a column of numbers ({reason}). Choose another feature.")
    if column.refusal:
        raise DataError(column.refusal)
    return column.numbers()


def _why_left_out(column: Column, dropped: Flags, lack: str) -> str:
    cells, rows = column.cells(), np.flatnonzero(dropped).tolist()
    # A mistyped cell makes a more helpful example than a missing one.
    row = next((row for row in rows if not column.is_missing(cells[row])), rows[0])
    example = f"{quoted(cells[row]) if cells[row] else 'an empty cell'} on line {column.lines[row]}"
    return left_out(len(rows), f"{lack} in {quoted(column.name)} ({'such as ' if len(rows) > 1 else ''}{example})")


def _numbered_classes(label: Column, cells: list[str], notes: list[str]) -> tuple[Ints, tuple[str, ...]]:
    """Each cell's index into the class names, and those names: numbers in numeric order, then words."""
    names = set(cells)
    if len(names) == 1:  # The notes are added because they may name the rows or sheets that hold the other classes.
        problem = f"{quoted(label.name)} has only one class, {quoted(*names)}, and LVQ needs two."
        raise DataError(" ".join([problem, *notes]))
    if len(names) > max(FEW, len(cells) / 2) and is_id(label):
        problem = f"{quoted(label.name)} has {len(names):,} different values, too many classes for {len(cells):,} rows:"
        raise DataError(" ".join([problem, "it is an id. Choose another column as the class.", *notes]))
    ordered = sorted(names, key=lambda name: (parse_number(name, ".") if is_number(name) else np.inf, name))
    codes = {name: code for code, name in enumerate(ordered)}
    return np.fromiter(map(codes.__getitem__, cells), np.intp), tuple(ordered)


def _notes_on_classes(names: tuple[str, ...], classes: Ints, lines: Ints) -> list[str]:
    sizes = np.bincount(classes)
    if len(names) > FEW and np.median(sizes) == 1:
        return [f"Most of the {len(names):,} classes have only one row. Check that the right column is the class."]
    # A class that only the first or the last row has, beside large ones, may be a header or a summary.
    notes = [
        f"Line {lines[row]} is the only row of class {quoted(names[classes[row]])}. If it is not data, delete it."
        for row in (0, -1)
        if sizes[classes[row]] == 1 and sizes.max() >= 10
    ]
    first_spelling: dict[str | float, str] = {}
    alike = [
        f"{quoted(first)} and {quoted(name)} are kept as two classes. If they are one, spell them alike."
        for name in names
        if (first := first_spelling.setdefault(_plain_spelling(name), name)) != name
    ]
    return notes + alike[:FEW]


def _plain_spelling(name: str) -> str | float:
    """The same for names such as Moth and moth, or 1 and 1.0."""
    if is_number(name):
        return parse_number(name, ".")
    return unicodedata.normalize("NFKC", name).casefold().strip(".") if len(name) <= LONGEST_NAME else name
