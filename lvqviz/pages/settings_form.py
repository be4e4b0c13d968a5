"""Which settings the playground and the Compare page offer, and in what order."""

from collections import Counter
from collections.abc import Iterable, Iterator

from lvqviz import limits
from lvqviz.core.rules import VARIANTS
from lvqviz.core.window import threshold
from lvqviz.data.bundled import feature_names
from lvqviz.data.catalogue import SOURCES
from lvqviz.data.tables import Table
from lvqviz.experiment.experiment import Experiment
from lvqviz.experiment.kinds import Count, as_text
from lvqviz.experiment.points import exercise, numbered_features
from lvqviz.experiment.settings import START_TITLES, THRESHOLD, Settings
from lvqviz.pages.fields import Field, Group, field_for, setting_field
from lvqviz.pages.page import Request
from lvqviz.pages.thumbnails import thumbnails
from lvqviz.view.markup import Html, button, tag

MAIN_VARIANTS = ("lvq1", "lvq2", "lvq3")
RATES = ("alpha", "window", "epsilon", "beta", "metric_rate")
TRAINING = ("start", "order", "epochs", "steps", "tolerance")
DATA = ("points", "noise", "classes", "gap", "balance", "test", "seed", "shuffle")
FILE_PREFIX = "file-"  # before a fingerprint, in the list of datasets
BLOCKS_PREFIX = "blocks-"  # before a count, in the list of class columns


def in_effect(settings: Settings, names: Iterable[str]) -> list[Field]:
    """Settings that would change nothing take no room."""
    wanted = (name for name in names if settings.concerns_data(name) and not settings.why_ignored(name))
    return [setting_field(settings, name) for name in wanted]


def variant_fields(settings: Settings) -> list[Field]:
    """The three main variants in front, and the others one level down."""
    chosen = VARIANTS[settings.variant]
    main = setting_field(settings, "variant", {name: VARIANTS[name].title for name in MAIN_VARIANTS})
    others = {name: variant.title for name, variant in VARIANTS.items() if name not in MAIN_VARIANTS}
    return [
        main._replace(look="buttons", help=f"{chosen.title}: {chosen.summary}"),
        main._replace(title="Other variants", options=others, is_title_hidden=True),
    ]


def exact_fields(settings: Settings) -> list[Field]:
    """Boxes for the values that a slider cannot reach."""
    fields = in_effect(settings, RATES[:3])
    if not settings.why_ignored("window"):
        fields.insert(2, field_for("threshold", THRESHOLD, round(threshold(settings.window), 12)))
    return [field._replace(look="box", title=f"Exact {field.title.split()[-1]}") for field in fields]


def data_items(experiment: Experiment, request: Request, offers_preview: bool = False) -> list[Field | Html]:
    settings = experiment.settings
    titles = {name: source.title for name, source in SOURCES.items() if name != "upload" or name == settings.dataset}
    chosen = settings.dataset
    public = [request.start.attachment] if request.start and request.start.attachment else []
    files = {it.fingerprint: it.name for it in public} | {it.fingerprint: it.name for it in reversed(request.files)}
    uses = Counter([*titles.values(), *files.values()])
    # The browser reorders its files as they are used, so neither a title nor its place may depend on their order.
    for name, fingerprint in sorted((name, fingerprint) for fingerprint, name in files.items()):
        titles[FILE_PREFIX + fingerprint] = f"{name} ({fingerprint[:4]})" if uses[name] > 1 else name
        if settings.dataset == "upload" and fingerprint == settings.file:
            chosen = FILE_PREFIX + fingerprint
            titles.pop("upload", None)
    picker = setting_field(settings, "dataset", titles)._replace(value=chosen, is_title_hidden=True)
    items = [thumbnails(settings.dataset), picker, *_column_items(experiment, request)]
    if offers_preview and table_of(experiment, request):
        items.append(button("Preview the table", kind="lvq-plain", data_set="preview", value=1))
    return items


def prototypes_fields(settings: Settings) -> list[Field]:
    """A slider for the usual counts, which grows to hold a larger one."""
    span = Count(1, 12 if settings.prototypes < 12 else limits.PROTOTYPES // 2)
    return [field._replace(look="slider", span=span) for field in in_effect(settings, ["prototypes"])]


def more(settings: Settings, request: Request, first: Iterable[Field] = ()) -> Group:
    fields = [*first, *in_effect(settings, ("decay", *TRAINING, *DATA))]
    if not settings.concerns_data("features"):
        fields += in_effect(settings, ["standardise"])
    if not request.reads_tables:
        starts = {name: title for name, title in START_TITLES.items() if name != "kmeans"}
        fields = [_only(field, starts) if field.name == "start" else field for field in fields]
    return Group("More", [*fields, tag("p.lvq-caption", settings.source.about)])


def table_of(experiment: Experiment, request: Request) -> Table | None:
    attachment, settings = request.computing.attachment(experiment), experiment.settings
    return attachment.table(settings.encoding, settings.sheet) if attachment and not attachment.saved else None


def sheet_fields(settings: Settings, table: Table) -> list[Field]:
    names = {name: name for name in sorted(table.sheets)}
    return [setting_field(settings, "sheet", names)._replace(value=table.sheet)] if names else []


def _only(field: Field, allowed: Iterable[str]) -> Field:
    return field._replace(options={name: field.options[name] for name in allowed if name in field.options})


def _column_items(experiment: Experiment, request: Request) -> Iterator[Field | Html]:
    settings, table, given = experiment.settings, table_of(experiment, request), exercise(experiment)
    attachment = request.computing.attachment(experiment)
    saved = attachment and attachment.saved
    if table:
        yield from sheet_fields(settings, table)
        columns = {str(index): table.columns[index] for index in sorted(table.axes(settings.class_column))}
        classes = {str(index): name for index, name in enumerate(table.columns)}
        classes |= {f"{BLOCKS_PREFIX}{count}": f"{count} equal blocks of rows" for count in table.block_counts}
        label = f"{BLOCKS_PREFIX}{settings.blocks}" if settings.blocks else as_text(settings.label)
        yield setting_field(settings, "label", classes)._replace(value=label)
    elif settings.source.file:
        columns = {str(index): name for index, name in enumerate(feature_names(settings.source.file))}
    elif saved and len(saved.feature_names) > 2:
        columns = {str(index): name for index, name in enumerate(saved.feature_names)}
    elif given and given.dimensions > 2:
        names = given.feature_names or numbered_features(given.dimensions)
        columns = {str(index): name for index, name in enumerate(names)}
    else:
        yield from in_effect(settings, ["dimensions"] + ["standardise"] * settings.concerns_data("features"))
        return

    if settings.concerns_data("features") and not saved and (len(columns) > 2 or settings.features):
        is_set = settings.features not in ("", "all")
        measurements = map(str, table.all_features(settings.class_column)) if table else columns
        first_three = list(dict.fromkeys((str(settings.x), str(settings.y), *measurements)))[:3]
        some = settings.features if is_set else "_".join(first_three)
        yield setting_field(settings, "features", {"": "Two", "all": "All", some: "Choose"})._replace(look="buttons")
        if is_set:
            yield setting_field(settings, "features", columns)._replace(look="several", title="Chosen features")
            columns = {index: columns[index] for index in settings.features.split("_") if index in columns}
    yield from in_effect(settings, ["shadow"])
    yield from (setting_field(settings, axis, columns) for axis in "xy" if not settings.why_ignored(axis))
    if table and (table.encoding_in_doubt or settings.encoding):
        yield setting_field(settings, "encoding")
    yield from in_effect(settings, ["standardise"] * settings.concerns_data("features"))
