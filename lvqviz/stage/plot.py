"""`lvqviz.plot`: one step of a Run as an ordinary Plotly figure, from the same Shapes and Marks as the stage."""

import cmath
import math
from collections.abc import Iterable, Sequence
from html import escape
from numbers import Integral
from typing import Any

import numpy as np
import plotly.graph_objects as go
from msgspec import structs

from lvqviz import limits
from lvqviz.core.arrays import Flags, Floats, Ints
from lvqviz.core.boxes import box_around
from lvqviz.core.forces import average_path, mean_moves
from lvqviz.core.run import Run
from lvqviz.core.schedules import Schedule
from lvqviz.core.step import Step
from lvqviz.data.dataset import numbered_features
from lvqviz.data.wording import counted
from lvqviz.explain.notation import Notation
from lvqviz.explain.step_context import StepContext
from lvqviz.runs.points import thinned
from lvqviz.runs.shadow import on_features, on_principal_components
from lvqviz.stage.drawing import ArcPath, Marks, Polyline, Shapes, marks, shapes
from lvqviz.stage.forces import arrow_scale
from lvqviz.stage.palette import DARK, LIGHT, PALETTE, SHAPES, Theme
from lvqviz.stage.projection import direct, for_step, onto_shadow

Spec = dict[str, Any]  # a trace or an annotation, as Plotly takes it

REACH = 5  # the cells go on for this many widths around the first view, to allow for zooming out
ARC_ERROR = 1e-4  # of the view's width


def plot(run: Run, step: int | Step = -1, *, dark: bool = False, forces: bool = False) -> go.Figure:
    """A figure of `run[step]`: the cells, the window, the data, the prototypes, the sample and its moves.

    `len(run)` gives the final prototypes. With more than two features, a step is drawn in the plane through the
    sample and its two prototypes, and the final prototypes on the data's first two principal components.
    `forces` adds each prototype's mean move as an arrow, and its average path from that step.
    """
    t, theme = _step_number(run, step), DARK if dark else LIGHT
    model, rows = run.model_at(t), thinned(np.arange(len(run.y)), run.y, limits.POINTS_DRAWN)
    # The drawing counts classes from 0 with no gaps.
    numbers = sorted(run.class_names)
    y, model.labels = np.searchsorted(numbers, run.y), np.searchsorted(numbers, model.labels).tolist()
    pending = run[t] if t < len(run) else None

    X, features = run.X[rows], numbered_features(run.X.shape[1])
    shadow = on_principal_components(X) if len(features) > 2 and not pending else on_features(features)

    moved = [pending.x, *(move.after for move in pending.moves)] if pending else []
    home = box_around(shadow.place(np.vstack([X, model.prototypes, *moved])), margin=0.12)
    # Prototypes are named by their index, as in a Step.
    names = {(label, index): f"w{index}" for index, label in enumerate(model.labels)}
    notation = Notation(tuple(run.class_names[number] for number in numbers), list(names), home, features, names)
    if pending:
        context = StepContext(notation, run.rule, model, pending, int(y[pending.sample]), Schedule("constant", 0))
        projection, title = for_step(context), _title(run, context)
    else:
        projection = onto_shadow(notation, shadow) if len(features) > 2 else direct(notation, model)
        title = f"{run.rule.title} after {counted(len(run), 'step')}"

    drawn = shapes(projection, run.rule, model, pending, reach=REACH)
    plane, error = projection.plane, ARC_ERROR * projection.size
    traces = _areas(drawn, theme, error)
    dots = np.empty((0, 2)) if plane else shadow.place(X)  # The other samples do not lie in a step's plane.
    in_plane = np.array(plane.in_plane if plane else [True] * len(model.labels))
    traces += _classes(notation, drawn, dots, y[rows][: len(dots)], in_plane, theme)
    notes = []
    if pending:
        marked = marks(context, projection)
        traces += _sample(marked, drawn, theme)
        notes = _prototype_names(notation, marked, drawn)
        for move in marked.moves:
            start = drawn.prototypes[move.prototype]
            notes.append(_arrow(start, np.add(start, move.by).tolist(), theme.ink, 2))

    subtitle = projection.caption
    if forces:
        # GLVQ's α is a squared length, so its unit joins the scale.
        scale = float(f"{arrow_scale(len(model.labels)) * run.rule.alpha_unit(run.X):.2g}")
        tips = projection.place(model.prototypes + scale * mean_moves(run, t)).tolist()
        shown = np.flatnonzero(in_plane).tolist()
        notes += [_arrow(drawn.prototypes[it], tips[it], _colour(theme, model.labels[it]), 3) for it in shown]
        what = "shadows of the mean moves" if len(features) > 2 else "mean moves"
        subtitle += f" Coloured arrows: {what} at α = 1, drawn ×{scale:g}."
        if pending and not plane:
            paths = (shadow.place(path).ravel().tolist() for path in average_path(run, t, rows)[0].swapaxes(0, 1))
            traces.append(_lines("average paths", paths, line={"color": theme.ink, "dash": "dot"}, showlegend=True))
    if len(rows) < len(y) and not plane:
        subtitle += f" {len(rows):,} of the {len(y):,} samples are drawn."
    left, bottom, right, top = projection.home
    across, up = plane.axes if plane else shadow.names
    axis = {"showgrid": False, "zeroline": False, "showline": True, "mirror": True, "linecolor": theme.faint}
    layout = {
        "template": "none",
        "title": {"text": title, "subtitle": {"text": _text(subtitle.strip()), "font": {"size": 11}}},
        "xaxis": {**axis, "range": [left, right], "title": {"text": across}},
        "yaxis": {**axis, "range": [bottom, top], "title": {"text": up}, "scaleanchor": "x", "visible": bool(up)},
        "annotations": notes,
        "font": {"color": theme.ink},
        "paper_bgcolor": theme.paper,
        "plot_bgcolor": theme.paper,
        "margin": {"l": 60, "r": 20, "t": 70, "b": 50},
        "height": 520,
    }
    return go.Figure(traces, layout)


