"""Split pasted text into entries, each a run of numbers with perhaps some words before and after it.

    1.5 2 A        p5 = (1,5; 2) A        [0 0 1 1] 2        Class A: (1, 2), (3, 4)

What the words mean is decided in rows.py.
"""

import re
from typing import NamedTuple

from lvqviz.data.dataset import DataError
from lvqviz.data.numerals import decimal_marks, is_number
from lvqviz.data.typed.notation import class_equations, in_plain_notation, is_typed_number, typed_number
from lvqviz.data.wording import as_text, quoted

MOST_CHARACTERS = 100_000
MOST_ENTRIES = 3_000
LONGEST_NAME = 40

TYPOGRAPHY = str.maketrans("，；（）［］⟨⟩", ",;()[]()", "\u200b\ufeff\u2060\u200e\u200f\u2066\u2067\u2068\u2069")
# Text in quotes is one word. While a line is split, each of its characters is moved to a private range of Unicode.
QUOTED = re.compile(r"""(?<![\w)\]])(?:"((?:[^"\n]|""){1,200})"|“([^”\n]{1,200})”|'([^'\n]{1,200})'(?!\w))""")
PRIVATE = 0xF0000
HIDDEN = {code: PRIVATE + code for code in range(0x3001)}
RESTORED = {hidden: code for code, hidden in HIDDEN.items()}

VECTOR = re.compile(r"[(\[{]\s*+([-−–+]?\s*+[.√]?\d[^()\[\]{}]*+)[)\]}](?:\^?[Tᵀ⊤](?!\w)|['′])?")
SPACES = re.compile(r"[^\S\t\n]+")
CELL_BORDER = re.compile(r"[\t;|]|(?<= )&(?= )")
TABLE_RULE = re.compile(r"[-=+|:_\s\[\](){},;]*|\\hline")
NAME_FIRST = re.compile(
    r"\s*+((?:[^\W\d][^=:,;\t|]{0,60}|\d+(?=[):]\s)|[\U000F0000-\U000F3000]+ ?))[=:)]\s*(?=[-−–+.√\d])"
)
DIGIT_NAME = re.compile(r"\d[a-z]{1,2}")  # 5a is the first prototype of class 5
CLASS_WORD = r"(?i:class|label|target|category|kelas|klasse|classe|clase)"
CLASS_ABOVE = re.compile(rf" ?{CLASS_WORD} (?:([^:()\[\]]{{1,40}}):|([A-Z]|\d+))\s*")  # a line such as “Class A:”
CLASS_SYMBOL = re.compile(rf"(?:{CLASS_WORD}(?:e?s)?|[tcyd]|tc)", re.IGNORECASE)  # what books call the classes
CLASS_LIST = re.compile(rf"\s?({CLASS_SYMBOL.pattern})[\s=:]++[(\[{{]?([^=:()\[\]{{}}]++)[)\]}}]?;?\s*+", re.IGNORECASE)
NEARLY_A_VECTOR = re.compile(r"[(\[][-−– ]{0,3}[π¼-¾⅐-⅞]|[(\[][^()\[\]]{1,40}[,;] ?[-−–]?[\d.]++ ?[,;)\]]")  # (π, 1)
COMMA_MATRIX = re.compile(r"\s*[PXW] ?= ?\[[^,;\]]*+,[^;\]]*+;")  # P = [1,2;3,4]
DECIMAL_COMMA = re.compile(r"[-−–+]?\d+,\d+(?:[eE][-−+]?\d+)?")
# Arithmetic on a whole vector, in the text before its bracket and in the text after it.
FACTOR_BEFORE = re.compile(
    r"""(?: (?:^|[\s=:,;]) (?:[-−–] | [-−–]?\d+ | [-−–]?\d*[./√]+[\d.√]+ \s*)  # -(1, 2), 2(1, 2) and 1/2 (1, 2)
          | \S\s* [*/×·] \s*                                                 # 0.5 * (1, 2)
          | = \s* (?:[-−–] | [-−–]?\d+) \s*                                   # p = - (1, 2) and p = 2 (1, 2)
        )$""",
    re.VERBOSE,
)
# The words before a vector, then a sign, then a number.
FACTOR = re.compile(r"([,;]?|.*[=:]|[^=:]*?[\w,;] ) ?([-−–]?) ?([\d.√][\d.,/√]*|) ?[*×·]? ?")
# An operator, then its number unless that is unclear.
FACTOR_AFTER = re.compile(r"\s*([*/×·])\s*(?=[-−–√(]?\d)([-−–]?[\d.√]++(?!,\d)(?=[\s,;]|$))?")
LEADING_MARKS = re.compile(r"(?:[\s,;|)\]}→⇒•]|[-=]>|[-–—*](?=\s+\S)|[:=](?=\s|$))*")


