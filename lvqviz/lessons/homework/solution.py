"""The worked solution of a run: what is given, every step's arithmetic, each epoch's result, and the queries."""

from dataclasses import replace
from html import escape
from string import digits

import numpy as np

from lvqviz.core.window import threshold
from lvqviz.data.dataset import DataError
from lvqviz.data.wording import counted, isolated
from lvqviz.experiment.points import exercise
from lvqviz.experiment.trained import Trained
from lvqviz.view.classifying import checked_step, classified
from lvqviz.view.explain.explanation import explain
from lvqviz.view.explain.mathml import formula
from lvqviz.view.explain.numbers import relation, short
from lvqviz.view.explain.sentences import ending, sentences
from lvqviz.view.explain.vectors import coordinates, fits_whole, positions
from lvqviz.view.frame import RunFrames
from lvqviz.view.markup import Html, join, tag
from lvqviz.view.step_context import Notation, RateSchedule, StepContext

MOST_DECIMALS = 10
MOST_STEPS = 200
MOST_EPOCHS = 200
MOST_SAMPLE_NUMBERS = 1_000  # samples × features
MOST_CHARACTERS = 1_500_000  # of HTML for the steps; the epochs and the queries get a third of that each

RATES = {
    "linear": "α_t = α ( T − t ) / T",
    "inverse": "α_t = α c / ( c + t )",
    "epoch-linear": "α_t = α ( E − e ) / E",
    "epoch-factor": "α_t = α · factor^e",
}


def solution(run_frames: RunFrames, first: int = 1, last: int | None = None, decimals: int | None = None) -> str:
    """An HTML fragment on steps `first` to `last`, counted from 1, with results to so many `decimals`.

    Its size is bounded, and it says what it had to leave out. Raises DataError for a range that is not in the run.
    """
    trained, schedule = run_frames.trained, run_frames.rate_schedule
    last = len(trained.run) if last is None else checked_step(run_frames, last)
    if not 1 <= first <= max(last, 1):
        raise DataError(f"The first step must be from 1 to {last:,}.")
    if decimals is not None and not 0 <= decimals <= MOST_DECIMALS:
        raise DataError(f"The number of decimals must be from 0 to {MOST_DECIMALS}.")
    notation = replace(run_frames.notation, chosen_decimals=decimals)
    steps = range(first - 1, last)
    parts = (
        _given(trained, notation, schedule, steps),
        _steps(trained, notation, schedule, steps),
        _epochs(trained, notation, schedule, steps),
        _queries(trained, notation),
    )
    return f'<article class="lvq-solution">{"".join(parts)}</article>'


def _equation(symbol: str, value: float) -> str:
    shown = short(value)
    return formula(symbol, relation(shown), shown)


def _rule(trained: Trained, schedule: RateSchedule) -> str:
    settings, variant = trained.experiment.settings, trained.run.variant
    given = [f"learning rate {_equation('α', settings.alpha)}"]
    if variant.has_window:
        given.append(f"window width {_equation('w', settings.window)}, so {_equation('s', threshold(settings.window))}")
    given += [_equation("ε", settings.epsilon)] * variant.has_epsilon
    given += [_equation("β", settings.beta)] * bool(variant.by_gradient and settings.beta)
    if variant.learns_distance:
        given.append(f"Ω starts at {formula('I / √ D')}, and learns at {short(settings.metric_rate).text} times α")
    text = f"<b>{escape(variant.title)}</b> with {'; '.join(given)}."
    if schedule.schedule in RATES and not variant.own_rates:
        counts = {
            "linear": f"t counts the steps from 0 and {_equation('T', schedule.steps)}",
            "inverse": f"t counts the steps from 0 and {_equation('c', schedule.steps / 100)}",
            "epoch-linear": f"e counts the epochs from 0 and {_equation('E', schedule.epochs)}",
            "epoch-factor": f"e counts the epochs from 0 and {_equation('factor', schedule.decay)}",
        }
        text += f" The rate falls as {formula(RATES[schedule.schedule])}, where {counts[schedule.schedule]}."
    if settings.tolerance:
        text += f" Training stops once an epoch moves no prototype by more than {short(settings.tolerance).text} R, "
        text += "where R is the RMS distance of the samples from their mean."
    return text + " The features are standardised, and all numbers below are on that scale." * settings.standardise


def _samples(trained: Trained, notation: Notation, steps: range) -> Html:
    """The samples and their order. Of too many samples, those that the steps show are listed, as far as they fit."""
    points, inputs = trained.points, trained.inputs
    order, most = inputs.order[steps[:MOST_STEPS]].tolist(), MOST_SAMPLE_NUMBERS // points.dimensions
    rows = range(len(inputs.y)) if len(inputs.y) <= most else sorted(list(dict.fromkeys(order))[:most])

    def name(row: int) -> str:
        point = int(points.training_ids[row])
        return isolated(points.name(point)) or str(point + 1)

    def item(row: int) -> Html:
        of_class = Html(notation.class_html(int(inputs.y[row]))) if notation.has_classes else None
        place = coordinates(short(value, 10) for value in inputs.X[row].tolist())
        return tag("li", tag("small", name(row), ":"), f" {place} ", of_class)

    epoch = inputs.order[: trained.epoch_length]
    repeats = len(epoch) <= MOST_STEPS and np.array_equal(np.resize(epoch, len(inputs.order)), inputs.order)
    scope = "in each epoch" if repeats else f"from step {steps.start + 1:,}"
    turns = ", ".join(map(name, epoch.tolist() if repeats else order))
    return join(
        tag("h3", "Samples" if len(rows) == len(inputs.y) else f"{len(rows):,} of the {len(inputs.y):,} samples"),
        tag("ul.lvq-positions", map(item, rows)),
        tag("p", f"Their order {scope}: {turns}."),
    )


