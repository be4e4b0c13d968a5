"""Data that cannot travel in a link: an uploaded table, or the contents of a saved experiment."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from lvqviz.core.arrays import Flags, Floats, Ints
from lvqviz.data.dataset import Dataset
from lvqviz.data.tables import Columns, Table, read_table
from lvqviz.link.edits import Edit
from lvqviz.link.experiment import Experiment
from lvqviz.link.settings import Settings, settings_in
from lvqviz.link.values import joined

# The settings on which each random draw depends.
SPLIT_SETTINGS = ("test", "seed")
START_SETTINGS = (*SPLIT_SETTINGS, "shuffle", "scale", *settings_in("start"))
ORDER_SETTINGS = (*SPLIT_SETTINGS, "shuffle", "order", "epochs", "steps", "left_out_per_class")


@dataclass(frozen=True, eq=False)
class SavedRandomness:
    """The random draws of a saved experiment. Each stands in for a fresh one while its settings are unchanged."""

    settings: Settings
    is_test: Flags
    training_ids: Ints  # the start and the order hold for these points only
    start: Floats
    labels: Ints
    order: Ints
    edits: tuple[Edit, ...]  # those that had been made by then

    def hold_for(self, settings: Settings, names: tuple[str, ...]) -> bool:
        return all(getattr(settings, name) == getattr(self.settings, name) for name in names)


@dataclass(frozen=True, eq=False)
class Attachment:
    """A file that the user brought. Reading it as a table raises DataError if it is not one."""

    name: str
    content: bytes = field(repr=False)
    saved: Dataset | None = None  # the data of a saved experiment, which is not a table
    draws: SavedRandomness | None = None
    _tables: dict[tuple[str, str | None], Table] = field(default_factory=dict, repr=False)  # by encoding and sheet

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.content)

    def table(self, encoding: str = "", sheet: str | None = "") -> Table:
        """Only the readings in the latest encoding are kept, since a table is many times the size of its file."""
        table = self._tables.get((encoding, sheet))
        if table is None:
            if any(other != encoding for other, _ in list(self._tables)):
                self._tables.clear()
            table = read_table(self.content, self.name, encoding or None, sheet)
            self._tables[encoding, sheet] = self._tables[encoding, table.sheet] = table
        return table

    def table_for(self, settings: Settings) -> Table:
        return self.table(settings.encoding, settings.sheet)

    def proposed(self, settings: Settings, sheet: str | None) -> Settings:
        """`settings` with the columns proposed for this sheet of the table, or for the proposed sheet if None."""
        table = self.table("", sheet)
        features, label, _ = table.proposal
        x, y = features[:2] if len(features) > 1 else table.numeric[:2]
        columns = replace(settings, label=label, blocks=0, features="" if len(features) == 2 else "all", x=x, y=y)
        return replace(columns, file=self.fingerprint, sheet=table.sheet, encoding="")

    def after_choosing(self, name: str, settings: Settings) -> Settings:
        """`settings`, in which the user has just chosen `name`, with the other choices of columns giving way to it."""
        if self.saved:
            return settings
        if name == "sheet":
            return self.proposed(settings, settings.sheet)
        table, chosen = self.table_for(settings), settings.feature_columns or ()
        if name != "label" and settings.label in chosen and not settings.blocks:
            return replace(settings, label=table.propose_label(chosen))
        free = table.axes(settings.class_column)
        if len(free) < 2:
            return settings
        spare = (column for column in free if column not in (settings.x, settings.y))
        x, y = (axis if axis in free else next(spare) for axis in (settings.x, settings.y))
        if settings.features and not set(chosen) <= set(free):
            kept = [column for column in chosen if column in free]
            settings = replace(settings, features=joined(*kept) if len(kept) > 1 else "")
        return replace(settings, x=x, y=y)

    @property
    def rows(self) -> int:
        return len(self.saved.y) if self.saved else max(table.rows for table in self._tables.values() or [self.table()])

    def columns(self, settings: Settings) -> Columns:
        label = settings.class_column
        features = settings.feature_columns or self.table_for(settings).all_features(label)
        return Columns(features, label, settings.blocks)

    def dataset(self, settings: Settings) -> Dataset:
        """Raises DataError."""
        return self.saved or self.table_for(settings).dataset(self.columns(settings))


class Opened(NamedTuple):
    """What a file opens as."""

    experiment: Experiment
    attachment: Attachment | None
    step: int = 0


def fingerprint(content: bytes) -> str:
    return sha256(content).hexdigest()[:10]
