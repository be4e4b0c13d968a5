"""Every page, by its path."""

from collections.abc import Callable, Mapping

from lvqviz.pages.compare import Compare
from lvqviz.pages.lessons import lessons_page
from lvqviz.pages.page import Page, Request
from lvqviz.pages.playground import Playground
from lvqviz.pages.practice import Practice
from lvqviz.pages.solution import Solution
from lvqviz.pages.sweep import Sweep
from lvqviz.pages.window import Window

PAGES: dict[str, Callable[[Mapping[str, str], Request], Page]] = {
    "": Playground,
    "window": Window,
    "compare": lambda link, request: (Sweep if "sweep" in link else Compare)(link, request),
    "lessons": lessons_page,
    "practice": Practice,
    "solution": Solution,
}
NAVIGATION = {"": "Playground", "window": "Window", "compare": "Compare", "lessons": "Lessons", "practice": "Practice"}
WITH_SETTINGS = (Playground.name, Compare.name)
