"""A Streamlit widget for any line of the table of settings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

import streamlit as st

from lvqviz.core.rules import VARIANTS
from lvqviz.experiment.kinds import Choice, Count, Number, Switch
from lvqviz.experiment.settings import SETTINGS, Settings

MAIN_VARIANTS = ("lvq1", "lvq2", "lvq3")


def plain(text: str, kind: str = "caption") -> None:
    """Text that stays text: Streamlit's own captions and alerts would read a user's words as Markdown."""
    role = ' role="alert"' if kind == "error" else ""
    st.html(f'<p class="lvq-{kind}"{role}>{escape(text)}</p>')


def bound(key: str, value: object, change: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments that make a widget show `value` and report to `change`."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: change(st.session_state[key])}


@dataclass(frozen=True)
class Controls:
    settings: Settings
    change: Callable[[str, object], None]
    prefix: str  # keeps the widgets of one page, or one side, apart from another's

    def show(self, name: str, options: Mapping[Any, str] | None = None, why_ignored: str | None = None) -> None:
        setting, kind = SETTINGS[name], self.settings.kind(name)
        ignored = why_ignored if why_ignored is not None else self.settings.why_ignored(name)
        common = {"help": setting.help, "disabled": bool(ignored), **self._bound(name, getattr(self.settings, name))}
        if titles := options or (kind.titles if isinstance(kind, Choice) else None):
            st.selectbox(setting.title, list(titles), format_func=titles.__getitem__, **common)
        elif isinstance(kind, Switch):
            st.toggle(setting.title, **common)
        elif isinstance(kind, Count):
            st.number_input(setting.title, kind.low, kind.high, step=kind.step, **common)
        elif isinstance(kind, Number):
            st.slider(setting.title, float(kind.low), float(kind.high), step=kind.step, format="%g", **common)
        if ignored:
            plain(ignored, "ignored lvq-under-slider" if isinstance(kind, Number) else "ignored")
        elif isinstance(kind, Number) and kind.suggested:
            low, high = kind.suggested
            look = f'class="lvq-suggested lvq-under-slider" style="--from:{low};--to:{high}"'
            st.html(f"<p {look}>Kohonen: {low:g} to {high:g}</p>")

    def variant(self) -> None:
        """The three main variants in front, and the others one level down."""
        chosen, setting = self.settings.variant, SETTINGS["variant"]
        main, other = (chosen, None) if chosen in MAIN_VARIANTS else (None, chosen)

        def title(name: str) -> str:
            return VARIANTS[name].title

        st.segmented_control(
            setting.title,
            MAIN_VARIANTS,
            format_func=title,
            help=f"{title(chosen)}: {VARIANTS[chosen].summary}",
            width="stretch",
            **self._bound("variant", main),
        )
        st.selectbox(
            "Other variants",
            [name for name in VARIANTS if name not in MAIN_VARIANTS],
            index=None,
            format_func=title,
            placeholder="Other variants",
            label_visibility="collapsed",
            **self._bound("variant", other, "other-"),
        )

    def _bound(self, name: str, value: object, aspect: str = "") -> dict[str, Any]:
        def change(chosen: object) -> None:
            if chosen is not None:  # a second click unselects a button; the setting stays
                self.change(name, chosen)

        return bound(f"{self.prefix}-{aspect}{name}", value, change)
