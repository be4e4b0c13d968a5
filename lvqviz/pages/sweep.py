"""Accuracy over a grid of one setting or two. Each request works out some more cells, so it can stop at once."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from lvqviz.core.variants import VARIANTS
from lvqviz.explain.markup import Child, Html, button, join, tag
from lvqviz.link.actions import Action, Set
from lvqviz.link.comparison import Comparison
from lvqviz.link.experiment import Experiment
from lvqviz.link.position import POSITION_NAMES
from lvqviz.link.settings import SETTINGS
from lvqviz.link.values import Count, joined, read_or_note
from lvqviz.pages import toolbar
from lvqviz.pages.compare import SIDES, Compare
from lvqviz.pages.controls import app_link
from lvqviz.pages.fields import options_html
from lvqviz.pages.layout import layout
from lvqviz.pages.page import Change, Request
from lvqviz.pages.slides import Slide
from lvqviz.runs.sweep_cell import GRIDS, Cell, repeats
from lvqviz.stage.results import chart, line_figure

SIDE = 5
EDGES = {"top": (-1, 0), "bottom": (1, 0), "left": (0, -1), "right": (0, 1)}
OPENING = {"dataset": "spirals", "variant": "lvq1", "variant2": "lvq1", "sweep": "prototypes_alpha"}


class Sweep(Compare):
    """The Compare page, when its link has `sweep`."""

    stages = ()

    def __init__(self, link: Mapping[str, str], request: Request) -> None:
        if set(link) <= {*POSITION_NAMES, "sweep", "stop"} and not link["sweep"]:
            link = {**link, **OPENING}
        super().__init__(link, request)
        self.experiment = max(self.experiments, key=_suits_a_sweep)
        self.offered = list(filter(self.experiment.settings.uses, GRIDS))
        asked = [name for name in link["sweep"].split("_") if name in self.offered]
        self.axes = list(dict.fromkeys(asked + self.offered))[: 1 if asked == [link["sweep"]] else 2]
        self.stop: int | None = read_or_note("stop", Count(0, SIDE * SIDE), link, None, self.notes)
        self.query += f"&sweep={joined(*self.axes)}" + ("" if self.stop is None else f"&stop={self.stop}")
        # The value of each axis in each cell, in reading order. The second axis grows upwards.
        ups = [{name: value} for name in self.axes[1:] for value in GRIDS[name][::-1]] or [{}]
        self.grid = [[{self.axes[0]: across, **up} for across in GRIDS[self.axes[0]]] for up in ups]

    def query_of(self, comparison: Comparison) -> str:
        """After a change of setting the sweep starts again, but one that was stopped stays stopped."""
        return f"{comparison.query}&sweep={joined(*self.axes)}" + ("" if self.stop is None else "&stop=0")

    def apply(self, action: Action) -> Change:
        match action:
            case Set("sweep", axes):
                return self.linked(self.query_of(self.comparison), sweep=axes)
            case Set("stop", count):
                return self.linked(self.query.partition("&stop=")[0], stop=count or None)
        return super().apply(action)

    def html(self) -> Html:
        share = toolbar.share_menu(toolbar.link_about(self.experiment), has_stage=False)
        bar = toolbar.bar(self.kind_switch(), toolbar.undo_buttons(), toolbar.present_button(self.asked), share)
        return layout("sweep", top=bar, main=self._so_far[0], data_testid="lvq-sweep")

    @property
    def is_unfinished(self) -> bool:
        return self._so_far[1]

    def slides(self) -> list[Slide]:
        return [Slide("sweep", tag("div.lvq-sweep", self._so_far[0], data_testid="lvq-sweep"), has_stage=False)]

    def picture(self) -> Child:
        return None

    under_stage = fixed_values = picture

    @cached_property
    def _so_far(self) -> tuple[Html, bool]:
        side = SIDES[self.experiments.index(self.experiment)]
        whose = f", as on the {side} side" if self.comparison.left != self.comparison.right else ""
        is_opening = all(self.link.get(name) == value for name, value in OPENING.items())
        lead = "An example: how many prototypes do two spirals need? Choose other data or another rule in the settings."
        heading = tag("h1", f"{self.experiment.settings.title}{whose}: final accuracy"), is_opening and tag("p", lead)
        wanted = [replace(self.experiment.settings, **values) for row in self.grid for values in row][: self.stop]
        found = self.request.computing.cells([replace(self.experiment, settings=it) for it in wanted])
        cells = [it for it in found if isinstance(it, Cell)]
        problems = [tag("p", problem) for problem in dict.fromkeys(it for it in found if isinstance(it, str))]
        total, is_running = SIDE * len(self.grid), self.stop is None
        stopped = not is_running and f"Stopped at {min(self.stop or 0, total)} of {total}."
        state = "Done." if len(found) == total else stopped
        title, value = ("Stop", len(found)) if is_running else ("Go on", "")
        toggle = button(title, kind="lvq-primary", data_set="stop", value=value, hidden=len(found) == total)
        progress = tag("progress", value=len(found), max=total, aria_label="Progress")
        bar = tag("div.lvq-row", map(self._picker, (0, 1)), toggle, progress, tag("span", state, role="status"))
        curves = len(self.axes) == 1 and self._chart(found)
        table = tag("div.lvq-heat", self._table(found, cells)), self._key(cells), curves
        return join(heading, bar, problems, bool(cells or not problems) and table), len(found) < len(wanted)

    def _picker(self, axis: int) -> Html:
        def with_axis(name: str) -> str:
            axes = [*self.axes, ""][:2]
            axes[1 - axis], axes[axis] = axes[axis] if name == axes[1 - axis] else axes[1 - axis], name
            return joined(*filter(None, axes))

        titles = {name: SETTINGS[name].title for name in self.offered if not axis or self.axes != [name]}
        options = {with_axis(name): title for name, title in ({"": "Nothing", **titles} if axis else titles).items()}
        title = ("Across", "Up")[axis]
        return tag("label", title, " ", tag("select", options_html(options, "_".join(self.axes)), data_set="sweep"))

    def _table(self, found: list[Cell | str], cells: list[Cell]) -> Html:
        # At least ten points from palest to darkest, so that chance differences do not look large.
        high = max((cell.mean for cell in cells), default=1)
        low = min([high - 0.1, *(cell.mean for cell in cells)])

        def tile(row: int, column: int) -> Html:
            inside = self._is_suggested(row, column)
            edges = (
                side for side, (down, on) in EDGES.items() if inside and not self._is_suggested(row + down, column + on)
            )
            cell = next(iter(found[SIDE * row + column :]), None)
            content = tag("small.lvq-line", "no run", title=cell) if isinstance(cell, str) else None
            if isinstance(cell, Cell):
                texts = (
                    tag("b", f"{100 * cell.mean:.1f}%"),
                    None if cell.spread is None else tag("small", f" ± {100 * cell.spread:.1f}"),
                    cell.measured_on == "test" and tag("small.lvq-line", f"train {100 * cell.on_training:.1f}%"),
                    cell.fewest < self.grid[row][column].get("prototypes", 0)
                    and tag("small.lvq-line", f"a class got only {cell.fewest}"),
                    tag("small.lvq-line.lvq-runaway", f" ⚠ {cell.ran_away} ran away") if cell.ran_away else None,
                )
                title = ", ".join(_titles(self.grid[row][column]))
                strength = f"--strength:{(cell.mean - low) / (high - low):.3f}"
                content = app_link(tag("span", texts), f"?{cell.query}", takes="bare", title=title, style=strength)
            return tag("td", content, data_edges=" ".join(edges))

        rows = (
            tag("tr", tag("th", _titles(values[0])[1:], scope="row"), (tile(row, column) for column in range(SIDE)))
            for row, values in enumerate(self.grid)
        )
        foot = tag("tr", tag("td"), (tag("th", _titles(values)[0], scope="col") for values in self.grid[0]))
        return tag("table", tag("tbody", rows, foot))

    def _chart(self, found: list[Cell | str]) -> Html:
        cells = {x: it for x, it in zip(GRIDS[self.axes[0]], found, strict=False) if isinstance(it, Cell)}
        lines = {"train": [it.on_training for it in cells.values()]}
        if tested := [it.mean for it in cells.values() if it.measured_on == "test"]:
            lines["test"] = tested
        across = {"title": {"text": SETTINGS[self.axes[0]].title}, "tickvals": GRIDS[self.axes[0]]}
        up = {"title": {"text": "accuracy"}, "tickformat": ".0%"}
        return chart(line_figure(list(cells), lines, across, up), "Accuracy curves")

    @property
    def _spans(self) -> dict[str, tuple[float, float]]:
        return {name: span for name in self.axes if (span := getattr(SETTINGS[name].kind, "suggested", None))}

    def _is_suggested(self, row: int, column: int) -> bool:
        if not (self._spans and 0 <= row < len(self.grid) and 0 <= column < SIDE):
            return False
        return all(low <= self.grid[row][column][name] <= high for name, (low, high) in self._spans.items())

    def _key(self, cells: list[Cell]) -> Html:
        count, measure = len(repeats(self.experiment)), cells[0].measured_on if cells else "test"
        varied = "starts and sample orders" if self.experiment.edits else "seeds"
        what = f"Mean {measure} accuracy over {count} {varied} ± its standard deviation"
        return tag(
            "p.lvq-caption",
            f"{what if count > 1 else f'The {measure} accuracy of one run'}; a stronger colour is higher. ",
            bool(self._spans) and "The outline marks Kohonen's suggested ranges. ",
            any(cell.ran_away for cell in cells) and "“Ran away” counts the runs that had to be stopped. ",
            "A click on a cell opens one of its runs.",
        )


def _titles(values: Mapping[str, float]) -> list[str]:
    return [SETTINGS[name].equation(it) if SETTINGS[name].symbol else f"{it} a class" for name, it in values.items()]


def _suits_a_sweep(side: Experiment) -> tuple[bool, int]:
    """A rule of the user's own comes first, and then the one with the most settings that matter."""
    return side.settings.variant not in VARIANTS, sum(map(side.settings.uses, GRIDS))
