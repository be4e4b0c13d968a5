"""The Experiment, and its text form. A link, the player and the server all use that one form."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import parse_qsl

import msgspec

from lvqviz import limits
from lvqviz.data.dataset import DataError, letters
from lvqviz.link.edits import EDITS_JSON_BYTES, Draw, Edit, Erase, Typed, pack, unpack
from lvqviz.link.settings import Settings, read_settings
from lvqviz.link.values import Notes, note, query_text
from lvqviz.link.versions import READABLE, VERSION, upgraded_edits, upgraded_settings

EDITS_BYTES = limits.LINK_BYTES - 800  # the rest of a link is its address, settings and position
LINK_LIMIT = f"{limits.LINK_BYTES // 1000} KB"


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
        return query_text({"v": VERSION, **self.settings.as_texts(), **edits})

    @property
    def exercise(self) -> Typed | None:
        """The points and prototypes of a dataset that is given point by point."""
        source, first = self.settings.source, next(iter(self.edits), None)
        if not source.is_exercise:
            return None
        return first if isinstance(first, Typed) else Typed(letters(2), source.points, source.prototypes)

    @property
    def hand_edits(self) -> tuple[Edit, ...]:
        return tuple(edit for edit in self.edits if not isinstance(edit, Typed))

    def without_hand_edits(self) -> "Experiment":
        return Experiment(self.settings, tuple(edit for edit in self.edits if isinstance(edit, Typed)))

    @property
    def fits_link(self) -> bool:
        return len(msgspec.json.encode(self.edits)) <= EDITS_JSON_BYTES and len(self.packed_edits) <= EDITS_BYTES

    def with_edits(self, edits: tuple[Edit, ...]) -> "Experiment":
        """The same settings with these edits. Raises DataError if a link cannot hold them."""
        edited = Experiment(self.settings, edits)
        if not edited.fits_link:
            raise DataError(
                f"That is more than a link can hold ({LINK_LIMIT}), so it was not added. "
                "Undo something to make room, or upload the points as a table."
            )
        return edited

    def with_edit(self, edit: Edit, notes: list[str]) -> "Experiment":
        """After one more edit by the user. Raises DataError if a link can hold none of it.

        A stroke leaves the starting prototypes as they are. One that is too long is cut short, with a note.
        """
        if not isinstance(edit, Draw | Erase):
            return self.with_edits((*self.edits, edit))
        stroke = msgspec.structs.replace(edit, keeps_start=self.settings.start_checksum)

        def with_first(count: int) -> tuple[Edit, ...]:
            return (*self.edits, msgspec.structs.replace(stroke, points=stroke.points[:count]))

        def is_too_long(count: int) -> bool:
            return not Experiment(self.settings, with_first(count)).fits_link

        total = len(stroke.points)
        kept = max(1, bisect_left(range(1, total + 1), True, key=is_too_long)) if is_too_long(total) else total
        edited = self.with_edits(with_first(kept))
        if kept < total:
            done = "drawn" if isinstance(edit, Draw) else "erased"
            notes.append(f"A link holds {LINK_LIMIT}, so only {kept:,} of those {total:,} points could be {done}.")
        return edited


def parameters(link: str) -> dict[str, str]:
    """The parameters of a whole link, or of its query alone."""
    return dict(parse_qsl(link.split("?", 1)[-1], keep_blank_values=True))


def read_experiment(texts: Mapping[str, str], notes: Notes) -> Experiment:
    """What cannot be used is replaced by its default, with a note. With None for `notes` it raises DataError."""
    if texts.get("v", "1") not in map(str, READABLE):
        note(notes, "This link comes from another version of lvqviz", "it may show a different run here")
    settings = read_settings(upgraded_settings(texts, notes), notes)
    basis, _, packed = texts.get("edits", "").partition(".")
    if len(packed) > limits.LINK_BYTES:
        note(notes, f"The link is longer than the limit of {LINK_LIMIT}", "its edits are dropped")
    elif basis and (edits := unpack(packed)) is None:
        note(notes, "The link's edits are damaged or cut short", "they are dropped")
    elif basis == settings.basis and edits:
        return Experiment(settings, upgraded_edits(edits))
    elif basis and basis != settings.basis:
        note(notes, "The edits were made on other data", "they are dropped here")
    return Experiment(settings)