def _step_number(run: Run, step: object) -> int:
    t = step.t if isinstance(step, Step) else step
    if not isinstance(run, Run):
        raise ValueError(f"plot takes the Run that lvqviz.train returns, not a {type(run).__name__}.")
    if not isinstance(t, Integral) or not -max(len(run), 1) <= int(t) <= len(run):
        raise ValueError(f"step must be a whole number from 0 to {len(run)}, or count back from −1, not {t!r}.")
    return int(t) if int(t) >= 0 else max(0, len(run) + int(t))


def _text(text: str) -> str:
    """Plotly reads tags in its texts, and dollar signs as LaTeX."""
    return escape(text, quote=False).replace("$", "&#36;")


def _title(run: Run, context: StepContext) -> str:
    names, step = context.notation.names, context.step
    moves = [f"{names[move.prototype]} is {'pulled' if move.sign > 0 else 'pushed'}" for move in step.moves]
    outcome = " and ".join(moves) if run.moved[step.t] else "nothing moves"
    return f"{run.rule.title} at t = {step.t:,}: {outcome}"


def _colour(theme: Theme, label: int) -> str:
    return theme.classes[label % len(theme.classes)]


def _symbol(label: int) -> str:
    """Past the end of the palette, colours come round again with other shapes."""
    return SHAPES[(label + label // len(SHAPES)) % len(SHAPES)].symbol


def _lines(name: str, lines: Iterable[Polyline], **style: Any) -> Spec:
    """One trace for many lines, with gaps between them."""
    x, y = np.array([value for line in lines for value in (*line, math.nan, math.nan)]).reshape(-1, 2).T
    return {"name": name, "x": x, "y": y, "mode": "lines", "hoverinfo": "skip", "showlegend": False, **style}


def _straightened(path: ArcPath, error: float) -> Polyline:
    """A closed ArcPath as a Polyline that strays from its arcs by at most `error`."""
    corners = [complex(x, y) for x, y in zip(path[::3], path[1::3], strict=True)]
    points = corners[:1]
    for start, end, bulge in zip(corners, corners[1:] + corners[:1], path[2::3], strict=True):
        # An arc rises by chord × bulge/2, and n equal pieces of it each rise by about 1/n² of that.
        turn, pieces = 4 * math.atan(bulge), min(500, math.ceil(math.sqrt(abs((end - start) * bulge) / error)))
        points += [
            start + (end - start) * (cmath.exp(1j * turn * n / pieces) - 1) / (cmath.exp(1j * turn) - 1)
            for n in range(1, pieces)
        ]
        points.append(end)
    return [value for point in points for value in (point.real, point.imag)]


def _areas(drawn: Shapes, theme: Theme, error: float) -> list[Spec]:
    def area(name: str, paths: Sequence[ArcPath], colour: str, opacity: float) -> Spec:
        outlines = (_straightened(path, error) for path in paths)
        return _lines(name, outlines, fill="toself", fillcolor=colour, opacity=opacity, mode="none")

    traces = [
        area("cells", paths, _colour(theme, label), theme.cell_opacity) for label, paths in enumerate(drawn.cells)
    ]
    if drawn.window or drawn.idle_window:
        red, green, blue = bytes.fromhex(theme.window[1:])
        wash = f"rgba({red}, {green}, {blue}, {theme.window_opacity})"
        stipple = {**structs.asdict(PALETTE.stipple), "fgcolor": theme.window, "bgcolor": wash}
        traces += [
            area("window", drawn.window, theme.window, 1) | {"showlegend": True, "fillpattern": stipple},
            area("idle window", drawn.idle_window, theme.window, theme.window_opacity) | {"showlegend": True},
        ]
    circles = (_straightened(path, error) for path in drawn.circles)
    edges = (_straightened(path, error) for paths in drawn.cells for path in paths)
    traces += [
        _lines("edges", edges, line={"color": theme.faint, "width": 1}),
        _lines("borders", drawn.borders, line={"color": theme.ink, "width": 2}),
        _lines("circles", circles, line={"color": theme.circles, "width": 1.5, "dash": "dash"}),
        _lines("ellipses", drawn.ellipses, line={"color": theme.ink, "width": 1, "dash": "dot"}),
    ]
    return [trace for trace in traces if len(trace["x"])]


def _classes(notation: Notation, drawn: Shapes, dots: Floats, y: Ints, solid: Flags, theme: Theme) -> list[Spec]:
    """Each class's samples, and above them its prototypes. Shadows of prototypes are small and hollow."""
    places, labels = np.array(drawn.prototypes), np.array([label for label, _ in notation.members])
    samples, prototypes = [], []
    for label, name in enumerate(notation.class_names):
        colour, symbol, own = _colour(theme, label), _symbol(label), np.flatnonzero(labels == label)
        common = {"name": _text(name), "legendgroup": str(label), "mode": "markers"}
        if len(points := dots[y == label]):
            marker = {"color": colour, "symbol": symbol, "size": 6, "opacity": 0.6}
            samples.append(
                {**common, "x": points[:, 0], "y": points[:, 1], "marker": marker, "showlegend": not len(own)}
            )
        if len(own):
            marker = {
                "color": [colour if here else theme.paper for here in solid[own]],
                "symbol": symbol,
                "size": np.where(solid[own], 16, 9),
                "opacity": 1,
                "line": {"color": [theme.ink if here else colour for here in solid[own]], "width": 1.5},
            }
            names = [notation.names[index] for index in own]
            prototypes.append({**common, "x": places[own, 0], "y": places[own, 1], "marker": marker, "text": names})
    return samples + prototypes


def _prototype_names(notation: Notation, marked: Marks, drawn: Shapes) -> list[Spec]:
    """The step's prototypes are named clear of their moves and of each other. The rest are named on hover."""
    places = [complex(*drawn.prototypes[near.prototype]) for near in marked.nearest]
    notes = []
    for near, place, other in zip(marked.nearest, places, places[::-1], strict=True):
        # A move is along the line to the sample, so the name goes to one side of that line.
        aside = 1j * cmath.rect(1, cmath.phase(complex(*marked.sample) - place))
        if ((other - place) / aside).real > 0:
            aside = -aside
        text = f"<b>{notation.names[near.prototype]}</b> ({near.role})"
        shift = {"xshift": 36 * aside.real, "yshift": 22 * aside.imag}
        notes.append({"x": place.real, "y": place.imag, "text": text, "showarrow": False, **shift})
    return notes


def _sample(marked: Marks, drawn: Shapes, theme: Theme) -> list[Spec]:
    (x, y), colour = marked.sample, _colour(theme, marked.label)
    spokes = ([x, y, *drawn.prototypes[near.prototype]] for near in marked.nearest)
    distances = "<br>".join(f"d<sub>{near.role}</sub> = {near.distance}" for near in marked.nearest)
    place = {"x": [x], "y": [y], "mode": "markers", "legendgroup": "sample"}
    ring = {"symbol": "circle-open", "size": 20, "color": theme.ink, "line": {"width": 2}}
    dot = {"symbol": _symbol(marked.label), "size": 9, "color": colour}
    return [
        _lines("distances", spokes, line={"color": theme.ink, "width": 1, "dash": "dot"}),
        {**place, "name": "sample", "marker": ring, "text": [distances]},
        {**place, "name": "sample's class", "marker": dot, "showlegend": False, "hoverinfo": "skip"},
    ]


def _arrow(start: Sequence[float], tip: Sequence[float], colour: str, width: float) -> Spec:
    ends = {"ax": start[0], "ay": start[1], "x": tip[0], "y": tip[1], "axref": "x", "ayref": "y"}
    return {**ends, "text": "", "arrowhead": 2, "arrowwidth": width, "arrowcolor": colour}
