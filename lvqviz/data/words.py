"""A text as a vector: how often each word of a vocabulary occurs in it."""

import re
from collections.abc import Sequence


def split_words(text: str, vocabulary: Sequence[str]) -> list[tuple[str, int | None]]:
    """The pieces of `text`, each with its index in the vocabulary if it has one. A plural counts as its word."""
    indexes = {
        form: index
        for index, word in enumerate(vocabulary)
        for form in (word, f"{word}s", word.removesuffix("s"), re.sub("y$", "ies", word), re.sub("ch$", "ches", word))
    }
    return [(piece, indexes.get(piece.lower())) for piece in re.split(r"(\w+)", text) if piece]


def word_counts(text: str, vocabulary: Sequence[str]) -> list[float]:
    found = [index for _, index in split_words(text, vocabulary)]
    return [float(found.count(index)) for index in range(len(vocabulary))]
