"""Streamlit's widgets for a page's settings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any
from zlib import crc32

import streamlit as st

from lvqviz.data.wording import as_text
from lvqviz.link.values import Count
from lvqviz.pages.fields import Field, Group, slider_parts


@dataclass(frozen=True)
class Sidebar:
    change: Callable[[str, str], None]
    is_current: bool  # False while a change is on its way, when the widgets are ahead of the fields

    def show(self, groups: Sequence[Group]) -> None:
        for title, items in groups:
            has_widgets = any(isinstance(item, Field) for item in items)
            if not title:
                box = st.container()
            elif not has_widgets:
                box = st.expander(title)
            # Widgets are made only while their group is open, which makes every other change quicker.
            elif not (box := st.expander(title, key=f"group {title}", on_change="rerun")).open:
                continue
            with box:
                for item in items:
                    if isinstance(item, Field):
                        self._widget(item, title)
                    else:
                        st.html(item)

    def _widget(self, field: Field, group: str) -> None:
        options, span, value = field.options, field.span, _value(field)
        listed: dict[str, Any] = {"options": list(options), "format_func": lambda option: options.get(option, option)}
        common: dict[str, Any] = {
            **self._binding(field, group, value),
            "label_visibility": "collapsed" if field.is_title_hidden else "visible",
            # In the group that is always open, an icon beside every title would crowd the first screen.
            "help": field.help if group and field.look != "slider" else None,
        }
        index = list(options).index(field.value) if field.value in options else None
        match field.look:
            case "menu":
                st.selectbox(field.title, index=index, placeholder=field.title, **listed, **common)
            case "list":
                st.radio(field.title, index=index, **listed, **common)
            case "buttons":
                st.segmented_control(field.title, default=value, width="stretch", **listed, **common)
            case "several":
                st.multiselect(field.title, default=value, **listed, **common)
            case "box" if isinstance(span, Count):
                st.number_input(field.title, span.low, span.high, value, span.step, **common)
            case "slider" if span:
                number = type(value)
                st.slider(field.title, number(span.low), number(span.high), value, span.step, "%g", **common)
                st.html(slider_parts(field))

    def _binding(self, field: Field, group: str, value: object) -> dict[str, Any]:
        """A widget that shows anything but the field is replaced by a new one.

        Setting its value instead would let the old value, still in the browser, come back as a change by the user.
        """
        state, name = st.session_state, f"{group} {field.title} {crc32(repr((field.options, field.span)).encode())}"
        generations: dict[str, int] = state.setdefault("generations", {})
        key = f"{name} {generations.setdefault(name, 0)}"
        if self.is_current and state.get(key, value) != value:
            generations[name] += 1
            key = f"{name} {generations[name]}"
        known: dict[str, object] = state.setdefault("known", {})
        known[key] = state.get(key, value)

        def changed() -> None:
            # Streamlit takes any report from a widget that has gone for a change, even one of its old value.
            chosen, before = state.get(key), known[key]
            known[key] = chosen
            if chosen == before:
                return
            if chosen is not None and chosen != []:  # A second click unselects a button, and the setting stays.
                self.change(field.name, "_".join(chosen) if isinstance(chosen, list) else as_text(chosen))

        return {"key": key, "on_change": changed}


def _value(field: Field) -> Any:
    """The field's value, as its widget holds it."""
    if field.look == "several":
        return [option for option in field.value.split("_") if option in field.options]
    if field.span is None:
        return field.value if field.value in field.options else None
    return int(field.value) if isinstance(field.span, Count) else float(field.value)
