"""What the server remembers between requests: recent runs, and who has uploaded what."""

import secrets
import threading
import weakref

import msgspec
from cachetools import LRUCache

from lvqviz import limits
from lvqviz.core.rules import VARIANTS
from lvqviz.experiment.attachment import Attachment
from lvqviz.experiment.experiment import Experiment
from lvqviz.experiment.settings import Settings
from lvqviz.experiment.trained import Trained, Untrainable, train_experiment
from lvqviz.ui.interim import run_in_worker
from lvqviz.view.frame import RunFrames

CACHE_BYTES = 96_000_000
LONG_SECONDS = 0.25

# Only a visitor's session holds their upload, so it goes when the session does.
_attachments: weakref.WeakValueDictionary[str, Attachment] = weakref.WeakValueDictionary()
_lock = threading.Lock()


def _bytes(entry: RunFrames | Untrainable) -> int:
    """A little more than tracemalloc finds."""
    result = entry.trained if isinstance(entry, RunFrames) else entry
    size = 100_000 + 120 * len(result.points.ids) + 25 * len(msgspec.json.encode(result.experiment.edits))
    if isinstance(result, Trained):
        per_step = 280 if result.run.variant.learns_distance else 100
        # A run that ends early still holds its whole order and schedule.
        size += 1500 * len(result.names) + 40 * len(result.inputs.order) + per_step * len(result.run)
    return size


_runs: LRUCache[tuple[str, str], RunFrames | Untrainable] = LRUCache(CACHE_BYTES, _bytes)


def attach(attachment: Attachment) -> str:
    """An unguessable token for `attachment`, good while the caller keeps hold of it."""
    token = secrets.token_urlsafe(24)
    _attachments[token] = attachment
    # On a thread of its own, since collection can strike while the lock is held.
    weakref.finalize(attachment, threading.Thread(target=_forget, args=(token,)).start).atexit = False
    return token


def attachment_for(experiment: Experiment, token: str) -> Attachment | None:
    return _attachments.get(token) if experiment.settings.dataset == "upload" else None


def frames_of(experiment: Experiment, token: str) -> RunFrames | Untrainable:
    attachment = attachment_for(experiment, token)
    key = (token if attachment else "", experiment.query)
    with _lock:
        found = _runs.get(key)
    if found is None:
        large = is_large(experiment.settings, attachment)
        result = (
            run_in_worker(train_experiment, experiment, attachment)
            if large
            else train_experiment(experiment, attachment)
        )
        found = RunFrames(result) if isinstance(result, Trained) else result
        with _lock:
            _runs[key] = found
    return found


def is_large(settings: Settings, attachment: Attachment | None) -> bool:
    """Whether training would keep other visitors waiting, by a rough estimate of its seconds."""
    rows = attachment.rows if attachment else settings.points
    steps = min(settings.epochs * rows, limits.STEPS) or settings.steps
    return 2e-6 * rows + steps * (4e-5 if VARIANTS[settings.variant].by_gradient else 1e-5) > LONG_SECONDS


def _forget(token: str) -> None:
    with _lock:
        for key in [key for key in _runs if key[0] == token]:
            del _runs[key]
