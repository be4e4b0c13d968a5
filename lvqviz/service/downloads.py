"""The files of the Share menu and of the results."""

import msgspec
from msgspec import structs

from lvqviz.data.dataset import DataError
from lvqviz.experiment.position import Position
from lvqviz.experiment.saved import save
from lvqviz.service.computing import Computing
from lvqviz.service.offline import offline_page
from lvqviz.view.csv_text import csv_text
from lvqviz.view.exports import prototypes_csv, python_script, steps_csv
from lvqviz.view.stages import RunStage

CSV = "utf-8-sig"  # The byte-order mark makes Excel read the names as UTF-8.


def download(kind: str, stage: RunStage, position: Position, computing: Computing) -> bytes:
    run_frames, _ = stage.played()
    trained, experiment = run_frames.trained, run_frames.trained.experiment
    t, key = min(position.step, len(trained.run)), f"{computing.key(experiment)} {kind}"
    match kind:
        case "saved":
            seconds = 1e-6 * trained.points.X.size
            return computing.run(f"{key} {t}", seconds, save, experiment, computing.attachment(experiment), t)
        case "page":
            at = structs.replace(
                position, step=t, tool=None, point=(), effects=None, preview=False, bare=False, results=False
            )
            return computing.run(f"{key} {at}", 2, offline_page, stage.taking(""), at)
        case "steps":
            seconds = 5e-5 * len(trained.run) * trained.points.dimensions
            return computing.run(key, seconds, steps_csv, run_frames).encode(CSV)
        case "python":
            return python_script(run_frames, t).encode()
        case "prototypes":
            return prototypes_csv(run_frames, t).encode(CSV)
        case "errors":
            return csv_text(stage.results(t).error_rows()).encode(CSV)
        case "confusion":
            return csv_text(stage.results(t).confusion_rows(run_frames.notation.class_names)).encode(CSV)
        case "errors-figure":
            return msgspec.json.encode(stage.results(t).errors())
        case "confusion-figure":
            return msgspec.json.encode(stage.results(t).confusion())
        case "prototypes-figure":
            return msgspec.json.encode(stage.results(t).prototypes())
    raise DataError("There is no such file to save.")
