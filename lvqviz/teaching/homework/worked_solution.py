"""The worked solution of a run: what is given, every step's arithmetic, each epoch's result, and the queries."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import repeat

import numpy as np

from lvqviz import limits
from lvqviz.core.window import threshold
from lvqviz.data.wording import counted, isolated
from lvqviz.explain.classifying import Classified
from lvqviz.explain.explainers import explainer
from lvqviz.explain.markup import Child, Html, join, tag
from lvqviz.explain.mathml import equation, formula
from lvqviz.explain.notation import Notation, class_letters
from lvqviz.explain.numbers import coordinates, short
from lvqviz.explain.rates import schedule_sentence
from lvqviz.explain.sentences import ending
from lvqviz.explain.step_context import StepContext
from lvqviz.runs.trained import Trained
from lvqviz.teaching.worksheet import NAME_LINE, blanks, rule_reminder

MOST_STEPS = 200
MOST_EPOCHS = 200
MOST_SAMPLE_NUMBERS = 1_000  # samples × features
MOST_CHARACTERS = 1_500_000  # of HTML for the steps; the epochs and the queries get a third of that each


def solution(trained: Trained, first: int = 1, last: int = limits.STEPS, decimals: int | None = None) -> Html:
    """Steps `first` to `last`, counted from 1, with results to so many `decimals`.

    Its size is bounded, and it says what it had to leave out.
    """
    notation, steps = replace(Notation.of(trained), chosen_decimals=decimals), range(len(trained.run))[first - 1 : last]
    sections = (section(trained, notation, steps) for section in (_given, _steps, _epochs))
    return tag("article.lvq-solution", sections, _queries(trained, notation))


def blank_sheet(trained: Trained, first: int, last: int) -> Html:
    """The same steps as a task, with a table to fill in."""
    notation, steps = Notation.of(trained), range(len(trained.run))[first - 1 : last]

    def sample(t: int) -> Child:
        return f"Step {t + 1:,}", tag("br"), _turn(trained, t)

    def question(vector: Sequence[float], name: str) -> Html:
        x = trained.points.scaled(np.array(vector)).tolist()
        return tag("p", isolated(name), f" {coordinates(short(value, 10) for value in x)}: {'_' * 20}")

    table = tag("h2", "Work out each step"), blanks(trained.rule, map(sample, steps[:MOST_STEPS]))
    asked = [question(*query) for query in _named_queries(trained)]
    to_classify = asked and (tag("h2", f"Classify after {counted(len(trained.run), 'step')}"), asked)
    task = _given(trained, notation, steps), table, to_classify
    return tag("article.lvq-solution.lvq-sheet", tag("p", NAME_LINE), task)


def _named_queries(trained: Trained) -> list[tuple[Sequence[float], str]]:
    given = trained.experiment.exercise
    return list(zip(given.queries, given.query_names or repeat(""), strict=False)) if given else []


def _sample_name(trained: Trained, row: int) -> str:
    typed, number = trained.sample_name(row)
    return isolated(typed) or str(number)


def _turn(trained: Trained, t: int) -> Html:
    sample = _sample_name(trained, int(trained.training.order[t]))
    return tag("small", f"epoch {t // trained.schedule.epoch_length + 1:,}, sample {sample}")


def _given(trained: Trained, notation: Notation, steps: range) -> Html:
    when = f"before step {steps.start + 1:,}" if steps.start else "at the start"
    rounding = (
        f"Training keeps every digit. Results have {counted(max(notation.decimals, 0), 'decimal')}, or a few more "
        "where that makes them exact or tells them apart."
    )
    start = tag("h3", f"Prototypes {when}"), notation.positions(trained.run.prototypes_at(steps.start))
    facts = (
        tag("p", _rule(trained)),
        rule_reminder(trained.rule),
        _samples(trained, notation, steps),
        start,
        _classes(notation),
    )
    return tag("section", tag("h2", "Given"), facts, tag("p.lvq-aside", rounding))


def _rule(trained: Trained) -> Child:
    settings, rule = trained.experiment.settings, trained.experiment.settings.rule
    w, s = equation("w", short(rule.window)), equation("s", short(threshold(rule.window)))
    parameters = {
        "window": ("; window width ", w, ", so ", s),
        "epsilon": ("; ", equation("ε", short(rule.epsilon))),
        "beta": rule.beta > 0 and ("; ", equation("β", short(rule.beta))),
        "metric_rate": (
            "; Ω starts at ",
            formula("I / √ D"),
            f", and learns at {short(rule.metric_rate).text} times α",
        ),
    }
    given = equation("α", short(settings.alpha)), [parameters[name] for name in rule.parameters]
    stop = (
        f" Training stops once an epoch moves no prototype by more than {short(settings.tolerance).text} R, "
        "where R is the RMS distance of the samples from their mean."
    )
    return (
        (tag("b", rule.title), " with learning rate ", given, "."),
        not rule.own_rates and schedule_sentence(trained.schedule),
        settings.tolerance > 0 and stop,
        trained.schedule.least > 0
        and f" An epoch is run only while its α is above {short(settings.least_alpha).text}.",
        settings.scaled_how and f" The features are {settings.scaled_how}, and all numbers below are on that scale.",
    )


def _samples(trained: Trained, notation: Notation, steps: range) -> Child:
    """The samples and their order. Of too many samples, those that the steps show are listed, as far as they fit."""
    training, count = trained.training, len(trained.training.y)
    order, most = training.order[steps[:MOST_STEPS]].tolist(), MOST_SAMPLE_NUMBERS // trained.points.dimensions
    rows = range(count) if count <= most else sorted(list(dict.fromkeys(order))[:most])

    name = partial(_sample_name, trained)

    def item(row: int) -> Html:
        place = coordinates(short(value, 10) for value in training.X[row].tolist())
        return tag("li", tag("small", name(row), ":"), f" {place} ", notation.of_class("", int(training.y[row])))

    epoch = training.order[: training.epoch_length]
    repeats = len(epoch) <= MOST_STEPS and np.array_equal(np.resize(epoch, len(training.order)), training.order)
    scope = "in each epoch" if repeats else f"from step {steps.start + 1:,}"
    return (
        tag("h3", "Samples" if len(rows) == count else f"{len(rows):,} of the {count:,} samples"),
        tag("ul.lvq-positions", map(item, rows)),
        tag("p", f"Their order {scope}: {', '.join(map(name, epoch.tolist() if repeats else order))}."),
    )


def _classes(notation: Notation) -> Html | None:
    """Which class each prototype has, unless every name shows it."""
    by_class: dict[str, list[str]] = {}
    for name, (label, _) in zip(notation.names, notation.members, strict=True):
        by_class.setdefault(notation.class_names[label], []).append(name)
    if not notation.has_classes or (
        class_letters(notation.class_names) == notation.class_names and not any(notation.typed_names.values())
    ):
        return None
    return tag("p", " ".join(f"Class {isolated(it)}: {', '.join(map(isolated, by_class[it]))}." for it in by_class))


def _steps(trained: Trained, notation: Notation, steps: range) -> Html:
    def solved(t: int) -> Html:
        told = explainer(StepContext.of_run(trained, notation, t, trained.run.model_at(t)), on_paper=True)
        heading = tag("h3", f"Step {t + 1:,} ", _turn(trained, t))
        # In a table by feature, the new position is already the update's last column.
        after = notation.fits_whole and tag("div.lvq-after", notation.positions(trained.run.prototypes_at(t + 1)))
        sentence = tag("p.lvq-answer", told.sentences()["move"])
        return tag("section.lvq-solved", heading, sentence, told.working(), after, data_step=t + 1)

    shown = _as_many_as_fit(map(solved, steps[:MOST_STEPS]), MOST_CHARACTERS)
    t = steps.start + len(shown)
    rest = t < steps.stop and f"The page is full after step {t:,}. Choose {t + 1:,} as the first step to go on."
    return tag("section", tag("h2", "Steps"), tag("div.lvq-solved-steps", shown), rest and tag("p.lvq-left-out", rest))


def _epochs(trained: Trained, notation: Notation, steps: range) -> Html:
    """The prototypes after each epoch that ends within `steps`, and after the last of the steps."""
    run, schedule, length = trained.run, trained.schedule, trained.schedule.epoch_length

    def block(end: int) -> Html:
        epoch, rest = divmod(end, length)
        title, rate = f"After step {end:,} " if rest or not end else f"After epoch {epoch:,} ", ""
        if end and not run.rule.own_rates:
            high, low = (float(run.training.alpha[t]) / schedule.unit for t in ((end - 1) // length * length, end - 1))
            rate = equation("α", short(high)) if high == low else f"α from {short(high).text} to {short(low).text}"
        return tag("div.lvq-epoch", tag("h3", title, tag("small", rate)), notation.positions(run.prototypes_at(end)))

    ends = range((steps.start // length + 1) * length, steps.stop, length)
    blocks = _as_many_as_fit(map(block, ends[:MOST_EPOCHS]), MOST_CHARACTERS / 3)
    if rest := ends[len(blocks) :]:
        left_out = f"{counted(len(rest), 'epoch')} left out for room, from epoch {rest[0] // length:,}."
        blocks.append(tag("p.lvq-left-out", left_out))
    early_end = steps.stop == len(run) < schedule.steps and tag("p", ending(trained))
    epochs = tag("div.lvq-epochs", blocks, block(steps.stop))
    return tag("section", tag("h2", "Prototypes after each epoch"), epochs, early_end)


def _queries(trained: Trained, notation: Notation) -> Html | None:
    queries, length, html = _named_queries(trained), len(trained.run), Html()
    if not queries:
        return None
    model = trained.run.model_at(length)
    for number, (vector, name) in enumerate(queries, 1):
        title, has_room = name or ("" if notation.fits_whole else f"Vector {number}"), len(html) <= MOST_CHARACTERS / 3
        html = join(html, Classified(notation, model, trained.points, vector).html(title, has_room))
    title = f"Classified after all {counted(length, 'step')}" if length > 1 else "Classified"
    return tag("section", tag("h2", title), tag("div.lvq-solved-steps", html))


def _as_many_as_fit(blocks: Iterable[Html], characters: float) -> list[Html]:
    """The first blocks, up to and including the one that passes this many characters."""
    kept = []
    for block in blocks:
        kept.append(block)
        if (characters := characters - len(block)) < 0:
            break
    return kept
