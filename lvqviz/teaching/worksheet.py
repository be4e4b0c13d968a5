"""A printable page of consecutive steps to work out, and its answer key."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count

from numpy.random import RandomState

from lvqviz.core.rules import Rule
from lvqviz.core.variants import rule_named
from lvqviz.data.wording import unbroken
from lvqviz.explain.distances import TIE_RULE
from lvqviz.explain.explainers import explainer
from lvqviz.explain.markup import Child, Html, join, tag
from lvqviz.explain.numbers import coordinates, show
from lvqviz.explain.rule_table import rule_table
from lvqviz.explain.step_context import StepContext
from lvqviz.link.probe import PROBED, Marker, Probe
from lvqviz.link.settings import SETTINGS
from lvqviz.link.values import Switch, read_or_note
from lvqviz.teaching.whole_numbers import COUNTER, HEIGHT, HOME, WIDTH, some_prototypes, with_sample

STEPS = 4
NAME_LINE = f"Name: {'_' * 40}"
CELL = 30  # the figure's pixels for one unit
D_J, D_K = (join("d", tag("sub", role)) for role in "jk")


def steps_to_work(variant: str, seed: int) -> list[Probe]:
    """Each Probe starts from the prototypes that the last one left. The steps fire different cases where they can."""
    random, rule = RandomState([seed]), rule_named(variant)
    while True:
        moving = [case for case in rule.cases if case.j or case.k]
        still = [case for case in rule.cases if case not in moving]
        wanted = (moving + [still[index] for index in random.permutation(len(still))]) * STEPS
        probe: Probe | None = Probe(replace(rule, window=0.25), 0.5, some_prototypes(random), home=HOME)
        steps: list[Probe] = []
        for index in random.permutation(STEPS):
            probe = probe and with_sample(probe, wanted[index], random)
            if probe:
                steps.append(probe)
                probe = replace(probe, prototypes=probe.stepped().prototypes)
        markers = [*steps[0].prototypes, *(step.sample for step in steps)] if steps else []
        if len(steps) == STEPS and len({(marker.x, marker.y) for marker in markers}) == len(markers):
            return steps


def worksheet(link: Mapping[str, str]) -> Html:
    """The whole page that a link's variant, seed and key ask for. Raises DataError."""
    variant, seed = read_or_note("variant", PROBED, link, "lvq3", None), read_or_note("seed", COUNTER, link, 1, None)
    is_key, probes = read_or_note("key", Switch(), link, False, None), steps_to_work(variant, seed)
    first, rule = probes[0], probes[0].rule
    title = f"{rule.title} by hand, sheet {seed}" + (": answer key" if is_key else "")
    rates = "".join(f", {SETTINGS[name].title.lower()} = {getattr(rule, name)}" for name in rule.parameters)
    given = tag(
        "p",
        f"The prototypes start at {prototypes_text(first)}. Use a constant learning rate α = {first.alpha}{rates}. ",
        "Take the samples in order; each step starts from where the last one left the prototypes.",
    )
    if is_key:
        end = tag("p", tag("b", "At the end:"), f" {prototypes_text(probes[-1].stepped())}.")
        body: Child = given, end, tag("div.lvq-key", map(_solved, count(1), probes))
    else:
        figure = tag("div.lvq-given", _figure(probes), tag("div", rule_reminder(rule)))
        body = tag("p", NAME_LINE), given, figure, blanks(rule, map(_sample, count(1), probes))
    head = (
        tag("meta", charset="utf-8"),
        tag("title", title),
        tag("link", rel="icon", href="data:,"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("link", rel="stylesheet", href="web/styles/worksheet.css"),
    )
    return join(Html("<!doctype html>"), tag("html", head, tag("main.lvq", tag("h1", title), body), lang="en"))


def place_text(x: float, y: float) -> str:
    return unbroken(coordinates([show(x, 3), show(y, 3)]))


def prototypes_text(probe: Probe) -> str:
    named = zip(StepContext.of_probe(probe).notation.names, probe.prototypes, strict=True)
    return ", ".join(unbroken(f"{name} {place_text(marker.x, marker.y)}") for name, marker in named)


def _solved(number: int, probe: Probe) -> Html:
    told = explainer(StepContext.of_probe(probe), on_paper=True)
    return tag("section", tag("h2", f"Step {number}. {told.sentences()['move']}"), told.working())


def rule_reminder(rule: Rule) -> Child:
    """A table of cases, with a meaning for every symbol in it. Another kind of rule is too long to be given."""
    if type(rule) is not Rule:
        return None
    x, w, s = tag("b", "x"), tag("b", "w"), unbroken("s = (1 − w)/(1 + w)")
    nearest = x, " is the sample, and j is its nearest prototype, at the Euclidean distance ", D_J, "."
    second = f" k is the {'nearest of its class' if rule.by_class else 'second nearest'}, at ", D_K, "."
    window = " The sample is in the window when ", D_J, "/", D_K, f" is above the threshold {s}."
    signs = {"pull": "+", "push": "−"}
    moves = [(tag("br"), f"{verb}: ", w, " ← ", w, f" {signs[verb]} α (", x, " − ", w, ")") for verb in signs]
    epsilon = "epsilon" in rule.parameters and (tag("br"), "“At ε·α” means with ε·α in place of α.")
    return (
        tag("p", nearest, rule.uses_k and second, f" {TIE_RULE}", rule.has_window and window),
        rule.uses_classes and tag("p", "“Same” and “other” say whether a prototype has the sample's class."),
        rule_table(rule),
        tag("p", "A prototype at ", w, " moves like this:", moves, epsilon),
    )


def _sample(number: int, probe: Probe) -> Child:
    place, letter = place_text(probe.sample.x, probe.sample.y), probe.letters[probe.sample.label]
    return f"{number}. {place},", tag("br"), f"class {letter}"


def blanks(rule: Rule, samples: Iterable[Child]) -> Html:
    """A table to fill in, with a row for each of `samples`."""
    nearest = [(f"{role} and d", tag("sub", role)) for role in rule.roles[: 1 + rule.uses_k]]
    window = [(D_J, "/", D_K, ": in the window?")] if rule.has_window else []
    columns: list[Child] = [*nearest, *window, "Who moves, and how?", "New positions"]
    heading = tag("tr", [tag("th", column, scope="col") for column in ["Sample", *columns]])
    rows = (tag("tr", tag("th", sample, scope="row"), [tag("td")] * len(columns)) for sample in samples)
    return tag("table.lvq-blanks", tag("thead", heading), tag("tbody", rows))


def _figure(probes: Sequence[Probe]) -> Html:
    def pixel(x: float, y: float) -> tuple[float, float]:
        return CELL * (x + 1), CELL * (HEIGHT + 1 - y)

    def mark(marker: Marker, text: str, radius: float, fill: str) -> Child:
        (x, y), r = pixel(marker.x, marker.y), 1.3 * radius
        look = {"fill": fill, "stroke": "black", "stroke_width": 1.5}
        diamond = tag("path", d=f"M{x - r} {y}l{r} -{r} {r} {r} -{r} {r}z", **look)
        shape = diamond if marker.label else tag("circle", cx=x, cy=y, r=radius, **look)
        return shape, tag("text", text, x=x + 15, y=y - 8, font_weight=700)

    names = StepContext.of_probe(probes[0]).notation.names
    grid = [f"M{pixel(x, 0)[0]} {CELL}v{CELL * HEIGHT}" for x in range(WIDTH + 1)]
    grid += [f"M{CELL} {pixel(0, y)[1]}h{CELL * WIDTH}" for y in range(HEIGHT + 1)]
    marks = (
        tag("path", d="".join(grid), stroke="#bbb", stroke_width=0.7),
        [tag("text", str(x), x=pixel(x, 0)[0], y=pixel(0, 0)[1] + 21) for x in range(WIDTH + 1)],
        [tag("text", str(y), x=CELL - 17, y=pixel(0, y)[1] + 4) for y in range(HEIGHT + 1)],
        [mark(marker, name, 7, "black") for marker, name in zip(probes[0].prototypes, names, strict=True)],
        [mark(probe.sample, f"#{number}", 5, "white") for number, probe in enumerate(probes, 1)],
    )
    box = f"0 0 {CELL * (WIDTH + 2)} {CELL * (HEIGHT + 2)}"
    picture = tag("svg", marks, viewBox=box, role="img", aria_label="The start", font_size=12, text_anchor="middle")
    key = "Circles are class A and diamonds class B. Prototypes are black. Samples are white, and numbered."
    return tag("figure", picture, tag("figcaption", key))
