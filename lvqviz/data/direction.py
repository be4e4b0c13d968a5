"""Showing text that may run from right to left."""

from unicodedata import bidirectional


def isolated(name: str) -> str:
    """A user's name for showing. One that runs from right to left would otherwise turn the numbers beside it round."""
    is_leftward = not name.isascii() and not {"R", "AL", "AN", "RLE", "RLO", "RLI"}.isdisjoint(map(bidirectional, name))
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if is_leftward else name
