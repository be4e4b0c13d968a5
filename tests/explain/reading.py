"""Reads an explanation as a student would: only what is shown, with each calculation done again."""

import re
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np

RELATIONS = ("=", "≈", "<", ">", "←", "≤")


def parse(html):
    """Strictly, so that unbalanced or unescaped markup fails."""
    return ElementTree.fromstring(
        f"<root>{html}</root>".replace(" data-fired ", ' data-fired="" ')
        .replace(" data-fired>", ' data-fired="">')
        .replace("<br>", "<br/>")
    )


def text(element):
    return "".join(element.itertext())


def of_class(root, name):
    return [element for element in root.iter() if name in element.get("class", "").split()]


def number(shown):
    return float(shown.replace("−", "-"))


def numbers(shown):
    return re.findall(r"−?\d+(?:\.\d+)?(?:e−?\d+)?", shown)


def last_place(shown):
    """The worth of the last digit that a rounded number vouches for."""
    return 10.0 ** Decimal(shown.replace("−", "-")).as_tuple().exponent


def rounds_to(value, shown, slack=0.0):
    return abs(value - number(shown)) <= 0.5001 * last_place(shown) + slack + 1e-15 * abs(value)


class Side(NamedTuple):
    """What stands between two relation signs."""

    sign: str  # the one before it
    text: str
    value: np.ndarray | None  # None if it has symbols
    literals: list[str]  # its numbers, if it is a bare number or matrix


def statements(root):
    """Each formula or chain of formulas, as a list of Sides."""
    # The window test sets two statements side by side in one chain.
    apart = {chain for holder in of_class(root, "lvq-apart") for chain in holder}
    chains = [list(chain) for chain in of_class(root, "lvq-chain") if chain not in apart]
    chained = {math for chain in chains for math in chain}
    for maths in chains + [[math] for math in root.iter("math") if math not in chained]:
        parts = [("", [])]
        for atom in (atom for math in maths for atom in math[0]):
            if atom.tag == "mo" and atom.text in RELATIONS:
                parts.append((atom.text, []))
            else:
                parts[-1][1].append(atom)
        yield [_side(sign, atoms) for sign, atoms in parts]


def check_arithmetic(root, slack=0.0):
    """Assert every relation that has numbers on both sides, and return how many there were."""
    checked = 0
    for sides in statements(root):
        for left, right in pairwise(sides):
            if left.value is None or right.value is None:
                continue
            checked += 1
            claim = f"{left.text} {right.sign} {right.text}, where the left is {left.value}"
            if right.sign == "=":
                assert np.allclose(left.value, right.value, rtol=1e-9, atol=slack), claim
            elif right.sign == "≈" and re.fullmatch(r"√ [\d.e−]+", right.text):
                assert rounds_to(
                    left.value[0] ** 2, right.text[2:], (2 * slack + 1e-12 * left.value[0]) * left.value[0]
                ), claim
            elif right.sign == "≈":
                slacks = slack + 1e-9 * np.abs(left.value - right.value) + 1e-12 * np.abs(left.value)
                assert all(map(rounds_to, left.value, right.literals, slacks)), claim
            else:
                assert left.value < right.value if right.sign == "<" else left.value > right.value, claim
    return checked


def _side(sign, atoms):
    shown = " ".join(map(text, atoms))
    bare = len(atoms) == 1 and atoms[0].tag in ("mn", "mtable")
    literals = [mn.text for mn in atoms[0].iter("mn")] if bare else []
    if not atoms or any(mi.text != "min" for atom in atoms for mi in atom.iter("mi")):
        return Side(sign, shown, None, literals)
    source = _python(atoms)
    try:
        value = eval(source, {"array": np.array, "sqrt": np.sqrt})
    except ZeroDivisionError:
        assert source.startswith("min"), source  # OLVQ1's r/(1 − r) at r = 1 is infinite, so the cap holds
        value = number(text(atoms[2]))
    return Side(sign, shown, np.ravel(value), literals)


def _python(atoms):
    source, previous = "", None
    for atom in atoms:
        if atom.tag in ("mo", "mi"):
            source += {"−": "-", "·": "*", "√": "sqrt", "²": "**2"}.get(atom.text, atom.text)
            previous = None
            continue
        if atom.tag == "mn":
            operand = repr(number(atom.text))
        elif atom.tag == "mtable":
            operand = f"array({[[number(text(cell)) for cell in row] for row in atom]})"
        elif atom.tag == "mrow":
            operand = _python(atom)
        else:
            operand = {"mfrac": "/", "msup": "**"}[atom.tag].join(f"({_python([part])})" for part in atom)
        if previous is not None:
            source += "@" if "array" in previous and "array" in operand else "*"
        source += f"({operand})"
        previous = operand
    return source