def _classes(notation: Notation) -> str:
    """Which class each prototype has, unless every name shows it."""
    members = [
        (name, notation.class_names[label]) for name, (label, _) in zip(notation.names, notation.members, strict=True)
    ]
    if not notation.has_classes or all(name.rstrip(digits) == of_class for name, of_class in members):
        return ""
    told = (
        f"{isolated(of_class)}: {', '.join(isolated(name) for name, it in members if it == of_class)}"
        for of_class in dict.fromkeys(it for _, it in members)
    )
    return f"<p>{escape('Class ' + '. Class '.join(told))}.</p>"


def _given(trained: Trained, notation: Notation, schedule: RateSchedule, steps: range) -> str:
    when = f"before step {steps.start + 1:,}" if steps.start else "at the start"
    return (
        f"<section><h2>Given</h2><p>{_rule(trained, schedule)}</p>{_samples(trained, notation, steps)}"
        f"<h3>Prototypes {when}</h3>{positions(notation, trained.run.prototypes_at(steps.start))}{_classes(notation)}"
        f'<p class="lvq-aside">Training keeps every digit. Results have {counted(max(notation.decimals, 0), "decimal")}'
        ", or a few more where that makes them exact or tells them apart. Terms have the digits that their result "
        "needs.</p></section>"
    )


def _steps(trained: Trained, notation: Notation, schedule: RateSchedule, steps: range) -> str:
    html, shown = "", 0
    for t in steps[:MOST_STEPS]:
        context = StepContext.of(trained, t, notation, schedule)
        epoch, sample = divmod(t, schedule.epoch_length)
        where = f"epoch {epoch + 1:,}, sample {sample + 1:,} of {schedule.epoch_length:,}"
        sentence, working = sentences(context)["move"], explain(context, None, on_paper=True).working
        html += (
            f'<section class="lvq-solved" data-step="{t + 1}"><h3>Step {t + 1:,} <small>{where}</small></h3>'
            f'<p class="lvq-answer">{escape(sentence)}</p>{working}'
        )
        # In a table by feature, the new position is already the update's last column.
        after = f'<div class="lvq-after">{positions(notation, trained.run.prototypes_at(t + 1))}</div>'
        html += f"{after * fits_whole(notation)}</section>"
        shown += 1
        if len(html) > MOST_CHARACTERS:
            break
    rest = ""
    if shown < len(steps):
        rest = _left_out(
            f"The page is full after step {steps[shown]:,}. Choose {steps[shown] + 1:,} as the first step to go on."
        )
    return f'<section><h2>Steps</h2><div class="lvq-solved-steps">{html}</div>{rest}</section>'


def _epochs(trained: Trained, notation: Notation, schedule: RateSchedule, steps: range) -> str:
    """The prototypes after each epoch that ends within `steps`, and after the last of the steps."""
    run, length = trained.run, schedule.epoch_length

    def block(end: int) -> str:
        epoch, rest = divmod(end, length)
        title = f"After step {end:,}" if rest or not end else f"After epoch {epoch:,}"
        rate = ""
        if end and not run.variant.own_rates:
            start = (end - 1) // length * length
            high, low = (float(trained.inputs.alpha[t]) / schedule.unit for t in (start, end - 1))
            rate = _equation("α", high) if high == low else f"α from {short(high).text} to {short(low).text}"
        table = positions(notation, run.prototypes_at(end))
        return f'<div class="lvq-epoch"><h3>{title} <small>{rate}</small></h3>{table}</div>'

    ends, html, shown = range((steps.start // length + 1) * length, steps.stop, length), "", 0
    while shown < min(len(ends), MOST_EPOCHS) and len(html) <= MOST_CHARACTERS / 3:
        html += block(ends[shown])
        shown += 1
    if shown < len(ends):
        html += _left_out(
            f"{counted(len(ends) - shown, 'epoch')} left out for room, from epoch {ends[shown] // length:,}."
        )
    is_shrinking = schedule.schedule != "constant" or run.variant.own_rates
    end = f"<p>{ending(run.end, len(run), is_shrinking)}</p>" * (steps.stop == len(run) < schedule.steps)
    html += block(steps.stop)
    return f'<section><h2>Prototypes after each epoch</h2><div class="lvq-epochs">{html}</div>{end}</section>'


def _queries(trained: Trained, notation: Notation) -> str:
    given, html = exercise(trained.experiment), ""
    if not given or not given.queries:
        return ""
    learner = trained.run.learner_at(len(trained.run))
    for number, vector in enumerate(given.queries):
        name = given.query_names[number] if given.query_names else ""
        name = name or f"Vector {number + 1}" * (not fits_whole(notation))
        has_room = len(html) <= MOST_CHARACTERS / 3
        html += classified(notation, learner, trained.points, np.array(vector), name, has_room).html
    title = f"Classified after all {counted(len(trained.run), 'step')}" if len(trained.run) > 1 else "Classified"
    return f'<section><h2>{title}</h2><div class="lvq-solved-steps">{html}</div></section>'


def _left_out(sentence: str) -> str:
    return f'<p class="lvq-left-out">{sentence}</p>'
