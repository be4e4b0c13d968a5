"""Every sentence on a whole run is read back, and checked against the run one Step at a time."""

import re
from collections import Counter

import numpy as np
import pytest

from lvqviz.explain.diagnosis import Diagnosis
from lvqviz.explain.notation import Notation
from lvqviz.explain.remedies import remedies
from lvqviz.link.edits import Add, Place
from lvqviz.link.experiment import Experiment
from lvqviz.runs.trained import train_experiment
from lvqviz.teaching.exercise_reading import ExerciseForm, read_exercise
from tests.explain.varied_runs import varied_link
from tests.runs.helpers import accuracy, final, trained

NAME, NUMBER = r"[A-Z]\d+", r"([\d.,]+(?:e−?\d+)?)"


class Facts:
    """What is so at the end of a run, from the rule's own single steps."""

    def __init__(self, result):
        self.run, self.names, self.unit = result.run, Notation.of(result).names, result.schedule.unit
        self.X, self.places = self.run.X, self.run.prototypes_at(-1)
        self.radius, self.steps = np.sqrt(self.X.var(axis=0).sum()), self.next_steps(-1)
        self.winners = (
            np.linalg.norm((self.X[:, None] - self.places) @ self.run.omega_at(-1).T, axis=2).round(10).argmin(axis=1)
        )

    def next_steps(self, t):
        model = self.run.model_at(t)
        model.rates = [1.0] * len(model.rates)
        return [self.run.rule.consider(model, 0, 0, x, label, 1.0) for x, label in zip(self.X, self.run.y, strict=True)]

    def acting(self, p, steps=None):
        moves = ((row, move) for row, step in enumerate(steps or self.steps) for move in step.moves)
        return {row: move for row, move in moves if move.prototype == p and move.rate}

    def total(self, p, steps=None):
        return sum((move.after - move.before for move in self.acting(p, steps).values()), 0 * self.X[0])

    def imbalance(self, p):
        lengths = sum(np.linalg.norm(move.after - move.before) for move in self.acting(p).values())
        return np.linalg.norm(self.total(p)) / (lengths or 1)

    def past(self, p, sign=0):
        moves = (move for step in self.run for move in step.moves if move.prototype == p)
        return [move for move in moves if (move.after != move.before).any() and sign in (0, move.sign)]

    def reach(self, place):
        return np.linalg.norm(place - self.X.mean(axis=0))

    def gaps(self, p):
        return np.linalg.norm(self.X - self.places[p], axis=1)

    def longest(self, t):
        steps = self.next_steps(t)
        return self.unit * max(np.linalg.norm(self.total(p, steps)) for p in range(len(self.names))) / len(self.X)


def says(text, pattern, *values, within=0.051):
    found = re.search(pattern.replace("#", NUMBER), text)
    assert found, pattern
    read = [float(it.replace(",", "").replace("−", "-").rstrip(".")) for it in found.groups()]
    for shown, value in zip(read, values, strict=True):
        assert shown == (value if isinstance(value, int) else pytest.approx(value, rel=within, abs=1e-12)), pattern


def check_ran_away(facts, text, p, named):
    for sign, noun in ((-1, "push"), (1, "pull")):
        moves = facts.past(p, sign)
        way = sum(facts.reach(move.after) - facts.reach(move.before) for move in moves)
        if moves:
            says(
                text, rf"# {noun}e?s? took \w+ {'outward' if way > 0 else '(?:inward|back)'} by #", len(moves), abs(way)
            )
    assert ("nothing pulled it" in text) == (not facts.past(p, 1))
    centre = facts.X.mean(axis=0)
    if turned := re.search(r"points back now, but at step ([\d,]+)", text):
        t = int(turned[1].replace(",", ""))
        assert facts.total(p) @ (facts.places[p] - centre) < 0
        assert facts.total(p, facts.next_steps(t)) @ (facts.run.prototypes_at(t)[p] - centre) > 0
    if "points that way" in text:
        assert facts.total(p) @ (facts.places[p] - centre) > 0
    else:
        says(text, "it ends # from the nearest", facts.gaps(p).min())
    for other in named:
        outward = facts.places[other] - centre
        assert facts.reach(facts.places[other]) > facts.reach(facts.run.prototypes_at(0)[other]) + 0.2 * facts.radius
        assert "drifted" in text or (facts.places[other] @ outward > facts.X @ outward).all()


