"""A few prototypes and one sample, with no data behind them: the scene of the Window page and of a question."""

from collections.abc import Mapping
from typing import Annotated, Any
from urllib.parse import urlencode

import msgspec
import numpy as np
from msgspec import Meta, Struct

from lvqviz import limits
from lvqviz.core.learner import Learner
from lvqviz.core.rules import VARIANTS
from lvqviz.core.step import Step
from lvqviz.core.training import new_learner
from lvqviz.data.dataset import DataError
from lvqviz.experiment.edits import Coordinate, Id, Label
from lvqviz.experiment.experiment import LINK_VERSION
from lvqviz.experiment.kinds import Choice, as_text, read_or_note
from lvqviz.experiment.points import within_reach
from lvqviz.experiment.position import read_box
from lvqviz.experiment.settings import SETTINGS

Share = Annotated[float, Meta(ge=0, le=1)]
WINDOWED = {name: variant.title for name, variant in VARIANTS.items() if variant.has_window}
# A lone step of the others would need a rate, or a data scale, from a run.
PROBED = Choice({name: v.title for name, v in VARIANTS.items() if not (v.by_gradient or v.own_rates)})


class Marker(Struct, frozen=True):
    x: Coordinate
    y: Coordinate
    label: Label
    number: Id = 0  # a prototype's number in its class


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

    def __post_init__(self) -> None:
        markers = (*self.prototypes, self.sample)
        if self.variant not in PROBED.titles:
            raise DataError("This variant cannot be shown on a single sample.")
        if not self.letters.isalpha() or any(marker.label >= len(self.letters) for marker in markers):
            raise DataError("Each class needs a letter.")
        if not within_reach(np.array([(marker.x, marker.y) for marker in markers]), self.home):
            raise DataError("That is too far from the rest of the scene.")
        if not min(self.home[2] - self.home[0], self.home[3] - self.home[1]) > 1e-50:
            raise DataError("The scene has no size.")

    @property
    def query(self) -> str:
        def joined(*values: object) -> str:
            return "_".join(map(as_text, values))

        return urlencode(
            {
                "v": LINK_VERSION,
                **{name: as_text(getattr(self, name)) for name in ("variant", "alpha", "window", "epsilon", "letters")},
                "prototypes": "~".join(joined(*msgspec.structs.astuple(marker)) for marker in self.prototypes),
                "sample": joined(self.sample.x, self.sample.y, self.sample.label),
                "home": joined(*self.home),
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


def read_probe(texts: Mapping[str, str], notes: list[str]) -> Probe:
    """Never fails: what cannot be used is replaced by its default, with a note."""
    default = Probe()
    kinds = {"variant": Choice(WINDOWED)} | {name: SETTINGS[name].kind for name in ("alpha", "window", "epsilon")}
    rule: dict[str, Any] = {
        name: read_or_note(name, kinds[name], texts, getattr(default, name), notes) for name in kinds
    }

    def marker(text: str) -> dict[str, str]:
        return dict(zip(Marker.__struct_fields__, text.split("_"), strict=False))

    scene: dict[str, object] = {"home": read_box("home", texts, notes) or default.home}
    if "letters" in texts:
        scene["letters"] = texts["letters"]
    if "prototypes" in texts:
        scene["prototypes"] = [marker(text) for text in texts["prototypes"].split("~")]
    if "sample" in texts:
        scene["sample"] = marker(texts["sample"])
    try:
        return msgspec.convert(rule | scene, Probe, strict=False)
    except msgspec.ValidationError:
        notes.append("The link's prototypes and sample cannot be read, so the usual ones are shown.")
        return Probe(**rule)
