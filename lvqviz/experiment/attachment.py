"""Data that cannot travel in a link: an uploaded table, or the contents of a saved experiment."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from lvqviz.core.arrays import Flags, Floats, Ints
from lvqviz.data.dataset import Dataset
from lvqviz.data.tables import Columns, Table
from lvqviz.experiment.settings import Settings

# The settings on which each random draw depends.
SPLIT_SETTINGS = ("test", "seed")
START_SETTINGS = (*SPLIT_SETTINGS, "standardise", "start", "prototypes")
ORDER_SETTINGS = (*SPLIT_SETTINGS, "order", "one_pass", "steps")


@dataclass(frozen=True, eq=False)
class Draws:
    """The random draws of a saved experiment. Each stands in for a fresh one while its settings are unchanged."""

    settings: Settings
    is_test: Flags
    training_ids: Ints  # the start and the order hold for these points only
    start: Floats
    labels: Ints
    order: Ints

    def hold_for(self, settings: Settings, names: tuple[str, ...]) -> bool:
        return all(getattr(settings, name) == getattr(self.settings, name) for name in names)


@dataclass(frozen=True, eq=False)
class Attachment:
    name: str
    fingerprint: str
    content: Table | Dataset
    draws: Draws | None = None

    @property
    def settings(self) -> dict[str, Any]:
        """The settings that select this data, with the columns proposed for it."""
        if isinstance(self.content, Dataset):
            return {"file": self.fingerprint}
        (x, y), label, _ = self.content.proposal
        return {"file": self.fingerprint, "x": x, "y": y, "label": label}

    @property
    def rows(self) -> int:
        return len(self.content.y) if isinstance(self.content, Dataset) else self.content.rows

    def dataset(self, settings: Settings) -> Dataset:
        if isinstance(self.content, Dataset):
            return self.content
        return self.content.dataset(Columns((settings.x, settings.y), settings.label))


def fingerprint(content: bytes) -> str:
    return sha256(content).hexdigest()[:10]