def check_merged(facts, text, p, named):
    pulls = [{row for row, move in facts.acting(it).items() if move.sign > 0} for it in named[:2]]
    shared, gap = pulls[0] & pulls[1], np.linalg.norm(facts.places[named[0]] - facts.places[named[1]])
    says(text, "the same # sample", len(shared))
    assert set(re.findall("“(.*?)”", text)) <= {facts.steps[row].case.when for row in shared}
    assert gap < 1e-8 if "in one place" in text else says(text, "end # apart", gap) is None
    assert all(
        np.linalg.norm(np.subtract(*facts.places[named[at : at + 2]])) < 0.05 * facts.radius
        for at in range(0, len(named), 2)
    )


def check_never_wins(facts, text, p, named):
    assert not set(named) & set(facts.winners)
    says(text, f", # away, goes to {facts.names[facts.winners[facts.gaps(p).argmin()]]}", facts.gaps(p).min())
    if "after" in text:
        says(text, "after # push", len(facts.past(p, -1)))


def check_stopped(facts, text, p, named):
    says(text.replace(">99", "100"), r"of # sample.*\(#% is left", len(facts.acting(p)), 100 * facts.imbalance(p))
    assert all(facts.imbalance(it) > 0.3 for it in named)
    if "α has fallen" in text:
        says(text, "from # to #", *(facts.run[t].alpha / facts.unit for t in (0, -1)))


def check_jitters(facts, text, p, named):
    moves = facts.past(p)[-20:]
    lengths = [np.linalg.norm(move.after - move.before) for move in moves]
    says(text, "by # on average", np.mean(lengths))
    assert np.linalg.norm(moves[-1].after - moves[0].before) < sum(lengths) / 2
    if "α ends" in text:
        says(text, "α ends at #,", facts.run[-1].alpha / facts.unit)


def check_unmoved(facts, text, p, named):
    if text.startswith("Next to"):
        says(text, "only # of the # samples", len(facts.acting(p)), len(facts.X))
        assert all(len(facts.acting(it)) < 5 for it in named)
    else:
        assert not any(map(facts.acting, named))
        lines = Counter(step.case.when for step in facts.steps if step.j == p)
        assert {when: int(count) for when, count in re.findall(r"“(.*?)”: (\d+)", text)} == lines


def check_balance(facts, text, p, named):
    says(text, *(("from # to #", facts.longest(0)) if "shrunk" in text else ("is #",)), facts.longest(-1))
    for it in range(len(facts.names)):
        is_near = np.linalg.norm(facts.total(it)) < 0.1 * facts.radius * sum(
            move.rate for move in facts.acting(it).values()
        )
        assert is_near or facts.imbalance(it) < (0.81 if "nearly" in text else 0.3)


def check_poor(facts, text, p, named):
    says(text, "only #% of the training", 100 * np.mean(facts.run.training.labels[facts.winners] == facts.run.y))


def check(result):
    facts, findings = Facts(result), Diagnosis(result).findings
    for kind, text, prototype, step in findings:
        named = [facts.names.index(name) for name in re.findall(NAME, text.partition(":")[0])]
        assert 0 <= step <= len(result.run)
        globals()[f"check_{kind.replace(' ', '_')}"](facts, text, prototype, named)
    return [finding.kind for finding in findings]


@pytest.mark.parametrize(
    "seed", [*range(4000, 4020), *(pytest.param(it, marks=pytest.mark.long) for it in range(4020, 4300))]
)
def test_no_sentence_is_false(seed):
    assert check(trained(varied_link(seed)))


