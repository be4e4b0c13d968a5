"""The files of the Share menu."""

from typing import Literal

from lvqviz.experiment.attachment import Attachment
from lvqviz.experiment.saved import save
from lvqviz.ui.standalone import standalone_page
from lvqviz.view.exports import prototypes_csv, python_script, steps_csv
from lvqviz.view.frame import RunFrames
from lvqviz.view.recording import record

Download = Literal["saved", "page", "prototypes", "steps", "python"]


def download(kind: Download, run_frames: RunFrames, attachment: Attachment | None, step: int) -> bytes:
    experiment = run_frames.trained.experiment
    match kind:
        case "saved":
            return save(experiment, attachment, step)
        case "page":
            return standalone_page(record(run_frames, step), experiment.settings.title, step).encode()
        case "python":
            return python_script(run_frames, step).encode()
    # The byte-order mark makes Excel read the names as UTF-8.
    return (prototypes_csv(run_frames, step) if kind == "prototypes" else steps_csv(run_frames)).encode("utf-8-sig")
