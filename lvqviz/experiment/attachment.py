"""Data that cannot travel in a link: an uploaded table, or the contents of a saved experiment."""

from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import Any

from lvqviz.core.arrays import Flags, Floats, Ints
from lvqviz.data.dataset import Dataset
from lvqviz.data.tables import Columns, Table, read_table
from lvqviz.experiment.edits import Edit
from lvqviz.experiment.settings import Settings

# The settings on which each random draw depends.
SPLIT_SETTINGS = ("test", "seed")
START_SETTINGS = (*SPLIT_SETTINGS, "shuffle", "standardise", "start", "prototypes")
ORDER_SETTINGS = (*SPLIT_SETTINGS, "shuffle", "order", "epochs", "steps")


@dataclass(frozen=True, eq=False)
class Draws:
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
    """A file that the user brought. Whatever reads it as a table raises DataError if it is none."""

    name: str
    content: bytes = field(repr=False)
    saved: Dataset | None = None  # the data of a saved experiment, which is not a table
    draws: Draws | None = None
    _latest: dict[str, Table] = field(default_factory=dict, repr=False)  # by encoding

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.content)

    def table(self, encoding: str = "") -> Table:
        """Only the latest reading is kept, since a table is many times the size of its file."""
        table = self._latest.get(encoding)
        if table is None:
            self._latest.clear()
            table = self._latest[encoding] = read_table(self.content, self.name, encoding or None)
        return table

    @property
    def settings(self) -> dict[str, Any]:
        """The settings that select this data, with the columns proposed for it."""
        if self.saved:
            return {"file": self.fingerprint}
        features, label, blocks = self.table().proposal
        axes = {"features": "", "x": features[0], "y": features[1]} if len(features) > 1 else {"features": "all"}
        return {"file": self.fingerprint, "encoding": "", "label": label, "blocks": blocks, **axes}

    @property
    def rows(self) -> int:
        return len(self.saved.y) if self.saved else self.table(next(iter(self._latest), "")).rows

    def columns(self, settings: Settings) -> Columns:
        label = None if settings.blocks else settings.label
        features = settings.feature_columns or self.table(settings.encoding).all_features(label)
        return Columns(features, label, settings.blocks)

    def dataset(self, settings: Settings) -> Dataset:
        """Raises DataError."""
        return self.saved or self.table(settings.encoding).dataset(self.columns(settings))


def fingerprint(content: bytes) -> str:
    return sha256(content).hexdigest()[:10]
