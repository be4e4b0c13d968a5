"""A control for one line of the table of settings. Streamlit makes a widget of it, and `field_html` a plain one."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from lvqviz.data.wording import as_text
from lvqviz.explain.markup import Html, button, tag
from lvqviz.link.settings import SETTINGS, Setting, Settings
from lvqviz.link.values import Choice, Count, Number, Switch
from lvqviz.pages.controls import switch

Look = Literal["menu", "buttons", "list", "several", "switch", "slider", "box"]


class Field(NamedTuple):
    """A change to it is the action Set(name, text). For "several", the text is the chosen options joined by _."""

    name: str
    title: str
    help: str
    look: Look
    value: str
    options: Mapping[str, str] = {}
    span: Number | Count | None = None
    is_title_hidden: bool = False


class Group(NamedTuple):
    title: str  # a group with none is always open
    items: Sequence[Field | Html]


def field_for(name: str, setting: Setting, value: object, options: Mapping[str, str] | None = None) -> Field:
    kind, about = setting.kind, (name, setting.title, setting.help)
    if options is not None or isinstance(kind, Choice):
        return Field(*about, "menu", as_text(value), options or getattr(kind, "titles", {}))
    if isinstance(kind, Number | Count):
        return Field(*about, "slider" if isinstance(kind, Number) else "box", as_text(value), span=kind)
    assert isinstance(kind, Switch)
    return Field(*about, "switch", as_text(value))


def setting_field(settings: Settings, name: str, options: Mapping[str, str] | None = None) -> Field:
    return field_for(name, settings.row(name), getattr(settings, name), options)


def options_html(options: Mapping[str, str], *chosen: str) -> list[Html]:
    return [tag("option", title, value=value, selected=value in chosen) for value, title in options.items()]


def field_html(field: Field) -> Html:
    name, title, about, look, value, options, span, is_title_hidden = field
    common = {"data_set": name, "aria_label": title}
    heading = None if is_title_hidden else tag("span", title, title=None if look == "slider" else about)
    if look in ("buttons", "list"):
        choices = (
            button(text, data_set=name, value=option, aria_pressed=option == value) for option, text in options.items()
        )
        return tag("div.lvq-field", heading, tag(f"div.lvq-{look}", choices, role="group", aria_label=title))
    if look == "several":
        menu = tag("select", options_html(options, *value.split("_")), multiple=True, **common)
        return tag("label.lvq-field", heading, menu)
    if look == "menu":
        placeholder = None if value in options else tag("option", title, value="", hidden=True)
        return tag("label.lvq-field", heading, tag("select", placeholder, options_html(options, value), **common))
    if span is None:
        return switch(heading, checked=value == "1", data_set=name, aria_label=title)
    if look == "box":
        return tag("label.lvq-field", heading, tag("input", type="text", inputmode="decimal", value=value, **common))
    slider = tag("input", type="range", min=span.low, max=span.high, step=span.step, value=value, **common)
    share = f"--share:{(float(value) - span.low) / (span.high - span.low):.3f}"
    return tag("div.lvq-field.lvq-slider", heading, slider, slider_parts(field), style=share)


def slider_parts(field: Field) -> Html:
    """What goes with a slider: a box for an exact value, Kohonen's range, and help that shows while it is in use."""
    span = field.span.suggested if isinstance(field.span, Number) else None
    bar = span and tag("span.lvq-suggested", "suggested", style=f"--from:{span[0]};--to:{span[1]}")
    name = SETTINGS[field.name.removesuffix("2")].symbol or field.title.lower()
    box = tag("input", type="text", value=f"{float(field.value):.10g}", data_set=field.name, aria_label=f"Exact {name}")
    about = tag("span.lvq-help", field.help, span and f" Kohonen suggests {span[0]:g} to {span[1]:g}.")
    return tag("span.lvq-slider-parts", box, bar, about)


def groups_html(groups: Sequence[Group]) -> Html:
    """The whole form, for a host that has no widgets of its own."""

    def group(title: str, items: Sequence[Field | Html]) -> Html:
        body = tag("div.lvq-fields", (item if isinstance(item, Html) else field_html(item) for item in items))
        return tag("details", tag("summary", title), body, data_key=title) if title else body

    return tag("div", (group(*each) for each in groups))
