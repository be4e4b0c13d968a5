"""The files of the Share menu and of the results."""

from functools import partial

from msgspec import structs

from lvqviz.data.dataset import DataError
from lvqviz.explain.markup import to_json
from lvqviz.exports.csv_text import csv_text
from lvqviz.exports.offline_file import offline_file, packed
from lvqviz.exports.recording import PARTS, record
from lvqviz.exports.run_files import prototypes_csv, python_script, steps_csv
from lvqviz.link.position import START, Position
from lvqviz.pages.offline import offline_html
from lvqviz.pages.page import Computing
from lvqviz.runs.saving import save
from lvqviz.service.messages import PageView
from lvqviz.stage.results import Results
from lvqviz.stage.run_stage import RunStage

CSV = "utf-8-sig"  # The byte-order mark makes Excel read the names as UTF-8.
NOT_OFFLINE = ("tool", "point", "text", "selected", "effects", "preview", "bare", "slide", "part", "results")


def download(kind: str, results: Results, position: Position, computing: Computing) -> bytes:
    stage, trained, t = results.stage, results.stage.trained, results.t
    key = f"{computing.key(trained.experiment)} {kind}"
    match kind:
        case "saved":
            return computing.run(f"{key} {t}", 1e-6 * stage.points.X.size, save, trained, t)
        case "page":
            closed = {name: getattr(START, name) for name in NOT_OFFLINE}
            at = structs.replace(position, step=t, **closed)
            parts = computing.run_in_parts(f"{key} {at}", 2, PARTS, partial(offline_part, stage, at))
            return offline_file(trained.experiment.settings.title, parts)
        case "steps":
            return computing.run(key, 5e-5 * len(stage.run) * stage.points.dimensions, steps_csv, trained).encode(CSV)
        case "python":
            return python_script(trained, t).encode()
        case "prototypes":
            return prototypes_csv(trained, t).encode(CSV)
        case "errors":
            return csv_text(results.error_rows()).encode(CSV)
        case "confusion":
            return csv_text(results.confusion_rows(stage.notation.class_names)).encode(CSV)
        case "errors-figure" | "confusion-figure" | "prototypes-figure":
            return to_json(getattr(results, kind.removesuffix("-figure"))())
    raise DataError("There is no such file to save.")


def offline_part(stage: RunStage, position: Position, part: int) -> str:
    """The page opens at `position`, with that zoom, those layers and that phase."""
    title, recording = stage.trained.experiment.settings.title, record(stage, position.step, part)
    notes = [*stage.notes, *filter(None, [recording.note])]
    scene = structs.replace(
        stage.scene, layers={name: it for name, it in stage.scene.layers.items() if name != "forces"}
    )
    view = PageView("", title, "", "", position, position, offline_html(stage, scene, position), [scene], [None], notes)
    return packed(view, recording)
