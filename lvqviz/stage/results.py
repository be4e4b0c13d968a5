"""What courses ask to be handed in: the error curves, the confusion matrix and the prototypes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from msgspec import Struct

from lvqviz.explain.markup import Child, Html, button, join, table, tag, to_json
from lvqviz.explain.notation import class_letters
from lvqviz.explain.numbers import decimals_for, show
from lvqviz.runs.measures import Curves
from lvqviz.stage.run_stage import RunStage

LINES = {
    "train": {"color": "#8a93a6", "width": 2},
    "test": {"color": "#6577e6", "width": 3},
    "1-NN": {"color": "#8a93a6", "width": 1, "dash": "dash"},
    "Bayes": {"color": "#8a93a6", "width": 1, "dash": "dot"},
}
ABOUT = {
    "1-NN": "1-NN keeps every training point as a prototype.",
    "Bayes": "Bayes is the least error that any classifier can expect.",
}
ABOUT_VQ = "The mean squared distance to the nearest prototype. VQ ignores classes, so it has no confusion matrix."
GRID = "rgba(138, 147, 166, 0.25)"
FEATURES_SHOWN = 4  # in the panel; a saved file has all of them
NAMES_IN_MATRIX = 26  # characters in all; classes with longer names go by their letters


class Result(Struct):
    """A table or a Plotly figure, worded for reading. The browser draws it as a picture."""

    title: str
    note: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()  # the first is the heading
    figure: dict[str, Any] | None = None


@dataclass(frozen=True)
class Results:
    """Of one run after `t` steps. Its chart has the same scales as those of the runs `beside` it."""

    stage: RunStage
    t: int
    beside: Sequence[Curves] = ()

    def error_rows(self) -> list[Sequence[object]]:
        curves = self.stage.curves
        epochs = [round(step / self.stage.trained.schedule.epoch_length, 4) for step in curves.steps]
        heading = ["step", "epoch", *(f"{name} {curves.error_name}" for name in curves.errors)]
        return [heading, *zip(curves.steps, epochs, *curves.errors.values(), strict=True)]

    def confusion_rows(self, names: Sequence[str]) -> list[list[object]]:
        """On all the test points, or on the training points where there are none."""
        points, rows = self.stage.points, self.stage.points.judged
        predicted = self.stage.run.model_at(self.t).classify(points.X[rows])
        counts = np.zeros((len(names), len(names)), dtype=int)
        np.add.at(counts, (points.data.y[rows], predicted), 1)
        return [["true ↓ predicted →", *names], *([name, *counts[row].tolist()] for row, name in enumerate(names))]

    def confusion(self) -> Result:
        names = self.stage.notation.class_names
        labels = names if len("".join(names)) <= NAMES_IN_MATRIX else class_letters(names)
        part = "test" if "test" in self.stage.points.scored else "training"
        key = [f"{label}: {name}" for label, name in zip(labels, names, strict=True) if label != name]
        rows = [[str(cell) for cell in row] for row in self.confusion_rows(labels)]
        return Result(f"Confusion matrix of the {part} points at step {self.t:,}", key, rows)

    def prototypes(self) -> Result:
        """Rounded for reading, in the data's own units."""
        points, notation = self.stage.points, self.stage.notation
        places = self.stage.run.prototypes_at(self.t) * points.scale + points.offset
        decimals = [decimals_for(notation.size * scale / 2, 4) for scale in points.scale.tolist()]
        rows = [
            [name, notation.class_names[label], *(show(*each).text for each in zip(place, decimals, strict=True))]
            for name, (label, _), place in zip(notation.names, notation.members, places.tolist(), strict=True)
        ]
        heading = ["name", "starting class" if self.stage.curves.distortion else "class", *notation.feature_names]
        return Result(f"Prototypes at step {self.t:,}", rows=[heading, *rows])

    def errors(self) -> Result:
        """Against epochs where the run is set in epochs, and else against steps."""
        curves, trained = self.stage.curves, self.stage.trained
        unit = trained.schedule.epoch_length if trained.experiment.settings.epochs > 1 else 1
        x, runs = [round(step / unit, 3) for step in curves.steps], (curves, *self.beside)
        highest = max(max(y) for run in runs if run.error_name == curves.error_name for y in _lines(run).values())
        across: dict[str, Any] = {"title": {"text": "epoch" if unit > 1 else "step", "standoff": 4}}
        across["range"] = [0, max(run.steps[-1] for run in runs) / unit or 1]
        up = {"title": {"text": curves.error_name, "standoff": 4}, "range": [0, 1.2 * highest or 0.01]}
        up["tickformat"] = ".3~g" if curves.distortion else ".2~%"
        figure = line_figure(x, _lines(curves), across, up)
        line = {"type": "line", "yref": "paper", "y0": 0, "y1": 1, "line": {"color": "#8a93a6", "width": 1}}
        label = {"text": f" step {self.t:,} ", "textposition": "end", "textangle": 0, "yanchor": "top"}
        label["xanchor"] = "left" if 2 * self.t < curves.steps[-1] else "right"
        now = {**line, "x0": self.t / unit, "x1": self.t / unit, "label": label}
        figure["layout"]["shapes"] = [now] if self.t < curves.steps[-1] else []
        title = f"{curves.error_name.capitalize()} over the whole run, steps 0 to {curves.steps[-1]:,}"
        note = [ABOUT_VQ] if curves.distortion else [ABOUT[name] for name in curves.references]
        return Result(title, note, figure=figure)

    def html(self) -> Html:
        end = self.stage.curves.steps[-1]
        to_end = button("Go to the end", kind="lvq-quiet", data_player="go", value=end) if self.t < end else None
        return join(tag("p.lvq-caption", self.stage.trained.title, " ", to_end), self.sections().values())

    def sections(self) -> dict[str, Html]:
        errors, prototypes = self.errors(), self.prototypes()
        heading, *rows = (row[: 2 + FEATURES_SHOWN] for row in prototypes.rows)
        if (features := len(prototypes.rows[0]) - 2) > FEATURES_SHOWN:
            prototypes.note = [f"These are {FEATURES_SHOWN} of the {features} features. The PNG and the CSV have all."]
        return {
            "errors": _section("errors", "Error", errors, chart(errors.figure, "Error curves")),
            **({} if self.stage.curves.distortion else {"confusion": self._confusion_html()}),
            "prototypes": _section("prototypes", "Prototypes", prototypes, _wide(table("table", heading, rows))),
        }

    def _confusion_html(self) -> Html:
        confusion = self.confusion()
        heading, *rows = confusion.rows
        matrix = (
            [tag("b" if column == row else "span", cell) for column, cell in enumerate(cells)]
            for row, cells in enumerate(rows, 1)
        )
        grid = table("table.lvq-confusion", ["", *heading[1:]], matrix)
        return _section("confusion", "Confusion matrix", confusion, tag("small", heading[0]), _wide(grid))


