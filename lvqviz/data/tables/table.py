"""A table that has been read, and the Dataset that three of its columns make."""

import unicodedata
from dataclasses import dataclass, field, replace
from itertools import combinations, compress
from numbers import Integral

import numpy as np
from numpy.typing import NDArray

from lvqviz import limits
from lvqviz.core.arrays import Floats, Ints
from lvqviz.data.dataset import DataError, Dataset, letters
from lvqviz.data.numerals import is_missing, is_number, parse_number
from lvqviz.data.tables.column import LONGEST_NAME, Column, build_columns, tidied
from lvqviz.data.tables.grid import Grid
from lvqviz.data.tables.layout import find_layout
from lvqviz.data.tables.proposal import Columns, is_id, propose
from lvqviz.data.wording import counted, left_out, quoted

LARGEST = 1e100  # squared distances must not overflow


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[str, ...]  # unique names
    numeric: tuple[int, ...]  # the columns that can be features
    proposal: Columns
    rows: int
    _columns: tuple[Column, ...] = field(repr=False)
    _lines: Ints = field(repr=False)
    _notes: tuple[str, ...] = field(repr=False)
    encoding_in_doubt: bool = False  # the file is not Unicode, so only the user can tell its encoding

    @classmethod
    def from_grid(cls, grid: Grid) -> "Table":
        layout = find_layout(grid)
        columns = build_columns(layout, grid.decimal_mark)
        if (filled := sum(column.distinct > 0 for column in columns)) < 3:
            raise DataError(
                f"The table has {counted(filled, 'column')} with values. It needs two of numbers and one of classes, "
                "parted by commas, semicolons, tabs or spaces."
            )
        numeric = tuple(index for index, column in enumerate(columns) if column.numbers is not None)
        if len(numeric) < 2:
            raise DataError(
                f"The table needs two columns of numbers and has {len(numeric)}.{_near_miss(columns, layout.lines)}"
            )
        names = tuple(column.name for column in columns)
        return cls(names, numeric, propose(columns), len(layout.rows), columns, np.array(layout.lines), layout.notes)

    @property
    def block_counts(self) -> tuple[int, ...]:
        """The numbers of classes that part the rows into equal blocks of two rows or more."""
        return tuple(count for count in range(2, min(limits.CLASSES, self.rows // 2) + 1) if self.rows % count == 0)

    def all_features(self, label: int | None) -> tuple[int, ...]:
        """The measurements: every column of numbers but ids, constants and the class."""
        return tuple(
            index
            for index in self.numeric
            if index != label and self._columns[index].distinct > 1 and not is_id(self._columns[index], index)
        )

    def preview(self, n: int) -> list[list[str]]:
        """The first n rows, as typed."""
        return [list(row) for row in zip(*(column.cells(max(n, 0)) for column in self._columns), strict=True)]

    def choose(self, x: str | int | None = None, y: str | int | None = None, label: str | int | None = None) -> Columns:
        """Columns by name or index, with a proposal for those left out."""
        return propose(self._columns, *(None if key is None else self._index(key) for key in (x, y, label)))

    def dataset(self, columns: Columns) -> Dataset:
        features, label = [self._columns[self._index(index)] for index in columns.features], self._label(columns)
        if twice := next((column for column in features if [*features, label].count(column) > 1), None):
            raise DataError(f"{quoted(twice.name)} is chosen twice. Choose two features and another column as label.")
        X = np.column_stack([self._numbers(feature) for feature in features])
        labels = label.cells()
        missing = set(filter(is_missing, set(labels)))

        notes = [*self._notes, *filter(None, (feature.note for feature in features))]
        notes += [
            f"{quoted(feature.name)} looks like a row number or an id rather than a measurement."
            for feature in features
            if is_id(feature, self._columns.index(feature))
        ]
        keep = np.ones(self.rows, bool)
        for column, unusable, lack in (
            *((feature, ~(np.abs(X[:, n]) < LARGEST), "no usable number") for n, feature in enumerate(features)),
            (label, np.fromiter(map(missing.__contains__, labels), bool), "no class"),
        ):
            notes += self._why_left_out(column, keep & unusable, lack)
            keep &= ~unusable
        if not keep.any():
            raise DataError(" ".join(["No row has both features and a class.", *notes]))

        X, labels = X[keep], list(compress(labels, keep.tolist()))
        class_names = _class_names(label.name, set(labels))
        for feature, values in zip(features, X.T, strict=True):
            if values.min() == values.max():
                raise DataError(f"{quoted(feature.name)} is {values[0]:g} in every row. Choose a feature that varies.")
        codes = {name: code for code, name in enumerate(class_names)}
        classes = np.fromiter(map(codes.__getitem__, labels), np.intp)
        notes += _strays(class_names, classes, self._lines[keep])
        return Dataset(
            X,
            classes,
            class_names,
            tuple(feature.name for feature in features),
            (*notes, *_look_alikes(class_names)),
            label.name,
        )

    def _label(self, columns: Columns) -> Column:
        if not columns.blocks:
            if columns.label is None:
                raise DataError("No column holds classes.")
            return self._columns[self._index(columns.label)]
        if columns.blocks not in self.block_counts:
            raise DataError(f"{counted(self.rows, 'row')} do not make {columns.blocks} equal blocks.")
        cells = np.repeat(letters(columns.blocks), self.rows // columns.blocks)
        return replace(self._columns[0], name="block of rows", text="\n".join(cells))

    def _index(self, key: str | int) -> int:
        if isinstance(key, str):
            name = tidied(key.strip())
            if name in self.columns:
                return self.columns.index(name)
            alike = [index for index, column in enumerate(self.columns) if column.casefold() == name.casefold()]
            if len(alike) == 1:
                return alike[0]
            listed = ", ".join(map(quoted, self.columns[:20])) + (", …" if len(self.columns) > 20 else "")
            raise DataError(f"There is no column {quoted(key)}. The columns are {listed}.")
        if isinstance(key, bool) or not isinstance(key, Integral) or not 0 <= key < len(self.columns):
            raise DataError(f"There is no column with index {key}. The indexes run from 0 to {len(self.columns) - 1}.")
        return int(key)

    def _numbers(self, column: Column) -> Floats:
        if column.numbers is None:
            cells = zip(column.cells(), self._lines, strict=True)
            words = (f"{quoted(cell)} on line {line}" for cell, line in cells if _is_word(cell))
            raise DataError(
                f"{quoted(column.name)} is not a column of numbers ({next(words, 'it is empty')}). "
                "Choose another feature."
            )
        if column.refusal:
            raise DataError(column.refusal)
        return column.numbers

    def _why_left_out(self, column: Column, dropped: NDArray[np.bool_], lack: str) -> list[str]:
        if not dropped.any():
            return []
        cells, rows = column.cells(), np.flatnonzero(dropped).tolist()
        row = next((row for row in rows if not is_missing(cells[row])), rows[0])  # a typing error says more than a gap
        example = f"{quoted(cells[row]) if cells[row] else 'an empty cell'} on line {self._lines[row]}"
        return [left_out(len(rows), f"{lack} in {quoted(column.name)} ({'such as ' * (len(rows) > 1)}{example})")]


def _is_word(cell: str) -> bool:
    return not is_missing(cell) and not is_number(cell)


def _near_miss(columns: tuple[Column, ...], lines: list[int]) -> str:
    """A sentence about a cell such as `5 cm`, which was probably meant as a number."""
    for column in columns:
        for cell, line in zip(column.cells(10), lines, strict=False):
            if column.numbers is None and _is_word(cell) and any(map(str.isdigit, cell[:2])):
                place = f"{quoted(cell)} in {quoted(column.name)} (line {line})"
                return f" {place} is not a plain number. Remove any unit, and part the columns by tabs or semicolons."
    return ""


def _class_names(label: str, names: set[str]) -> tuple[str, ...]:
    if len(names) > limits.CLASSES:
        raise DataError(
            f"{quoted(label)} has {len(names):,} different values, too many classes: the limit is {limits.CLASSES}. "
            "Choose another column as label."
        )
    if len(names) == 1:
        raise DataError(
            f"{quoted(label)} has only one class, {quoted(*names)}, and LVQ needs two. Choose another column as label."
        )
    return tuple(sorted(names, key=lambda name: (parse_number(name, ".") if is_number(name) else np.inf, name)))


def _strays(class_names: tuple[str, ...], classes: Ints, lines: Ints) -> list[str]:
    """A class that only the first or the last row has, beside large ones, may be a header or a summary."""
    sizes = np.bincount(classes)
    return [
        f"Line {lines[row]} is the only row of class {quoted(class_names[classes[row]])}. If it is not data, delete it."
        for row in (0, -1)
        if sizes[classes[row]] == 1 and sizes.max() >= 10
    ]


def _look_alikes(class_names: tuple[str, ...]) -> list[str]:
    def gist(name: str) -> str | float:
        if is_number(name):
            return parse_number(name, ".")
        return unicodedata.normalize("NFKC", name).casefold().strip(".") if len(name) <= LONGEST_NAME else name

    return [
        f"{quoted(a)} and {quoted(b)} are kept as two classes. If they are one, spell them alike."
        for a, b in combinations(class_names, 2)
        if gist(a) == gist(b)
    ]
