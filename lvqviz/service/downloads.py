"""The files of the Share menu and of the results."""

import msgspec
from msgspec import structs

from lvqviz.data.dataset import DataError
from lvqviz.experiment.position import Position
from lvqviz.experiment.saved import save
from lvqviz.service.computing import Computing
from lvqviz.service.offline import offline_page
from lvqviz.view import results
from lvqviz.view.csv_text import csv_text
from lvqviz.view.exports import prototypes_csv, python_script, steps_csv
from lvqviz.view.stages import RunStage

CSV = "utf-8-sig"  # The byte-order mark makes Excel read the names as UTF-8.


def download(kind: str, stage: RunStage, position: Position, computing: Computing) -> bytes:
    run_frames, curves = stage.played()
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
            return computing.run(key, 1e-4 * len(trained.run), steps_csv, run_frames).encode(CSV)
        case "python":
            return python_script(run_frames, t).encode()
        case "prototypes":
            return prototypes_csv(run_frames, t).encode(CSV)
        case "errors" | "confusion":
            sheet = (
                results.error_sheet(run_frames, curves) if kind == "errors" else results.confusion_sheet(run_frames, t)
            )
            return csv_text([sheet.heading, *sheet.rows]).encode(CSV)
        case "errors-figure":
            return msgspec.json.encode(results.error_figure(run_frames, curves, t))
        case "confusion-figure":
            return msgspec.json.encode(results.sheet_figure(results.confusion_sheet(run_frames, t)))
        case "prototypes-figure":
            return msgspec.json.encode(results.sheet_figure(results.prototype_sheet(run_frames, t)))
    raise DataError("There is no such file to save.")