class FormError(DataError):
    """A mistake in one box of a form. `line` counts from 1, and is None where no one line is at fault."""

    # An error that comes back from a worker process is made again from its message alone.
    def __init__(self, message: str, box: str = "", line: int | None = None) -> None:
        super().__init__(message)
        self.box, self.line = box, line


class TextBox(NamedTuple):
    name: str
    title: str
    text: str

    def fault(self, line: int | None, reason: str) -> FormError:
        return FormError(f"{self.title}{f', line {line}' if line else ''}: {reason}", self.name, line)

    def lines(self) -> list[tuple[int, str]]:
        """The lines that hold something, by number, with quoted text hidden from splitting."""
        if len(self.text) > MOST_CHARACTERS:
            raise self.fault(None, f"The limit is {MOST_CHARACTERS:,} characters. Upload a larger table as a file.")
        text = QUOTED.sub(_hidden, re.sub(r"\r\n?", "\n", self.text.translate(TYPOGRAPHY)))
        lines = enumerate(in_plain_notation(SPACES.sub(" ", text)).split("\n"), 1)
        return [(number, line.removesuffix("\\\\")) for number, line in lines if not TABLE_RULE.fullmatch(line)]


class Entry(NamedTuple):
    line: int
    before: str
    numbers: list[str]
    after: str
    in_brackets: bool = False
    gaps: tuple[int, ...] = ()  # the places of empty cells
    continues_matrix: bool = False


class Pasted(NamedTuple):
    box: TextBox
    entries: list[Entry]
    headings: list[tuple[int, list[str]]]  # the lines above the first entry, as cells
    decimal_commas: bool
    classes_by_number: dict[int, str]  # from equations such as “T1 = T4 = 1”

    def vectors(self, entries: list[Entry]) -> list[tuple[float, ...]]:
        """The numbers of each entry. 1,234 is refused as ambiguous unless another number shows what a comma is."""
        is_sure = "," in decimal_marks("\n".join(text for entry in entries for text in entry.numbers))
        vectors = []
        for entry in entries:
            try:
                vectors.append(tuple(typed_number(it, "," if is_sure and "," in it else None) for it in entry.numbers))
            except DataError as error:
                raise self.box.fault(entry.line, str(error)) from None
        return vectors


def restored(text: str) -> str:
    return text.translate(RESTORED)


def as_word(name: str) -> str:
    """`name`, in quotes if it could be read as anything but itself."""
    is_plain = re.fullmatch(r"[^\W\d][\w-]*", name) and not is_number(name)
    return name if is_plain else '"' + name.replace('"', '""') + '"'


def split_pasted(box: TextBox, ends_in_class: bool, decimal_commas: bool | None = None) -> Pasted:
    """Raises FormError. Whether a comma between digits is a decimal mark is judged for the whole box, unless given."""
    lines = box.lines()
    if decimal_commas is None:
        decimal_commas = _has_decimal_commas([line for _, line in lines], ends_in_class)
    entries: list[Entry] = []
    headings: list[tuple[int, list[str]]] = []
    class_above, by_number = "", dict[int, str]()
    for number, line in lines:
        if named := CLASS_ABOVE.fullmatch(line):
            class_above = (named[1] or named[2]).strip()
            if number == lines[-1][0]:
                raise box.fault(number, f"{quoted(restored(line.strip()))} has no vector below it.")
            continue
        if entries and len(entries[0].numbers) > 1 and (equations := class_equations(line)):
            for vector, name in equations:
                if by_number.setdefault(vector, name) != name:
                    raise box.fault(number, f"Vector {vector} is given two classes.")
            continue
        try:
            found = [it._replace(after=it.after or class_above) for it in _entries(number, line, decimal_commas)]
        except DataError as error:
            raise box.fault(number, str(error)) from None
        if not found and (listed := CLASS_LIST.fullmatch(line)) and (entries or "=" in line):
            found = [Entry(number, listed[1], re.findall(r"[^\s,;|]+", listed[2]), "")]
        if not found:
            shown = quoted(restored(line.strip()))
            if NEARLY_A_VECTOR.search(line):
                raise box.fault(number, f"{shown} has something in its brackets that is not a number.")
            if entries:
                raise box.fault(number, f"{shown} has no numbers. Only the top can hold a heading.")
            headings.append((number, [restored(cell) for cell in _heading(line)]))
        entries += found
        if len(entries) > MOST_ENTRIES:
            raise box.fault(number, f"The limit is {MOST_ENTRIES:,} rows. Upload a larger table as a file.")
    for entry in entries:
        if entry.gaps != entries[0].gaps:
            raise box.fault((entry if entry.gaps else entries[0]).line, "A cell is empty.")
    has_commas = decimal_commas and any("," in "".join(it.numbers) for it in entries)
    return Pasted(box, entries, headings, has_commas, by_number)


