"""From the cells of a class column to numbered classes, with notes on those that look like mistakes."""

import unicodedata

import numpy as np

from lvqviz.core.arrays import Ints
from lvqviz.data.dataset import DataError
from lvqviz.data.numerals import is_number, parse_number
from lvqviz.data.tables.column import FEW, LONGEST_NAME, Column
from lvqviz.data.tables.proposal import is_id
from lvqviz.data.wording import quoted


def number_classes(label: Column, cells: list[str]) -> tuple[Ints, tuple[str, ...]]:
    """Each cell's index into the class names, and those names: numbers in numeric order, then words."""
    names = set(cells)
    if len(names) == 1:
        raise DataError(f"{quoted(label.name)} has only one class, {quoted(*names)}, and LVQ needs two.")
    if len(names) > max(FEW, len(cells) / 2) and is_id(label):
        raise DataError(
            f"{quoted(label.name)} has {len(names):,} different values, too many classes for {len(cells):,} rows: "
            "it is an id. Choose another column as the class."
        )
    ordered = sorted(names, key=lambda name: (parse_number(name, ".") if is_number(name) else np.inf, name))
    codes = {name: code for code, name in enumerate(ordered)}
    return np.fromiter(map(codes.__getitem__, cells), np.intp), tuple(ordered)


def doubts(names: tuple[str, ...], classes: Ints, lines: Ints) -> list[str]:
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
        if (first := first_spelling.setdefault(_gist(name), name)) != name
    ]
    return notes + alike[:FEW]


def _gist(name: str) -> str | float:
    if is_number(name):
        return parse_number(name, ".")
    return unicodedata.normalize("NFKC", name).casefold().strip(".") if len(name) <= LONGEST_NAME else name
