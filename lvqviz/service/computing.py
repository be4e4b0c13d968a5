"""Runs, sweep cells and uploads for one message: from the cache if they are there, and else made and kept."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from itertools import takewhile
from time import time
from typing import Any

import msgspec

from lvqviz import limits
from lvqviz.core.gradient import GradientRule
from lvqviz.core.run import OMEGA_VALUES
from lvqviz.data.bundled import row_count
from lvqviz.explain.remedies import Remedy, remedies
from lvqviz.link.actions import StoredFile
from lvqviz.link.attachment import Attachment, Opened, fingerprint
from lvqviz.link.edits import Draw
from lvqviz.link.experiment import Experiment
from lvqviz.pages.page import Value
from lvqviz.runs.measures import DISTANCES
from lvqviz.runs.opening import open_file
from lvqviz.runs.sweep_cell import SEEDS, Cell, sweep_cells
from lvqviz.service.cache import Cache
from lvqviz.service.jobs import Job, RunInWorker, run_here
from lvqviz.stage.run_stage import ExperimentStage, stage_of
from lvqviz.stage.scene import TRAIL_POINTS

LONG_SECONDS = 0.15  # work that would keep other visitors waiting for longer goes to a worker


class LacksFileError(Exception):
    """The browser has a file that the cache has not. It sends the file, and then its message again."""

    def __init__(self, file: StoredFile) -> None:
        self.file = file


@dataclass
class CachedComputing:
    runs: Cache
    uploads: Cache
    run_in_worker: RunInWorker
    files: Sequence[StoredFile] = ()  # in the visitor's browser
    public: Attachment | None = None  # named on the command line, for every visitor
    # A full cache may drop an entry in the middle of a message, so those in use are also held here.
    _in_use: dict[str, Any] = field(default_factory=dict)

    def run(self, key: str, seconds: float, function: Callable[..., Value], *arguments: Any) -> Value:
        run = self.run_in_worker if seconds > LONG_SECONDS else run_here
        result: Value = run(Job(key, seconds, function, arguments))
        return result

    def run_in_parts(self, key: str, seconds: float, parts: int, function: Callable[[int], Value]) -> list[Value]:
        return list(self.run_in_worker(Job(key, seconds, function, (), parts)))

    def store(self, name: str, content: bytes) -> StoredFile:
        """Raises DataError if the file cannot be read. Its key can be worked out only by someone who has it.

        The key covers the name, so that a visitor never sees what another one called the same file.
        """
        key = sha256(f"{name}\0".encode() + content).hexdigest()
        self._read(key, open_file, content, name)
        return StoredFile(name, fingerprint(content), key, int(time()) + limits.FILE_DAYS * 86_400)

    def forget(self) -> None:
        self._in_use.clear()
        for file in self.files:
            self.uploads.drop(file.key)
            self.runs.drop(f"{file.key} ")

    def opened(self, file: StoredFile) -> Opened:
        opened: Opened | None = self._in_use.get(file.key) or self.uploads.find(file.key)
        if opened is None:
            raise LacksFileError(file)
        self._in_use[file.key] = opened
        return opened

    def attachment(self, experiment: Experiment) -> Attachment | None:
        file = self._file_of(experiment)
        attachment, settings = self.opened(file).attachment if file else self.public, experiment.settings
        if not attachment or attachment.fingerprint != settings.file:
            return None
        reading = settings.encoding, settings.sheet
        if attachment.saved or reading == ("", attachment.table("", None).sheet):
            return attachment
        # Another encoding or sheet is a job and a cache entry of its own, so that visitors never undo each other's.
        key = f"{file.key if file else 'public'} read as {reading}"
        return self._read(key, read_again, attachment.content, attachment.name, *reading)

    def key(self, experiment: Experiment) -> str:
        """Names a run in the cache. For an upload it cannot be worked out from the link."""
        file = self._file_of(experiment)
        return f"{file.key if file else 'public'} {experiment.query}"

    def stage(self, experiment: Experiment) -> ExperimentStage:
        def train() -> ExperimentStage:
            attachment = self.attachment(experiment)
            return self.run(key, seconds_to_train(experiment, attachment), stage_of, experiment, attachment)

        key = self.key(experiment)
        stage: ExperimentStage = self._in_use.get(key) or self.runs.remember(key, train, stage_bytes)
        self._in_use[key] = stage
        return stage

    def remedies(self, experiment: Experiment) -> dict[str, Remedy]:
        attachment, key = self.attachment(experiment), f"{self.key(experiment)} remedies"
        seconds, trained = 5 * seconds_to_train(experiment, attachment), self.stage(experiment).trained
        find = partial(self.run, key, seconds, remedies, trained, attachment)
        return self.runs.remember(key, find, lambda _: 5 * len(key))

    def cells(self, experiments: Sequence[Experiment]) -> list[Cell | str]:
        """Those from the first on that are known, and as many more as one batch holds."""
        keys = [f"{self.key(experiment)} cell" for experiment in experiments]
        known: list[Cell | str] = list(takewhile(bool, map(self.runs.find, keys)))
        if len(known) == len(keys):
            return known
        first, attachment = len(known), self.attachment(experiments[0])
        seconds = SEEDS * sum(seconds_to_train(it, attachment) for it in experiments[first:])
        new = self.run(f"{keys[first:]}", seconds, sweep_cells, experiments[first:], attachment)
        for key, cell in zip(keys[first:], new, strict=False):
            self.runs.remember(key, partial(copy, cell), lambda it: 3 * len(str(it)))
        return known + new

    def _read(self, key: str, read: Callable[..., Value], content: bytes, *arguments: Any) -> Value:
        make = partial(self.run, key, 1e-7 * len(content), read, content, *arguments)
        return self.uploads.remember(key, make, lambda _: 100_000 + 5 * len(content))

    def _file_of(self, experiment: Experiment) -> StoredFile | None:
        return next((file for file in self.files if file.fingerprint == (experiment.settings.file or None)), None)


def read_again(content: bytes, name: str, encoding: str, sheet: str) -> Attachment:
    attachment = Attachment(name, content)
    attachment.table(encoding, sheet)
    return attachment


def seconds_to_train(experiment: Experiment, attachment: Attachment | None) -> float:
    """A rough estimate of `stage_of`. What only the data can tell is taken at its limit."""
    settings, given = experiment.settings, experiment.exercise
    classes, features = limits.CLASSES, len(settings.feature_columns or range(limits.FEATURES))
    if attachment:
        rows, features = attachment.saved.X.shape if attachment.saved else (attachment.rows, features)
    elif given:
        rows, features = len(given.order or given.points), given.dimensions
    elif settings.source.generate:
        rows, classes = settings.points, settings.classes
        features = settings.dimensions if settings.has("dimensions") else 2
    else:
        rows = row_count(settings.source.file) if settings.source.file else 0
    rows += sum(len(edit.points) for edit in experiment.edits if isinstance(edit, Draw))
    prototypes = len(given.prototypes if given else ()) + min(classes * settings.prototypes, limits.PROTOTYPES)
    steps = min(rows * settings.epochs, limits.STEPS) or settings.steps
    distances = min(min(steps, limits.ACCURACY_POINTS) * rows * prototypes, DISTANCES)  # for the curves
    per_step, per_number = (4e-5, 1e-9) if isinstance(settings.rule, GradientRule) else (1e-5, 1e-10)
    return float(
        rows * (2e-6 + 3e-7 * features)
        + steps * per_step * (1 + prototypes * features / 2000)
        + distances * (1e-8 + per_number * features)
        + 0.2 * (settings.start == "kmeans")  # Its first use imports scikit-learn, which is better done in a worker.
    )


def stage_bytes(stage: ExperimentStage) -> int:
    """A little more than tracemalloc finds."""
    rows, width = len(stage.points.ids), stage.points.dimensions
    size = 150_000 + 150 * len(stage.scene.plane.dots.x)
    size += (60 + 32 * width) * rows + 24 * width * min(rows, 2 * limits.ACCURACY_ROWS)
    if stage.trained:
        run = stage.trained.run
        size += 25 * len(msgspec.json.encode(stage.trained.experiment.edits))
        moves = sum(len(track.times) for track in run.tracks)
        size += run.rule.learns_metric * 9 * min(width * width * len(run), OMEGA_VALUES)
        # A run that ends early still holds its whole order and schedule.
        size += 1500 * len(run.tracks) + 48 * len(run.training.order) + 12 * len(run) + (20 + 9 * width) * moves
        size += 120 * min(moves, TRAIL_POINTS)
    return size
