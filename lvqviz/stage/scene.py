"""A Scene: what the player needs once for each run, as opposed to once for each step."""

from collections.abc import Sequence
from itertools import combinations
from typing import Literal

import numpy as np
from msgspec import Struct, structs

from lvqviz.core.boxes import Box, box_size, widened
from lvqviz.core.rules import OUTSIDE, Rule
from lvqviz.core.variants import OWN, VARIANTS
from lvqviz.data.wording import isolated
from lvqviz.explain.explainers import EXPLAINERS
from lvqviz.explain.notation import Notation, class_letters
from lvqviz.explain.rule_table import effect
from lvqviz.explain.sentences import VERBS
from lvqviz.link.experiment import Experiment
from lvqviz.runs.measures import bayes_of
from lvqviz.runs.points import Points
from lvqviz.runs.trained import Trained
from lvqviz.stage.drawing import PLANE_REACH, Polyline, can_move
from lvqviz.stage.palette import PATTERNS, SHADINGS, Shading

TRAIL_POINTS = 600  # in all; Plotly works through every one of them at each step
FEW_POINTS = 20  # up to this many are an exercise: they get a grid, and a view that holds every move
MOVED, NEW_EPOCH = 8, 16  # A rule has at most eight cases, so these bits are free beside a case's number.
EVENT_DIGITS = np.array(list("0123456789abcdefghijklmnopqrstuv"))

Gesture = Literal["", "prototypes", "sample", "both", "stroke"]  # what can be dragged, or that a tool takes strokes


class Dots(Struct):
    """The data points that are drawn."""

    x: Sequence[float] = ()
    y: Sequence[float] = ()
    labels: Sequence[int] = ()
    is_test: Sequence[bool] = ()
    names: Sequence[str] = ()


class Plane(Struct):
    home: Box  # the first view
    spans: tuple[float, float]  # the narrowest and the widest view in which the geometry is exact
    classes: Sequence[str]
    class_titles: Sequence[str]
    axes: Sequence[str]
    dots: Dots
    grid: bool = False
    dimensions: int = 2
    offset: Sequence[float] = (0, 0)  # original = stage · scale + offset
    scale: Sequence[float] = (1, 1)
    bayes: Sequence[Polyline] = ()


class Prototype(Struct):
    name: str
    label: int


class Layer(Struct):
    title: str
    about: str
    on: bool  # unless the link switches it
    key: str  # its name in a saved picture's legend


class Outcome(Struct):
    """A case of the rule, for the key of "What would happen here?"."""

    text: str
    shading: Shading | None


class Trail(Struct):
    times: list[int]
    places: Polyline


class RunHistory(Struct):
    length: int
    file_name: str  # the part of a saved file's name that says which run it is of
    events: str  # a digit in base 32 for each step: the number of its case, plus MOVED and NEW_EPOCH
    has_epochs: bool
    trails: list[Trail]


class Scene(Struct):
    plane: Plane
    layers: dict[str, Layer]
    title: str = ""
    prototypes: Sequence[Prototype] = ()
    phases: Sequence[str] = ()
    outcomes: Sequence[Outcome] = ()
    has_idle_window: bool = False  # a sample in the window of some pairs can move nothing
    history: RunHistory | None = None
    gesture: Gesture = ""
    problem: str = ""  # why there is no run


LAYERS = {
    "cells": Layer(
        "Cells", "Voronoi cells: where each prototype is nearest. Class borders are bold.", True, "Class border"
    ),
    "window": Layer("Window", "Where a sample passes the test. Hatched if nothing can move.", True, "Window"),
    "circles": Layer("Circles", "The window lies outside both Apollonian circles.", True, "Apollonian circle"),
    "ellipses": Layer("Equal distance", "The points at one learned distance.", True, "Equal distance"),
    "trails": Layer("Trails", "Where each prototype has been.", True, "Trail"),
    "forces": Layer("Forces", "Each prototype's mean move and average path. Click one to see who moves it.", False, ""),
    "test": Layer("Test points", "Held out from training, and drawn hollow.", False, "Test point"),
    "wrong": Layer("Misclassified", "Points whose nearest prototype has another class.", False, "Misclassified"),
    "bayes": Layer("Bayes border", "The best possible, known for generated points.", False, "Bayes border"),
}


def plane_of(home: Box, class_names: tuple[str, ...], axes: Sequence[str], dots: Dots, grid: bool) -> Plane:
    size, letters = box_size(home), class_letters(class_names)
    titles = [
        name if name == letter else f"{letter}: {name}" for letter, name in zip(letters, class_names, strict=True)
    ]
    return Plane(home, (size / 1000, size * PLANE_REACH / 10), class_names, titles, axes, dots, grid)


