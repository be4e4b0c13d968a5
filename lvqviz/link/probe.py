"""A few prototypes and one sample, with no data behind them: what the Window page and a practice question show."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct, structs

from lvqviz import limits
from lvqviz.core.arrays import Floats
from lvqviz.core.boxes import Box, box_size, widened, within_reach
from lvqviz.core.model import Model
from lvqviz.core.rules import Rule
from lvqviz.core.step import Step
from lvqviz.core.variants import PRESETS, VARIANTS, rule_named
from lvqviz.data.dataset import DataError
from lvqviz.data.wording import as_text
from lvqviz.link.actions import snapped
from lvqviz.link.edits import Coordinate, Id, Label, Text, Typed
from lvqviz.link.experiment import Experiment
from lvqviz.link.settings import SETTINGS, Settings
from lvqviz.link.values import Rectangle, Variant, joined, read_or_note
from lvqviz.link.versions import VERSION

FARTHEST_STEP = 1e6
RULES = VARIANTS | PRESETS
WINDOWED = Variant({name: rule.title for name, rule in RULES.items() if rule.has_window}, needs_window=True)
# A lone step of the other rules would need a rate, or the data's size, from a run.
PROBED = Variant({name: rule.title for name, rule in RULES.items() if type(rule) is Rule and not rule.own_rates})
PROBE_SETTINGS = {name: SETTINGS[name] for name in ("variant", "alpha", "window", "epsilon")}
PROBE_SETTINGS["variant"] = SETTINGS["variant"]._replace(kind=WINDOWED)


class Marker(Struct, frozen=True):
    x: Coordinate
    y: Coordinate
    label: Label
    number: Id = 0  # a prototype's number in its class
    name: str = ""  # a prototype's typed name


class Names(Struct, frozen=True, omit_defaults=True):
    """What a step that was lifted out of a run calls things. An empty list leaves the usual names."""

    classes: tuple[Text, ...] = ()
    features: tuple[Text, ...] = ()
    prototypes: tuple[tuple[Label, Id, Text], ...] = ()


@dataclass(frozen=True)
class Probe:
    rule: Rule = VARIANTS["lvq3"]
    alpha: float = 0.3
    prototypes: tuple[Marker, ...] = (Marker(-2, 0, 0, 1), Marker(2, 0, 1, 1))
    sample: Marker = Marker(-0.5, 2, 1)  # noqa: RUF009
    letters: str = "AB"  # one for each class
    home: Box = (-7.5, -4.5, 7.5, 4.5)
    class_names: tuple[str, ...] = ()
    feature_names: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if len(self.prototypes) < 2:
            raise DataError("A window needs two prototypes.")
        if len(self.prototypes) > limits.PROTOTYPES:
            raise DataError(f"The limit is {limits.PROTOTYPES} prototypes.")
        markers, classes = (*self.prototypes, self.sample), len(self.letters)
        if not (self.letters.isalnum() and max(1, *(it.label for it in markers)) < classes <= limits.CLASSES):
            raise DataError("Each class needs a letter or a digit.")
        if len(self.class_names) not in (0, classes) or len(self.feature_names) not in (0, 2):
            raise DataError("The names do not match what they name.")
        if not within_reach(places_of(*markers), self.home):
            raise DataError("That is too far from the rest of the scene.")
        if not min(self.home[2] - self.home[0], self.home[3] - self.home[1]) > 1e-50:
            raise DataError("The scene has no size.")

    @property
    def rule_values(self) -> dict[str, Any]:
        rule = self.rule
        return {"variant": rule.name, "alpha": self.alpha, "window": rule.window, "epsilon": rule.epsilon}

    @property
    def names(self) -> Names:
        named = tuple((marker.label, marker.number, marker.name) for marker in self.prototypes if marker.name)
        return Names(self.class_names, self.feature_names, named)

    @property
    def texts(self) -> dict[str, str]:
        """Its parameters in a link."""
        texts = {name: as_text(value) for name, value in {"v": VERSION, **self.rule_values}.items()}
        texts["letters"] = self.letters
        texts["prototypes"] = "~".join(joined(it.x, it.y, it.label, it.number) for it in self.prototypes)
        texts["sample"], texts["home"] = joined(self.sample.x, self.sample.y, self.sample.label), joined(*self.home)
        return texts if self.names == Names() else texts | {"names": msgspec.json.encode(self.names).decode()}

    def with_rule_values(self, **changes: Any) -> "Probe":
        values = self.rule_values | changes
        rule, alpha = rule_named(values.pop("variant")), values.pop("alpha")
        return replace(self, rule=replace(rule, **values), alpha=alpha)

    def consider(self, rule: Rule | None = None) -> tuple[Model, Step]:
        """The prototypes, and what the sample does to them under this rule or another."""
        model = self.rule.first_model(places_of(*self.prototypes), [it.label for it in self.prototypes], self.alpha)
        (sample,) = places_of(self.sample)
        return model, (rule or self.rule).consider(model, 0, 0, sample, self.sample.label, self.alpha)

    def as_exercise(self) -> Experiment:
        """The same step as a typed exercise, for the playground."""
        sample, *prototypes = ((marker.x, marker.y, marker.label) for marker in (self.sample, *self.prototypes))
        typed = Typed(self.class_names or tuple(self.letters), (sample,), tuple(prototypes))
        return Experiment(replace(Settings().changed("dataset", "typed"), **self.rule_values), (typed,))

    def with_marker(self, index: int, **changes: Any) -> "Probe":
        """With changes to a prototype, or to the sample if `index` is past the last prototype."""
        if index >= len(self.prototypes):
            return replace(self, sample=structs.replace(self.sample, **changes))
        before, marker, after = self.prototypes[:index], self.prototypes[index], self.prototypes[index + 1 :]
        if changes.get("label", marker.label) != marker.label:
            changes["number"] = self._free_number(changes["label"])
        return replace(self, prototypes=(*before, structs.replace(marker, **changes), *after))

    def without(self, index: int) -> "Probe":
        return replace(self, prototypes=self.prototypes[:index] + self.prototypes[index + 1 :])

    def with_another(self) -> "Probe":
        """One more prototype, at the place in the middle of the scene that is farthest from the rest."""
        low, high = np.reshape(self.home, (2, 2))
        places = low + np.stack(np.meshgrid(*[np.linspace(0.25, 0.75, 13)] * 2), axis=-1).reshape(-1, 2) * (high - low)
        gaps = np.linalg.norm(places[:, None] - places_of(*self.prototypes, self.sample), axis=2).min(axis=1)
        x, y = (snapped(value, box_size(self.home) / 100) for value in places[gaps.argmax()].tolist())
        label = len(self.prototypes) % len(self.letters)
        return replace(self, prototypes=(*self.prototypes, Marker(x, y, label, self._free_number(label))))

    def stepped(self) -> "Probe":
        """Once the move is made. The scene grows to keep every prototype in view."""
        model, step = self.consider()
        model.apply(step)
        if np.abs(model.prototypes).max() > FARTHEST_STEP * max(1, abs(self.sample.x), abs(self.sample.y)):
            raise DataError("The prototypes have run away, so that move is not made. Undo, or drag them back.")
        places = [[float(f"{value:.14g}") for value in place] for place in model.prototypes.tolist()]
        markers = tuple(structs.replace(it, x=x, y=y) for it, (x, y) in zip(self.prototypes, places, strict=True))
        return replace(self, prototypes=markers, home=widened(self.home, np.array(places)))

    def _free_number(self, label: int) -> int:
        taken = {marker.number for marker in self.prototypes if marker.label == label}
        return next(number for number in range(1, len(taken) + 2) if number not in taken)


def places_of(*markers: Marker) -> Floats:
    return np.array([(marker.x, marker.y) for marker in markers], dtype=np.float64)


def _numbered(markers: list[Marker]) -> tuple[Marker, ...]:
    """If a link gives two prototypes of a class the same number, all are numbered afresh."""
    if len({(it.label, it.number) for it in markers}) == len(markers):
        return tuple(markers)
    labels = [it.label for it in markers]
    return tuple(structs.replace(it, number=labels[: at + 1].count(it.label)) for at, it in enumerate(markers))


def read_probe(texts: Mapping[str, str], notes: list[str], default: Probe | None = None) -> Probe:
    """Never fails: what cannot be used is as in `default`, with a note."""
    probe = default or Probe()
    usual = probe.rule_values
    values = {name: read_or_note(name, row.kind, texts, usual[name], notes) for name, row in PROBE_SETTINGS.items()}
    probe = probe.with_rule_values(**values)
    texts = probe.texts | dict(texts)

    def marker(text: str) -> Marker:
        fields = dict(zip(("x", "y", "label", "number"), text.split("_"), strict=False))
        read = msgspec.convert(fields, Marker, strict=False)
        name = next((name for *it, name in names.prototypes if it == [read.label, read.number]), "")
        return structs.replace(read, name=name)

    try:
        names = msgspec.json.decode(texts.get("names", "{}"), type=Names)
        home = msgspec.convert(Rectangle().read(texts["home"]), tuple[Coordinate, Coordinate, Coordinate, Coordinate])
        markers = _numbered([marker(text) for text in texts["prototypes"].split("~")]), marker(texts["sample"])
        return Probe(probe.rule, probe.alpha, *markers, texts["letters"], home, names.classes, names.features)
    except (ValueError, RecursionError, msgspec.MsgspecError):
        notes.append("The link's prototypes and sample cannot be read, so the usual ones are shown.")
        return probe
