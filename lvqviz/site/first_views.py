"""The pages that most visits begin with, made at export time so that they show before Python has loaded."""

import sys
from pathlib import Path
from typing import Any

import msgspec

from lvqviz.data.dataset import DataError
from lvqviz.experiment.comparison import PAIRS
from lvqviz.lessons.lesson import lesson_files, read_lesson
from lvqviz.pages.catalogue import NAVIGATION
from lvqviz.service import Service
from lvqviz.service.messages import AskPage

# Practice opens with a random seed. The browser picks one of these, so that neighbours get different questions.
PRACTICE_SEEDS = range(1, 25)
LISTED = ("page", "query", "position", "usual")  # what the browser needs to work out a view's full address


def write_first_views(folder: Path, lessons: Path | None) -> list[dict[str, Any]]:
    """Writes PageViews as 0.json, 1.json and so on. Gives, in that order, the addresses that each one answers."""
    service = Service(lessons=lessons)
    service.reads_tables = False
    views = {f"{page}?": [f"{page}?"] for page in NAVIGATION if page not in ("lessons", "practice")}
    views |= {f"compare?pair={pair}": [f"compare?pair={pair}"] for pair in PAIRS}
    views |= {f"practice?seed={seed}": ["practice?"] for seed in PRACTICE_SEEDS}
    for number, path in enumerate(lesson_files(lessons), 1):
        if fault := _fault(path):
            print(f"lvqviz: The lesson {path.name} will not work on the site: {fault}", file=sys.stderr)
        else:
            views[f"lessons?lesson={number}"] = [f"lessons?lesson={number}", *["lessons?"] * (number == 1)]

    folder.mkdir()
    listed = []
    for index, (address, asked) in enumerate(views.items()):
        reply = service.answer("page", msgspec.json.encode(AskPage(address=address, with_settings=True)))
        view = msgspec.json.decode(reply.body)
        (folder / f"{index}.json").write_bytes(reply.body)
        listed.append({"asked": asked, **{name: view[name] for name in LISTED}})
    return listed


def _fault(path: Path) -> str:
    """Why a lesson will not work on the site, if it will not."""
    try:
        lesson = read_lesson(path)
    except DataError as error:
        return str(error)
    return "there is no k-means start there." if lesson.experiment.settings.start == "kmeans" else ""