def _hidden(match: re.Match[str]) -> str:
    return (match[2] or match[3] or match[1].replace('""', '"')).translate(HIDDEN)


def _is_numeric(cell: str) -> bool:
    return " " not in cell and is_typed_number(cell)


def _has_decimal_commas(lines: list[str], ends_in_class: bool) -> bool:
    """True if every comma between digits could be a decimal mark, and some line has other borders between numbers."""
    if any(map(COMMA_MATRIX.match, lines)) and any(map(CLASS_LIST.fullmatch, lines)):
        return False  # A list of classes needs several vectors, so the matrix is not one column of decimals.
    is_shown = False
    for line in lines:
        vectors = VECTOR.findall(line)
        for part in vectors or [line]:
            words = [word.strip(",") for word in re.split(r"[\s;|=:]+", part) if word.strip(",")]
            with_comma = [word for word in words if re.search(r"\d,[-−–+\d]", word)]
            if not all(map(DECIMAL_COMMA.fullmatch, with_comma)):
                return False
            if with_comma:
                class_is_number = ends_in_class and not vectors and words[-1].lstrip("-−+").isdecimal()
                count = sum(map(_is_numeric, words)) - class_is_number
                is_shown = is_shown or count > 1 or CELL_BORDER.search(part.strip(" \t;")) is not None
    return is_shown


def _heading(line: str) -> list[str]:
    border = CELL_BORDER if CELL_BORDER.search(line.strip()) else re.compile("," if "," in line else r" (?![(\[])")
    return [cell for part in border.split(line) if (cell := _trimmed(part))]


def _cells(text: str, decimal_commas: bool) -> list[str]:
    """Tabs, semicolons, bars and commas part cells. Spaces do too, except inside a cell that is all one name."""
    comma = r"(?<!\d),|,(?!\d)" if decimal_commas else ","
    parts = re.split(f"{CELL_BORDER.pattern}|{comma}", text.strip(" \t;|,"))
    cells: list[str] = []
    for part in parts:
        words = part.split()
        is_name = len(parts) > 1 and sum(map(_is_numeric, words)) <= 1 and not any(map(_is_numeric, words[:1]))
        is_name = is_name and (not any(map(_is_numeric, words)) or CELL_BORDER.search(text) is not None)
        cells += [" ".join(words)] if is_name else words
    return cells


def _entry(line: int, text: str, decimal_commas: bool) -> Entry | None:
    named = NAME_FIRST.match(text)
    cells = _cells(re.sub(r"−\s(?=\d)", "−", text[named.end() :] if named else text).replace(": ", " "), decimal_commas)
    gaps, cells = tuple(place for place, cell in enumerate(cells) if not cell), list(filter(None, cells))
    first = next((place for place, cell in enumerate(cells) if _is_numeric(cell)), None)
    if first is None:
        return None
    end = next((place for place in range(first, len(cells)) if not _is_numeric(cells[place])), len(cells))
    if any(map(_is_numeric, cells[end:-1])):
        raise DataError(f"{quoted(restored(cells[end]))} is not a number.")
    for stray in cells[bool(DIGIT_NAME.fullmatch(cells[0])) : first] + cells[end:-1]:
        is_dash_before_class = stray in "-–" and cells[-2:-1] == [stray] and not _is_numeric(cells[-1])
        if re.match(r"[-−–+.]?\d|[-−–?]$", stray) and not is_dash_before_class:
            raise DataError(f"{quoted(restored(stray))} is not a number.")
    before = " ".join([named[1], *cells[:first]] if named else cells[:first])
    return Entry(line, _trimmed(before), cells[first:end], _trimmed(" ".join(cells[end:])), gaps=gaps)


