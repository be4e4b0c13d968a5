"""From a run to a saved experiment, and back."""

import msgspec
import numpy as np

from lvqviz import limits
from lvqviz.data.dataset import DataError, Dataset
from lvqviz.data.wording import as_text
from lvqviz.link.attachment import Attachment, Opened, SavedRandomness, fingerprint
from lvqviz.link.experiment import Experiment
from lvqviz.link.saved import FORMAT, TOO_LARGE, Saved, SavedData, SavedDraws, SavedPoint, read_saved
from lvqviz.link.settings import read_settings, settings_in
from lvqviz.link.values import own_rules_apart
from lvqviz.link.versions import VERSION
from lvqviz.runs.trained import Trained, train_experiment


def save(trained: Trained, step: int) -> bytes:
    experiment, settings = trained.experiment, trained.experiment.settings
    values = own_rules_apart({name: getattr(settings, name) for name in settings.as_texts()})
    saved = Saved(FORMAT, VERSION, values, experiment.edits, step, *_contents(trained), trained.points.axes)
    if len(content := msgspec.json.encode(saved)) > limits.SAVED_BYTES:
        raise DataError(f"{TOO_LARGE} Shorten the names of its classes and features.")
    return content


def open_saved(content: bytes, name: str) -> Opened:
    """Raises DataError."""
    saved = read_saved(content)
    try:
        settings = read_settings({key: as_text(value) for key, value in saved.settings.items()}, None)
    except DataError as error:
        raise DataError(f"The saved experiment has a bad setting: {error}") from None
    experiment = Experiment(settings).with_edits(saved.edits)
    if _comes_out_the_same(experiment, saved):
        return Opened(experiment, None, saved.step)

    # The data was uploaded, or today's random streams give something else, so the file's own data and draws are used.
    start = "samples" if settings.start == "given" else settings.start
    data, draws, dimensions = saved.data, saved.draws, len(saved.data.feature_names)
    across, up = map(str, saved.axes)
    columns = {} if dimensions == 2 else {"features": "all", "shadow": settings.shadow, "x": across, "y": up}
    texts = {name: text for name, text in settings.as_texts().items() if name not in settings_in("columns")}
    settings = read_settings(
        texts | columns | {"dataset": "upload", "file": fingerprint(content), "start": start}, None
    )
    X, y = np.array(data.X, dtype=np.float64).reshape(-1, dimensions), np.array(data.y, dtype=np.intp)
    edits = experiment.hand_edits
    pinned = SavedRandomness(
        settings,
        np.isin(np.arange(len(y)), draws.test_ids),
        np.array(draws.training_ids),
        np.array(draws.start),
        np.array(draws.labels),
        np.array(draws.order),
        edits,
    )
    dataset = Dataset(X, y, data.class_names, data.feature_names)
    return Opened(Experiment(settings, edits), Attachment(name, content, dataset, pinned), saved.step)


def _contents(trained: Trained) -> tuple[SavedData, SavedDraws]:
    points, base, (start, labels) = trained.points, trained.points.unedited, trained.drawn_start
    data = SavedData(base.data.X.tolist(), base.data.y.tolist(), points.data.class_names, base.data.feature_names)
    ids = np.flatnonzero(base.is_test).tolist(), points.training_ids.tolist()
    return data, SavedDraws(*ids, start.tolist(), labels.tolist(), trained.drawn_order.tolist())


def _comes_out_the_same(experiment: Experiment, saved: Saved) -> bool:
    try:
        data, draws = _contents(train_experiment(experiment))
    except DataError:
        return False

    def close(mine: list[SavedPoint], theirs: list[SavedPoint]) -> bool:
        return np.shape(mine) == np.shape(theirs) and np.allclose(mine, theirs, rtol=1e-12, atol=1e-14)

    return (
        close(data.X, saved.data.X)
        and close(draws.start, saved.draws.start)
        and msgspec.structs.replace(data, X=saved.data.X) == saved.data
        and msgspec.structs.replace(draws, start=saved.draws.start) == saved.draws
    )
