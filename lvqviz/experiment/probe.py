"""A few prototypes and one sample, with no data behind them: the scene of the Window page and of a question."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any
from urllib.parse import urlencode

import msgspec
import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from lvqviz import limits
from lvqviz.core.learner import Learner
from lvqviz.core.rules import VARIANTS
from lvqviz.core.step import Step
from lvqviz.core.training import new_learner
from lvqviz.data.dataset import DataError
from lvqviz.experiment.actions import Drag, snapped
from lvqviz.experiment.edits import Coordinate, Id, Label, Text, Typed
from lvqviz.experiment.experiment import LINK_VERSION, Experiment
from lvqviz.experiment.kinds import Choice, as_text, read_or_note
from lvqviz.experiment.points import holding, within_reach
from lvqviz.experiment.position import BoxKind, joined
from lvqviz.experiment.settings import SETTINGS, read_settings

Share = Annotated[float, Meta(ge=0, le=1)]
FARTHEST_STEP = 1e6
WINDOWED = {name: variant.title for name, variant in VARIANTS.items() if variant.has_window}
RULE_KINDS = {"variant": Choice(WINDOWED)} | {name: SETTINGS[name].kind for name in ("alpha", "window", "epsilon")}
# A lone step of the others would need a rate, or a data scale, from a run.
PROBED = Choice({name: v.title for name, v in VARIANTS.items() if not (v.by_gradient or v.own_rates)})


class Marker(Struct, frozen=True):
    x: Coordinate
    y: Coordinate
    label: Label
    number: Id = 0  # a prototype's number in its class


class Names(Struct, frozen=True, omit_defaults=True):
    """What a step that was lifted out of a run calls things. An empty list leaves the usual names."""

    classes: tuple[Text, ...] = ()
    features: tuple[Text, ...] = ()
    prototypes: tuple[tuple[Label, Id, Text], ...] = ()


class Probe(Struct, frozen=True):
    variant: str = "lvq3"
    alpha: Share = 0.3
    window: Share = 0.3
    epsilon: Share = 0.2
    prototypes: Annotated[tuple[Marker, ...], Meta(min_length=2, max_length=limits.PROTOTYPES)] = (
        Marker(-2, 0, 0, 1),
        Marker(2, 0, 1, 1),
    )
    sample: Marker = Marker(-0.5, 2, 1)
    letters: Annotated[str, Meta(min_length=2, max_length=limits.CLASSES)] = "AB"  # one for each class
    home: tuple[Coordinate, Coordinate, Coordinate, Coordinate] = (-7.5, -4.5, 7.5, 4.5)
    names: Names = Names()

    def __post_init__(self) -> None:
        markers = (*self.prototypes, self.sample)
        if self.variant not in PROBED.titles:
            raise DataError("This variant cannot be shown on a single sample.")
        if not self.letters.isalnum() or any(marker.label >= len(self.letters) for marker in markers):
            raise DataError("Each class needs a letter or a digit.")
        if len(self.names.classes) not in (0, len(self.letters)) or len(self.names.features) not in (0, 2):
            raise DataError("The names do not match what they name.")
        if not within_reach(np.array([(marker.x, marker.y) for marker in markers]), self.home):
            raise DataError("That is too far from the rest of the scene.")
        if not min(self.home[2] - self.home[0], self.home[3] - self.home[1]) > 1e-50:
            raise DataError("The scene has no size.")

    @property
    def query(self) -> str:
        names = {} if self.names == Names() else {"names": msgspec.json.encode(self.names)}
        return urlencode(
            {
                "v": LINK_VERSION,
                **{name: as_text(getattr(self, name)) for name in ("variant", "alpha", "window", "epsilon", "letters")},
                "prototypes": "~".join(joined(*msgspec.structs.astuple(marker)) for marker in self.prototypes),
                "sample": joined(self.sample.x, self.sample.y, self.sample.label),
                "home": joined(*self.home),
                **names,
            }
        )

    def consider(self) -> tuple[Learner, Step]:
        learner = new_learner(
            VARIANTS[self.variant],
            np.array([(marker.x, marker.y) for marker in self.prototypes], dtype=np.float64),
            [marker.label for marker in self.prototypes],
            alpha=self.alpha,
            window=self.window,
            epsilon=self.epsilon,
        )
        x = np.array([self.sample.x, self.sample.y], dtype=np.float64)
        return learner, learner.consider(0, 0, x, self.sample.label, self.alpha)


def read_probe(texts: Mapping[str, str], notes: list[str], default: Probe | None = None) -> Probe:
    """Never fails: what cannot be used is as in `default`, with a note."""
    default = default or Probe()
    rule: dict[str, Any] = {
        name: read_or_note(name, kind, texts, getattr(default, name), notes) for name, kind in RULE_KINDS.items()
    }

    def marker(text: str) -> dict[str, str]:
        return dict(zip(Marker.__struct_fields__, text.split("_"), strict=False))

    readers: dict[str, Callable[[str], object]] = {
        "letters": str,
        "prototypes": lambda text: [marker(part) for part in text.split("~")],
        "sample": marker,
        "home": BoxKind().read,
        "names": msgspec.json.decode,
    }
    try:
        scene = {name: read(texts[name]) for name, read in readers.items() if name in texts}
        return msgspec.convert(msgspec.to_builtins(default) | rule | scene, Probe, strict=False)
    except (ValueError, RecursionError, msgspec.MsgspecError):
        notes.append("The link's prototypes and sample cannot be read, so the usual ones are shown.")
        return replace(default, **rule)


def as_exercise(probe: Probe) -> Experiment:
    """The same step as a typed exercise, for the playground."""
    rule = {name: as_text(getattr(probe, name)) for name in RULE_KINDS}
    sample, *prototypes = ((marker.x, marker.y, marker.label) for marker in (probe.sample, *probe.prototypes))
    typed = Typed(probe.names.classes or tuple(probe.letters), (sample,), tuple(prototypes))
    return Experiment(read_settings({"dataset": "typed", **rule}, None), (typed,))


def dragged(probe: Probe, drag: Drag) -> Probe:
    x, y = (snapped(value, drag.pixel) for value in drag.to)
    if drag.index >= len(probe.prototypes):
        return replace(probe, sample=replace(probe.sample, x=x, y=y))
    return _with_prototype(probe, drag.index, replace(probe.prototypes[drag.index], x=x, y=y))


def relabelled(probe: Probe, index: int, label: int) -> Probe:
    """With another class for a prototype, or for the sample at one past the last index."""
    if index >= len(probe.prototypes):
        return replace(probe, sample=replace(probe.sample, label=label))
    marker = probe.prototypes[index]
    if marker.label == label:
        return probe
    return _with_prototype(probe, index, replace(marker, label=label, number=_free_number(probe, label)))


def without(probe: Probe, index: int) -> Probe:
    if len(probe.prototypes) <= 2:
        raise DataError("A window needs two prototypes.")
    return _with_prototype(probe, index)


def with_another(probe: Probe) -> Probe:
    """One more prototype, at the place in the middle of the scene that is farthest from the rest."""
    if len(probe.prototypes) >= limits.PROTOTYPES:
        raise DataError(f"The limit is {limits.PROTOTYPES} prototypes.")
    low, high = np.reshape(probe.home, (2, 2))
    shares = np.stack(np.meshgrid(*[np.linspace(0.25, 0.75, 13)] * 2), axis=-1).reshape(-1, 2)
    places = low + shares * (high - low)
    taken = np.array([(marker.x, marker.y) for marker in (*probe.prototypes, probe.sample)])
    best = places[np.linalg.norm(places[:, None] - taken, axis=2).min(axis=1).argmax()]
    x, y = (snapped(value, float((high - low).max()) / 100) for value in best.tolist())
    label = len(probe.prototypes) % len(probe.letters)
    return _with_prototype(probe, len(probe.prototypes), Marker(x, y, label, _free_number(probe, label)))


def stepped(probe: Probe) -> Probe:
    """Once the move is made. The scene grows to keep every prototype in view."""
    learner, step = probe.consider()
    learner.apply(step)
    if np.abs(learner.prototypes).max() > FARTHEST_STEP * max(1, *map(abs, (probe.sample.x, probe.sample.y))):
        raise DataError("The prototypes have run away, so that move is not made. Undo, or drag them back.")
    places = [[float(f"{value:.14g}") for value in place] for place in learner.prototypes.tolist()]
    markers = (replace(marker, x=x, y=y) for marker, (x, y) in zip(probe.prototypes, places, strict=True))
    return replace(probe, prototypes=tuple(markers), home=holding(probe.home, np.array(places)))


def _with_prototype(probe: Probe, index: int, *markers: Marker) -> Probe:
    """`markers` in place of the prototype at `index`. A typed name stays with its prototype, and goes with it."""
    prototypes = (*probe.prototypes[:index], *markers, *probe.prototypes[index + 1 :])
    typed = _typed_names(probe)
    typed[index : index + 1] = [*typed[index : index + 1], ""][: len(markers)]
    named = tuple((it.label, it.number, name) for it, name in zip(prototypes, typed, strict=True) if name)
    return replace(probe, prototypes=prototypes, names=replace(probe.names, prototypes=named))


def _typed_names(probe: Probe) -> list[str]:
    """Each prototype's typed name, or "" if it has none."""
    names = {(label, number): name for label, number, name in probe.names.prototypes}
    return [names.get((marker.label, marker.number), "") for marker in probe.prototypes]


def _free_number(probe: Probe, label: int) -> int:
    taken = {marker.number for marker in probe.prototypes if marker.label == label}
    return next(number for number in range(1, len(taken) + 2) if number not in taken)
