"""A Step as the numbered lines of its rule, in HTML.

Whatever carries data-from="phase" gives something away, and the player holds it back until that phase.
"""

import math
from collections.abc import Sequence
from html import escape

import numpy as np

from lvqviz.core.gradient import GradientLearner
from lvqviz.core.learner import Learner
from lvqviz.core.nearest import project
from lvqviz.core.rules import VARIANTS, Case, Variant
from lvqviz.core.step import Step
from lvqviz.view.explain import gradient_terms
from lvqviz.view.explain.mathml import formula
from lvqviz.view.explain.numbers import Shown, decimals_for, relation, show, worked
from lvqviz.view.explain.sentences import effect
from lvqviz.view.explain.update import move_lines, rate_line
from lvqviz.view.explain.window_condition import window_test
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


def explain(context: StepContext, counts: Sequence[int] | None) -> str:
    step, learner = context.step, context.learner
    x, distances = _distances(context)
    decimals = min(x[0].decimals, context.notation.decimals + 1)  # with fewer, a number would seem to change below
    sample = f"{_term('Sample', 'sample')} {formula('*x', relation(*x))} {_pair(x)}, class "
    lines = [("sample", sample + context.notation.class_html(context.label)), ("nearest", distances)]
    moves = "".join(move_lines(context, move, decimals) for move in step.moves)

    if step.gradient and isinstance(learner, GradientLearner):
        lines.append(("move", _term("Cost", "cost") + _from("move", gradient_terms.cost(context, step.gradient))))
        if moves:
            weights = gradient_terms.weights(context, learner, step.gradient)
            moves = weights + moves + gradient_terms.omega_update(context, learner, step.gradient)
    else:
        if learner.variant.has_window:
            test = f"{_term('Window', 'window')}: is {formula('d_j / d_k > s = ( 1 − w ) / ( 1 + w )')}?"
            lines.append(("window", test + _from("window", window_test(context, decimals))))
        lines.append(("move", cases(learner.variant, counts, step.case)))

    update = f"{rate_line(context)}{moves}{_sign_note(context)}" if moves else "<div>No prototype moves.</div>"
    lines.append(("move", _term("Update", "unit" if step.gradient else "update") + _from("move", update, "lvq-update")))
    items = "".join(f'<li data-phase="{phase}">{line}</li>' for phase, line in lines)
    return f'<ol class="lvq-steps">{items}</ol>'


def overview(learner: Learner, counts: Sequence[int]) -> str:
    """What stands in the panel when no single step does: in fast play, and at the end."""
    metric = "" if learner.omega is None else gradient_terms.relevances(learner.omega)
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
    def place(coordinates: Sequence[float]) -> str:
        return _pair([show(value, notation.decimals) for value in coordinates])

    heading = "<th>prototype</th><th>position</th>"
    rows = [
        f"<td>{notation.prototype_html(i)}</td><td>{place(w)}</td>" for i, w in enumerate(learner.prototypes.tolist())
    ]
    if step:
        heading += f"<th>distance{'²' * bool(step.gradient)}</th><th>new position</th>"
        distances = np.linalg.norm(project(step.x - learner.prototypes, learner.omega), axis=1).tolist()
        after = {move.prototype: place(move.after.tolist()) for move in step.moves}
        for index, distance in enumerate(distances):
            shown = (
                show(distance**2, decimals_for(distance**2, 4)) if step.gradient else show(distance, notation.decimals)
            )
            rows[index] += f"<td>{_from('nearest', shown.text)}</td><td>{_from('move', after.get(index, 'same'))}</td>"
    body = "</tr><tr>".join(rows)
    return f'<table class="lvq-table"><thead><tr>{heading}</tr></thead><tbody><tr>{body}</tr></tbody></table>'


def _term(text: str, term: str) -> str:
    return f'<dfn tabindex="0" data-tip="{TERMS[term]}">{text}</dfn>'


def _from(phase: str, html: str, kind: str = "") -> str:
    return f'<div data-from="{phase}" class="{kind}">{html}</div>'


def _pair(coordinates: Sequence[Shown]) -> str:
    return f"({coordinates[0].text}, {coordinates[1].text})"


def _distances(context: StepContext) -> tuple[list[Shown], str]:
    """The sample's coordinates as shown, and the line on its nearest prototypes."""
    step, learner, nearest, decimals = context.step, context.learner, context.nearest, context.notation.decimals
    exponent = 2 if step.gradient else 1
    metric = [1.0, 0.0, 0.0, 1.0] if learner.omega is None else (learner.omega.T @ learner.omega).ravel().tolist()

    def compute(x1: float, x2: float, *rest: float) -> list[float]:
        places, (a, b, c, d) = rest[:-4], rest[-4:]
        offsets = [(x1 - w1, x2 - w2) for w1, w2 in zip(places[::2], places[1::2], strict=True)]
        squared = [a * u * u + (b + c) * u * v + d * v * v for u, v in offsets]
        return squared if step.gradient else [math.sqrt(value) for value in squared]

    coordinates = step.x.tolist() + [value for _, index, _ in nearest for value in learner.prototypes[index].tolist()]
    shown, distances = worked(
        [(value, decimals) for value in coordinates] + [(value, 3) for value in metric],
        [distance**exponent for _, _, distance in nearest],
        decimals_for(max(distance for _, _, distance in nearest) ** 2, 3) if step.gradient else decimals,
        compute,
        alike=not step.gradient,
    )
    rows = "".join(
        f"<tr><td>{formula(role, '=')} {context.notation.prototype_html(index)}</td>"
        f"<td>{_pair(shown[2 + 2 * n : 4 + 2 * n])}</td><td>{'same' if context.is_same(index) else 'other'} class</td>"
        f"<td>{formula(f'd_{role}', relation(distances[n]), distances[n])}</td></tr>"
        for n, (role, index, _) in enumerate(nearest)
    )
    if learner.omega is not None:
        heading, measure = "Nearest of each kind", formula("d_i = ( *x − *w_i )^T Λ ( *x − *w_i )")
        measure += gradient_terms.relevances(learner.omega, shown[-1].decimals)
    elif step.gradient:
        heading, measure = "Nearest of each kind", formula("d_i = ‖ *x − *w_i ‖^2")
    else:
        heading, measure = "Nearest two" if len(nearest) > 1 else "Nearest", formula("d_i = ‖ *x − *w_i ‖")
    table = f'<table class="lvq-nearest" role="presentation">{rows}</table>{_tie_note(context)}'
    return shown[:2], f"{_term(heading, 'nearest')}, by {measure}{_from('nearest', table)}"


def _tie_note(context: StepContext) -> str:
    if context.step.gradient:
        return ""
    squared = np.square(context.step.x - context.learner.prototypes).sum(axis=1).tolist()
    tied = any(squared.count(squared[index]) > 1 for _, index, _ in context.nearest)
    return "<small>A tie goes to the prototype listed first.</small>" if tied else ""


def _sign_note(context: StepContext) -> str:
    for name, (note, other) in SIGN_NOTES.items():
        if context.step.case.by_epsilon and context.learner.variant == VARIANTS[name]:
            action = "Use Wikipedia's sign" if other == "lvq3-printed" else "Pull both"
            return f'<p class="lvq-aside">{note} <button type="button" data-variant="{other}">{action}</button></p>'
    return ""
