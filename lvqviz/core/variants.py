"""Every named rule. To add one, give it a line here."""

from lvqviz.core.gradient import GradientRule
from lvqviz.core.own_rules import LETTERS, OwnTable, letters_of
from lvqviz.core.rules import Rule, lvq1, lvq2, lvq2_hagan, lvq2_original, lvq3, lvq3_pak, lvq3_printed, vq

_RULES = (
    Rule("lvq1", "LVQ1", "Pulls the nearest prototype if its class is the sample's, and pushes it if not.", lvq1),
    Rule("lvq2", "LVQ2", "Moves the nearest two, and only for a sample near their border. Also called LVQ2.1.", lvq2),
    Rule("lvq3", "LVQ3", "LVQ2, plus a gentle pull when the nearest two both have the sample's class.", lvq3),
    Rule(
        "lvq2-original",
        "LVQ2, one-sided original",
        "Kohonen's first LVQ2: it acts only when the nearest prototype has the other class.",
        lvq2_original,
    ),
    Rule(
        "lvq3-pak", "LVQ3 as in LVQ_PAK and R", "LVQ_PAK, R and Weka take the ε step outside the window too.", lvq3_pak
    ),
    Rule(
        "lvq3-printed",
        "LVQ3 with Wikipedia's sign",
        "As Wikipedia prints it, the ε step pushes the nearest prototype.",
        lvq3_printed,
    ),
    Rule(
        "lvq2-hagan",
        "LVQ2 as in Hagan",
        "Hagan's Neural Network Design: LVQ1, and after a push the nearest of the sample's class is pulled.",
        lvq2_hagan,
        by_class="k",
    ),
    Rule("olvq1", "OLVQ1", "LVQ1, where each prototype adapts a learning rate of its own.", lvq1, own_rates=True),
    Rule("vq", "VQ (ignores labels)", "Always pulls the nearest prototype, whatever its class.", vq),
    GradientRule("glvq", "GLVQ", "Pulls the nearest of the same class and pushes the nearest other, down a cost."),
    GradientRule(
        "gmlvq",
        "GMLVQ (learns the distance)",
        "GLVQ, and it also learns which directions count in the distance.",
        learns_metric=True,
    ),
)
VARIANTS = {rule.name: rule for rule in _RULES}

OWN = "own"  # the variant of a rule that is given by its letters
# Tables that courses and programs use: the letters, a title, and where the table is met.
_PRESETS = (
    ("P0_P0_00_00_P0_P0_00_00", "Pull only", "LVQ1 without its push, to show what the push is for."),
    ("P0_P0_XP_X0_P0_P0_X0_X0", "One-sided LVQ2, else LVQ1", "As in NeuPy's LVQ2, and in Indonesian courses."),
    ("P0_PX_XP_X0_P0_P0_X0_X0", "LVQ2.1, else LVQ1", "As in NeuPy's LVQ21."),
    ("pp_P0_XP_X0_00_P0_xp_X0", "LVQ3 with a small step outside", "As in Indonesian courses."),
    ("P0_PX_XP_P0_P0_P0_P0_P0", "LVQ2.1, else pull the nearest", "As in a Chinese MATLAB textbook."),
)
PRESETS = {letters: Rule(letters, title, summary, OwnTable(letters)) for letters, title, summary in _PRESETS}


def is_whole_table(rule: Rule) -> bool:
    """Whether its letters say all that the rule does."""
    return type(rule) is Rule and not (rule.own_rates or rule.by_class)


_BY_LETTERS = {letters_of(rule): rule for rule in (*_RULES, *PRESETS.values()) if is_whole_table(rule)}


def rule_named(name: str) -> Rule:
    """For a variant's id or a table's letters. A table that has a name comes back under it. Raises KeyError."""
    if not LETTERS.fullmatch(name):
        return VARIANTS[name]
    return _BY_LETTERS.get(name) or Rule(name, "Your own rule", "A table of cases that you changed.", OwnTable(name))
