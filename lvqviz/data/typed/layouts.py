"""Turns the layouts of courses into one entry for each vector: classes that are given apart, and vectors as columns."""

import re

from lvqviz.data.numerals import is_number, parse_number
from lvqviz.data.typed.entries import CLASS_SYMBOL, Entry, Pasted
from lvqviz.data.wording import counted, quoted

TARGET = re.compile(r"[tyd]_?(\d+)", re.IGNORECASE)
MATRIX_NAME = re.compile(r"[PX]|[Ww](\^?\d+)?")  # W3 is W after three steps
ADVICE = "Write one vector on each line with its class last, as in “2 1 A”."


def one_entry_a_vector(pasted: Pasted, ends_in_class: bool, dimensions: int | None, notes: list[str]) -> list[Entry]:
    """Raises FormError."""
    entries = _with_one_hot_targets(pasted.entries) if ends_in_class else pasted.entries
    if pasted.classes_by_number:
        return _with_numbered_classes(pasted, entries)
    if listed := _list_of_classes(pasted, entries):
        entries = [entry for entry in entries if entry is not listed]
        notes.append(f"Line {listed.line} gives the classes.")
        if _lists_columns(pasted, entries, listed):
            entries = _columns(entries, notes)
        entries = _unnamed_if_matrix(entries)
        return [entry._replace(after=name) for entry, name in zip(entries, listed.numbers, strict=True)]
    widths = {len(entry.numbers) for entry in entries}
    fits_as_rows = dimensions and widths <= {dimensions, dimensions + ends_in_class}
    if _is_matrix(entries) and len(entries) == dimensions and len(widths) == 1 and not fits_as_rows:
        return _columns(entries, notes)
    return _unnamed_if_matrix(entries)


def is_whole(text: str) -> bool:
    return is_number(text) and parse_number(text, ",").is_integer() and parse_number(text, ".").is_integer()


def _is_matrix(entries: list[Entry]) -> bool:
    return len(entries) > 1 and all(entry.continues_matrix for entry in entries[1:])


def _unnamed_if_matrix(entries: list[Entry]) -> list[Entry]:
    """In “W = [0 3; 6 2]”, W is not the name of the first row. In “A = [0 3; 6 2]”, A may be the class."""
    is_one_list = len(entries) > 1 and all(it.line == entries[0].line and not it.before for it in entries[1:])
    is_named = is_one_list and MATRIX_NAME.fullmatch(entries[0].before)
    return [entries[0]._replace(before=""), *entries[1:]] if is_named else entries


def _columns(entries: list[Entry], notes: list[str]) -> list[Entry]:
    notes.append("Each column is read as one vector.")
    columns = zip(*(entry.numbers for entry in entries), strict=True)
    return [Entry(entries[0].line, "", list(column), "", in_brackets=True) for column in columns]


def _with_one_hot_targets(entries: list[Entry]) -> list[Entry]:
    """In “{p1 = [1; 2], t1 = [0; 1]}”, the place of the 1 in t1 is the class of p1."""
    vectors, targets = entries[::2], entries[1::2]

    def is_pair(vector: Entry, target: Entry) -> bool:
        named = TARGET.fullmatch(target.before)
        is_one_hot = target.numbers.count("1") == 1 and set(target.numbers) <= {"0", "1"}
        return bool(named and is_one_hot and vector.before.endswith(named[1]) and not (vector.after or target.after))

    if len(vectors) != len(targets) or not all(map(is_pair, vectors, targets)):
        return entries
    return [it._replace(after=str(target.numbers.index("1") + 1)) for it, target in zip(vectors, targets, strict=True)]


def _with_numbered_classes(pasted: Pasted, entries: list[Entry]) -> list[Entry]:
    """A vector goes by the number in its name, or else by its place."""
    classed, unused = [], dict(pasted.classes_by_number)
    for place, entry in enumerate(_unnamed_if_matrix(entries), 1):
        number = int(found[0]) if (found := re.search(r"\d{1,4}$", entry.before)) else place
        if entry.after or number not in unused:
            raise pasted.box.fault(entry.line, f"Vector {number} needs exactly one class. {ADVICE}")
        classed.append(entry._replace(after=unused.pop(number)))
    if unused:
        raise pasted.box.fault(None, f"Vector {min(unused)} is given a class, but is not there.")
    return classed


def _list_of_classes(pasted: Pasted, entries: list[Entry]) -> Entry | None:
    """A line such as T = [1 2 2 1], which would otherwise be trained on as one more sample."""
    is_lettered = any(entry.before.casefold() in ("a", "b") for entry in entries)  # c and d are then ordinary names
    has_matrix = any(entry.in_brackets and not entry.before for entry in entries)
    for place in reversed(range(len(entries))) if len(entries) > 1 and not is_lettered else ():
        entry, following = entries[place], entries[place + 1 : place + 2]
        if not CLASS_SYMBOL.fullmatch(entry.before) or entry.after:
            continue
        is_word = len(entry.before) > 1
        is_list = has_matrix or is_word or len(entry.numbers) == len(entries) - 1
        # “T: (1, 2)” is more likely a vector of class T than two classes.
        is_long = len(entry.numbers) > 2 or _is_matrix(entries[:place]) or (is_word and not entry.in_brackets)
        if is_list and is_long and all(is_whole(it) or not is_number(it) for it in entry.numbers):
            if any(it.line == entry.line and not it.before for it in following):
                raise pasted.box.fault(entry.line, f"{quoted(entry.before)} looks like a table of classes. {ADVICE}")
            return entry
    return None


def _lists_columns(pasted: Pasted, entries: list[Entry], listed: Entry) -> bool:
    """Whether the list has a class for each column of `entries`, and not for each row. Raises FormError if in doubt."""
    count = len(listed.numbers)
    fits_rows, fits_columns = len(entries) == count, all(len(entry.numbers) == count for entry in entries)
    are_named_vectors = all(entry.before and entry.in_brackets for entry in entries)
    if any(entry.after for entry in entries):
        fault = "but the vectors have classes of their own"
    elif fits_rows and fits_columns and not are_named_vectors:
        fault = "which could be of the rows or of the columns"
    elif not (fits_rows or fits_columns):
        fault = f"but there are {counted(len(entries), 'vector')}"
    else:
        return not fits_rows
    raise pasted.box.fault(listed.line, f"{quoted(listed.before)} lists {count} classes, {fault}. {ADVICE}")
