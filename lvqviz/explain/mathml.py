"""Just enough MathML for our formulas. Browsers typeset it themselves, so there is nothing to load."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from lvqviz.explain.markup import Html, join, tag
from lvqviz.explain.numbers import Shown, relation

Part = str | Shown
TOKEN = re.compile(r"(\*?)([^_^]+)(?:_([^^]+))?(?:\^(.+))?")
TIGHT = {"lspace": 0, "rspace": 0, "stretchy": "false"}
OPERATOR_STYLES: dict[str, Mapping[str, object]] = {
    **dict.fromkeys("‖√/·²", TIGHT),
    **dict.fromkeys("()", {"stretchy": "false"}),  # noqa: RUF024
    "+": {"form": "infix"},  # A formula that continues another starts with +, which would be set as a prefix.
}


def row(*parts: Part) -> Html:
    """Text parts are tokens between spaces: `*w_j` is a bold w with subscript j, and `d^2` has a superscript."""
    return tag("mrow", map(_part, parts))


@lru_cache(maxsize=1024, typed=True)  # Most formulas have no numbers, or those of the step before.
def formula(*parts: Part) -> Html:
    return tag("math", row(*parts))


def equation(symbol: str, shown: Shown) -> Html:
    return formula(symbol, relation(shown), shown)


def chain(*links: Iterable[Part]) -> Html:
    """One long formula, which may wrap between its links."""
    return tag("div.lvq-chain", [formula(*link) for link in links])


def fraction(above: Part, below: Part) -> Html:
    return tag("mfrac", row(above), row(below), displaystyle="true")


def power(base: Part, exponent: str) -> Html:
    return tag("msup", row(base), row(exponent))


def bracketed(*parts: Part) -> Html:
    """In round brackets as tall as a column vector."""
    return row(tag("mo.lvq-tall", "(", **TIGHT), *parts, tag("mo.lvq-tall", ")", **TIGHT))


def matrix(entries: Iterable[Shown], columns: int = 1) -> Html:
    """The brackets are CSS borders, since stretchy ones need a maths font."""
    cells = [tag("mtd", _part(entry)) for entry in entries]
    return tag("mtable", [tag("mtr", cells[first : first + columns]) for first in range(0, len(cells), columns)])


@lru_cache(maxsize=4096, typed=True)
def _part(part: Part) -> Html:
    if isinstance(part, Shown):
        return tag("mn", part.text)
    return part if isinstance(part, Html) else join(map(_token, part.split()))


def _token(text: str) -> Html:
    match = TOKEN.fullmatch(text)
    if not match:
        raise ValueError(f"Not a token: {text}")
    bold, base, below, above = match.groups()
    if base[0].isdecimal():
        atom = tag("mn", base)
    elif base.isalpha():
        atom = tag("mi.lvq-vector" if bold else "mi.lvq-word" if len(base) > 1 else "mi", base, mathvariant="normal")
    else:
        atom = tag("mo", base, **OPERATOR_STYLES.get(base, {}))
    if below:
        atom = tag("msub", atom, _token(below))
    return tag("msup", atom, _token(above)) if above else atom
