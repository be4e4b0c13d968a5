"""Pieces of the sentences shown to the user."""

QUOTED_LENGTH = 40


def quoted(text: str) -> str:
    return f"“{text}”" if len(text) <= QUOTED_LENGTH else f"“{text[:QUOTED_LENGTH]}…”"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def left_out(count: int, reason: str) -> str:
    return f"{counted(count, 'row')} left out: {reason}."
