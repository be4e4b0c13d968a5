"""Every named rule. To add one, give it a line here."""

from lvqviz.core.gradient import GradientRule
from lvqviz.core.rules import Rule, lvq1, lvq2, lvq2_original, lvq3, lvq3_pak, lvq3_printed, vq

_RULES = (
    Rule("lvq1", "LVQ1", "Pulls the nearest prototype if its class is the sample's, and pushes it if not.", lvq1),
    Rule("lvq2", "LVQ2", "Moves the nearest two, and only for a sample near their border. Also called LVQ2.1.", lvq2),
    Rule("lvq3", "LVQ3", "LVQ2, plus a gentle pull when the nearest two both have the sample's class.", lvq3),
    Rule(
        "lvq2-original",
        "LVQ2, one-sided original",
        "LVQ2, but only when the nearest prototype has the other class.",
        lvq2_original,
    ),
    Rule("lvq3-pak", "LVQ3 as in LVQ_PAK and R", "LVQ3, with the ε step outside the window too.", lvq3_pak),
    Rule(
        "lvq3-printed", "LVQ3 with Wikipedia's sign", "LVQ3, but the ε step pushes the nearest prototype.", lvq3_printed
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
