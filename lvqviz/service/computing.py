"""Runs, sweep cells and uploads for one message: from the cache if they are there, and else made and kept."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from time import time
from typing import Any, TypeVar

import msgspec

from lvqviz import limits
from lvqviz.core.rules import VARIANTS
from lvqviz.experiment.actions import StoredFile
from lvqviz.experiment.attachment import Attachment, fingerprint
from lvqviz.experiment.experiment import Experiment
from lvqviz.experiment.loading import open_file
from lvqviz.experiment.points import exercise
from lvqviz.experiment.saved import Opened
from lvqviz.experiment.sweep import SEEDS, Cell, sweep_cell
from lvqviz.service.cache import Cache
from lvqviz.service.jobs import Job, RunInWorker
from lvqviz.view.stages import RunStage

Result = TypeVar("Result")

LONG_SECONDS = 0.15  # work that would keep other visitors waiting for longer goes to a worker


class LacksFileError(Exception):
    """The browser has a file that the cache has not. It sends the file, and then its message again."""

    def __init__(self, file: StoredFile) -> None:
        self.file = file


@dataclass
class Computing:
    runs: Cache
    uploads: Cache
    run_in_worker: RunInWorker
    files: Sequence[StoredFile] = ()  # in the visitor's browser
    public: Attachment | None = None  # named on the command line, for every visitor

    def run(self, key: str, seconds: float, function: Callable[..., Result], *arguments: Any) -> Result:
        result: Result = (
            self.run_in_worker(Job(key, seconds, function, arguments))
            if seconds > LONG_SECONDS
            else function(*arguments)
        )
        return result

    def store(self, name: str, content: bytes) -> StoredFile:
        """Raises DataError if the file cannot be read. Its key can be worked out only by someone who has it.

        The key covers the name, so that a visitor never sees what another one called the same file.
        """
        key = sha256(f"{name}\0".encode() + content).hexdigest()

        def read() -> Opened:
            return self.run(f"{key} file", 1e-7 * len(content), open_file, content, name)

        self.uploads.remember(key, read, lambda _: 100_000 + 5 * len(content))
        return StoredFile(name, fingerprint(content), key, int(time()) + limits.FILE_DAYS * 86_400)

    def forget(self) -> None:
        for file in self.files:
            self.uploads.drop(file.key)
            self.runs.drop(f"{file.key} ")

    def opened(self, file: StoredFile) -> Opened:
        opened: Opened | None = self.uploads.find(file.key)
        if opened is None:
            raise LacksFileError(file)
        return opened

    def attachment(self, experiment: Experiment) -> Attachment | None:
        file = self._file_of(experiment)
        attachment = self.opened(file).attachment if file else self.public
        return attachment if attachment and attachment.fingerprint == experiment.settings.file else None

    def key(self, experiment: Experiment) -> str:
        """Names a run in the cache. For an upload it cannot be worked out from the link."""
        file = self._file_of(experiment)
        return f"{file.key if file else 'public'} {experiment.query}"

    def stage(self, experiment: Experiment) -> RunStage:
        def train() -> RunStage:
            attachment = self.attachment(experiment)
            return self.run(key, seconds_to_train(experiment, attachment), RunStage.of, experiment, attachment)

        key = self.key(experiment)
        return self.runs.remember(key, train, stage_bytes)

    def cell(self, experiment: Experiment, compute: bool) -> Cell | None:
        def sweep() -> Cell:
            attachment = self.attachment(experiment)
            seconds = SEEDS * seconds_to_train(experiment, attachment)
            return self.run(key, seconds, sweep_cell, experiment, attachment)

        key = f"{self.key(experiment)} cell"
        cell: Cell | None = self.runs.remember(key, sweep, lambda _: 3 * len(key)) if compute else self.runs.find(key)
        return cell

    def _file_of(self, experiment: Experiment) -> StoredFile | None:
        settings = experiment.settings
        wanted = settings.file if settings.dataset == "upload" else None
        return next((file for file in self.files if file.fingerprint == wanted), None)


def seconds_to_train(experiment: Experiment, attachment: Attachment | None) -> float:
    """A rough estimate."""
    settings, given = experiment.settings, exercise(experiment)
    if attachment:
        rows = attachment.rows
    elif given:
        rows = len(given.order or given.points)
    else:
        rows = settings.points if settings.source.generate else 2000 if settings.source.all_features else 300
    steps = min(rows * settings.epochs, limits.STEPS) or settings.steps
    per_step = (4e-5 if VARIANTS[settings.variant].by_gradient else 1e-5) * (3 if settings.features else 1)
    # The first k-means start imports scikit-learn, which is better done in a worker.
    return 2e-6 * rows + steps * per_step + 0.2 * (settings.start == "kmeans")


def stage_bytes(stage: RunStage) -> int:
    """A little more than tracemalloc finds."""
    result, width = stage.result, stage.result.points.dimensions
    size = 150_000 + 25 * len(msgspec.json.encode(result.experiment.edits)) + 150 * len(stage.scene.plane.dots.x)
    rows = len(result.points.ids)
    size += (60 + 32 * width) * rows + 24 * width * min(rows, 2 * limits.ACCURACY_ROWS)
    if stage.run_frames:
        run, inputs = stage.trained.run, stage.trained.inputs
        moves = sum(len(track.times) for track in run.tracks)
        per_step = 12 + run.variant.learns_distance * 9 * width * width
        # A run that ends early still holds its whole order and schedule.
        size += 1500 * len(run.tracks) + 40 * len(inputs.order) + per_step * len(run) + (20 + 9 * width) * moves
        size += 120 * min(moves, 2000)
    return size
