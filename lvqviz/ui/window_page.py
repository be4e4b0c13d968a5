"""The Window page. Its controls act during a drag, so they are all in the player."""

import streamlit as st

from lvqviz.experiment.position import read_position
from lvqviz.experiment.probe import WINDOWED, Probe, read_probe
from lvqviz.experiment.settings import SETTINGS
from lvqviz.ui.component import player
from lvqviz.ui.visit import Opening, current_visit
from lvqviz.view.explain.window_topics import TOPICS


def probe_data(probe: Probe, topics: list[str]) -> dict[str, object]:
    """What the Window player needs, here and in a lesson."""
    sliders = {
        name: {
            "title": SETTINGS[name].title,
            "help": SETTINGS[name].help,
            "suggested": getattr(SETTINGS[name].kind, "suggested", None),
        }
        for name in ("window", "alpha", "epsilon")
    }
    titles = {name: title for name, (title, _) in TOPICS.items()}
    return {"probe": probe, "open": topics, "topics": titles, "variants": WINDOWED, "sliders": sliders}


def window() -> None:
    link = current_visit().link_on_entering("window")
    if link or "window" not in st.session_state:
        notes: list[str] = []
        probe, position = read_probe(link, notes), read_position(link, notes)
        topics = [topic for topic in link.get("show", "").split("_") if topic in TOPICS]
        st.session_state.window = Opening("", position, tuple(notes)), probe_data(probe, topics)
    player("window", *st.session_state.window)
