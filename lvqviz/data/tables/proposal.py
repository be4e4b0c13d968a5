"""Which column holds the classes, and which are measurements."""

import re
from collections.abc import Sequence
from enum import IntEnum

from lvqviz.data.tables.column import FEW, Column
from lvqviz.data.wording import listed, quoted

CLASS_NAME = re.compile(r"(class|label|target|species|outcome|survived|klasse|classe|clase)(es|s)?( (name|label|id))?")
ID_NAME = re.compile(r"(.* )?id|(sample )?code( number)?|(row ?)?(index|idx|no|nr|number|names?)|row|obs|#|unnamed 0")
DATE_OR_QUANTITY = re.compile(r"\s*[-+]?\d+[-/.,: ]")


class Evidence(IntEnum):
    """How strongly a column looks like classes."""

    NONE = 0
    ONE_CLASS = 1  # Such a column is proposed only so that the error can say that it has one class.
    POSSIBLE = 2
    LIKELY = 3
    NAMED = 4


def label_candidates(columns: Sequence[Column], taken: Sequence[int] = ()) -> dict[int, Evidence]:
    """The columns that could hold the classes and still leave two features, the best first."""
    numeric = {index for index, column in enumerate(columns) if column.is_numeric}
    merged = {member for column in columns for member in column.members}
    # A merged one-hot column ranks as if it stood where its last member does.
    places = [min(index, max(column.members, default=index)) for index, column in enumerate(columns)]
    last = max((places[index] for index, it in enumerate(columns) if not it.is_sparse and not it.in_vector), default=0)
    found = {
        index: evidence
        for index, column in enumerate(columns)
        if not (own := {index, *column.members}).intersection(taken)
        and len(numeric) - len(own & numeric) >= 2
        and (evidence := _evidence(column, is_last=places[index] == last))
        and (index not in merged or evidence is Evidence.NAMED)
    }
    likely = {index for index in found if found[index] >= Evidence.LIKELY}
    last_measurement = max(set(measurements(columns, None)) - likely - merged, default=-1)

    def rank(index: int) -> tuple[int, ...]:
        place_at_end = places[index] if places[index] >= last_measurement else -1
        return found[index], place_at_end, not columns[index].is_numeric, -places[index]

    return {index: found[index] for index in sorted(found, key=rank, reverse=True)}


def doubts(columns: Sequence[Column], names: Sequence[str], label: int) -> list[str]:
    """A note if the proposed class is a guess or has rivals: columns with as much evidence, or likely ones of words."""
    found = label_candidates(columns)
    best = max([Evidence.POSSIBLE, *found.values()])
    likely_words = {index for index in found if found[index] == Evidence.LIKELY and not columns[index].is_numeric}
    others = [names[it] for it in sorted(found) if it != label and (found[it] == best or it in likely_words)]
    guess = " That is a guess: it may be a measurement." if _is_guess(columns, label) else ""
    rivals = f" It could also be {listed(others, 4, 'or')}." if others else ""
    return [f"{quoted(columns[label].name)} is taken as the class.{guess}{rivals}"] if guess or rivals else []


def _is_guess(columns: Sequence[Column], label: int) -> bool:
    """Whether the class is a column of numbers that stands where a measurement would, and is not named as a class."""
    others = [index for index in measurements(columns, label) if not columns[index].in_vector]
    evidence = _evidence(columns[label], is_last=False)
    if not columns[label].is_numeric or evidence is Evidence.NAMED or label > max(others, default=-1):
        return False
    return label > others[0] or evidence < Evidence.LIKELY


def measurements(columns: Sequence[Column], label: int | None) -> list[int]:
    """The columns of numbers, but for the class, ids, constants and those that are mostly empty.

    A vector's parts count only if the table has no two measurements of its own.
    """
    found = [index for index in _possible_features(columns, label) if not any(_flaws(columns[index]))]
    own = [index for index in found if not columns[index].in_vector]
    return own if len(own) >= 2 else [index for index in found if not columns[index].members]


def _possible_features(columns: Sequence[Column], label: int | None) -> list[int]:
    own = () if label is None else (label, *columns[label].members)
    return [index for index, column in enumerate(columns) if column.is_numeric and index not in own]


def axes(columns: Sequence[Column], label: int | None) -> list[int]:
    """The possible features, the best axes first. A column of only two values would put the points on two lines."""
    usable = set(measurements(columns, label))

    def rank(index: int) -> tuple[bool, ...]:
        values = columns[index].values
        return index not in usable, *_flaws(columns[index]), values.whole and values.distinct == 2 < values.filled

    return sorted(_possible_features(columns, label), key=rank)


def is_id(column: Column) -> bool:
    values = column.values
    if not values.whole:
        return False
    if ID_NAME.fullmatch(_split_name(column.name)) or column.row_names:
        return True
    if not column.is_numeric or (column.named and not column.is_first) or values.filled <= 3:
        return False
    if not column.is_first and values.filled <= FEW:  # A few small measurements may count up by chance.
        return False
    # Row numbers may come in any order, with a few gaps where rows were deleted.
    if values.distinct == values.filled and values.high - values.low < 1.25 * values.filled:
        return True
    # Long numbers in a named column may be prices, so they count as ids only if they are all of about one size.
    is_long = values.low >= 1e6 and values.high < 2 * values.low if column.named else values.median >= 1e5
    return column.is_first and is_long and values.distinct >= 0.8 * values.filled


def _flaws(column: Column) -> tuple[bool, ...]:
    """What keeps a column of numbers from being a measurement, the worst first."""
    return column.values.distinct < 2, is_id(column), column.is_sparse


def _evidence(column: Column, is_last: bool) -> Evidence:
    values, is_named = column.values, CLASS_NAME.fullmatch(_split_name(column.name)) is not None
    if not values.whole or not values.filled:
        return Evidence.NONE
    is_words = not column.is_numeric and not DATE_OR_QUANTITY.match(column.text)
    if values.distinct == 1:
        return Evidence.ONE_CLASS if is_named or is_last else Evidence.NONE

    repeats, is_few = values.distinct < values.filled, values.distinct <= FEW
    is_numbered = values.low in (0, 1) and values.high - values.low < values.distinct
    # Counts and scores, unlike classes, have rare values.
    is_even = 4 * values.rarest * values.distinct >= values.filled
    is_likely = repeats and (
        (is_few and (is_numbered or values.distinct**2 <= 2 * values.filled))
        or (2 * values.distinct <= values.filled and (is_words or (is_numbered and is_even)) and not is_id(column))
    )
    if is_named and (is_likely or (is_words and repeats) or 4 * values.distinct <= values.filled):
        return Evidence.NAMED
    if is_likely:
        # Values in the thousands are more often years, and a short table repeats some values by chance.
        is_chance = column.is_numeric and values.rarest == 1 and values.filled <= FEW and not (is_numbered or is_last)
        return Evidence.POSSIBLE if column.is_sparse or values.low >= 1000 or is_chance else Evidence.LIKELY
    if is_last or is_named:
        return Evidence.POSSIBLE if is_words or (is_numbered and is_few) else Evidence.NONE
    return Evidence.POSSIBLE if is_words and repeats and is_few else Evidence.NONE


def _split_name(name: str) -> str:
    """The words of a name, in lower case: SampleId and sample_id both give `sample id`."""
    return " ".join(re.findall(r"[^\W_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))).lower()
