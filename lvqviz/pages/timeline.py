"""The scrubber, laid over the curves of the whole run, with marks for epochs, edits and an early end."""

import math
from collections.abc import Sequence

from lvqviz.core.loop import End
from lvqviz.view.curves import Curves
from lvqviz.view.markup import Html, tag
from lvqviz.view.stages import RunStage

ENDS = {End.CONVERGED: "settled", End.NO_UPDATES: "no updates", End.RAN_AWAY: "ran away"}
MOST_EPOCH_MARKS = 60

Series = tuple[str, Sequence[int], Sequence[float]]  # its kind of line, steps and values


def timeline(stages: Sequence[RunStage], gives_away: bool = True) -> Html | None:
    """A lesson's timeline must not give away how the run ends."""
    runs = [(stage.run_frames.trained, stage.curves) for stage in stages if stage.run_frames and stage.curves]
    if not runs:
        return None
    length, (first, _) = max(len(trained.run) for trained, _ in runs), runs[0]

    def at(selector: str, step: int, text: str | None = None, **attributes: object) -> Html:
        return tag(selector, text, style=f"left:{100 * step / max(length, 1):.3f}%", **attributes)

    stride = first.epoch_length * math.ceil(max(length, 1) / first.epoch_length / MOST_EPOCH_MARKS)
    marks = [at("i.lvq-epoch-mark", step) for step in range(stride, length, stride)]
    if gives_away:
        marks += [
            at("i.lvq-edited", step, role="img", aria_label=f"Edited at step {step}") for step in stages[0].edited_steps
        ]
        marks += [
            at("span.lvq-ended", len(run), ENDS[run.end], data_late=2 * len(run) > length)
            for run in (trained.run for trained, _ in runs)
            if run.end in ENDS
        ]
    bands = (_band(title, series, length) for title, series in _series([curves for _, curves in runs]).items())
    scrubber = tag("input", type="range", min=0, max=length, data_player="go", aria_label="Timeline")
    future = tag("div.lvq-clip", tag("div.lvq-future"))
    return tag("div.lvq-timeline", tag("div.lvq-bands", bands, marks), future, scrubber)


def _series(runs: Sequence[Curves]) -> dict[str, list[Series]]:
    """The curves of each band, by its title."""
    measure = "test" if "test" in runs[0].accuracy else "train"
    sides = [("test", runs[0])] if len(runs) == 1 else [(f"side-{side}", run) for side, run in enumerate(runs)]
    bands: dict[str, list[Series]] = {}
    if all(run.distortion for run in runs):
        bands[f"{measure} quantisation error"] = [(kind, run.steps, run.distortion[measure]) for kind, run in sides]
    else:
        bands[f"{measure} accuracy"] = [(kind, run.steps, run.accuracy[measure]) for kind, run in sides]
    if len(runs) > 1:
        bands["drift from the start"] = [(kind, run.steps, run.drift) for kind, run in sides]
    elif runs[0].cost:
        bands["cost: mean μ"] = [("test", runs[0].steps, runs[0].cost)]
    return bands


def _band(title: str, series: Sequence[Series], length: int) -> Html:
    values = [value for _, _, each in series for value in each]
    low, high = (min(0.8, *values), 1) if title.endswith("accuracy") else (min(values), max(values))
    lines = (
        tag(
            "polyline",
            data_kind=kind,
            points=" ".join(
                f"{1000 * step / max(length, 1):.1f},{100 * (high - value) / (high - low or 1):.1f}"
                for step, value in zip(steps, each, strict=True)
            ),
        )
        for kind, steps, each in series
    )
    picture = tag("svg", lines, viewBox="0 -8 1000 116", preserveAspectRatio="none", aria_hidden="true")
    return tag("div.lvq-band", picture, tag("span", title))
