"""Reads the links and saved files of earlier versions into today's form. No other module knows of those."""

from collections.abc import Mapping

from lvqviz.link.edits import Edit, Typed
from lvqviz.link.values import Notes, Switch, read_or_note

VERSION = 3  # the only one that is written
READABLE = range(1, VERSION + 1)
# Each switch of an earlier version, with the setting that replaced it and that setting's values for off and on.
EARLIER_NAMES = {"one_pass": ("epochs", "0", "1"), "standardise": ("scale", "none", "standard")}
# Each earlier topic of the Window page, with the one that now holds it.
EARLIER_TOPICS = {"centres": "outside", "waist": "strip", "profile": "contours", "win": "derivation"}


def upgraded_topics(names: tuple[str, ...]) -> list[str]:
    return [EARLIER_TOPICS.get(name, name) for name in names]


def upgraded_settings(texts: Mapping[str, str], notes: Notes) -> Mapping[str, str]:
    upgraded = dict(texts)
    for switch, (name, *values) in EARLIER_NAMES.items():
        if name not in texts and (is_on := read_or_note(switch, Switch(), texts, None, notes)) is not None:
            upgraded[name] = values[is_on]
    return upgraded


def upgraded_edits(edits: tuple[Edit, ...]) -> tuple[Edit, ...]:
    """Version 1 kept the edits that a later exercise had replaced."""
    return edits[max((index for index, edit in enumerate(edits) if isinstance(edit, Typed)), default=0) :]
