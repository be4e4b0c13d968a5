"""The pages that most visits begin with, made at export time so that they show before Python has loaded."""

import re
from pathlib import Path
from typing import Any

import msgspec

from lvqviz.data.dataset import DataError
from lvqviz.link.comparison import PAIRS
from lvqviz.pages.paths import NAVIGATION
from lvqviz.service import Service
from lvqviz.service.messages import AskPage
from lvqviz.site.runtime import ExportError
from lvqviz.teaching.lesson import lesson_files, read_lesson

LISTED = ("page", "query", "position", "usual")  # what the browser needs to work out a view's full address


def first_views(lessons: Path | None) -> tuple[dict[str, bytes], list[dict[str, Any]]]:
    """PageViews as views/0.json, views/1.json and so on; and, in that order, the addresses that each one answers.

    Raises ExportError if a lesson would not work.
    """
    paths = lesson_files(lessons)
    if faults := [f"{path.name}: {fault}" for path in paths if (fault := _fault(path))]:
        raise ExportError("\n  ".join(["The site was not exported, because these lessons would not work:", *faults]))

    service = Service(lessons=lessons)
    service.reads_tables = False
    # Practice is left to Python, which gives each visit a fresh seed.
    addresses = [f"{page}?" for page in NAVIGATION if page not in ("lessons", "practice")]
    addresses += [f"compare?pair={pair}" for pair in PAIRS]
    addresses += [f"lessons?lesson={number + 1}" for number in range(len(paths))]
    views, listed = {}, []
    for index, address in enumerate(addresses):
        reply = service.answer("page", msgspec.json.encode(AskPage(address=address, with_settings=True)))
        views[f"views/{index}.json"], view = reply.body, msgspec.json.decode(reply.body)
        asked = [address, "lessons?"] if address == "lessons?lesson=1" else [address]
        listed.append({"asked": asked, **{name: view[name] for name in LISTED}})
    return views, listed


def _fault(path: Path) -> str:
    """Why a lesson will not work on the site, if it will not."""
    try:
        lesson = read_lesson(path)
    except DataError as error:
        return str(error)
    # The link, a control or a figure in the text may ask for k-means. A control with no list offers every start.
    is_named = re.search(r"""start=kmeans|["']kmeans["']""", path.read_text(encoding="utf-8"))
    if is_named or lesson.heading.controls.get("start") == []:
        return "the site has no k-means start, which this lesson uses or offers."
    return "the site has no uploaded file to show." if lesson.experiment.settings.source.is_upload else ""
