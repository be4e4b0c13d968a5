"""A Frame: all that the player shows at one step. Frame n is the state after n updates, with sample n pending."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import Struct

from lvqviz.explain.explainer import prototype_table
from lvqviz.explain.explainers import explainer
from lvqviz.explain.markup import join
from lvqviz.explain.rule_table import rule_table
from lvqviz.explain.step_context import StepContext
from lvqviz.link.position import Position
from lvqviz.stage.drawing import ArcPath, Marks, Shapes, marks, shapes
from lvqviz.stage.forces import ForceMarks
from lvqviz.stage.projection import Projection, StepPlane
from lvqviz.stage.window_topics import Figure

GLIDE_SHAPES = 24  # one for each screen frame of a glide


class Frame(Struct):
    """Each field from `summary` on is HTML, for the page's slot of that name."""

    step: int
    shapes: Shapes
    marks: Marks | None
    sentences: dict[str, str]  # by phase
    wrong: Sequence[int] = ()  # the misclassified among the points drawn
    case_regions: Sequence[list[ArcPath]] = ()  # with no run: where the sample would fire each case of the rule
    plane: StepPlane | None = None  # set when the coordinates are in the step's own plane, where no data is drawn
    forces: ForceMarks | None = None
    figures: Sequence[Figure] = ()  # what the open topics of the Window page draw
    topics: dict[str, str] = {}  # their HTML, and the page's remark, by the name of the slot
    has_more: bool = False  # a request at rest would add its slow parts
    summary: str = ""
    diagnosis: str = ""
    rule: str = ""
    working: str = ""
    table: str = ""
    counter: str = ""
    accuracy: str = ""
    results: str = ""
    caption: str = ""  # what the picture is, with more than two features
    readable: str = ""  # the prototypes as profiles or pictures, likewise


def step_frame(
    context: StepContext,
    projection: Projection,
    position: Position,
    counts: list[int] | None = None,
    whole: bool = False,
) -> Frame:
    """It holds only the parts that `position` has open. With `whole`, the window is that of every pair."""
    model, step, told = context.model, context.step, explainer(context)
    has_table = position.table or (position.bare and position.arithmetic)
    return Frame(
        step.t,
        shapes(projection, context.rule, model, step, position.effects, whole),
        marks(context, projection),
        told.sentences(),
        plane=projection.plane,
        summary=told.summary(),
        rule=rule_table(context.rule, context, counts, position.origin_rule),
        working=told.working() if position.arithmetic or position.bare else "",
        table=prototype_table(context.notation, model, step) if has_table else "",
        caption=join(projection.caption),
    )


def glide(context: StepContext, projection: Projection, position: Position, whole: bool = False) -> list[Shapes]:
    """The true Shapes at even times along a step's moves. They start briskly, and slow down on arriving."""
    model, step, count = context.model, context.step, GLIDE_SHAPES if len(context.model.labels) <= 30 else 8
    omega, found = step.gradient.omega if step.gradient else None, []
    for share in (1 - (1 - (n + 1) / count) ** 2 for n in range(count)):
        now = model.copy()
        for move in step.moves:
            now.prototypes[move.prototype] = move.before + share * (move.after - move.before)
        turned = projection.omega
        if omega is not None and turned is not None:
            turned = (1 - share) * turned + share * omega
        found.append(shapes(replace(projection, omega=turned), context.rule, now, step, position.effects, whole))
    return found
