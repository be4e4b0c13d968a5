"""A Step in HTML: a short summary, and the numbered lines of its rule with all their arithmetic.

An element with data-from="phase" gives something away, and the player holds it back until that phase.
One with data-mark stands for that mark on the stage.
"""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from lvqviz.core.gradient import GradientLearner
from lvqviz.core.learner import Learner
from lvqviz.core.nearest import distances_to
from lvqviz.core.rules import VARIANTS, Case, Variant
from lvqviz.core.step import Step
from lvqviz.view.explain import gradient_terms
from lvqviz.view.explain.distances import Distances
from lvqviz.view.explain.mathml import formula
from lvqviz.view.explain.numbers import decimals_for, relation, show
from lvqviz.view.explain.sentences import VERBS, effect
from lvqviz.view.explain.update import move_lines, rate_line
from lvqviz.view.explain.vectors import by_feature, coordinates, fits_whole, rounded
from lvqviz.view.explain.window_condition import window_working
from lvqviz.view.step_context import Notation, StepContext

TERMS = {
    "sample": "One training point x with its class. Each step shows the prototypes one sample.",
    "nearest": "The nearest prototype, the winner, gives a point its predicted class.",
    "window": "The zone about the border between j and k where their distances are nearly equal.",
    "case": "A pull moves a prototype towards the sample, and a push moves it straight away.",
    "cost": "μ is below 0 when the sample is classified right. Training lowers its mean.",
    "update": "Each moving prototype changes by a fraction of its offset from the sample.",
    "unit": "R is the RMS distance of the training points from their mean. The factor R²/2 makes α suit any scale.",
}
SIGN_NOTES = {
    "lvq3": ("Wikipedia prints a minus for <b>w</b><sub>j</sub> here; Kohonen's program pulls both.", "lvq3-printed"),
    "lvq3-printed": ("This is Wikipedia's sign; Kohonen's program pulls both.", "lvq3"),
}

Line = tuple[str, str]  # its phase and its HTML


class Explanation(NamedTuple):
    summary: str  # who is nearest, the window's gauge or μ, and the case that fired
    working: str  # every number


def explain(context: StepContext, counts: Sequence[int] | None, on_paper: bool = False) -> Explanation:
    """`counts` is how often each case has fired so far.

    `on_paper` is for print: the working has every prototype's distance, only the case that fired, and no controls.
    """
    step, learner, notation = context.step, context.learner, context.notation
    roles = {index: role for role, index, _ in context.nearest}
    distances = Distances(notation, learner, step.x, roles, context.label, on_paper)
    # With fewer decimals than the sample has, one of its numbers would seem to change in the later lines.
    decimals = min(distances.point[0].decimals, notation.decimals + 1)

    def term(text: str, name: str) -> str:
        return f'<b class="lvq-term">{text}</b>' if on_paper else _term(text, name)

    nearest = "Nearest of each kind" if step.gradient else "Nearest two" if len(roles) > 1 else "Nearest"
    measure = f"{term(nearest, 'nearest')}, by {distances.definition}{distances.metric}"
    brief = [("nearest", term("Nearest", "nearest") + _from("nearest", _picked(context, distances)))]
    lines = [
        ("sample", f"{term('Sample', 'sample')} {_sample(context, distances)}"),
        ("nearest", measure + _from("nearest", distances.working)),
    ]
    moves = "".join(move_lines(context, move, decimals) for move in step.moves)
    fired = term("Case", "case") + _from("move", _fired(context))

    if step.gradient and isinstance(learner, GradientLearner):
        verdict, working = gradient_terms.cost(context, step.gradient)
        if moves:
            working += gradient_terms.weights(context, learner, step.gradient)
            moves += gradient_terms.omega_update(context, learner, step.gradient)
        # The cost takes the third phase, which other rules spend on the window.
        brief.append(("window", term("Cost", "cost") + _from("window", verdict)))
        lines.append(("window", term("Cost", "cost") + _from("window", working)))
    else:
        if learner.variant.has_window:
            verdict, working = window_working(context, decimals)
            test = formula("d_j / d_k > s = ( 1 − w ) / ( 1 + w )")
            brief.append(("window", term("Window", "window") + _from("window", verdict)))
            lines.append(("window", f"{term('Window', 'window')}: is {test}?{_from('window', working)}"))
        lines.append(("move", fired if on_paper else cases(learner.variant, counts, step.case)))

    update = (
        f"{rate_line(context)}{moves}{'' if on_paper else _sign_note(context)}"
        if moves
        else "<div>No prototype moves.</div>"
    )
    lines.append(("move", term("Update", "unit" if step.gradient else "update") + _from("move", update, "lvq-update")))
    return Explanation(_listed("ul", "lvq-summary", [*brief, ("move", fired)]), _listed("ol", "lvq-steps", lines))


