"""A Frame: all that the player shows at one step. Frame n is the state after n updates, with sample n pending."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from html import escape
from zlib import crc32

import numpy as np
from msgspec import Struct

from lvqviz import limits
from lvqviz.core.arrays import Flags, Floats, Ints
from lvqviz.core.learner import Learner
from lvqviz.core.loop import FARTHEST, End
from lvqviz.core.nearest import nearest
from lvqviz.data.dataset import DataError
from lvqviz.experiment.edits import Label
from lvqviz.experiment.kinds import as_text
from lvqviz.experiment.points import Points
from lvqviz.experiment.trained import Trained
from lvqviz.view.drawing import Marks, Shapes, marks, shapes
from lvqviz.view.explain.explanation import explain, overview, prototype_table
from lvqviz.view.explain.numbers import percent
from lvqviz.view.explain.sentences import ending, placement, sentences
from lvqviz.view.projection import Projection, StepPlane, direct, for_step, onto_shadow, usual_half_width
from lvqviz.view.readable import readable, value_range
from lvqviz.view.step_context import Notation, RateSchedule, StepContext

FAST_SENTENCE = "Too fast to follow each sample, so the stage shows the trails"
BY_STARTING_CLASS = ", if each prototype keeps its starting class"
NAMED_RATES = {"alpha": "α", "window": "w", "epsilon": "ε", "beta": "β"}
STEPS_MEASURED = 40  # to choose the usual size of a step's plane


class Extras(Struct, frozen=True):
    """What a Frame holds only on request."""

    working: bool = True
    table: bool = False
    wrong: bool = False
    effects: Label | None = None  # a class
    shadow: bool = False  # with more than two features: all the data, in place of the step's plane


class Frame(Struct):
    """Each field from `summary` on is HTML, for the page's slot of that name."""

    step: int
    shapes: Shapes
    marks: Marks | None
    sentences: dict[str, str]  # by phase
    wrong: Sequence[int] = ()  # the misclassified among the points drawn
    plane: StepPlane | None = None  # set when the coordinates are in the step's own plane, where no data is drawn
    summary: str = ""
    working: str = ""
    table: str = ""
    counter: str = ""
    accuracy: str = ""
    results: str = ""
    caption: str = ""  # what the picture is, with more than two features
    readable: str = ""  # the prototypes as profiles or pictures, likewise


def step_frame(
    context: StepContext,
    extras: Extras,
    counts: list[int] | None = None,
    whole_window: bool = False,
    projection: Projection | None = None,
) -> Frame:
    notation, learner, step = context.notation, context.learner, context.step
    projection = projection or for_step(context)
    summary, working = explain(context, counts)
    return Frame(
        step.t,
        shapes(projection, learner, len(notation.class_names), step, extras.effects, whole_window),
        marks(context, projection),
        sentences(context),
        summary=summary,
        working=working if extras.working else "",
        table=prototype_table(notation, learner, step) if extras.table else "",
        plane=projection.plane,
        caption=escape(projection.caption, quote=False),
    )


def thinned(rows: Ints, y: Ints, most: int) -> Ints:
    """At most `most` of `rows`, with each class in proportion and none left out."""
    if len(rows) <= most:
        return rows
    random, labels = np.random.RandomState(0), np.unique(y[rows])
    share = (most - len(labels)) / len(rows)
    classes = (rows[y[rows] == label] for label in labels)
    return np.sort(np.concatenate([random.permutation(of)[: 1 + int(share * len(of))] for of in classes]))


def drawn_rows(points: Points) -> Ints:
    """The points on the stage. The latest, which the user may just have drawn, are always among them."""
    rows = np.arange(len(points.ids))
    by_hand = points.ids >= points.first_drawn
    most = max(limits.POINTS_DRAWN - int(by_hand.sum()), limits.CLASSES)
    return np.concatenate([thinned(rows[~by_hand], points.data.y, most), rows[by_hand]])


