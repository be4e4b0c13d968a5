"""Which column holds the classes, and which are measurements."""

import re
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from lvqviz.data.tables.column import FEW, Column

CLASS_NAME = re.compile(r"(class|label|target|species|outcome|survived|klasse|classe|clase)(es|s)?( (name|label|id))?")
ID_NAME = re.compile(r"(.* )?id|(sample )?code( number)?|(row ?)?(index|idx|no|nr|number|names?)|row|obs|#|unnamed 0")
DATE_OR_QUANTITY = re.compile(r"\s*[-+]?\d+[-/.,: ]")


class Columns(NamedTuple):
    """Indexes from 0."""

    features: tuple[int, ...]
    label: int | None  # None if no column holds the classes
    blocks: int = 0  # above 0, the classes are that many equal blocks of rows, and `label` is not used


class Likeness(IntEnum):
    """How much a column looks like classes."""

    NONE = 0
    ONE_CLASS = 1  # proposed only so that the message can name the cause
    POSSIBLE = 2
    LIKELY = 3
    NAMED = 4


def label_candidates(columns: Sequence[Column], taken: Sequence[int] = ()) -> dict[int, Likeness]:
    """The columns that could hold the classes and still leave two features, the best first."""
    numeric = {index for index, column in enumerate(columns) if column.is_numeric}
    merged = {member for column in columns for member in column.members}
    places = [min(index, max(column.members, default=index)) for index, column in enumerate(columns)]
    last = max((places[index] for index, it in enumerate(columns) if not it.is_sparse and not it.in_vector), default=0)
    found = {
        index: likeness
        for index, column in enumerate(columns)
        if not (own := {index, *column.members}).intersection(taken)
        and len(numeric) - len(own & numeric) >= 2
        and (likeness := _likeness(column, is_last=places[index] == last))
        and (index not in merged or likeness is Likeness.NAMED)
    }
    likely = {index for index in found if found[index] >= Likeness.LIKELY}
    last_measurement = max(set(measurements(columns, None)) - likely - merged, default=-1)

    def rank(index: int) -> tuple[int, ...]:
        place_at_end = places[index] if places[index] >= last_measurement else -1
        return found[index], place_at_end, not columns[index].is_numeric, -places[index]

    return {index: found[index] for index in sorted(found, key=rank, reverse=True)}


def rivals(columns: Sequence[Column], label: Column) -> list[int]:
    """The other columns that could as well have been the class. Beside one that is named as such, numbers could not."""
    found = label_candidates(columns)
    best = max([Likeness.POSSIBLE, *found.values()])
    return [
        index
        for index, likeness in sorted(found.items())
        if columns[index] is not label
        and (likeness == best or (likeness == Likeness.LIKELY and not columns[index].is_numeric))
    ]


def is_guess(columns: Sequence[Column], label: int) -> bool:
    """Whether the class is a column of numbers that stands where a measurement would, and is not named as a class."""
    others = [index for index in measurements(columns, label) if not columns[index].in_vector]
    likeness = _likeness(columns[label], is_last=False)
    if not columns[label].is_numeric or likeness is Likeness.NAMED or label > max(others, default=-1):
        return False
    return label > others[0] or likeness < Likeness.LIKELY


def measurements(columns: Sequence[Column], label: int | None) -> list[int]:
    """The columns of numbers, but for the class, ids, constants and those that are mostly empty.

    A vector's parts count only if the table has no two measurements of its own.
    """
    found = [index for index in possible_features(columns, label) if not any(_flaws(columns[index]))]
    own = [index for index in found if not columns[index].in_vector]
    return own if len(own) >= 2 else [index for index in found if not columns[index].members]


def possible_features(columns: Sequence[Column], label: int | None) -> list[int]:
    own = () if label is None else (label, *columns[label].members)
    return [index for index, column in enumerate(columns) if column.is_numeric and index not in own]


def axes(columns: Sequence[Column], label: int | None) -> list[int]:
    """The possible features, with those that make the best axes first. A flag would put the points on two lines."""
    usable = set(measurements(columns, label))

    def rank(index: int) -> tuple[bool, ...]:
        values = columns[index].values
        return index not in usable, *_flaws(columns[index]), values.whole and values.distinct == 2 < values.filled

    return sorted(possible_features(columns, label), key=rank)


def is_id(column: Column) -> bool:
    values = column.values
    if not values.whole:
        return False
    if ID_NAME.fullmatch(_words(column.name)) or column.row_names:
        return True
    if not column.is_numeric or (column.named and not column.is_first) or values.filled <= 3:
        return False
    if not column.is_first and values.filled <= FEW:  # a few small measurements may count up by chance
        return False
    # Row numbers may come in any order, with a few gaps where rows were deleted.
    if values.distinct == values.filled and values.high - values.low < 1.25 * values.filled:
        return True
    # Under a name, a long number may well be a price, so more is asked of it.
    is_long = values.low >= 1e6 and values.high < 2 * values.low if column.named else values.median >= 1e5
    return column.is_first and is_long and values.distinct >= 0.8 * values.filled


def _flaws(column: Column) -> tuple[bool, ...]:
    """What keeps a column of numbers from being a measurement, the worst first."""
    return column.values.distinct < 2, is_id(column), column.is_sparse


def _likeness(column: Column, is_last: bool) -> Likeness:
    values, is_named = column.values, CLASS_NAME.fullmatch(_words(column.name)) is not None
    if not values.whole or not values.filled:
        return Likeness.NONE
    is_words = not column.is_numeric and not DATE_OR_QUANTITY.match(column.text)
    if values.distinct == 1:
        return Likeness.ONE_CLASS if is_named or is_last else Likeness.NONE

    repeats, is_few = values.distinct < values.filled, values.distinct <= FEW
    is_numbered = values.low in (0, 1) and values.high - values.low < values.distinct
    is_even = 4 * values.rarest * values.distinct >= values.filled  # a count or a score has rare values at its ends
    is_likely = repeats and (
        (is_few and (is_numbered or values.distinct**2 <= 2 * values.filled))
        or (2 * values.distinct <= values.filled and (is_words or (is_numbered and is_even)) and not is_id(column))
    )
    if is_named and (is_likely or (is_words and repeats) or 4 * values.distinct <= values.filled):
        return Likeness.NAMED
    if is_likely:  # but few values in the thousands are more often years, and a short table repeats some by chance
        is_chance = column.is_numeric and values.rarest == 1 and values.filled <= FEW and not (is_numbered or is_last)
        return Likeness.POSSIBLE if column.is_sparse or values.low >= 1000 or is_chance else Likeness.LIKELY
    if is_last or is_named:
        return Likeness.POSSIBLE if is_words or (is_numbered and is_few) else Likeness.NONE
    return Likeness.POSSIBLE if is_words and repeats and is_few else Likeness.NONE


def _words(name: str) -> str:
    """SampleId and sample_id both give `sample id`."""
    return " ".join(re.findall(r"[^\W_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))).lower()
