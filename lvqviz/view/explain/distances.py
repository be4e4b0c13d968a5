"""The distances from a point to the prototypes, with their working."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from lvqviz.core.arrays import Floats
from lvqviz.core.learner import Learner
from lvqviz.core.nearest import distances_to, is_tie
from lvqviz.view.explain import gradient_terms
from lvqviz.view.explain.mathml import Part, chain, formula, row
from lvqviz.view.explain.numbers import Shown, decimals_apart, decimals_for, relation, worked
from lvqviz.view.explain.vectors import by_feature, coordinates, differences, fits_whole
from lvqviz.view.step_context import Notation

MOST_ALL_SHOWN = 4  # with more prototypes, only those that decide the step are worked out, unless all are asked for


@dataclass(frozen=True)
class Distances:
    """GLVQ and GMLVQ work with squared distances, so those are shown for them."""

    notation: Notation
    learner: Learner
    x: Floats
    roles: Mapping[int, str]  # the prototypes that the rule picks, such as {3: "j", 0: "k"}
    label: int | None = None  # the point's class, if it is a sample
    every: bool = False

    @cached_property
    def plain(self) -> list[float]:
        distances: list[float] = distances_to(self.x[None], self.learner.prototypes, self.learner.omega)[0].tolist()
        return distances

    @cached_property
    def ties(self) -> list[list[int]]:
        """Each group of equally far prototypes from which one was picked, in the order listed."""
        labels, plain = self.learner.labels, self.plain
        by_kind = self.learner.variant.by_gradient and self.label is not None
        groups: list[list[int]] = []
        for picked in self.roles:
            group = [
                index
                for index, distance in enumerate(plain)
                if math.isclose(distance, plain[picked], rel_tol=1e-5)  # quick, and wider than any tie
                and is_tie(distance, plain[picked], self.x)
                and not (by_kind and (labels[index] == self.label) != (labels[picked] == self.label))
            ]
            if len(group) > 1 and not any(picked in earlier for earlier in groups):
                groups.append(group)
        return groups

    @cached_property
    def listed(self) -> list[int]:
        count = len(self.plain)
        if self.every or (count <= MOST_ALL_SHOWN and fits_whole(self.notation)):
            return list(range(count))
        return list(dict.fromkeys([*self.roles, *(index for group in self.ties for index in group[:3])]))

    @cached_property
    def _shown(self) -> tuple[list[list[Shown]], list[Shown], list[Shown]]:
        """x followed by the listed prototypes; the entries of Λ, where it is shown; and the distances."""
        omega, is_squared, count = self.learner.omega, self.learner.variant.by_gradient, len(self.x)
        numbers = [*self.x.tolist(), *self.learner.prototypes[self.listed].ravel().tolist()]
        metric = None if omega is None else omega.T @ omega
        entries = metric.ravel().tolist() if metric is not None and fits_whole(self.notation) else []

        def compute(*values: float) -> list[float]:
            x, *places = (values[first : first + count] for first in range(0, len(numbers), count))
            if metric is None:
                return [math.dist(x, place) ** (2 if is_squared else 1) for place in places]
            offsets = np.subtract(x, places)
            weights = np.reshape(values[len(numbers) :], metric.shape) if entries else metric
            return list((offsets @ weights * offsets).sum(axis=1).tolist())

        results = {index: self.plain[index] ** (2 if is_squared else 1) for index in self.listed}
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
        return (
            [shown[first : first + count] for first in range(0, len(numbers), count)],
            shown[len(numbers) :],
            distances,
        )

    @property
    def point(self) -> list[Shown]:
        """x, with the digits that the working needs."""
        return self._shown[0][0]

    def result(self, index: int) -> Shown:
        return self._shown[2][self.listed.index(index)]

    @property
    def definition(self) -> str:
        if self.learner.omega is not None:
            return formula("d = ( *x − *w )^T Λ ( *x − *w )")
        return formula("d = ‖ *x − *w ‖^2" if self.learner.variant.by_gradient else "d = ‖ *x − *w ‖")

    @property
    def metric(self) -> str:
        """What GMLVQ has learned so far, or nothing."""
        if self.learner.omega is None:
            return ""
        entries = self._shown[1]
        return gradient_terms.relevances(self.notation, self.learner.omega, entries[0].decimals if entries else 3)

    @property
    def working(self) -> str:
        places = dict(zip(self.listed, self._shown[0][1:], strict=True))
        tables = ""
        if not fits_whole(self.notation):
            pairs = (self.listed[first : first + 2] for first in range(0, len(places), 2))
            tables = "".join(self._table({index: places[index] for index in pair}) for pair in pairs)
        lines = "".join(self._line(index, place) for index, place in places.items())
        return (
            f'<div class="lvq-tables">{tables}</div>' * bool(tables)
            + f'<div class="lvq-distances">{lines}</div>{self.tie_note}'
        )

    @property
    def tie_note(self) -> str:
        def named(group: Sequence[int]) -> str:
            names = [self.notation.prototype_html(index) for index in group[:3]]
            names += [f"{len(group) - 3} more"] * (len(group) > 3)
            return f"{', '.join(names[:-1])} and {names[-1]} are equally far."

        told = " ".join(map(named, self.ties))
        return f'<p class="lvq-tie">{told} A tie goes to the one listed first.</p>' if told else ""

    def _sum_of_squares(self, index: int, place: Sequence[Shown]) -> Shown:
        """With digits enough for its root to give the distance as shown."""
        result = self.result(index)
        if self.learner.variant.by_gradient:
            return result
        total = math.fsum((a.value - b.value) ** 2 for a, b in zip(self.point, place, strict=True))
        decimals = result.decimals + decimals_for(result.value, 1) if result.value else 2 * result.decimals
        (shown,), _ = worked(
            [(total, max(decimals, result.decimals) if total < 1e9 else decimals_for(total, 4))],
            [self.plain[index]],
            result.decimals,
            lambda s: [math.sqrt(s)],
        )
        return shown

    def _table(self, places: Mapping[int, Sequence[Shown]]) -> str:
        columns: list[tuple[str, Sequence[Shown]]] = [("<b>x</b>", self.point)]
        footer = ["sum of squares", ""]
        for index, place in places.items():
            columns += [
                (self.notation.prototype_html(index), place),
                ("<b>x</b> − <b>w</b>", differences(self.point, place)),
            ]
            footer += ["", self._sum_of_squares(index, place).text]
        names = " and ".join(self.notation.names[index] for index in places)
        return by_feature(self.notation, f"Distances to {names}", columns, footer if self.learner.omega is None else ())

    def _line(self, index: int, place: Sequence[Shown]) -> str:
        role, result, is_whole = self.roles.get(index), self.result(index), fits_whole(self.notation)
        heading = f"{formula(role, '=')} " if role else ""
        heading += (
            self.notation.prototype_html(index) + f' <span class="lvq-place">{coordinates(place)}</span>' * is_whole
        )
        if self.label is not None and self.notation.has_classes:
            heading += f" <small>{'same' if self.learner.labels[index] == self.label else 'other'} class</small>"

        symbol, terms, is_squared = (
            f"d_{role}" if role else "d",
            [*self.point, *place],
            self.learner.variant.by_gradient,
        )
        links: list[list[Part]] = [[symbol]]
        if is_whole and self.learner.omega is None:
            squares = [
                row("(", a, "−", row("(", b, ")") if b.value < 0 else b, ") ²")
                for a, b in zip(self.point, place, strict=True)
            ]
            links[0] += [relation(*terms), "" if is_squared else "√ (", squares[0]]
            links += [["+", square] for square in squares[1:]]
            links[-1] += [] if is_squared else [")"]
        if not is_squared:
            total = self._sum_of_squares(index, place)
            terms.append(total)
            links.append([relation(*terms), "√", total])
        working = chain(*links, [relation(*terms, *self._shown[1], result), result])
        mark = f' data-mark="{role.lower()}"' if role else ""
        return f'<div class="lvq-distance"{mark}><div>{heading}</div>{working}</div>'
