"""The parts of the sidebar that the playground and the Compare page share."""

import streamlit as st

from lvqviz.data.bundled import feature_names
from lvqviz.data.catalogue import SOURCES
from lvqviz.data.tables import Table
from lvqviz.ui.visit import current_visit
from lvqviz.ui.widgets import Controls, bound, plain

PREVIEW_ROWS = 8
DATA_SETTINGS = ("points", "noise", "classes", "gap", "balance")
TRAINING_SETTINGS = ("start", "order", "steps", "epochs", "tolerance")


def dataset_picker(controls: Controls) -> None:
    settings, attachment = controls.settings, current_visit().attachment
    titles = {name: source.title for name, source in SOURCES.items()}
    if attachment:
        titles["upload"] = attachment.name
    elif settings.dataset != "upload":
        del titles["upload"]

    def choose(dataset: str) -> None:
        controls.change("dataset", dataset)
        visit = current_visit()  # afresh: Streamlit keeps this callback, which must not keep the upload
        columns = visit.columns.get(dataset, {})  # edits hold only on the columns that they were made on
        if dataset == "upload" and visit.attachment and visit.attachment.fingerprint != columns.get("file"):
            columns = visit.attachment.settings
        for name, value in columns.items():
            controls.change(name, value)

    columns = {name: getattr(settings, name) for name in ("file", "label", "x", "y") if settings.concerns_data(name)}
    current_visit().columns[settings.dataset] = columns

    chosen = bound(f"{controls.prefix}-dataset", settings.dataset, choose)
    st.selectbox("Dataset", list(titles), format_func=titles.__getitem__, help=settings.source.about, **chosen)

    attached = settings.dataset == "upload" and attachment and attachment.fingerprint == settings.file
    if settings.source.file:
        for axis in "xy":
            controls.show(axis, dict(enumerate(feature_names(settings.source.file))))
    elif attached and attachment and not attachment.saved:
        _columns(controls, attachment.table(settings.encoding))
    if settings.concerns_data("x"):
        controls.show("standardise")


def _columns(controls: Controls, table: Table) -> None:
    for name in ("label", "x", "y"):
        chosen = getattr(controls.settings, name)
        offered = range(len(table.columns)) if name == "label" else table.numeric
        titles = {index: table.columns[index] for index in offered}
        controls.show(name, titles if chosen in titles else {chosen: "(choose a column)", **titles})
    with st.popover(f"Preview of {table.rows:,} rows", width="stretch"):
        columns = zip(table.columns, zip(*table.preview(PREVIEW_ROWS), strict=True), strict=True)
        st.dataframe({name: list(cells) for name, cells in columns}, width=700)


def more(controls: Controls, first: tuple[str, ...] = ()) -> None:
    settings = controls.settings
    # Its widgets are made only while it is open, which makes every other change quicker.
    if not (expander := st.expander("More", key=f"{controls.prefix}-more", on_change="rerun")).open:
        return
    with expander:
        for name in (*first, *TRAINING_SETTINGS, *DATA_SETTINGS, "test", "seed"):
            if settings.concerns_data(name):
                controls.show(name)
        if settings.source.file:
            plain(settings.source.about)
        elif not settings.concerns_data("x"):
            controls.show("standardise")
