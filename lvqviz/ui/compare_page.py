"""The Compare page: two runs in lockstep, and a sweep over two settings."""

from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from lvqviz.experiment.comparison import PAIRS, SIDED, Comparison, read_comparison
from lvqviz.experiment.experiment import Experiment, read_experiment
from lvqviz.experiment.position import Position, read_position
from lvqviz.experiment.saved import Opened
from lvqviz.experiment.settings import SETTINGS
from lvqviz.experiment.sweep import GRIDS, SEEDS
from lvqviz.ui import sidebar
from lvqviz.ui.component import player
from lvqviz.ui.uploads import uploader
from lvqviz.ui.visit import Opening, current_visit
from lvqviz.ui.widgets import Controls, bound, plain

VIEWS = ("Side by side", "Sweep")
SPEED = 100  # the pairs are about where a run ends


@dataclass
class Desk:
    comparison: Comparison = field(default_factory=lambda: next(iter(PAIRS.values())).comparison)
    opening: Opening = field(default_factory=lambda: Opening(position=Position(speed=SPEED)))
    view: str = VIEWS[0]

    def change_left(self, name: str, value: object) -> None:
        self.comparison = self.comparison.with_left(self.comparison.left.changed(name, value))

    def change_right(self, name: str, value: object) -> None:
        self.comparison = replace(self.comparison, right=self.comparison.right.changed(name, value))

    def change_asked(self, name: str, value: str) -> None:
        if name.removesuffix("2") in SIDED:
            (self.change_right if name.endswith("2") else self.change_left)(name.removesuffix("2"), value)

    def choose_pair(self, name: str | None) -> None:
        if name:
            self.comparison, self.opening = PAIRS[name].comparison, Desk().opening

    def choose_view(self, view: str | None) -> None:
        self.view = view or self.view

    def adopt(self, opened: Opened) -> None:
        current_visit().attach(opened.attachment)
        self.comparison = self.comparison.with_left(opened.experiment.settings)
        self.opening = Opening(opened.experiment.packed_edits, Position(step=opened.step, speed=SPEED))


def compare() -> None:
    desk: Desk = st.session_state.setdefault("compare", Desk())
    if link := current_visit().link_on_entering("compare"):
        notes: list[str] = []
        desk.comparison = PAIRS[link["pair"]].comparison if link.get("pair") in PAIRS else read_comparison(link, notes)
        desk.view = VIEWS[link.get("sweep") is not None]
        position = read_position({"speed": str(SPEED), **link}, notes)
        edits = read_experiment(link, notes).packed_edits
        desk.opening = Opening(edits, position, tuple(dict.fromkeys(notes)))
        st.session_state.sweep_axes = link.get("sweep", "").split("_")

    comparison = desk.comparison
    pair = next((name for name, pair in PAIRS.items() if pair.comparison == comparison), None)
    if desk.view == VIEWS[0]:
        titles = comparison.titles()
        differ = "Both sides are the same." if titles[0] == titles[1] else "Same data, start and sample order."
        sides = [Experiment(side).query for side in (comparison.left, comparison.right)]
        data = {"sides": sides, "link": comparison.query, "titles": titles}
        player(
            "compare",
            desk.opening,
            {**data, "caption": f"{differ} {PAIRS[pair].watch if pair else ''}"},
            desk.change_asked,
        )
    else:
        player("sweep", desk.opening, _sweep_data(comparison))
    if not desk.opening.position.bare:
        with st.sidebar:
            _sidebar(desk, pair)


def _sweep_data(comparison: Comparison) -> dict[str, Any]:
    # A sweep needs two settings that matter, so take whichever side has the most.
    settings = max(comparison.left, comparison.right, key=lambda side: sum(not side.why_ignored(n) for n in GRIDS))
    axes = {
        name: {
            "symbol": SIDED[name],
            "title": SETTINGS[name].title,
            "values": values,
            "suggested": getattr(SETTINGS[name].kind, "suggested", None),
        }
        for name, values in GRIDS.items()
        if not settings.why_ignored(name)
    }
    return {
        "sides": [Experiment(settings).query],
        "link": comparison.query,
        "title": f"{settings.title}, as on the {'left' if settings is comparison.left else 'right'} side",
        "axes": axes,
        "chosen": st.session_state.get("sweep_axes", []),
        "seeds": SEEDS,
    }


def _sidebar(desk: Desk, pair: str | None) -> None:
    left = Controls(desk.comparison.left, desk.change_left, "left")
    right = Controls(desk.comparison.right, desk.change_right, "right")
    view = bound("compare-view", desk.view, desk.choose_view)
    st.segmented_control("View", VIEWS, label_visibility="collapsed", width="stretch", **view)
    chosen = bound("compare-pair", pair, desk.choose_pair)
    st.radio("Pairs to try", list(PAIRS), index=None, format_func=lambda name: PAIRS[name].title, **chosen)
    for title, controls in (("Left side", left), ("Right side", right)):
        with st.expander(title):
            for name in SIDED:
                controls.show(name)
    with st.expander("Data, for both"):
        sidebar.dataset_picker(left)
        left.show("prototypes")
        for name in ("beta", "metric_rate"):
            if not (left.settings.why_ignored(name) and right.settings.why_ignored(name)):
                left.show(name, why_ignored="")
    sidebar.more(left)
    uploader(left.settings, desk.adopt)
    plain("A change retrains from step 0, and keeps your place.")
