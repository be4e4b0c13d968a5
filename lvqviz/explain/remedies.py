"""One change of a setting that rids a run of a finding. Each is trained first, and offered only if it does."""

from contextlib import suppress
from functools import cache
from typing import NamedTuple

from lvqviz.data.dataset import DataError
from lvqviz.data.wording import as_text
from lvqviz.explain.diagnosis import Diagnosis
from lvqviz.explain.numbers import percent
from lvqviz.link.attachment import Attachment
from lvqviz.link.experiment import Experiment
from lvqviz.link.settings import SETTINGS, Settings
from lvqviz.runs.measures import accuracies
from lvqviz.runs.trained import Trained, train_experiment

MOST_FINDINGS = 3


class Remedy(NamedTuple):
    name: str
    value: str
    text: str


def _candidates(kind: str, it: Settings) -> list[Remedy]:
    """The smaller changes come first."""

    def change(name: str, value: float | str, text: str = "") -> Remedy:
        value = float(f"{value:.1g}") if isinstance(value, float) else value
        return Remedy(name, as_text(value), text or SETTINGS[name].equation(value))

    lvq1, lvq3 = change("variant", "lvq1", "LVQ1"), change("variant", "lvq3", "LVQ3")
    slower = [change("schedule", "linear", "an α that falls to 0"), change("alpha", it.alpha / 5)]
    length, count = ("epochs", 10 * it.epochs) if it.epochs else ("steps", 5 * it.steps)
    changes = {
        "no rate": [change("alpha", Settings.alpha)],
        "ran away": [*slower, change("epsilon", 0.5), lvq3, lvq1],
        "merged": [change("epsilon", it.epsilon / 4), lvq1],
        "never wins": [
            change("start", "samples", "a start on samples"),
            change("shuffle", it.shuffle + 1, "another start"),
        ],
        "poor": [change("prototypes", 3 * it.prototypes, f"{3 * it.prototypes} prototypes a class"), lvq1],
        "jitters": slower,
        "stopped": [
            *(change("alpha", more) for more in (0.1, 0.3) if more > it.alpha),
            change(length, count, f"{count:,} {length}"),
        ],
        "unmoved": [change("window", more) for more in (0.3, 0.5) if more > it.window],
    }
    return [remedy for remedy in changes.get(kind, ()) if it.uses(remedy.name)]


def _outcome(trained: Trained) -> tuple[list[str], str, float]:
    """The kinds of its findings, and its last accuracy with the name of the points that gave it."""
    *_, (part, accuracy) = accuracies(trained.points, trained.run.model_at(-1)).items()
    return [finding.kind for finding in Diagnosis(trained).findings], part, accuracy


def remedies(trained: Trained, attachment: Attachment | None) -> dict[str, Remedy]:
    """By the kind of finding. A remedy removes that kind, brings no new one, and keeps the accuracy."""
    settings, edits = trained.experiment.settings, trained.experiment.edits
    outcome = cache(lambda changed: _outcome(train_experiment(Experiment(changed, edits), attachment)))
    (kinds, part, before), found = _outcome(trained), {}
    for kind in kinds[:MOST_FINDINGS]:
        for remedy in _candidates(kind, settings):
            with suppress(DataError):
                after, _, accuracy = outcome(settings.entered(remedy.name, remedy.value))
                keeps_accuracy = accuracy >= before or not settings.rule.uses_classes
                allowed = {*kinds, "balance", *(() if settings.rule.uses_classes else ["poor"])} - {kind}
                if set(after) <= allowed and keeps_accuracy:
                    result = f" ({part} accuracy {percent(accuracy)})" if settings.rule.uses_classes else ""
                    found[kind] = remedy._replace(text=f"Try {remedy.text}{result}")
                    break
    return found
