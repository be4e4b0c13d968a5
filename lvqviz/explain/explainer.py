"""What the explanations of all rules share: a sentence for each phase, a short summary, and the numbered working.

An element with data-from="phase" gives something away, and the player holds it back until that phase.
One with data-mark stands for that mark on the stage.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache

from lvqviz.core.model import Model
from lvqviz.core.rules import Rule
from lvqviz.core.step import Step
from lvqviz.data.wording import isolated
from lvqviz.explain.distances import TIE_RULE, Distances
from lvqviz.explain.markup import Child, Html, separated, table, tag
from lvqviz.explain.mathml import equation, formula
from lvqviz.explain.notation import Notation
from lvqviz.explain.numbers import coordinates, short, show
from lvqviz.explain.sentences import placement, why_still
from lvqviz.explain.step_context import StepContext
from lvqviz.link.position import PHASES

TERMS = {
    "sample": "One training point x with its class. Each step shows the prototypes one sample.",
    "nearest": "The nearest prototype, the winner, gives a point its class. Only winners move: this is "
    "winner-take-all Hebbian learning.",
    "window": "The zone about the border between j and k where their distances are nearly equal.",
    "case": "A pull moves a prototype towards the sample, and a push moves it straight away.",
    "cost": "μ is below 0 when the sample is classified right. Training lowers its mean.",
    "update": "Each moving prototype changes by a fraction of its offset from the sample.",
    "unit": "R is the RMS distance of the training points from their mean. The factor R²/2 makes α suit any scale.",
}

Line = tuple[str, Child]  # its phase and its content


class Explainer(ABC):
    """Explains one step. Each family of rules has a subclass, which `explainers.py` chooses."""

    update_term = "update"

    def __init__(self, context: StepContext, on_paper: bool = False) -> None:
        """On paper the working has every prototype's distance, and no controls."""
        self.context, self.step, self.notation, self.on_paper = context, context.step, context.notation, on_paper
        self.names = [context.notation.names[index] for index in context.roles]
        self.distances = Distances(
            self.notation, context.model, self.step.x, context.roles, context.label, on_paper, context.rule.by_class
        )

    @staticmethod
    def phases(rule: Rule) -> Sequence[str]:
        return PHASES

    @property
    @abstractmethod
    def nearest_title(self) -> str: ...

    @abstractmethod
    def own_sentences(self) -> dict[str, str]:
        """One for each phase after the first."""

    @abstractmethod
    def verdict(self) -> list[Line]:
        """The summary's line after the nearest prototypes, if it has one."""

    @abstractmethod
    def reasoning(self) -> list[Line]:
        """The working's lines between the distances and the update."""

    @abstractmethod
    def update(self) -> Child:
        """The rate and the moves of a step that has any."""

    def sentences(self) -> dict[str, str]:
        context, notation = self.context, self.notation
        placed, told = placement(notation, context.placed), self.own_sentences()
        sample = f"Sample {context.sample_name}" if context.sample_name else "A sample x"
        of_class = f" of class {isolated(notation.class_names[context.label])}" if notation.has_classes else ""
        move = placed + told["move"] + why_still(context)
        nearest = told["nearest"] + (f" {TIE_RULE}" if self.distances.ties else "")
        return {"sample": f"{placed}{sample}{of_class} arrives.", **told, "nearest": nearest, "move": move}

    def summary(self) -> Html:
        picked = [
            tag("span", formula(role, "="), " ", self.notation.marks[index], data_mark=role.lower())
            for index, role in self.context.roles.items()
        ]
        if len(picked) == 2:
            picked.insert(1, tag("span", "and" if self.context.rule.by_class else "second"))
        else:
            picked.append(tag("span", equation("d_j", self.distances.result(self.step.j)), data_mark="j"))
        if self.distances.ties:
            picked.append(tag("small", "by a tie"))
        nearest = self.line("nearest", "Nearest", "nearest", separated(" ", picked))
        return _listed("ul.lvq-summary", [nearest, *self.verdict()])

    def working(self) -> Html:
        context, notation, distances = self.context, self.notation, self.distances
        name = context.sample_name and f"{context.sample_name}: "
        vector = notation.sample(distances.point), notation.of_class(", class ", context.label)
        sample = self.defined("Sample", "sample"), " ", tag("span", name, vector, data_mark="sample")
        by_distance = ", by ", distances.definition
        nearest = self.line("nearest", self.nearest_title, "nearest", distances.working, by_distance)
        moves = self.update() if self.step.moves else tag("div", "No prototype moves.")
        update = self.defined("Update", self.update_term), tag("div.lvq-update", moves, data_from="move")
        return _listed("ol.lvq-steps", [("sample", sample), nearest, *self.reasoning(), ("move", update)])

    @property
    def decimals(self) -> int:
        """With fewer decimals than the sample has, one of its numbers would seem to change in the later lines."""
        return min(self.distances.point[0].decimals, self.notation.decimals + 1)

    def defined(self, text: str, name: str) -> Html:
        return tag("b.lvq-term", text) if self.on_paper else term_tip(text, name)

    def line(self, phase: str, title: str, term: str, held_back: Child, question: Child = None) -> Line:
        return phase, (self.defined(title, term), question, tag("div", held_back, data_from=phase))


def gauge(kind: str, position: float, zone: tuple[float, float], edge: float, labels: Sequence[str]) -> Html:
    """A bar from 0 to 1 with a shaded zone and a needle. The `labels` go at 0, at the zone's `edge` and at 1."""
    style = f"--at:{position:.4f};--from:{zone[0]:.4f};--to:{zone[1]:.4f};--edge:{edge:.4f}"
    bar = tag("span", labels[0]), tag("div", tag("u"), tag("i"), tag("em", labels[1])), tag("span", labels[2])
    return tag(f"div.lvq-gauge.lvq-gauge-{kind}", bar, style=style, aria_hidden="true")


def prototype_table(notation: Notation, model: Model, step: Step | None) -> Html:
    """Every prototype's position and, during a step, its distance. Positions that fit whole get their new ones too."""
    metric, columns = model.metric, dict[str, Sequence[Child]]()
    title = "distance²" if metric.is_squared else "distance"
    if step:
        distances = map(metric.as_used, model.distances(step.x[None])[0].tolist())
        shown = (short(it) if metric.is_squared else show(it, notation.decimals) for it in distances)
        columns[title] = [tag("div", it.text, data_from="nearest") for it in shown]
    if not notation.fits_whole:
        return notation.positions(model.prototypes, [title, *columns[title]] if step else ())
    places = [coordinates(notation.rounded(place)) for place in model.prototypes]
    if step:
        after = {move.prototype: coordinates(notation.rounded(move.after)) for move in step.moves}
        columns["new position"] = [tag("div", after.get(it, "same"), data_from="move") for it in range(len(places))]
    rows = zip(notation.marks, places, *columns.values(), strict=True)
    return table("table.lvq-table", ["prototype", "position", *columns], rows)


@cache
def term_tip(text: str, term: str) -> Html:
    return tag("dfn", text, tabindex=0, data_tip=TERMS[term])


def _listed(selector: str, lines: Sequence[Line]) -> Html:
    return tag(selector, [tag("li", content, data_phase=phase) for phase, content in lines])
