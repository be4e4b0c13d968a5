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
        """The index of each row's nearest prototype.

        One matrix product ranks the prototypes by ‖w‖² − 2 x·w. That loses digits, so near ties are measured in full.
        """
        origin = prototypes[0]
        places = self.map(prototypes - origin)
        lengths = np.einsum("pd,pd->p", places, places)[:, None]
        doubled, longest = -2 * places, lengths.max()
        count_and_index = np.array([np.ones(len(places)), np.arange(len(places))])
        winners = np.empty(X.shape[0], dtype=np.intp)
        for batch in batches(X.shape[0], max(prototypes.shape)):
            rows = dense(X[batch])
            points = self.map(rows - origin)
            scores = doubled @ points.T
            scores += lengths
            least, squares = scores.min(axis=0), np.einsum("nd,nd->n", points, points)
            doubt = (CLEARLY_LONGER - 1) * (least + squares) + TIE * (squares + longest)
            is_candidate = np.less_equal(scores, least + doubt, out=scores)  # (P, n), as ones and zeros
            # One product counts each point's candidates and sums their indexes. A lone one's index is that sum.
            candidates, found = count_and_index @ is_candidate
            if (close := candidates != 1).any():
                rivals = np.flatnonzero(is_candidate @ close)
                found[close] = rivals[first_smallest(self.distances(rows[close], prototypes[rivals]), rows[close])]
            winners[batch] = found
        return winners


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
