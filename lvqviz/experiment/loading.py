"""Opening what a user brings: a table, a saved experiment or a link."""

from dataclasses import replace
from os import PathLike
from pathlib import Path

from lvqviz import limits
from lvqviz.data.dataset import DataError
from lvqviz.experiment.attachment import Attachment
from lvqviz.experiment.experiment import Experiment, parameters, read_experiment
from lvqviz.experiment.position import Position
from lvqviz.experiment.saved import Opened, open_saved
from lvqviz.experiment.settings import OTHER_SPELLINGS, SETTINGS, Settings
from lvqviz.experiment.trained import Inputs, Untrainable, train_experiment

PLAYGROUND_PARAMETERS = {"v", "edits", *SETTINGS, *OTHER_SPELLINGS, *Position.__struct_fields__}


def open_file(content: bytes, name: str, current: Settings) -> Opened:
    """Raises DataError. A table keeps the `current` rule, and every setting if it is the table that they name."""
    if len(content) > limits.UPLOAD_BYTES:
        raise DataError(f"The file is larger than the limit of {limits.UPLOAD_BYTES // 2**20} MB.")
    if name.lower().endswith(".json"):
        return open_saved(content, name)
    attachment = Attachment(name, content)
    settings = current.changed("dataset", "upload")
    if settings.file != attachment.fingerprint:
        settings = replace(settings, **attachment.settings)
        attachment.dataset(settings)  # refuse it now, while the open experiment can still stay
    return Opened(Experiment(settings), attachment)


def open_path(path: Path) -> Opened:
    try:
        with path.open("rb") as file:
            content = file.read(limits.UPLOAD_BYTES + 1)
    except OSError as error:
        raise DataError(f"Cannot read {path}: {error.strerror}.") from None
    return open_file(content, path.name, Settings())


def load_experiment(source: str | PathLike[str], *, check: str | None = None) -> Inputs:
    """The arguments of `train` for a link, a link's query, or the path of a saved experiment. Raises DataError.

    `check` is the `checksum` that the result must have, so that a script cannot run on some other file.
    """
    if not isinstance(source, str | PathLike):
        raise DataError(f"load_experiment takes a link or the path of a file, not a {type(source).__name__}.")
    if isinstance(source, str) and "=" in source and not source.lower().endswith(".json"):
        texts = parameters(source)
        if unknown := [name for name in texts if name not in PLAYGROUND_PARAMETERS]:
            raise DataError(f"“{unknown[0]}” is not a setting. Use a link from the playground's Share menu.")
        opened = Opened(read_experiment(texts, None), None)
    else:
        opened = open_path(Path(source))
    result = train_experiment(opened.experiment, opened.attachment)
    if isinstance(result, Untrainable):
        raise DataError(result.problem)
    if check is not None and check != result.inputs.checksum:
        raise DataError(
            f"{source} is another experiment than the one that this script was made for. Save that one again."
        )
    return result.inputs
