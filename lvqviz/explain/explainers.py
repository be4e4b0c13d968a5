"""The explainer for each kind of Rule."""

from lvqviz.core.gradient import GradientRule
from lvqviz.core.rules import Rule
from lvqviz.explain.explainer import Explainer
from lvqviz.explain.gradient_rules import GradientExplainer
from lvqviz.explain.step_context import StepContext
from lvqviz.explain.table_rules import TableExplainer

EXPLAINERS: dict[type[Rule], type[Explainer]] = {Rule: TableExplainer, GradientRule: GradientExplainer}


def explainer(context: StepContext, on_paper: bool = False) -> Explainer:
    return EXPLAINERS[type(context.rule)](context, on_paper)