def line_figure(
    x: Sequence[float], lines: Mapping[str, list[float]], across: dict[str, Any], up: dict[str, Any]
) -> dict[str, Any]:
    axis = {"gridcolor": GRID, "zerolinecolor": GRID, "fixedrange": True}
    legend = {"orientation": "h", "y": 1, "yanchor": "bottom", "x": 0.5, "xanchor": "center", "itemwidth": 30}
    layout = {"xaxis": axis | across, "yaxis": axis | up, "legend": legend, "hovermode": "x"}
    traces = [{"name": name, "x": x, "y": y, "line": LINES[name], "mode": "lines"} for name, y in lines.items()]
    return {"data": traces, "layout": layout | {"margin": {"l": 60, "r": 16, "t": 26, "b": 44}}}


def chart(figure: object, title: str) -> Html:
    return tag("div.lvq-chart", data_slot="chart", data_figure=to_json(figure).decode(), role="group", aria_label=title)


def _lines(curves: Curves) -> dict[str, list[float]]:
    references = {name: [round(1 - share, 4)] * len(curves.steps) for name, share in curves.references.items()}
    return {**curves.errors, **references}


def _wide(content: Html) -> Html:
    return tag("div.lvq-wide", content, tabindex=0)


def _section(kind: str, name: str, result: Result, *content: Child) -> Html:
    def save(suffix: str, export: str) -> Html:
        file = f"lvq-{kind}.{suffix.lower()}"
        return button(suffix, kind="lvq-quiet", data_export=export, value=file, aria_label=f"{name} as {suffix}")

    saves = save("PNG", f"{kind}-figure"), save("CSV", kind)
    note = (tag("small", line) for line in result.note)
    return tag("section", tag("div.lvq-row", tag("h2", result.title), saves), content, note)
