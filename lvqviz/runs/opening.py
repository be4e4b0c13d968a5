"""Opening what a user brings: a table, a saved experiment or a link."""

import re
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from lvqviz import limits
from lvqviz.core.arrays import Floats, Ints
from lvqviz.core.loop import Placements, Training
from lvqviz.data.dataset import DataError
from lvqviz.link.attachment import Attachment, Opened
from lvqviz.link.experiment import Experiment, read_experiment
from lvqviz.link.playground_names import playground_parameters
from lvqviz.link.settings import Settings
from lvqviz.link.values import own_rules_apart
from lvqviz.runs.saving import open_saved
from lvqviz.runs.trained import checksum, train_experiment

LINK = re.compile(r"\s*(https?://|/?\?|localhost:\d)|.*=(?!.*\.json$)", re.IGNORECASE | re.DOTALL)
JSON_OBJECT = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*("|$)')


class Inputs(NamedTuple):
    """The arguments of `train` that give an Experiment's run."""

    X: Floats
    y: Ints
    prototypes: Floats
    labels: Ints
    variant: str
    order: Ints
    alpha: Floats
    window: float
    epsilon: float
    beta: float | None
    metric_rate: float
    tolerance: float | None
    placements: Placements
    epoch_length: int  # the steps in one pass over the training points, or over a typed order
    rule: str | None  # the letters, if the variant is "own"

    @classmethod
    def of(cls, training: Training) -> "Inputs":
        rule = training.rule
        values: dict[str, Any] = vars(training) | vars(rule) | {"rule": None, "beta": rule.beta or None}
        values |= own_rules_apart({"variant": rule.name})
        return cls(*(values[name] for name in cls._fields))

    @property
    def checksum(self) -> str:
        return checksum(self)


def open_file(content: bytes, name: str) -> Opened:
    """A saved experiment or a table, told apart by content. Raises DataError if it is neither."""
    if JSON_OBJECT.match(content):
        return open_saved(content, name)
    attachment = Attachment(name, content)
    return Opened(Experiment(with_table(Settings(), attachment)), attachment)


def with_table(settings: Settings, attachment: Attachment) -> Settings:
    """The rule of `settings`, on a table's proposed columns."""
    return attachment.proposed(settings.changed("dataset", "upload"), None)


def open_path(path: Path) -> Opened:
    try:
        with path.open("rb") as file:
            content = file.read(limits.SAVED_BYTES + 1)
    except OSError as error:
        raise DataError(f"Cannot read {path}: {error.strerror}.") from None
    return open_file(content, path.name)


def load_experiment(source: str | PathLike[str], *, check: str | None = None) -> Inputs:
    """The arguments of `train` for a link, a link's query, or the path of a saved experiment. Raises DataError.

    `check` is the `checksum` that the result must have, so that a script cannot run on some other file.
    """
    if not isinstance(source, str | PathLike):
        raise DataError(f"load_experiment takes a link or the path of a file, not a {type(source).__name__}.")
    if isinstance(source, str) and LINK.match(source):
        opened = Opened(read_experiment(playground_parameters(source), None), None)
    else:
        opened = open_path(Path(source))
    inputs = Inputs.of(train_experiment(opened.experiment, opened.attachment).training)
    if check is not None and check != inputs.checksum:
        raise DataError(
            f"{source} is another experiment than the one that this script was made for. Save that one again."
        )
    return inputs
