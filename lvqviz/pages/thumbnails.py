"""Small pictures of the generated datasets, to choose them by."""

from base64 import b64encode
from functools import cache

import numpy as np

from lvqviz.data.catalogue import SOURCES
from lvqviz.experiment.experiment import Experiment
from lvqviz.experiment.points import unedited_points
from lvqviz.experiment.settings import Settings
from lvqviz.view.markup import Html, button, tag
from lvqviz.view.palette import LIGHT

PICTURED = ("moons", "circles", "xor", "blobs", "gaussians", "spirals")
SIZE = 100


def thumbnails(chosen: str) -> Html:
    buttons = (
        button(
            tag("img", src=_picture(name), alt=SOURCES[name].title),
            data_set="dataset",
            value=name,
            title=f"{SOURCES[name].title}: {SOURCES[name].about}",
            aria_pressed=str(name == chosen).lower(),
        )
        for name in PICTURED
    )
    return tag("div.lvq-thumbnails", buttons, role="group", aria_label="Pictures of datasets")


@cache
def _picture(name: str) -> str:
    points = unedited_points(Experiment(Settings(dataset=name, points=160, noise=0.13)), None)
    low, high = points.X.min(axis=0), points.X.max(axis=0)
    pixels = (SIZE / 2 + (points.X - (low + high) / 2) * [0.86, -0.86] * SIZE / (high - low).max()).round().astype(int)
    paths = (
        tag(
            "path",
            d="".join(f"M{x} {y}h0" for x, y in pixels[points.data.y == label].tolist()),
            stroke=LIGHT.classes[label],
        )
        for label in np.unique(points.data.y).tolist()
    )
    look = {"stroke_width": 5, "stroke_linecap": "round"}
    svg = tag("svg", paths, xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {SIZE} {SIZE}", **look)
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
