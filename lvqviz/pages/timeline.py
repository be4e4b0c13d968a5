"""The scrubber, laid over the curves of the whole run, with marks for epochs, edits and an early end."""

import math
from collections.abc import Sequence

from lvqviz.core.loop import End
from lvqviz.explain.markup import Html, tag
from lvqviz.link.edits import Draw, Erase
from lvqviz.runs.measures import Curves
from lvqviz.stage.run_stage import ExperimentStage, RunStage

ENDS = {End.CONVERGED: "settled", End.NO_UPDATES: "no updates", End.RAN_AWAY: "ran away"}
MOST_EPOCH_MARKS = 60

Series = tuple[str, Sequence[int], Sequence[float]]  # its kind of line, steps and values


def timeline(stages: Sequence[ExperimentStage], gives_away: bool = True) -> Html | None:
    """A lesson's timeline must not give away how the run ends."""
    played = [stage for stage in stages if isinstance(stage, RunStage)]
    if not played:
        return None
    length, first = max(len(stage.run) for stage in played), played[0].trained

    def at(selector: str, step: int, text: str | None = None, **attributes: object) -> Html:
        return tag(selector, text, style=f"left:{100 * step / max(length, 1):.3f}%", **attributes)

    epoch = first.schedule.epoch_length
    stride = epoch * math.ceil(max(length, 1) / epoch / MOST_EPOCH_MARKS)
    marks = [at("i.lvq-epoch-mark", step) for step in range(stride, length, stride)]
    if gives_away:
        edited = {getattr(it, "step", 0) for it in first.experiment.hand_edits if not isinstance(it, Draw | Erase)}
        steps = sorted(step for step in edited if step <= len(first.run))
        marks += [at("i.lvq-edited", step, role="img", aria_label=f"Edited at step {step}") for step in steps]
        ended = (stage.run for stage in played if stage.run.end in ENDS)
        marks += [at("span.lvq-ended", len(run), ENDS[run.end], data_late=2 * len(run) > length) for run in ended]
    bands = (_band(title, series, length) for title, series in _series([stage.curves for stage in played]).items())
    scrubber = tag("input", type="range", min=0, max=length, data_player="go", aria_label="Timeline")
    future = tag("div.lvq-clip", tag("div.lvq-future", data_hides=not gives_away))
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

    def point(step: int, value: float) -> str:
        return f"{1000 * step / max(length, 1):.1f},{100 * (high - value) / (high - low or 1):.1f}"

    lines = (tag("polyline", data_kind=kind, points=" ".join(map(point, steps, each))) for kind, steps, each in series)
    picture = tag("svg", lines, viewBox="0 -8 1000 116", preserveAspectRatio="none", aria_hidden="true")
    return tag("div.lvq-band", picture, tag("span", title))
