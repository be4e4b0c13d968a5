"""How distance is measured: as the plain Euclidean length, or through a learned matrix Ω."""

from dataclasses import dataclass

import numpy as np

from lvqviz.core.arrays import Floats, Ints
from lvqviz.core.samples import Samples, batches, dense
from lvqviz.core.ties import CLEARLY_LONGER, TIE, first_smallest


@dataclass(frozen=True, eq=False)
class Metric:
    """The Euclidean distance ‖x − w‖. Distances are returned plain, even if the rule works with their squares."""

    is_squared: bool = False  # the rule works with squared distances, so the learner is shown those
    omega: Floats | None = None

    @property
    def formula(self) -> str:
        """The definition of d, in the notation of `mathml.row`."""
        return "d = ‖ *x − *w ‖^2" if self.is_squared else "d = ‖ *x − *w ‖"

    @property
    def matrix(self) -> Floats | None:
        """Λ = ΩᵀΩ, or None where it is the identity."""
        return None

    def as_used(self, distance: float) -> float:
        return distance * distance if self.is_squared else distance

    def map(self, points: Floats) -> Floats:
        """The (N, D) points, moved to where Euclidean distance is this one."""
        return points

    def distances(self, X: Floats, prototypes: Floats) -> Floats:
        """The (N, P) distances from each row of X to each prototype."""
        squared = np.empty((len(prototypes), len(X)))
        for batch in batches(len(X), prototypes.size):
            offsets = np.ascontiguousarray(X[batch].T) - prototypes[:, :, None]  # (P, D, n): NumPy is quickest along n
            squared[:, batch] = np.einsum("pdn,pdn->pn", offsets, offsets)
        return np.sqrt(squared.T)

    def nearest(self, X: Samples, prototypes: Floats) -> Ints:
        """The index of each row's nearest prototype: (N,) for (P, D) prototypes, or (M, N) for M sets of them.

        One matrix product ranks the prototypes by ‖w‖² − 2 x·w. That loses digits, so near ties are measured in full.
        """
        sets, (count, dimensions) = prototypes.reshape(-1, *prototypes.shape[-2:]), prototypes.shape[-2:]
        origin = sets[0, 0]
        places = self.map(sets - origin)
        lengths = np.vecdot(places, places)[:, :, None]
        doubled, longest = -2 * places.reshape(-1, dimensions), lengths.max(axis=1)
        count_and_index = np.array([np.ones(count), np.arange(count)])
        winners = np.empty((len(sets), X.shape[0]), dtype=np.intp)
        for batch in batches(X.shape[0], max(len(doubled), dimensions)):
            rows = dense(X[batch])
            points = self.map(rows - origin)
            scores = (doubled @ points.T).reshape(len(sets), count, -1)
            scores += lengths
            least, squares = scores.min(axis=1), np.einsum("nd,nd->n", points, points)
            doubt = (CLEARLY_LONGER - 1) * (least + squares) + TIE * (squares + longest)
            is_candidate = np.less_equal(scores, (least + doubt)[:, None], out=scores)  # (M, P, n), as ones and zeros
            # One product counts each point's candidates and sums their indexes. A lone one's index is that sum.
            candidates, found = (count_and_index @ is_candidate).swapaxes(0, 1)
            for at in np.flatnonzero((candidates != 1).any(axis=1)):
                close = candidates[at] != 1
                rivals = np.flatnonzero(is_candidate[at] @ close)
                found[at, close] = rivals[first_smallest(self.distances(rows[close], sets[at, rivals]), rows[close])]
            winners[:, batch] = found
        return winners.reshape(*prototypes.shape[:-2], -1)


@dataclass(frozen=True, eq=False, kw_only=True)
class LearnedMetric(Metric):
    """GMLVQ's distance ‖Ω (x − w)‖, for a (D, D) matrix Ω."""

    is_squared: bool = True
    omega: Floats

    @property
    def formula(self) -> str:
        return "d = ( *x − *w )^T Λ ( *x − *w )"

    @property
    def matrix(self) -> Floats:
        return self.omega.T @ self.omega

    def map(self, points: Floats) -> Floats:
        return points @ self.omega.T

    def distances(self, X: Floats, prototypes: Floats) -> Floats:
        # Measuring from a prototype first keeps a large offset out of Ω's rounding.
        return super().distances(self.map(X - prototypes[0]), self.map(prototypes - prototypes[0]))


EUCLIDEAN = Metric()
