"""The Experiment, and its text form. A link, the player and the server all use that one form."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import parse_qsl, urlencode

import msgspec

from lvqviz import limits
from lvqviz.data.dataset import DataError
from lvqviz.experiment.edits import EDITS_JSON_BYTES, Edit, pack, unpack
from lvqviz.experiment.settings import Settings, read_settings

LINK_VERSION = "1"
EDITS_BYTES = limits.LINK_BYTES - 800  # the rest of a link is its address, settings and position


@dataclass(frozen=True)
class Experiment:
    settings: Settings = field(default_factory=Settings)
    edits: tuple[Edit, ...] = ()

    @cached_property
    def packed_edits(self) -> str:
        return f"{self.settings.basis}.{pack(self.edits)}" if self.edits else ""

    @cached_property
    def query(self) -> str:
        """Every setting is written out, so that a later change of default leaves the link as it is."""
        edits = {"edits": self.packed_edits} if self.edits else {}
        return urlencode({"v": LINK_VERSION, **self.settings.as_texts(), **edits})

    def with_edits(self, edits: tuple[Edit, ...]) -> "Experiment":
        edited = Experiment(self.settings, edits)
        if len(msgspec.json.encode(edits)) > EDITS_JSON_BYTES or len(edited.packed_edits) > EDITS_BYTES:
            raise DataError(
                f"That is more than a link can hold ({limits.LINK_BYTES // 1000} KB), so it was not added. "
                "Undo something to make room, or upload the points as a table."
            )
        return edited


def parameters(link: str) -> dict[str, str]:
    """The parameters of a whole link, or of its query alone."""
    return dict(parse_qsl(link.split("?", 1)[-1], keep_blank_values=True))


def read_experiment(texts: Mapping[str, str], notes: list[str]) -> Experiment:
    """Never fails: what cannot be used is replaced by its default, with a note."""
    if texts.get("v", LINK_VERSION) != LINK_VERSION:
        notes.append("This link comes from another version of lvqviz, so it may show a different run here.")
    settings = read_settings(texts, notes)
    basis, _, packed = texts.get("edits", "").partition(".")
    if not basis:
        return Experiment(settings)
    if len(packed) > limits.LINK_BYTES:
        notes.append(f"The link is longer than the limit of {limits.LINK_BYTES // 1000} KB, so its edits are dropped.")
        return Experiment(settings)
    try:
        edits = unpack(packed)
    except ValueError:
        notes.append("The link's edits are damaged or cut short, so they are dropped.")
        return Experiment(settings)
    if basis != settings.basis:
        notes.append("The edits were made on other data, so they are dropped here.")
        return Experiment(settings)
    return Experiment(settings, edits)
