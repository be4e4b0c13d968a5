"""Pieces of the sentences shown to the user."""

from collections.abc import Sequence

QUOTED_LENGTH = 40


def quoted(text: str) -> str:
    return f"“{text}”" if len(text) <= QUOTED_LENGTH else f"“{text[:QUOTED_LENGTH]}…”"


def listed(names: Sequence[str], most: int, joint: str = "and") -> str:
    """Such as “a”, “b” and 3 more."""
    *others, last = [*map(quoted, names[:most]), *[f"{len(names) - most:,} more"] * (len(names) > most)]
    return f"{', '.join(others)} {joint} {last}" if others else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def left_out(count: int, reason: str) -> str:
    return f"{counted(count, 'row')} left out: {reason}."
