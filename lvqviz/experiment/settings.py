"""The one table of settings. The widgets, the link and the validation all read it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple
from zlib import crc32

from lvqviz import limits
from lvqviz.core.rules import VARIANTS
from lvqviz.core.schedules import BY_EPOCH, DEFAULT_DECAY
from lvqviz.core.window import threshold
from lvqviz.data.bundled import feature_names
from lvqviz.data.catalogue import SOURCES, Source
from lvqviz.data.tables import ENCODINGS
from lvqviz.experiment.kinds import (
    Choice,
    ColumnSet,
    Count,
    Kind,
    Notes,
    Number,
    OptionalColumn,
    Pattern,
    Switch,
    as_text,
    note,
    read_or_note,
)


class Setting(NamedTuple):
    title: str
    kind: Kind
    help: str


def _setting(default: object, title: str, kind: Kind, explanation: str) -> Any:
    return field(default=default, metadata={"setting": Setting(title, kind, explanation)})


EXTRA_SETTINGS = {name for source in SOURCES.values() for name in source.extra_settings}
COLUMN = Count(0, 99_999)
FINGERPRINT = Pattern("[0-9a-f]{0,16}", "a table's fingerprint")
START_TITLES = {
    "samples": "Random samples of each class",
    "kmeans": "k-means of each class",
    "random": "Random places",
    "lvq1": "The end of an LVQ1 run",
    "given": "Given with the data",
}
SCHEDULE_TITLES = {
    "constant": "Constant",
    "linear": "Falls linearly to 0",
    "inverse": "Falls as 1/t",
    "epoch-linear": "Falls linearly, once an epoch",
    "epoch-factor": "Times a factor, once an epoch",
}
THRESHOLD = Setting(
    "Threshold s",
    Number(0, 1, 0.01),
    "A sample is in the window when the ratio of its two distances is above s = (1 − w)/(1 + w). "
    "A book's “min ratio > 1 − ε and max ratio < 1 + ε” is s = 1/(1 + ε), and its “> (1 − ε)(1 + ε)” is s = 1 − ε².",
)


@dataclass(frozen=True)
class Settings:
    """A field's name is its name in a link."""

    dataset: str = _setting(
        "moons",
        "Dataset",
        Choice({name: source.title for name, source in SOURCES.items()}),
        "The points to learn from.",
    )
    points: int = _setting(300, "Points", Count(4, limits.ROWS, 50), "How many points there are, test points included.")
    noise: float = _setting(0.2, "Noise", Number(0, 1, 0.01), "How far the points scatter. Clouds have σ = 5 × noise.")
    classes: int = _setting(3, "Classes", Count(2, 6), "How many blobs there are.")
    gap: float = _setting(2.0, "Gap", Number(0, 8, 0.25), "The distance between the centres of the two clouds.")
    balance: float = _setting(0.5, "Share of class A", Number(0.05, 0.95, 0.05), "The share of the points in class A.")
    dimensions: int = _setting(
        8, "Number of features", Count(2, limits.FEATURES), "How many coordinates each point has."
    )
    file: str = _setting("", "Table", FINGERPRINT, "Tells one table from another. The table is not in the link.")
    sheet: str = _setting("", "Sheet", Pattern(".{0,100}", "a sheet's name"), "The sheet that holds the table.")
    encoding: str = _setting(
        "", "Encoding", Choice({"": "Automatic", **ENCODINGS}), "How the table's letters are stored."
    )
    label: int | None = _setting(2, "Class", OptionalColumn(COLUMN), "The column that names each row's class.")
    blocks: int = _setting(
        0,
        "Equal blocks",
        Count(0, limits.CLASSES),
        "For a table with no class column: its rows come in this many equal blocks, one for each class. 0 is off.",
    )
    features: str = _setting(
        "", "Features", ColumnSet(COLUMN), "What the prototypes learn from: the two on the axes, all, or a chosen set."
    )
    shadow: str = _setting(
        "pca",
        "Axes",
        Choice({"pca": "Principal components", "features": "Two features"}),
        "The two directions along which data with more than two features is drawn. Training uses every feature.",
    )
    x: int = _setting(0, "Across", COLUMN, "The feature on the horizontal axis.")
    y: int = _setting(1, "Up", COLUMN, "The feature on the vertical axis.")
    standardise: bool = _setting(
        False,
        "Standardise",
        Switch(),
        "Gives each feature mean 0 and standard deviation 1 on the training points, so that no unit dominates.",
    )
    test: float = _setting(
        0.25,
        "Test share",
        Number(0, 0.5, 0.05),
        "The share of each class that training never sees, to measure accuracy on.",
    )
    seed: int = _setting(
        211, "Seed", Count(0, 2**32 - 1), "Another seed draws other data, split, start and sample order."
    )
    shuffle: int = _setting(
        0, "Shuffle", Count(0, 2**32 - 1), "Another number draws another start and sample order on the same points."
    )

    variant: str = _setting(
        "lvq3",
        "Variant",
        Choice({name: variant.title for name, variant in VARIANTS.items()}),
        "The rule that decides which prototypes a sample moves.",
    )
    alpha: float = _setting(
        0.1, "Learning rate α", Number(0, 1, 0.01), "The fraction of its distance to the sample that a prototype moves."
    )
    window: float = _setting(
        0.3,
        "Window width w",
        Number(0, 1, 0.01, suggested=(0.2, 0.3)),
        "How near the border between its nearest two prototypes a sample must be to count.",
    )
    epsilon: float = _setting(
        0.2,
        "Same-class factor ε",
        Number(0, 1, 0.01, suggested=(0.1, 0.5)),
        "When the nearest two both have the sample's class, they move at the gentler rate ε·α.",
    )
    beta: float = _setting(
        0.0,
        "Sigmoid steepness β",
        Number(0, 20, 0.5),
        "Above 0, the cost is a sigmoid of β·μ, so samples near the border count most. At 0 the cost is μ itself.",
    )
    metric_rate: float = _setting(
        0.1, "Distance's learning rate", Number(0, 1, 0.01), "How fast the distance is learned, as a share of α."
    )
    prototypes: int = _setting(
        3,
        "Prototypes per class",
        Count(1, limits.PROTOTYPES // 2),
        "Prototypes are the labelled points that make up the model: a sample gets the class of the nearest.",
    )
    start: str = _setting("samples", "Start", Choice(START_TITLES), "Where the prototypes are before the first step.")
    schedule: str = _setting(
        "linear",
        "α over time",
        Choice(SCHEDULE_TITLES),
        "At step t of T the rate is α, α (T − t)/T, or α c/(c + t) with c = T/100. "
        "In epoch e of E, counted from 0, it is α (E − e)/E, or α times the factor to the power e.",
    )
    decay: float = _setting(DEFAULT_DECAY, "Factor", Number(0, 1, 0.05), "α is multiplied by this after each epoch.")
    order: str = _setting(
        "shuffled",
        "Sample order",
        Choice({"shuffled": "Shuffled epochs", "replacement": "Draws with replacement", "fixed": "As listed"}),
        "An epoch shows every training point once. Draws with replacement may repeat one and miss another.",
    )
    epochs: int = _setting(
        0,
        "Epochs",
        Count(0, limits.STEPS),
        "An epoch is one pass over the training points, or over a typed order. At 0 the run goes by Steps.",
    )
    steps: int = _setting(
        2000, "Steps", Count(1, limits.STEPS, 500), "How many steps the run has, T. Each shows one sample."
    )
    tolerance: float = _setting(
        0.0,
        "Stop when still",
        Number(0, 0.1, 0.001),
        "Ends the run once an epoch shifts no prototype by more than this share of the data's spread. 0 is off.",
    )

    @property
    def source(self) -> Source:
        return SOURCES[self.dataset]

    @property
    def title(self) -> str:
        data = "your data" if self.dataset in ("drawn", "typed", "upload") else f"“{self.source.title}”"
        return f"{VARIANTS[self.variant].title} on {data}"

    @property
    def feature_columns(self) -> tuple[int, ...] | None:
        """The columns of a table that training uses, or None for all of its features."""
        if self.features == "all":
            return None
        return tuple(map(int, self.features.split("_"))) if self.features else (self.x, self.y)

    @property
    def class_column(self) -> int | None:
        return None if self.blocks else self.label

    def concerns_data(self, name: str) -> bool:
        """False for a setting that belongs to other datasets."""
        is_table = self.source.file is not None or self.dataset == "upload"
        if name in ("points", "noise"):
            return self.source.generate is not None
        if name == "features":
            return is_table and not self.source.all_features
        if name in ("x", "y", "shadow"):
            return is_table or self.dataset == "typed"
        if name in ("file", "sheet", "encoding", "label", "blocks"):
            return self.dataset == "upload"
        return name in self.source.extra_settings or name not in EXTRA_SETTINGS

    def why_ignored(self, name: str) -> str | None:
        """Why the other settings leave this one without effect, if they do."""
        variant = VARIANTS[self.variant]
        if name == "window" and not variant.has_window:
            return f"{variant.title} has no window."
        if name == "epsilon" and not variant.has_epsilon:
            return f"{variant.title} has no ε step."
        if name == "beta" and not variant.by_gradient:
            return f"{variant.title} has no cost."
        if name == "metric_rate" and not variant.learns_distance:
            return f"{variant.title} does not learn a distance."
        if name in ("test", "standardise") and self.dataset == "drawn":
            return "Drawn points are all used for training, as drawn."
        if name == "schedule" and variant.own_rates:
            return f"{variant.title} adapts each prototype's rate itself."
        if name == "prototypes" and self.start == "given":
            return "The start is given with the data."
        if name == "decay" and (self.schedule != "epoch-factor" or variant.own_rates):
            return "α is not multiplied by a factor."
        if name == "steps" and self.epochs:
            return "The epochs set the number of steps."
        if name == "label" and self.blocks:
            return "The blocks give the classes."
        has_shadow = self.dataset == "typed" or len(self.feature_columns or range(3)) > 2
        if name == "shadow" and not has_shadow:
            return "Two features are drawn as they are."
        if name in ("x", "y") and self.features and not has_shadow:
            return "The chosen features are the axes."
        if name in ("x", "y") and has_shadow and self.shadow == "pca":
            return "The axes are the principal components."
        return None

    def kind(self, name: str) -> Kind:
        """What `name` may hold with this dataset."""
        if name in ("x", "y", "features") and self.source.file:
            column = Count(0, len(feature_names(self.source.file)) - 1)
            return ColumnSet(column) if name == "features" else column
        if name == "start" and not self.source.prototypes:
            return Choice({start: title for start, title in START_TITLES.items() if start != "given"})
        return SETTINGS[name].kind

    def as_texts(self) -> dict[str, str]:
        return {name: as_text(getattr(self, name)) for name in SETTINGS if self.concerns_data(name)}

    def checksum(self, names: Iterable[str]) -> str:
        described = " ".join(as_text(getattr(self, name)) for name in names if self.concerns_data(name))
        return f"{crc32(described.encode()):08x}"

    @property
    def basis(self) -> str:
        """A short name for the points that these settings give. Edits hold only on the same points.

        Links hold it, so it must never change: a new setting may join in only when it is in use.
        """
        names = ["dataset", "points", "noise", "classes", "gap", "balance", "dimensions", "file", "label"]
        if self.dataset != "typed":
            names += ["features"] if self.features else ["x", "y"]
        if self.source.generate:
            names.append("seed")
        return self.checksum([*names, *(name for name in ("encoding", "blocks", "sheet") if getattr(self, name))])

    @property
    def start_checksum(self) -> str:
        """Changes when the user asks for another start, which then takes in the points drawn so far."""
        return self.checksum(("seed", "shuffle", "start", "prototypes"))

    @property
    def version(self) -> int:
        """The lowest version of links and saved files that can hold these settings."""
        if self.sheet:
            return 3
        defaults = _defaults(self.dataset)
        later = ("encoding", "blocks", "features", "shadow", "shuffle", "epochs")
        changed = any(getattr(self, name) != getattr(defaults, name) for name in later)
        is_later_data = self.features or self.label is None or self.concerns_data("dimensions")
        return 2 if changed or is_later_data or self.schedule in BY_EPOCH else 1

    def changed(self, name: str, value: object) -> "Settings":
        """A copy with one setting changed; "threshold" sets the window by s. A dataset brings settings that suit it."""
        texts = {**self.as_texts(), name: as_text(value)}
        if name == "dataset" and value != self.dataset:
            if texts[name] not in SOURCES:
                return self
            for suited in (*self.source.defaults, *SOURCES[texts[name]].defaults, "x", "y", "features"):
                texts.pop(suited, None)
        if name in ("x", "y") and self.concerns_data(name) and texts["x"] == texts["y"]:
            texts["x"], texts["y"] = as_text(self.y), as_text(self.x)
        return read_settings(texts, [])


SETTINGS: dict[str, Setting] = {entry.name: entry.metadata["setting"] for entry in fields(Settings)}
OTHER_SPELLINGS = ("threshold", "one_pass")  # a link may give the window and the epochs by these too


def _defaults(dataset: str) -> Settings:
    suited: dict[str, Any] = {
        **SOURCES[dataset].defaults,
        "dataset": dataset,
        "features": "all" * SOURCES[dataset].all_features,
    }
    return Settings(**suited)


def read_settings(texts: Mapping[str, str], notes: Notes) -> Settings:
    """Settings from a link's parameters. Each bad value falls back to its default and adds a note."""
    defaults = _defaults(str(read_or_note("dataset", SETTINGS["dataset"].kind, texts, Settings.dataset, notes)))
    values: dict[str, Any] = {
        name: read_or_note(name, defaults.kind(name), texts, getattr(defaults, name), notes)
        for name in SETTINGS
        if name != "dataset" and defaults.concerns_data(name)
    }
    if "epochs" not in texts:
        values["epochs"] = int(bool(read_or_note("one_pass", Switch(), texts, defaults.epochs, notes)))
    if isinstance(s := read_or_note("threshold", THRESHOLD.kind, texts, None, notes), float):
        values["window"] = threshold(s)  # the function is its own inverse
    if defaults.source.file and values["x"] == values["y"]:
        axis = "y" if "x" in texts else "x"
        values[axis] = int(values[axis] == 0)
        if "x" in texts and "y" in texts:
            note(notes, "“x” and “y” name the same feature", f"y={values['y']} is used")
    return replace(defaults, **values)
