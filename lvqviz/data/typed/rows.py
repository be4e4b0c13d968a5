"""What the entries of a pasted box mean: which words are names, and what is the class."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from lvqviz import limits
from lvqviz.data.numerals import parse_number
from lvqviz.data.typed.entries import (
    CLASS_SYMBOL,
    CLASS_WORD,
    DIGIT_NAME,
    LONGEST_NAME,
    Entry,
    FormError,
    Pasted,
    TextBox,
    restored,
    split_pasted,
)
from lvqviz.data.typed.layouts import is_whole, one_entry_a_vector
from lvqviz.data.wording import as_text, counted, quoted

LARGEST = 1e12
CLASS_HEADING = re.compile(rf"{CLASS_WORD}\b.*", re.IGNORECASE)
CLASS_PREFIX = re.compile(rf"(?:{CLASS_WORD}(?:\s*[=:]|\s)|[ytc]\d*\s*=)\s*(?=\S)", re.IGNORECASE)
NAME_HEADING = re.compile(
    r"(#|i|n|id|index|name|row|sample|point|pattern|data|prototype|serial|obs|example|instance|item"
    r"|(s[lr]?[._]?)?(no|nr|nomor|num|number))\.?",
    re.IGNORECASE,
)
NEARLY_A_NUMBER = re.compile(r"[-−–+]?([.,]?\d.*|[lIOo][lIOo.,\d]*)")  # 1.5x, or the letters l and O for 1 and 0


class Row(NamedTuple):
    line: int
    name: str  # "" if it has none
    vector: tuple[float, ...]
    class_name: str  # likewise
    written: tuple[str, ...]  # the coordinates as typed


@dataclass(frozen=True)
class Reading:
    """How a box was understood."""

    rows: list[Row]
    feature_names: tuple[str, ...] = ()
    notes: list[str] = field(default_factory=list)

    @property
    def dimensions(self) -> int:
        return len(self.rows[0].vector)


def read_rows(
    box: TextBox, ends_in_class: bool, dimensions: int | None = None, classes: Collection[str] = ()
) -> Reading:
    """The rows of a box. Raises FormError.

    With `ends_in_class`, a row that names its class in no other way has it as its last number.
    `dimensions` and `classes` are what another box has shown; they settle what could be read in two ways.
    """
    pasted = split_pasted(box, ends_in_class)
    try:
        return _reading(pasted, ends_in_class, dimensions, classes)
    except FormError:
        if dimensions is not None:
            with suppress(FormError):
                other_commas = split_pasted(box, ends_in_class, not pasted.decimal_commas)
                return _reading(other_commas, ends_in_class, dimensions, classes)
        raise


def read_queries(box: TextBox, dimensions: int) -> Reading:
    """Vectors with no class. Raises FormError."""
    reading = read_rows(box, False, dimensions)
    if len(reading.rows) > limits.QUERIES:
        raise box.fault(reading.rows[limits.QUERIES].line, f"The limit is {limits.QUERIES} vectors.")
    classed = [row for row in reading.rows if row.class_name not in ("", "?")]
    notes = [f"The class {quoted(row.class_name)} on line {row.line} is not used." for row in classed]
    return Reading([row._replace(class_name="") for row in reading.rows], (), reading.notes + notes)


def read_vector(text: str, dimensions: int) -> tuple[float, ...]:
    """Exactly one vector. Raises FormError."""
    box = TextBox("vector", "Vector", text)
    rows = read_queries(box, dimensions).rows
    if len(rows) != 1:
        raise box.fault(None, f"Type one vector of {counted(dimensions, 'number')}.")
    return rows[0].vector


def heading_names_class(pasted: Pasted) -> bool:
    return any(CLASS_HEADING.fullmatch(cells[-1]) for _, cells in pasted.headings[-1:] if cells)


def _reading(pasted: Pasted, ends_in_class: bool, dimensions: int | None, classes: Collection[str]) -> Reading:
    box, notes = pasted.box, list[str]()
    heading = pasted.headings[-1][1] if pasted.headings else []
    if len(heading) > 2 and NAME_HEADING.fullmatch(joined := "".join(heading[:2])):  # such as “S. No”
        heading = [joined, *heading[2:]]
    if not pasted.entries:
        if pasted.headings:
            raise box.fault(pasted.headings[0][0], "There are no numbers here.")
        return Reading([])

    as_rows = one_entry_a_vector(pasted, ends_in_class, dimensions, notes)
    entries = _with_first_column_named(as_rows, heading, ends_in_class, dimensions)
    if entries != as_rows:
        role = "classes" if heading and CLASS_HEADING.match(heading[0]) else "names"
        notes.append(f"The first column is read as {role}.")
    if _classes_lead(entries, heading, ends_in_class, dimensions, classes):
        entries = _with_leading_classes(entries)
    else:
        entries = _with_trailing_classes(entries, ends_in_class, dimensions, classes)
    rows = [
        Row(entry.line, restored(entry.before), vector, _class_name(entry.after), tuple(entry.numbers))
        for entry, vector in zip(entries, pasted.vectors(entries), strict=True)
    ]
    _check(box, rows, dimensions)

    features = _feature_names(heading, rows[0], pasted.entries[0])
    for line, cells in pasted.headings:
        if _is_mistyped_row(cells, rows):
            raise box.fault(line, f"{quoted(' '.join(cells))} looks like a row, but it has no numbers.")
        is_used = features and line == pasted.headings[-1][0]
        role = "names the features" if is_used else "has no numbers, and is taken for a heading"
        notes.append(f"Line {line} {role}.")
    if len(rows) > 2 and not dimensions and [row.vector[0] for row in rows] == list(range(1, len(rows) + 1)):
        notes.append("The column 1, 2, 3, … is read as a feature. If it numbers the rows, head it “No”.")
    if pasted.decimal_commas:
        notes.append("Commas are read as decimal marks.")
    return Reading(rows, features, notes)


def _is_mistyped_row(cells: list[str], rows: list[Row]) -> bool:
    """Whether a line that has no numbers is more like the rows than like a heading of them."""
    count, classes = len(rows[0].vector), {row.class_name for row in rows}
    has_class = len(cells) > count and cells[-1] in classes and not CLASS_SYMBOL.fullmatch(cells[-1])
    nearly_numbers = sum(bool(NEARLY_A_NUMBER.fullmatch(cell)) for cell in cells)
    return nearly_numbers >= max(count, 2) or (has_class and len(cells) == 1 + count + bool(rows[0].name))


def _with_first_column_named(
    entries: list[Entry], heading: list[str], ends_in_class: bool, dimensions: int | None
) -> list[Entry]:
    """Moves a first column of row numbers or of classes out of the coordinates."""
    if any(entry.before or entry.in_brackets or len(entry.numbers) < 2 for entry in entries):
        return entries
    firsts, width = [entry.numbers[0] for entry in entries], len(entries[0].numbers) + bool(entries[0].after)
    is_headed = len(heading) == width and (NAME_HEADING.fullmatch(heading[0]) or CLASS_HEADING.fullmatch(heading[0]))
    counts = [first.rstrip(".") for first in firsts] == [str(number) for number in range(1, len(entries) + 1)]
    is_list = len(entries) > 1 and all(first.endswith(".") for first in firsts)
    is_spare = dimensions is not None and width == dimensions + 1 + (ends_in_class or bool(entries[0].after))
    if is_headed or (counts and (is_list or (is_spare and len(entries) > 1))):
        return [entry._replace(before=entry.numbers[0].rstrip("."), numbers=entry.numbers[1:]) for entry in entries]
    return entries


def _with_leading_classes(entries: list[Entry]) -> list[Entry]:
    """Moves each class from `before` to `after`. In “A: (1, 2), (3, 4)”, both vectors are of class A."""
    led: list[Entry] = []
    for entry in entries:
        shared = led[-1].after if led and led[-1].line == entry.line else ""
        led.append(entry._replace(before="", after=entry.before or shared))
    return led


def _with_trailing_classes(
    entries: list[Entry], ends_in_class: bool, dimensions: int | None, classes: Collection[str]
) -> list[Entry]:
    """An entry with no `after` takes its class from its last number, or from its name."""

    def completed(entry: Entry) -> Entry:
        if entry.after:
            return entry
        if len(entry.numbers) == dimensions:
            # A2 is a prototype of class A, and 5b one of class 5.
            owner = entry.before[0] if DIGIT_NAME.fullmatch(entry.before) else entry.before.rstrip("0123456789")
            return entry._replace(after=owner if owner in classes else "")
        is_pair = entry.in_brackets and len(entry.numbers) == 2 and dimensions is None
        if ends_in_class and not is_pair and len(entry.numbers) > 1 and is_whole(entry.numbers[-1]):
            return entry._replace(numbers=entry.numbers[:-1], after=entry.numbers[-1])
        return entry

    # If other rows end in a word, a row of their length that ends in a number is missing its class.
    dimensions = dimensions or next((len(entry.numbers) for entry in entries if entry.after), None)
    return list(map(completed, entries))


def _classes_lead(
    entries: list[Entry], heading: list[str], ends_in_class: bool, dimensions: int | None, classes: Collection[str]
) -> bool:
    leads = [entry.before for entry in entries if entry.before]
    if not entries[0].before or any(entry.after for entry in entries):
        return False
    if CLASS_PREFIX.match(leads[0]) or (heading and CLASS_HEADING.fullmatch(heading[0])):
        return True
    if dimensions is not None:
        return len(entries[0].numbers) == dimensions and all(_class_name(lead) in classes for lead in leads)
    shares_line = any(first.line == second.line and not second.before for first, second in pairwise(entries))
    # C1 and C2 that each lead several vectors are classes. After p1 or x1, a second vector is a target.
    if shares_line and len(leads) > 1 and not any(lead.startswith(("p", "x")) for lead in leads):
        return True
    is_shared = shares_line or len(set(leads)) < len(leads)
    cannot_end_in_class = any(len(entry.numbers) <= 2 or not is_whole(entry.numbers[-1]) for entry in entries)
    are_words = not any(re.search(r"\d", lead) for lead in leads)
    return are_words and (is_shared or (ends_in_class and cannot_end_in_class))


def _class_name(text: str) -> str:
    """“class 1”, “1.0” and “+1” are all class 1."""
    prefix = CLASS_PREFIX.match(text)
    text = text[prefix.end() :] if prefix else text
    return as_text(parse_number(text, ".") + 0.0) if is_whole(text) else restored(text)


def _check(box: TextBox, rows: list[Row], dimensions: int | None) -> None:
    lines_by_name: dict[str, int] = {}
    for row in rows:
        count, wanted = len(row.vector), dimensions or len(rows[0].vector)
        if count != wanted:
            name = f"the name {quoted(row.name)} and " if row.name else ""
            label = f" and class {quoted(row.class_name)}" if row.class_name else ""
            read = name + counted(count, "coordinate") + label
            others = "the samples have" if dimensions else f"line {rows[0].line} has"
            raise box.fault(row.line, f"This reads as {read}, but {others} {counted(wanted, 'coordinate')}.")
        if count > limits.FEATURES:
            raise box.fault(row.line, f"This has {count:,} coordinates, and the limit is {limits.FEATURES}.")
        if max(map(abs, row.vector)) > LARGEST:
            raise box.fault(row.line, f"A coordinate must be within ±{LARGEST:g}.")
        if len(longest := max(row.name, row.class_name, key=len)) > LONGEST_NAME:
            raise box.fault(row.line, f"{quoted(longest)} is longer than the limit of {LONGEST_NAME} characters.")
        if row.name in ("-", "−", "–") and f'"{row.name}"' not in box.text:
            raise box.fault(row.line, "The minus in front could be a sign. Multiply it in, or remove it.")
        if row.name in lines_by_name:
            raise box.fault(row.line, f"The name {quoted(row.name)} is already used on line {lines_by_name[row.name]}.")
        if row.name:
            lines_by_name[row.name] = row.line


def _feature_names(heading: list[str], row: Row, entry: Entry) -> tuple[str, ...]:
    """The heading's cells above the coordinates, if the cells can be matched to the columns."""
    count = len(row.vector)
    is_headed = bool(heading and CLASS_HEADING.fullmatch(heading[0]))
    class_leads = bool(row.class_name) and not entry.after and (len(entry.numbers) == count or is_headed)
    before, after = bool(row.name) or class_leads, bool(row.class_name) and not class_leads
    if len(heading) == before + count + after:
        names = heading[before : before + count]
    elif len(heading) in (count, count + after) and not (count == 1 == len(heading) and after):
        names = heading[:count]
    else:
        return ()
    return tuple(name[:LONGEST_NAME] for name in names) if not any(map(CLASS_HEADING.fullmatch, names)) else ()
