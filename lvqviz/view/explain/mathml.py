"""Just enough MathML for our formulas. Browsers typeset it themselves, so there is nothing to load."""

import re
from collections.abc import Iterable
from functools import lru_cache

from lvqviz.view.explain.numbers import Shown


class Markup(str):
    """Finished MathML."""


Part = str | Shown
TOKEN = re.compile(r"(\*?)([^_^]+)(?:_([^^]+))?(?:\^(.+))?")
TIGHT = ' lspace="0" rspace="0" stretchy="false"'
# A formula that continues another starts with its + sign, which would otherwise be set as a prefix.
OPERATOR_STYLES = dict.fromkeys("‖√/·²", TIGHT) | dict.fromkeys("()", ' stretchy="false"') | {"+": ' form="infix"'}


def row(*parts: Part) -> Markup:
    """Text parts are tokens between spaces: `*w_j` is a bold w with subscript j, and `d^2` has a superscript."""
    return Markup(f"<mrow>{''.join(map(_part, parts))}</mrow>")


@lru_cache(maxsize=1024, typed=True)  # Most formulas have no numbers, or those of the step before.
def formula(*parts: Part) -> str:
    return f"<math>{row(*parts)}</math>"


def chain(*links: Iterable[Part]) -> str:
    """One long formula, which may wrap between its links."""
    return f'<div class="lvq-chain">{"".join(formula(*link) for link in links)}</div>'


def fraction(above: Part, below: Part) -> Markup:
    return Markup(f'<mfrac displaystyle="true">{row(above)}{row(below)}</mfrac>')


def power(base: Part, exponent: str) -> Markup:
    return Markup(f"<msup>{row(base)}{row(exponent)}</msup>")


def bracketed(*parts: Part) -> Markup:
    """In round brackets as tall as a column vector."""
    left, right = (Markup(f'<mo class="lvq-tall"{TIGHT}>{it}</mo>') for it in "()")
    return row(left, *parts, right)


def matrix(entries: Iterable[Shown], columns: int = 1) -> Markup:
    """The brackets are CSS borders, since stretchy ones need a maths font."""
    cells = [f"<mtd>{_part(entry)}</mtd>" for entry in entries]
    rows = ("".join(cells[first : first + columns]) for first in range(0, len(cells), columns))
    return Markup(f"<mtable><mtr>{'</mtr><mtr>'.join(rows)}</mtr></mtable>")


def _part(part: Part) -> str:
    if isinstance(part, Shown):
        return f"<mn>{part.text}</mn>"
    return part if isinstance(part, Markup) else _tokens(part)


@lru_cache(maxsize=512)
def _tokens(text: str) -> str:
    return "".join(map(_token, text.split()))


def _token(text: str) -> str:
    match = TOKEN.fullmatch(text)
    if not match:
        raise ValueError(f"Not a token: {text}")
    bold, base, below, above = match.groups()
    if base[0].isdecimal():
        atom = f"<mn>{base}</mn>"
    elif base.isalpha():
        style = ' class="lvq-vector"' if bold else ' class="lvq-word"' if len(base) > 1 else ""
        atom = f'<mi mathvariant="normal"{style}>{base}</mi>'
    else:
        atom = f"<mo{OPERATOR_STYLES.get(base, '')}>{base.replace('<', '&lt;').replace('>', '&gt;')}</mo>"
    if below:
        atom = f"<msub>{atom}{_token(below)}</msub>"
    return f"<msup>{atom}{_token(above)}</msup>" if above else atom
