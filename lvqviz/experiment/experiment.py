"""The Experiment, and its text form. A link, the player and the server all use that one form."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlencode

from lvqviz.experiment.settings import Settings, read_settings

LINK_VERSION = "1"


@dataclass(frozen=True)
class Experiment:
    settings: Settings = field(default_factory=Settings)

    @property
    def query(self) -> str:
        """Every setting is written out, so that a later change of default leaves the link as it is."""
        return urlencode({"v": LINK_VERSION, **self.settings.as_texts()})

    def changed(self, name: str, value: object, notes: list[str]) -> "Experiment":
        return Experiment(self.settings.changed(name, value))


def read_experiment(query: str | Mapping[str, str], notes: list[str]) -> Experiment:
    """Never fails: what cannot be used is replaced by its default, with a note."""
    texts = dict(parse_qsl(query, keep_blank_values=True)) if isinstance(query, str) else query
    if texts.get("v", LINK_VERSION) != LINK_VERSION:
        notes.append("This link comes from another version of lvqviz, so it may show a different run here.")
    return Experiment(read_settings(texts, notes))