def _rows_in(brackets: re.Match[str], decimal_commas: bool) -> list[str]:
    """[1 2; 3 4] is two rows, as in MATLAB, whereas [1; 2] is one vector."""
    rows = [row.lstrip() for row in brackets[1].strip("; ").split(";")]
    if len(rows) < 2 or any(len(_cells(row.lstrip("-−– "), decimal_commas)) < 2 for row in rows):
        return [brackets[1]]
    if not brackets[0].endswith("]"):  # It is transposed, or in round brackets.
        raise DataError(f"{quoted(restored(brackets[0]))} could hold rows or columns. Write one vector on each line.")
    return rows


def _entries(line: int, text: str, decimal_commas: bool) -> list[Entry]:
    insides, outside = [_rows_in(it, decimal_commas) for it in VECTOR.finditer(text)], VECTOR.split(text)[::2]
    if not insides:
        entry = _entry(line, text, decimal_commas)
        return [entry] if entry else []

    factors = [_factor_taken_from(outside, index, rows[0]) for index, rows in enumerate(insides)]
    before, entries = _trimmed(outside[0]), list[Entry]()
    ends_in_words = bool(_trimmed(outside[-1]))
    for count, (rows, factor, rest) in enumerate(zip(insides, factors, outside[1:], strict=True), 2):
        after, next_before = _trimmed(rest), ""
        # In “(1, 2) A p2 = (3, 4)”, A is the first vector's class and p2 the second's name.
        names_lead = before and len(rows) == 1 and (not ends_in_words or len(after.split()) > 1)
        if count < len(outside) and (names_lead or rest.rstrip(" ([{").endswith(("=", ":"))):
            *words, next_before = re.split(r"[\s,;]+", after)
            if words and words[-1].casefold() == "class":
                next_before = f"{words.pop()} {next_before}"
            after = " ".join(words)
        # The words around a matrix go to its first and its last row, but a factor holds for all of them.
        for place, inside in enumerate(rows):
            tail = after if place == len(rows) - 1 else ""
            entry = _entry(line, re.sub(r"(?<![\d.])([-–])\s(?=\d)", r"\1", inside), decimal_commas)
            if entry is None or entry.before or (entry.after and (tail or re.match(r"[-−–+.]?\d", entry.after))):
                raise DataError(f"{quoted(restored(inside))} is not a list of numbers.")
            scaled = (as_text(float(f"{factor * typed_number(it):.15g}") + 0.0) for it in entry.numbers)
            numbers = entry.numbers if factor == 1 else list(scaled)
            entry = entry._replace(before="" if place else before, numbers=numbers, after=entry.after or tail)
            entries.append(entry._replace(in_brackets=True, continues_matrix=place > 0))
        if len(after.split()) > 1 and _is_numeric(after.split()[0].strip(",;")):
            raise DataError(f"Only a class can follow the brackets, not {quoted(restored(after))}.")
        before = next_before
    return entries


def _factor_taken_from(outside: list[str], index: int, inside: str) -> float:
    """What the vector after `outside[index]` is multiplied by. That arithmetic is removed from `outside`."""
    lead, factor = outside[index], 1.0
    unclear = f"{quoted(restored(inside))} has arithmetic outside its brackets. Work that out first."
    is_class = re.search(rf"(?:{CLASS_WORD}|\b[ytc]\d*) ?= ?\S+ $", lead[-LONGEST_NAME:])
    if FACTOR_BEFORE.search(lead[-LONGEST_NAME:]) and not is_class:
        parts = FACTOR.fullmatch(lead) if len(lead) < 200 else None
        # In “2(3, 4)” the 2 may number the row, and in “(1, 2) - (3, 4)” the minus subtracts.
        if not (parts and (parts[2] or parts[3])) or is_number(lead.strip()) or (index and not parts[1].strip()):
            raise DataError(unclear)
        outside[index], factor = parts[1], typed_number(parts[2] + (parts[3] or "1"))
    if after := FACTOR_AFTER.match(outside[index + 1]):
        if not after[2]:
            raise DataError(unclear)
        outside[index + 1] = outside[index + 1][after.end() :]
        factor *= typed_number(f"1/{after[2]}" if after[1] == "/" else after[2])
    return factor


def _trimmed(words: str) -> str:
    """Without the marks that join it to its neighbours, such as the = of “p5 =” or the arrow of “→ A”."""
    marks = LEADING_MARKS.match(words)
    words = words[marks.end() if marks else 0 :].rstrip(" \t,;|=:([{")
    opened, closed = (sum(map(words.count, brackets)) for brackets in ("([{", ")]}"))
    if words.startswith(tuple("([{")) and (opened > closed or words.endswith(tuple(")]}"))):
        return words.lstrip("([{ ").rstrip(")]} ,;")
    return words.rstrip(")]} ,;") if closed > opened else words
