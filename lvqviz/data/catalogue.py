"""Every dataset in the picker. To add one, give it a line in SOURCES."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from lvqviz.data import generators
from lvqviz.data.generators import Mixture, Recipe

LabelledPoint = tuple[float, float, int]  # x₁, x₂, class


@dataclass(frozen=True)
class Source:
    """A dataset is generated, read from a bundled file, or given point by point."""

    title: str
    about: str
    generate: Callable[[Recipe], Mixture] | None = None
    settings: tuple[str, ...] = ()  # those of its settings that not every dataset has
    file: str | None = None
    points: tuple[LabelledPoint, ...] = ()
    prototypes: tuple[LabelledPoint, ...] = ()
    defaults: Mapping[str, Any] = field(default_factory=dict)  # settings that suit this dataset
    is_own: bool = False  # the user draws, types or uploads the points

    @property
    def is_exercise(self) -> bool:
        return bool(self.points)

    @property
    def is_typed(self) -> bool:
        return self.is_own and self.is_exercise

    @property
    def is_upload(self) -> bool:
        return "file" in self.settings

    @property
    def is_drawn(self) -> bool:
        return self.is_own and not (self.is_typed or self.is_upload)


GENERATED = ("points", "noise")
AXES = ("shadow", "x", "y")
TABLE = ("features", *AXES)

ON_PAPER = {
    "alpha": 0.5,
    "schedule": "constant",
    "test": 0.0,
    "scale": "none",
    "start": "given",
    "order": "fixed",
    "epochs": 1,
}

SOURCES = {
    "hand": Source(
        "By hand",
        "Eight whole-number points on which every case of every rule comes up. Check each step on paper.",
        points=((4, 0, 0), (4, 1, 1), (7, 4, 1), (6, 1, 1), (10, 1, 1), (10, 3, 0), (0, 0, 0), (1, 3, 0)),
        prototypes=((2, 2, 0), (2, 6, 0), (8, 2, 1), (8, 6, 1)),
        defaults={**ON_PAPER, "prototypes": 2},
    ),
    "blobs": Source("Blobs", "Round clouds on a ring, one for each class.", generators.blobs, (*GENERATED, "classes")),
    "gaussians": Source(
        "Two Gaussians",
        "Two round clouds that overlap, so no border is perfect.",
        generators.gaussians,
        (*GENERATED, "gap", "balance"),
    ),
    "moons": Source("Moons", "Two interlocking half circles.", generators.moons, GENERATED),
    "circles": Source(
        "Circles", "One class in a ring around the other.", generators.circles, GENERATED, defaults={"prototypes": 4}
    ),
    "xor": Source("XOR", "Four clouds, where opposite corners share a class.", generators.xor, GENERATED),
    "spirals": Source(
        "Spirals", "Two arms that need many prototypes.", generators.spirals, GENERATED, defaults={"prototypes": 12}
    ),
    "stretched": Source(
        "Stretched",
        "Two long, tilted clouds, where plain distance misleads and a learned one does not.",
        generators.stretched,
        GENERATED,
    ),
    "clouds": Source(
        "Many features",
        "Two round clouds in as many features as you choose. Only the first feature tells them apart.",
        generators.clouds,
        (*GENERATED, "dimensions", "gap", "balance"),
        defaults={"gap": 4.0},
    ),
    "iris": Source(
        "Iris",
        "150 flowers of three species. Fisher (1936), UCI, CC BY 4.0.",
        settings=TABLE,
        file="iris.csv",
        defaults={"prototypes": 2, "scale": "standard"},
    ),
    "wine": Source(
        "Wine",
        "178 wines of three cultivars. Aeberhard and Forina (1992), UCI, CC BY 4.0.",
        settings=TABLE,
        file="wine.csv",
        defaults={"y": 6, "prototypes": 2, "scale": "standard"},
    ),
    "penguins": Source(
        "Palmer penguins",
        "342 penguins of three species. Horst, Hill and Gorman (2020); "
        "data by Gorman, Williams and Fraser (2014). CC0.",
        settings=TABLE,
        file="penguins.csv",
        defaults={"prototypes": 2, "scale": "standard"},
    ),
    "digits": Source(
        "Digits",
        "1,797 handwritten digits of 8 × 8 pixels. Alpaydin and Kaynak (1998), UCI, CC BY 4.0.",
        settings=AXES,
        file="digits.csv",
        defaults={"variant": "lvq1", "features": "all", "prototypes": 1, "scale": "none", "steps": 3000},
    ),
    "texts": Source(
        "Texts",
        "90 sentences on three topics, as counts of 53 words. They are made up, by a language model for this project.",
        settings=AXES,
        file="texts.csv",
        defaults={"variant": "lvq1", "features": "all", "prototypes": 1, "scale": "none", "steps": 600},
    ),
    "drawn": Source(
        "Draw your own", "An empty plane to draw points on.", defaults={"test": 0.0, "scale": "none"}, is_own=True
    ),
    "typed": Source(
        "Type your own",
        "Points, prototypes and a sample order from an exercise. Press “Type an exercise” to enter them.",
        settings=AXES,
        points=((2, 1, 0), (4, 3, 1), (3, 3, 0)),
        prototypes=((1, 1, 0), (5, 2, 1)),
        defaults={**ON_PAPER, "prototypes": 1},
        is_own=True,
    ),
    "upload": Source(
        "Upload a file",
        "A table (CSV, TSV, text, Excel or ARFF), or an experiment saved from the Share menu.",
        settings=("file", "sheet", "encoding", "label", "blocks", *TABLE),
        defaults={"prototypes": 2, "scale": "standard"},
        is_own=True,
    ),
}
