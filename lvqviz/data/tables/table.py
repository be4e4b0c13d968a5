"""A table that has been read, from which the user chooses the features and the class."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral
from typing import NamedTuple

from lvqviz import limits
from lvqviz.data.dataset import DataError, Dataset, letters
from lvqviz.data.tables.column import Column, build_columns, column_of_words, normalised, unique_names
from lvqviz.data.tables.conversion import to_dataset
from lvqviz.data.tables.derived import with_derived_columns
from lvqviz.data.tables.grid import TOO_MANY_ROWS, Grid
from lvqviz.data.tables.proposal import axes, doubts, is_id, label_candidates, measurements
from lvqviz.data.tables.trimming import trimmed
from lvqviz.data.wording import counted, listed, quoted


class Columns(NamedTuple):
    """A choice of columns, by their indexes from 0."""

    features: tuple[int, ...]
    label: int | None  # None if no column holds the classes
    blocks: int = 0  # above 0, the classes are that many equal blocks of rows, and `label` is not used


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[str, ...]  # unique names; after the file's own come merged one-hot columns, then vectors' parts
    numeric: tuple[int, ...]  # the columns that can be features
    rows: int
    encoding_in_doubt: bool  # the file is not Unicode, so only the user can tell its encoding
    sheets: tuple[str, ...]  # of a workbook that has several, with the one that was read first
    _columns: tuple[Column, ...] = field(repr=False)
    _notes: tuple[str, ...] = field(repr=False)

    @classmethod
    def from_grid(cls, grid: Grid) -> "Table":
        grid = trimmed(grid)
        if len(grid.rows) > limits.ROWS:
            raise DataError(TOO_MANY_ROWS)
        columns = with_derived_columns(list(build_columns(grid)), grid)
        numeric = tuple(index for index, column in enumerate(columns) if column.is_numeric)
        if len(numeric) < 2:
            raise DataError(f"The table needs two columns of numbers and has {len(numeric)}. {_hint(columns, grid)}")
        names = tuple(unique_names([column.name for column in columns]))
        return cls(names, numeric, len(grid.rows), grid.encoding_in_doubt, grid.sheets, columns, grid.notes)

    @cached_property
    def proposal(self) -> Columns:
        """The proposed features and class. They may be unusable, in which case `dataset` raises DataError."""
        label = self.propose_label()
        return Columns(self.propose_features(label), label)

    @property
    def sheet(self) -> str:
        return self.sheets[0] if self.sheets else ""

    @property
    def block_counts(self) -> tuple[int, ...]:
        """The numbers of classes that part the rows into equal blocks of two rows or more."""
        return tuple(count for count in range(2, min(limits.CLASSES, self.rows // 2) + 1) if self.rows % count == 0)

    def propose_label(self, features: Sequence[int] = ()) -> int | None:
        return next(iter(label_candidates(self._columns, features)), None)

    def propose_features(self, label: int | None) -> tuple[int, ...]:
        """The best two, or a whole vector if the measurements are nothing else."""
        every = self.all_features(label)
        is_vector = len(every) <= limits.FEATURES and all(self._columns[index].in_vector for index in every)
        return every if is_vector else tuple(self.axes(label)[:2])

    def axes(self, label: int | None) -> list[int]:
        """Every column that can be a feature beside that class, with the best for a picture first."""
        return axes(self._columns, None if label is None else self.index(label))

    def all_features(self, label: int | None) -> tuple[int, ...]:
        """The measurements, or the best two columns of numbers if there are fewer than two."""
        found = measurements(self._columns, None if label is None else self.index(label))
        return tuple(found if len(found) >= 2 else sorted(self.axes(label)[:2]))

    def preview(self, n: int) -> list[list[str]]:
        """The first n rows, as typed."""
        return [list(row) for row in zip(*(column.cells(max(n, 0)) for column in self._columns), strict=True)]

    def index(self, key: str | int) -> int:
        """The index of a column given by name or by index. Raises DataError."""
        if isinstance(key, str):
            name = normalised(key.replace("\n", " ").strip())
            if name in self.columns:
                return self.columns.index(name)
            alike = [index for index, column in enumerate(self.columns) if column.casefold() == name.casefold()]
            if len(alike) == 1:
                return alike[0]
            sheet = f" on the sheet {quoted(self.sheet)}" if self.sheet else ""
            raise DataError(f"There is no column {quoted(key)}{sheet}. The columns are {listed(self.columns, 20)}.")
        if isinstance(key, bool) or not isinstance(key, Integral) or not 0 <= key < len(self.columns):
            raise DataError(f"There is no column with index {key}. The indexes run from 0 to {len(self.columns) - 1}.")
        return int(key)

    def dataset(self, columns: Columns, label_proposed: bool | None = None) -> Dataset:
        """The Dataset of the chosen columns. Raises DataError.

        A note gives any doubt about a class that was proposed. By default, that means the class of `proposal`.
        """
        label = self._label(columns)
        features = self._features(columns.features, label)
        notes = [*self._notes, *filter(None, (column.note for column in features))]
        if label.note and not label.is_numeric:  # A note on decimal marks would not apply to class names.
            notes.append(label.note)
        if not columns.blocks and (columns.label == self.proposal.label if label_proposed is None else label_proposed):
            notes += doubts(self._columns, self.columns, self._columns.index(label))
        ids = (quoted(feature.name) for feature in features if is_id(feature))
        notes += [f"{name} looks like a row number or an id rather than a measurement." for name in ids]
        return to_dataset(features, label, notes)

    def _label(self, columns: Columns) -> Column:
        if columns.blocks:
            if not isinstance(columns.blocks, Integral) or columns.blocks not in self.block_counts:
                raise DataError(f"{counted(self.rows, 'row')} do not make {columns.blocks} equal blocks.")
            cells = [name for name in letters(columns.blocks) for _ in range(self.rows // columns.blocks)]
            return column_of_words("block of rows", cells, self._columns[0].lines)
        if columns.label is None:
            blocks = ", or say that the rows are in equal blocks, one for each class" if self.block_counts else ""
            raise DataError(f"No column holds classes. Choose one yourself, or add one to the file{blocks}.")
        return self._columns[self.index(columns.label)]

    def _features(self, indexes: Sequence[int], label: Column) -> list[Column]:
        if len(indexes) < 2:
            raise DataError(f"At least two features are needed, not {len(indexes)}. Choose them yourself.")
        if len(indexes) > limits.FEATURES:
            raise DataError(f"{len(indexes):,} features are more than the limit of {limits.FEATURES}. Choose fewer.")
        if len(indexes) * self.rows > limits.NUMBERS:
            raise DataError(
                f"{self.rows:,} rows of {len(indexes)} features are more than the limit of {limits.NUMBERS:,} numbers. "
                f"Choose at most {limits.NUMBERS // self.rows} features, or save fewer rows."
            )
        features = [self._columns[self.index(index)] for index in indexes]
        chosen = [*features, label, *(self._columns[member] for member in label.members)]
        if twice := next((column for column in features if chosen.count(column) > 1), None):
            raise DataError(f"{quoted(twice.name)} is chosen twice. A column can be one feature or the class.")
        return features


def _hint(columns: tuple[Column, ...], grid: Grid) -> str:
    """Why columns that were meant as numbers may not have been read as such."""
    if grid.nominal:
        return "In ARFF, only attributes declared numeric, real or integer count."
    for column in columns:
        for cell, line in column.words(10):
            if not column.is_numeric and any(map(str.isdigit, cell[:2])):
                place = f"{quoted(cell)} in {quoted(column.name)} (line {line})"
                return f"{place} is not a plain number. Remove any unit, and part the columns by tabs or semicolons."
    return "Choose another sheet." if grid.sheets else "Columns are parted by commas, semicolons, tabs or spaces."
