"""What happened in a whole run, in its own numbers."""

import math
from collections import Counter
from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple

import numpy as np

from lvqviz.core.boxes import box_size
from lvqviz.core.loop import End
from lvqviz.core.samples import rms_radius
from lvqviz.core.step import PULL, PUSH
from lvqviz.data.wording import counted, in_words, listed
from lvqviz.explain.fate import BALANCED, Fate
from lvqviz.explain.notation import Notation
from lvqviz.explain.numbers import percent, short
from lvqviz.explain.sentences import VERBS
from lvqviz.runs.trained import Trained

MERGED, OUTSIDE_DATA = 0.05, 0.1  # shares of the data's radius
POOR = 0.75  # an accuracy
RECENT_MOVES = 20


class Finding(NamedTuple):
    kind: str
    text: str
    prototype: int  # with the step, what "Show me" goes to
    step: int


class Subject(NamedTuple):
    """The prototypes that a finding tells of. Its numbers are those of one of them, the example."""

    example: Fate
    names: str
    it: str  # what the sentence calls the example: "it" if it is alone, and else its name
    is_plural: bool

    def lead(self, singular: str, plural: str) -> str:
        return f"{self.names} {plural if self.is_plural else singular}"


class Diagnosis:
    """`findings` has the gravest first. Each prototype is in at most one, and a run in balance has one."""

    def __init__(self, trained: Trained) -> None:
        self.trained, self.run, self.names = trained, trained.run, Notation.of(trained).names
        self.end, model = len(self.run), self.run.model_at(-1)
        self.forces, self.winners = trained.forces(model), model.metric.nearest(self.run.X, model.prototypes)
        self.radius = rms_radius(self.run.X) or box_size(trained.points.home) / 4
        self._untold = [Fate(trained, self.forces, at, self.radius, self.winners) for at in range(len(self.names))]
        if not trained.training.alpha.any():
            self.findings = [Finding("no rate", "Nothing moves any prototype, because α is 0.", 0, self.end)]
        elif placed := list(trained.training.placements.get(self.end, ())):
            text = f"{self.names[placed[0]]} was moved by hand after the last step, so no training follows."
            self.findings = [Finding("placed", text, placed[0], self.end)]
        else:
            tests = self._ran_away, self._merged, self._never_wins, self._unsettled, self._unmoved
            self.findings = [found for test in tests if (found := test())] or [self._balanced()]

    def _take(self, test: Callable[[Fate], object], key: Callable[[Fate], float] | None = None) -> Subject | None:
        """The untold prototypes that pass `test`, which now count as told. The example has the greatest `key`."""
        if not (taken := list(filter(test, self._untold))):
            return None
        self._untold = [fate for fate in self._untold if fate not in taken]
        example, names = max(taken, key=key) if key else taken[0], [self.names[fate.index] for fate in taken]
        shown = [*names[:4], f"{len(names) - 4} more"] if len(names) > 5 else names
        is_plural = len(taken) > 1
        return Subject(example, in_words(shown), self.names[example.index] if is_plural else "it", is_plural)

    def _ran_away(self) -> Finding | None:
        has_ended, farthest = self.run.end is End.RAN_AWAY, max(self._untold, key=lambda it: it.reach)

        def has_left(it: Fate) -> bool:
            return (it.was_driven_out or (has_ended and it is farthest)) and it.beyond_data > OUTSIDE_DATA * self.radius

        if subject := self._take(has_left, lambda it: it.reach):
            verb = "ran away" if has_ended or subject.example.beyond_data > self.radius else "left the data"
            place = f"it ends {_brief(subject.example.gaps.min())} from the nearest training point"
        elif has_ended:
            return Finding("ran away", "The run was stopped, as its next move was too large to work out.", 0, self.end)
        elif subject := self._take(lambda it: it.was_driven_out and it.is_drifting, lambda it: it.reach):
            verb, place = "drifted outward", "its mean move still points that way"
        else:
            return None
        fate, names, it, _ = subject
        since = "since it was moved by hand, " if fate.since else ""
        text = f"{names} {verb}: {since}{_travel(fate, PUSH, it)} and {_travel(fate, PULL, 'it')}, and {place}."
        driven_at = self._first_driven_out(fate)
        if fate.is_drawn_back and driven_at is not None:  # The arrow on the stage would seem to contradict the finding.
            text += f" Its mean move points back now, but at step {driven_at:,} it pointed out."
        return Finding("ran away", text, fate.index, max(fate.pushed_at, default=0) if driven_at is None else driven_at)

    def _first_driven_out(self, fate: Fate) -> int | None:
        """A step, just before one of its pushes, at which the forces on it point outward too."""
        centre, pushed_at = self.run.X.mean(axis=0), fate.pushed_at
        for t in pushed_at[len(pushed_at) // 4 :: 1 + len(pushed_at) // 20]:
            forces = self.trained.forces(self.run.model_at(t))
            if forces.mean_moves[fate.index] @ (forces.model.prototypes[fate.index] - centre) > 0:
                return t
        return None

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
        self._untold = [it for it in self._untold if not any(it.index in pair for pair in pairs)]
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
        if not (subject := self._take(lambda it: not it.wins, lambda it: it.reach)):
            return None
        fate, lead = subject.example, subject.lead("ends where it never wins", "end where they never win")
        rival = self.names[self.winners[fate.gaps.argmin()]]
        nearest = f"even the training point nearest to {subject.it}, {_brief(fate.gaps.min())} away, goes to {rival}"
        after = f"after {counted(len(fate.pushed_at), 'push')}, " if fate.pushed_at else ""
        return Finding("never wins", f"{lead}: {after}{nearest}.", fate.index, min(fate.pushed_at, default=self.end))

    def _unsettled(self) -> Finding | None:
        if not (subject := self._take(lambda it: it.is_unsettled, lambda it: it.to_go)):
            return None
        fate, it = subject.example, subject.it
        alphas, unit, own_rates = self.trained.training.alpha, self.trained.schedule.unit, self.run.rule.own_rates
        first = alphas[0] / unit
        last = (self.forces.model.rates[fate.index] if own_rates else alphas[self.end - 1]) / unit
        rate, recent = "its rate" if own_rates else "α", fate.lengths[-RECENT_MOVES:]
        way = math.dist(fate.places[-1], fate.places[-1 - len(recent)])
        if len(recent) == RECENT_MOVES and way < recent.sum() / 2 and fate.to_go < 5 * recent.mean():
            lead = subject.lead("still jitters", "still jitter")
            moves = f"the last {RECENT_MOVES} moves took {it} to and fro by {_brief(recent.mean())} on average"
            return Finding("jitters", f"{lead}: {rate} ends at {_brief(last)}, and {moves}.", fate.index, self.end)
        lead = subject.lead("stopped before it arrived", "stopped before they arrived")
        cause = f"{rate} has fallen from {_brief(first)} to {_brief(last)}" if last < first / 10 else "the run is over"
        force = f"the pulls and pushes of {counted(fate.samples, 'sample')} on {it} do not cancel"
        text = f"{lead}: {force} ({percent(fate.imbalance)} is left over), but {cause}."
        return Finding("stopped", text, fate.index, self.end)

    def _unmoved(self) -> Finding | None:
        # Where the forces are those of only some samples, one of the others might still move it.
        if not self.trained.is_thinned and (subject := self._take(lambda it: not it.samples)):
            what = "Nothing"
        elif subject := self._take(lambda it: not it.samples or (it.has_few and it.is_uneven)):
            what = "Next to nothing"
        else:
            return None
        fate, rule, (picked, cases, _) = subject.example, self.run.rule, self.forces.verdicts
        few = f"only {fate.samples}" if fate.samples else "none"
        cause = f"{few} of the {self.trained.sampled_in_words} would move {subject.it}"
        if not fate.samples and len(rule.cases) > 1 and (met := Counter(cases[picked[0] == fate.index].tolist())):
            lines = ", ".join(f"“{rule.cases[case].when}”: {count:,}" for case, count in met.most_common())
            cause += f", as the rule leaves it still for all that it wins ({lines})"
        return Finding("unmoved", f"{what} moves {subject.names} now: {cause}.", fate.index, self.end)

    def _balanced(self) -> Finding:
        busiest = max(self._untold, key=lambda it: it.samples).index
        nearly = any(it.imbalance > BALANCED and it.to_go > MERGED * self.radius for it in self._untold)
        lead = f"The prototypes end {'nearly ' if nearly else ''}in balance"
        if (accuracy := float(np.mean(self.trained.training.labels[self.winners] == self.run.y))) < POOR:
            why = (
                "a balance need not be a good border" if self.run.rule.uses_classes else "this rule ignores the classes"
            )
            text = f"{lead}, but get only {percent(accuracy)} of the training points right: {why}."
            return Finding("poor", text, busiest, self.end)
        both = self.trained.forces(self.run.model_at(0)), self.forces
        first, last = (self.trained.schedule.unit * np.linalg.norm(it.mean_moves, axis=1).max() for it in both)
        length = f"has shrunk from {_brief(first)} to {_brief(last)}" if last < first / 2 else f"is {_brief(last)}"
        return Finding("balance", f"{lead}: their longest mean move {length}.", busiest, self.end)


def _travel(fate: Fate, sign: int, name: str) -> str:
    """How far its pushes, or its pulls, took it from the centre of the data."""
    if not len(ways := fate.gains[fate.signs == sign]):
        return f"nothing {VERBS[sign]}ed {name}"
    way = "outward" if ways.sum() > 0 else "back" if sign == PULL else "inward"
    return f"{counted(len(ways), VERBS[sign])} took {name} {way} by {short(abs(float(ways.sum())), 3).text}"


def _brief(value: float | np.floating) -> str:
    return short(float(f"{value:.2g}") if value < 100 else float(value), 2).text
