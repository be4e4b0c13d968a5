"""The whole history of a training run, stored as what moved and where to."""

import math
import operator
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from typing import SupportsIndex

import numpy as np

from lvqviz.core.arrays import Flags, Floats, Ints
from lvqviz.core.learner import Learner
from lvqviz.core.loop import Loop
from lvqviz.core.step import Step

# The most numbers that a run keeps for Ω. Past this it keeps Ω only every few steps, and works out the others again.
OMEGA_VALUES = 2_000_000


class Track:
    """One prototype's places: it is at positions[i] once times[i] steps are done."""

    def __init__(self, start: Floats, rate: float) -> None:
        self._dimensions = len(start)
        self._coordinates = array("d", start.tobytes())
        self.times = array("q", [0])
        self.rates = array("d", [rate])

    def record(self, time: int, position: Floats, rate: float | None = None) -> None:
        self._coordinates.frombytes(position.tobytes())
        self.times.append(time)
        self.rates.append(self.rates[-1] if rate is None else rate)

    @property
    def positions(self) -> Floats:
        return np.frombuffer(self._coordinates).reshape(-1, self._dimensions)

    def index_at(self, t: int) -> int:
        return bisect_right(self.times, t) - 1

    def position_at(self, t: int) -> list[float]:
        first = self.index_at(t) * self._dimensions
        return self._coordinates[first : first + self._dimensions].tolist()


class Run:
    """`run[t]` is the Step at t, `run.prototypes_at(t)` the state after t steps, `run.end` why it stopped."""

    def __init__(self, loop: Loop, class_names: dict[int, str]) -> None:
        self._loop = loop
        self.X: Floats = loop.X
        self.y = loop.y  # class numbers, as in the learner's labels
        self.class_names = class_names  # by class number
        learner = loop.learner
        self.variant = learner.variant
        self.tracks = [Track(start, learner.first_alpha) for start in learner.prototypes]
        case_numbers = {case.name: number for number, case in enumerate(self.variant.cases)}
        cases, moved = [], []
        self._omegas = array("d", b"" if learner.omega is None else learner.omega.tobytes())
        self._omega_every = max(1, math.ceil(len(loop.order) * self.X.shape[1] ** 2 / OMEGA_VALUES))

        self._record_placements(0)
        for step in loop:
            cases.append(case_numbers[step.case.name])
            changed = False
            for move in step.moves:
                self.tracks[move.prototype].record(step.t + 1, move.after, move.next_rate)
                changed = changed or move.after.data != move.before.data
            moved.append(changed)
            if learner.omega is not None and (step.t + 1) % self._omega_every == 0:
                self._omegas.frombytes(learner.omega.tobytes())
            if step.t + 1 in loop.placements:
                self._record_placements(step.t + 1)

        self.end = loop.end
        self.cases: Ints = np.array(cases, dtype=np.intp)  # per step, an index into variant.cases
        self.moved: Flags = np.array(moved, dtype=bool)  # a pull at rate 0 moves nothing

    def __len__(self) -> int:
        return len(self.cases)

    def __iter__(self) -> Iterator[Step]:
        return (self[t] for t in range(len(self)))

    def __getitem__(self, t: SupportsIndex) -> Step:
        t = self._index(t, len(self))
        return self.step_of(self.learner_at(t), t)

    def __repr__(self) -> str:
        return f"<Run of {self.variant.title}: {len(self)} steps, end={self.end}>"

    def _repr_mimebundle_(self, **options: object) -> dict[str, object]:
        """A notebook shows a run as a figure of its last step."""
        from lvqviz.view.plot import plot  # only a notebook gets here, so training never loads Plotly

        return {**plot(self)._repr_mimebundle_(**options), "text/plain": repr(self)}

    def prototypes_at(self, t: SupportsIndex) -> Floats:
        """The (P, D) prototypes after t steps, from 0 to len(run)."""
        t = self._index(t, len(self) + 1)
        return np.array([track.position_at(t) for track in self.tracks])

    def omega_at(self, t: SupportsIndex) -> Floats:
        """The (D, D) matrix Ω after t steps: the identity, unless the variant learns its distance."""
        t = self._index(t, len(self) + 1)
        if not self._omegas:
            return np.eye(self.X.shape[1])
        kept = t // self._omega_every
        omega: Floats = np.frombuffer(self._omegas).reshape(-1, self.X.shape[1], self.X.shape[1])[kept].copy()
        for earlier in range(kept * self._omega_every, t):
            learner = replace(self._loop.learner, prototypes=self.prototypes_at(earlier), omega=omega)
            learner.apply(self.step_of(learner, earlier))
            omega = omega if learner.omega is None else learner.omega
        return omega

    def learner_at(self, t: int) -> Learner:
        """A copy of the learner after t steps, to ask what another sample would do there."""
        rates = [track.rates[track.index_at(t)] for track in self.tracks]
        omega = self.omega_at(t) if self._omegas else None
        return replace(self._loop.learner, prototypes=self.prototypes_at(t), rates=rates, omega=omega)

    def step_of(self, learner: Learner, t: int) -> Step:
        """What the sample of step t would do to `learner`."""
        row = int(self._loop.order[t])
        return learner.consider(t, row, self.X[row].copy(), int(self.y[row]), float(self._loop.alphas[t]))

    def _record_placements(self, t: int) -> None:
        for index, position in self._loop.placements.get(t, {}).items():
            self.tracks[index].record(t, position)

    def _index(self, t: SupportsIndex, count: int) -> int:
        t = operator.index(t)
        if not -count <= t < count:
            raise IndexError(f"This run has {len(self)} steps, so there is no t = {t}.")
        return t % count
