"""Pieces of the sentences shown to the user."""

from collections.abc import Sequence
from unicodedata import bidirectional

QUOTED_LENGTH = 40


def isolated(name: str) -> str:
    """A user's name for showing. One that runs from right to left would otherwise turn the numbers beside it round."""
    is_leftward = not name.isascii() and not {"R", "AL", "AN", "RLE", "RLO", "RLI"}.isdisjoint(map(bidirectional, name))
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if is_leftward else name


def quoted(text: str) -> str:
    return f"“{isolated(text)}”" if len(text) <= QUOTED_LENGTH else f"“{isolated(text[:QUOTED_LENGTH])}…”"


def listed(names: Sequence[str], most: int, joint: str = "and") -> str:
    """Such as “a”, “b” and 3 more."""
    *others, last = [*map(quoted, names[:most]), *[f"{len(names) - most:,} more"] * (len(names) > most)]
    return f"{', '.join(others)} {joint} {last}" if others else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def left_out(count: int, reason: str) -> str:
    return f"{counted(count, 'row')} left out: {reason}."
