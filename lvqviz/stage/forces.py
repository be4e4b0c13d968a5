"""The Forces layer of a Frame."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from lvqviz.core.forces import Forces, average_path
from lvqviz.core.gradient import GradientRule
from lvqviz.core.step import PULL, PUSH
from lvqviz.core.ties import TIE
from lvqviz.data.wording import counted
from lvqviz.explain.forces import acting, balance_sentence, forces_sentence, lines_table, sum_of_arrows
from lvqviz.explain.markup import Html, button, tag
from lvqviz.explain.notation import Notation
from lvqviz.runs.trained import Trained
from lvqviz.stage.drawing import Polyline
from lvqviz.stage.projection import Projection


class Selection(Struct):
    prototype: int
    pulling: list[int]  # indexes the dots
    pushing: list[int]
    places: dict[str, list[float]]  # its balance point and its class's mean, by name


class ForceMarks(Struct):
    arrows: list[list[float]]  # each prototype's mean move, as it is drawn
    key: dict[str, str]  # what each kind of mark means
    selection: Selection | None = None
    paths: Sequence[Polyline] = ()


def arrow_scale(prototypes: int) -> int:
    """Each of more prototypes has a smaller share of the samples. Nothing else counts, so two runs can be compared."""
    return 3 + prototypes // 2


def force_marks(trained: Trained, forces: Forces, projection: Projection) -> ForceMarks:
    places, scale = forces.model.prototypes, arrow_scale(len(trained.members))
    arrows = projection.place(places + scale * trained.schedule.unit * forces.mean_moves) - projection.place(places)
    what = "mean move" if places.shape[1] <= 2 else "mean move's shadow"
    over = f", over {trained.sampled_in_words}" if trained.is_thinned else ""
    return ForceMarks(arrows.tolist(), {"arrow": f"{what} (for α = 1), drawn ×{scale}{over}"})


def add_paths(marks: ForceMarks, trained: Trained, t: int) -> None:
    places, steps = average_path(trained.run, t, trained.sampled[0])
    marks.paths = [trained.points.shadow.place(path).ravel().tolist() for path in places.swapaxes(0, 1)]
    marks.key["path"] = f"average path for {counted(max(steps, 1), 'step')}, not a forecast"


def add_selection(
    marks: ForceMarks, trained: Trained, notation: Notation, forces: Forces, selected: int
) -> tuple[str, Html]:
    """Lights the samples that act on one prototype, and gives the sentence and the details for the panel."""
    (rows, dots), rule = trained.sampled, trained.rule
    place, name = trained.points.shadow.place, notation.names[selected]
    factors, own = forces.factors[selected], trained.training.y[rows] == forces.model.labels[selected]
    balance = None if isinstance(rule, GradientRule) else forces.balance(selected)
    mean = forces.X[own].mean(axis=0) if own.any() and rule.uses_classes else None
    named = {"balance point": balance, "class mean": mean}
    places = {title: place(point[None])[0].tolist() for title, point in named.items() if point is not None}
    marks.selection = Selection(selected, dots[factors > 0].tolist(), dots[factors < 0].tolist(), places)
    marks.key |= {"pull": f"would pull {name[:20]}", "push": f"would push {name[:20]}"}

    pull, push = (forces.moves_of(selected, sign).sum(axis=0) for sign in (PULL, PUSH))
    moves = np.array([pull, push, pull + push]) * trained.schedule.unit / len(rows)
    moves[np.abs(moves) < TIE * notation.size] = 0
    shadows = len(pull) > 2 and " Counts and lengths are over all features; the arrows are shadows."
    details = (
        lines_table(rule, forces, selected),
        bool(factors.any()) and sum_of_arrows(moves, moves @ trained.points.shadow.axes),
        bool(factors.any()) and tag("small", "They add as arrows, and the numbers are their lengths.", shadows),
        tag("p", balance_sentence(notation, rule, forces, balance, mean, selected)),
        button(f"Deselect {name}", kind="lvq-quiet", data_player="deselect"),
    )
    return forces_sentence(name, *acting(forces, selected), trained.sampled_in_words), tag("div.lvq-forces", details)
