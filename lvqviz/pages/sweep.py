"""Accuracy over a grid of two settings. Each request for the page works out one more cell, so it can stop at once."""

from collections.abc import Mapping
from itertools import product

from lvqviz.core.variants import VARIANTS
from lvqviz.data.dataset import DataError
from lvqviz.explain.markup import Html, button, join, tag
from lvqviz.link.actions import Action, Set
from lvqviz.link.comparison import Comparison
from lvqviz.link.experiment import Experiment
from lvqviz.link.settings import SETTINGS
from lvqviz.link.values import Count, joined, read_or_note
from lvqviz.pages import toolbar
from lvqviz.pages.compare import SIDES, Compare
from lvqviz.pages.controls import app_link
from lvqviz.pages.fields import options_html
from lvqviz.pages.layout import layout
from lvqviz.pages.page import Change, Request
from lvqviz.runs.sweep_cell import GRIDS, Cell, repeats

SIDE = 5
EDGES = {"top": (-1, 0), "bottom": (1, 0), "left": (0, -1), "right": (0, 1)}


class Sweep(Compare):
    """The Compare page, when its link has `sweep`."""

    stages = ()

    def __init__(self, link: Mapping[str, str], request: Request) -> None:
        super().__init__(link, request)
        self.experiment = max(self.experiments, key=_suits_a_sweep)
        self.offered = list(filter(self.experiment.settings.uses, GRIDS))
        asked = [name for name in link["sweep"].split("_") if name in self.offered]
        self.axes = list(dict.fromkeys(asked + self.offered))[:2]
        self.stop: int | None = read_or_note("stop", Count(0, SIDE * SIDE), link, None, self.notes)
        self.query += f"&sweep={joined(*self.axes)}" + ("" if self.stop is None else f"&stop={self.stop}")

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

    def render(self) -> tuple[Html, bool]:
        share = toolbar.share_menu(toolbar.link_about(self.experiment), has_stage=False)
        bar = toolbar.bar(self.kind_switch(), toolbar.undo_buttons(), toolbar.present_button(self.asked), share)
        body, is_unfinished = self._so_far()
        return layout("sweep", top=bar, main=body, data_testid="lvq-sweep"), is_unfinished

    def _so_far(self) -> tuple[Html, bool]:
        side = SIDES[self.experiments.index(self.experiment)]
        heading = tag("h1", f"{self.experiment.settings.title}, as on the {side} side: final accuracy")
        if len(self.axes) < 2:
            lack = "A sweep needs two of α, w and ε, and these variants have only α. Choose LVQ2 or LVQ3 for one side."
            return join(heading, tag("p", lack)), False
        try:
            cells = self._cells()
        except DataError as error:
            return join(heading, tag("p", str(error))), False

        total, is_running = SIDE * SIDE, self.stop is None
        state = "Done." if len(cells) == total else "" if is_running else f"Stopped at {self.stop} of {total}."
        title, value = ("Stop", len(cells)) if is_running else ("Go on", "")
        toggle = button(title, kind="lvq-primary", data_set="stop", value=value, hidden=len(cells) == total)
        progress = tag("progress", value=len(cells), max=total, aria_label="Progress")
        bar = tag("div.lvq-row", map(self._picker, (0, 1)), toggle, progress, tag("span", state, role="status"))
        wanted = total if self.stop is None else self.stop
        return join(heading, bar, tag("div.lvq-heat", self._table(cells)), self._key(cells)), len(cells) < wanted

    @property
    def _values(self) -> tuple[tuple[float, ...], tuple[float, ...]]:
        """Of the rows from the top, and of the columns."""
        return GRIDS[self.axes[1]][::-1], GRIDS[self.axes[0]]

    def _cells(self) -> list[Cell]:
        """Those that are known in reading order, and one more."""
        cells: list[Cell] = []
        may_compute, computing = True, self.request.computing
        for up, across in list(product(*self._values))[: self.stop]:
            settings = self.experiment.settings.changed(self.axes[0], across).changed(self.axes[1], up)
            experiment = Experiment(settings, self.experiment.edits)
            cell = computing.cell(experiment, compute=False)
            if cell is None and may_compute:
                cell, may_compute = computing.cell(experiment, compute=True), False
            if cell is None:
                break
            cells.append(cell)
        return cells

    def _picker(self, axis: int) -> Html:
        def with_axis(name: str) -> str:
            other = self.axes[axis] if name == self.axes[1 - axis] else self.axes[1 - axis]
            return f"{other}_{name}" if axis else f"{name}_{other}"

        options = {with_axis(name): SETTINGS[name].title for name in self.offered}
        title = ("Across", "Up")[axis]
        return tag("label", title, " ", tag("select", options_html(options, "_".join(self.axes)), data_set="sweep"))

    def _table(self, cells: list[Cell]) -> Html:
        (ups, acrosses), (across, up) = self._values, (SETTINGS[name].symbol for name in self.axes)
        # At least ten points from palest to darkest, so that chance differences do not look large.
        high = max((cell.mean for cell in cells), default=1)
        low = min([high - 0.1, *(cell.mean for cell in cells)])

        def tile(row: int, column: int) -> Html:
            inside = self._is_suggested(row, column)
            edges = (
                side for side, (down, on) in EDGES.items() if inside and not self._is_suggested(row + down, column + on)
            )
            content = None
            if cell := next(iter(cells[SIDE * row + column :]), None):
                texts = (
                    tag("b", f"{100 * cell.mean:.1f}%"),
                    None if cell.spread is None else tag("small", f" ± {100 * cell.spread:.1f}"),
                    tag("small.lvq-runaway", f" ⚠ {cell.ran_away} ran away") if cell.ran_away else None,
                )
                content = app_link(
                    tag("span", texts),
                    f"?{cell.query}",
                    title=f"{across} {acrosses[column]:g}, {up} {ups[row]:g}",
                    style=f"--strength:{(cell.mean - low) / (high - low):.3f}",
                )
            return tag("td", content, data_edges=" ".join(edges))

        rows = (
            tag("tr", tag("th", f"{up} = {value:g}", scope="row"), (tile(row, column) for column in range(SIDE)))
            for row, value in enumerate(ups)
        )
        foot = tag("tr", tag("td"), (tag("th", f"{across} = {value:g}", scope="col") for value in acrosses))
        return tag("table", tag("tbody", rows, foot))

    def _is_suggested(self, row: int, column: int) -> bool:
        if not (0 <= row < SIDE and 0 <= column < SIDE):
            return False
        values = (self._values[1][column], self._values[0][row])
        spans = (getattr(SETTINGS[name].kind, "suggested", None) or (0, 1) for name in self.axes)
        return all(low <= value <= high for value, (low, high) in zip(values, spans, strict=True))

    def _key(self, cells: list[Cell]) -> Html:
        count, measure = len(repeats(self.experiment)), cells[0].measured_on if cells else "test"
        varied = "starts and sample orders" if self.experiment.edits else "seeds"
        what = f"Mean {measure} accuracy over {count} {varied} ± its standard deviation"
        return tag(
            "p.lvq-caption",
            f"{what if count > 1 else f'The {measure} accuracy of one run'}; a stronger colour is higher. ",
            "The outline marks Kohonen's suggested ranges. A click on a cell opens one of its runs.",
        )


def _suits_a_sweep(side: Experiment) -> tuple[bool, int]:
    """A sweep needs two settings that matter. A rule of the user's own comes first, and then the one with the most."""
    count = sum(map(side.settings.uses, GRIDS))
    return count > 1 and side.settings.variant not in VARIANTS, count
