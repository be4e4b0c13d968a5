"""What became of one prototype in a run. Lengths are judged against R, the spread of the data."""

import math
from functools import cached_property

import numpy as np

from lvqviz.core.arrays import Floats, Ints
from lvqviz.core.forces import Forces
from lvqviz.core.samples import distances
from lvqviz.core.step import PULL, PUSH
from lvqviz.explain.forces import acting
from lvqviz.runs.trained import Trained

GROWN, FAR_TO_GO = 0.25, 0.1  # shares of R
BALANCED = 0.3  # of `Forces.imbalance`
FEW = 5  # samples


class Fate:
    """Its moves since the start, or since it was last put somewhere by hand, and the `forces` on it at the end."""

    def __init__(self, trained: Trained, forces: Forces, index: int, radius: float, winners: Ints) -> None:
        run, training, track = trained.run, trained.training, trained.run.tracks[index]
        self.index, self.wins, self._X = index, index in winners, run.X
        self.since = max((t for t, at in training.placements.items() if index in at and t <= len(run)), default=0)
        first, centre = track.index_at(self.since), run.X.mean(axis=0)
        # A move at rate 0 leaves a place in the track too, but is no move.
        kept = first + np.flatnonzero(np.append(True, np.diff(track.positions[first:], axis=0).any(axis=1)))
        self.places, steps = track.positions[kept], np.array(track.times)[kept[1:]] - 1
        moves = np.diff(self.places, axis=0)
        self.signs = np.sign(np.vecdot(moves, run.X[training.order[steps]] - self.places[:-1]))
        self.pushed_at: list[int] = steps[self.signs == PUSH].tolist()
        self.lengths, reaches = np.linalg.norm(moves, axis=1), np.linalg.norm(self.places - centre, axis=1)
        self.reach, self.gains = reaches[-1], np.diff(reaches)  # from the data's centre: at the end, and by each move
        self._outward = (self.places[-1] - centre) / (self.reach or 1)
        is_stranded = not self.wins and PULL not in self.signs
        self.was_driven_out = self.reach - reaches[0] > GROWN * radius and PUSH in self.signs and not is_stranded

        (pulls, pushes), mean_move = acting(forces, index), forces.mean_moves[index]
        self.samples, self.imbalance = pulls + pushes, forces.imbalance(index)
        self.has_few = self.samples < min(FEW, len(forces.X) / 20)
        self.is_drawn_back = mean_move @ self._outward < 0 and pulls >= FEW
        self.is_drifting = mean_move @ self._outward > 0 and pushes >= FEW and forces.balance(index) is None
        # How far to one side its samples lie on average. A gradient rule's own move may be longer than that.
        per_length = max(1 / (np.abs(forces.factors[index]).mean() or 1), trained.schedule.unit)
        self.to_go = float(np.linalg.norm(mean_move) * per_length)
        self.is_uneven = self.imbalance > BALANCED and self.to_go > FAR_TO_GO * radius

    @property
    def is_unsettled(self) -> bool:
        """The fewer samples act, the less evenly they can be expected to cancel."""
        return self.is_uneven and not self.has_few and self.imbalance > BALANCED + 0.5 / math.sqrt(self.samples)

    @cached_property
    def gaps(self) -> Floats:
        return distances(self._X, self.places[-1])

    @cached_property
    def beyond_data(self) -> float:
        return float(self.places[-1] @ self._outward - (self._X @ self._outward).max())
