"""Numbers as shown: few digits, but enough that a hand calculation agrees and no comparison looks false."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

MOST_EXTRA_DECIMALS = 7
WITH_EXPONENT = 1e9


class Shown(NamedTuple):
    text: str
    value: float  # what a reader takes the text for
    exact: bool
    decimals: int  # as asked for


@lru_cache(maxsize=8192, typed=True)  # One step shows most of the numbers of the step before.
def show(value: float, decimals: int) -> Shown:
    """`value` to so many decimals, or in full if two more would make it exact."""
    short = round(value, decimals + 2)
    exact = abs(short - value) <= 10.0 ** -(decimals + 9) + 1e-15 * abs(value)
    rounded = (short if exact else round(value, decimals)) + 0.0
    places = decimals + 2 * exact
    if not rounded and decimals < 0 and not exact:
        text = f"0e{-decimals}"  # A plain 0 would suggest that the units digit is known.
    elif rounded and (not 1e-5 <= abs(rounded) < WITH_EXPONENT or (decimals < 0 and not exact)):
        digits = min(16, max(0, places + math.floor(math.log10(abs(rounded)))))
        mantissa, exponent = f"{rounded:.{digits}e}".split("e")
        text = f"{_trimmed(mantissa) if exact else mantissa}e{int(exponent)}"
    else:
        text = f"{rounded:.{min(max(places, 0), 20) if rounded or not exact else 0}f}"
        text = _trimmed(text) if exact else text
    return Shown(text.replace("-", "−"), rounded, exact, decimals)


def _trimmed(text: str) -> str:
    return text.rstrip("0").removesuffix(".") if "." in text else text


def decimals_for(size: float, digits: int) -> int:
    """The decimals that give a number of this size so many significant digits, or more: 1234 is not shown as 1200."""
    decimals = min(280, digits - 1 - math.floor(math.log10(abs(size)))) if size else digits
    return max(decimals, 0) if abs(size) < WITH_EXPONENT else decimals


def short(value: float, digits: int = 4) -> Shown:
    return show(value, decimals_for(value, digits))


def term(value: float, digits: int = 4) -> tuple[float, int]:
    """A term for `worked`, with at least so many significant digits."""
    return value, decimals_for(value, digits)


def coordinates(shown: Iterable[Shown]) -> str:
    return f"({', '.join(number.text for number in shown)})"


def differences(first: Sequence[Shown], second: Sequence[Shown]) -> list[Shown]:
    """What a reader gets by subtracting the shown numbers."""
    return [show(a.value - b.value, max(a.decimals, b.decimals)) for a, b in zip(first, second, strict=True)]


def relation(*shown: Shown) -> str:
    return "=" if all(number.exact for number in shown) else "≈"


def worked(
    terms: Sequence[tuple[float, int]],
    results: Sequence[float],
    decimals: int,
    compute: Callable[..., Iterable[float]],
    alike: bool = False,
) -> tuple[list[Shown], list[Shown]]:
    """Show (value, decimals) `terms` and `results` so that `compute` on the shown terms gives the shown results.

    Terms gain digits until it does. If results are `alike` in kind to the first term, they may gain one digit with it.
    """
    for extra in range(MOST_EXTRA_DECIMALS + 1):
        inputs = [show(value, places + extra) for value, places in terms]
        try:
            by_hand = list(compute(*(number.value for number in inputs)))
        except ArithmeticError:
            continue
        for places in (decimals + 1, decimals) if alike and inputs[0].decimals > decimals else (decimals,):
            outputs = [show(value, places) for value in results]
            if all(map(_agrees, by_hand, outputs)):
                return inputs, outputs
    return inputs, [show(value, decimals) for value in results]


def _agrees(by_hand: float, shown: Shown) -> bool:
    """To its last digit, which in an exact number may be one or two places further on."""
    places = shown.decimals + sum(round(shown.value, shown.decimals + more) != shown.value for more in (0, 1))
    return abs(by_hand - shown.value) < 0.4999 * 10.0**-places


def decimals_apart(a: float, b: float, fewest: int) -> int | None:
    """The fewest decimals at which a and b are seen to differ, or None if they are equal but for rounding error."""
    for decimals in range(fewest, fewest + 9):
        # Two numbers can round apart and yet both be shown in full as one, such as 0.5625 and its neighbour.
        if round(a, decimals) != round(b, decimals) and show(a, decimals).value != show(b, decimals).value:
            return decimals
    return None


def percent(share: float) -> str:
    """Never 100% or 0% unless it is."""
    whole = round(100 * share)
    if whole in (0, 100) and share not in (0, 1):
        return ">99%" if whole else "<1%"
    return f"{whole}%"
