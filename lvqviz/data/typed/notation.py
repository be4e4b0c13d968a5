"""The mathematical notation of courses: numbers with fractions and roots, indexed names, and MATLAB's matrices.

number = term [ "/" term ]
term   = decimal | [ sign ] [ decimal ] "√" decimal
"""

import math
import re

from lvqviz.data.dataset import DataError
from lvqviz.data.numerals import is_number, read_number
from lvqviz.data.wording import quoted

# Each of these is written in a plainer way, which means the same.
REWRITTEN = (
    (re.compile(r"(?:sqrt|√) ?\((\d[\d.]{0,20})\)"), r"√\1"),
    (re.compile(r"(?<![\w)\]])\((-?[\d√][\d.√]{0,20}/[\d.√]{1,20})\) ?\*? ?(?=[(\[])"), r"\1*"),  # (1/2)[1 1]
    (re.compile(r"(?<=[^\W\d]\d)\(\d{1,4}\)(?= ?=)|(?<=[^\W\d]\d\d)\(\d{1,4}\)(?= ?=)"), ""),  # w1(0) is w1 at time 0
    (re.compile(r"(?<=[^\W\d])\((\d{1,4})\)(?= ?=)"), r"\1"),  # x(1) is x1
    (re.compile(r"\b(?:np\.)?array(?=\(\[)"), ""),  # as NumPy prints a matrix
)
MATRIX = re.compile(r"= ?\[[-−–+\d.,;√/eE \t\n]*+\]")
EQUATION = re.compile(r"((?:[tcyd]_?\d{1,4} ?= ?)++)([^\s=,;()\[\]]++)[\s,;]*+(?:and )?", re.IGNORECASE)


def in_plain_notation(text: str) -> str:
    """Every line keeps its number, so a matrix that is drawn onto one line is followed by empty ones."""

    def on_one_line(matrix: re.Match[str]) -> str:
        rows = re.sub(r"\.\.\. ?\n", " ", matrix[0][matrix[0].index("[") + 1 : -1])
        joined = "; ".join(row.strip(" \t,") for row in re.split(r"[;\n]", rows) if row.strip(" \t,"))
        return f"= [{joined}]" + "\n" * matrix[0].count("\n") if "\n" in matrix[0] else matrix[0]

    for pattern, plain in REWRITTEN:
        text = pattern.sub(plain, text)
    return MATRIX.sub(on_one_line, text)


def class_equations(line: str) -> list[tuple[int, str]]:
    """“T1 = T4 = 1, T2 = 2” gives samples 1 and 4 the class 1, and sample 2 the class 2. Any other line gives none."""
    if not re.fullmatch(f"(?:{EQUATION.pattern})++", line.strip(), re.IGNORECASE):
        return []
    return [(int(it), name) for names, name in EQUATION.findall(line) for it in re.findall(r"\d+", names)]


def is_typed_number(text: str) -> bool:
    return all(is_number(decimal) for term in text.split("/", 1) for decimal in _decimals(term))


def typed_number(text: str, decimal_mark: str | None = None) -> float:
    """A number such as 0.5, 1/3 or −√3/2. Raises DataError."""

    def term_value(term: str) -> float:
        factor, *rooted = (read_number(decimal, decimal_mark) for decimal in _decimals(term))
        if min(rooted, default=0) < 0:
            raise DataError(f"{quoted(text)} is the root of a number below 0.")
        return factor * math.prod(map(math.sqrt, rooted))

    above, *below = map(term_value, text.split("/", 1))
    if 0 in below:
        raise DataError(f"{quoted(text)} divides by 0.")
    return above / math.prod(below)


def _decimals(term: str) -> list[str]:
    """A term's factor, and what is under its root if it has one."""
    factor, root, rooted = term.partition("√")
    return [factor if factor.lstrip("-−–+") else f"{factor}1", rooted] if root else [term]
