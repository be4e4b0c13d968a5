"""Finds the rules and settings of other courses that give a student's prototypes, and offers to switch to them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from lvqviz.core.loop import Loop
from lvqviz.core.variants import PRESETS, VARIANTS
from lvqviz.core.window import threshold, width_for
from lvqviz.data.wording import as_text
from lvqviz.explain.markup import Html, button, tag
from lvqviz.explain.numbers import short
from lvqviz.link.attachment import Attachment
from lvqviz.link.settings import SETTINGS
from lvqviz.runs.trained import Trained, UntrainableError, train_experiment
from lvqviz.teaching.exercise_reading import WINDOW_TESTS
from lvqviz.teaching.homework.slip_search import MOST_SEARCHED, Written

MOST_ENDS = 30  # the epochs after which a least α is tried


def offers(trained: Trained, attachment: Attachment | None, steps: int, written: Written) -> Iterator[Html]:
    """One for each change that leads to the `written` prototypes. The end of a run stands for the end of the other."""
    experiment, truth = trained.experiment, trained.run.prototypes_at(steps)
    for name, value, title in _alternatives(trained, steps):
        settings = experiment.settings.changed(name, value)
        with suppress(UntrainableError):
            other = train_experiment(replace(experiment, settings=settings), attachment).training
            length = min(len(other.order), MOST_SEARCHED) if steps == len(trained.run) else steps
            loop = Loop(replace(other, order=other.order[:length], alpha=other.alpha[:length]))
            loop.finish()
            result = loop.model.prototypes
            is_comparable = other.labels.tolist() == trained.training.labels.tolist()
            if is_comparable and written.tells_apart(result, truth) and not written.differs_from(result).any():
                fits = "Your numbers are right for ", tag("b", title), ". If your course uses that, you made no slip. "
                yield tag("p", fits, button("Switch to it", data_set=name, value=as_text(value)))


def _alternatives(trained: Trained, steps: int) -> Iterator[tuple[str, object, str]]:
    """A setting's name, another value for it, and what to call that."""
    settings, schedule = trained.experiment.settings, trained.schedule
    for rule in (VARIANTS | PRESETS).values():
        if type(rule) is type(settings.rule) and rule.uses_classes == settings.rule.uses_classes:
            yield "variant", rule.name, f"the rule “{rule.title}”"
    for name, values in (("scale", ("none", "standard", "minmax")), ("start", ("first", "first-out"))):
        for value in values:
            yield name, value, f"{SETTINGS[name].title.lower()} “{SETTINGS[name].shown(value)}”"
    if settings.uses("prototype_units"):
        yield "prototype_units", "scaled", "prototypes that are scaled already"
    if settings.uses("decay"):
        yield "decay", round(1 - settings.decay, 12), f"α ← α − {as_text(settings.decay)} α"
    for title, threshold_for in WINDOW_TESTS.values() if settings.uses("window") else ():
        if threshold_for is not threshold:
            symbol, test = title.split(": ")
            about = f"the window test “{test}” for {symbol} = {as_text(settings.window)}"
            yield "window", width_for(threshold_for(settings.window)), about
    # Any least α between two epochs' rates ends the run between them.
    firsts = trained.training.alpha[: steps : schedule.epoch_length] / schedule.unit
    if settings.uses("least_alpha") and steps == len(trained.run):
        for epoch in range(1, min(len(firsts), MOST_ENDS)):
            least = short(float(firsts[epoch - 1 : epoch + 1].mean()))
            yield "least_alpha", least.value, f"a least α that ends the run after epoch {epoch}"
