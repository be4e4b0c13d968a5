"""An uploaded table's first rows, with a choice of what each column is used as."""

from lvqviz.data.wording import counted
from lvqviz.explain.markup import Html, button, table, tag
from lvqviz.link.attachment import Attachment
from lvqviz.link.settings import Settings
from lvqviz.pages.fields import field_html, options_html, setting_field
from lvqviz.pages.settings_form import BLOCKS_PREFIX, sheet_fields

ROWS = 3
MOST_COLUMNS = 70
ROLES = {"label": "class", "x": "across", "y": "up"}


def table_preview(attachment: Attachment, settings: Settings, may_close: bool) -> Html:
    read, chosen = attachment.table_for(settings), attachment.columns(settings)
    shown = sorted({*range(len(read.columns))[:MOST_COLUMNS], *chosen.features, chosen.label or 0})
    shown = [index for index in shown if index < len(read.columns)]

    def heading(index: int) -> Html:
        roles = [role for role in ROLES if role == "label" or (index in read.numeric and not settings.features)]
        now = "label" if index == chosen.label else next((r for r in roles[1:] if getattr(settings, r) == index), "")
        options = {f"{role} {index}": ROLES[role] for role in roles}
        if not now:
            options = {"": "feature" if index in chosen.features else "not used", **options}
        use = tag(
            "select",
            options_html(options, f"{now} {index}"),
            data_set="column",
            data_used=bool(now) or index in chosen.features,
            aria_label=f"Use of {read.columns[index]}",
        )
        return tag("div", read.columns[index], use)

    rows = ([row[index] for index in shown] for row in read.preview(ROWS))
    blocks = (
        button(f"{count} equal blocks", data_set="label", value=f"{BLOCKS_PREFIX}{count}")
        for count in read.block_counts[:6]
    )
    offer = tag("div.lvq-row", "Or the rows are in equal blocks, one for each class:", blocks)
    encoding = field_html(setting_field(settings, "encoding")._replace(title="Letters"))
    top = tag(
        "div.lvq-row",
        tag("b", f"{attachment.name}: {counted(read.rows, 'row')}"),
        map(field_html, sheet_fields(settings, read)),
        encoding if read.encoding_in_doubt or settings.encoding else None,
        button("Close the preview", data_set="preview", value=0) if may_close else None,
    )
    grid = tag("div.lvq-wide", table("table", map(heading, shown), rows), tabindex=0, role="group", aria_label="Rows")
    total = len(read.columns)
    some = tag("small", f"{len(shown)} of the {total:,} columns are shown.") if len(shown) < total else None
    needs_classes = chosen.label is None and read.block_counts
    return tag("section.lvq-preview", top, grid, some, offer if needs_classes else None, aria_label="Preview")
