"""Icons, switches, menus and links."""

from typing import Any

from lvqviz.explain.markup import Child, Html, button, tag

ICONS = {
    "Back": "M15 4v12M11 4.5v11L3.5 10z",
    "Play": "M6 3.5v13l11-6.5z",
    "Pause": "M5.5 4h2v12h-2zM12.5 4h2v12h-2z",
    "Step": "M5 4v12M9 4.5v11l7.5-5.5z",
    "Undo": "M7 4 3 8l4 4M3 8h9a4 4 0 0 1 0 8H9",
    "Redo": "m13 4 4 4-4 4M17 8H8a4 4 0 0 0 0 8h3",
}


def icon(name: str) -> Html:
    return tag("svg", tag("path", d=ICONS[name]), viewBox="0 0 20 20", aria_hidden="true", data_icon=name)


def icon_button(name: str, keys: str, **attributes: object) -> Html:
    return button(icon(name), kind="lvq-icon", aria_label=name, title=f"{name} ({keys})", **attributes)


def switch(title: Child, kind: str = "checkbox", **attributes: object) -> Html:
    return tag("label.lvq-switch", tag("input", type=kind, **attributes), title)


def forget_button() -> Html:
    """The browser does the forgetting, so it works with the server down."""
    return button("Forget my files and answers", kind="lvq-plain", data_forget=True)


def menu(title: str, *items: Child) -> Html:
    name = f"lvq-{title.lower().split()[0]}"
    content = tag("div.lvq-menu", items, id=name, popover="auto", role="group", aria_label=f"{title} menu")
    return tag(f"div.{name}-menu", button(title, kind="lvq-opener", popovertarget=name), content, data_key=name)


def menu_item(title: str, about: str = "", **attributes: Any) -> Html:
    return button(tag("b", title), tag("small", about) if about else None, aria_label=title, **attributes)


def app_link(text: Child, address: str, kind: str = "", takes: str = "", **attributes: object) -> Html:
    """A link within the app. It takes along the parts of the position that `takes` names."""
    href = address if address[0] != "?" else f"./{address}"
    return tag(f"a.{kind}" if kind else "a", text, href=href, data_visit=href, data_takes=takes or None, **attributes)
