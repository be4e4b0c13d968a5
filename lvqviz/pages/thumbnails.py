"""Small pictures of three generated datasets, to choose them by."""

from base64 import b64encode
from functools import cache

import numpy as np

from lvqviz.data.catalogue import SOURCES
from lvqviz.explain.markup import Html, button, tag
from lvqviz.link.experiment import Experiment
from lvqviz.link.settings import Settings
from lvqviz.runs.points import dataset_of
from lvqviz.stage.palette import LIGHT

PICTURED = ("moons", "circles", "blobs")
SIZE = 100


def thumbnails(chosen: str) -> Html:
    buttons = (
        button(
            tag("img", src=_picture(name), alt=SOURCES[name].title),
            data_set="dataset",
            value=name,
            title=f"{SOURCES[name].title}: {SOURCES[name].about}",
            aria_pressed=name == chosen,
        )
        for name in PICTURED
    )
    return tag("div.lvq-thumbnails", buttons, role="group", aria_label="Pictures of datasets")


@cache
def _picture(name: str) -> str:
    points = dataset_of(Experiment(Settings(dataset=name, points=160, noise=0.13)), None)
    low, high = points.X.min(axis=0), points.X.max(axis=0)
    pixels = (SIZE / 2 + (points.X - (low + high) / 2) * [0.86, -0.86] * SIZE / (high - low).max()).round().astype(int)
    dots = ("".join(f"M{x} {y}h0" for x, y in pixels[points.y == label].tolist()) for label in np.unique(points.y))
    paths = (tag("path", d=path, stroke=colour) for path, colour in zip(dots, LIGHT.classes, strict=False))
    look = {"stroke_width": 5, "stroke_linecap": "round"}
    svg = tag("svg", paths, xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {SIZE} {SIZE}", **look)
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
