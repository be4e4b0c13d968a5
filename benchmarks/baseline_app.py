"""The same picture the plain way: `st.plotly_chart` in a fragment that reruns on a timer."""

import plotly.graph_objects as go
import streamlit as st

from lvqviz.experiment.experiment import Experiment
from lvqviz.lessons.figures import frames_of
from lvqviz.view.frame import Extras
from tests.outlines import flatten

run_frames = frames_of(Experiment())
COLOURS = ("#0072b2", "#d55e00")


def trace(lines: list[list[tuple[float, float]]], **style: object) -> go.Scatter:
    points = [point for line in lines for point in (*line, (None, None))]
    return go.Scatter(x=[x for x, _ in points], y=[y for _, y in points], mode="lines", hoverinfo="skip", **style)


def area(paths: list[list[float]], colour: str, opacity: float) -> go.Scatter:
    outlines = [flatten(list(zip(path[::3], path[1::3], path[2::3], strict=True)), 16) for path in paths]
    return trace(outlines, fill="toself", fillcolor=colour, opacity=opacity, line_width=0)


@st.fragment(run_every=float(st.query_params.get("every", 0.02)))
def picture() -> None:
    step = st.session_state.step = (st.session_state.get("step", 0) + 1) % len(run_frames.trained.run)
    shapes, inputs = run_frames.frame(step, Extras(), steady=True).shapes, run_frames.trained.inputs
    traces = [area(cells, colour, 0.12) for cells, colour in zip(shapes.cells, COLOURS, strict=True)]
    traces.append(area(shapes.window, "#fbe08f", 1))
    for lines, width in ((shapes.edges, 1), (shapes.borders, 2.5)):
        traces.append(trace([[line[:2], line[2:]] for line in lines], line={"width": width, "color": "black"}))
    for label, colour in enumerate(COLOURS):
        x, y = inputs.X[inputs.y == label].T
        traces.append(go.Scatter(x=x, y=y, mode="markers", marker_color=colour))
    trails = [track.positions[: track.index_at(step) + 1].tolist() for track in run_frames.trained.run.tracks]
    x, y = zip(*shapes.prototypes, strict=True)
    traces += [trace(trails), go.Scatter(x=x, y=y, mode="markers", marker_size=20)]
    left, bottom, right, top = run_frames.notation.home
    layout = {"xaxis_range": [left, right], "yaxis_range": [bottom, top], "width": 690, "height": 530}
    st.plotly_chart(go.Figure(traces).update_layout(title=str(step), showlegend=False, **layout), key="picture")


picture()
