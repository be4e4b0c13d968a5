"""The kinds of value that a link can hold. Each reads a text, or raises a ValueError that says what it expects."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Protocol
from urllib.parse import urlencode

from lvqviz import limits
from lvqviz.core.own_rules import LETTERS, LETTERS_WANTED
from lvqviz.core.variants import OWN, VARIANTS, rule_named
from lvqviz.data.dataset import DataError
from lvqviz.data.wording import as_text

RULE_PARAMETERS = {"variant": "rule", "variant2": "rule2"}


@dataclass(frozen=True)
class Number:
    low: float
    high: float
    step: float
    suggested: tuple[float, float] | None = None  # Kohonen's range

    def read(self, text: str) -> float:
        with suppress(ValueError):
            if self.low <= (value := float(text)) <= self.high:
                return value + 0.0  # Adding 0 turns −0 into 0.
        raise ValueError(f"a number from {self.low:g} to {self.high:g}")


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
class Variant(Choice):
    """A rule's name: a variant's id, or the letters of a table. `own_rules_apart` gives its form in a link."""

    needs_window: bool = False

    def read(self, text: str) -> str:
        if text not in self.titles and not LETTERS.fullmatch(text):
            raise ValueError(f"one of {', '.join(name for name in self.titles if name in VARIANTS)}, {OWN}")
        name = rule_named(text).name
        if self.needs_window and not rule_named(name).has_window:
            raise ValueError("a rule with a window")
        return name

    def including(self, name: str) -> "Variant":
        """With a title for `name`, so that a menu can show it."""
        return replace(self, titles={**self.titles, name: rule_named(name).title}) if LETTERS.fullmatch(name) else self


def own_rules_apart(values: Mapping[str, Any]) -> dict[str, Any]:
    """Links and saved files give a table's letters as `variant=own&rule=…`."""
    apart: dict[str, Any] = {}
    for name, value in values.items():
        is_own = name in RULE_PARAMETERS and LETTERS.fullmatch(value)
        apart |= {name: OWN, RULE_PARAMETERS[name]: value} if is_own else {name: value}
    return apart


def query_text(values: Mapping[str, Any]) -> str:
    return urlencode(own_rules_apart(values))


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
        with suppress(ValueError):
            indexes = [self.column.read(part) for part in text.split("_", limits.FEATURES - 1)]
            if len(set(indexes)) == len(indexes):
                return joined(*indexes)
        raise ValueError(
            f"“all”, or up to {limits.FEATURES} different columns from 0 to {self.column.high:,} joined by _"
        )


class Words:
    def read(self, text: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(word for word in text.split("_")[:20] if word.isalpha()))


class Numbers:
    def read(self, text: str) -> tuple[float, ...]:
        try:
            return tuple(Number(-1e100, 1e100, 1).read(part) for part in text.split("_", limits.FEATURES))
        except ValueError:
            raise ValueError("a list of numbers joined by _") from None


class Rectangle:
    def read(self, text: str) -> tuple[float, ...]:
        box = Numbers().read(text)
        if len(box) != 4 or not (box[0] < box[2] and box[1] < box[3]):
            raise ValueError("a box xmin_ymin_xmax_ymax")
        return box


class Kind(Protocol):
    def read(self, text: str) -> Any: ...


# Where a reader puts what it had to pass over. With None in place of a list, it raises DataError instead.
Notes = list[str] | None


def joined(*values: object) -> str:
    return "_".join(map(as_text, values))


def note(notes: Notes, fault: str, consequence: str) -> None:
    if notes is None:
        raise DataError(f"{fault}.")
    notes.append(f"{fault}, so {consequence}.")


def read_or_note(name: str, kind: Kind, texts: Mapping[str, str], default: object, notes: Notes) -> Any:
    """The value of `name` in `texts`. A missing one gives the default, and so does a bad one, with a note."""
    if name in RULE_PARAMETERS and texts.get(name, OWN).strip() == OWN and {name, RULE_PARAMETERS[name]} & set(texts):
        name = RULE_PARAMETERS[name]
    elif name not in texts:
        return default
    text = texts.get(name, "")
    try:
        if name in RULE_PARAMETERS.values():
            Pattern(LETTERS.pattern, LETTERS_WANTED).read(text.strip())
        return kind.read(text.strip())
    except ValueError as error:
        wanted = error
    shown = text if len(text) <= 24 else text[:24] + "…"
    instead = "it is ignored" if default in (None, "") else f"the default, {as_text(default)}, is used"
    note(notes, f"“{name}={shown}” is not {wanted}", instead)
    return default
