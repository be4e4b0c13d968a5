"""One plain sentence for each phase of a step. They are built from facts, so a new rule needs none of its own."""

from collections.abc import Sequence

from lvqviz.core.loop import End
from lvqviz.core.rules import PULL, PUSH, Case, Variant
from lvqviz.data.wording import counted, isolated
from lvqviz.view.step_context import Notation, StepContext

VERBS = {PULL: "pull", PUSH: "push"}


def phases(variant: Variant) -> list[str]:
    return (
        ["sample", "nearest", "window", "move"]
        if variant.has_window or variant.by_gradient
        else ["sample", "nearest", "move"]
    )


def effect(case: Case, variant: Variant) -> str:
    """What a case does, as on the slide: "pull j, push k"."""
    roles = zip("JK" if variant.by_gradient else "jk", (case.j, case.k), strict=True)
    moves = "pull both" if case.j == case.k == PULL else ", ".join(f"{VERBS[s]} {role}" for role, s in roles if s)
    return f"{moves} at ε·α" if case.by_epsilon else moves or "nothing"


def sentences(context: StepContext) -> dict[str, str]:
    step, names = context.step, context.notation.names
    j, k = names[step.j], "" if step.k is None else names[step.k]
    of_class = f" of class {isolated(context.notation.class_names[context.label])}" * context.notation.has_classes
    placed = placement(context.notation, context.placed)
    told = {
        "sample": f"{placed}{f'Sample {context.sample_name}' if context.sample_name else 'A sample'}{of_class} arrives."
    }
    if step.gradient:
        told["nearest"] = f"{j} is the nearest prototype of its class, and {k} the nearest of another."
        told["window"] = "The two distances give the cost μ, and how hard each prototype is moved."
    else:
        told["nearest"] = f"{j} is the nearest prototype" + (f", and {k} the second nearest." if k else ".")
    if step.in_window is not None:
        told["window"] = f"The sample is {'in' if step.in_window else 'outside'} the window of {j} and {k}."
    told["move"] = placed + _verdict(context, j, k) + _why_still(context)
    return told


def placement(notation: Notation, placed: Sequence[int]) -> str:
    """Why prototypes have just jumped, with a space after it to lead another sentence; or "" if none has."""
    if not placed:
        return ""
    names = " and ".join(notation.names[index] for index in placed)
    return f"{names} {'was' if len(placed) == 1 else 'were'} moved by hand just before this. "


def _verdict(context: StepContext, j: str, k: str) -> str:
    step = context.step
    if step.gradient:
        if not step.moves:
            return f"The sample is at distance 0 from both {j} and {k}, so μ has no slope and nothing moves."
        return f"{j}, the nearest of the sample's class, is pulled, and {k}, the nearest of another, is pushed."
    if step.k is None:
        if len(context.learner.variant.cases) == 1:
            whatever = ", whatever its class" * context.notation.has_classes
            return f"{j} is nearest, so it is pulled towards the sample{whatever}."
        if context.is_same(step.j):
            return f"The nearest prototype, {j}, has the sample's class, so {_moves(context)}."
        return f"The nearest prototype, {j}, has another class than the sample, so {_moves(context)}."

    if not step.in_window and not step.moves:
        if context.learner.window == 0:
            return "At window width 0 the window is empty, so nothing moves."
        return f"The sample is outside the window: its distances to {j} and {k} are too unequal, so nothing moves."
    classes = {
        (True, True): f"both {j} and {k} have its class",
        (True, False): f"only {j} has its class" if step.moves else f"the nearest, {j}, already has its class",
        (False, True): f"only {k} has its class",
        (False, False): f"neither {j} nor {k} has its class",
    }[context.is_same(step.j), context.is_same(step.k)]
    link = " and" if step.in_window and step.moves else ", but"
    return f"The sample is {'in' if step.in_window else 'outside'} the window{link} {classes}, so {_moves(context)}."


def _moves(context: StepContext) -> str:
    moves, gently = context.step.moves, " gently" * context.step.case.by_epsilon
    if not moves:
        return "nothing moves"
    if len(moves) == 2 and moves[0].sign == moves[1].sign:
        return f"they are {VERBS[moves[0].sign]}ed{gently}"
    return " and ".join(f"{context.notation.names[move.prototype]} is {VERBS[move.sign]}ed{gently}" for move in moves)


def _why_still(context: StepContext) -> str:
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


def ending(end: End, steps: int, shrinking_rate: bool) -> str:
    after = f"after {counted(steps, 'step')}"
    if end is End.RAN_AWAY:
        return f"The prototypes ran away: {after} one is far from all the data, so the run ends."
    if end is End.NO_UPDATES:
        return f"The run ends {after}: no sample moved anything in a whole epoch. The border may still be poor."
    if end is End.CONVERGED:
        how = "stopped moving as α shrank" if shrinking_rate else "converged: they barely moved over a whole epoch"
        return f"The run ends {after}. The prototypes {how}."
    return f"The run is complete {after}."
