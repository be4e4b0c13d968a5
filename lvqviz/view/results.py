"""What courses ask to be handed in: the error curves, the confusion matrix and the prototypes."""

from collections.abc import Sequence
from html import escape
from typing import Any, NamedTuple

import msgspec
import numpy as np

from lvqviz.core.nearest import nearest
from lvqviz.view.curves import Curves
from lvqviz.view.explain.numbers import decimals_for, show
from lvqviz.view.frame import RunFrames
from lvqviz.view.markup import Child, Html, button, join, table, tag

LINES = {"train": {"color": "#8a93a6", "width": 2}, "test": {"color": "#6577e6", "width": 3}}
GRID = "rgba(138, 147, 166, 0.25)"
FEATURES_SHOWN = 4  # in the panel; a saved file has all of them

PlotlyFigure = dict[str, Any]


class Sheet(NamedTuple):
    title: str
    heading: Sequence[str]
    rows: Sequence[Sequence[object]]


def error_sheet(run_frames: RunFrames, curves: Curves) -> Sheet:
    epochs = [round(step / run_frames.trained.epoch_length, 4) for step in curves.steps]
    errors = ([round(1 - share, 4) for share in shares] for shares in curves.accuracy.values())
    heading = ["step", "epoch", *(f"{name} error" for name in curves.accuracy)]
    return Sheet("Error", heading, list(zip(curves.steps, epochs, *errors, strict=True)))


def confusion_sheet(run_frames: RunFrames, t: int) -> Sheet:
    """On all the test points, or on the training points where there are none."""
    trained, points = run_frames.trained, run_frames.trained.points
    learner, names, has_test = trained.run.learner_at(t), points.data.class_names, points.is_test.any()
    rows = points.is_test if has_test else ~points.is_test
    predicted = trained.inputs.labels[nearest(points.X[rows], learner.prototypes, learner.omega)]
    counts = np.bincount(points.data.y[rows] * len(names) + predicted, minlength=len(names) ** 2).reshape(
        len(names), -1
    )
    return Sheet(
        f"Confusion matrix of the {'test' if has_test else 'training'} points",
        ["true ↓ predicted →", *names],
        [[name, *row] for name, row in zip(names, counts.tolist(), strict=True)],
    )


def prototype_sheet(run_frames: RunFrames, t: int) -> Sheet:
    """Rounded for reading, in the data's own units."""
    points, notation = run_frames.trained.points, run_frames.notation
    places = run_frames.trained.run.prototypes_at(t) * points.scale + points.offset
    decimals = [decimals_for(notation.size * scale / 2, 4) for scale in points.scale.tolist()]
    rows = [
        [name, notation.class_names[label], *(show(*each).text for each in zip(place, decimals, strict=True))]
        for name, (label, _), place in zip(notation.names, notation.members, places.tolist(), strict=True)
    ]
    return Sheet("Prototypes", ["name", "class", *notation.feature_names], rows)


def error_figure(run_frames: RunFrames, curves: Curves, t: int) -> PlotlyFigure:
    """Against epochs where the run is set in epochs, and else against steps."""
    unit = run_frames.trained.epoch_length if run_frames.trained.experiment.settings.epochs > 1 else 1
    x = [round(step / unit, 3) for step in curves.steps]
    hover = {"mode": "lines", "hovertemplate": "%{y:.1%}"}
    traces: list[dict[str, Any]] = [
        {"name": name, "x": x, "y": [round(1 - share, 4) for share in shares], "line": LINES[name], **hover}
        for name, shares in curves.accuracy.items()
    ]
    traces += [
        {
            "name": name,
            "x": x,
            "y": [round(1 - value, 4)] * len(x),
            "line": {**LINES["train"], "width": 1, "dash": dash},
        }
        | hover
        for (name, value), dash in zip(curves.references.items(), ("dash", "dot"), strict=False)
    ]
    now = {"type": "line", "x0": t / unit, "x1": t / unit, "yref": "paper", "y0": 0, "y1": 1, "line": {"color": GRID}}
    axis = {"gridcolor": GRID, "zerolinecolor": GRID, "fixedrange": True, "automargin": True}
    layout = {
        "xaxis": {"title": {"text": "epoch" if unit > 1 else "step", "standoff": 4}, **axis},
        "yaxis": {"title": {"text": "error", "standoff": 4}, "tickformat": ".0%", "rangemode": "tozero", **axis},
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom", "x": 0.5, "xanchor": "center", "itemwidth": 30},
        "margin": {"l": 10, "r": 14, "t": 26, "b": 10},
        "hovermode": "x",
        "shapes": [now] * (t < curves.steps[-1]),
    }
    return {"data": traces, "layout": layout}


def sheet_figure(sheet: Sheet) -> PlotlyFigure:
    """A table as a picture. Plotly reads tags in its texts, so the user's are escaped."""
    columns = [[escape(str(cell), quote=False) for cell in column] for column in zip(*sheet.rows, strict=True)]
    look = {"line": {"color": "#c5cad6"}, "height": 28}
    heading = {"values": [f"<b>{escape(name, quote=False)}</b>" for name in sheet.heading], **look}
    layout = {
        "title": {"text": sheet.title},
        "width": max(480, 130 * len(columns)),
        "height": 130 + 28 * len(sheet.rows),
        "margin": {"l": 16, "r": 16, "t": 48, "b": 8},
    }
    return {"data": [{"type": "table", "header": heading, "cells": {"values": columns, **look}}], "layout": layout}


def results_html(run_frames: RunFrames, curves: Curves, t: int) -> Html:
    figure = msgspec.json.encode(error_figure(run_frames, curves, t)).decode()
    chart = tag("div.lvq-chart", data_slot="chart", data_figure=figure, role="group", aria_label="Error curves")
    about = " ".join(ABOUT[name] for name in curves.references)
    confusion, prototypes = confusion_sheet(run_frames, t), prototype_sheet(run_frames, t)
    matrix = (
        [tag("b" if column == row + 1 else "span", str(cell)) for column, cell in enumerate(cells)]
        for row, cells in enumerate(confusion.rows)
    )
    width = 2 + FEATURES_SHOWN
    more = ["…"] * (len(prototypes.heading) > width)
    places = table(
        "table", [*prototypes.heading[:width], *more], ([*map(str, row[:width]), *more] for row in prototypes.rows)
    )
    return join(
        _section("errors", "Error", chart, tag("small", about)),
        _section("confusion", confusion.title, _wide(table("table.lvq-confusion", confusion.heading, matrix))),
        _section("prototypes", "Prototypes", _wide(places)),
    )


ABOUT = {
    "1-NN": "1-NN keeps every training point as a prototype.",
    "Bayes": "Bayes is the least error that any classifier can expect.",
}


def _wide(content: Html) -> Html:
    return tag("div.lvq-wide", content, tabindex=0)


def _section(kind: str, title: str, *content: Child) -> Html:
    saves = (
        button(
            text,
            kind="lvq-quiet",
            data_export=export,
            value=f"lvq-{kind}.{text.lower()}",
            aria_label=f"{title} as {text}",
        )
        for text, export in (("PNG", f"{kind}-figure"), ("CSV", kind))
    )
    return tag("section", tag("div.lvq-row", tag("h2", title), saves), content)
