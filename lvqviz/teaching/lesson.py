"""A lesson is a Markdown file in texts/, headed by its Experiment and its question."""

import re
import tomllib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal
from urllib.parse import unquote

import msgspec
from msgspec import Struct, field, structs

from lvqviz.data.dataset import DataError
from lvqviz.data.wording import as_text
from lvqviz.link.edits import Edit
from lvqviz.link.experiment import Experiment, read_experiment
from lvqviz.link.playground_names import playground_parameters
from lvqviz.link.position import Position, read_position
from lvqviz.link.probe import Probe
from lvqviz.link.settings import SETTINGS, read_settings
from lvqviz.link.values import Choice, Count, Number
from lvqviz.link.versions import upgraded_edits
from lvqviz.stage.probe_stage import examined
from lvqviz.teaching.placeholders import filled_in, train_cached

TEXTS = Path(__file__).parent / "texts"
LAYOUT = re.compile(
    r"\s*\+\+\+[ \t]*\n(.*?)\n\+\+\+[ \t]*\n(.*?)\n## +Try it[ \t]*\n(.*?)\n## +Why[ \t]*\n(.*)",
    re.DOTALL | re.IGNORECASE,
)
IMAGE_TYPES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp", ".svg": "svg+xml"}


class Heading(Struct, forbid_unknown_fields=True):
    title: str
    link: str  # from the playground
    question: str
    answers: list[str]
    right: int  # counted from 1
    stage: Literal["run", "worked", "rule", "forces", "window", "classify"] = "run"
    controls: dict[str, list[str]] = field(default_factory=dict)  # setting → the choices to offer, or [] for all
    readout: str = ""  # a line under the controls, whose figures follow them
    edits: tuple[Edit, ...] = ()  # more readable here than packed into the link


@dataclass(frozen=True)
class Lesson:
    heading: Heading
    experiment: Experiment
    position: Position
    probe: Probe | None  # the step that a "window" lesson shows
    opening: str
    trial: str
    insight: str


def lesson_files(folder: Path | None = None) -> list[Path]:
    """The built-in lessons, and after them a teacher's own. One with a built-in file's name takes its place."""
    files: dict[str, Path] = {}
    for source in filter(None, (TEXTS, folder)):
        # Names are compared as text, since Windows would match and sort paths without regard to case.
        for name in sorted(path.name for path in source.glob("*")):
            if name.endswith(".md") and not name.lower().startswith((".", "readme.")):
                files[name] = source / name
    return list(files.values())


def title_of(path: Path) -> str:
    """Without training anything. A file that cannot be read goes by its name."""
    try:
        return _sections(path.read_text(encoding="utf-8-sig"))[0].title
    except (OSError, ValueError, msgspec.ValidationError):
        return path.name


@lru_cache(maxsize=100)
def _sections(text: str) -> tuple[Heading, tuple[str, ...]]:
    parts = LAYOUT.fullmatch(text)
    if not parts:
        raise ValueError("it needs a heading between +++ lines, an opening, “## Try it” and “## Why”.")
    heading = tomllib.loads(parts[1])
    # A teacher may write a choice or an answer as a number.
    controls = heading.get("controls")
    for choices in (heading.get("answers"), *(controls.values() if isinstance(controls, dict) else ())):
        if isinstance(choices, list):
            choices[:] = map(as_text, choices)
    return msgspec.convert(heading, Heading), parts.groups()[1:]


def image_file(folder: Path | None, address: str) -> Path | None:
    """The picture that a lesson names, if it lies within the lessons' folder."""
    path = ((folder or TEXTS) / unquote(address)).resolve()
    is_ours = path.is_relative_to((folder or TEXTS).resolve()) and path.suffix.lower() in IMAGE_TYPES
    return path if is_ours and path.is_file() else None


def read_lesson(path: Path) -> Lesson:
    """Read each time, so that a teacher sees a change on reloading. Raises DataError, naming the file's fault."""
    try:
        return _lesson(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise DataError("it must be saved as UTF-8.") from None
    except (OSError, ValueError, msgspec.ValidationError) as error:
        raise DataError(str(error)) from None


@lru_cache(maxsize=100)
def _lesson(text: str) -> Lesson:
    heading, sections = _sections(text)
    texts, faults = playground_parameters(heading.link), list[str]()
    linked, position = read_experiment(texts, faults), read_position(texts, faults)
    settings = linked.settings.as_texts()
    for name, offered in heading.controls.items():
        if name not in (SETTINGS if "dataset" in heading.controls else settings):
            faults.append(f"“{name}” is not a setting of this dataset.")
        elif not (offered or isinstance(SETTINGS[name].kind, Choice | Count | Number)):
            faults.append(f"“{name}” needs a list of choices.")
        for value in offered:
            read_settings(settings | {name: value}, faults)
    if heading.stage == "rule" and "variant" not in heading.controls:
        faults.append("a “rule” lesson needs “variant” among its controls.")
    if not 1 <= heading.right <= len(heading.answers):
        faults.append("“right” is not the number of an answer.")
    if faults:
        raise ValueError(" ".join(faults))
    experiment = linked.with_edits(upgraded_edits(linked.edits + heading.edits))
    trained = train_cached(experiment)
    if trained.refusal:
        raise ValueError(f"its last edit has no effect. {trained.refusal}")
    probe = examined(trained, position.step) if heading.stage == "window" else None
    if probe:
        position = structs.replace(position, step=0)
    elif heading.stage == "classify" and not position.point:
        row, points = trained.training.order[min(position.step, len(trained.run) - 1)], trained.points
        position = structs.replace(position, point=tuple(points.data.X[~points.is_test][row].round(2).tolist()))
    opening, trial, insight, _ = (filled_in(text.strip(), experiment) for text in (*sections, heading.readout))
    return Lesson(heading, experiment, position, probe, opening, trial, insight)
