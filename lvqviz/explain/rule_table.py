"""A rule as a table with a line for each of its cases."""

from collections.abc import Sequence
from functools import lru_cache

from lvqviz.core.rules import Rule
from lvqviz.core.step import PULL, Case
from lvqviz.core.variants import is_whole_table
from lvqviz.explain.explainer import term_tip
from lvqviz.explain.markup import Child, Html, button, tag
from lvqviz.explain.sentences import VERBS
from lvqviz.explain.step_context import StepContext

JUMP_TIP = "Goes to the next step where this happens."


def effect(case: Case, rule: Rule) -> str:
    """What a case does, as on the slide: "pull j, push k"."""
    if case.j == case.k == PULL and len(case.by_epsilon) != 1:
        return "pull both at ε·α" if case.by_epsilon else "pull both"
    moves = [(f"{VERBS[sign]} {role}", role) for role, sign in zip(rule.roles, (case.j, case.k), strict=True) if sign]
    if len(case.by_epsilon) == 2:
        return f"{moves[0][0]}, {moves[1][0]}, both at ε·α"
    return ", ".join(f"{move} at ε·α" if role in case.by_epsilon else move for move, role in moves) or "nothing"


def rule_table(
    rule: Rule, context: StepContext | None = None, counts: Sequence[int] | None = None, origin: Rule | None = None
) -> Html:
    """The line that fires in `context` is lit, and those that differ from `origin` are marked.

    A run gives the `counts` of its cases so far, and each line then leads to its next step.
    """
    fired, classes = None, None
    if context:
        step = context.step
        fired, classes = step.case, (context.is_same(step.j), step.k is not None and context.is_same(step.k))
    numbers = (f"{count:,}" if count else "" for count in counts or ())
    return Html(_table_without_counts(rule, fired, classes, bool(counts), origin).format(*numbers))


@lru_cache(maxsize=256)  # Every Frame has this table, and little but its counts changes.
def _table_without_counts(
    rule: Rule, fired: Case | None, classes: tuple[bool, bool] | None, has_counts: bool, origin: Rule | None
) -> str:
    """`classes` says whether j and k have the sample's class. Each count is left as {}."""
    changed = changed_cases(rule, origin) if origin else set()
    # A line that the classes allow is ruled out only by the window, which is a phase later.
    allowed = [rule.table[*classes, inside] for inside in (True, False)] if classes else []
    rows = []
    for number, case in enumerate(rule.cases):
        cells: list[Child] = [case.when, effect(case, rule)]
        if has_counts:
            cells = [button(case.when, data_player="jump", value=number, title=JUMP_TIP), cells[1], "{}"]
        ruled_out = None if fired in (None, case) else "window" if case in allowed else "nearest"
        mark = {"data_mark": f"case-{number}", "tabindex": 0 if fired and not has_counts else None}
        facts = {"data_fired": case == fired, "data_ruled_out": ruled_out, "data_changed": case in changed}
        rows.append(tag("tr", [tag("td", cell) for cell in cells], **mark, **facts))
    name = term_tip(rule.title, "case") if fired or has_counts else rule.title
    heading = [name, "moves", "so far"][: 2 + has_counts]
    key = tag("caption", tag("span", f"not as in {origin.title}", data_changed=True)) if origin and changed else None
    head = tag("thead", tag("tr", [tag("th", title) for title in heading]))
    return tag("table.lvq-cases", key, head, tag("tbody", rows), data_testid="lvq-rule")


def changed_cases(rule: Rule, origin: Rule) -> set[Case]:
    if not (is_whole_table(rule) and is_whole_table(origin)):
        return set()
    return {case for asked, case in rule.table.items() if effect(case, rule) != effect(origin.table[asked], rule)}