@pytest.mark.parametrize(
    ("link", "kind"),
    [
        ("", "balance"),
        ("variant=lvq1", "balance"),
        ("variant=lvq1&alpha=0.002", "stopped"),
        ("dataset=gaussians&prototypes=2&epsilon=0.3&schedule=constant&steps=5000", "merged"),
        ("variant=lvq1&start=random", "never wins"),
        ("dataset=gaussians&variant=lvq2&prototypes=1&schedule=constant", "ran away"),
        ("dataset=circles&variant=vq", "poor"),
        ("window=0.001", "unmoved"),
        ("dataset=gaussians&variant=vq&prototypes=1&schedule=constant&alpha=0.8", "jitters"),
    ],
)
def test_each_known_set_up_gets_its_finding_and_a_remedy_does_what_it_says(link, kind):
    result = trained(link)
    assert kind in check(result)
    found = remedies(result, None)
    assert kind in found or kind == "balance"
    for cured, (name, value, text) in found.items():
        after = train_experiment(Experiment(result.experiment.settings.changed(name, value)))
        assert cured not in check(after)
        assert "variant=vq" in link or f"test accuracy {accuracy(after):.0%}" in text


def test_a_runaway_whose_arrow_ends_pointing_inward_says_so():
    result = trained("dataset=gaussians&prototypes=1&variant=lvq2&seed=0")
    assert check(result) == ["ran away"]
    assert "points back now" in Diagnosis(result).findings[0].text


def test_a_prototype_that_was_put_far_out_by_hand_has_not_run_away():
    (finding,) = Diagnosis(trained("variant=lvq1", Place(1999, 0, 1, 9, 9))).findings[:1]
    assert finding.text.startswith("A1 ends where it never wins")
    assert [it.kind for it in Diagnosis(trained("", Place(2000, 0, 1, 0.5, 0.57))).findings] == ["placed"]


def typed(samples, prototypes, order="", **fields):
    form = ExerciseForm(samples=samples, prototypes=prototypes, order=order, **{"variant": "lvq1"} | fields)
    return train_experiment(read_exercise(form))


def test_a_typed_order_counts_a_sample_as_often_as_it_shows_it():
    result = typed("0 0 A\n4 0 A\n20 0 B", "1 0 A\n20 0 B", "1 1 1 1 1 1 1 1 1 2 3")
    assert result.forces(result.run.model_at(0)).balance(0) == pytest.approx([0.4, 0])


def test_never_wins_is_judged_on_every_training_point():
    left_out = typed("0 0 A\n1 1 A\n5 5 B\n6 6 B", "0 1 A\n5 6 B", "1 2")
    assert Diagnosis(left_out).findings[-1].text == "Nothing moves B1 now: none of the 2 samples would move it."
    result = trained("points=50000&prototypes=20&variant=lvq1&start=random")
    text = next(it.text for it in Diagnosis(result).findings if it.kind == "never wins")
    named = [Notation.of(result).names.index(name) for name in re.findall(NAME, text.partition(":")[0])]
    assert named
    assert not set(named) & set(np.linalg.norm(result.run.X[:, None] - final(result), axis=2).argmin(axis=1))


def test_a_gradient_rule_that_overshoots_or_overflows_is_told_as_that():
    overshoots, overflows = (typed("0 0 A\n1 1 B", f"{it} 0 A\n0 {2 * it} B", variant="glvq") for it in (1e-3, 1e-160))
    assert "nothing pushed A1 and 1 pull took it outward" in Diagnosis(overshoots).findings[0].text
    assert "too large to work out" in Diagnosis(overflows).findings[0].text


def test_the_stranded_spare_and_a_rate_of_0():
    spare = trained("dataset=gaussians&gap=4&variant=lvq1&prototypes=1", Add(0, 4, 0))
    assert "A2" in Diagnosis(spare).findings[0].text
    assert [it.text for it in Diagnosis(trained("alpha=0")).findings] == [
        "Nothing moves any prototype, because α is 0."
    ]
