"""The distances from a point to the prototypes, with their working."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from lvqviz.core.arrays import Floats
from lvqviz.core.metric import Metric
from lvqviz.core.model import Model
from lvqviz.core.ties import is_tie
from lvqviz.explain.markup import Child, Html, separated, tag
from lvqviz.explain.mathml import Part, chain, formula, matrix, row
from lvqviz.explain.notation import Notation
from lvqviz.explain.numbers import (
    WITH_EXPONENT,
    Shown,
    coordinates,
    decimals_apart,
    decimals_for,
    differences,
    percent,
    relation,
    show,
    term,
    worked,
)

TIE_RULE = "A tie goes to the one listed first."
MOST_ALL_SHOWN = 4  # with more prototypes, only those that decide the step are worked out, unless all are asked for


@dataclass(frozen=True)
class Distances:
    notation: Notation
    model: Model
    x: Floats
    roles: Mapping[int, str]  # the prototypes that the rule picks, such as {3: "j", 0: "k"}
    label: int | None = None  # the point's class, if it is a sample
    every: bool = False  # all the prototypes are listed
    by_class: str = ""  # the roles that are picked among the sample's class, or among the others

    @cached_property
    def plain(self) -> list[float]:
        distances: list[float] = self.model.distances(self.x[None])[0].tolist()
        return distances

    @cached_property
    def ties(self) -> list[list[int]]:
        """Each group of equally far prototypes from which one was picked, in the order listed."""
        labels, plain = self.model.labels, self.plain
        groups: list[list[int]] = []
        for picked, role in self.roles.items():
            group = [
                index
                for index, distance in enumerate(plain)
                if math.isclose(distance, plain[picked], rel_tol=1e-5)  # This test is quicker, and no tie fails it.
                and is_tie(distance, plain[picked], self.x)
                and not (role in self.by_class and (labels[index] == self.label) != (labels[picked] == self.label))
            ]
            if len(group) > 1 and not any(picked in earlier for earlier in groups):
                groups.append(group)
        return groups

    @cached_property
    def listed(self) -> list[int]:
        count = len(self.plain)
        if self.every or (count <= MOST_ALL_SHOWN and self.notation.fits_whole):
            return list(range(count))
        return list(dict.fromkeys([*self.roles, *(index for group in self.ties for index in group[:3])]))

    @cached_property
    def _shown(self) -> tuple[list[list[Shown]], list[Shown], list[Shown]]:
        """x followed by the listed prototypes; the entries of Λ, where it is shown; and the distances."""
        metric, is_squared, count = self.model.metric.matrix, self.model.metric.is_squared, len(self.x)
        numbers = [*self.x.tolist(), *self.model.prototypes[self.listed].ravel().tolist()]
        entries = metric.ravel().tolist() if metric is not None and self.notation.fits_whole else []

        def compute(*values: float) -> list[float]:
            x, *places = (values[first : first + count] for first in range(0, len(numbers), count))
            if metric is None:
                return [self.model.metric.as_used(math.dist(x, place)) for place in places]
            offsets = np.subtract(x, places)
            weights = np.reshape(values[len(numbers) :], metric.shape) if entries else metric
            return list((offsets @ weights * offsets).sum(axis=1).tolist())

        results = {index: self.model.metric.as_used(self.plain[index]) for index in self.listed}
        decimals = self.notation.decimals
        if is_squared and self.notation.chosen_decimals is None:
            decimals = decimals_for(max(results[index] for index in self.roles), 3)
        # Two distances that decide the step must not look like a tie unless they are one.
        for a, b in combinations(results, 2):
            is_near = (a in self.roles or b in self.roles) and abs(results[a] - results[b]) < 10.0**-decimals
            if is_near and not is_tie(self.plain[a], self.plain[b], self.x):
                decimals = decimals_apart(results[a], results[b], decimals) or decimals
        shown, distances = worked(
            [(value, self.notation.decimals) for value in numbers] + [(value, 3) for value in entries],
            list(results.values()),
            decimals,
            compute,
            alike=not is_squared and self.notation.chosen_decimals is None,
        )
        vectors = [shown[first : first + count] for first in range(0, len(numbers), count)]
        return vectors, shown[len(numbers) :], distances

    @property
    def point(self) -> list[Shown]:
        """x, with the digits that the working needs."""
        return self._shown[0][0]

    def result(self, index: int) -> Shown:
        return self._shown[2][self.listed.index(index)]

    @property
    def definition(self) -> Child:
        """The formula for d, and the metric's own numbers if it has any."""
        entries, metric = self._shown[1], self.model.metric
        return formula(metric.formula), relevances(self.notation, metric, entries[0].decimals if entries else 3)

    @property
    def working(self) -> Child:
        places = dict(zip(self.listed, self._shown[0][1:], strict=True))
        pairs = (self.listed[first : first + 2] for first in range(0, len(places), 2))
        tables = (self._table({index: places[index] for index in pair}) for pair in pairs)
        ties = separated(" ", map(self._tie, self.ties))
        return (
            not self.notation.fits_whole and tag("div.lvq-tables", tables),
            tag("div.lvq-distances", map(self._line, places, places.values())),
            ties and tag("p.lvq-tie", ties, f" {TIE_RULE}"),
        )

    def _tie(self, group: Sequence[int]) -> Child:
        names: list[str] = [self.notation.marks[index] for index in group[:3]]
        *others, last = [*names, f"{len(group) - 3} more"] if len(group) > 3 else names
        return separated(", ", others), " and ", last, " are equally far."

    def _sum_of_squares(self, index: int, place: Sequence[Shown]) -> Shown:
        """With digits enough for its root to give the distance as shown."""
        result = self.result(index)
        if self.model.metric.is_squared:
            return result
        total = math.fsum((a.value - b.value) ** 2 for a, b in zip(self.point, place, strict=True))
        decimals = result.decimals + decimals_for(result.value, 1) if result.value else 2 * result.decimals
        terms = [(total, max(decimals, result.decimals)) if total < WITH_EXPONENT else term(total)]
        (shown,), _ = worked(terms, [self.plain[index]], result.decimals, lambda s: [math.sqrt(s)])
        return shown

    def _table(self, places: Mapping[int, Sequence[Shown]]) -> Html:
        columns: list[tuple[Child, Sequence[Shown]]] = [(tag("b", "x"), self.point)]
        footer, offset = ["sum of squares", ""], (tag("b", "x"), " − ", tag("b", "w"))
        for index, place in places.items():
            columns += [(self.notation.marks[index], place), (offset, differences(self.point, place))]
            footer += ["", self._sum_of_squares(index, place).text]
        title = "Distances to " + " and ".join(self.notation.names[index] for index in places)
        return self.notation.by_feature(title, columns, footer if self.model.metric.omega is None else ())

    def _line(self, index: int, place: Sequence[Shown]) -> Html:
        notation, metric, role, result = self.notation, self.model.metric, self.roles.get(index, ""), self.result(index)
        kind = "same class" if self.model.labels[index] == self.label else "other class"
        heading = (
            role and (formula(role, "="), " "),
            notation.marks[index],
            notation.fits_whole and (" ", tag("span.lvq-place", coordinates(place))),
            self.label is not None and notation.has_classes and (" ", tag("small", kind)),
        )
        terms = [*self.point, *place]
        links: list[list[Part]] = [[f"d_{role}" if role else "d"]]
        if notation.fits_whole and metric.omega is None:
            pairs = zip(self.point, place, strict=True)
            first, *squares = (row("(", a, "−", row("(", b, ")") if b.value < 0 else b, ") ²") for a, b in pairs)
            links[0] += [relation(*terms), "" if metric.is_squared else "√ (", first]
            links += [["+", square] for square in squares]
            links[-1] += [] if metric.is_squared else [")"]
        if not metric.is_squared:
            terms.append(self._sum_of_squares(index, place))
            links.append([relation(*terms), "√", terms[-1]])
        working = chain(*links, [relation(*terms, *self._shown[1], result), result])
        return tag("div.lvq-distance", tag("div", heading), working, data_mark=role.lower() or None)


def relevances(notation: Notation, metric: Metric, decimals: int = 3) -> Html | None:
    """How much each feature counts in a learned metric, which is the diagonal of Λ; and Λ itself where it fits."""
    if (learned := metric.matrix) is None:
        return None
    shares, whole = learned.diagonal().tolist(), None
    if notation.fits_whole:
        shown = [show(value, decimals) for value in learned.ravel().tolist()]
        whole = formula("Λ = Ω^T Ω", relation(*shown), matrix(shown, len(shares)))
    full = 1 if whole else max(shares)  # Many small shares would all look empty.
    bars = (
        tag("label", tag("span", name), tag("progress", value=f"{share / full:.3f}"), tag("span", percent(share)))
        for name, share in zip(notation.feature_names, shares, strict=True)
    )
    scrolls = {} if whole else {"tabindex": 0, "role": "group", "aria_label": "Relevances"}
    return tag("div.lvq-relevance", whole, tag("div", tag("small", "Relevance of each feature"), bars, **scrolls))