def overview(notation: Notation, learner: Learner, counts: Sequence[int]) -> str:
    """What stands in the panel when no single step does: in fast play, and at the end."""
    metric = "" if learner.omega is None else gradient_terms.relevances(notation, learner.omega)
    return f'<div class="lvq-overview">{cases(learner.variant, counts, None)}{metric}</div>'


def cases(variant: Variant, counts: Sequence[int] | None, fired: Case | None) -> str:
    rows = "".join(
        f"<tr{' data-fired' * (case == fired)}><td>{escape(case.when)}</td><td>{effect(case, variant)}</td>"
        + (f"<td>{counts[index]:,}</td></tr>" if counts is not None else "</tr>")
        for index, case in enumerate(variant.cases)
    )
    heading = f"<th>{_term('Case', 'case')}</th><th>what moves</th>{'<th>so far</th>' * (counts is not None)}"
    return f'<table class="lvq-cases"><thead><tr>{heading}</tr></thead><tbody>{rows}</tbody></table>'


def prototype_table(notation: Notation, learner: Learner, step: Step | None) -> str:
    """Every prototype's position and, during a step, its distance. Positions that fit whole get their new ones too."""
    named = [(notation.prototype_html(index), rounded(notation, w)) for index, w in enumerate(learner.prototypes)]
    title, distances = "distance" + "²" * learner.variant.by_gradient, []
    if step:
        for distance in distances_to(step.x[None], learner.prototypes, learner.omega)[0].tolist():
            shown = (
                show(distance**2, decimals_for(distance**2, 4)) if step.gradient else show(distance, notation.decimals)
            )
            distances.append(_from("nearest", shown.text))
    if not fits_whole(notation):
        return by_feature(notation, "The prototypes", named, [title, *distances] if step else ())

    heading = "<th>prototype</th><th>position</th>"
    rows = [f"<td>{name}</td><td>{coordinates(place)}</td>" for name, place in named]
    if step:
        heading += f"<th>{title}</th><th>new position</th>"
        after = {move.prototype: coordinates(rounded(notation, move.after)) for move in step.moves}
        for index, cell in enumerate(distances):
            rows[index] += f"<td>{cell}</td><td>{_from('move', after.get(index, 'same'))}</td>"
    body = "</tr><tr>".join(rows)
    return f'<table class="lvq-table"><thead><tr>{heading}</tr></thead><tbody><tr>{body}</tr></tbody></table>'


def _term(text: str, term: str) -> str:
    return f'<dfn tabindex="0" data-tip="{TERMS[term]}">{text}</dfn>'


def _from(phase: str, html: str, kind: str = "") -> str:
    return f'<div data-from="{phase}" class="{kind}">{html}</div>'


def _listed(tag: str, kind: str, lines: Sequence[Line]) -> str:
    items = "".join(f'<li data-phase="{phase}">{line}</li>' for phase, line in lines)
    return f'<{tag} class="{kind}">{items}</{tag}>'


def _sample(context: StepContext, distances: Distances) -> str:
    notation, x = context.notation, distances.point
    vector = f"{formula('*x', relation(*x))} {coordinates(x)}" if fits_whole(notation) else formula("*x")
    name = f"{escape(context.sample_name)}: " if context.sample_name else ""
    of_class = f", class {notation.class_html(context.label)}" * notation.has_classes
    return f'<span data-mark="sample">{name}{vector}{of_class}</span>'


def _picked(context: StepContext, distances: Distances) -> str:
    picked = [
        f'<span data-mark="{role.lower()}">{formula(role, "=")} {context.notation.prototype_html(index)}</span>'
        for role, index, _ in context.nearest
    ]
    if len(picked) == 1:
        distance = distances.result(context.step.j)
        picked.append(f'<span data-mark="j">{formula("d_j", relation(distance), distance)}</span>')
    return " ".join(picked) + " <small>by a tie</small>" * bool(distances.ties)


def _fired(context: StepContext) -> str:
    step = context.step
    moves = " ".join(
        f'<span data-mark="move-{context.role(move.prototype).lower()}">'
        f"{VERBS[move.sign]} {context.notation.prototype_html(move.prototype)}</span>"
        for move in step.moves
    )
    rate = " <span>at ε·α</span>" * step.case.by_epsilon
    when = f"<span>{escape(step.case.when)}:</span> " * (len(context.learner.variant.cases) > 1)
    return f'<div class="lvq-fired">{when}{moves or "<span>nothing moves</span>"}{rate}</div>'


def _sign_note(context: StepContext) -> str:
    for name, (note, other) in SIGN_NOTES.items():
        if context.step.case.by_epsilon and context.learner.variant == VARIANTS[name]:
            action = "Use Wikipedia's sign" if other == "lvq3-printed" else "Pull both"
            button = f'<button type="button" data-set="variant" value="{other}">{action}</button>'
            return f'<p class="lvq-aside">{note} {button}</p>'
    return ""