def rule_scene(plane: Plane, notation: Notation, rule: Rule, has_run: bool = False) -> Scene:
    """A Scene with all that follows from the rule."""
    wanted = {
        "window": rule.has_window,
        "circles": rule.has_window,
        "ellipses": rule.learns_metric and plane.dimensions <= 2,
        "trails": has_run,
        "forces": has_run,
        "wrong": has_run and notation.has_classes,
        "test": any(plane.dots.is_test),
        "bayes": bool(plane.bayes),
    }
    pairs_alike = {a == b for (a, _), (b, _) in combinations(notation.members, 2)}
    return Scene(
        plane,
        {name: layer for name, layer in LAYERS.items() if wanted.get(name, True)},
        rule.title,
        [Prototype(name, label) for name, (label, _) in zip(notation.names, notation.members, strict=True)],
        EXPLAINERS[type(rule)].phases(rule),
        _outcomes(rule),
        rule.has_window and not all(can_move(rule, alike) for alike in pairs_alike),
    )


def run_scene(trained: Trained, notation: Notation) -> Scene:
    plane = data_plane(trained.experiment, trained.points, _home(trained))
    scene = rule_scene(plane, notation, trained.rule, has_run=True)
    return structs.replace(scene, title=trained.title, history=_history(trained, notation.decimals + 2))


def _outcomes(rule: Rule) -> list[Outcome]:
    """The colour says what a case does. Cases that do the same differ in their pattern."""
    outcomes: list[Outcome] = []
    for case in rule.cases:
        usual = SHADINGS["epsilon" if case.by_epsilon else VERBS.get(case.j or case.k, "nothing")]
        shadings = (Shading(usual.colour, pattern) for pattern in usual.pattern + PATTERNS)
        free = next((it for it in shadings if all(it != other.shading for other in outcomes)), usual)
        outcomes.append(Outcome(f"{case.when}: {effect(case, rule)}", None if case == OUTSIDE else free))
    return outcomes


def _home(trained: Trained) -> Box:
    """In a small exercise one push can leave the data's box, so the view holds every place that is not far out."""
    points, home = trained.points, trained.points.home
    if len(points.ids) > FEW_POINTS or trained.experiment.settings.source.is_drawn:
        return home
    places = points.shadow.place(np.vstack([track.positions for track in trained.run.tracks]))
    low, high = np.reshape(home, (2, 2))
    near = places[(np.abs(places - (low + high) / 2) < 2 * (high - low).max()).all(axis=1)]
    return widened(home, near) if len(near) else home


def data_plane(experiment: Experiment, points: Points, home: Box) -> Plane:
    suffix = f", {experiment.settings.scaled_how}" if points.offset.any() or (points.scale != 1).any() else ""
    axes, rows = [name and isolated(name) + suffix for name in points.shadow.names], points.plotted
    x, y = points.shadow.place(points.X[rows]).T.tolist()
    titles = points.names or points.data.texts
    names = [titles[point] if point < len(titles) else "" for point in points.ids[rows].tolist()] if titles else []
    dots = Dots(x, y, points.data.y[rows].tolist(), points.is_test[rows].tolist(), names)
    plane = plane_of(home, points.data.class_names, axes, dots, grid=len(points.ids) <= FEW_POINTS)
    plane.dimensions = points.dimensions
    if points.dimensions == 2:
        plane.offset, plane.scale = points.offset.tolist(), points.scale.tolist()
    if best := bayes_of(experiment):
        plane.bayes = [points.scaled(line).round(4).ravel().tolist() for line in best.border]
    return plane


def _history(trained: Trained, decimals: int) -> RunHistory:
    run, settings, epoch = trained.run, trained.experiment.settings, trained.schedule.epoch_length
    events = run.cases + MOVED * run.moved
    events[epoch::epoch] += NEW_EPOCH
    # A long trail is thinned, but every point on it is a place where its prototype was.
    stride = 1 + sum(len(track.times) for track in run.tracks) // TRAIL_POINTS
    trails = [
        Trail(
            it.times[::stride].tolist(),
            trained.points.shadow.place(it.positions[::stride]).round(decimals).ravel().tolist(),
        )
        for it in run.tracks
    ]
    variant = settings.variant if settings.variant in VARIANTS else OWN
    file_name = f"{variant}-{settings.dataset}-{trained.code}"
    return RunHistory(len(run), file_name, "".join(EVENT_DIGITS[events].tolist()), epoch < len(run), trails)
