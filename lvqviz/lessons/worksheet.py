"""A printable page of consecutive steps to work out, and its answer key."""

from collections.abc import Mapping, Sequence

import numpy as np
from msgspec.structs import replace
from numpy.random import RandomState

from lvqviz.core.rules import VARIANTS, Variant
from lvqviz.experiment.kinds import Switch, read_or_note
from lvqviz.experiment.probe import PROBED, Marker, Probe
from lvqviz.lessons.scenes import COUNTER, HEIGHT, HOME, WIDTH, some_prototypes, with_sample
from lvqviz.view.explain.explanation import cases, explain
from lvqviz.view.explain.numbers import show
from lvqviz.view.explain.sentences import sentences
from lvqviz.view.probe_view import probe_context
from lvqviz.view.step_context import StepContext

STEPS = 4
CELL = 30  # the figure's pixels for one unit


def exercise(variant: str, seed: int) -> list[Probe]:
    """Each Probe starts from the prototypes that the last one left. The steps fire different cases where they can."""
    random, rule = RandomState([seed]), VARIANTS[variant]
    while True:
        moving = [case for case in rule.cases if case.j or case.k]
        still = [case for case in rule.cases if case not in moving]
        wanted = (moving + [still[index] for index in random.permutation(len(still))]) * STEPS
        probe: Probe | None = Probe(variant, 0.5, 0.25, 0.2, some_prototypes(random), home=HOME)
        steps: list[Probe] = []
        for index in random.permutation(STEPS):
            probe = probe and with_sample(probe, wanted[index], random)
            if probe:
                steps.append(probe)
                probe = replace(probe, prototypes=_after(probe))
        places = (
            [(marker.x, marker.y) for marker in (*steps[0].prototypes, *(s.sample for s in steps))] if steps else []
        )
        if len(steps) == STEPS and len(set(places)) == len(places):
            return steps


def worksheet_for(link: Mapping[str, str]) -> str:
    """The page that a link's variant, seed and key ask for. Raises DataError."""
    variant, seed, key = (
        read_or_note(name, kind, link, default, None)
        for name, kind, default in (("variant", PROBED, "lvq3"), ("seed", COUNTER, 1), ("key", Switch(), False))
    )
    return worksheet(str(variant), int(str(seed)), bool(key))


def worksheet(variant: str, seed: int, key: bool) -> str:
    probes, rule = exercise(variant, seed), VARIANTS[variant]
    first, contexts = probes[0], [probe_context(probe) for probe in probes]
    title = f"{rule.title} by hand, sheet {seed}" + ": answer key" * key
    settings = [f"constant learning rate α = {first.alpha}"]
    settings += [f"window width w = {first.window}"] * rule.has_window + [
        f"same-class factor ε = {first.epsilon}"
    ] * rule.has_epsilon
    given = (
        f"<p>The prototypes start at {listed(contexts[0], first.prototypes)}. Use a {', '.join(settings)}. "
        "Take the samples in order; each step starts from where the last one left the prototypes.</p>"
    )
    if key:
        worked = "".join(
            f"<section><h2>Step {number}. {sentences(context)['move']}</h2>"
            f"{explain(context, None, on_paper=True).working}</section>"
            for number, context in enumerate(contexts, 1)
        )
        end = f"<p><b>At the end:</b> {listed(contexts[0], _after(probes[-1]))}.</p>"
        body = f'{given}{end}<div class="lvq-key">{worked}</div>'
    else:
        figure = f'<div class="lvq-given">{_figure(contexts[0], probes)}<div>{_reminder(rule)}</div></div>'
        body = f"<p>Name: {'_' * 40}</p>{given}{figure}{_blanks(probes, rule.has_window)}"
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title><link rel="icon" href="data:,">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<link rel="stylesheet" href="web/styles/worksheet.css">'
        f'<main class="lvq"><h1>{title}</h1>{body}</main></html>'
    )


