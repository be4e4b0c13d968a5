"""Sentences that hold for every rule."""

from collections.abc import Sequence

from lvqviz.core.loop import End
from lvqviz.core.step import PULL, PUSH
from lvqviz.data.wording import counted
from lvqviz.explain.notation import Notation
from lvqviz.explain.step_context import StepContext
from lvqviz.runs.trained import Trained

VERBS = {PULL: "pull", PUSH: "push"}


def placement(notation: Notation, placed: Sequence[int]) -> str:
    """Why prototypes have just jumped, with a space after it to lead another sentence; or "" if none has."""
    if not placed:
        return ""
    names = " and ".join(notation.names[index] for index in placed)
    return f"{names} {'was' if len(placed) == 1 else 'were'} moved by hand just before this. "


def why_still(context: StepContext) -> str:
    """Why a prototype that the rule moves stays where it is, with a space in front; or "" if none does."""
    still: dict[str, list[str]] = {}
    for move in context.step.moves:
        if move.after.tolist() == move.before.tolist():
            if move.rate == 0:
                reason = "the rate is 0 for {}"
            elif move.before.tolist() == context.step.x.tolist():
                reason = "the sample lies exactly on {}"
            else:
                reason = "the move is too small to change {}"
            still.setdefault(reason, []).append(context.notation.names[move.prototype])
    if not still:
        return ""
    reasons = " and ".join(reason.format(" and ".join(names)) for reason, names in still.items())
    return f" But {reasons}, so {'it stays' if sum(map(len, still.values())) == 1 else 'they stay'} put."


def ending(trained: Trained) -> str:
    shrinking_rate = trained.rule.own_rates or trained.training.alpha[-1] < trained.training.alpha[0]
    end, after = trained.run.end, f"after {counted(len(trained.run), 'step')}"
    if not any(case.j or case.k for case in trained.rule.cases):
        return f"The run ends {after}. No line of this rule moves anything."
    if end is End.RAN_AWAY:
        return f"The prototypes ran away: {after} one is far from all the data, so the run ends."
    if end is End.NO_UPDATES:
        return f"The run ends {after}: no sample moved anything in a whole epoch. The border may still be poor."
    if end is End.CONVERGED:
        how = "stopped moving as α shrank" if shrinking_rate else "converged: they barely moved over a whole epoch"
        return f"The run ends {after}. The prototypes {how}."
    if len(trained.run) < trained.schedule.steps:
        return f"The run ends {after}: the next epoch's α would not be above the least α."
    return f"The run is complete {after}."
