"""Two runs on the same data, start and sample order. In a link, the names of the right side's settings end in 2."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from lvqviz.data.wording import as_text
from lvqviz.link.edits import Edit
from lvqviz.link.experiment import Experiment, parameters, read_experiment
from lvqviz.link.settings import SETTINGS, SIDED, Settings
from lvqviz.link.values import query_text, read_or_note


@dataclass(frozen=True)
class Comparison:
    left: Settings
    right: Settings
    edits: tuple[Edit, ...] = ()

    @property
    def sides(self) -> tuple[Experiment, Experiment]:
        return Experiment(self.left, self.edits), Experiment(self.right, self.edits)

    @property
    def query(self) -> str:
        right = {f"{name}2": as_text(getattr(self.right, name)) for name in SIDED}
        return f"{self.sides[0].query}&{query_text(right)}"

    def with_left(self, experiment: Experiment) -> "Comparison":
        """The right side follows the left, except in what they may differ in."""
        left = experiment.settings
        own = {name: getattr(self.right, name) for name in SIDED}
        if left.dataset != self.left.dataset:
            own |= {name: getattr(left, name) for name in SIDED if own[name] == getattr(self.left, name)}
        return Comparison(left, replace(left, **own), experiment.edits)

    def titles(self) -> list[str]:
        """Each side's variant, and the settings in which the two differ to some effect."""
        left, right = self.left, self.right
        used = (name for name in SIDED if name != "variant" and left.uses(name) and right.uses(name))
        rows = {name: SETTINGS[name] for name in used if getattr(left, name) != getattr(right, name)}

        def title(side: Settings) -> str:
            values = (row.equation(getattr(side, name)) for name, row in rows.items())
            # Two rules of the user's own have one title.
            letters = [side.variant] if left.variant != right.variant and left.rule.title == right.rule.title else []
            return ", ".join([side.rule.title, *letters, *values])

        return [title(left), title(right)]


def read_comparison(texts: Mapping[str, str], notes: list[str]) -> Comparison:
    experiment = read_experiment(texts, notes)
    left = experiment.settings
    own = {name: read_or_note(f"{name}2", SETTINGS[name].kind, texts, getattr(left, name), notes) for name in SIDED}
    return Comparison(left, replace(left, **own), experiment.edits)


class ReadyPair(NamedTuple):
    title: str
    watch: str
    link: str

    @property
    def comparison(self) -> Comparison:
        return read_comparison(parameters(self.link), [])


# Each seed gives a typical result, and a first step whose sample and prototypes lie well apart.
PAIRS = {
    "lvq2-lvq3": ReadyPair(
        "LVQ2 and LVQ3",
        "Play to the end. LVQ2's prototypes drift out of the data. The ε step holds LVQ3's in it, but merges them.",
        "dataset=gaussians&prototypes=2&schedule=constant&epsilon=0.3&steps=5000&seed=245&variant=lvq2&variant2=lvq3",
    ),
    "vq-lvq1": ReadyPair(
        "VQ and LVQ1",
        "VQ spreads its prototypes over all the points and ignores their classes, so LVQ1 ends far more accurate.",
        "dataset=circles&seed=22&variant=vq&variant2=lvq1",
    ),
    "pull-lvq1": ReadyPair(
        "Pull only and LVQ1",
        "Play to the end. The two differ only in the push, and with it LVQ1 ends more accurate.",
        "dataset=circles&seed=43&variant=own&rule=P0_P0_00_00_P0_P0_00_00&variant2=lvq1",
    ),
    "lvq1-lvq2": ReadyPair(
        "LVQ1 and LVQ2",
        "Step through both. LVQ1 moves at every step and LVQ2 at fewer than a third, yet they end about as accurate.",
        "dataset=moons&seed=194&variant=lvq1&variant2=lvq2",
    ),
    "signs": ReadyPair(
        "LVQ3 and Wikipedia's sign",
        "Play to the end. Wikipedia's minus drives a prototype out of the data, which in this long run costs accuracy.",
        "dataset=moons&schedule=constant&epsilon=0.3&steps=10000&seed=81&variant=lvq3&variant2=lvq3-printed",
    ),
    "windows": ReadyPair(
        "A narrow and a wide window",
        "Step through both. The wide window lets several times as many samples move something, for a similar accuracy.",
        "dataset=moons&seed=194&variant=lvq3&window=0.05&window2=0.5",
    ),
    "glvq-gmlvq": ReadyPair(
        "GLVQ and GMLVQ",
        "GMLVQ learns that only the direction across the clouds counts, turns its border along them, and wins.",
        "dataset=stretched&prototypes=1&seed=66&variant=glvq&variant2=gmlvq",
    ),
}
