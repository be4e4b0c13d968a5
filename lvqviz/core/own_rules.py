"""Any table of cases, written as eight pairs of letters such as `pp_PX_XP_00_00_00_00_00`, which is LVQ3.

A pair says what j does and what k does, when both have the sample's class, only j, only k, or neither.
The first four pairs hold in the window, and the last four outside it.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from lvqviz.core.rules import OTHERWISE, OUTSIDE, Rule
from lvqviz.core.step import PULL, PUSH, STAY, Case

SIGNS = {"P": PULL, "p": PULL, "0": STAY, "x": PUSH, "X": PUSH}  # A small letter moves at ε·α.
LETTERS = re.compile("_".join(["[Pp0xX]{2}"] * 8))
LETTERS_WANTED = "eight pairs of the letters P, p, X, x and 0, joined by _"
# Each pair's (j_same, k_same, in_window).
ASKED: list[tuple[bool, ...]] = [
    (j_same, k_same, in_window) for in_window, j_same, k_same in product((True, False), repeat=3)
]

# A condition is a (j_same, k_same, in_window) in which None stands for either answer. The widest come first.
Condition = tuple[bool | None, ...]
CONDITIONS: dict[Condition, set[tuple[bool, ...]]] = {
    wanted: {asked for asked in ASKED if all(it in (None, answer) for it, answer in zip(wanted, asked, strict=True))}
    for wanted in sorted(product((None, True, False), repeat=3), key=lambda it: -it.count(None))
}
CLASS_WORDS: dict[Condition, tuple[str, str]] = {
    (True, True): ("both-same", "both same"),
    (True, False): ("j-same", "j same, k other"),
    (False, True): ("k-same", "j other, k same"),
    (False, False): ("both-other", "both other"),
    (True, None): ("same", "j same class"),
    (False, None): ("other", "j other class"),
    (None, True): ("second-same", "k same class"),
    (None, False): ("second-other", "k other class"),
    (None, None): ("any", "whatever its class"),
}
WINDOW_WORDS = {True: ("inside", "in the window"), False: ("outside", "outside the window")}


def letters_of(rule: Rule) -> str:
    def letter(case: Case, role: str, sign: int) -> str:
        capital = {PULL: "P", STAY: "0", PUSH: "X"}[sign]
        return capital.lower() if role in case.by_epsilon else capital

    cases = (rule.table[asked] for asked in ASKED)
    return "_".join(letter(case, "j", case.j) + letter(case, "k", case.k) for case in cases)


@dataclass(frozen=True)
class OwnTable:
    """The `decide` of a rule that is given by its letters. Its cases are as few as those allow."""

    letters: str

    def __call__(self, j_same: bool, k_same: bool, in_window: bool) -> Case:
        return self._cases[j_same, k_same, in_window]

    @cached_property
    def _cases(self) -> dict[tuple[bool, ...], Case]:
        pairs = dict(zip(ASKED, self.letters.split("_"), strict=True))
        lines = _fewest_lines(pairs)
        # After a line for all that is outside the window, the others need not say that they are inside.
        is_inside_implied = (None, None, False) in lines
        cases = {asked: _case(line, pairs[asked], is_inside_implied) for line in lines for asked in CONDITIONS[line]}
        still = {case for case in cases.values() if not (case.j or case.k)}
        if len(still) < 2 or OUTSIDE in still:
            return cases
        return {asked: OTHERWISE if case in still else case for asked, case in cases.items()}


def _fewest_lines(pairs: dict[tuple[bool, ...], str]) -> list[Condition]:
    """Conditions that cover `pairs` with no overlap, and within each of which the pairs agree."""
    if not pairs:
        return []
    last = list(pairs)[-1]
    ways = (
        [condition, *_fewest_lines({asked: pairs[asked] for asked in pairs if asked not in covered})]
        for condition, covered in CONDITIONS.items()
        if last in covered and all(pairs.get(asked) == pairs[last] for asked in covered)
    )
    return min(ways, key=len)


def _case(condition: Condition, pair: str, is_inside_implied: bool) -> Case:
    (name, when), in_window = CLASS_WORDS[condition[:2]], condition[2]
    if in_window is not None and name == "any":
        name, when = WINDOW_WORDS[in_window]
    elif in_window is not None and not is_inside_implied:
        side = WINDOW_WORDS[in_window][0]
        name, when = f"{name}-{side}", f"{when}, {side}"
    by_epsilon = "".join(role for role, letter in zip("jk", pair, strict=True) if letter.islower())
    return Case(name, when, SIGNS[pair[0]], SIGNS[pair[1]], by_epsilon)