def _reminder(rule: Variant) -> str:
    """The rule, with a meaning for every symbol on the sheet."""
    nearest = "<b>x</b> is the sample, and j is its nearest prototype, at the Euclidean distance d<sub>j</sub>."
    if rule.has_window:
        nearest += (
            " k is the second nearest, at d<sub>k</sub>. The sample is in the window when "
            "d<sub>j</sub>/d<sub>k</sub> is above the threshold s&nbsp;=&nbsp;(1&nbsp;−&nbsp;w)/(1&nbsp;+&nbsp;w)."
        )
    classes = "<p>“Same” and “other” say whether a prototype has the sample's class.</p>" * (len(rule.cases) > 1)
    return (
        f"<p>{nearest}</p>{classes}{cases(rule, None, None)}"
        "<p>A prototype at <b>w</b> moves like this:<br>"
        "pull: <b>w</b> ← <b>w</b> + α (<b>x</b> − <b>w</b>)<br>"
        "push: <b>w</b> ← <b>w</b> − α (<b>x</b> − <b>w</b>)"
        f"{'<br>“At ε·α” means with ε·α in place of α.' * rule.has_epsilon}</p>"
    )


def _after(probe: Probe) -> tuple[Marker, ...]:
    learner, step = probe.consider()
    learner.apply(step)
    places = np.round(learner.prototypes, 12).tolist()
    return tuple(replace(marker, x=x, y=y) for marker, (x, y) in zip(probe.prototypes, places, strict=True))


def position(marker: Marker) -> str:
    """As HTML."""
    return f"({show(marker.x, 3).text},&nbsp;{show(marker.y, 3).text})"


def listed(context: StepContext, prototypes: Sequence[Marker]) -> str:
    return ", ".join(
        f"{name}&nbsp;{position(marker)}" for name, marker in zip(context.notation.names, prototypes, strict=True)
    )


def _blanks(probes: Sequence[Probe], has_window: bool) -> str:
    columns = ["j and d<sub>j</sub>"]
    columns += ["k and d<sub>k</sub>", "d<sub>j</sub>/d<sub>k</sub>: in the window?"] * has_window
    columns += ["Who moves, and how?", "New positions"]
    rows = "".join(
        f'<tr><th scope="row">{number}. {position(probe.sample)},<br>class {probe.letters[probe.sample.label]}</th>'
        f"{'<td></td>' * len(columns)}</tr>"
        for number, probe in enumerate(probes, 1)
    )
    heading = "".join(f'<th scope="col">{column}</th>' for column in ["Sample", *columns])
    return f'<table class="lvq-blanks"><tr>{heading}</tr>{rows}</table>'


def _figure(context: StepContext, probes: Sequence[Probe]) -> str:
    def pixel(x: float, y: float) -> tuple[float, float]:
        return CELL * (x + 1), CELL * (HEIGHT + 1 - y)

    def mark(marker: Marker, text: str, radius: float, fill: str) -> str:
        x, y = pixel(marker.x, marker.y)
        r = 1.3 * radius
        shape = (
            f'path d="M{x - r} {y}l{r} -{r} {r} {r} -{r} {r}z"'
            if marker.label
            else f'circle cx="{x}" cy="{y}" r="{radius}"'
        )
        name = f'<text x="{x + 15}" y="{y - 8}" font-weight="700">{text}</text>'
        return f'<{shape} fill="{fill}" stroke="black" stroke-width="1.5"/>{name}'

    grid = [f"M{pixel(x, 0)[0]} {CELL}v{CELL * HEIGHT}" for x in range(WIDTH + 1)]
    grid += [f"M{CELL} {pixel(0, y)[1]}h{CELL * WIDTH}" for y in range(HEIGHT + 1)]
    parts = [f'<path d="{"".join(grid)}" stroke="#bbb" stroke-width="0.7"/>']
    parts += [f'<text x="{pixel(x, 0)[0]}" y="{pixel(0, 0)[1] + 21}">{x}</text>' for x in range(WIDTH + 1)]
    parts += [f'<text x="{CELL - 17}" y="{pixel(0, y)[1] + 4}">{y}</text>' for y in range(HEIGHT + 1)]
    parts += [
        mark(marker, name, 7, "black")
        for marker, name in zip(probes[0].prototypes, context.notation.names, strict=True)
    ]
    parts += [mark(probe.sample, f"#{number}", 5, "white") for number, probe in enumerate(probes, 1)]
    return (
        f'<figure><svg viewBox="0 0 {CELL * (WIDTH + 2)} {CELL * (HEIGHT + 2)}" role="img" aria-label="The start" '
        f'font-size="12" text-anchor="middle">{"".join(parts)}</svg>'
        "<figcaption>Circles are class A and diamonds class B. "
        "Prototypes are black. Samples are white, and numbered.</figcaption></figure>"
    )
