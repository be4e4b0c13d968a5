"""`lvqviz.plot` and the notebook display."""

import json

import numpy as np
import plotly.graph_objects as go
import plotly.io as pio
import pytest
from scipy.spatial.distance import cdist

import lvqviz
from lvqviz.core.variants import VARIANTS
from lvqviz.stage.palette import DARK, LIGHT
from tests.outlines import winding

RANDOM = np.random.RandomState(0)
X, y = RANDOM.normal(size=(40, 5)), np.arange(40) % 3


def named(figure, name):
    return [trace for trace in figure.data if trace.name == name]


def filled(trace, points):
    corners = np.column_stack([trace.x, trace.y])
    outlines = np.split(corners, np.flatnonzero(np.isnan(trace.x)) + 1)[:-1]
    return sum(winding(outline[:-1], points) for outline in outlines)


@pytest.mark.parametrize("window", [0.02, 0.3, 0.9])
def test_the_cells_and_the_window_are_filled_where_brute_force_says(window):
    run = lvqviz.train(X[:, :2], y, X[:3, :2], y[:3], "lvq3", window=window)
    figure, step, points = lvqviz.plot(run, 20), run[20], np.random.RandomState(1).uniform(-3, 3, (4000, 2))
    distances = cdist(points, run.prototypes_at(20))
    nearest, ranked = distances.argsort(axis=1), np.sort(distances, axis=1)
    for label, trace in enumerate(named(figure, "cells")):
        assert trace.fillcolor == LIGHT.classes[label]
        assert np.array_equal(filled(trace, points), nearest[:, 0] == label)
    above = ranked[:, 0] / ranked[:, 1] - (1 - window) / (1 + window)
    inside = (above > 0) & np.isin(nearest[:, :2], (step.j, step.k)).all(axis=1)
    clear = np.abs(above) > 1e-3
    assert inside[clear].any()
    assert np.array_equal(filled(named(figure, "window")[0], points)[clear], inside[clear])


def test_a_step_on_paper_has_its_sample_arrows_and_title():
    run = lvqviz.train([[4, 2]], ["A"], [[0, 0], [10, 0]], ["A", "B"], alpha=0.5)
    figure = lvqviz.plot(run, 0)
    arrows = [(it.ax, it.ay, it.x, it.y) for it in figure.layout.annotations if it.arrowhead]
    assert arrows == [(0, 0, 2, 1), (10, 0, 13, -1)]
    assert [(it.x, it.y) for it in named(figure, "sample")] == [((4,), (2,))]
    assert figure.layout.title.text == "LVQ3 at t = 0: w0 is pulled and w1 is pushed"
    assert figure.layout.xaxis.range[1] > 13
    assert figure == lvqviz.plot(run) == lvqviz.plot(run, run[0]) != lvqviz.plot(run, 1)


@pytest.mark.parametrize("dimensions", [1, 2, 5])
@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_is_drawn_in_any_dimension_with_cells_only_where_they_are_true(variant, dimensions):
    run = lvqviz.train(X[:, :dimensions], y, X[:6, :dimensions], y[:6], variant)
    step, end = lvqviz.plot(run, 10), lvqviz.plot(run, len(run), dark=True)
    assert isinstance(step, go.Figure)
    assert (bool(named(step, "cells")), bool(named(end, "cells"))) == (True, dimensions <= 2)
    assert (named(end, "sample"), end.layout.paper_bgcolor) == ([], DARK.paper)


def test_any_classes_are_drawn_and_their_names_stay_text():
    names = [f"<b>${n:02}$" for n in range(40)]
    figure = lvqviz.plot(lvqviz.train(X[:, :2], names, X[:, :2], names, order=[]))
    looks = {(it.marker.color[0], it.marker.symbol): it.name for it in figure.data if it.text}
    assert list(looks.values()) == [f"&lt;b&gt;&#36;{n:02}&#36;" for n in range(40)]
    assert len(named(lvqviz.plot(lvqviz.train(X[:2, :2], [7, 900], X[:2, :2], [7, 900])), "900")) == 2


@pytest.mark.parametrize("step", [41, -41, 1.5, "end"])
def test_a_step_that_is_not_in_the_run_is_refused(step):
    with pytest.raises(ValueError, match="from 0 to 40"):
        lvqviz.plot(lvqviz.train(X, y, X[:3], y[:3]), step)


def test_a_notebook_shows_the_last_step(monkeypatch):
    monkeypatch.setattr(pio.renderers, "default", "plotly_mimetype")
    run = lvqviz.train(X, y, X[:3], y[:3])
    bundle = run._repr_mimebundle_(include=None, exclude=None)
    assert "t = 39" in json.dumps(bundle["application/vnd.plotly.v1+json"]["layout"]["title"])
    assert bundle["text/plain"] == repr(run)
