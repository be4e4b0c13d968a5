"""Why a run goes where it does: hold the prototypes still, and ask the rule about every training point.

If point i would move prototype p with the factor c_ip on α, then p's mean move for α = 1 is

    m_p = (1/N) Σ_i c_ip (x_i − w_p)

which is the average over all N possible next steps. In GMLVQ it is multiplied by Λ.
"""

import math
from dataclasses import replace
from typing import SupportsIndex

import numpy as np

from lvqviz.core.arrays import Floats, Ints
from lvqviz.core.model import Model
from lvqviz.core.rules import Rule
from lvqviz.core.run import Run
from lvqviz.core.samples import batches, rms_radius
from lvqviz.core.step import PULL, PUSH

# A stretch of the average path goes at most this share of the way to a balance point, and of the data's radius.
STRETCH_OF_WAY, STRETCH_OF_RADIUS = 0.5, 0.02
MOST_STRETCHES = 300
PATH_WORK = 30_000_000  # stretches × samples × prototypes × features


class Forces:
    """Of the samples X, of classes y, on the prototypes of `model`."""

    def __init__(self, rule: Rule, model: Model, X: Floats, y: Ints) -> None:
        self.model, self.X = model, X
        self.verdicts = rule.verdicts(model.distances(X), y[:, None] == model.labels, X)
        picked, _, factors = self.verdicts
        by_role = (picked[:, None] == np.arange(len(model.labels))[:, None]) * factors[:, None]
        self.factors: Floats = by_role.sum(axis=0)  # c, as (P, N)
        self.mean_moves = self._through_metric((by_role @ (X - model.prototypes[picked])).sum(axis=0)) / len(X)

    def moves_of(self, prototype: int, sign: int) -> Floats:
        """The move, for α = 1, from each sample that would pull this prototype, or from each that would push it."""
        acts = np.sign(self.factors[prototype]) == sign
        offsets = self.X[acts] - self.model.prototypes[prototype]
        return self._through_metric(self.factors[prototype, acts, None] * offsets)

    def imbalance(self, prototype: int) -> float:
        """From 0, where the moves cancel or there are none, to 1, where all go one way."""
        moves = np.vstack([self.moves_of(prototype, PULL), self.moves_of(prototype, PUSH)])
        return float(np.linalg.norm(moves.sum(axis=0)) / (np.linalg.norm(moves, axis=1).sum() or 1))

    def balance(self, prototype: int) -> Floats | None:
        """Σ c x / Σ c, to which it is drawn while the same samples act on it, if the pulls outweigh the pushes.

        Where they barely do, that point is far away and holds it only weakly, so there is none either.
        """
        factors = self.factors[prototype]
        if (share := factors.sum() / (np.abs(factors).sum() or 1)) <= 1e-9:
            return None
        point: Floats = factors @ self.X / factors.sum()
        is_near = math.dist(point, self.model.prototypes[prototype]) < 0.25 * rms_radius(self.X)
        return point if share > 0.25 or is_near else None

    def _through_metric(self, moves: Floats) -> Floats:
        matrix = self.model.metric.matrix
        return moves if matrix is None else moves @ matrix


def mean_moves(run: Run, t: SupportsIndex) -> Floats:
    """Each prototype's move after t steps, for α = 1 and averaged over every row of X as the next sample: (P, D)."""
    if not isinstance(run, Run):
        raise ValueError(f"mean_moves takes the Run that lvqviz.train returns, not a {type(run).__name__}.")
    model = run.model_at(t)
    parts = (Forces(run.rule, model, run.X[rows], run.y[rows]) for rows in batches(len(run.y), len(model.labels)))
    return sum((part.mean_moves * len(part.X) for part in parts), np.zeros(1)) / len(run.y)


def average_path(run: Run, t: int, rows: Ints) -> tuple[Floats, int]:
    """Where the mean moves over `rows` lead from step t, as (n, P, D) places; and how many steps that covers.

    It takes α, OLVQ1's rates and GMLVQ's Ω from the run. A long or costly path stops short of the run's end.
    """
    X, y, alphas, places = run.X[rows], run.y[rows], run.training.alpha, [run.prototypes_at(t)]
    mean, radius, now = X.mean(axis=0), rms_radius(X), float(t)
    for _ in range(min(MOST_STRETCHES, max(5, PATH_WORK // (len(X) * places[0].size)))):
        reach = max(radius, np.linalg.norm(places[-1] - mean, axis=1).max())
        if now >= len(alphas) or not reach <= 20 * max(radius, np.linalg.norm(places[0] - mean, axis=1).max()):
            break
        model = replace(run.model_at(min(int(now), len(run))), prototypes=places[-1])
        forces = Forces(run.rule, model, X, y)
        rates = np.array(model.rates if run.rule.own_rates else [alphas[int(now)]])
        moves, shares = rates[:, None] * forces.mean_moves, rates * np.abs(forces.factors).mean(axis=1)
        longest = np.linalg.norm(moves, axis=1).max()
        per_step = max(shares.max() / STRETCH_OF_WAY, longest / (STRETCH_OF_RADIUS * reach or 1))
        # The rates are held within a stretch, so no stretch may be a large part of the run.
        steps = min(len(alphas) - now, 1 / max(per_step, 50 / len(alphas)))
        places.append(places[-1] + steps * moves)
        now += steps
    return np.array(places), round(now) - t
