"""A Scene: what the player needs once for each run, as opposed to once for each step."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from lvqviz import limits
from lvqviz.core.cells import Box
from lvqviz.core.loop import End
from lvqviz.core.rules import OUTSIDE, PUSH, Variant
from lvqviz.core.run import Run
from lvqviz.experiment.edits import Choose, Draw, Erase, Place, Typed, in_force
from lvqviz.experiment.trained import Trained, Untrainable
from lvqviz.view.curves import Curves, bayes_of, curves
from lvqviz.view.drawing import Line
from lvqviz.view.explain.sentences import effect, phases
from lvqviz.view.frame import RunFrames, drawn_rows
from lvqviz.view.step_context import Notation, class_letters

TRAIL_POINTS = 3000  # in all
EVENTS = {"any move": 1, "push": 2, "window miss": 4, "ε step": 8}
ENDS = {End.BUDGET: "", End.CONVERGED: "settled", End.NO_UPDATES: "no updates", End.RAN_AWAY: "ran away"}


class Dots(Struct):
    x: Sequence[float] = ()
    y: Sequence[float] = ()
    labels: Sequence[int] = ()
    is_test: Sequence[bool] = ()
    ids: Sequence[int] = ()


class Plane(Struct):
    key: str  # the view is reset when this changes
    home: Box
    classes: Sequence[str]
    letters: str
    features: Sequence[str] = ("x₁", "x₂")
    offset: Sequence[float] = (0, 0)  # original = stage · scale + offset
    scale: Sequence[float] = (1, 1)
    dots: Dots | None = None
    bayes: Sequence[Line] = ()


class Member(Struct):
    name: str
    label: int
    number: int


class Outcome(Struct):
    """A case of the rule, for the key of "What would happen here"."""

    text: str
    look: str


class Rule(Struct):
    title: str
    phases: list[str]
    outcomes: list[Outcome]
    has_window: bool
    has_epsilon: bool
    learns_distance: bool


class Trail(Struct):
    times: list[int]
    places: Line


class History(Struct):
    length: int
    end: str
    events: str  # a hexadecimal digit for each step: the sum of its EVENTS
    jumps: dict[str, int]  # the EVENTS that this rule has
    trails: list[Trail]
    curves: Curves
    edited_steps: list[int]


class Scene(Struct):
    query: str
    plane: Plane
    members: Sequence[Member] = ()
    rule: Rule | None = None
    history: History | None = None
    problem: str = ""  # why there is no run
    notes: Sequence[str] = ()
    basis: str = ""
    edits: str = ""


def members(notation: Notation) -> list[Member]:
    return [Member(name, *member) for name, member in zip(notation.names, notation.members, strict=True)]


def rule(variant: Variant) -> Rule:
    looks = {(1, 0): "pull", (-1, 0): "push", (1, -1): "pull-push", (-1, 1): "push-pull"}
    still = {OUTSIDE.name: "outside", "both-other": "both-other"}
    outcomes = [
        Outcome(
            f"{case.when}: {effect(case, variant)}",
            "epsilon" if case.by_epsilon else looks.get((case.j, case.k)) or still.get(case.name, f"idle-{case.name}"),
        )
        for case in variant.cases
    ]
    abilities = variant.has_window, variant.has_epsilon, variant.learns_distance
    return Rule(variant.title, phases(variant), outcomes, *abilities)


def scene(source: RunFrames | Untrainable) -> Scene:
    result = source.trained if isinstance(source, RunFrames) else source
    experiment = result.experiment
    notes = list(result.notes)
    if (count := len(result.points.ids)) > limits.POINTS_DRAWN:
        notes.append(
            f"A stratified sample of {limits.POINTS_DRAWN:,} of the {count:,} points is drawn; training uses all."
        )
    if np.bincount(result.points.is_test, minlength=1).max() > limits.ACCURACY_ROWS:
        notes[-1] += f" Accuracy is measured on at most {limits.ACCURACY_ROWS:,}."
    found = Scene(
        experiment.query,
        _plane(result),
        notes=notes,
        basis=experiment.settings.basis,
        edits=experiment.packed_edits,
    )
    if isinstance(source, Untrainable):
        found.problem = source.problem
    else:
        found.members, found.rule, found.history = (
            members(source.notation),
            rule(source.trained.run.variant),
            _history(source),
        )
    return found


def _plane(result: Trained | Untrainable) -> Plane:
    points, settings = result.points, result.experiment.settings
    rows, best, names = drawn_rows(points), bayes_of(result.experiment), points.data.class_names
    x, y = points.X[rows].T.tolist()
    typed = any(isinstance(edit, Typed) for edit in result.experiment.edits)
    suffix = ", standardised" if points.offset.any() or (points.scale != 1).any() else ""
    return Plane(
        f"{settings.basis} {settings.standardise} {points.first_drawn} {points.home if typed else ''}",
        points.home,
        names,
        class_letters(names),
        [name + suffix for name in points.data.feature_names],
        points.offset.tolist(),
        points.scale.tolist(),
        Dots(x, y, points.data.y[rows].tolist(), points.is_test[rows].tolist(), points.ids[rows].tolist()),
        [((line - points.offset) / points.scale).round(4).ravel().tolist() for line in best.border] if best else [],
    )


def _history(run_frames: RunFrames) -> History:
    run = run_frames.trained.run
    flags = np.array(
        [
            EVENTS["any move"] * bool(case.j or case.k)
            + EVENTS["push"] * (PUSH in (case.j, case.k))
            + EVENTS["window miss"] * (case == OUTSIDE)
            + EVENTS["ε step"] * case.by_epsilon
            for case in run.variant.cases
        ]
    )
    events = np.where(run.moved, flags[run.cases], flags[run.cases] & ~EVENTS["any move"])
    edits = in_force(run_frames.trained.experiment.edits)
    edited = {
        edit.step if isinstance(edit, Place | Choose) else 0
        for edit in edits
        if not isinstance(edit, Typed | Draw | Erase)
    }
    return History(
        len(run),
        ENDS[run.end],
        "".join(f"{event:x}" for event in events.tolist()),
        {name: flag for name, flag in EVENTS.items() if (flags & flag).any()},
        _trails(run, run_frames.notation),
        curves(run_frames),
        sorted(step for step in edited if step <= len(run)),
    )


def _trails(run: Run, notation: Notation) -> list[Trail]:
    """A long trail is thinned, but every point on it is a place where its prototype was."""
    stride = 1 + sum(len(track.times) for track in run.tracks) // TRAIL_POINTS
    return [
        Trail(track.times[::stride].tolist(), track.positions[::stride].round(notation.decimals + 2).ravel().tolist())
        for track in run.tracks
    ]
