"""What happened in a whole run, in its own numbers. Lengths are judged against R, the spread of the data."""

import math
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np

from lvqviz.core.arrays import Floats
from lvqviz.core.boxes import box_size
from lvqviz.core.forces import Forces
from lvqviz.core.loop import End
from lvqviz.core.samples import distances, rms_radius
from lvqviz.core.step import PULL, PUSH
from lvqviz.data.wording import counted, in_words, listed
from lvqviz.explain.forces import acting
from lvqviz.explain.notation import Notation
from lvqviz.explain.numbers import percent, short
from lvqviz.explain.sentences import VERBS
from lvqviz.runs.trained import Trained

MERGED, GROWN, OUTSIDE_DATA, FAR_TO_GO = 0.05, 0.25, 0.1, 0.1  # shares of R
BALANCED = 0.3  # of `Forces.imbalance`
POOR = 0.75  # an accuracy
FEW = 5  # samples
RECENT_MOVES = 20


class Finding(NamedTuple):
    kind: str
    text: str
    prototype: int  # with the step, what "Show me" goes to
    step: int


class Fate:
    """Of one prototype: its moves since the start, or since it was last put somewhere by hand, and where it ends."""

    def __init__(self, trained: Trained, forces: Forces, index: int) -> None:
        run, training, track = trained.run, trained.training, trained.run.tracks[index]
        self.since = max((t for t, at in training.placements.items() if index in at and t <= len(run)), default=0)
        first, centre = track.index_at(self.since), run.X.mean(axis=0)
        # A move at rate 0 leaves a place in the track too, but is no move.
        kept = first + np.flatnonzero(np.append(True, np.diff(track.positions[first:], axis=0).any(axis=1)))
        self.index, self.times, self.places = index, np.array(track.times)[kept], track.positions[kept]
        moves, end = np.diff(self.places, axis=0), self.places[-1]
        self.signs = np.sign(np.vecdot(moves, run.X[training.order[self.times[1:] - 1]] - self.places[:-1]))
        self.lengths, self.reach = np.linalg.norm(moves, axis=1), np.linalg.norm(self.places - centre, axis=1)
        outward, factors = (end - centre) / (self.reach[-1] or 1), forces.factors[index]
        self._X, self._outward = run.X, outward
        self.pulls, self.pushes = acting(forces, index)
        is_held = forces.balance(index) is not None
        self.is_drifting = bool(forces.mean_moves[index] @ outward > 0 and self.pushes >= FEW and not is_held)
        self.imbalance = forces.imbalance(index)
        # How far to one side its samples lie on average. A gradient rule's own move may be longer than that.
        per_length = max(1 / (np.abs(factors).mean() or 1), trained.schedule.unit)
        self.to_go = float(np.linalg.norm(forces.mean_moves[index]) * per_length)

    @cached_property
    def gaps(self) -> Floats:
        return distances(self._X, self.places[-1])

    @cached_property
    def beyond_data(self) -> float:
        return float(self.places[-1] @ self._outward - (self._X @ self._outward).max())

    def travel(self, it: str) -> str:
        """How far its pushes and its pulls took it from the centre of the data."""

        def told(sign: int) -> str:
            ways = np.diff(self.reach)[self.signs == sign]
            way = "outward" if ways.sum() > 0 else "back" if sign == PULL else "inward"
            name, length = it if sign == PUSH else "it", short(abs(float(ways.sum())), 3).text
            moved = f"{counted(len(ways), VERBS[sign])} took {name} {way} by {length}"
            return moved if len(ways) else f"nothing {VERBS[sign]}ed {name}"

        return f"{'since it was moved by hand, ' if self.since else ''}{told(PUSH)} and {told(PULL)}"


