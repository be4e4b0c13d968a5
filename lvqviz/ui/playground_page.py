"""The playground: settings in the sidebar, and one player."""

import streamlit as st

from lvqviz.core.rules import VARIANTS
from lvqviz.experiment.experiment import Experiment, read_experiment
from lvqviz.experiment.position import read_position
from lvqviz.experiment.settings import SETTINGS
from lvqviz.ui import sidebar
from lvqviz.ui.component import player
from lvqviz.ui.uploads import uploader
from lvqviz.ui.visit import Opening, current_visit
from lvqviz.ui.widgets import Controls, plain


def playground() -> None:
    visit = current_visit()
    if link := visit.link_on_entering(""):
        notes: list[str] = []
        experiment, position = read_experiment(link, notes), read_position(link, notes)
        visit.settings, visit.opening = experiment.settings, Opening(experiment.packed_edits, position, tuple(notes))

    def change(name: str, value: object) -> None:
        if name in SETTINGS:
            visit.settings = visit.settings.changed(name, value)

    query = Experiment(visit.settings).query
    player("playground", visit.opening, {"sides": [query], "link": query}, change)
    if visit.opening.position.bare:
        return

    controls, variant = Controls(visit.settings, change, "playground"), VARIANTS[visit.settings.variant]
    with st.sidebar:
        sidebar.dataset_picker(controls)
        controls.variant()
        for name in (
            "alpha",
            *(("beta", "metric_rate") if variant.by_gradient else ("window", "epsilon")),
            "prototypes",
        ):
            controls.show(name)
        sidebar.more(controls, first=("schedule",))
        uploader(visit.settings, visit.open)
        plain("A change retrains from step 0, and keeps your place.")
