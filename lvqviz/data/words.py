"""A text as a vector: how often each word of a vocabulary occurs in it."""

import re
from collections.abc import Sequence


def _forms(word: str) -> list[str]:
    stem, with_i = word.removesuffix("e"), re.sub("y$", "i", word)
    return [word, word.removesuffix("s"), f"{word}s", f"{with_i}es", f"{with_i.removesuffix('e')}ed", f"{stem}ing"]


def split_words(text: str, vocabulary: Sequence[str]) -> list[tuple[str, int | None]]:
    """The pieces of `text`, each with its index in the vocabulary if it has one. Its regular forms count as a word."""
    indexes = {form: index for index, word in enumerate(vocabulary) for form in _forms(word)}
    return [(piece, indexes.get(piece.lower())) for piece in re.split(r"(\w+)", text) if piece]


def word_counts(text: str, vocabulary: Sequence[str]) -> list[float]:
    found = [index for _, index in split_words(text, vocabulary)]
    return [float(found.count(index)) for index in range(len(vocabulary))]