class Diagnosis:
    """`findings` has the gravest first. Each prototype is in at most one, and a run in balance has one."""

    def __init__(self, trained: Trained) -> None:
        self.trained, self.run, self.names = trained, trained.run, Notation.of(trained).names
        self.end, self.forces = len(self.run), trained.forces(self.run.model_at(-1))
        X, model = self.run.X, self.forces.model
        self.radius, self.winners = (
            rms_radius(X) or box_size(trained.points.home) / 4,
            model.metric.nearest(X, model.prototypes),
        )
        self._untold = [Fate(trained, self.forces, index) for index in range(len(self.names))]
        if not trained.training.alpha.any():
            self.findings = [Finding("no rate", "Nothing moves any prototype, because α is 0.", 0, self.end)]
            return
        if placed := list(trained.training.placements.get(self.end, ())):
            text = f"{self.names[placed[0]]} was moved by hand after the last step, so no training follows."
            self.findings = [Finding("placed", text, placed[0], self.end)]
            return
        tests = self._ran_away, self._merged, self._never_wins, self._unsettled, self._unmoved
        self.findings = [found for test in tests if (found := test())] or [self._balanced()]

    def _take(self, test: Callable[[Fate], object], key: Callable[[Fate], float]) -> tuple[Fate | None, str]:
        """The prototypes that pass `test` are told of: the one with the greatest `key`, and all their names."""
        taken = sorted(filter(test, self._untold), key=key, reverse=True)
        self._untold = [fate for fate in self._untold if fate not in taken]
        names = [self.names[index] for index in sorted(fate.index for fate in taken)]
        names[4:] = [f"{len(names) - 4} more"] if len(names) > 5 else names[4:]
        return (taken[0], in_words(names)) if taken else (None, "")

    def _subject(self, fate: Fate, names: str, singular: str, plural: str) -> tuple[str, str]:
        """The start of a sentence, and how the rest of it refers to the prototype that is the example."""
        name = self.names[fate.index]
        return (f"{name} {singular}", "it") if names == name else (f"{names} {plural}", name)

    def _ran_away(self) -> Finding | None:
        radius, has_ended = self.radius, self.run.end is End.RAN_AWAY
        farthest = max(self._untold, key=lambda it: it.reach[-1])

        def has_grown(it: Fate) -> bool:
            is_stranded = it.index not in self.winners and PULL not in it.signs
            return it.reach[-1] - it.reach[0] > GROWN * radius and PUSH in it.signs and not is_stranded

        def has_left(it: Fate) -> bool:
            return (has_grown(it) or (has_ended and it is farthest)) and it.beyond_data > OUTSIDE_DATA * radius

        fate, names = self._take(has_left, lambda it: it.reach[-1])
        if fate:
            verb = "ran away" if has_ended or fate.beyond_data > radius else "left the data"
            place = f"it ends {_brief(fate.gaps.min())} from the nearest training point"
        elif has_ended:
            return Finding("ran away", "The run was stopped, as its next move was too large to work out.", 0, self.end)
        else:
            fate, names = self._take(lambda it: has_grown(it) and it.is_drifting, lambda it: it.reach[-1])
            verb, place = "drifted outward", "its mean move still points that way"
        if not fate:
            return None
        lead, it = self._subject(fate, names, verb, verb)
        text = f"{lead}: {fate.travel(it)}, and {place}."
        return Finding("ran away", text, fate.index, self._first_driven_out(fate))

    def _first_driven_out(self, fate: Fate) -> int:
        """A step, just before one of its pushes, at which the forces on it point outward too."""
        centre, pushed_at = self.run.X.mean(axis=0), fate.times[1:][fate.signs == PUSH] - 1
        for t in pushed_at[len(pushed_at) // 4 :: 1 + len(pushed_at) // 20].tolist():
            forces = self.trained.forces(self.run.model_at(t))
            if forces.mean_moves[fate.index] @ (forces.model.prototypes[fate.index] - centre) > 0:
                return int(t)
        return int(pushed_at.max(initial=0))

    def _merged(self) -> Finding | None:
        places, labels, pulls = self.forces.model.prototypes, self.forces.model.labels, self.forces.factors > 0
        shared = {
            (a.index, b.index): pulls[a.index] & pulls[b.index]
            for a, b in combinations(self._untold, 2)
            if labels[a.index] == labels[b.index] and math.dist(places[a.index], places[b.index]) < MERGED * self.radius
        }
        # Two that are near by chance, with samples of their own, have not merged.
        pairs = [pair for pair, both in shared.items() if 2 * both.sum() > pulls[list(pair)].any(axis=0).sum()]
        if not pairs:
            return None
        self._take(lambda it: any(it.index in pair for pair in pairs), lambda _: 0)
        (a, b), tracks = pairs[0], [self.run.tracks[index] for index in pairs[0]]
        others = [f"{self.names[c]} and {self.names[d]}" for c, d in pairs[1:]]
        also = "" if not others else f", as did {others[0] if len(others) == 1 else f'{len(others)} more pairs'}"
        gap = math.dist(places[a], places[b])
        lines = {self.run.rule.cases[case].when for case in self.forces.verdicts.cases[shared[a, b]].tolist()}
        text = (
            f"{self.names[a]} and {self.names[b]} merged{also}: the line {listed(sorted(lines), 2, 'or')} pulls both "
            f"towards the same {counted(int(shared[a, b].sum()), 'sample')}, and they end "
            f"{f'{_brief(gap)} apart' if gap > 1e-9 * self.radius else 'in one place'}."
        )
        times = np.union1d(*(track.times for track in tracks))
        gaps = np.linalg.norm(tracks[0].positions_at(times) - tracks[1].positions_at(times), axis=1)
        return Finding("merged", text, a, int(times[np.argmax(gaps < MERGED * self.radius)]))

    def _never_wins(self) -> Finding | None:
        fate, names = self._take(lambda it: it.index not in self.winners, lambda it: it.reach[-1])
        if not fate:
            return None
        lead, it = self._subject(fate, names, "ends where it never wins", "end where they never win")
        rival = self.names[self.winners[fate.gaps.argmin()]]
        nearest = f"even the training point nearest to {it}, {_brief(fate.gaps.min())} away, goes to {rival}"
        pushed_at = (fate.times[1:][fate.signs == PUSH] - 1).tolist()
        after = f"after {counted(len(pushed_at), 'push')}, " if pushed_at else ""
        return Finding("never wins", f"{lead}: {after}{nearest}.", fate.index, min(pushed_at, default=self.end))

    def _unsettled(self) -> Finding | None:
        fate, names = self._take(lambda it: self._is_off_balance(it) and not self._has_few(it), lambda it: it.to_go)
        if not fate:
            return None
        alphas, unit, rule = self.trained.training.alpha, self.trained.schedule.unit, self.run.rule
        first, last = (
            alphas[0] / unit,
            (self.forces.model.rates[fate.index] if rule.own_rates else alphas[self.end - 1]) / unit,
        )
        rate, recent = "its rate" if rule.own_rates else "α", fate.lengths[-RECENT_MOVES:]
        way = math.dist(fate.places[-1], fate.places[-1 - len(recent)])
        if len(recent) == RECENT_MOVES and way < recent.sum() / 2 and fate.to_go < 5 * recent.mean():
            lead, it = self._subject(fate, names, "still jitters", "still jitter")
            moves = f"the last {RECENT_MOVES} moves took {it} to and fro by {_brief(recent.mean())} on average"
            return Finding("jitters", f"{lead}: {rate} ends at {_brief(last)}, and {moves}.", fate.index, self.end)
        lead, it = self._subject(fate, names, "stopped before it arrived", "stopped before they arrived")
        cause = f"{rate} has fallen from {_brief(first)} to {_brief(last)}" if last < first / 10 else "the run is over"
        force = f"the pulls and pushes of {counted(fate.pulls + fate.pushes, 'sample')} on {it} do not cancel"
        text = f"{lead}: {force} ({percent(fate.imbalance)} is left over), but {cause}."
        return Finding("stopped", text, fate.index, self.end)

    def _is_off_balance(self, fate: Fate) -> bool:
        """The fewer samples act, the less evenly they can be expected to cancel."""
        chance = 0.5 / math.sqrt(fate.pulls + fate.pushes or 1)
        return fate.imbalance > BALANCED + chance and fate.to_go > FAR_TO_GO * self.radius

    def _has_few(self, fate: Fate) -> bool:
        return fate.pulls + fate.pushes < min(FEW, len(self.forces.X) / 20)

    def _unmoved(self) -> Finding | None:
        def is_unmoved(it: Fate) -> bool:
            is_uneven = it.imbalance > BALANCED and it.to_go > FAR_TO_GO * self.radius
            return not it.pulls + it.pushes or (self._has_few(it) and is_uneven)

        is_none = not self.trained.is_thinned and any(not it.pulls + it.pushes for it in self._untold)
        fate, names = self._take(
            lambda it: not it.pulls + it.pushes if is_none else is_unmoved(it), lambda it: -it.index
        )
        if not fate:
            return None
        it, (picked, cases, _) = (
            "it" if names == self.names[fate.index] else self.names[fate.index],
            self.forces.verdicts,
        )
        count = fate.pulls + fate.pushes
        cause = f"{f'only {count}' if count else 'none'} of the {self.trained.sampled_in_words} would move {it}"
        if not count and len(self.run.rule.cases) > 1 and (met := Counter(cases[picked[0] == fate.index].tolist())):
            lines = ", ".join(f"“{self.run.rule.cases[case].when}”: {count:,}" for case, count in met.most_common())
            cause += f", as the rule leaves it still for all that it wins ({lines})"
        return Finding(
            "unmoved",
            f"{'Nothing' if is_none else 'Next to nothing'} moves {names} now: {cause}.",
            fate.index,
            self.end,
        )

    def _balanced(self) -> Finding:
        unit, busiest = self.trained.schedule.unit, max(self._untold, key=lambda it: it.pulls + it.pushes)
        first, last = (
            unit * np.linalg.norm(forces.mean_moves, axis=1).max()
            for forces in (self.trained.forces(self.run.model_at(0)), self.forces)
        )
        accuracy = float(np.mean(self.trained.training.labels[self.winners] == self.run.y))
        nearly = any(it.imbalance > BALANCED and it.to_go > MERGED * self.radius for it in self._untold)
        length = f"has shrunk from {_brief(first)} to {_brief(last)}" if last < first / 2 else f"is {_brief(last)}"
        text = f"The prototypes end {'nearly ' if nearly else ''}in balance: their longest mean move {length}."
        if accuracy < POOR:
            why = (
                "a balance need not be a good border" if self.run.rule.uses_classes else "this rule ignores the classes"
            )
            text = f"{text.partition(':')[0]}, but get only {percent(accuracy)} of the training points right: {why}."
        return Finding("poor" if accuracy < POOR else "balance", text, busiest.index, self.end)


def _brief(value: float | np.floating) -> str:
    return short(float(f"{value:.2g}") if value < 100 else float(value), 2).text