@dataclass(frozen=True, eq=False)
class RunFrames:
    """Makes the Frames of a run."""

    trained: Trained
    _last_judged: dict[object, tuple[str, Ints]] = field(default_factory=dict, repr=False)

    @cached_property
    def notation(self) -> Notation:
        return Notation.of(self.trained)

    @cached_property
    def code(self) -> str:
        """Tells this run from one that differs only in what its title leaves out. A saved run keeps its code."""
        inputs = self.trained.inputs
        rule = inputs.variant, inputs.window, inputs.epsilon, inputs.beta, self.trained.experiment.settings.metric_rate
        return f"{crc32(repr((inputs.checksum, inputs.tolerance, rule)).encode()):08x}"[:6]

    @cached_property
    def title(self) -> str:
        settings = self.trained.experiment.settings
        used = (name for name in NAMED_RATES if not settings.why_ignored(name))
        rates = ", ".join(f"{NAMED_RATES[name]} = {as_text(getattr(settings, name))}" for name in used)
        return f"{settings.title}, {rates}, seed {settings.seed} (run {self.code})"

    @cached_property
    def rate_schedule(self) -> RateSchedule:
        return RateSchedule.of(self.trained)

    @cached_property
    def scored(self) -> dict[str, tuple[Floats, Ints]]:
        """The points on which accuracy is measured."""
        points = self.trained.points
        parts = {"train": np.flatnonzero(~points.is_test), "test": np.flatnonzero(points.is_test)}
        kept = {name: thinned(rows, points.data.y, limits.ACCURACY_ROWS) for name, rows in parts.items() if len(rows)}
        return {name: (points.X[rows], points.data.y[rows]) for name, rows in kept.items()}

    @cached_property
    def drawn(self) -> tuple[Floats, Ints]:
        points = self.trained.points
        rows = drawn_rows(points)
        return points.X[rows], points.data.y[rows]

    def is_right(self, learner: Learner, X: Floats, y: Ints) -> Flags:
        right: Flags = self.trained.inputs.labels[nearest(X, learner.prototypes, learner.omega)] == y
        return right

    @cached_property
    def _all_scored(self) -> tuple[Floats, Ints]:
        """One search of both parts takes little longer than a search of one."""
        X, y = zip(*self.scored.values(), strict=True)
        return np.vstack(X), np.concatenate(y)

    def accuracies(self, learner: Learner) -> dict[str, float]:
        right, count = self.is_right(learner, *self._all_scored), len(self.scored["train"][1])
        parts = zip(self.scored, (right[:count], right[count:]), strict=False)
        return {name: int(np.count_nonzero(part)) / len(part) for name, part in parts}

    def _judged(self, learner: Learner, with_wrong: bool) -> tuple[str, Ints]:
        """The accuracies in words, and the drawn points that are misclassified. They change only with a move."""
        key = learner.prototypes.tobytes(), None if learner.omega is None else learner.omega.tobytes(), with_wrong
        if key not in self._last_judged:
            scores = " · ".join(f"{name} {percent(share)}" for name, share in self.accuracies(learner).items())
            scores += "" if learner.variant.uses_classes else BY_STARTING_CLASS
            wrong = np.flatnonzero(~self.is_right(learner, *self.drawn) if with_wrong else ())
            self._last_judged.clear()
            self._last_judged[key] = escape(scores) * self.notation.has_classes, wrong
        return self._last_judged[key]

    def frame(self, t: int, extras: Extras, fast: bool = False, placed: tuple[int, Floats] | None = None) -> Frame:
        """`fast` leaves out the sample, for fast play. `placed` tries a prototype elsewhere, during a drag."""
        run, learner = self.trained.run, self.trained.run.learner_at(t)
        if placed:
            learner.prototypes[placed[0]] = placed[1]
        counts = np.bincount(run.cases[:t], minlength=len(run.variant.cases)).tolist()

        context = self._context(t, learner, placed[0] if placed else None) if t < len(run) and not fast else None
        if context:
            frame = step_frame(context, extras, counts, projection=self._projection(learner, context, extras))
        else:
            frame = self._frame_without_sample(t, learner, extras, counts)
        frame.accuracy, wrong = self._judged(learner, extras.wrong)
        frame.counter, frame.wrong = self.counter(t), wrong.tolist()
        if self.trained.points.dimensions > 2:
            image_shape = self.trained.points.data.image_shape
            frame.readable = readable(self.notation, image_shape, self._value_range, learner, context)
        return frame

    def counter(self, t: int) -> str:
        length, size = len(self.trained.run), self.trained.epoch_length
        has_epochs = t < length and self.trained.experiment.settings.epochs > 0
        following = f" · next: epoch {t // size + 1:,}, sample {t % size + 1:,} of {size:,}"
        return f"Step {t:,} of {len(self.trained.inputs.order):,}" + following * has_epochs

    @cached_property
    def _value_range(self) -> Floats:
        return value_range(self.trained.points)

    @cached_property
    def _usual_half_width(self) -> float:
        run = self.trained.run
        times = np.linspace(0, len(run) - 1, min(len(run), STEPS_MEASURED)).round().astype(int).tolist()
        learners = ((t, run.learner_at(t)) for t in times)
        return usual_half_width([(learner, run.step_of(learner, t)) for t, learner in learners])

    def _context(self, t: int, learner: Learner, dragged: int | None) -> StepContext:
        context = StepContext.of(self.trained, t, self.notation, self.rate_schedule, learner)
        if dragged is None:
            return context
        if not all(np.abs([move.rate, *move.after]).max() <= FARTHEST for move in context.step.moves):
            raise DataError("From there the move would be too large to work out.")
        return replace(context, placed=tuple(dict.fromkeys([*context.placed, dragged])))

    def _projection(self, learner: Learner, context: StepContext | None, extras: Extras) -> Projection:
        points = self.trained.points
        if points.dimensions <= 2:
            return direct(self.notation, learner)
        if context is None or extras.shadow:
            return onto_shadow(self.notation, points.shadow)
        return for_step(context, self._usual_half_width)

    def _frame_without_sample(self, t: int, learner: Learner, extras: Extras, counts: list[int]) -> Frame:
        run, projection = self.trained.run, self._projection(learner, None, extras)
        drawing = shapes(projection, learner, len(self.notation.class_names), None, extras.effects)
        if t < len(run):
            has_window = run.variant.has_window and projection.true_distances
            sentence = FAST_SENTENCE + (" and the window of every pair." if has_window else ".")
        else:
            # No sample is left to test, so the window goes. It stays after a runaway, which its growth caused.
            if run.end is not End.RAN_AWAY:
                drawing.window = drawing.idle_window = []
            sentence = ending(run.end, t, self.rate_schedule.schedule != "constant" or run.variant.own_rates)
            sentence = placement(self.notation, list(self.trained.inputs.placements.get(t, ()))) + sentence
        table = prototype_table(self.notation, learner, None) if extras.table else ""
        return Frame(
            t,
            drawing,
            None,
            {"move": sentence},
            summary=overview(self.notation, learner, counts),
            table=table,
            caption=escape(projection.caption, quote=False),
        )
