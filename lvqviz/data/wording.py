"""Pieces of the sentences shown to the user."""

from collections.abc import Sequence
from unicodedata import bidirectional

QUOTED_LENGTH = 40


def isolated(name: str) -> str:
    """A user's name for showing. One that runs from right to left would otherwise turn the numbers beside it round."""
    is_leftward = not name.isascii() and not {"R", "AL", "AN", "RLE", "RLO", "RLI"}.isdisjoint(map(bidirectional, name))
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if is_leftward else name


def unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def quoted(text: str) -> str:
    return f"“{isolated(text)}”" if len(text) <= QUOTED_LENGTH else f"“{isolated(text[:QUOTED_LENGTH])}…”"


def in_words(items: Sequence[str], joint: str = "and") -> str:
    """Such as a, b and c."""
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else items[0]


def listed(names: Sequence[str], most: int, joint: str = "and") -> str:
    """Such as “a”, “b” and 3 more."""
    rest = [f"{len(names) - most:,} more"] if len(names) > most else []
    return in_words([*map(quoted, names[:most]), *rest], joint)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}{'es' if noun.endswith('sh') else 's'}"


def left_out(count: int, reason: str) -> str:
    return f"{counted(count, 'row')} left out: {reason}."


def as_text(value: object) -> str:
    """A value as a link or a form spells it."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(int(value))
    return "" if value is None else str(value).removesuffix(".0")
