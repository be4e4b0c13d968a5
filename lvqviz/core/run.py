"""The whole history of a training run, stored as what moved and where to."""

import math
import operator
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from typing import SupportsIndex

import numpy as np

from lvqviz.core.arrays import Flags, Floats, Ints
from lvqviz.core.loop import Loop, Training
from lvqviz.core.metric import LearnedMetric
from lvqviz.core.model import Model
from lvqviz.core.step import Step

# The most numbers that a run keeps for Ω. A longer run keeps Ω every few steps, and works out those between again.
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

    def positions_at(self, times: Ints) -> Floats:
        return self.positions[np.searchsorted(self.times, times, "right") - 1]

    def position_at(self, t: int) -> list[float]:
        first = self.index_at(t) * self._dimensions
        return self._coordinates[first : first + self._dimensions].tolist()


class Run:
    """`run[t]` is the Step at t, `run.prototypes_at(t)` the state after t steps, `run.end` why it stopped."""

    def __init__(self, training: Training, class_names: dict[int, str]) -> None:
        self.training, self.rule, loop = training, training.rule, Loop(training)
        self.X: Floats = training.X
        self.y, self.class_names = training.y, class_names  # class numbers, and the name of each
        model, self._first = loop.model, loop.model.copy()
        self.tracks = [Track(start, model.first_alpha) for start in model.prototypes]
        case_numbers = {case.name: number for number, case in enumerate(self.rule.cases)}
        cases, moved = [], []
        self._omegas = array("d", b"" if model.metric.omega is None else model.metric.omega.tobytes())
        self._omega_every = max(1, math.ceil(len(training.order) * self.X.shape[1] ** 2 / OMEGA_VALUES))

        self._record_placements(0)
        for step in loop:
            cases.append(case_numbers[step.case.name])
            changed = False
            for move in step.moves:
                self.tracks[move.prototype].record(step.t + 1, move.after, move.next_rate)
                changed = changed or move.after.data != move.before.data
            moved.append(changed)
            if model.metric.omega is not None and (step.t + 1) % self._omega_every == 0:
                self._omegas.frombytes(model.metric.omega.tobytes())
            if step.t + 1 in training.placements:
                self._record_placements(step.t + 1)

        self.end = loop.end
        self.cases: Ints = np.array(cases, dtype=np.intp)  # per step, an index into rule.cases
        self.moved: Flags = np.array(moved, dtype=bool)  # a pull at rate 0 moves nothing

    def __len__(self) -> int:
        return len(self.cases)

    def __iter__(self) -> Iterator[Step]:
        return iter(Loop(self.training))  # Training again is quicker than looking up the model at each step.

    def __getitem__(self, t: SupportsIndex) -> Step:
        t = self._index(t, len(self))
        return self.training.step(self.model_at(t), t)

    def __repr__(self) -> str:
        return f"<Run of {self.rule.title}: {len(self)} steps, end={self.end}>"

    def prototypes_at(self, t: SupportsIndex) -> Floats:
        """The (P, D) prototypes after t steps, from 0 to len(run)."""
        t = self._index(t, len(self) + 1)
        return np.array([track.position_at(t) for track in self.tracks])

    def omega_at(self, t: SupportsIndex) -> Floats:
        """The (D, D) matrix Ω after t steps: the identity, unless the variant learns its distance."""
        omega = self.model_at(t).metric.omega
        return np.eye(self.X.shape[1]) if omega is None else omega

    def model_at(self, t: SupportsIndex) -> Model:
        """A copy of the model after t steps."""
        first, count, t = self._first, self.X.shape[1], self._index(t, len(self) + 1)
        rates = [track.rates[track.index_at(t)] for track in self.tracks]
        if not self._omegas:
            return Model(self.prototypes_at(t), first.labels, first.metric, rates, first.first_alpha)
        kept = t // self._omega_every
        metric = LearnedMetric(omega=np.frombuffer(self._omegas).reshape(-1, count, count)[kept].copy())
        model = Model(self.prototypes_at(kept * self._omega_every), first.labels, metric, rates, first.first_alpha)
        for earlier in range(kept * self._omega_every, t):
            model.apply(self.training.step(model, earlier))
            model.prototypes = self.prototypes_at(earlier + 1)  # The user may have placed one in between.
        return model

    def _record_placements(self, t: int) -> None:
        for index, position in self.training.placements.get(t, {}).items():
            self.tracks[index].record(t, position)

    def _index(self, t: SupportsIndex, count: int) -> int:
        t = operator.index(t)
        if not -count <= t < count:
            raise IndexError(f"This run has {len(self)} steps, so there is no t = {t}.")
        return t % count
