"""Reads the links and saved files of earlier versions into today's form. No other module knows of those."""

from collections.abc import Mapping

from lvqviz.data.wording import as_text
from lvqviz.link.edits import Edit, Typed
from lvqviz.link.values import Notes, Switch, read_or_note

VERSION = 3  # the only one that is written
READABLE = range(1, VERSION + 1)
EARLIER_NAMES = ("one_pass",)


def upgraded_settings(texts: Mapping[str, str], notes: Notes) -> Mapping[str, str]:
    """Version 1 had the switch `one_pass` in place of `epochs`."""
    one_pass = None if "epochs" in texts else read_or_note("one_pass", Switch(), texts, None, notes)
    return texts if one_pass is None else {**texts, "epochs": as_text(one_pass)}


def upgraded_edits(edits: tuple[Edit, ...]) -> tuple[Edit, ...]:
    """Version 1 kept the edits that a later exercise had replaced."""
    return edits[max((index for index, edit in enumerate(edits) if isinstance(edit, Typed)), default=0) :]
