"""The one table of settings. The widgets, the link and the validation all read it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, partial
from typing import Any, NamedTuple
from zlib import crc32

from lvqviz import limits
from lvqviz.core.rules import PARAMETERS, Rule
from lvqviz.core.schedules import DEFAULT_DECAY
from lvqviz.core.variants import PRESETS, VARIANTS, rule_named
from lvqviz.core.window import width_for
from lvqviz.data.bundled import feature_names
from lvqviz.data.catalogue import SOURCES, Source
from lvqviz.data.dataset import DataError
from lvqviz.data.numerals import read_number
from lvqviz.data.tables import ENCODINGS
from lvqviz.data.wording import as_text
from lvqviz.link.values import (
    Choice,
    ColumnSet,
    Count,
    Kind,
    Notes,
    Number,
    OptionalColumn,
    Pattern,
    Variant,
    note,
    read_or_note,
)


class Setting(NamedTuple):
    """One row of the table."""

    title: str
    kind: Kind
    help: str
    part: str = ""  # what it belongs to: "source", "data", "columns", "rule", "start", "schedule" or "order"
    symbol: str = ""
    when: Callable[["Settings"], object] = bool  # whether the other settings leave it any effect
    sided: bool = False  # the two sides of Compare may differ in it

    def entered(self, text: str) -> Any:
        """The value of a control. Raises DataError."""
        if self.symbol == "w" and text.strip().startswith("s"):
            return width_for(Setting("s", THRESHOLD, "").entered(text.strip("s= ")))
        if isinstance(self.kind, Number | Count):
            text = as_text(read_number(text, "," if isinstance(self.kind, Number) and "," in text else "."))
        try:
            return self.kind.read(text)
        except ValueError as wanted:
            raise DataError(f"{self.title} must be {wanted}.") from None

    def shown(self, value: object) -> str:
        return self.kind.titles.get(str(value), str(value)) if isinstance(self.kind, Choice) else as_text(value)

    def equation(self, value: object) -> str:
        return f"{self.symbol or self.title} = {self.shown(value)}"


def _row(part: str, default: object, title: str, kind: Kind, about: str, **more: Any) -> Any:
    return field(default=default, metadata={"setting": Setting(title, kind, about, part, **more)})


_source, _data, _columns, _rule, _start, _schedule, _order = (
    partial(_row, part) for part in ("source", "data", "columns", "rule", "start", "schedule", "order")
)
OF_SOME_DATASETS = {name for source in SOURCES.values() for name in source.settings}
COLUMN = Count(0, 99_999)
FINGERPRINT = Pattern("[0-9a-f]{0,16}", "a table's fingerprint")
DATASET_TITLES = Choice({name: source.title for name, source in SOURCES.items()})
VARIANT_TITLES = Variant({name: rule.title for name, rule in (VARIANTS | PRESETS).items()})
START_TITLES = {
    "samples": "Random samples of each class",
    "first": "First samples of each class",
    "first-out": "First samples, left out of training",
    "kmeans": "k-means of each class",
    "random": "Random places",
    "lvq1": "The end of an LVQ1 run",
    "given": "Given with the data",
}
SCHEDULE_TITLES = {
    "constant": "Constant",
    "linear": "Falls linearly to 0",
    "inverse": "Falls as c/(c + t), c = T/100",
    "harmonic": "α, α/2, α/3, …",
    "epoch-linear": "Falls linearly, once an epoch",
    "epoch-factor": "Times a factor, once an epoch",
}
THRESHOLD = Number(0, 1, 0.01)  # s, which a link or the box for w may give in place of w


@dataclass(frozen=True)
class Settings:
    """A field's name is its name in a link."""

    dataset: str = _source("moons", "Dataset", DATASET_TITLES, "The points to learn from.")
    points: int = _data(300, "Points", Count(4, limits.ROWS, 50), "How many points there are, test points included.")
    noise: float = _data(0.2, "Noise", Number(0, 1, 0.01), "How far the points scatter. Clouds have σ = 5 × noise.")
    classes: int = _data(3, "Classes", Count(2, 6), "How many blobs there are.")
    gap: float = _data(2.0, "Gap", Number(0, 8, 0.25), "The distance between the centres of the two clouds.")
    balance: float = _data(0.5, "Share of class A", Number(0.05, 0.95, 0.05), "The share of the points in class A.")
    dimensions: int = _data(8, "Number of features", Count(2, limits.FEATURES), "How many coordinates each point has.")
    file: str = _source("", "Table", FINGERPRINT, "Tells one table from another. The table is not in the link.")
    sheet: str = _columns("", "Sheet", Pattern(".{0,100}", "a sheet's name"), "The sheet that holds the table.")
    encoding: str = _columns(
        "", "Encoding", Choice({"": "Automatic", **ENCODINGS}), "How the table's letters are stored."
    )
    label: int | None = _columns(
        2, "Class", OptionalColumn(COLUMN), "The column that names each row's class.", when=lambda it: not it.blocks
    )
    blocks: int = _columns(
        0,
        "Equal blocks",
        Count(0, limits.CLASSES),
        "For a table with no class column: its rows come in this many equal blocks, one for each class. 0 is off.",
    )
    features: str = _columns(
        "", "Features", ColumnSet(COLUMN), "What the prototypes learn from: the two on the axes, all, or a chosen set."
    )
    shadow: str = _columns(
        "pca",
        "Axes",
        Choice({"pca": "Principal components", "features": "Two features"}),
        "The two directions along which data with more than two features is drawn. Training uses every feature.",
        when=lambda it: it.has_shadow,
    )
    x: int = _columns(0, "Across", COLUMN, "The feature on the horizontal axis.", when=lambda it: it.has_chosen_axes)
    y: int = _columns(1, "Up", COLUMN, "The feature on the vertical axis.", when=lambda it: it.has_chosen_axes)
    test: float = _data(
        0.25,
        "Test share",
        Number(0, 0.5, 0.05),
        "The share of each class that training never sees, to measure accuracy on.",
        when=lambda it: not it.source.is_drawn,
    )
    seed: int = _data(211, "Seed", Count(0, 2**32 - 1), "Another seed draws other data, split, start and sample order.")
    shuffle: int = _data(
        0, "Shuffle", Count(0, 2**32 - 1), "Another number draws another start and sample order on the same points."
    )
    scale: str = _data(
        "none",
        "Scaling",
        Choice({"none": "None", "standard": "Standardise", "minmax": "Min-max, to 0…1"}),
        "So that no unit dominates, each feature can be given mean 0 and standard deviation 1 on the training points, "
        "or be stretched to run from 0 to 1 on them.",
        when=lambda it: not it.source.is_drawn,
    )

    variant: str = _rule(
        "lvq3", "Variant", VARIANT_TITLES, "The rule that decides which prototypes a sample moves.", sided=True
    )
    alpha: float = _rule(
        0.1,
        "Learning rate α",
        Number(0, 1, 0.01),
        "The fraction of its distance to the sample that a prototype moves.",
        symbol="α",
        sided=True,
    )
    window: float = _rule(
        0.3,
        "Window width w",
        Number(0, 1, 0.01, suggested=(0.2, 0.3)),
        "How near the border of its nearest two a sample must be to count. The box also takes a threshold: s = 0.6.",
        symbol="w",
        sided=True,
    )
    epsilon: float = _rule(
        0.2,
        "Same-class factor ε",
        Number(0, 1, 0.01, suggested=(0.1, 0.5)),
        "Some lines of the rule move at the gentler rate ε·α: in LVQ3, where both have the sample's class.",
        symbol="ε",
        sided=True,
    )
    beta: float = _rule(
        0.0,
        "Sigmoid steepness β",
        Number(0, 20, 0.5),
        "Above 0, the cost is a sigmoid of β·μ, so samples near the border count most. At 0 the cost is μ itself.",
        symbol="β",
    )
    metric_rate: float = _rule(
        0.1, "Distance's learning rate", Number(0, 1, 0.01), "How fast the distance is learned, as a share of α."
    )
    prototypes: int = _start(
        3,
        "Prototypes per class",
        Count(1, limits.PROTOTYPES // 2),
        "Prototypes are the labelled points that make up the model: a sample gets the class of the nearest.",
        when=lambda it: it.start != "given",
    )
    start: str = _start("samples", "Start", Choice(START_TITLES), "Where the prototypes are before the first step.")
    prototype_units: str = _start(
        "data",
        "The prototypes are",
        Choice({"data": "In the samples' units", "scaled": "Scaled already"}),
        "Typed prototypes are scaled with the samples, unless they are scaled already.",
        when=lambda it: it.start == "given" and it.scale != "none",
    )
    schedule: str = _schedule(
        "linear",
        "α over time",
        Choice(SCHEDULE_TITLES),
        "A linear fall is α (T − t)/T at step t of T, or α (E − e)/E in epoch e of E. Both count from 0.",
        when=lambda it: not it.rule.own_rates,
        sided=True,
    )
    decay: float = _schedule(
        DEFAULT_DECAY,
        "Factor f in α ← f α",
        Number(0, 1, 0.05),
        "α is multiplied by this after each epoch. A book's α ← α − 0.1 α is f = 0.9.",
        when=lambda it: it.uses("schedule") and it.schedule == "epoch-factor",
        sided=True,
    )
    least_alpha: float = _schedule(
        0.0,
        "Least α",
        Number(0, 1, 0.001),
        "An epoch is run only while its α is above this, so the run may end early. 0 is off.",
        when=lambda it: it.uses("schedule") and it.schedule != "constant",
    )
    order: str = _order(
        "shuffled",
        "Sample order",
        Choice({"shuffled": "Shuffled epochs", "replacement": "Draws with replacement", "fixed": "As listed"}),
        "An epoch shows every training point once. Draws with replacement may repeat one and miss another.",
    )
    epochs: int = _order(
        0,
        "Epochs",
        Count(0, limits.STEPS),
        "An epoch is one pass over the training points, or over a typed order. At 0 the run goes by Steps.",
    )
    steps: int = _order(
        2000,
        "Steps",
        Count(1, limits.STEPS, 500),
        "How many steps the run has, T. Each shows one sample.",
        when=lambda it: not it.epochs,
    )
    tolerance: float = _order(
        0.0,
        "Stop when still",
        Number(0, 0.1, 0.001),
        "Ends the run once an epoch shifts no prototype by more than this share of the data's spread. 0 is off.",
    )

    @property
    def source(self) -> Source:
        return SOURCES[self.dataset]

    @cached_property
    def rule(self) -> Rule:
        return replace(rule_named(self.variant), **{name: getattr(self, name) for name in PARAMETERS})

    @property
    def title(self) -> str:
        return f"{self.rule.title} on " + ("your data" if self.source.is_own else f"“{self.source.title}”")

    @property
    def feature_columns(self) -> tuple[int, ...] | None:
        """The columns of a table that training uses, or None for all of its features."""
        if self.features == "all":
            return None
        return tuple(map(int, self.features.split("_"))) if self.features else (self.x, self.y)

    @property
    def class_column(self) -> int | None:
        return None if self.blocks else self.label

    @property
    def has_shadow(self) -> bool:
        """Whether the points may have more than two features."""
        return self.source.is_typed or len(self.feature_columns or range(3)) > 2

    @property
    def has_chosen_axes(self) -> bool:
        return self.shadow == "features" if self.has_shadow else not self.features

    @property
    def scaled_how(self) -> str:
        """A word for an axis or a column, or "" if nothing is scaled."""
        return {"standard": "standardised", "minmax": "scaled to 0…1"}.get(self.scale, "")

    @property
    def left_out_per_class(self) -> int:
        return self.prototypes if self.start == "first-out" else 0

    @property
    def least_alpha_in_use(self) -> float:
        return self.least_alpha if self.uses("least_alpha") else 0.0

    def has(self, name: str) -> bool:
        """False for a setting that belongs to other datasets."""
        return name in self.source.settings or name not in OF_SOME_DATASETS

    def uses(self, name: str) -> bool:
        """Whether changing this setting would change anything."""
        if name in PARAMETERS:
            return name in self.rule.parameters
        return self.has(name) and bool(SETTINGS[name].when(self))

    def row(self, name: str) -> Setting:
        """The row of the table, narrowed to what it may hold with this dataset."""
        row = SETTINGS[name]
        if name in ("x", "y", "features") and self.source.file:
            column = Count(0, len(feature_names(self.source.file)) - 1)
            return row._replace(kind=ColumnSet(column) if name == "features" else column)
        if name == "variant":
            return row._replace(kind=VARIANT_TITLES.including(self.variant))
        if name == "start" and not self.source.prototypes:
            return row._replace(kind=Choice({it: title for it, title in START_TITLES.items() if it != "given"}))
        return row

    def as_texts(self) -> dict[str, str]:
        return {name: as_text(getattr(self, name)) for name in SETTINGS if self.has(name)}

    def checksum(self, names: Iterable[str]) -> str:
        described = " ".join(as_text(getattr(self, name)) for name in names if self.has(name))
        return f"{crc32(described.encode()):08x}"

    @property
    def basis(self) -> str:
        """A short name for the points that these settings give. Edits hold only on the same points.

        Links hold it, so it must never change: a new setting may join in only when it is in use.
        """
        names = ["dataset", "points", "noise", "classes", "gap", "balance", "dimensions", "file", "label"]
        if not self.source.is_typed:
            names += ["features"] if self.features else ["x", "y"]
        if self.source.generate:
            names.append("seed")
        return self.checksum([*names, *(name for name in ("encoding", "blocks", "sheet") if getattr(self, name))])

    @property
    def start_checksum(self) -> str:
        """Changes when the user asks for another start, which then takes in the points drawn so far."""
        return self.checksum(("seed", "shuffle", "start", "prototypes"))

    def entered(self, name: str, text: str) -> "Settings":
        """A copy with the value of a control. Raises DataError, where a link would fall back to the default."""
        return self.changed(name, self.row(name).entered(text))

    def changed(self, name: str, value: object) -> "Settings":
        """A copy with one setting changed. A dataset brings settings that suit it."""
        texts = {**self.as_texts(), name: as_text(value)}
        if name == "dataset" and value != self.dataset:
            if texts[name] not in SOURCES:
                return self
            for suited in (*self.source.defaults, *SOURCES[texts[name]].defaults, "x", "y", "features"):
                texts.pop(suited, None)
        if name in ("x", "y") and self.has(name) and texts["x"] == texts["y"]:
            texts["x"], texts["y"] = as_text(self.y), as_text(self.x)
        return read_settings(texts, [])


SETTINGS: dict[str, Setting] = {entry.name: entry.metadata["setting"] for entry in fields(Settings)}
SIDED = tuple(name for name, row in SETTINGS.items() if row.sided)


def settings_in(*parts: str) -> tuple[str, ...]:
    return tuple(name for part in parts for name, row in SETTINGS.items() if row.part == part)


def read_settings(texts: Mapping[str, str], notes: Notes) -> Settings:
    """Settings from a link's parameters. Each bad value falls back to its default and adds a note."""
    dataset = read_or_note("dataset", DATASET_TITLES, texts, Settings.dataset, notes)
    defaults = Settings(dataset, **SOURCES[dataset].defaults)
    values = {
        name: read_or_note(name, defaults.row(name).kind, texts, getattr(defaults, name), notes)
        for name in SETTINGS
        if name != "dataset" and defaults.has(name)
    }
    if (s := read_or_note("threshold", THRESHOLD, texts, None, notes)) is not None:
        values["window"] = width_for(s)
    if defaults.source.file and values["x"] == values["y"]:
        axis = "y" if "x" in texts else "x"
        values[axis] = int(values[axis] == 0)
        if "x" in texts and "y" in texts:
            note(notes, "“x” and “y” name the same feature", f"y={values['y']} is used")
    return replace(defaults, **values)
