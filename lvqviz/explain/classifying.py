"""A vector's distances, winner and class under a model. Nothing is trained."""

from collections.abc import Sequence

import numpy as np

from lvqviz.core.model import Model
from lvqviz.data.wording import isolated
from lvqviz.explain.distances import Distances
from lvqviz.explain.markup import Html, tag
from lvqviz.explain.notation import Notation
from lvqviz.explain.numbers import coordinates, short
from lvqviz.runs.points import Points

MOST_WORKED_NUMBERS = 1_000  # prototypes × features; beyond this only the winner's distance is worked out


class Classified:
    def __init__(self, notation: Notation, model: Model, points: Points, vector: Sequence[float]) -> None:
        """`vector` is in the data's own units."""
        self.notation, self.vector, self.x = notation, list(vector), points.scaled(np.array(vector))
        self.winner = int(model.metric.nearest(self.x[None], model.prototypes)[0])
        self.label, every = model.labels[self.winner], model.prototypes.size <= MOST_WORKED_NUMBERS
        self.distances = Distances(notation, model, self.x, {self.winner: "j"}, every=every)

    def html(self, name: str = "", with_working: bool = True) -> Html:
        notation, distances = self.notation, self.distances
        typed = coordinates(short(value, 10) for value in self.vector) if notation.fits_whole else ""
        subject = f"{isolated(name)} {typed}".strip() or "The vector"
        of_class = notation.of_class(", so its class is ", self.label)
        answer = tag("p.lvq-answer", subject, " is nearest to ", notation.marks[self.winner], of_class, ".")
        if not with_working:
            return tag("div.lvq-classified", answer)
        is_scaled = self.x.tolist() != self.vector
        scaled = is_scaled and tag("p", "Scaled like the data, it is ", notation.sample(distances.point), ".")
        return tag("div.lvq-classified", answer, scaled, tag("div", "By ", distances.definition), distances.working)
