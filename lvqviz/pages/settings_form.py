"""Which settings the playground and the Compare page offer, and in what order."""

from collections import Counter
from collections.abc import Iterable, Iterator

from lvqviz import limits
from lvqviz.data.bundled import feature_names
from lvqviz.data.catalogue import SOURCES
from lvqviz.data.dataset import numbered_features
from lvqviz.data.tables import Table
from lvqviz.data.wording import as_text
from lvqviz.explain.markup import Html, button, tag
from lvqviz.link.experiment import Experiment
from lvqviz.link.settings import Settings, settings_in
from lvqviz.link.values import Count
from lvqviz.pages.controls import forget_button, switch
from lvqviz.pages.fields import Field, Group, setting_field
from lvqviz.pages.page import Request
from lvqviz.pages.rule_editor import PRESET_NAMES

MAIN_VARIANTS = ("lvq1", "lvq2", "lvq3")
RATES = tuple(name for name in settings_in("rule") if name != "variant")
FILE_PREFIX = "file-"  # before a fingerprint, in the list of datasets
BLOCKS_PREFIX = "blocks-"  # before a count, in the list of class columns


def in_effect(settings: Settings, names: Iterable[str]) -> list[Field]:
    """Settings that would change nothing take no room."""
    return [setting_field(settings, name) for name in names if settings.uses(name)]


def variant_fields(settings: Settings) -> list[Field]:
    """The three main variants in front, and the others one level down. A preset is listed only while it is in use."""
    field = setting_field(settings, "variant")
    main = field._replace(options={name: field.options[name] for name in MAIN_VARIANTS})
    others = {
        name: title
        for name, title in field.options.items()
        if name not in MAIN_VARIANTS and (name not in PRESET_NAMES or name == settings.variant)
    }
    return [
        main._replace(look="buttons", help=f"{settings.rule.title}: {settings.rule.summary}"),
        main._replace(title="Other variants", options=others, is_title_hidden=True),
    ]


def data_items(experiment: Experiment, request: Request, offers_preview: bool = False) -> list[Field | Html]:
    settings = experiment.settings
    titles = {
        name: source.title for name, source in SOURCES.items() if source is settings.source or not source.is_upload
    }
    chosen = settings.dataset
    public = [request.start.attachment] if request.start and request.start.attachment else []
    files = {it.fingerprint: it.name for it in public} | {it.fingerprint: it.name for it in reversed(request.files)}
    uses = Counter([*titles.values(), *files.values()])
    # The browser reorders its files as they are used, so neither a title nor its place may depend on their order.
    for name, fingerprint in sorted((name, fingerprint) for fingerprint, name in files.items()):
        titles[FILE_PREFIX + fingerprint] = f"{name} ({fingerprint[:4]})" if uses[name] > 1 else name
        if fingerprint == settings.file:
            chosen = FILE_PREFIX + fingerprint
            titles.pop(settings.dataset)
    picker = setting_field(settings, "dataset", titles)._replace(value=chosen)
    items = [picker, *_column_items(experiment, request)]
    if offers_preview and _table_of(experiment, request):
        items.append(button("Preview the table", kind="lvq-plain", data_set="preview", value=1))
    return items


def prototypes_fields(settings: Settings) -> list[Field]:
    """A slider for the usual counts, which grows to hold a larger one."""
    span = Count(1, 12 if settings.prototypes < 12 else limits.PROTOTYPES // 2)
    return [field._replace(look="slider", span=span) for field in in_effect(settings, ["prototypes"])]


def more(settings: Settings, request: Request, shown: Iterable[Field | Html], first: Iterable[Field] = ()) -> Group:
    """Every setting that is not among those `shown` elsewhere, so a new one needs no place of its own."""
    elsewhere = {item.name for item in shown if isinstance(item, Field)}
    names = [name for name in settings_in("schedule", "start", "order", "data") if name not in elsewhere]
    fields = [*first, *in_effect(settings, names)]
    if not request.reads_tables:
        fields = [it._replace(options={key: it.options[key] for key in it.options if key != "kmeans"}) for it in fields]
    return Group("More", [*fields, tag("p.lvq-caption", settings.source.about)])


def file_group(request: Request) -> Group:
    """Opening a file, what happens to the files that are open, and the choice to keep them."""
    if not request.reads_tables:
        lack = "This copy of lvqviz runs in your browser, so it opens no tables and has no k-means start."
        about = f"An experiment saved from the Share menu. {lack}"
    else:
        about = f"{SOURCES['upload'].about} Up to {limits.UPLOAD_BYTES // 2**20} MB."
    items = [tag("label.lvq-upload", about, tag("input", type="file", data_file=True))]
    lasts = {file.lasts for file in request.files}
    if "page" in lasts:
        items.append(tag("p.lvq-caption", "This browser could not store your file, so a link may ask for it again."))
    elif lasts:
        keep = switch(f"Keep my files for {limits.FILE_DAYS} days", data_keep=True, checked="days" in lasts)
        fate = "Anyone who uses this browser can open them." if "days" in lasts else "They go when the browser closes."
        items += keep, tag("p.lvq-caption", fate)
    return Group("Open a file", [*items, forget_button()])


def _table_of(experiment: Experiment, request: Request) -> Table | None:
    attachment = request.computing.attachment(experiment)
    return attachment.table_for(experiment.settings) if attachment and not attachment.saved else None


def sheet_fields(settings: Settings, table: Table) -> list[Field]:
    names = {name: name for name in sorted(table.sheets)}
    return [setting_field(settings, "sheet", names)._replace(value=table.sheet)] if names else []


def _column_items(experiment: Experiment, request: Request) -> Iterator[Field | Html]:
    settings, table, given = experiment.settings, _table_of(experiment, request), experiment.exercise
    attachment = request.computing.attachment(experiment)
    saved, scaling = attachment and attachment.saved, ["scale"] if settings.has("features") else []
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
        yield from in_effect(settings, ["dimensions", *scaling])
        return

    if settings.has("features") and not saved and (len(columns) > 2 or settings.features):
        is_set = settings.features not in ("", "all")
        measurements = map(str, table.all_features(settings.class_column)) if table else columns
        first_three = list(dict.fromkeys((str(settings.x), str(settings.y), *measurements)))[:3]
        some = settings.features if is_set else "_".join(first_three)
        yield setting_field(settings, "features", {"": "Two", "all": "All", some: "Choose"})._replace(look="buttons")
        if is_set:
            yield setting_field(settings, "features", columns)._replace(look="several", title="Chosen features")
            columns = {index: columns[index] for index in settings.features.split("_") if index in columns}
    yield from in_effect(settings, ["shadow"])
    yield from (setting_field(settings, axis, columns) for axis in "xy" if settings.uses(axis))
    if table and (table.encoding_in_doubt or settings.encoding):
        yield setting_field(settings, "encoding")
    yield from in_effect(settings, scaling)
