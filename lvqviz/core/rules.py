"""The LVQ rules, as on the lecture slide.

A sample x arrives. j is its nearest prototype and k the second nearest. A rule is told whether
each has the sample's class and whether x is in their window, and it names the case that applies:

    pull    w ← w + α (x − w)
    push    w ← w − α (x − w)

To add a variant, write its rule and give it a line in VARIANTS.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import product

PULL, STAY, PUSH = 1, 0, -1


@dataclass(frozen=True)
class Case:
    """One line of a rule: when it applies, and what happens to j and k."""

    name: str
    when: str
    j: int = STAY
    k: int = STAY
    by_epsilon: bool = False  # the rate is ε·α in place of α


ANY = Case("any", "whatever its class", j=PULL)
SAME = Case("same", "j same class", j=PULL)
OTHER = Case("other", "j other class", j=PUSH)

OUTSIDE = Case("outside", "outside the window")
J_SAME = Case("j-same", "j same, k other", j=PULL, k=PUSH)
K_SAME = Case("k-same", "j other, k same", j=PUSH, k=PULL)
BOTH_SAME = Case("both-same", "both same", j=PULL, k=PULL, by_epsilon=True)
BOTH_OTHER = Case("both-other", "both other")


def vq(j_same: bool, k_same: bool, in_window: bool) -> Case:
    return ANY


def lvq1(j_same: bool, k_same: bool, in_window: bool) -> Case:
    return SAME if j_same else OTHER


def lvq2(j_same: bool, k_same: bool, in_window: bool) -> Case:
    if not in_window:
        return OUTSIDE
    if j_same and not k_same:
        return J_SAME
    if k_same and not j_same:
        return K_SAME
    return Case("both-same", "both same") if j_same else BOTH_OTHER


def lvq3(j_same: bool, k_same: bool, in_window: bool) -> Case:
    if in_window and j_same and k_same:
        return BOTH_SAME
    return lvq2(j_same, k_same, in_window)


def lvq2_original(j_same: bool, k_same: bool, in_window: bool) -> Case:
    if in_window and j_same and not k_same:
        return Case("j-same", "j same, k other")
    return lvq2(j_same, k_same, in_window)


def lvq3_pak(j_same: bool, k_same: bool, in_window: bool) -> Case:
    if j_same and k_same:
        return Case("both-same", "both same, even outside", j=PULL, k=PULL, by_epsilon=True)
    return lvq2(j_same, k_same, in_window)


def lvq3_printed(j_same: bool, k_same: bool, in_window: bool) -> Case:
    if in_window and j_same and k_same:
        return Case("both-same", "both same", j=PUSH, k=PULL, by_epsilon=True)
    return lvq2(j_same, k_same, in_window)


def glvq(j_same: bool, k_same: bool, in_window: bool) -> Case:
    """Here j and k are chosen by class, so there is one case. gradient.py has the size of the moves."""
    return Case("gradient", "every sample", j=PULL, k=PUSH)


@dataclass(frozen=True)
class Variant:
    """A rule with its name. What it needs (a window, ε) is found by asking the rule."""

    title: str
    summary: str
    rule: Callable[[bool, bool, bool], Case]
    own_rates: bool = False  # each prototype adapts a rate of its own, in place of a schedule
    by_gradient: bool = False
    learns_distance: bool = False

    def __post_init__(self) -> None:
        by_j_alone = all(case == self.table[asked[0], False, True] for asked, case in self.table.items())
        moves_j_alone = not any(case.k or case.by_epsilon for case in self.cases)
        if not (self.has_window or self.by_gradient or (by_j_alone and moves_j_alone)):
            raise ValueError(f"{self.title} uses k, ε or the window, so its rule must have the case OUTSIDE.")

    @cached_property
    def table(self) -> dict[tuple[bool, ...], Case]:
        """The rule's answer to each (j_same, k_same, in_window)."""
        return {asked: self.rule(*asked) for asked in product((True, False), repeat=3)}

    @cached_property
    def cases(self) -> tuple[Case, ...]:
        """The rule's lines in the order that a textbook lists them: outside, mixed, alike."""
        asked = sorted(self.table, key=lambda key: (self.table[key] != OUTSIDE, key[0] == key[1]))
        return tuple(dict.fromkeys(self.table[key] for key in asked))

    @cached_property
    def has_window(self) -> bool:
        return OUTSIDE in self.cases

    @cached_property
    def uses_classes(self) -> bool:
        return self.by_gradient or len(self.cases) > 1

    @cached_property
    def has_epsilon(self) -> bool:
        return any(case.by_epsilon for case in self.cases)


VARIANTS = {
    "lvq1": Variant("LVQ1", "Pulls the nearest prototype if its class is the sample's, and pushes it if not.", lvq1),
    "lvq2": Variant(
        "LVQ2", "Moves the nearest two, and only for a sample near their border. Also called LVQ2.1.", lvq2
    ),
    "lvq3": Variant("LVQ3", "LVQ2, plus a gentle pull when the nearest two both have the sample's class.", lvq3),
    "lvq2-original": Variant(
        "LVQ2, one-sided original", "LVQ2, but only when the nearest prototype has the other class.", lvq2_original
    ),
    "lvq3-pak": Variant("LVQ3 as in LVQ_PAK and R", "LVQ3, with the ε step outside the window too.", lvq3_pak),
    "lvq3-printed": Variant(
        "LVQ3 with Wikipedia's sign", "LVQ3, but the ε step pushes the nearest prototype.", lvq3_printed
    ),
    "olvq1": Variant("OLVQ1", "LVQ1, where each prototype adapts a learning rate of its own.", lvq1, own_rates=True),
    "vq": Variant("VQ (ignores labels)", "Always pulls the nearest prototype, whatever its class.", vq),
    "glvq": Variant(
        "GLVQ", "Pulls the nearest of the same class and pushes the nearest other, down a cost.", glvq, by_gradient=True
    ),
    "gmlvq": Variant(
        "GMLVQ (learns the distance)",
        "GLVQ, and it also learns which directions count in the distance.",
        glvq,
        by_gradient=True,
        learns_distance=True,
    ),
}
