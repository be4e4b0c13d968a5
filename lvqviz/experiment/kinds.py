"""The kinds of value that a setting can hold, and how each is read from and written as text."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

from lvqviz import limits
from lvqviz.data.dataset import DataError
from lvqviz.data.numerals import read_number


@dataclass(frozen=True)
class Number:
    low: float
    high: float
    step: float
    suggested: tuple[float, float] | None = None  # Kohonen's range

    def read(self, text: str) -> float:
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not self.low <= value <= self.high:
            raise ValueError(f"a number from {self.low:g} to {self.high:g}")
        return value + 0.0  # never −0


@dataclass(frozen=True)
class Count:
    low: int
    high: int
    step: int = 1

    def read(self, text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and self.low <= int(text) <= self.high):
            raise ValueError(f"a whole number from {self.low:,} to {self.high:,}")
        return int(text)


@dataclass(frozen=True)
class Choice:
    titles: Mapping[str, str]

    def read(self, text: str) -> str:
        if text not in self.titles:
            raise ValueError(f"one of {', '.join(self.titles)}")
        return text


@dataclass(frozen=True)
class Switch:
    def read(self, text: str) -> bool:
        if text.lower() not in ("0", "1", "false", "true"):
            raise ValueError("0 or 1")
        return text.lower() in ("1", "true")


@dataclass(frozen=True)
class Pattern:
    expression: str
    description: str

    def read(self, text: str) -> str:
        if not re.fullmatch(self.expression, text):
            raise ValueError(self.description)
        return text


@dataclass(frozen=True)
class OptionalColumn:
    """A column's index, or nothing while none is chosen."""

    column: Count

    def read(self, text: str) -> int | None:
        return self.column.read(text) if text else None


@dataclass(frozen=True)
class ColumnSet:
    """Nothing, "all", or the indexes of different columns joined by underscores."""

    column: Count

    def read(self, text: str) -> str:
        if text in ("", "all"):
            return text
        parts = text.split("_")
        try:
            if len(parts) <= limits.FEATURES and len(set(indexes := list(map(self.column.read, parts)))) == len(parts):
                return "_".join(map(str, indexes))
        except ValueError:
            pass
        raise ValueError(
            f"“all”, or up to {limits.FEATURES} different columns from 0 to {self.column.high:,} joined by _"
        )


Kind = Number | Count | Choice | Switch | Pattern | OptionalColumn | ColumnSet

# Where a reader puts what it had to pass over. With None in place of a list, it raises DataError instead.
Notes = list[str] | None


def as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(int(value))
    return "" if value is None else str(value).removesuffix(".0")


def entered(title: str, kind: Kind, text: str) -> object:
    """The value of a control. Raises DataError, since a bad one must not fall back to a default as in a link."""
    if isinstance(kind, Number | Count):
        text = as_text(read_number(text, "," if isinstance(kind, Number) and "," in text else "."))
    try:
        return kind.read(text)
    except ValueError as wanted:
        raise DataError(f"{title} must be {wanted}.") from None


def note(notes: Notes, fault: str, consequence: str) -> None:
    if notes is None:
        raise DataError(f"{fault}.")
    notes.append(f"{fault}, so {consequence}.")


def read_or_note(name: str, kind: Kind, texts: Mapping[str, str], default: object, notes: Notes) -> object:
    """The value of `name` in `texts`. A missing one gives the default, and so does a bad one, with a note."""
    if name not in texts:
        return default
    try:
        return kind.read(texts[name].strip())
    except ValueError as error:
        wanted = error
    shown = texts[name] if len(texts[name]) <= 24 else texts[name][:24] + "…"
    instead = "it is ignored" if default in (None, "") else f"the default, {as_text(default)}, is used"
    note(notes, f"“{name}={shown}” is not {wanted}", instead)
    return default
